//! The three commands that an OpenBench worker runs.

use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};
use lossage_core::{Network, Position};

use super::{Context, builds};
use crate::context::{program, scratch};
use crate::process::Run;
use crate::workspace;

const OPENINGS: usize = 10;

pub(super) fn check(_: &Context) -> Result<String> {
    let folder = scratch("open bench")?;
    let (engine, network_file) = (folder.join("Lossage-0123ABCD"), folder.join("89ABCDEF"));
    fs::copy(workspace::root().join("crates/core/tests/files/version-1.nnue"), &network_file)?;
    let network = Network::from_bytes(&fs::read(&network_file)?)?;

    let mut make = Command::new(program("make")?);
    make.current_dir(workspace::root()).env("CARGO_TARGET_DIR", builds()?).args(["-j", "CC=cargo"]);
    make.arg(format!("EXE={}", engine.display())).arg(format!("EVALFILE={}", network_file.display())).text()?;
    fs::remove_file(network_file)?;

    let version = Command::new(&engine).arg("--version").text()?;
    ensure!(network != Network::default() && version.contains(&network.to_string()), "{network} is not in {version}");
    let nodes = Command::new(&engine).arg("bench").speed()?.nodes;
    let output = Command::new(&engine).args([&format!("genfens {OPENINGS} seed 1 book None "), "quit"]).text()?;
    let openings =
        output.lines().filter_map(|line| line.strip_prefix("info string genfens ")?.parse::<Position>().ok());
    ensure!(openings.count() == OPENINGS, "genfens printed:\n{output}");
    Ok(format!("{version}{nodes} nodes, {OPENINGS} openings"))
}
