//! What comes of asking an engine for a move.

use std::fmt;
use std::time::Duration;

use lossage_core::Score;

/// A move as the engine wrote it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Answer {
    pub(crate) text: String,
    /// The reply that the engine would like to ponder on.
    pub(crate) expected_reply: Option<String>,
    /// The opponent's move that it pondered on before this one.
    pub(crate) pondered_on: Option<String>,
    pub(crate) evaluation: Option<Evaluation>,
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
pub(crate) struct Evaluation {
    /// For the side to move, on the engine's own scale.
    pub(crate) score: Score,
    pub(crate) depth: u32,
}

/// `+0.31/12` or `-M4/20`, as tools that read engine games expect.
impl fmt::Display for Evaluation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.score.mate_moves() {
            None => write!(formatter, "{}", self.score)?,
            Some(moves) => write!(formatter, "{}M{}", if moves > 0 { '+' } else { '-' }, moves.abs())?,
        }
        write!(formatter, "/{}", self.depth)
    }
}
