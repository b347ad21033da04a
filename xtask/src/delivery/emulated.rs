//! Builds for other systems. They have the dev profile, since emulation says nothing about speed.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context as _, Result, ensure};

use super::{Context, ensure_plays};
use crate::context::{program, scratch};
use crate::process::Run;
use crate::workspace::Build;

const LEAST_STACK_BYTES: u64 = 8 << 20;
/// These must print the same on every system, and leave the same book.
const COMMANDS: [&[&str]; 6] = [
    &["book", "new", "my shard.book", "--size", "1M"],
    &["book", "learn", "my shard.book", "--games", "2", "--nodes", "300"],
    &["book", "merge", "my own.book", "my shard.book"],
    &["book", "stats", "my own.book"],
    &["explain", "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3"],
    &["genfens 3 seed 1 book None", "quit"],
];

pub(super) fn windows(context: &Context) -> Result<String> {
    let binary = build(&context.options.windows_target)?;
    let stack = stack_bytes(&fs::read(&binary)?).context("the program has no PE header")?;
    ensure!(stack >= LEAST_STACK_BYTES, "the main thread has {stack} bytes of stack");
    compare(context, "windows", &format!("env WINEDEBUG=-all '{}'", program("wine")?.display()), &binary)
}

pub(super) fn aarch64(context: &Context) -> Result<String> {
    let emulator = format!("'{}' -L /usr/aarch64-linux-gnu", program("qemu-aarch64")?.display());
    compare(context, "aarch64", &emulator, &build("aarch64-unknown-linux-gnu")?)
}

fn build(triple: &str) -> Result<PathBuf> {
    Build { profile: "dev", triple: Some(triple), ..Build::LOSSAGE }.run()
}

/// `SizeOfStackReserve` in the header of a 64-bit program for Windows.
fn stack_bytes(program: &[u8]) -> Option<u64> {
    let header = u32::from_le_bytes(*program.get(0x3c..)?.first_chunk()?) as usize;
    Some(u64::from_le_bytes(*program.get(header + 96..)?.first_chunk()?))
}

/// Holds the foreign build against the one for this machine.
fn compare(context: &Context, system: &str, emulator: &str, binary: &Path) -> Result<String> {
    let (theirs, ours) = (scratch(&format!("under {system}"))?, scratch(&format!("beside {system}"))?);
    let launcher = theirs.join("launch");
    fs::write(&launcher, format!("#!/bin/sh\nexec {emulator} '{}' \"$@\"\n", binary.display()))?;
    Command::new(program("chmod")?).arg("+x").arg(&launcher).text()?;

    let version = Command::new(&launcher).arg("--version").text()?;
    ensure_plays(&launcher, &theirs)?;
    for session in ["uci_session.py", "xboard_session.py"] {
        context.python(session)?.arg(&launcher).text()?;
    }
    let nodes = Command::new(&launcher).args(["bench", "6"]).speed()?.nodes;
    ensure!(nodes == context.lossage()?.args(["bench", "6"]).speed()?.nodes, "bench counts other nodes: {nodes}");
    for arguments in COMMANDS {
        let output = Command::new(&launcher).args(arguments).current_dir(&theirs).text()?;
        ensure!(
            output == context.lossage()?.args(arguments).current_dir(&ours).text()?,
            "{arguments:?} gave:\n{output}"
        );
    }
    ensure!(fs::read(theirs.join("my own.book"))? == fs::read(ours.join("my own.book"))?, "the books differ");
    Ok(format!("{version}both protocols under python-chess; the same {nodes} nodes, book and output as here"))
}
