//! One search, as a frontend asks for it.

use lossage_core::{Game, Limits, Move};

/// When the result of a search is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// As soon as a limit is reached.
    #[default]
    Normal,
    /// On the opponent's time: not before [`Engine::ponder_hit`](crate::Engine::ponder_hit) or a stop.
    Ponder,
    /// Analysis: not before [`Engine::stop`](crate::Engine::stop), even if nothing is left to search.
    Infinite,
}

/// One search to make. The options supply the rest: the number of lines, the contempt and the move overhead.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Search {
    /// The game whose current position is searched.
    pub game: Game,
    /// When to stop searching.
    pub limits: Limits,
    /// When to give the result.
    pub mode: Mode,
    /// The moves to choose from; all of them if this is empty.
    pub root_moves: Vec<Move>,
    is_advice: bool,
}

impl Search {
    /// A search of every move, in the normal mode.
    pub fn new(game: Game, limits: Limits) -> Self {
        Self { game, limits, mode: Mode::Normal, root_moves: Vec::new(), is_advice: false }
    }

    /// A search for the user's benefit, such as a hint, which no limit on strength applies to.
    pub fn advice(game: Game, limits: Limits) -> Self {
        Self { is_advice: true, ..Self::new(game, limits) }
    }

    /// An analysis that goes on until it is stopped.
    pub fn infinite(game: Game) -> Self {
        Self { mode: Mode::Infinite, ..Self::new(game, Limits::default()) }
    }

    /// Whether this chooses a move of a game on a clock, as opposed to analysing or searching to a fixed limit.
    pub(crate) fn is_on_game_clock(&self) -> bool {
        self.mode != Mode::Infinite && self.limits.clock.is_some() && !self.limits.has_fixed_limit()
    }

    /// Whether any limit ends the search.
    pub fn is_limited(&self) -> bool {
        self.limits.clock.is_some() || self.limits.has_fixed_limit()
    }

    /// Whether the user wants the truth, as opposed to an opponent's move.
    pub(crate) fn needs_full_strength(&self) -> bool {
        self.is_advice || self.mode == Mode::Infinite || self.limits.mate.is_some()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use lossage_core::{Clock, Depth};

    use super::*;

    #[test]
    fn only_a_clock_alone_makes_a_game_move() {
        let clock = Some(Clock { remaining: Duration::from_secs(1), increment: Duration::ZERO, moves_to_go: None });
        let mut searches = [
            Search::new(Game::default(), Limits::default()),
            Search::new(Game::default(), Limits::to_depth(Depth::new(3))),
            Search::infinite(Game::default()),
        ];
        assert!(!searches.iter().any(Search::is_on_game_clock));
        for search in &mut searches {
            search.limits.clock = clock;
        }
        assert_eq!(searches.each_ref().map(Search::is_on_game_clock), [true, false, false]);
    }
}
