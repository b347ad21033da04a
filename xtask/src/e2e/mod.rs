//! Checks under real clients and on other processors, one module to an area.

mod book;
mod instruction_sets;
mod review;
mod shards;
mod uci;
mod xboard;

use std::num::NonZeroU16;
use std::path::PathBuf;

use lossage_play::TimeControl;

use crate::suite::Check;

type Context = crate::context::Context<Options>;

#[rustfmt::skip]
pub(crate) const CHECKS: &[Check<Options>] = &[
    Check::new("report", "a review's page works in Chromium, on a desktop and on a phone", review::report),
    Check::new("annotated", "python-chess and pgn-extract read a review's PGN, with nothing lost", review::annotated_pgn),
    Check::new("simd", "bench counts the same nodes on every instruction set", instruction_sets::check),
    Check::new("uci", "python-chess plays, analyses, ponders and stops", uci::session),
    Check::new("uci-games", "games on python-chess's clocks end with no forfeit", uci::games),
    Check::new("xboard", "python-chess plays, ponders and analyses in the xboard protocol", xboard::session),
    Check::new("xboard-games", "games under xboard end with no forfeit", xboard::games),
    Check::new("polyglot", "python-chess plays and analyses through the polyglot adapter", uci::adapted),
    Check::new("shards", "self-play and book learning run as two shards under GNU parallel, and merge", shards::check),
    Check::new("book", "under xboard's protocol, the book learns to beat the engine without one", book::check),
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
    #[arg(long, value_name = "CLOCK", default_value = "3+0.1")]
    tc: TimeControl,
    /// uci-games: the games in progress at a time
    #[arg(long, value_name = "N", default_value = "2")]
    concurrency: NonZeroU16,
    /// shards: the lossage-train to run [default: the one that the tests build]
    #[arg(long, value_name = "FILE")]
    trainer: Option<PathBuf>,
}
