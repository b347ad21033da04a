//! An archive, packed by the system's own archivers. It is laid out like `/usr/local`, so unpacking it there installs it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context as _, Result};

use super::notices;
use crate::context::{program, scratch};
use crate::process::Run;
use crate::workspace;

/// What to ask `lossage generate` for, and where that goes.
const GENERATED: [(&str, &str); 6] = [
    ("man", "share/man/man6/lossage.6"),
    ("xboard", "share/games/plugins/xboard/lossage.eng"),
    ("bash", "share/bash-completion/completions/lossage"),
    ("fish", "share/fish/vendor_completions.d/lossage.fish"),
    ("powershell", "share/powershell/lossage.ps1"),
    ("zsh", "share/zsh/site-functions/_lossage"),
];
const MANUAL: &str = "share/doc/lossage";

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
    fn place(&mut self, path: &str) -> Result<PathBuf> {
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

/// `runnable` is a build of Lossage for this machine.
pub(super) fn fill(archive: &mut Archive, triple: &str, binary: &Path, runnable: &Path) -> Result<()> {
    fs::copy(binary, archive.place(&format!("bin/{}", binary.file_name().unwrap_or_default().display()))?)?;
    for (file, path) in GENERATED {
        fs::write(archive.place(path)?, Command::new(runnable).args(["generate", file]).text()?)?;
    }
    fs::write(archive.place(&format!("{MANUAL}/THIRD-PARTY"))?, notices::of_dependencies(triple)?)?;
    ["LICENSE", "README.md", "CHANGELOG.md", "docs"].into_iter().try_for_each(|name| add_to_manual(archive, name))
}

/// Copies a file or a folder of the workspace.
fn add_to_manual(archive: &mut Archive, name: &str) -> Result<()> {
    let source = workspace::root().join(name);
    if source.is_dir() {
        for file in fs::read_dir(source)? {
            add_to_manual(archive, &format!("{name}/{}", file?.file_name().display()))?;
        }
    } else {
        fs::copy(source, archive.place(&format!("{MANUAL}/{name}"))?).with_context(|| format!("cannot copy {name}"))?;
    }
    Ok(())
}
