//! What a check works with: the program under test, the test data and other programs.

use std::env::{self, consts::EXE_SUFFIX};
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use anyhow::{Context as _, Result, ensure};

use crate::process::Run;
use crate::workspace::{self, Build};

#[derive(clap::Args)]
pub(crate) struct Locations {
    /// Test this program, and build none
    #[arg(long, value_name = "FILE", env = "LOSSAGE_BINARY")]
    binary: Option<PathBuf>,
    /// The Cargo profile to build Lossage with
    #[arg(long, value_name = "NAME", env = "LOSSAGE_PROFILE", default_value = "release")]
    profile: String,
    /// The folder of test data [default: ../shared/data from the workspace]
    #[arg(long, value_name = "FOLDER", env = "LOSSAGE_DATA")]
    data: Option<PathBuf>,
    /// A Python that has python-chess [default: the one in target/venv, else python3]
    #[arg(long, value_name = "FILE", env = "LOSSAGE_PYTHON")]
    python: Option<PathBuf>,
}

/// Whatever is missing is an error, so that no check passes by being skipped.
pub(crate) struct Context<Options> {
    /// The options of the suite.
    pub(crate) options: Options,
    locations: Locations,
    binary: OnceLock<PathBuf>,
}

impl<Options> Context<Options> {
    pub(crate) fn new(locations: Locations, options: Options) -> Self {
        Self { options, locations, binary: OnceLock::new() }
    }

    /// The absolute path of the program under test, which is built on first use.
    pub(crate) fn binary(&self) -> Result<&Path> {
        if let Some(binary) = self.binary.get() {
            return Ok(binary);
        }
        let binary = match &self.locations.binary {
            Some(binary) => path::absolute(binary)?,
            None => Build { profile: &self.locations.profile, ..Build::LOSSAGE }.run()?,
        };
        ensure!(binary.is_file(), "there is no program at {}", binary.display());
        Ok(self.binary.get_or_init(|| binary))
    }

    /// A command that starts the program under test.
    pub(crate) fn lossage(&self) -> Result<Command> {
        self.binary().map(Command::new)
    }

    /// The path of a file or folder of the test data, such as `tactics/see.epd`.
    pub(crate) fn data(&self, name: &str) -> Result<PathBuf> {
        let folder = self.locations.data.clone().unwrap_or_else(|| workspace::root().join("../shared/data"));
        let path = path::absolute(folder.join(name))?;
        ensure!(path.exists(), "{} is missing: name the folder of test data with --data", path.display());
        Ok(path)
    }

    /// A command that runs a script in `xtask/scripts` with python-chess at hand.
    pub(crate) fn python(&self, script: &str) -> Result<Command> {
        let in_venv = Some(workspace::target().join("venv/bin/python")).filter(|python| python.exists());
        let python = self.locations.python.clone().or(in_venv).unwrap_or_else(|| "python3".into());
        Command::new(&python).args(["-c", "import chess"]).text().with_context(|| {
            format!("{} lacks python-chess: run `.ci/run setup`, or name another with --python", python.display())
        })?;
        let mut command = Command::new(python);
        command.arg(workspace::root().join("xtask/scripts").join(script));
        Ok(command)
    }
}

/// The path of an installed program, such as `xboard`.
pub(crate) fn program(name: &str) -> Result<PathBuf> {
    let search_path = env::var_os("PATH").unwrap_or_default();
    // Debian puts chess programs in /usr/games, which is not on root's path.
    let folders = env::split_paths(&search_path).chain(["/usr/games".into()]);
    let found = folders.map(|folder| folder.join(format!("{name}{EXE_SUFFIX}"))).find(|path| path.is_file());
    found.with_context(|| format!("{name} is not installed: it is neither on the PATH nor in /usr/games"))
}

/// An empty folder under `target`, which is left in place so that a failure can be looked into.
pub(crate) fn scratch(name: &str) -> Result<PathBuf> {
    let folder = path::absolute(workspace::target().join("xtask").join(name))?;
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    Ok(folder)
}
