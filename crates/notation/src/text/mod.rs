//! The lines of a text file, however it was saved.

mod decoding;

use std::error::Error;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::InputError;
pub(crate) use decoding::CURLY_QUOTES;

const MAX_LINE_BYTES: usize = 16 << 20;
const BUFFER_BYTES: usize = 64 << 10;
const PREVIEW_BYTES: u64 = 256 << 10;
/// A line is not followed further than this in search of the next.
const ENDLESS_LINE_BYTES: u64 = 256 << 20;
const BYTE_ORDER_MARK: char = '\u{feff}';
/// DOS marked the end of a file, and some programs fill up its last block.
const PADDING: [char; 2] = ['\x1a', '\0'];

/// An encoding of text, parsed from a name such as `windows-1251`, `latin1` or `utf-16le`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl std::str::FromStr for Encoding {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let known = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        known.map(Self).ok_or("the name of an encoding is needed, such as utf-8, windows-1251 or utf-16le")
    }
}

/// Reads a user's text a line at a time: UTF-8, UTF-16 or Latin-1, with or without a byte order mark, and with lines
/// that end in LF, CRLF or CR. Typographic blanks become plain ones.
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
    /// One line of the file, or several if Unicode's separators part it.
    decoded: String,
    /// Where the last line read is in that, and where the next starts if it is there too.
    line: Range<usize>,
    next_start: Option<usize>,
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
    /// Opens a file, or standard input for `-`.
    ///
    /// # Errors
    /// As for [`Self::new`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self, InputError> {
        Self::open_as(path, None)
    }

    /// Opens a file whose encoding may be known.
    ///
    /// # Errors
    /// As for [`Self::new`].
    pub fn open_as(path: impl AsRef<Path>, encoding: Option<Encoding>) -> Result<Self, InputError> {
        let path = path.as_ref();
        if path == Path::new("-") {
            return Self::decoding("standard input", io::stdin(), encoding);
        }
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| InputError::new(name.as_str(), None, error))?;
        let size = file.metadata().ok().filter(std::fs::Metadata::is_file).map(|metadata| metadata.len());
        Ok(Self { size, ..Self::decoding(&name, file, encoding)? })
    }

    /// Reads from any source, which errors call `name`. It waits for the first bytes, which tell the encoding.
    ///
    /// # Errors
    /// The source cannot be read, or is an archive or a document and no plain text.
    pub fn new(name: &str, source: impl Read + Send + 'static) -> Result<Self, InputError> {
        Self::decoding(name, source, None)
    }

    fn decoding(name: &str, source: impl Read + Send + 'static, given: Option<Encoding>) -> Result<Self, InputError> {
        let mut source = BufReader::with_capacity(BUFFER_BYTES, source);
        let start = source.fill_buf().map_err(|error| InputError::new(name, None, error))?;
        if let Some(remedy) = decoding::remedy(start) {
            return Err(InputError::new(name, None, remedy));
        }
        let Some(encoding) = given.map(|given| given.0).or(decoding::utf16(start)) else {
            return Ok(Self::of_bytes(name, source));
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
            decoded: String::new(),
            line: 0..0,
            next_start: None,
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
        &self.decoded[self.line.clone()]
    }

    /// An error on the last line read.
    pub fn error(&self, cause: impl Into<Box<dyn Error + Send + Sync>>) -> InputError {
        InputError::new(Arc::clone(&self.name), Some(self.line_number), cause)
    }

    /// The next line without its ending, or none at the end of the text.
    ///
    /// # Errors
    /// The line is longer than 16 MiB, and is passed over; or the source fails, which ends the text.
    pub fn next_line(&mut self) -> Result<Option<&str>, InputError> {
        let start = match self.next_start.take() {
            Some(start) => start,
            None if self.decode_next()? => 0,
            None => return Ok(None),
        };
        let rest = &self.decoded[start..];
        let length = memchr::memchr(b'\n', rest.as_bytes());
        let line = rest[..length.unwrap_or(rest.len())].trim_end_matches(PADDING);
        let end = start + line.len();
        self.line = end - line.trim_start_matches(BYTE_ORDER_MARK).len()..end;
        self.next_start = length.map(|length| start + length + 1);
        self.line_number += 1;
        Ok(Some(self.line()))
    }

    /// Whether there was another line.
    fn decode_next(&mut self) -> Result<bool, InputError> {
        let mut bytes = std::mem::take(&mut self.decoded).into_bytes();
        bytes.clear();
        self.line = 0..0;
        let cause = match self.read_line(&mut bytes) {
            Ok(_) if bytes.len() > MAX_LINE_BYTES => format!("a line is limited to {} MiB", MAX_LINE_BYTES >> 20),
            Ok(has_line) => {
                self.decoded = decoding::decode(bytes);
                return Ok(has_line);
            }
            Err(error) => {
                self.state = State::Ended;
                error.to_string()
            }
        };
        self.line_number += 1;
        Err(self.error(cause))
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
            if line.len() <= MAX_LINE_BYTES {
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
    fn what_word_processors_and_web_pages_put_in_is_made_plain() {
        let text = "a\u{a0}b\u{200b}c \u{200b}d\u{200b}\u{2009}e\u{2028}f\u{2029}\ng\0\0";
        assert_eq!(lines(text.into()), ["a b c d e", "f", "", "g"]);
    }

    #[test]
    fn archives_and_documents_are_refused_with_the_remedy() {
        let refusal = |start: &'static [u8]| TextReader::new("f", start).err().unwrap().to_string();
        for start in [&b"\x1f\x8b\x08"[..], b"\x28\xb5\x2f\xfd\0", b"BZh91AY&SY"] {
            assert_eq!(refusal(start), "f: the file is compressed; unpack it first");
        }
        for start in [&b"PK\x03\x04"[..], b"{\\rtf1\\ansi", b"%PDF-1.7"] {
            assert!(refusal(start).ends_with("save it as plain text"));
        }
    }

    #[test]
    fn reading_goes_on_after_a_line_that_is_too_long() {
        let mut text = TextReader::from_text("long", "x".repeat(MAX_LINE_BYTES + 1) + "\nnext");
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
