//! The end of a game that the engine plays.

use lossage_core::{Color, Game, Position, Score};
use lossage_play::Ending;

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
