//! Packing files with the system's own archivers.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::context::{program, scratch};
use crate::process::Run;

/// A folder that is filled, and then packed under its own name.
pub(super) struct Archive {
    stage: PathBuf,
    name: String,
    files: Vec<String>,
}

impl Archive {
    pub(super) fn new(name: String) -> Result<Self> {
        Ok(Self { stage: scratch("dist")?, name, files: Vec::new() })
    }

    /// Where to write the file that is to have this path in the archive.
    pub(super) fn place(&mut self, path: &str) -> Result<PathBuf> {
        let file = format!("{}/{path}", self.name);
        let place = self.stage.join(&file);
        fs::create_dir_all(place.with_file_name(""))?;
        self.files.push(file);
        Ok(place)
    }

    /// Writes the archive into `folder`, and gives its path.
    pub(super) fn pack(mut self, folder: &Path, is_for_windows: bool) -> Result<PathBuf> {
        let (archiver, options, extension): (_, &[_], _) = match (is_for_windows, cfg!(windows)) {
            (true, true) => ("tar", &["-a", "-cf"], "zip"),
            (true, false) => ("zip", &["-X"], "zip"),
            (false, _) => ("tar", &["--owner=0", "--group=0", "-czf"], "tar.gz"),
        };
        let file = format!("{}.{extension}", self.name);
        // Folders are not listed, so that unpacking leaves the rights to existing ones alone.
        self.files.sort();
        Command::new(program(archiver)?).args(options).arg(&file).args(self.files).current_dir(&self.stage).text()?;
        fs::create_dir_all(folder)?;
        fs::rename(self.stage.join(&file), folder.join(&file))?;
        Ok(folder.join(file))
    }
}
