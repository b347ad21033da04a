//! The one-byte book: looking a position up, and changing its byte.

use std::path::{Path, PathBuf};

use lossage_core::{Game, Move};

use crate::file::Slots;
use crate::frozen::Ranking;
use crate::visit::Visit;
use crate::{BookError, Entry, Fault, Layout, Merit, MoveRank};

/// What a book is opened for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// The file stays as it is.
    Read,
    /// The book may learn.
    Write,
}

/// A book of one byte per position. Any number of processes may have it open, and each sees the others' changes.
pub struct Book {
    pub(crate) path: PathBuf,
    pub(crate) slots: Slots,
    layout: Layout,
}

/// What a position's byte says.
#[derive(Clone, Copy)]
pub(crate) enum Probe {
    Empty,
    /// The byte belongs to another position.
    Alias,
    Hit(Move, MoveRank),
}

/// A change to one byte, which is void if the byte has changed since it was read. Every edit raises its byte.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edit {
    slot: u64,
    from: u8,
    to: u8,
}

impl Edit {
    pub(crate) fn is_first_visit(self) -> bool {
        self.from == 0
    }
}

impl Book {
    /// Makes an empty book, which takes room on the disk only as it fills, and opens it for writing.
    ///
    /// # Errors
    /// The file exists, or cannot be made.
    pub fn create(path: &Path, layout: Layout) -> Result<Self, BookError> {
        Slots::create(path, layout).map_err(|error| BookError::new(path, error))?;
        Self::open(path, Access::Write)
    }

    /// Opens a book, at the same cost whatever its size.
    ///
    /// # Errors
    /// The file is missing, foreign, truncated or newer, or does not allow this access.
    pub fn open(path: &Path, access: Access) -> Result<Self, BookError> {
        let (slots, layout) = Slots::open(path, access).map_err(|fault| BookError::new(path, fault))?;
        Ok(Self { path: path.to_owned(), slots, layout })
    }

    /// The choices that the book was made with.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The move for the current position of `game`. It is legal, but may be an alias's.
    ///
    /// # Errors
    /// The file has been truncated.
    pub fn entry(&self, game: &Game) -> Result<Option<Entry>, BookError> {
        Ok(match self.probe(game.into())? {
            Probe::Hit(mv, rank) => Some(Entry { mv, merit: Merit::Rank(rank) }),
            Probe::Empty | Probe::Alias => None,
        })
    }

    /// Stores a move for the current position of `game`, and says whether it could: the byte must be empty, and the
    /// move within reach of the rank bits.
    ///
    /// # Errors
    /// The file cannot be written.
    pub fn store(&self, game: &Game, mv: Move) -> Result<bool, BookError> {
        self.first_visit(game.into(), mv).map_or(Ok(false), |(edit, _)| self.apply(edit))
    }

    pub(crate) fn error(&self, fault: Fault) -> BookError {
        BookError::new(&self.path, fault)
    }

    pub(crate) fn probe(&self, visit: Visit) -> Result<Probe, BookError> {
        let address = self.layout.address(visit);
        let byte = self.slots.get(address.slot).map_err(|fault| self.error(fault))?;
        Ok(match self.layout.decode(byte) {
            None => Probe::Empty,
            Some((check, _)) if check != address.check => Probe::Alias,
            Some((_, rank)) => Ranking::of(visit.position).get(rank).map_or(Probe::Alias, |mv| Probe::Hit(mv, rank)),
        })
    }

    /// The edit that gives an empty byte this move, if a byte can name it.
    pub(crate) fn first_visit(&self, visit: Visit, mv: Move) -> Option<(Edit, MoveRank)> {
        let (address, rank) = (self.layout.address(visit), Ranking::of(visit.position).rank_of(mv)?);
        Some((Edit { slot: address.slot, from: 0, to: self.layout.encode(address.check, rank)? }, rank))
    }

    /// The moves after `rank` that a byte can name, in order, each with the edit that steps to it.
    pub(crate) fn steps(&self, visit: Visit, rank: MoveRank) -> Vec<(Move, Edit)> {
        let address = self.layout.address(visit);
        let byte = |rank| self.layout.encode(address.check, rank);
        let step =
            |(index, &mv)| Some((mv, Edit { slot: address.slot, from: byte(rank)?, to: byte(MoveRank(index))? }));
        Ranking::of(visit.position).moves().iter().enumerate().skip(rank.index() + 1).map_while(step).collect()
    }

    /// Says whether the edit still held.
    pub(crate) fn apply(&self, edit: Edit) -> Result<bool, BookError> {
        let swap = |bytes: &mut [u8]| {
            let holds = bytes[0] == edit.from;
            if holds {
                bytes[0] = edit.to;
            }
            holds
        };
        self.slots.update(edit.slot, 1, swap).map_err(|fault| self.error(fault))
    }
}
