//! Measurements against targets. They depend on the machine and its load, so they are no part of CI.

mod reading;
mod throughput;

use std::num::NonZeroU16;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::client::PATIENCE;
use crate::client::uci::Engine;
use crate::suite::Check;
use crate::usage;

type Context = crate::context::Context<Options>;

#[rustfmt::skip]
pub(crate) const CHECKS: &[Check<Options>] = &[
    Check::new("perft", "move generation against cozy-chess, built for this processor", throughput::perft),
    Check::new("bench", "search speed against Stockfish", throughput::bench),
    Check::new("native", "the plain build against one for this processor", throughput::native),
    Check::new("startup", "the time from starting the program to `readyok`", startup),
    Check::new("memory", "the peak memory beyond `Hash`, after a search", memory),
    Check::new("convert", "convert against pgn-extract, and its memory on ten times the input", reading::conversion),
    Check::new("find", "the positions that find scans in a second", reading::find),
];

#[derive(clap::Args)]
pub(crate) struct Options {
    /// How often each program runs; its best time counts
    #[arg(long, value_name = "N", default_value = "5")]
    rounds: NonZeroU16,
}

/// A missed target fails the check, with the same figures.
fn judge(figures: String, is_met: bool) -> Result<String> {
    ensure!(is_met, figures);
    Ok(figures)
}

const STARTUP_TARGET: Duration = Duration::from_millis(50);
/// Large enough for a second copy of the table, however short-lived, to miss the target.
const HASH_MEBIBYTES: f64 = 256.0;
const OVERHEAD_TARGET_MEBIBYTES: f64 = 64.0;

fn startup(context: &Context) -> Result<String> {
    let mut times = Vec::new();
    for _ in 0..context.options.rounds.get() {
        let (command, start) = (context.lossage()?, Instant::now());
        let mut engine = Engine::introduced(command)?;
        engine.synchronise(PATIENCE)?;
        times.push(start.elapsed());
    }
    times.sort();
    let (best, worst) = (times[0], times[times.len() - 1]);
    judge(format!("best {best:.1?}, worst {worst:.1?}, target {STARTUP_TARGET:?}"), best < STARTUP_TARGET)
}

fn memory(context: &Context) -> Result<String> {
    let mut engine = Engine::introduced(context.lossage()?)?;
    engine.set_option("Hash", Some(&HASH_MEBIBYTES.to_string()))?;
    engine.new_game(PATIENCE)?;
    engine.search("position startpos", "go nodes 3000000", PATIENCE)?;
    let peak = usage::peak_memory(engine.process_id())?;
    let overhead = peak - HASH_MEBIBYTES;
    let figures = format!("{peak:.1} MiB with Hash {HASH_MEBIBYTES}: {overhead:.1} beyond it");
    judge(format!("{figures}, target {OVERHEAD_TARGET_MEBIBYTES}"), overhead <= OVERHEAD_TARGET_MEBIBYTES)
}
