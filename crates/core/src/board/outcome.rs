//! The rules that end a game.

use std::fmt;

use super::{Color, Game};

/// How the rules end a game.
///
/// ```
/// use lossage_core::{Game, Outcome};
///
/// let game = Game::new("7k/5K2/6Q1/8/8/8/8/8 b - -".parse()?);
/// assert_eq!(game.outcome(), Some(Outcome::Stalemate));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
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

impl Game {
    /// How often the current position has occurred, this time included.
    pub fn occurrences(&self) -> usize {
        let current = self.position();
        let reversible = self.positions().iter().rev().take(usize::from(current.halfmove_clock()) + 1);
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
