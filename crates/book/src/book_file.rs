//! A book of either kind.

use std::fmt;
use std::path::Path;

use lossage_core::{Game, Move};

use crate::{Access, Book, BookError, Fault, MoveRank, PolyglotBook};

/// A move that a book gives for a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// A legal move.
    pub mv: Move,
    /// What the book says of it.
    pub merit: Merit,
}

/// What a book says of a move. It is shown as `rank 3` or `weight 120`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Merit {
    /// Its place in the ranked list, in a one-byte book.
    Rank(MoveRank),
    /// Its share of the play, in a Polyglot book.
    Weight(u16),
}

impl fmt::Display for Merit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rank(rank) => write!(formatter, "rank {rank}"),
            Self::Weight(weight) => write!(formatter, "weight {weight}"),
        }
    }
}

/// A book of either kind, told apart by its contents.
pub enum BookFile {
    /// A one-byte book.
    Lossage(Book),
    /// A Polyglot book, which never learns.
    Polyglot(PolyglotBook),
}

impl BookFile {
    /// Opens a book for reading.
    ///
    /// # Errors
    /// The file is missing, foreign, truncated or newer.
    pub fn open(path: &Path) -> Result<Self, BookError> {
        match Book::open(path, Access::Read) {
            Err(error) if matches!(error.fault(), Fault::NotLossage) => match PolyglotBook::open(path) {
                Err(error) if matches!(error.fault(), Fault::NotPolyglot) => Err(BookError::new(path, Fault::Foreign)),
                opened => opened.map(Self::Polyglot),
            },
            opened => opened.map(Self::Lossage),
        }
    }

    /// The moves for the current position of `game`, best first.
    ///
    /// # Errors
    /// The file can no longer be read.
    pub fn entries(&self, game: &Game) -> Result<Vec<Entry>, BookError> {
        Ok(match self {
            Self::Lossage(book) => book.entry(game)?.into_iter().collect(),
            Self::Polyglot(book) => {
                let moves = book.moves(game.into())?.into_iter();
                moves.map(|(mv, weight)| Entry { mv, merit: Merit::Weight(weight) }).collect()
            }
        })
    }
}
