//! Checks under real clients and on other processors.

mod clients;
mod insights;
mod puzzles;
mod review;
mod shards;
mod xboard;

use std::num::NonZeroU16;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use lossage_core::InstructionSet;
use lossage_play::TimeControl;

use crate::context::program;
use crate::process::{Run, Speed};
use crate::suite::Check;

type Context = crate::context::Context<Options>;

#[rustfmt::skip]
pub(crate) const CHECKS: &[Check<Options>] = &[
    Check::new("report", "a review's page works in Chromium, on a desktop and on a phone", review::report),
    Check::new("exports", "insights find the player of each site's export, and cite only errors of the review", insights::exports),
    Check::new("insights", "the page of insights works in Chromium, on a desktop and on a phone", insights::page),
    Check::new("annotated", "python-chess and pgn-extract read a review's PGN, with nothing lost", review::annotated_pgn),
    Check::new("long-report", "a report of 600 games opens in 2 seconds", review::long_report),
    Check::new("puzzles", "puzzles are solved in Chromium, and pgn-extract reads them", puzzles::check),
    Check::new("simd", "bench counts the same nodes on every instruction set", simd),
    Check::new("uci", "python-chess plays, analyses, ponders and stops", clients::uci),
    Check::new("uci-games", "games on python-chess's clocks end with no forfeit", clients::uci_games),
    Check::new("xboard", "python-chess plays, ponders and analyses in the xboard protocol", clients::xboard),
    Check::new("xboard-games", "games under xboard end with no forfeit", xboard::games),
    Check::new("polyglot", "python-chess plays and analyses through the polyglot adapter", clients::adapted),
    Check::new("shards", "self-play and book learning run as two shards under GNU parallel, and merge", shards::check),
    Check::new("book", "under xboard's protocol, the book learns to beat the engine without one", clients::book),
];

#[derive(clap::Args)]
pub(crate) struct Options {
    /// simd: the depth of the bench
    #[arg(long, value_name = "PLIES", default_value_t = 6)]
    bench_depth: u8,
    /// uci-games: the number of games; xboard-games: the number in each of its three matches
    #[arg(long, value_name = "N", default_value = "2")]
    games: NonZeroU16,
    /// uci-games and xboard-games: the clock, as [MOVES/]SECONDS[+INCREMENT]
    #[arg(long, value_name = "CLOCK", default_value = "2+0.05")]
    tc: TimeControl,
    /// uci-games: the games in progress at a time
    #[arg(long, value_name = "N", default_value = "2")]
    concurrency: NonZeroU16,
    /// shards: the lossage-train to run [default: the one that the tests build]
    #[arg(long, value_name = "FILE")]
    trainer: Option<PathBuf>,
}

/// Processors for QEMU to emulate, and the set that Lossage must choose on each.
const EMULATED: &[(&str, &str)] =
    if cfg!(target_arch = "x86_64") { &[("Nehalem", "scalar"), ("Haswell", "avx2")] } else { &[] };

/// One binary searches the same tree on every instruction set, and runs on processors that lack the newer ones.
fn simd(context: &Context) -> Result<String> {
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
