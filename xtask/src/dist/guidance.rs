//! Profile-guided optimisation.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use lossage_core::InstructionSet;

use crate::context::scratch;
use crate::process::Run;
use crate::workspace::Build;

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
