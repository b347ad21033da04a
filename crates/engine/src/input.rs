//! Reading commands, a line at a time.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use crossbeam_channel::{Receiver, bounded};
use encoding_rs_io::DecodeReaderBytesBuilder;
use tracing::{debug, warn};

use crate::excerpt;

const MAX_LINE_BYTES: usize = 1 << 20;
/// Bounds the memory that a flood of input can take.
const LINES_READ_AHEAD: usize = 16;

/// A line without the blanks around it, or the refusal of one.
pub type Input = Result<String, LineTooLong>;

/// A line went past the limit, and was skipped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a line is limited to 1 MiB")]
#[non_exhaustive]
pub struct LineTooLong {
    /// Its first words, which tell what command it was.
    pub start: String,
}

/// Reads the next line that is not blank, or none at the end of input. Nothing past that line is consumed.
///
/// A line ends at LF or CR. One that is not UTF-8 has its encoding guessed, as older interfaces write a path in the
/// system's code page.
///
/// ```
/// let mut input = "\u{feff}uci\r\n\r\n isready".as_bytes();
/// assert_eq!(lossage_engine::read_line(&mut input)?, Some(Ok("uci".to_owned())));
/// assert_eq!(lossage_engine::read_line(&mut input)?, Some(Ok("isready".to_owned())));
/// assert_eq!(lossage_engine::read_line(&mut input)?, None);
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// The reader fails.
pub fn read_line(reader: &mut impl BufRead) -> io::Result<Option<Input>> {
    while let Some(bytes) = read_bounded(reader)? {
        let line = decode(&bytes);
        if bytes.len() > MAX_LINE_BYTES {
            let start = excerpt(&line);
            warn!(start, "line too long");
            return Ok(Some(Err(LineTooLong { start })));
        }
        if !line.is_empty() {
            debug!(target: "lossage::protocol", "<< {line}");
            return Ok(Some(Ok(line)));
        }
    }
    Ok(None)
}

/// Consumes a whole line, and keeps at most one byte more than the limit.
fn read_bounded(reader: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    loop {
        let chunk = match reader.fill_buf() {
            Ok([]) => return Ok((!line.is_empty()).then_some(line)),
            Ok(chunk) => chunk,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Err(error) => return Err(error),
        };
        let end = chunk.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        let length = end.unwrap_or(chunk.len());
        line.extend_from_slice(&chunk[..length.min(MAX_LINE_BYTES + 1 - line.len())]);
        reader.consume(length + usize::from(end.is_some()));
        if end.is_some() {
            return Ok(Some(line));
        }
    }
}

fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0.trim().to_owned()
}

/// [`read_line`] on standard input, which may also be UTF-16 with a byte order mark.
///
/// # Errors
/// The input fails.
pub fn read_stdin() -> io::Result<Option<Input>> {
    // The mark comes once, and the console may read the first lines and a protocol the rest.
    static STDIN: LazyLock<Mutex<Box<dyn BufRead + Send>>> =
        LazyLock::new(|| Mutex::new(Box::new(by_mark(io::stdin()))));
    read_line(&mut *STDIN.lock().unwrap_or_else(PoisonError::into_inner))
}

fn by_mark(reader: impl Read) -> impl BufRead {
    BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(reader))
}

/// Gives `first`, if a line has been read already, and then the lines of standard input as they come. The channel
/// closes at the end of input.
///
/// # Errors
/// The thread that reads cannot be started.
pub fn listen(first: Option<Input>) -> io::Result<Receiver<Input>> {
    let (sender, receiver) = bounded(LINES_READ_AHEAD);
    thread::Builder::new().name("input".into()).spawn(move || {
        let next = || read_stdin().inspect_err(|error| warn!(kind = ?error.kind(), "input failed")).ok()?;
        let _ = first.into_iter().chain(std::iter::from_fn(next)).try_for_each(|line| sender.send(line));
    })?;
    Ok(receiver)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8]) -> Vec<Input> {
        let mut reader = by_mark(bytes);
        std::iter::from_fn(|| read_line(&mut reader).unwrap()).collect()
    }

    #[test]
    fn every_way_to_save_a_script_reads_the_same() {
        const LINE: &str = "setoption name BookFile value C:\\Bücher\\mein.bin";
        let text = format!("\u{feff}uci\r\n{LINE}\r\n");
        let scripts: [Vec<u8>; 5] = [
            format!("uci\r{LINE}").into(),
            format!("\u{feff}\n\tuci \r\n{LINE}\n\n").into(),
            text.chars().skip(1).map(|latin_1| latin_1 as u8).collect(),
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ];
        for script in scripts {
            assert_eq!(lines(&script), [Ok("uci".into()), Ok(LINE.into())], "{script:?}");
        }
    }

    #[test]
    fn a_line_past_the_limit_is_skipped_whole() {
        let longest = "x".repeat(MAX_LINE_BYTES);
        let read = lines(format!("{longest}\ny{longest}\nquit\n").as_bytes());
        assert!(matches!(&read[..], [Ok(all), Err(cut), Ok(next)]
            if *all == longest && cut.start.starts_with("yx") && next == "quit"));
    }
}
