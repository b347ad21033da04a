//! The licences of the crates that are linked into the program, which ask to travel with it. They are copied
//! from the sources that Cargo has fetched: cargo-about is a program that every packager would have to build first.

use std::collections::BTreeSet;
use std::fmt::Write as _;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use serde::Deserialize;

use crate::process::Run;
use crate::workspace;

const FILE_NAMES: [&str; 5] = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"];

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
    license: Option<String>,
    manifest_path: PathBuf,
}

pub(super) fn of_dependencies(triple: &str) -> Result<String> {
    let mut tree = workspace::cargo();
    tree.args(["tree", "--package=lossage", "--edges=normal,no-proc-macro", "--prefix=none", "--target", triple]);
    let tree = tree.text()?;
    // The workspace's own crates are listed with their path, and so match nothing below.
    let linked: BTreeSet<&str> = tree.lines().collect();
    let metadata = workspace::cargo().args(["metadata", "--format-version=1", "--filter-platform", triple]).text()?;

    let mut notices = "Lossage contains these crates, under their own licences.\n".to_owned();
    for Package { name, version, license, manifest_path } in serde_json::from_str::<Metadata>(&metadata)?.packages {
        if linked.contains(format!("{name} v{version}").as_str()) {
            writeln!(notices, "\n======== {name} {version}: {}", license.unwrap_or_default())?;
            let files = fs::read_dir(manifest_path.with_file_name(""))?.map(|file| Ok(file?.path()));
            for path in files.collect::<Result<BTreeSet<_>>>()? {
                let file = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
                if path.is_file() && FILE_NAMES.iter().any(|start| file.starts_with(start)) {
                    write!(notices, "\n{}", String::from_utf8_lossy(&fs::read(path)?))?;
                }
            }
        }
    }
    Ok(notices)
}
