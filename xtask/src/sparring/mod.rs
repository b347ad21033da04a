//! `cargo xtask sparring`: measures the levels of `UCI_Elo`, and `TradeDown`.

mod anchor;
mod series;
mod trade_down;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use lossage_core::Elo;

use anchor::{Anchor, Opponent};
use series::{Level, Series};

const RUNG: u16 = 200;
const RUNG_TOLERANCE: f64 = 80.0;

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
    /// Each level plays the one 200 below it; a gap outside 200 +/- 80 fails
    Ladder {
        /// The lowest level
        #[arg(long, value_name = "ELO", default_value_t = Elo::MIN.points())]
        from: u16,
        /// The highest level
        #[arg(long, value_name = "ELO", default_value_t = Elo::MAX.points())]
        to: u16,
    },
    /// Rated engines play the level of their own rating (Linux only)
    Anchors {
        /// All three by default
        anchors: Vec<Anchor>,
        /// The processor time that they get for a move, on average
        #[arg(long, value_name = "MS", default_value_t = 100, value_parser = clap::value_parser!(u64).range(20..))]
        move_time: u64,
    },
    /// How soon the side that is a piece up exchanges with and without the option, and what it does to strength
    TradeDown {
        /// The nodes for each move
        #[arg(long, value_name = "N", default_value_t = 5_000)]
        nodes: u64,
    },
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    let mut series = Series::new(arguments)?;
    match &arguments.measurement {
        Measurement::Ladder { from, to } => ladder(&mut series, Elo::new(*from), Elo::new(*to)),
        Measurement::Anchors { anchors, move_time } => {
            let anchors = if anchors.is_empty() { Anchor::value_variants() } else { anchors };
            anchors.iter().try_for_each(|&anchor| tie(&mut series, anchor, Duration::from_millis(*move_time)))
        }
        Measurement::TradeDown { nodes } => trade_down::measure(&mut series, *nodes),
    }
}

fn ladder(series: &mut Series, from: Elo, to: Elo) -> Result<()> {
    ensure!(from.points() + RUNG <= to.points(), "there is no rung from {from} to {to}");
    let mut misses = 0;
    for lower in (from.points()..=to.points() - RUNG).step_by(RUNG.into()) {
        let [mut upper, mut lower] = [lower + RUNG, lower].map(|points| Level::new(Elo::new(points), series.seed()));
        let tally = series.play_match([&mut upper, &mut lower])?;
        writeln!(io::stdout(), "{upper} against {lower}: {tally}")?;
        let gap = tally.estimate().map_or(0.0, |estimate| estimate.elo);
        misses += usize::from((gap - f64::from(RUNG)).abs() > RUNG_TOLERANCE);
    }
    ensure!(misses == 0, "{misses} of the gaps are outside {RUNG} +/- {RUNG_TOLERANCE}");
    Ok(())
}

fn tie(series: &mut Series, anchor: Anchor, move_time: Duration) -> Result<()> {
    let (mut level, mut opponent) = (Level::new(anchor.rating(), series.seed()), Opponent::new(anchor, move_time));
    let tally = series.play_match([&mut level, &mut opponent])?;
    let used = opponent.time_per_move().as_millis();
    Ok(writeln!(io::stdout(), "{level} against {opponent}, which used {used} ms a move: {tally}")?)
}
