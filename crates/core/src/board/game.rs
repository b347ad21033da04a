//! A game: every position since its start, and the rules that end it.

use std::fmt;

use super::{Color, Move, Position};

/// The positions of a game, indexed by ply, and the moves between them. The default is the standard start.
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

/// How the rules end a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The side to move is mated.
    Checkmate {
        /// The side that gave mate.
        winner: Color,
    },
    /// The side to move has no move and is not in check.
    Stalemate,
    /// Neither side has the men to mate.
    InsufficientMaterial,
    /// The position has occurred three times or more.
    Repetition,
    /// Each side has made fifty moves or more without a capture or a pawn move.
    FiftyMoves,
}

impl Outcome {
    /// The winner, or none in a draw.
    pub const fn winner(self) -> Option<Color> {
        if let Self::Checkmate { winner } = self { Some(winner) } else { None }
    }
}

/// The reason in words, such as `White mates` or `Draw by repetition`.
impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Checkmate { winner } => write!(formatter, "{winner} mates"),
            Self::Stalemate => formatter.write_str("Draw by stalemate"),
            Self::InsufficientMaterial => formatter.write_str("Draw by insufficient material"),
            Self::Repetition => formatter.write_str("Draw by repetition"),
            Self::FiftyMoves => formatter.write_str("Draw by the fifty-move rule"),
        }
    }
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

    /// How often the current position has occurred, this time included.
    pub fn occurrences(&self) -> usize {
        let current = self.position();
        let reversible = self.positions.iter().rev().take(usize::from(current.halfmove_clock()) + 1);
        reversible.step_by(2).filter(|earlier| earlier.key() == current.key()).count()
    }

    /// How the game ends here if every draw that can be claimed is claimed. Mate comes before any draw.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome_at(3, 100)
    }

    /// How the game ends here if nobody claims: a repetition must be fivefold, and the moves seventy-five.
    pub fn automatic_outcome(&self) -> Option<Outcome> {
        self.outcome_at(5, 150)
    }

    fn outcome_at(&self, occurrences: usize, reversible_plies: u16) -> Option<Outcome> {
        let position = self.position();
        if !position.has_legal_move() {
            let winner = !position.side_to_move();
            Some(if position.in_check() { Outcome::Checkmate { winner } } else { Outcome::Stalemate })
        } else if position.has_insufficient_material() {
            Some(Outcome::InsufficientMaterial)
        } else if position.halfmove_clock() >= reversible_plies {
            Some(Outcome::FiftyMoves)
        } else {
            (self.occurrences() >= occurrences).then_some(Outcome::Repetition)
        }
    }
}
