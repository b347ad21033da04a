//! Joining books that have learnt apart.

use crate::{Book, BookError, Fault};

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
}
