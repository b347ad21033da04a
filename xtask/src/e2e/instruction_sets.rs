//! One binary searches the same tree on every instruction set, and runs on processors that lack the newer ones.

use std::process::Command;

use anyhow::{Result, ensure};
use lossage_core::InstructionSet;

use super::Context;
use crate::context::program;
use crate::process::{Run, Speed};

/// Processors for QEMU to emulate, and the set that Lossage must choose on each.
const EMULATED: &[(&str, &str)] =
    if cfg!(target_arch = "x86_64") { &[("Nehalem", "scalar"), ("Haswell", "avx2")] } else { &[] };

pub(super) fn check(context: &Context) -> Result<String> {
    let depth = context.options.bench_depth.to_string();
    let mut counts = Vec::new();
    for set in InstructionSet::available().map(|set| set.to_string()) {
        let nodes = count(context.lossage()?.args(["bench", &depth, "--simd", &set]), &set)?;
        counts.push((set, nodes));
    }
    for (processor, set) in EMULATED {
        let mut qemu = Command::new(program("qemu-x86_64")?);
        qemu.args(["-cpu", processor]).arg(context.binary()?).args(["bench", &depth]);
        counts.push((format!("{set} on an emulated {processor}"), count(&mut qemu, set)?));
    }
    let lines: Vec<String> = counts.iter().map(|(name, nodes)| format!("{nodes} nodes with {name}")).collect();
    ensure!(counts.iter().all(|(_, nodes)| *nodes == counts[0].1), "the counts differ:\n{}", lines.join("\n"));
    Ok(lines.join("\n"))
}

fn count(bench: &mut Command, set: &str) -> Result<u64> {
    let output = bench.text()?;
    ensure!(output.contains(&format!("instruction set {set},")), "{bench:?} did not use {set}");
    Ok(Speed::from_last_line(&output)?.nodes)
}
