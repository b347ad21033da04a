//! What comes of asking an engine for a move.

use std::fmt;
use std::time::Duration;

/// A move as the engine wrote it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Answer {
    pub(crate) text: String,
    /// The reply that the engine would like to ponder on.
    pub(crate) expected_reply: Option<String>,
    /// The opponent's move that it pondered on before this one.
    pub(crate) pondered_on: Option<String>,
    pub(crate) opinion: Option<Opinion>,
    pub(crate) elapsed: Duration,
}

/// Why no answer came.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NoAnswer {
    #[error("the engine exited")]
    Exited,
    #[error("the engine did not answer in time")]
    Silent,
    #[error("the engine resigned")]
    Resigned,
    #[error("the wait was cancelled")]
    Cancelled,
}

/// What an engine last said about the position that it moved in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Opinion {
    pub(crate) score: Score,
    pub(crate) depth: u32,
}

/// A score for the side to move, on the engine's own scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Score {
    Centipawns(i32),
    MateIn(i32),
}

impl Score {
    /// A mate lies beyond every score in centipawns.
    pub(crate) fn centipawns(self) -> i64 {
        match self {
            Self::Centipawns(value) => value.into(),
            Self::MateIn(1..) => i64::MAX,
            Self::MateIn(_) => -i64::MAX,
        }
    }
}

/// `+0.31/12` or `-M4/20`, as tools that read engine games expect.
impl fmt::Display for Opinion {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.score {
            Score::Centipawns(value) => write!(formatter, "{:+.2}", f64::from(value) / 100.0)?,
            Score::MateIn(moves @ 1..) => write!(formatter, "+M{moves}")?,
            Score::MateIn(moves) => write!(formatter, "-M{}", moves.unsigned_abs())?,
        }
        write!(formatter, "/{}", self.depth)
    }
}
