//! Profile-guided optimisation, with the LLVM tool that goes with the compiler.

use std::env::{self, consts::EXE_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context as _, Result, ensure};
use lossage_core::InstructionSet;

use crate::context::scratch;
use crate::process::Run;
use crate::workspace::{self, Build};

pub(super) struct Toolchain {
    pub(super) host: String,
    llvm_major: String,
    sysroot: PathBuf,
}

impl Toolchain {
    pub(super) fn find() -> Result<Self> {
        let rustc = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
        let ask = |question: &str| Command::new(&rustc).arg(question).current_dir(workspace::root()).text();
        let version = ask("-vV")?;
        let host = version.lines().find_map(|line| line.strip_prefix("host: ")).context("rustc names no host")?;
        let llvm_major = llvm_major(&version).context("rustc names no version of LLVM")?;
        Ok(Self { host: host.into(), llvm_major: llvm_major.into(), sysroot: ask("--print=sysroot")?.trim().into() })
    }

    /// An `llvm-profdata` that reads this compiler's profiles, whose format changes with LLVM's major version.
    pub(super) fn profile_merger(&self, triple: &str) -> Result<PathBuf> {
        let Self { host, llvm_major: major, sysroot } = self;
        ensure!(triple == host, "that needs to run the program, and this machine is {host}");
        let from_rustup = sysroot.join(format!("lib/rustlib/{host}/bin/llvm-profdata{EXE_SUFFIX}"));
        let fits = |merger: &Path| {
            Command::new(merger).args(["merge", "--version"]).text().is_ok_and(|text| llvm_major(&text) == Some(major))
        };
        let places = [from_rustup, format!("llvm-profdata-{major}").into(), "llvm-profdata".into()];
        places.into_iter().find(|merger| fits(merger)).with_context(|| {
            format!(
                "there is no llvm-profdata of LLVM {major}; `rustup component add llvm-tools` installs one, and so \
                 does Debian's package llvm-{major}"
            )
        })
    }
}

/// Builds a program that counts its branches and runs it. Gives the flag with which the same build uses the counts.
pub(super) fn learn(build: &Build, merger: &Path) -> Result<String> {
    let folder = scratch("profile")?;
    let (counts, profile) = (folder.join("counts"), folder.join("lossage.profdata"));
    fs::create_dir(&counts)?;
    let flags = [build.flags, &[format!("-Cprofile-generate={}", counts.display())]].concat();
    let counting = Build { flags: &flags, ..*build }.run()?;
    // Each instruction set has its own copy of the search. A copy that runs much less than another counts as cold.
    for set in InstructionSet::available() {
        Command::new(&counting)
            .args(["bench", "12", "--simd", &set.to_string()])
            .env_remove("LLVM_PROFILE_FILE")
            .text()?;
    }
    // Code that never ran is left out, so that it is optimised as usual and not for size: the other commands, and the
    // search for the instruction sets that this processor lacks.
    Command::new(merger).args(["merge", "--sparse", "--output"]).arg(&profile).arg(&counts).text()?;
    Ok(format!("-Cprofile-use={}", profile.display()))
}

fn llvm_major(version: &str) -> Option<&str> {
    Some(version.split_once("LLVM version")?.1.trim_start_matches([':', ' ']).split_once('.')?.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_version_of_llvm_is_read_from_rustc_and_from_its_own_tools() {
        assert_eq!(llvm_major("release: 1.95.0\nLLVM version: 22.1.2\n"), Some("22"));
        assert_eq!(llvm_major("Debian LLVM version 14.0.6\n  Optimized build."), Some("14"));
        assert_eq!(llvm_major("Unknown command!"), None);
    }
}
