//! Extended Position Description: a position and named operations on one line.

use std::fmt;
use std::str::FromStr;

use lossage_core::{FenError, Move, Position, Setup};

use crate::input_error::excerpt;
use crate::text::CURLY_QUOTES;
use crate::{InputError, MoveError, TextReader, san};

/// One line of EPD. A whole FEN is accepted in the place of its first four fields.
///
/// ```
/// let record: lossage_notation::epd::Epd = r#"6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id "back rank";"#.parse()?;
/// assert_eq!(record.operand("id"), Some("back rank"));
/// assert_eq!(record.moves("bm")?, [record.position().parse_coordinates("a1a8")?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Epd {
    position: Position,
    /// Each is an opcode and then its operands.
    operations: Vec<Vec<String>>,
}

/// Why a line of EPD cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum EpdError {
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("a quotation mark is never closed")]
    UnclosedString,
    #[error("{text} is {reason}")]
    Move { text: String, reason: MoveError },
}

impl Epd {
    /// The position, with the counters of its FEN or of `hmvc` and `fmvn`.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The operands of an opcode, without quotation marks, if the line has it.
    pub fn operands(&self, opcode: &str) -> Option<&[String]> {
        self.operations.iter().find(|words| words[0] == opcode).map(|words| &words[1..])
    }

    /// The first operand of an opcode.
    pub fn operand(&self, opcode: &str) -> Option<&str> {
        self.operands(opcode)?.first().map(String::as_str)
    }

    /// The moves of an opcode such as `bm` or `am`; none if the line lacks it.
    ///
    /// # Errors
    /// An operand names no single legal move.
    pub fn moves(&self, opcode: &str) -> Result<Vec<Move>, EpdError> {
        let texts = self.operands(opcode).unwrap_or_default().iter().flat_map(|operand| operand.split([',', ' ']));
        let read =
            |text| san::parse(&self.position, text).map_err(|reason| EpdError::Move { text: excerpt(text), reason });
        // Some published suites repeat the opcode.
        texts.filter(|&text| !text.is_empty() && text != opcode).map(read).collect()
    }

    /// What `bm` and `am` ask for. A mate in the place of a move, as in `bm #3`, names none.
    ///
    /// # Errors
    /// As for [`Self::moves`].
    pub fn wanted_moves(&self) -> Result<WantedMoves, EpdError> {
        let is_mate = self.operand("bm").is_some_and(|operand| operand.starts_with('#'));
        Ok(WantedMoves { best: if is_mate { Vec::new() } else { self.moves("bm")? }, avoided: self.moves("am")? })
    }
}

/// The moves that solve a test position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WantedMoves {
    best: Vec<Move>,
    avoided: Vec<Move>,
}

impl WantedMoves {
    /// Whether the record names no move, so that any will do.
    pub fn is_any(&self) -> bool {
        self.best.is_empty() && self.avoided.is_empty()
    }

    /// Whether a move is among the best, if any are named, and is not to be avoided.
    pub fn include(&self, mv: Move) -> bool {
        (self.best.is_empty() || self.best.contains(&mv)) && !self.avoided.contains(&mv)
    }
}

impl FromStr for Epd {
    type Err = EpdError;

    fn from_str(line: &str) -> Result<Self, EpdError> {
        let (fen, operations) = split_after_fen(line);
        let position: Position = fen.parse()?;
        let mut record = Self { position, operations: split_operations(operations)? };
        if record.operands("hmvc").or(record.operands("fmvn")).is_some() {
            let mut setup = Setup::from(position);
            if let Some(clock) = record.operand("hmvc") {
                setup.halfmove_clock = clock.parse().map_err(|_| FenError::HalfmoveClock)?;
            }
            if let Some(number) = record.operand("fmvn") {
                setup.fullmove_number = number.parse().map_err(|_| FenError::FullmoveNumber)?;
            }
            record.position = setup.try_into().map_err(FenError::from)?;
        }
        Ok(record)
    }
}

/// Parts a line after four fields and up to two counters.
fn split_after_fen(line: &str) -> (&str, &str) {
    let mut rest = line;
    for field in 0..6 {
        let start = rest.trim_start();
        let (word, after) = start.split_at(start.find(ends_word).unwrap_or(start.len()));
        if field >= 4 && !is_counter(word) {
            break;
        }
        rest = after;
    }
    line.split_at(line.len() - rest.len())
}

fn is_counter(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The words between semicolons. A quoted string is one word.
fn split_operations(line: &str) -> Result<Vec<Vec<String>>, EpdError> {
    let (mut operations, mut words) = (Vec::new(), Vec::new());
    let mut rest = line.trim_start();
    while !rest.is_empty() {
        if let Some(after) = rest.strip_prefix(';') {
            operations.extend((!words.is_empty()).then(|| std::mem::take(&mut words)));
            rest = after;
        } else {
            let (word, after) = match (rest.strip_prefix('"'), rest.strip_prefix(CURLY_QUOTES)) {
                (Some(quoted), _) => quoted.split_once('"'),
                (_, Some(quoted)) => quoted.split_once(|sign| sign == '"' || CURLY_QUOTES.contains(&sign)),
                _ => rest.split_at_checked(rest.find(ends_word).unwrap_or(rest.len())),
            }
            .ok_or(EpdError::UnclosedString)?;
            words.push(word.to_owned());
            rest = after;
        }
        rest = rest.trim_start();
    }
    operations.extend((!words.is_empty()).then_some(words));
    Ok(operations)
}

fn ends_word(letter: char) -> bool {
    letter == ';' || letter.is_whitespace()
}

impl fmt::Display for Epd {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fen = self.position.to_string();
        let is_counted = (self.position.halfmove_clock() != 0 && self.operand("hmvc").is_none())
            || (self.position.fullmove_number() != 1 && self.operand("fmvn").is_none())
            || self.operations.first().is_some_and(|words| is_counter(&words[0]));
        formatter.write_str(if is_counted { &fen } else { fen.rsplitn(3, ' ').last().unwrap_or_default() })?;
        for words in &self.operations {
            let takes_strings = matches!(words[0].as_bytes(), b"id" | [b'c', b'0'..=b'9']);
            for (index, word) in words.iter().enumerate() {
                let is_string = (takes_strings && index > 0 && !word.contains('"')) || word.contains(ends_word);
                let quote = if is_string || word.is_empty() || word.starts_with(CURLY_QUOTES) { "\"" } else { "" };
                write!(formatter, " {quote}{word}{quote}")?;
            }
            formatter.write_str(";")?;
        }
        Ok(())
    }
}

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
