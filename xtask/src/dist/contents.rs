//! What an archive holds. It is laid out like `/usr/local`, so that unpacking it there installs it.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context as _, Result};

use super::archive::Archive;
use super::notices;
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

/// `runnable` is a build of Lossage for this machine.
pub(super) fn fill(archive: &mut Archive, triple: &str, binary: &Path, runnable: &Path) -> Result<()> {
    fs::copy(binary, archive.place(&format!("bin/{}", binary.file_name().unwrap_or_default().display()))?)?;
    for (file, path) in GENERATED {
        fs::write(archive.place(path)?, Command::new(runnable).args(["generate", file]).text()?)?;
    }
    fs::write(archive.place(&format!("{MANUAL}/THIRD-PARTY"))?, notices::of_dependencies(triple)?)?;
    ["LICENSE", "README.md", "docs"].into_iter().try_for_each(|name| add_to_manual(archive, name))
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
