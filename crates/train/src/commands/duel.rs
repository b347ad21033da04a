//! `lossage-train duel`: a quick test of a network, with no clock to disturb and no process to start.

use std::fmt;
use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::{Context, anyhow};
use lossage_play::elo::Estimate;
use lossage_play::{Round, Tally};
use rayon::prelude::*;

use crate::files::{self, Appender};
use crate::record::GameId;
use crate::self_play::{self, Budget, Player};

pub(super) const PAIRS: NonZeroU64 = NonZeroU64::new(500).unwrap();
pub(super) const NODES: u64 = 2_000;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The network to test
    pub(super) challenger: PathBuf,
    /// The network to test against [default: the built-in one]
    pub(super) holder: Option<PathBuf>,
    /// The number of openings; each is played with both colours
    #[arg(long, default_value_t = PAIRS)]
    pub(super) pairs: NonZeroU64,
    /// No new depth is begun after this many nodes; below 200, the search is a hastier one
    #[arg(long, default_value_t = NODES)]
    pub(super) nodes: u64,
    /// Decides the openings
    #[arg(long, default_value_t = 0)]
    pub(super) seed: u64,
    /// Add the games to this file, for later trainings
    #[arg(long, value_name = "FILE")]
    pub(super) keep: Option<PathBuf>,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{}", measure(arguments)?)?)
}

/// The challenger's lead.
pub(super) struct Gain {
    estimate: Estimate,
    games: u32,
}

impl Gain {
    /// Whether all of its interval is above zero. A mere plus score is luck half of the time between equals.
    pub(super) fn is_significant(&self) -> bool {
        self.estimate.interval.is_some_and(|[low, _]| low > 0.0)
    }
}

impl fmt::Display for Gain {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:+.0} Elo", self.estimate.elo)?;
        if let Some([low, high]) = self.estimate.interval {
            write!(formatter, " ({low:+.0} to {high:+.0})")?;
        }
        write!(formatter, " in {} games", self.games)
    }
}

pub(super) fn measure(arguments: &Arguments) -> anyhow::Result<Gain> {
    let challenger = files::load_network(Some(&arguments.challenger))?;
    let holder = files::load_network(arguments.holder.as_deref())?;
    let appender = arguments.keep.as_deref().map(Appender::open).transpose()?;
    let bar = super::progress_bar(Some(arguments.pairs.get()))?;
    let player = |network| Player::new(network, Budget::PerMove(arguments.nodes));
    let players = || anyhow::Ok([player(&challenger)?, player(&holder)?]);
    let pairs = (0..arguments.pairs.get()).par_bridge().map_init(players, |players, number| {
        let [ours, theirs] = players.as_mut().map_err(|error| anyhow!("{error}"))?;
        let games = self_play::play_pair(GameId { seed: arguments.seed, number }, ours, theirs);
        if let Some((appender, _)) = &appender {
            games.iter().try_for_each(|game| appender.append(game))?;
        }
        bar.inc(1);
        Ok(games.map(|game| (Round(game.id.number as usize), game.winner)))
    });
    let mut tally = Tally::default();
    pairs
        .collect::<anyhow::Result<Vec<_>>>()?
        .into_iter()
        .flatten()
        .for_each(|(round, winner)| tally.add(round, winner));
    Ok(Gain { estimate: tally.estimate().context("no pair was played")?, games: tally.games() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gain_counts_only_if_its_interval_is_above_zero() {
        let gain = |interval| Gain { estimate: Estimate { elo: 9.0, interval }, games: 2 };
        let intervals = [Some([1.0, 17.0]), Some([-1.0, 19.0]), None];
        assert_eq!(intervals.map(|interval| gain(interval).is_significant()), [true, false, false]);
    }
}
