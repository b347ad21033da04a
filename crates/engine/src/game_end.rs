//! The result of a game that the engine played.

use lossage_book::Forfeit;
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

impl Ending {
    /// The ending of a game that the rules did not end, from the words that an interface gives with its result.
    pub fn for_reason(reason: &str) -> Self {
        match Forfeit::named_in(reason) {
            None => Self::Judgement,
            Some(Forfeit::Time) => Self::Time,
            Some(_) => Self::Forfeit,
        }
    }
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
