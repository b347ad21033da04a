//! Reading commands, a line at a time.

use std::io::{self, BufRead};
use std::thread;

use crossbeam_channel::{Receiver, bounded};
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
/// A line ends at LF or CR. A byte order mark is dropped, and bytes that are not UTF-8 are read as Latin-1.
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
    const MARKS: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];
    let bytes = MARKS.iter().find_map(|mark| bytes.strip_prefix(*mark)).unwrap_or(bytes);
    // Without its zero bytes, a command that was saved as UTF-16 is Latin-1.
    let bytes = bytes.iter().copied().filter(|&byte| byte != 0).collect();
    let text =
        String::from_utf8(bytes).unwrap_or_else(|error| error.into_bytes().into_iter().map(char::from).collect());
    text.trim().to_owned()
}

/// Gives `first`, if a line has been read already, and then the lines of standard input as they come. The channel
/// closes at the end of input.
///
/// # Errors
/// The thread that reads cannot be started.
pub fn listen(first: Option<Input>) -> io::Result<Receiver<Input>> {
    let (sender, receiver) = bounded(LINES_READ_AHEAD);
    thread::Builder::new().name("input".into()).spawn(move || {
        let mut stdin = io::stdin().lock();
        let next = || read_line(&mut stdin).inspect_err(|error| warn!(kind = ?error.kind(), "input failed")).ok()?;
        let _ = first.into_iter().chain(std::iter::from_fn(next)).try_for_each(|line| sender.send(line));
    })?;
    Ok(receiver)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8]) -> Vec<Input> {
        let mut reader = io::BufReader::with_capacity(1000, bytes);
        std::iter::from_fn(|| read_line(&mut reader).unwrap()).collect()
    }

    #[test]
    fn every_way_to_save_a_script_reads_the_same() {
        let utf16 = |encode: fn(u16) -> [u8; 2]| "\u{feff}uci\r\né\r\n".encode_utf16().flat_map(encode).collect();
        let scripts: [Vec<u8>; 5] = [
            "uci\ré".into(),
            "\u{feff}\n\tuci \r\né\n\n".into(),
            b"uci\n\xe9".into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ];
        for script in scripts {
            assert_eq!(lines(&script), [Ok("uci".into()), Ok("é".into())], "{script:?}");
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
