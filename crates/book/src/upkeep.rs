//! Work on a book as a whole: counting it, merging shards into it, and keeping the score of self-play.

use std::convert::Infallible;

use crate::file::header::Tally;
use crate::frozen::mix;
use crate::{Book, BookError, Fault};

/// What a book holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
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

/// The games of self-play that are to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    /// The number of the first, which with the seed decides its opening.
    pub first: u64,
    /// How many there are.
    pub games: u64,
}

impl Book {
    /// Counts the positions, reading only the parts of the file that are in use.
    ///
    /// # Errors
    /// The file cannot be read.
    pub fn census(&self) -> Result<Census, BookError> {
        let layout = self.layout();
        let mut by_rank = vec![0; layout.rank_bits.ranks()];
        let count = |_, page: &[u8]| {
            page.iter().filter_map(|&byte| layout.decode(byte)).for_each(|(_, rank)| by_rank[rank.index()] += 1);
            Ok::<_, Infallible>(())
        };
        let tally = self.slots.scan(count).and_then(|_| self.slots.tally()).map_err(|fault| self.error(fault))?;
        Ok(Census { positions: by_rank.iter().sum(), by_rank, games: tally.games })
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
        let games = shard.slots.tally().map_err(|fault| shard.error(fault))?.games;
        self.update_tally(|tally| tally.games = tally.games.saturating_add(games))?;
        Ok(merged)
    }

    /// Begins a run of self-play. If the last run had the same length and seed and was cut short, this is its rest.
    ///
    /// # Errors
    /// The file cannot be written.
    pub fn begin_run(&self, games: u64, seed: u64) -> Result<Run, BookError> {
        let run = mix(mix(seed) ^ games);
        let tally = self.update_tally(|tally| {
            if tally.run != run || !(1..=games).contains(&tally.owed) {
                (tally.run, tally.owed) = (run, games);
            }
        })?;
        Ok(Run { first: tally.games, games: tally.owed })
    }

    pub(crate) fn count_game(&self) -> Result<(), BookError> {
        let count = |tally: &mut Tally| {
            (tally.games, tally.owed) = (tally.games.saturating_add(1), tally.owed.saturating_sub(1));
        };
        self.update_tally(count).map(drop)
    }

    fn update_tally(&self, change: impl FnOnce(&mut Tally)) -> Result<Tally, BookError> {
        self.slots.update_tally(change).map_err(|fault| self.error(fault))
    }
}
