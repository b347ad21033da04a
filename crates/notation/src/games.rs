//! The games of a file, in either notation.

use std::error::Error;
use std::sync::Arc;

use crate::descriptive::{self, ScoreReader};
use crate::pgn::{self, PgnGame, PgnReader, RawTag};
use crate::{Encoding, InputError, TextReader, san};

/// A lead of so many moves for one notation settles which a text is in.
const CLEAR_LEAD: isize = 12;
/// The most text in one game.
pub(crate) const MAX_GAME_BYTES: usize = 16 << 20;
/// So many doubts about one game are enough to send the user to its text.
pub(crate) const MOST_DOUBTS: usize = 20;

/// Reads the games of a file of PGN, of descriptive scores or of both. After an error, reading goes on with the next
/// game.
///
/// ```
/// use lossage_notation::{GameReader, TextReader};
///
/// let text = TextReader::from_text("post", "He opened\n1 P-KB3 P-K4\n2 P-KN4 Q-R5 mate\n\n1. d4 Kd5 2. c4 *");
/// let games = GameReader::new(text).collect::<Result<Vec<_>, _>>()?;
/// assert!(games[0].game.to_string().ends_with("1. f3 e5 2. g4 Qh4# 0-1\n"));
/// assert!(games[1].game.to_string().ends_with("1. d4 {Kd5 2. c4} *\n") && games[1].is_partial);
/// assert!(games[1].doubts[0].to_string().starts_with("post:5: 1... Kd5 is illegal"));
/// # Ok::<(), lossage_notation::InputError>(())
/// ```
pub struct GameReader(Splitter);

/// What tells where games start. The first moves of the file decide, but each game is read in its own notation.
enum Splitter {
    Pgn(PgnReader),
    /// With the algebraic games that were last met among the scores.
    Descriptive(ScoreReader, Option<Box<PgnReader>>),
}

/// A game as it was read.
#[derive(Debug)]
#[non_exhaustive]
pub struct ReadGame {
    /// The game.
    pub game: PgnGame,
    /// Where the text was not taken at its word. The user should be told of each.
    pub doubts: Vec<InputError>,
    /// Whether some of the text could only be kept as a comment. One of the doubts says why.
    pub is_partial: bool,
}

/// The text of one game, not yet parsed. It can be sent to another thread.
#[derive(Clone, Debug)]
pub struct GameText {
    file: Arc<str>,
    first_line: u64,
    /// In UTF-8, with line feeds.
    pub(crate) text: String,
    pub(crate) is_descriptive: bool,
}

impl GameReader {
    /// Reads the games of a file, or of standard input for `-`.
    ///
    /// # Errors
    /// The file cannot be opened.
    pub fn open(path: impl AsRef<std::path::Path>, encoding: Option<Encoding>) -> Result<Self, InputError> {
        TextReader::open_as(path, encoding).map(Self::new)
    }

    /// Reads games from `text`.
    pub fn new(mut text: TextReader) -> Self {
        let (mut count, mut lines) = (MoveCount::default(), 0..);
        text.holds_games = true;
        while lines.next().and_then(|index| text.peek(index)).is_some_and(|line| count.add(line)) {}
        Self(if count.lead > 0 {
            Splitter::Descriptive(ScoreReader::new(text), None)
        } else {
            Splitter::Pgn(PgnReader::new(text))
        })
    }

    /// The text, for its name and how much of it has been read.
    pub fn text(&self) -> &TextReader {
        match &self.0 {
            Splitter::Pgn(reader) => reader.text(),
            Splitter::Descriptive(reader, _) => &reader.text,
        }
    }

    /// The next game, for [`GameText::read`]. This is cheap.
    pub fn next_text(&mut self) -> Option<Result<GameText, InputError>> {
        loop {
            let (scores, algebraic) = match &mut self.0 {
                Splitter::Pgn(reader) => return reader.next(),
                Splitter::Descriptive(scores, algebraic) => (scores, algebraic),
            };
            if let Some(game) = algebraic.as_mut().and_then(Iterator::next) {
                return Some(game);
            }
            match scores.next_text().transpose()? {
                Ok(game) if descriptive_lead(&game.text) < 0 => {
                    let mut text = TextReader::from_text(&game.file, game.text);
                    text.line_number = game.first_line - 1;
                    *algebraic = Some(Box::new(PgnReader::new(text)));
                }
                game => return Some(game.map(|game| GameText { is_descriptive: true, ..game })),
            }
        }
    }
}

impl Iterator for GameReader {
    type Item = Result<ReadGame, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_text()?.and_then(|text| text.read()))
    }
}

impl GameText {
    pub(crate) fn new(file: &Arc<str>, first_line: u64, text: String) -> Result<Self, InputError> {
        Self::check_size(file, first_line, &text)?;
        Ok(Self { file: Arc::clone(file), first_line, text, is_descriptive: false })
    }

    pub(crate) fn check_size(file: &Arc<str>, first_line: u64, text: &str) -> Result<(), InputError> {
        if text.len() <= MAX_GAME_BYTES {
            return Ok(());
        }
        let cause = format!("a game is limited to {} MiB of text", MAX_GAME_BYTES >> 20);
        Err(InputError::new(Arc::clone(file), Some(first_line), cause))
    }

    /// An error on the line that holds the byte at `offset`.
    pub(crate) fn error(&self, offset: usize, cause: impl Into<Box<dyn Error + Send + Sync>>) -> InputError {
        let lines_before = memchr::memchr_iter(b'\n', &self.text.as_bytes()[..offset]).count();
        InputError::new(Arc::clone(&self.file), Some(self.first_line + lines_before as u64), cause)
    }

    /// Reads as much of the game as is legal, and keeps the rest as comments.
    ///
    /// # Errors
    /// Its start position or its first move cannot be read, or it passes a limit.
    pub fn read(&self) -> Result<ReadGame, InputError> {
        if self.is_descriptive {
            return descriptive::read(self);
        }
        let read = pgn::read(self);
        let is_whole = read.as_ref().is_ok_and(|read| !read.is_partial);
        if !is_whole && descriptive_lead(&self.text) > 0 { descriptive::read(self) } else { read }
    }

    /// Reads the whole game or none of it.
    ///
    /// # Errors
    /// The game has a fault, or passes a limit.
    pub fn parse(&self) -> Result<PgnGame, InputError> {
        let mut read = self.read()?;
        if read.is_partial { Err(read.doubts.swap_remove(0)) } else { Ok(read.game) }
    }
}

/// How many more of a text's first moves are descriptive than algebraic.
pub(crate) fn descriptive_lead(text: &str) -> isize {
    let mut count = MoveCount::default();
    let _ = text.lines().all(|line| count.add(line));
    count.lead
}

#[derive(Default)]
struct MoveCount {
    lead: isize,
    in_comment: bool,
}

impl MoveCount {
    /// Counts the moves outside tags and comments, and says whether the notation is still open.
    fn add(&mut self, line: &str) -> bool {
        if RawTag::read(line, false).is_none() {
            for part in line[..line.floor_char_boundary(64 << 10)].split_inclusive(['{', '}']) {
                if !self.in_comment {
                    let algebraic = part.split(['.', ' ', '\t']).filter(|word| is_only_algebraic(word)).count();
                    self.lead += descriptive::count_moves(part) as isize - algebraic as isize;
                }
                self.in_comment = part.ends_with('{') || (self.in_comment && !part.ends_with('}'));
            }
        }
        self.lead.abs() < CLEAR_LEAD
    }
}

/// `B-B4` is a move in both notations, but only an algebraic square has a small letter.
fn is_only_algebraic(word: &str) -> bool {
    word.contains(|letter| matches!(letter, 'a'..='h')) && san::is_move(word) && descriptive::count_moves(word) == 0
}
