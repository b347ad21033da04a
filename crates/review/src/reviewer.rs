//! The entry to a review.

use std::collections::BTreeMap;
use std::io;
use std::num::NonZeroUsize;

use lossage_core::{Color, Signals};
use lossage_notation::pgn::PgnGame;
use lossage_tactics::{Analyst, Patterns};

use crate::analysis::{self, Analysis, Pool, game_at};
use crate::review::for_white;
use crate::{Effort, Review, Turn, annotation};

/// What the reasons of an interrupted review may spend.
const HASTY_NODES: u64 = 4_000;

/// Owns the threads that search. Several threads may review games with it at once, and then share them.
pub struct Reviewer {
    pub(crate) pool: Pool,
    pub(crate) effort: Effort,
    patterns: Patterns,
    rating: Option<u16>,
}

impl Reviewer {
    /// Starts the threads, which end when the reviewer is dropped.
    ///
    /// # Errors
    /// The system refuses a thread, or the memory for its table.
    pub fn new(effort: Effort, threads: NonZeroUsize) -> io::Result<Self> {
        Ok(Self {
            pool: Pool::start(threads, effort.table_mebibytes())?,
            effort,
            patterns: Patterns::default(),
            rating: None,
        })
    }

    /// Gives the reasons that are among these patterns, in the place of the built-in ones alone.
    pub fn with_patterns(self, patterns: Patterns) -> Self {
        Self { patterns, ..self }
    }

    /// Says how hard moves were for this rating, whatever the tags of a game say.
    pub fn with_rating(self, rating: Option<u16>) -> Self {
        Self { rating, ..self }
    }

    /// Reviews the main line of a game, in the place of any earlier review of it. `progress` is called on this thread
    /// with the part of the work that is done, from 0 to 1.
    ///
    /// Once `signals` is stopped, a review that has begun is finished in haste and says so; otherwise there is none.
    pub fn review(&self, mut game: PgnGame, signals: &Signals, mut progress: impl FnMut(f64)) -> Option<Review> {
        let main_line = game.to_game();
        let Analysis { minimax, is_hasty } =
            analysis::run(&self.pool, &main_line, self.effort, signals, &mut progress)?;
        annotation::remove(&mut game);
        let turn = |index| Turn {
            before: *main_line.position_at(index),
            score: for_white(minimax.value(index + 1), main_line.position_at(index + 1)),
            verdict: None,
        };
        let (start_score, turns) =
            (for_white(minimax.value(0), game.start()), (0..main_line.ply()).map(turn).collect());
        let ratings = Color::ALL.map(|side| self.rating.or_else(|| game.tags.rating(side)));
        let mut review = Review { game, start_score, turns, is_hasty, error: None, retries: BTreeMap::new() };

        let judge = |searcher: &mut _, &index: &usize| {
            let nodes =
                if signals.is_stopped() { HASTY_NODES.min(self.effort.nodes()) } else { self.effort.nodes() / 2 };
            let (before, played, alternative) =
                (game_at(&main_line, index), minimax.played_line(index)?, minimax.alternative(index));
            let rating = ratings[before.position().side_to_move().index()];
            let (verdict, error) = match Analyst::new(searcher, nodes).with_patterns(&self.patterns).judge(
                &before,
                &played,
                alternative,
            ) {
                Ok(verdict) => (verdict, None),
                Err(error) => (Analyst::new(searcher, nodes).judge(&before, &played, alternative).ok()?, Some(error)),
            };
            Some((verdict.for_rating(&before, rating), error))
        };
        self.pool.run(&(0..main_line.ply()).collect::<Vec<_>>(), judge, |&index, (verdict, error)| {
            review.turns[index].verdict = Some(verdict);
            review.error = review.error.take().or(error);
        });
        progress(1.0);
        Some(review)
    }
}
