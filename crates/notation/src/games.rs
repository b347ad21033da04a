//! The games of a file in either notation.

use std::cmp::Ordering;

use crate::descriptive::{self, ScoreReader};
use crate::pgn::{PgnGame, PgnReader, RawTag};
use crate::{InputError, TextReader, san};

/// A lead of so many moves for one notation settles which a file is in.
const CLEAR_LEAD: usize = 12;

/// Reads the games of a file of PGN or of descriptive scores, and tells which it is by its first moves. After an error,
/// reading goes on with the next game.
///
/// ```
/// use lossage_notation::{GameReader, TextReader};
///
/// let text = TextReader::from_text("post", "He opened\n1 P-KB3 P-K4\n2 P-KN4 Q-R5 mate");
/// let read = GameReader::new(text)?.next().expect("a game")?;
/// assert!(read.game.to_string().ends_with("1. f3 e5 2. g4 Qh4# 0-1\n"));
/// # Ok::<(), lossage_notation::InputError>(())
/// ```
pub struct GameReader(Format);

enum Format {
    Pgn(PgnReader),
    Descriptive(ScoreReader),
}

/// A game as it was read.
#[derive(Debug)]
#[non_exhaustive]
pub struct ReadGame {
    /// The game.
    pub game: PgnGame,
    /// Where a descriptive score was not taken at its word. The user should be told of each.
    pub doubts: Vec<InputError>,
    /// Whether some of the text could only be kept as a comment. One of the doubts says why.
    pub is_partial: bool,
}

impl GameReader {
    /// Reads the games of a file, or of standard input for `-`.
    ///
    /// # Errors
    /// As for [`TextReader::new`].
    pub fn open(path: impl AsRef<std::path::Path>, encoding: Option<crate::Encoding>) -> Result<Self, InputError> {
        Self::new(TextReader::open_as(path, encoding)?)
    }

    /// Reads games from `text`.
    ///
    /// # Errors
    /// The first lines cannot be read.
    pub fn new(mut text: TextReader) -> Result<Self, InputError> {
        let (mut algebraic, mut descriptive, mut in_comment) = (0_usize, 0, false);
        let mut preview = text.preview()?;
        while algebraic.abs_diff(descriptive) < CLEAR_LEAD
            && let Some(line) = preview.next_line()?
        {
            if RawTag::read(line).is_some() {
                continue;
            }
            for part in line.split_inclusive(['{', '}']) {
                if !in_comment {
                    descriptive += descriptive::count_moves(part);
                    algebraic += part.split(['.', ' ', '\t']).filter(|word| is_only_algebraic(word)).count();
                }
                in_comment = part.ends_with('{') || (in_comment && !part.ends_with('}'));
            }
        }
        Ok(Self(match descriptive.cmp(&algebraic) {
            Ordering::Greater => Format::Descriptive(ScoreReader::new(text)),
            Ordering::Equal | Ordering::Less => Format::Pgn(PgnReader::new(text)),
        }))
    }

    /// The text, for its name and how much of it has been read.
    pub fn text(&self) -> &TextReader {
        match &self.0 {
            Format::Pgn(reader) => reader.text(),
            Format::Descriptive(reader) => reader.text(),
        }
    }
}

impl Iterator for GameReader {
    type Item = Result<ReadGame, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(match &mut self.0 {
            Format::Pgn(reader) => reader
                .next()?
                .and_then(|text| Ok(ReadGame { game: text.parse()?, doubts: Vec::new(), is_partial: false })),
            Format::Descriptive(reader) => reader.next()?,
        })
    }
}

/// `B-B4` is a move in both notations, but only an algebraic square has a small letter.
fn is_only_algebraic(word: &str) -> bool {
    word.contains(|letter| matches!(letter, 'a'..='h')) && san::is_move(word) && descriptive::count_moves(word) == 0
}
