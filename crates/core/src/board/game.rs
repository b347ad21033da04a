//! A game: every position since its start.

use super::{Move, Position};

/// The positions of a game, indexed by ply, and the moves between them. The default is the standard start.
///
/// A game may hold null moves. Neither a repetition nor a line of play reaches across one, so [`Self::positions`] and
/// [`Self::moves`] begin after the last. [`Self::history`] gives the whole game.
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
///
/// game.pass()?;
/// assert_eq!((game.ply(), game.move_at(0), game.positions().len()), (1, None, 1));
/// game.truncate(0);
/// assert_eq!(game.position(), game.start());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// Never empty, and one longer than `moves`.
    positions: Vec<Position>,
    /// A null move is [`Move::PLACEHOLDER`], which is never handed out.
    moves: Vec<Move>,
    /// The ply after the last null move.
    since_pass: usize,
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
        Self { positions: vec![start], moves: Vec::new(), since_pass: 0 }
    }

    /// The current position.
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// The position before the first ply.
    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// Every position from the start, or from the last null move, to the current one.
    pub fn positions(&self) -> &[Position] {
        &self.positions[self.since_pass..]
    }

    /// The moves between the [`Self::positions`].
    pub fn moves(&self) -> &[Move] {
        &self.moves[self.since_pass..]
    }

    /// The number of moves and null moves since the start.
    pub fn ply(&self) -> usize {
        self.moves.len()
    }

    /// The position after so many plies from the start.
    ///
    /// # Panics
    /// The game is shorter.
    pub fn position_at(&self, ply: usize) -> &Position {
        &self.positions[ply]
    }

    /// The move that was played in that position; none for a null move, or at the end.
    pub fn move_at(&self, ply: usize) -> Option<Move> {
        self.moves.get(ply).copied().filter(|&mv| mv != Move::PLACEHOLDER)
    }

    /// Every ply since the start, with the position before it. A null move is none.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = (&Position, Option<Move>)> + ExactSizeIterator {
        (0..self.ply()).map(|ply| (self.position_at(ply), self.move_at(ply)))
    }

    /// Plays a move. Play may go on past a draw by rule, as it does when nobody claims it.
    ///
    /// # Errors
    /// The move is illegal here, or the game is [`Self::MAX_PLIES`] long. Nothing changes then.
    pub fn play(&mut self, mv: Move) -> Result<(), PlayError> {
        if !self.position().is_legal(mv) {
            return Err(PlayError::Illegal);
        }
        self.push(mv, &self.position().after(mv))
    }

    /// Plays a null move.
    ///
    /// # Errors
    /// The side to move is in check, or the game is [`Self::MAX_PLIES`] long. Nothing changes then.
    pub fn pass(&mut self) -> Result<(), PlayError> {
        self.push(Move::PLACEHOLDER, &self.position().after_pass().ok_or(PlayError::Illegal)?)?;
        self.since_pass = self.ply();
        Ok(())
    }

    /// Plays a move, or a null move for none.
    ///
    /// # Errors
    /// As for [`Self::play`] and [`Self::pass`].
    pub fn play_or_pass(&mut self, mv: Option<Move>) -> Result<(), PlayError> {
        match mv {
            Some(mv) => self.play(mv),
            None => self.pass(),
        }
    }

    /// Takes back the last of [`Self::moves`] and returns it. Only [`Self::truncate`] takes back a null move.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = *self.moves().last()?;
        self.truncate(self.ply() - 1);
        Some(mv)
    }

    /// Takes back whatever follows the first so many plies.
    pub fn truncate(&mut self, ply: usize) {
        self.moves.truncate(ply);
        self.positions.truncate(self.moves.len() + 1);
        if self.since_pass > ply {
            self.since_pass = self.moves.iter().rposition(|&mv| mv == Move::PLACEHOLDER).map_or(0, |last| last + 1);
        }
    }

    fn push(&mut self, mv: Move, after: &Position) -> Result<(), PlayError> {
        if self.ply() == Self::MAX_PLIES {
            return Err(PlayError::TooLong);
        }
        self.positions.push(*after);
        self.moves.push(mv);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_repetition_reaches_across_a_null_move_until_it_is_taken_back() {
        let mut game = Game::default();
        for text in ["g1f3", "", "f3g1", "", "g1f3", "g8f6", "f3g1", "f6g8"] {
            game.play_or_pass(game.position().parse_coordinates(text).ok()).unwrap();
        }
        assert_eq!((game.ply(), game.moves().len(), game.occurrences()), (8, 4, 2));
        assert_eq!(game.history().filter(|(_, mv)| mv.is_none()).count(), 2);
        game.truncate(4);
        assert_eq!((game.undo(), game.ply()), (None, 4));
        game.truncate(3);
        assert_eq!((game.moves().len(), game.positions().len()), (1, 2));
        assert_eq!(Game::new("4k3/8/8/8/8/8/8/r3K3 w - -".parse().unwrap()).pass(), Err(PlayError::Illegal));
    }
}
