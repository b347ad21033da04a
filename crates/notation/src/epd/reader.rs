//! A file of EPD.

use super::Epd;
use crate::{InputError, TextReader};

const REMARKS: [&str; 5] = ["#", "%", ";", "//", "```"];

/// The records of a file. Blank lines, lines that begin with `#`, `%`, `;` or `//`, Markdown's fences and a title on
/// top are passed over. A bad line is an error, after which reading goes on.
pub struct EpdReader {
    text: TextReader,
    has_begun: bool,
}

impl EpdReader {
    /// Reads records from `text`.
    pub fn new(text: TextReader) -> Self {
        Self { text, has_begun: false }
    }

    /// The text, which stands at the line of the last record.
    pub fn text(&self) -> &TextReader {
        &self.text
    }

    /// The line of the next record, not yet parsed.
    pub fn next_text(&mut self) -> Option<Result<&str, InputError>> {
        loop {
            let line = match self.text.next_line().transpose()? {
                Ok(line) => line.trim(),
                Err(error) => return Some(Err(error)),
            };
            let is_remark = line.is_empty() || REMARKS.iter().any(|sign| line.starts_with(sign));
            if !is_remark && (self.has_begun || line.split_whitespace().any(is_like_board)) {
                self.has_begun = true;
                return Some(Ok(self.text.line().trim()));
            }
        }
    }
}

impl Iterator for EpdReader {
    type Item = Result<Epd, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = self.next_text()?.map(str::parse::<Epd>);
        Some(record.and_then(|record| record.map_err(|error| self.text.error(error))))
    }
}

/// Whether a word is meant for a board, however badly. A date has fewer strokes, and a web address has dots.
fn is_like_board(word: &str) -> bool {
    word.matches('/').count() >= 3 && !word.contains('.')
}
