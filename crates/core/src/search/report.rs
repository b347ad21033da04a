//! What a search has found.

use std::time::Duration;

use super::Depth;
use crate::{Move, Position, Score};

/// How a score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// It is the true score at its depth.
    Exact,
    /// The true score is at least this.
    Lower,
    /// The true score is at most this.
    Upper,
}

impl Bound {
    /// Whether a score with this bound tells which side of `threshold` the true one is on: below it, or not.
    #[inline(always)]
    pub(crate) fn decides(self, score: Score, threshold: Score) -> bool {
        self != if score >= threshold { Self::Upper } else { Self::Lower }
    }
}

/// A line of best play and its score.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The depth that it was searched to.
    pub depth: Depth,
    /// The length of the longest line that was looked at.
    pub selective_depth: Depth,
    /// Its worth to the side to move at the root, scaled so that +1.00 is an even chance to win.
    pub score: Score,
    /// Whether that is exact.
    pub bound: Bound,
    /// Legal moves from the root; empty only if there is none. With a mate score they end in mate.
    pub moves: Vec<Move>,
}

/// The state of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The best lines, best first. A search gives at least one.
    pub lines: Vec<Line>,
    /// The positions visited, by all threads.
    pub nodes: u64,
    /// The time since the search began.
    pub elapsed: Duration,
    /// How much of the transposition table this search has filled, in thousandths.
    pub table_permille: u16,
    /// The positions that were found in the endgame tables.
    pub tablebase_hits: u64,
}

impl Report {
    /// The move to play, unless there is no legal one.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first()?.moves.first().copied()
    }

    /// The reply that is expected.
    pub fn ponder_move(&self) -> Option<Move> {
        self.lines.first()?.moves.get(1).copied()
    }

    /// The speed of all threads together.
    pub fn nodes_per_second(&self) -> u64 {
        (u128::from(self.nodes) * 1_000_000 / self.elapsed.as_micros().max(1)) as u64
    }

    /// The score of the best line.
    pub fn score(&self) -> Score {
        self.lines.first().map_or(Score::DRAW, |line| line.score)
    }

    pub(super) fn scale_scores(&mut self, root: &Position) {
        for line in &mut self.lines {
            line.score = line.score.scaled(root);
        }
    }
}

/// News from a running search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// A depth is finished, or a long one has left its window. The last of these is the search's result.
    Lines(Report),
    /// A root move is about to be searched. Sent only once the search has run for a second.
    #[non_exhaustive]
    CurrentMove {
        /// The depth in progress.
        depth: Depth,
        /// The move.
        mv: Move,
        /// Its place in the order of search, from 1.
        number: usize,
        /// The number of root moves.
        total: usize,
        /// The positions visited so far.
        nodes: u64,
    },
}
