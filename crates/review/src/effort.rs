//! How hard a review looks.

use std::time::Duration;

use lossage_core::Limits;

const TYPICAL_NODES_PER_SECOND: f64 = 2e6;

/// The average work on each position of a game. Doubtful positions get several times as much, and plain ones a third.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effort {
    /// About so many nodes. The review is then the same on any machine, with any number of threads.
    Nodes(u64),
    /// So much time of one thread.
    Time(Duration),
}

impl Effort {
    /// Enough to see what a club player can learn from, in a few seconds a game.
    pub const DEFAULT_NODES: u64 = 150_000;
}

impl Default for Effort {
    fn default() -> Self {
        Self::Nodes(Self::DEFAULT_NODES)
    }
}

impl Effort {
    /// About how long one thread takes to review so many positions.
    pub fn typical_time(self, positions: u64) -> Duration {
        Duration::from_secs((self.nodes() as f64 * positions as f64 / TYPICAL_NODES_PER_SECOND) as u64)
    }

    /// The limits of a search that costs `share` times the average.
    pub(crate) fn limits(self, share: f64) -> Limits {
        match self {
            Self::Nodes(nodes) => {
                // Work on an unfinished depth is wasted, so most searches end at the soft limit.
                let part = |factor: f64| ((nodes as f64 * share * factor) as u64).max(1);
                let mut limits = Limits::to_nodes(part(1.5));
                limits.soft_nodes = Some(part(0.75));
                limits
            }
            Self::Time(time) => {
                Limits::to_time(Duration::try_from_secs_f64(time.as_secs_f64() * share).unwrap_or(Duration::MAX))
            }
        }
    }

    /// About how many nodes it comes to.
    pub(crate) fn nodes(self) -> u64 {
        match self {
            Self::Nodes(nodes) => nodes,
            Self::Time(time) => (time.as_secs_f64() * TYPICAL_NODES_PER_SECOND) as u64,
        }
    }

    /// A table that holds the deepest search, and is small enough to be emptied before each.
    pub(crate) fn table_mebibytes(self) -> usize {
        const NODES_PER_MEBIBYTE: u64 = 30_000;
        (self.nodes() / NODES_PER_MEBIBYTE).clamp(1, 128) as usize
    }
}
