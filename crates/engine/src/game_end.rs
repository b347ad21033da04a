//! The result of a game that the engine played.

use lossage_core::{Color, Game};

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// Mate, or a draw by rule.
    Rules,
    /// A resignation, an agreed draw or an adjudication: a judgement of the position.
    Judgement,
    /// A flag fell.
    Time,
    /// Something off the board, such as a disconnection or an illegal move.
    Forfeit,
}

/// A finished game.
#[derive(Clone, Debug)]
pub struct GameEnd {
    /// Its moves.
    pub game: Game,
    /// The side that the engine played.
    pub engine_side: Color,
    /// The winner, or none in a draw.
    pub winner: Option<Color>,
    /// How it ended.
    pub ending: Ending,
}
