//! The end of a game that the engine plays.

use lossage_book::Forfeit;
use lossage_core::{Color, Game, Position, Score};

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
#[non_exhaustive]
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

impl GameEnd {
    /// A game in which the engine played `engine_side`.
    pub fn new(game: Game, engine_side: Color, winner: Option<Color>, ending: Ending) -> Self {
        Self { game, engine_side, winner, ending }
    }
}

/// Whether to accept the offer of a draw: if the engine stands clearly worse, or no better in a long game.
pub fn accepts_draw(own_score: Score, position: &Position) -> bool {
    const CLEARLY_WORSE: i32 = -100;
    const LONG_GAME_MOVES: u32 = 40;
    own_score.centipawns() <= if position.fullmove_number() > LONG_GAME_MOVES { 0 } else { CLEARLY_WORSE }
}
