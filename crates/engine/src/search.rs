//! One search, as a frontend asks for it, and the end of a game.

use lossage_core::{Color, Game, Limits, Move, Position, Score};
use lossage_play::Ending;
use lossage_tactics::Analyst;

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
    pub(crate) is_advice: bool,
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

    /// Whether this chooses a move of a game. Time is what tells: a depth or a count of nodes alone is analysis.
    pub(crate) fn is_game_move(&self) -> bool {
        let is_timed = self.limits.clock.is_some() || self.limits.move_time.is_some();
        is_timed && self.root_moves.is_empty() && !self.needs_full_strength()
    }

    /// What the reasons for its move may cost: about a hundredth of the clock, or a twentieth of a time for the move.
    pub(crate) fn nodes_to_explain(&self) -> u64 {
        const NODES_PER_MILLISECOND: u64 = 500;
        let times = [self.limits.clock.map(|clock| clock.remaining / 100), self.limits.move_time.map(|time| time / 20)];
        let nodes =
            times.into_iter().flatten().map(|time| (time.as_millis() as u64).saturating_mul(NODES_PER_MILLISECOND));
        nodes.fold(Analyst::QUICK_NODES, u64::min).max(NODES_PER_MILLISECOND)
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

/// A finished game.
#[derive(Clone, Debug)]
pub struct GameEnd {
    /// Its moves.
    pub game: Game,
    /// The side that the engine played.
    pub engine_side: Color,
    /// How it ended.
    pub ending: Ending,
}

/// Whether to accept the offer of a draw: if the engine stands clearly worse, or no better in a long game.
pub fn accepts_draw(own_score: Score, position: &Position) -> bool {
    const CLEARLY_WORSE: i32 = -100;
    const LONG_GAME_MOVES: u32 = 40;
    own_score.centipawns() <= if position.fullmove_number() > LONG_GAME_MOVES { 0 } else { CLEARLY_WORSE }
}
