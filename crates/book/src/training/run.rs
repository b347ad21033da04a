//! The count of self-play, which lets a run that was cut short go on.

use crate::file::header::Tally;
use crate::frozen::mix;
use crate::{Book, BookError};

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

    pub(super) fn count_game(&self) -> Result<(), BookError> {
        let count = |tally: &mut Tally| {
            (tally.games, tally.owed) = (tally.games.saturating_add(1), tally.owed.saturating_sub(1));
        };
        self.update_tally(count).map(drop)
    }

    pub(crate) fn update_tally(&self, change: impl FnOnce(&mut Tally)) -> Result<Tally, BookError> {
        self.slots.update_tally(change).map_err(|fault| self.error(fault))
    }
}
