//! `lossage-train duel`: a quick test of a network, with no clock to disturb and no process to start.

use std::fmt;
use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::PathBuf;

use lossage_core::Color;

use crate::player::{Budget, Player};
use crate::record::GameId;
use crate::self_play;
use crate::{elo, network_file};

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
    /// No new depth is begun after this many nodes
    #[arg(long, default_value_t = NODES)]
    pub(super) nodes: u64,
    /// Decides the openings
    #[arg(long, default_value_t = 0)]
    pub(super) seed: u64,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{}", measure(arguments)?)?)
}

/// The challenger's share of the points, and the half-width of its 95% interval.
pub(super) struct Gain {
    mean: f64,
    margin: f64,
    games: usize,
}

impl Gain {
    pub(super) fn is_positive(&self) -> bool {
        self.mean > 0.5
    }
}

impl fmt::Display for Gain {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { mean, margin, games } = *self;
        let [low, elo, high] = [mean - margin, mean, mean + margin].map(|score| elo::lead(score.clamp(0.0, 1.0)));
        write!(formatter, "{elo:+.0} Elo ({low:+.0} to {high:+.0}) in {games} games")
    }
}

pub(super) fn measure(arguments: &Arguments) -> anyhow::Result<Gain> {
    let challenger = network_file::load(Some(&arguments.challenger))?;
    let holder = network_file::load(arguments.holder.as_deref())?;
    let bar = super::progress_bar(Some(arguments.pairs.get()))?;
    let shares = rayon::broadcast(|thread| {
        let budget = Budget::PerMove(arguments.nodes);
        let (mut ours, mut theirs) = (Player::new(&challenger, budget)?, Player::new(&holder, budget)?);
        let numbers = (thread.index() as u64..arguments.pairs.get()).step_by(thread.num_threads());
        let ids = numbers.map(|number| GameId { seed: arguments.seed, number }).inspect(|_| bar.inc(1));
        Ok(ids.map(|id| pair_score(id, &mut ours, &mut theirs)).collect::<Vec<_>>())
    });
    bar.finish_and_clear();
    let scores = shares.into_iter().collect::<anyhow::Result<Vec<_>>>()?.concat();
    let pairs = scores.len() as f64;
    let mean = scores.iter().sum::<f64>() / pairs;
    let margin = 1.96 * scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>().sqrt() / pairs;
    Ok(Gain { mean, margin, games: 2 * scores.len() })
}

/// Our share of the points from one opening with both colours.
fn pair_score(id: GameId, ours: &mut Player, theirs: &mut Player) -> f64 {
    let [as_white, as_black] = self_play::play_pair(id, ours, theirs);
    as_white.points_of(Color::White).midpoint(as_black.points_of(Color::Black))
}
