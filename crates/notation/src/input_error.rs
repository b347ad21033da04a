//! Errors that say where in a file they are.

use std::error::Error;
use std::fmt;
use std::sync::Arc;

/// A fault in a user's file, shown as `FILE:LINE: cause`.
#[derive(Debug)]
pub struct InputError {
    file: Arc<str>,
    line: Option<u64>,
    cause: Box<dyn Error + Send + Sync>,
}

impl InputError {
    /// A fault on a line, counted from 1, or in the file as a whole.
    pub fn new(file: impl Into<Arc<str>>, line: Option<u64>, cause: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self { file: file.into(), line, cause: cause.into() }
    }

    /// The line of the fault, counted from 1.
    pub fn line(&self) -> Option<u64> {
        self.line
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(formatter, "{}:{line}: {}", self.file, self.cause),
            None => write!(formatter, "{}: {}", self.file, self.cause),
        }
    }
}

impl Error for InputError {}

/// A user's text made fit for a message: short, and without control characters.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let shown = text.chars().take(LONGEST).map(|letter| if letter.is_control() { '\u{fffd}' } else { letter });
    shown.chain(text.chars().nth(LONGEST).map(|_| '…')).collect()
}
