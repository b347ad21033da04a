//! Writing to an interface, a whole line at a time.

use std::fmt::Display;
use std::io::{self, Write};

use lossage_files::printable;
use tracing::debug;

/// The one writer of a frontend. Each line goes out whole and at once.
///
/// ```
/// let mut written = Vec::new();
/// lossage_engine::Output::new(&mut written).line("info string a\nbestmove a1a1")?;
/// assert_eq!(written, b"info string a bestmove a1a1\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Output<W>(W);

impl<W: Write> Output<W> {
    /// Writes to `writer`.
    pub fn new(writer: W) -> Self {
        Self(writer)
    }

    /// Writes one line. Whatever in it could begin another, or control a terminal, becomes a blank.
    ///
    /// # Errors
    /// The writer fails, as it does when the interface has gone.
    pub fn line(&mut self, text: impl Display) -> io::Result<()> {
        let mut line = printable(text);
        debug!(target: "lossage::protocol", ">> {line}");
        line.push('\n');
        self.0.write_all(line.as_bytes())?;
        self.0.flush()
    }
}

/// A user's text, cut to a length that a message can quote.
pub fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 200;
    text.char_indices().nth(MAX_CHARS).map_or_else(|| text.to_owned(), |(end, _)| format!("{}...", &text[..end]))
}
