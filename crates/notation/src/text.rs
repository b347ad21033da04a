//! The lines of a text file, however it was saved.

use std::collections::VecDeque;
use std::error::Error;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::InputError;

const MAX_LINE_BYTES: usize = 16 << 20;
const BUFFER_BYTES: usize = 64 << 10;
const LOOK_AHEAD_BYTES: usize = 256 << 10;
/// A line is not followed further than this in search of the next.
const ENDLESS_LINE_BYTES: u64 = 256 << 20;
/// DOS marked the end of a file, some programs fill up its last block, and joined files keep their byte order marks.
const PADDING: [char; 3] = ['\x1a', '\0', '\u{feff}'];
/// What a word processor or a web page makes of `"`.
pub(crate) const CURLY_QUOTES: [char; 4] = ['“', '”', '„', '″'];
const NOT_TEXT: &str = "this is not plain text. For UTF-16 without a byte order mark, use --encoding utf-16le or \
    utf-16be. Zstandard, gzip and bzip2 are read from a file named .zst, .gz or .bz2; unpack or export anything else";

/// An encoding of text, parsed from a name such as `windows-1251`, `latin1` or `utf-16le`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl std::str::FromStr for Encoding {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let label = |name: &str| encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        let known = label(name).or_else(|| label(&name.replace(['-', '_'], "")));
        known.map(Self).ok_or("the name of an encoding is needed, such as utf-8, windows-1251 or utf-16le")
    }
}

/// Reads a user's text a line at a time, in any encoding and with lines that end in LF, CRLF or CR. Typographic blanks
/// become plain ones.
///
/// ```
/// use lossage_notation::TextReader;
///
/// let mut text = TextReader::new("old.pgn", &b"Andr\xe9\r\n1. e4"[..], None);
/// assert_eq!(text.next_line()?, Some("André"));
/// assert_eq!(text.error("no such player").to_string(), "old.pgn:1: no such player");
///
/// let mut text = TextReader::new("told.pgn", &b"Andr\xe9"[..], Some("koi8-r".parse()?));
/// assert_eq!(text.next_line()?, Some("AndrИ"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct TextReader {
    name: Arc<str>,
    source: BufReader<Counted<Box<dyn Read + Send>>>,
    /// The length of the file, and how much has been taken from it.
    file: Option<(u64, Arc<AtomicU64>)>,
    /// How much of the source has been cut into lines.
    consumed: u64,
    /// Lines that are decoded and still to be read, and their length in all.
    ahead: VecDeque<io::Result<String>>,
    ahead_bytes: usize,
    line: String,
    pub(crate) line_number: u64,
    /// An encoding is told from the rest of a game, and otherwise from one line.
    pub(crate) holds_games: bool,
    /// What was met just past the end of that game.
    next_game: Option<io::Result<Vec<u8>>>,
    /// A buffer to use again.
    spare: String,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    AtLineStart,
    /// A line feed that comes next belongs to the line before.
    AfterCarriageReturn,
    Ended,
}

struct Counted<R>(R, Arc<AtomicU64>);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&length| _ = self.1.fetch_add(length as u64, Relaxed))
    }
}

impl TextReader {
    /// Opens a file, which is unpacked if its name ends in `.zst`, `.gz` or `.bz2`, or standard input for `-`.
    ///
    /// # Errors
    /// The file cannot be opened.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, InputError> {
        Self::open_as(path, None)
    }

    /// Opens a file whose encoding may be known.
    ///
    /// # Errors
    /// The file cannot be opened.
    pub fn open_as(path: impl AsRef<Path>, encoding: Option<Encoding>) -> Result<Self, InputError> {
        let path = path.as_ref();
        if path == Path::new("-") {
            return Ok(Self::new("standard input", io::stdin(), encoding));
        }
        let (name, taken) = (path.display().to_string(), Arc::default());
        let fault = |error| InputError::new(name.as_str(), None, error);
        let file = File::open(path).map_err(fault)?;
        let metadata = file.metadata().map_err(fault)?;
        if metadata.is_dir() {
            return Err(fault(io::ErrorKind::IsADirectory.into()));
        }
        let source = crate::archive::unpacked(path, Counted(file, Arc::clone(&taken)));
        Ok(Self { file: metadata.is_file().then_some((metadata.len(), taken)), ..Self::new(&name, source, encoding) })
    }

    /// Reads from any source, which errors call `name`.
    pub fn new(name: &str, source: impl Read + Send + 'static, encoding: Option<Encoding>) -> Self {
        let encoding = encoding.map(|given| given.0);
        // The name `utf-16` leaves the order of the bytes to their mark.
        let is_utf16 = encoding == Some(encoding_rs::UTF_16LE);
        let source = DecodeReaderBytesBuilder::new()
            .encoding(encoding)
            .bom_override(is_utf16)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(source);
        Self {
            name: name.into(),
            source: BufReader::with_capacity(BUFFER_BYTES, Counted(Box::new(source), Arc::default())),
            file: None,
            consumed: 0,
            ahead: VecDeque::new(),
            ahead_bytes: 0,
            line: String::new(),
            line_number: 0,
            holds_games: false,
            next_game: None,
            spare: String::new(),
            state: State::AtLineStart,
        }
    }

    /// Reads text that is already in memory.
    pub fn from_text(name: &str, text: impl Into<String>) -> Self {
        Self::new(name, Cursor::new(text.into()), None)
    }

    /// What errors call this text.
    pub fn name(&self) -> &Arc<str> {
        &self.name
    }

    /// The length of the file in bytes, unless it is a stream.
    pub fn size(&self) -> Option<u64> {
        self.file.as_ref().map(|&(size, _)| size)
    }

    /// About how much of [`Self::size`] has been read, for a progress bar.
    pub fn bytes_read(&self) -> u64 {
        let (read, decoded) =
            (self.consumed.saturating_sub(self.ahead_bytes as u64), self.source.get_ref().1.load(Relaxed));
        self.file.as_ref().map_or(read, |(_, taken)| (read as f64 * taken.load(Relaxed) as f64 / decoded as f64) as u64)
    }

    /// The number of the last line read, from 1.
    pub fn line_number(&self) -> u64 {
        self.line_number
    }

    /// The last line read.
    pub fn line(&self) -> &str {
        &self.line
    }

    /// An error on the last line read.
    pub fn error(&self, cause: impl Into<Box<dyn Error + Send + Sync>>) -> InputError {
        InputError::new(Arc::clone(&self.name), Some(self.line_number), cause)
    }

    /// The next line without its ending, or none at the end of the text.
    ///
    /// # Errors
    /// The line is longer than 16 MiB, and is passed over; or the source fails or holds no text, which ends it.
    pub fn next_line(&mut self) -> Result<Option<&str>, InputError> {
        if self.ahead.is_empty() {
            self.decode_more();
        }
        let Some(line) = self.ahead.pop_front() else { return Ok(None) };
        self.line_number += 1;
        self.ahead_bytes -= line.as_ref().map_or(0, String::len) + 1;
        let line = line.map_err(|error| self.error(error))?;
        self.spare = std::mem::replace(&mut self.line, line);
        Ok(Some(&self.line))
    }

    /// The line that comes after `skipped` more, unless it cannot be read or is over 256 KiB ahead.
    pub fn peek(&mut self, skipped: usize) -> Option<&str> {
        while self.ahead.len() <= skipped
            && self.ahead_bytes < LOOK_AHEAD_BYTES
            && (self.state != State::Ended || self.next_game.is_some())
        {
            self.decode_more();
        }
        self.ahead.get(skipped)?.as_deref().ok()
    }

    /// The first line that is not blank after `skipped` more, without the blanks around it.
    pub fn peek_past_blanks(&mut self, skipped: usize) -> Option<&str> {
        let index =
            (skipped..=LOOK_AHEAD_BYTES).find(|&index| self.peek(index).is_none_or(|line| !line.trim().is_empty()))?;
        self.peek(index).map(str::trim)
    }

    /// Decodes the next line, or the rest of its game if it is not UTF-8: collections are joined from many files.
    fn decode_more(&mut self) {
        let Some(first) = self.next_game.take().or_else(|| self.read_line().transpose()) else { return };
        let mut lines = match first.map(String::from_utf8) {
            Ok(Ok(line)) => return self.push(line),
            Ok(Err(error)) => vec![error.into_bytes()],
            Err(error) => return self.push_fault(error),
        };
        let is_tag = |line: &[u8]| line.trim_ascii_start().starts_with(b"[") && line.contains(&b'"');
        let (mut has_moves, end) = (!is_tag(&lines[0]), self.consumed + LOOK_AHEAD_BYTES as u64);
        while self.holds_games && self.consumed < end && !lines[lines.len() - 1].contains(&0) {
            match self.read_line().transpose() {
                Some(Ok(line)) if !(has_moves && is_tag(&line)) => {
                    has_moves |= !line.is_empty() && !is_tag(&line);
                    lines.push(line);
                }
                other => {
                    self.next_game = other;
                    break;
                }
            }
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        let legacy = lines.iter().filter(|line| str::from_utf8(line).is_err());
        for word in legacy.flat_map(|line| line.split(u8::is_ascii_whitespace)).filter(|word| is_prose(word)) {
            detector.feed(&[word, b" "].concat(), false);
        }
        let encoding = detector.guess(None, Utf8Detection::Deny);
        for line in lines {
            self.push(
                String::from_utf8(line)
                    .unwrap_or_else(|line| encoding.decode_without_bom_handling(line.as_bytes()).0.into()),
            );
        }
    }

    fn push(&mut self, line: String) {
        if line.is_ascii() && memchr::memchr2(0, 0x1a, line.as_bytes()).is_none() {
            self.ahead_bytes += line.len() + 1;
            return self.ahead.push_back(Ok(line));
        }
        for line in line.split(['\u{2028}', '\u{2029}']).map(|line| with_plain_blanks(line.trim_matches(PADDING))) {
            if line.contains('\0') {
                // Further on it is damage, after which there may be more text.
                if self.line_number + (self.ahead.len() as u64) < 16 {
                    (self.state, self.next_game) = (State::Ended, None);
                }
                return self.push_fault(io::Error::other(NOT_TEXT));
            }
            self.ahead_bytes += line.len() + 1;
            self.ahead.push_back(Ok(line));
        }
    }

    fn push_fault(&mut self, error: io::Error) {
        self.ahead_bytes += 1;
        self.ahead.push_back(Err(error));
    }

    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let (mut line, line_start) = (std::mem::take(&mut self.spare).into_bytes(), self.consumed);
        line.clear();
        while self.state != State::Ended {
            let buffer = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer.inspect_err(|_| self.state = State::Ended)?,
            };
            let start = usize::from(self.state == State::AfterCarriageReturn && buffer.first() == Some(&b'\n'));
            let end = memchr::memchr2(b'\n', b'\r', &buffer[start..]).map(|length| start + length);
            if line.len() <= MAX_LINE_BYTES {
                line.extend_from_slice(&buffer[start..end.unwrap_or(buffer.len())]);
            }
            self.state = match end {
                Some(end) if buffer[end] == b'\r' => State::AfterCarriageReturn,
                _ if buffer.is_empty() || self.consumed - line_start > ENDLESS_LINE_BYTES => State::Ended,
                _ => State::AtLineStart,
            };
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.source.consume(used);
            self.consumed += used as u64;
            if end.is_some() {
                break;
            }
        }
        if line.len() > MAX_LINE_BYTES {
            return Err(io::Error::other(format!("a line is limited to {} MiB", MAX_LINE_BYTES >> 20)));
        }
        Ok((self.state != State::Ended || !line.is_empty()).then_some(line))
    }
}

/// Whether a word says anything of a language. A move with a sign, such as `Nf3±`, would pass for Polish.
fn is_prose(word: &[u8]) -> bool {
    let is_signs = word.iter().all(|&byte| byte < 0xc0 || byte == 0xf7);
    !(is_signs && (word.iter().any(u8::is_ascii_digit) || !word.iter().any(u8::is_ascii_lowercase)))
}

fn with_plain_blanks(line: &str) -> String {
    /// Text that is copied from a web page has these where a line may break.
    const ZERO_WIDTH_SPACE: char = '\u{200b}';
    let (mut plain, mut letters) = (String::with_capacity(line.len()), line.chars().peekable());
    while let Some(letter) = letters.next() {
        match letter {
            // In descriptive notation a second blank would part two moves.
            ZERO_WIDTH_SPACE if plain.ends_with(' ') || letters.peek().is_some_and(|next| next.is_whitespace()) => {}
            _ if letter == ZERO_WIDTH_SPACE || (letter.is_whitespace() && !letter.is_ascii()) => plain.push(' '),
            _ => plain.push(letter),
        }
    }
    plain
}
