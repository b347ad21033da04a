//! The archives of a release.

mod archive;
mod notices;
mod pgo;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use crate::workspace::{self, Build};
use archive::Archive;
use pgo::Toolchain;

#[derive(clap::Args, Default)]
pub(crate) struct Arguments {
    /// A system to build for, such as x86_64-pc-windows-gnu; may be repeated [default: this one]
    #[arg(long = "target", value_name = "TRIPLE")]
    triples: Vec<String>,
    /// Build once, without profile-guided optimisation
    #[arg(long)]
    no_pgo: bool,
    /// The Cargo profile to build with [default: release]
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    for archive in build(arguments)? {
        writeln!(io::stdout(), "{}", archive.display())?;
    }
    Ok(())
}

/// Gives the path of the archive for each target.
pub(crate) fn build(arguments: &Arguments) -> Result<Vec<PathBuf>> {
    let toolchain = Toolchain::find()?;
    let triples = if arguments.triples.is_empty() { std::slice::from_ref(&toolchain.host) } else { &arguments.triples };
    triples.iter().map(|triple| build_for(triple, &toolchain, arguments)).collect()
}

fn build_for(triple: &str, toolchain: &Toolchain, arguments: &Arguments) -> Result<PathBuf> {
    let is_host = triple == toolchain.host;
    // Otherwise the program needs a runtime library that Windows does not come with.
    let mut flags = Vec::from_iter(triple.ends_with("-msvc").then(|| "-Ctarget-feature=+crt-static".to_owned()));
    let profile = arguments.profile.as_deref().unwrap_or("release");
    let plain = Build { profile, triple: Some(triple), ..Build::LOSSAGE };
    if !arguments.no_pgo {
        match toolchain.profile_merger(triple) {
            Ok(merger) => flags.push(pgo::learn(&Build { flags: &flags, ..plain }, &merger)?),
            Err(lack) => writeln!(io::stderr(), "xtask: {triple} gets no profile-guided optimisation: {lack}")?,
        }
    }
    let binary = Build { flags: &flags, ..plain }.run()?;
    let runnable = if is_host { binary.clone() } else { Build { profile: "dev", ..Build::LOSSAGE }.run()? };
    let mut archive = Archive::new(format!("lossage-{}-{triple}", env!("CARGO_PKG_VERSION")))?;
    archive::fill(&mut archive, triple, &binary, &runnable)?;
    archive.pack(&workspace::target().join("dist"), triple.contains("windows"))
}
