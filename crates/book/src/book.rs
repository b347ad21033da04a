//! The one-byte book: looking a position up, changing its byte, and counting or merging all the bytes.

use std::convert::Infallible;
use std::path::{Path, PathBuf};

use lossage_core::{Game, Move, Position};

use crate::file::Slots;
use crate::frozen::Ranking;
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

/// A position that a book is asked about, and the one that it was reached from.
#[derive(Clone, Copy)]
pub(crate) struct Visit<'a> {
    pub(crate) position: &'a Position,
    pub(crate) parent: Option<&'a Position>,
}

impl<'a> Visit<'a> {
    pub(crate) fn at(game: &'a Game, ply: usize) -> Self {
        let positions = game.positions();
        Self { position: &positions[ply], parent: positions[..ply].last() }
    }
}

impl<'a> From<&'a Game> for Visit<'a> {
    fn from(game: &'a Game) -> Self {
        Self::at(game, game.moves().len())
    }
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

/// What a book holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The bytes in use.
    pub positions: u64,
    /// How many of them name each rank, from the first.
    pub by_rank: Vec<u64>,
    /// The games of self-play that it has learnt from, those of merged shards included.
    pub games: u64,
}

/// What a shard brought to a book.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Merged {
    /// The bytes that were empty.
    pub added: u64,
    /// The bytes that both had in use, with different values.
    pub disputed: u64,
}

impl Book {
    /// Makes an empty book, which takes room on the disk only as it fills, and opens it for writing.
    ///
    /// # Errors
    /// The file exists, or cannot be made.
    pub fn create(path: &Path, layout: Layout) -> Result<Self, BookError> {
        Slots::create(path, layout)?;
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

    /// Counts the positions, reading only the parts of the file that are in use.
    ///
    /// # Errors
    /// The file cannot be read.
    pub fn stats(&self) -> Result<Stats, BookError> {
        let layout = self.layout();
        let mut by_rank = vec![0; layout.rank_bits.ranks()];
        let count = |_, page: &[u8]| {
            page.iter().filter_map(|&byte| layout.decode(byte)).for_each(|(_, rank)| by_rank[rank.index()] += 1);
            Ok::<_, Infallible>(())
        };
        let counters = self.slots.scan(count).and_then(|_| self.slots.counters()).map_err(|fault| self.error(fault))?;
        Ok(Stats { positions: by_rank.iter().sum(), by_rank, games: counters.games })
    }

    /// Checks that a shard can be merged into this book.
    ///
    /// # Errors
    /// The layouts differ, or the shard is this book.
    pub fn accepts(&self, shard: &Self) -> Result<(), BookError> {
        if shard.layout() != self.layout() {
            return Err(shard.error(Fault::OtherLayout { ours: self.layout(), theirs: shard.layout() }));
        }
        if self.path.canonicalize().is_ok_and(|ours| shard.path.canonicalize().is_ok_and(|theirs| ours == theirs)) {
            return Err(shard.error(Fault::SameBook));
        }
        Ok(())
    }

    /// Adds a book of the same layout to this one. Learning only ever raises a byte, so the higher one is kept, and
    /// the order of shards makes no difference. `progress` is told how many bytes are done.
    ///
    /// # Errors
    /// The shard is not [accepted](Self::accepts), or a file fails. What was merged until then stays.
    pub fn merge(&self, shard: &Self, mut progress: impl FnMut(u64)) -> Result<Merged, BookError> {
        self.accepts(shard)?;
        let mut merged = Merged::default();
        let join = |slot, page: &[u8]| {
            progress(slot);
            self.slots.update(slot, page.len(), |bytes| {
                for (ours, &theirs) in bytes.iter_mut().zip(page).filter(|(ours, theirs)| ![0, **ours].contains(theirs))
                {
                    *(if *ours == 0 { &mut merged.added } else { &mut merged.disputed }) += 1;
                    *ours = theirs.max(*ours);
                }
            })
        };
        shard.slots.scan(join).map_err(|fault| shard.error(fault))?.map_err(|fault| self.error(fault))?;
        let games = shard.slots.counters().map_err(|fault| shard.error(fault))?.games;
        self.update_counters(|counters| counters.games = counters.games.saturating_add(games))?;
        Ok(merged)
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
