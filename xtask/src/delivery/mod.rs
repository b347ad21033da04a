//! Each way that Lossage reaches its users. Every check builds it anew, so they are no part of CI.

mod emulated;
mod installs;

use std::fs::{self, File};
use std::num::NonZeroU16;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::process::Run;
use crate::suite::Check;
use crate::workspace;

type Context = crate::context::Context<Options>;

#[rustfmt::skip]
pub(crate) const CHECKS: &[Check<Options>] = &[
    Check::new("git", "the last commit, installed by cargo, plays at the checkout's speed", installs::from_git),
    Check::new("packages", "so does an install from the packaged crates", installs::from_packages),
    Check::new("archive", "so does the archive of `cargo xtask dist`", installs::from_archive),
    Check::new("openbench", "make embeds another network, and bench and genfens answer", installs::by_openbench),
    Check::new("windows", "the build for Windows plays under Wine", emulated::windows),
    Check::new("aarch64", "the build for 64-bit Arm plays under QEMU", emulated::aarch64),
];

#[derive(clap::Args)]
pub(crate) struct Options {
    /// git, packages and archive: how often each program runs its bench; its best time counts
    #[arg(long, value_name = "N", default_value = "5")]
    rounds: NonZeroU16,
    /// windows: the target to build for
    #[arg(long, value_name = "TRIPLE", default_value = "x86_64-pc-windows-gnu")]
    windows_target: String,
}

/// Where checks build, so that the checkout's build is left alone.
fn builds() -> Result<PathBuf> {
    Ok(path::absolute(workspace::target().join("delivery"))?)
}

/// Has a program find a mate in each protocol, from scripts with the line endings of Windows.
fn ensure_plays(program: &Path, folder: &Path) -> Result<()> {
    const FEN: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
    for (script, answer) in [
        (format!("uci\nposition fen {FEN}\ngo depth 3\n"), "bestmove a1a8"),
        (format!("xboard\nprotover 2\nnew\nsetboard {FEN}\nsd 3\ngo\n"), "move a1a8"),
        (format!("setboard {FEN}\ndepth 3\ngo\n"), "Lossage plays 1. Ra8#"),
    ] {
        let path = folder.join("script.txt");
        fs::write(&path, script.replace('\n', "\r\n"))?;
        let output = Command::new(program).current_dir(folder).stdin(File::open(path)?).text()?;
        ensure!(output.lines().any(|line| line == answer), "there is no `{answer}` in:\n{output}");
    }
    Ok(())
}
