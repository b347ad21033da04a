//! Nodes a second, as a ratio to a peer.

use std::fmt::Write as _;
use std::path::Path;
use std::process::Command;

use anyhow::{Context as _, Result};

use super::{Context, judge};
use crate::context::program;
use crate::process::{Run, Speed};
use crate::race::{Race, Runner};
use crate::workspace::Build;

const PERFT_TARGET: f64 = 1.2;
const BENCH_TARGET: f64 = 2.0;
const NATIVE_TARGET: f64 = 0.9;

const PERFT_POSITIONS: [(&str, &str, &str); 2] = [
    ("start position", "6", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
    ("Kiwipete", "5", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"),
];

pub(super) fn perft(context: &Context) -> Result<String> {
    let features = if has_pext() { "pext" } else { "" };
    let cozy = Build { package: "cozy-perft", features, is_native: true, ..Build::LOSSAGE }.run()?;
    let (mut figures, mut is_met) = (format!("cozy-chess features: [{features}]\n"), true);
    for (name, depth, fen) in PERFT_POSITIONS {
        let ours = Runner::new("Lossage", command(context.binary()?, &["perft", depth, "--fen", fen]));
        let theirs = Runner::new("cozy-chess", command(&cozy, &[depth, fen]));
        let race = Race::run(context.options.rounds, [ours, theirs])?.with_equal_counts()?;
        writeln!(figures, "{name}, depth {depth}:\n{race}, target {PERFT_TARGET}")?;
        is_met &= race.ratio() >= PERFT_TARGET;
    }
    judge(figures, is_met)
}

pub(super) fn bench(context: &Context) -> Result<String> {
    let theirs = Runner::measured_by("Stockfish", command(&program("stockfish")?, &["bench"]), stockfish_speed);
    let race =
        Race::run(context.options.rounds, [Runner::new("Lossage", command(context.binary()?, &["bench"])), theirs])?;
    judge(format!("{race}, target {BENCH_TARGET}"), race.ratio() >= BENCH_TARGET)
}

pub(super) fn native(context: &Context) -> Result<String> {
    let plain = Runner::new("plain", command(context.binary()?, &["bench"]));
    let native = Runner::new("native", command(&Build { is_native: true, ..Build::LOSSAGE }.run()?, &["bench"]));
    let race = Race::run(context.options.rounds, [plain, native])?.with_equal_counts()?;
    judge(format!("{race}, target {NATIVE_TARGET}"), race.ratio() >= NATIVE_TARGET)
}

fn command(program: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(program);
    command.args(arguments);
    command
}

/// Stockfish ends its bench with a table on standard error.
fn stockfish_speed(bench: &mut Command) -> Result<Speed> {
    let output = bench.outcome()?;
    let table = String::from_utf8_lossy(&output.stderr);
    let figure = |label: &str| {
        let value = table.lines().find_map(|line| line.strip_prefix(label)?.trim_start().strip_prefix(':'));
        value.and_then(|value| value.trim().parse().ok()).with_context(|| format!("Stockfish gave no `{label}`"))
    };
    Ok(Speed { nodes: figure("Nodes searched")?, nodes_per_second: figure("Nodes/second")? })
}

fn has_pext() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("bmi2");
    #[cfg(not(target_arch = "x86_64"))]
    false
}
