//! Places in the workspace, and builds of it.

use std::env::{self, consts::EXE_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context as _, Result, ensure};

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies inside the workspace")
}

/// The folder that builds go to.
pub(crate) fn target() -> PathBuf {
    env::var_os("CARGO_TARGET_DIR").map_or_else(|| root().join("target"), PathBuf::from)
}

/// The cargo that runs this task, in the workspace.
pub(crate) fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(root());
    cargo
}

/// A build of one program.
pub(crate) struct Build<'a> {
    pub(crate) package: &'a str,
    pub(crate) profile: &'a str,
    pub(crate) features: &'a str,
    /// Whether to compile for this processor alone. That has a folder of its own, so that both builds stay cached.
    pub(crate) is_native: bool,
    /// The target to compile for, if it is to be named.
    pub(crate) triple: Option<&'a str>,
    /// Flags for that target's compiler, in the place of `RUSTFLAGS`.
    pub(crate) flags: &'a [String],
}

impl Build<'_> {
    /// What `cargo build --release` makes.
    pub(crate) const LOSSAGE: Self =
        Self { package: "lossage", profile: "release", features: "", is_native: false, triple: None, flags: &[] };

    /// Brings the program up to date and gives its path.
    pub(crate) fn run(&self) -> Result<PathBuf> {
        let Self { package, profile, features, is_native, triple, flags } = *self;
        let mut target = std::path::absolute(target())?;
        let mut cargo = cargo();
        cargo.args(["build", "--package", package, "--profile", profile]);
        if is_native {
            cargo.env_remove("CARGO_ENCODED_RUSTFLAGS").env("RUSTFLAGS", "-C target-cpu=native");
            target.push("native");
        }
        cargo.args(["--features", features, "--target-dir"]).arg(&target);
        let mut suffix = EXE_SUFFIX;
        if let Some(triple) = triple {
            let flags = format!("target.{triple}.rustflags={}", serde_json::to_string(flags)?);
            cargo.env_remove("CARGO_ENCODED_RUSTFLAGS").env_remove("RUSTFLAGS");
            cargo.args(["--target", triple, "--config", &flags]);
            target.push(triple);
            suffix = if triple.contains("windows") { ".exe" } else { "" };
        }
        ensure!(cargo.status().context("cannot start cargo")?.success(), "the build of {package} failed");
        let folder = if profile == "dev" { "debug" } else { profile };
        Ok(target.join(folder).join(format!("{package}{suffix}")))
    }
}
