//! The lines of a text file, however it was saved.

use std::error::Error;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::InputError;

const BUFFER_BYTES: usize = 64 << 10;
const PREVIEW_BYTES: u64 = 256 << 10;
/// A line is not followed further than this in search of the next.
const ENDLESS_LINE_BYTES: u64 = 256 << 20;
const BYTE_ORDER_MARK: char = '\u{feff}';
const DOS_END_OF_FILE: char = '\x1a';

/// Reads a user's text a line at a time: UTF-8, UTF-16 or Latin-1, with or without a byte order mark, and with lines
/// that end in LF, CRLF or CR.
///
/// ```
/// let mut text = lossage_notation::TextReader::new("old.pgn", &b"Andr\xe9\r\n1. e4"[..])?;
/// assert_eq!(text.next_line()?, Some("André"));
/// assert_eq!(text.error("no such player").to_string(), "old.pgn:1: no such player");
/// # Ok::<(), lossage_notation::InputError>(())
/// ```
pub struct TextReader {
    name: Arc<str>,
    source: Box<dyn BufRead + Send>,
    size: Option<u64>,
    bytes_read: u64,
    /// How many bytes of the file a byte of ASCII stands for.
    unit: u64,
    line: String,
    line_number: u64,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    AtLineStart,
    /// A line feed that comes next belongs to the line before.
    AfterCarriageReturn,
    Ended,
}

impl TextReader {
    /// The longest line that is accepted.
    pub const MAX_LINE_BYTES: usize = 16 << 20;

    /// Opens a file, or standard input for `-`.
    ///
    /// # Errors
    /// The file cannot be read.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, InputError> {
        let path = path.as_ref();
        if path == Path::new("-") {
            return Self::new("standard input", io::stdin());
        }
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| InputError::new(name.as_str(), None, error))?;
        let size = file.metadata().ok().filter(std::fs::Metadata::is_file).map(|metadata| metadata.len());
        Ok(Self { size, ..Self::new(&name, file)? })
    }

    /// Reads from any source, which errors call `name`. It waits for the first bytes, which tell the encoding.
    ///
    /// # Errors
    /// The source cannot be read.
    pub fn new(name: &str, source: impl Read + Send + 'static) -> Result<Self, InputError> {
        let mut source = BufReader::with_capacity(BUFFER_BYTES, source);
        let encoding = match source.fill_buf().map_err(|error| InputError::new(name, None, error))? {
            [0xff, 0xfe, ..] | [0xff] | [1..=0x7f, 0, 1..=0x7f, 0, ..] => UTF_16LE,
            [0xfe, 0xff, ..] | [0xfe] | [0, 1..=0x7f, 0, 1..=0x7f, ..] => UTF_16BE,
            _ => return Ok(Self::of_bytes(name, source)),
        };
        let decoded = DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(source);
        Ok(Self { unit: 2, ..Self::of_bytes(name, BufReader::new(decoded)) })
    }

    /// Reads text that is already in memory.
    pub fn from_text(name: &str, text: impl Into<String>) -> Self {
        Self::of_bytes(name, Cursor::new(text.into()))
    }

    fn of_bytes(name: &str, source: impl BufRead + Send + 'static) -> Self {
        Self {
            name: name.into(),
            source: Box::new(source),
            size: None,
            bytes_read: 0,
            unit: 1,
            line: String::new(),
            line_number: 0,
            state: State::AtLineStart,
        }
    }

    /// What errors call this text.
    pub fn name(&self) -> &Arc<str> {
        &self.name
    }

    /// The length of the file in bytes, unless it is a stream.
    pub fn size(&self) -> Option<u64> {
        self.size
    }

    /// About how much of [`Self::size`] has been read, for a progress bar.
    pub fn bytes_read(&self) -> u64 {
        self.bytes_read * self.unit
    }

    /// The number of the last line read, from 1.
    pub fn line_number(&self) -> u64 {
        self.line_number
    }

    /// The last line read.
    pub fn line(&self) -> &str {
        self.line.trim_start_matches(BYTE_ORDER_MARK).trim_end_matches(DOS_END_OF_FILE)
    }

    /// An error on the last line read.
    pub fn error(&self, cause: impl Into<Box<dyn Error + Send + Sync>>) -> InputError {
        InputError::new(Arc::clone(&self.name), Some(self.line_number), cause)
    }

    /// The next line without its ending, or none at the end of the text.
    ///
    /// # Errors
    /// The line is longer than [`Self::MAX_LINE_BYTES`], and is passed over; or the source fails, which ends the text.
    pub fn next_line(&mut self) -> Result<Option<&str>, InputError> {
        let mut bytes = std::mem::take(&mut self.line).into_bytes();
        bytes.clear();
        let outcome = self.read_line(&mut bytes);
        if matches!(outcome, Ok(false)) {
            return Ok(None);
        }
        self.line_number += 1;
        if let Err(error) = outcome {
            self.state = State::Ended;
            return Err(self.error(error));
        }
        if bytes.len() > Self::MAX_LINE_BYTES {
            return Err(self.error(format!("a line is limited to {} MiB", Self::MAX_LINE_BYTES >> 20)));
        }
        // Collections are joined from many files, so each line may have its own encoding.
        self.line = String::from_utf8(bytes)
            .unwrap_or_else(|error| WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into_owned());
        Ok(Some(self.line()))
    }

    /// A copy of the start of what is still to be read, from which to tell its format.
    ///
    /// # Errors
    /// The source fails.
    pub fn preview(&mut self) -> Result<Self, InputError> {
        let mut head = Vec::new();
        let length = self.source.by_ref().take(PREVIEW_BYTES).read_to_end(&mut head);
        let has_more =
            length.map_err(|error| InputError::new(Arc::clone(&self.name), None, error))? as u64 == PREVIEW_BYTES;
        let rest = std::mem::replace(&mut self.source, Box::new(Cursor::new(head.clone())));
        if has_more {
            self.source = Box::new(Cursor::new(head.clone()).chain(rest));
        }
        Ok(Self::of_bytes(&self.name, Cursor::new(head)))
    }

    /// Whether there was another line.
    fn read_line(&mut self, line: &mut Vec<u8>) -> io::Result<bool> {
        let line_start = self.bytes_read;
        while self.state != State::Ended {
            let buffer = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            let start = usize::from(self.state == State::AfterCarriageReturn && buffer.first() == Some(&b'\n'));
            let end = memchr::memchr2(b'\n', b'\r', &buffer[start..]).map(|length| start + length);
            if line.len() <= Self::MAX_LINE_BYTES {
                line.extend_from_slice(&buffer[start..end.unwrap_or(buffer.len())]);
            }
            self.state = match end {
                Some(end) if buffer[end] == b'\r' => State::AfterCarriageReturn,
                _ if buffer.is_empty() => State::Ended,
                _ => State::AtLineStart,
            };
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.source.consume(used);
            self.bytes_read += used as u64;
            if self.bytes_read - line_start > ENDLESS_LINE_BYTES {
                self.state = State::Ended;
            }
            if end.is_some() {
                return Ok(true);
            }
        }
        Ok(!line.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: Vec<u8>) -> Vec<String> {
        let mut text = TextReader::new("test", Cursor::new(bytes)).unwrap();
        std::iter::from_fn(|| text.next_line().unwrap().map(str::to_owned)).collect()
    }

    #[test]
    fn every_encoding_and_line_ending_reads_alike() {
        let expected = ["Réti", "", "1. Nf3"];
        for ending in ["\n", "\r\n", "\r"] {
            for mark in ["", "\u{feff}"] {
                let text = format!("{mark}{}", expected.join(ending)).replace("Réti", "A. Réti");
                let little = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
                let big = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
                for bytes in [little, big, (text + ending).into_bytes()] {
                    assert_eq!(lines(bytes), ["A. Réti", "", "1. Nf3"]);
                }
            }
        }
        assert_eq!(lines(b"R\xe9ti\n\n1. Nf3\x1a".to_vec()), expected);
    }

    #[test]
    fn reading_goes_on_after_a_line_that_is_too_long() {
        let mut text = TextReader::from_text("long", "x".repeat(TextReader::MAX_LINE_BYTES + 1) + "\nnext");
        assert_eq!(text.next_line().unwrap_err().line(), Some(1));
        assert_eq!(text.next_line().unwrap(), Some("next"));
    }

    #[test]
    fn an_endless_line_is_refused_and_ends_the_text() {
        let mut text = TextReader::new("zeros", io::repeat(0)).unwrap();
        assert_eq!(text.next_line().unwrap_err().to_string(), "zeros:1: a line is limited to 16 MiB");
        assert_eq!(text.next_line().unwrap(), None);
    }
}
