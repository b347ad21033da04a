//! One side of a self-play game.

use std::num::NonZeroU64;
use std::time::Duration;

use lossage_core::unstable::{Parameter, leave_scores_unscaled};
use lossage_core::{Clock, Game, Limits, Network, Position, Report, Request, Searcher};

use crate::opening::Style;
use crate::record::GameId;

const TABLE_MEBIBYTES: usize = 1;
/// A search may overrun its soft limit by this factor before it is cut short.
const HARD_LIMIT_FACTOR: u64 = 8;
/// A clock starts with so many increments, as in a match at 8+0.08.
const INCREMENTS_AT_START: u32 = 100;
/// An opening that favours one side by more centipawns than this teaches little.
const LOPSIDED: i32 = 500;

/// The nodes that a player may spend.
#[derive(Clone, Copy)]
pub(crate) enum Budget {
    /// No new depth is begun after so many.
    PerMove(u64),
    /// A clock that gains so many with each move. It charges for every node, so no search gains by overrunning.
    Increment(u32),
}

pub(crate) struct Player {
    searcher: Searcher,
    budget: Budget,
    /// A millisecond stands for a node.
    clock: Option<Clock>,
    /// Set before each search, since all players share the parameters.
    pub(crate) settings: Vec<(&'static Parameter, i32)>,
}

impl Player {
    pub(crate) fn new(network: &Network, budget: Budget) -> anyhow::Result<Self> {
        let mut searcher = Searcher::new(TABLE_MEBIBYTES)?;
        searcher.set_network(network.clone());
        Ok(Self { searcher, budget, clock: budget.full_clock(), settings: Vec::new() })
    }

    /// A position after some moves that is not already decided.
    pub(crate) fn opening(&mut self, id: GameId, style: Style) -> Position {
        let mut random = id.random();
        self.forget();
        self.apply_settings();
        loop {
            self.clock = self.budget.full_clock();
            if let Some(start) = style.position(&mut random, &mut self.searcher)
                && self.search(&Game::new(start)).score().centipawns().abs() <= LOPSIDED
            {
                return start;
            }
        }
    }

    /// Starts afresh, as for a new game.
    pub(crate) fn forget(&mut self) {
        self.searcher.clear();
        self.clock = self.budget.full_clock();
    }

    pub(crate) fn search(&mut self, game: &Game) -> Report {
        self.apply_settings();
        let mut request = Request::from(self.limits());
        leave_scores_unscaled(&mut request);
        let report = self.searcher.search(game, &request, |_| {});
        if let Some(clock) = &mut self.clock {
            clock.remaining = (clock.remaining + clock.increment).saturating_sub(Duration::from_millis(report.nodes));
        }
        report
    }

    fn apply_settings(&self) {
        for &(parameter, value) in &self.settings {
            parameter.set(value);
        }
    }

    fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        if let Budget::PerMove(nodes) = self.budget {
            (limits.soft_nodes, limits.nodes) = (Some(nodes), Some(nodes.saturating_mul(HARD_LIMIT_FACTOR)));
        }
        (limits.clock, limits.nodes_per_second) = (self.clock, NonZeroU64::new(1_000));
        limits
    }
}

impl Budget {
    fn full_clock(self) -> Option<Clock> {
        let Self::Increment(nodes) = self else { return None };
        let increment = Duration::from_millis(nodes.into());
        Some(Clock { remaining: increment * INCREMENTS_AT_START, increment, moves_to_go: None })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_is_used_but_not_overdrawn() {
        let mut player = Player::new(&Network::default(), Budget::Increment(1_000)).unwrap();
        let (mut game, mut spent) = (Game::new(Position::default()), 0);
        for _ in 0..40 {
            let report = player.search(&game);
            spent += report.nodes;
            game.play(report.best_move().unwrap()).unwrap();
        }
        assert!((90_000..140_000).contains(&spent), "{spent}");
    }
}
