//! The entry to a review.

use std::io;
use std::num::NonZeroUsize;

use lossage_core::Signals;
use lossage_notation::pgn::PgnGame;

use crate::analysis::{self, Pool};
use crate::{Effort, Review, annotation};

/// Owns the threads that search. Several threads may review games with it at once, and then share them.
pub struct Reviewer {
    pool: Pool,
    effort: Effort,
}

impl Reviewer {
    /// Starts the threads, which end when the reviewer is dropped.
    ///
    /// # Errors
    /// The system refuses a thread, or the memory for its table.
    pub fn new(effort: Effort, threads: NonZeroUsize) -> io::Result<Self> {
        Ok(Self { pool: Pool::start(threads, effort.table_mebibytes())?, effort })
    }

    /// Reviews the main line of a game, in the place of any earlier review of it. `progress` is called on this thread
    /// with the part of the work that is done, from 0 to 1.
    ///
    /// Once `signals` is stopped, a review that has begun is finished in haste and says so; otherwise there is none.
    pub fn review(&self, mut game: PgnGame, signals: &Signals, mut progress: impl FnMut(f64)) -> Option<Review> {
        let main_line = game.to_game();
        let analysis = analysis::run(&self.pool, &main_line, self.effort, signals, &mut progress)?;
        annotation::remove(&mut game);
        progress(1.0);
        Some(Review::new(game, &analysis))
    }
}
