//! `cargo xtask sparring`: measures the levels of `UCI_Elo`, the ratings of puzzles, and `TradeDown`.

mod puzzles;
mod series;
mod trade_down;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use lossage_core::Elo;

use series::{Level, Series};

const RUNG: u16 = 400;
const STRIDE: usize = 200;
/// The Elo of a score of 75%.
const LEAST_GAP: f64 = 191.0;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    measurement: Measurement,
    /// Balanced positions with White to move, in EPD; each is played twice with the colours reversed
    #[arg(long, global = true, value_name = "FILE", default_value = "../shared/data/openings/8moves_v3.epd")]
    openings: PathBuf,
    /// The games of each match
    #[arg(long, global = true, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u16).range(2..))]
    games: u16,
    /// Fixes the openings and the levels' luck
    #[arg(long, global = true, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Append the games to this file
    #[arg(long, global = true, value_name = "FILE")]
    pgn: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Measurement {
    /// Each level plays the one 400 below it; a score under 75% fails
    Ladder {
        /// The lowest level
        #[arg(long, value_name = "ELO", default_value_t = Elo::MIN.points())]
        from: u16,
        /// The highest level
        #[arg(long, value_name = "ELO", default_value_t = Elo::MAX.points())]
        to: u16,
    },
    /// How well the ratings of puzzles agree with Lichess's, on the second of each pair of rows
    Puzzles {
        /// Lichess's table of puzzles
        #[arg(default_value = "../shared/data/tactics/lichess-puzzles.csv")]
        table: PathBuf,
    },
    /// How soon the side that is a piece up exchanges with and without the option, and what it does to strength
    TradeDown {
        /// The nodes for each move
        #[arg(long, value_name = "N", default_value_t = 5_000)]
        nodes: u64,
    },
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    match &arguments.measurement {
        Measurement::Ladder { from, to } => ladder(&mut Series::new(arguments)?, Elo::new(*from), Elo::new(*to)),
        Measurement::Puzzles { table } => puzzles::measure(table),
        Measurement::TradeDown { nodes } => trade_down::measure(&mut Series::new(arguments)?, *nodes),
    }
}

fn ladder(series: &mut Series, from: Elo, to: Elo) -> Result<()> {
    ensure!(from.points() + RUNG <= to.points(), "there is no rung from {from} to {to}");
    let mut misses = 0;
    for lower in (from.points()..=to.points() - RUNG).step_by(STRIDE) {
        let [mut upper, mut lower] = [lower + RUNG, lower].map(|points| Level::new(Elo::new(points), series.seed()));
        let tally = series.play_match([&mut upper, &mut lower])?;
        let slowest = upper.slowest.map(|time| format!("; its slowest move took {} ms", time.as_millis()));
        writeln!(io::stdout(), "{upper} against {lower}: {tally}{}", slowest.unwrap_or_default())?;
        let gap = tally.estimate().map_or(0.0, |estimate| estimate.elo);
        misses += usize::from(gap < LEAST_GAP);
    }
    ensure!(misses == 0, "{misses} of the higher levels score under 75%");
    Ok(())
}
