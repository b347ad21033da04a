//! Faults in ChessLisp and in patterns, and their places.

use std::fmt;
use std::sync::Arc;

/// A fault in ChessLisp or in a pattern, shown as `SOURCE:LINE:COLUMN: cause`.
///
/// ```
/// let error = lossage_tactics::Patterns::default().load("mine", "(Production p").unwrap_err();
/// assert!(error.is_unfinished() && error.to_string().starts_with("mine:1:1: "));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {message}")]
pub struct SourceError {
    place: Place,
    message: String,
    unfinished: bool,
}

impl SourceError {
    /// Whether the text merely stops too early, so that more of it might mend it.
    pub const fn is_unfinished(&self) -> bool {
        self.unfinished
    }
}

/// Where something was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) source: Arc<str>,
    pub(crate) line: usize,
    pub(crate) column: usize,
}

impl Place {
    pub(crate) fn start_of(source: &str, line: usize) -> Self {
        Self { source: source.into(), line, column: 1 }
    }

    pub(crate) fn error(&self, message: impl Into<String>) -> SourceError {
        SourceError { place: self.clone(), message: message.into(), unfinished: false }
    }

    pub(crate) fn unfinished(&self, message: &str) -> SourceError {
        SourceError { unfinished: true, ..self.error(message) }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}:{}", self.source, self.line, self.column)
    }
}
