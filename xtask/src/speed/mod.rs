//! Measurements against targets. They depend on the machine and its load, so they are no part of CI.

mod footprint;
mod reading;
mod throughput;

use std::num::NonZeroU16;

use anyhow::{Result, ensure};

use crate::suite::Check;

type Context = crate::context::Context<Options>;

#[rustfmt::skip]
pub(crate) const CHECKS: &[Check<Options>] = &[
    Check::new("perft", "move generation against cozy-chess, built for this processor", throughput::perft),
    Check::new("bench", "search speed against Stockfish", throughput::bench),
    Check::new("native", "the plain build against one for this processor", throughput::native),
    Check::new("startup", "the time from starting the program to `readyok`", footprint::startup),
    Check::new("memory", "the peak memory beyond `Hash`, after a search", footprint::memory),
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
