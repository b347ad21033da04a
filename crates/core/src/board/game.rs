//! A game: every position since its start.

use super::{Move, Position};

/// The positions of a game, indexed by ply, and the moves between them. The default is the standard start.
///
/// ```
/// use lossage_core::{Game, Square};
///
/// let mut game = Game::new("4k3/8/8/3pP3/8/8/8/4K3 w - d6".parse()?);
/// let capture = game.position().parse_coordinates("e5d6")?;
/// game.play(capture)?;
/// assert_eq!(game.position().piece_at(Square::D5), None);
/// assert_eq!(game.undo(), Some(capture));
/// assert_eq!(game.position().en_passant(), Some(Square::D6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// Never empty, and one longer than `moves`.
    positions: Vec<Position>,
    moves: Vec<Move>,
}

/// Why a move was not played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum PlayError {
    #[error("not a legal move")]
    Illegal,
    #[error("a game is limited to {} plies", Game::MAX_PLIES)]
    TooLong,
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Position::default())
    }
}

impl Game {
    /// The longest game that is accepted.
    pub const MAX_PLIES: usize = 20_000;

    /// A game that starts from `start`.
    pub fn new(start: Position) -> Self {
        Self { positions: vec![start], moves: Vec::new() }
    }

    /// The current position.
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// Every position so far, from the start to the current one.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays a move. Play may go on past a draw by rule, as it does when nobody claims it.
    ///
    /// # Errors
    /// The move is illegal here, or the game is [`Self::MAX_PLIES`] long. Nothing changes then.
    pub fn play(&mut self, mv: Move) -> Result<(), PlayError> {
        if !self.position().is_legal(mv) {
            return Err(PlayError::Illegal);
        }
        if self.moves.len() == Self::MAX_PLIES {
            return Err(PlayError::TooLong);
        }
        self.positions.push(self.position().after(mv));
        self.moves.push(mv);
        Ok(())
    }

    /// Takes back the last move and returns it, unless the game is at its start.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.moves.pop()?;
        self.positions.pop();
        Some(mv)
    }
}
