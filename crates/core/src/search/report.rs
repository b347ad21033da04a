//! What a search has found.

use std::time::Duration;

use crate::value::Value;
use crate::{Depth, Move, Position, Score};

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

/// A principal variation: a [`Line`] while it is still inside the search.
#[derive(Clone, Debug)]
pub(crate) struct Pv {
    pub(crate) depth: Depth,
    pub(crate) selective_depth: Depth,
    pub(crate) score: Value,
    pub(crate) bound: Bound,
    pub(crate) moves: Vec<Move>,
}

impl Pv {
    pub(crate) fn unsearched(score: Value, moves: Vec<Move>) -> Self {
        Self { depth: Depth::HORIZON, selective_depth: Depth::HORIZON, score, bound: Bound::Exact, moves }
    }

    /// The result for a root that has no legal move.
    pub(crate) fn game_over(root: &Position) -> Self {
        Self::unsearched(if root.in_check() { -Value::mate_in(0) } else { Value::DRAW }, Vec::new())
    }

    /// The trainer wants its scores `unscaled`.
    pub(crate) fn into_line(self, root: &Position, unscaled: bool) -> Line {
        let Self { depth, selective_depth, score, bound, moves } = self;
        let score = if unscaled { Score::unscaled(score) } else { score.to_score(root) };
        Line { depth, selective_depth, score, bound, moves }
    }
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
