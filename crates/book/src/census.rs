//! Counting what a book holds.

use std::convert::Infallible;

use crate::{Book, BookError};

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
}
