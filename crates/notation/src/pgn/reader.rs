//! The games of a file of PGN, one text at a time.

use std::ops::Range;

use super::GameText;
use super::scan::{Scan, Step};
use crate::{InputError, TextReader};

/// Splits a file into the texts of its games, holding one at a time. A game ends at its result, or where the tags of
/// the next begin; one with no tags also ends before a line that starts at move 1 again. Titles and other prose between
/// games are passed over. After an error, reading goes on.
pub struct PgnReader {
    text: TextReader,
    /// Where the unread part of the current line starts, if there is one.
    unread: Option<usize>,
    /// A game that passed a limit is refused at once, and the rest of it is passed over later.
    refused: Option<Scan>,
}

impl PgnReader {
    /// Reads games from `text`.
    pub fn new(text: TextReader) -> Self {
        Self { text, unread: None, refused: None }
    }

    /// The text, for its name and how much of it has been read.
    pub fn text(&self) -> &TextReader {
        &self.text
    }

    fn next_game(&mut self) -> Result<Option<GameText>, InputError> {
        if let Some(mut scan) = self.refused.take() {
            while let Some((Step::Skip | Step::Keep, _)) = self.step(&mut scan)? {}
        }
        let (mut scan, mut text, mut first_line) = (Scan::default(), String::with_capacity(1024), 0);
        while let Some((step, kept)) = self.step(&mut scan)? {
            match step {
                Step::Skip if text.is_empty() => continue,
                _ if text.is_empty() => first_line = self.text.line_number(),
                _ => {}
            }
            text.extend([&self.text.line()[kept], "\n"]);
            if let Step::EndAfter(_) = step {
                break;
            }
            if let Err(error) = GameText::check_size(self.text.name(), first_line, &text) {
                self.refused = Some(scan);
                return Err(error);
            }
        }
        scan.has_game().then(|| GameText::new(self.text.name(), first_line, text)).transpose()
    }

    /// Scans on for one line, and gives the part of it that belongs to the game.
    fn step(&mut self, scan: &mut Scan) -> Result<Option<(Step, Range<usize>)>, InputError> {
        if self.unread.is_none()
            && self.text.next_line().inspect_err(|_| self.refused = Some(Scan::among_moves()))?.is_none()
        {
            return Ok(None);
        }
        let (start, line) = (self.unread.take().unwrap_or(0), self.text.line());
        let step = scan.line(&line[start..]);
        let end = match step {
            Step::Skip => start,
            Step::Keep => line.len(),
            Step::EndAfter(length) => {
                self.unread = Some(start + length).filter(|&end| end < line.len());
                start + length
            }
        };
        Ok(Some((step, start..end)))
    }
}

impl Iterator for PgnReader {
    type Item = Result<GameText, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_game().transpose()
    }
}
