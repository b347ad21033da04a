//! The ways in which a command stops short.

use std::fmt::Display;
use std::io;

/// What every command returns.
pub(crate) type Done = Result<(), Failure>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    /// The user is told why, and nothing has changed.
    #[error("{0}")]
    Refused(String),
    /// The user is shown how the command is used.
    #[error("the command is used wrongly")]
    Usage,
    #[error("the user has quit")]
    Quit,
    /// The screen cannot be written to. A fault in a user's file is a refusal.
    #[error(transparent)]
    Output(#[from] io::Error),
}

pub(crate) fn refusal(reason: impl Display) -> Failure {
    Failure::Refused(reason.to_string())
}
