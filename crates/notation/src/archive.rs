//! Compressed files, by their extension.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

/// The contents of a file, unpacked if its name says that it is compressed.
pub(crate) fn unpacked(path: &Path, file: impl Read + Send + 'static) -> Box<dyn Read + Send> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("gz") => Box::new(Archive(flate2::read::MultiGzDecoder::new(file))),
        Some("bz2") => Box::new(Archive(bzip2::read::MultiBzDecoder::new(file))),
        Some("zst") => Box::new(Archive(Zstd { file: BufReader::new(file), frame: FrameDecoder::new(), fault: None })),
        _ => Box::new(file),
    }
}

/// Says what a decoder's errors mean to the user.
struct Archive<R>(R);

impl<R: Read> Read for Archive<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let meaning = "the archive is cut short, damaged or not what its name says";
        self.0.read(buffer).map_err(|error| io::Error::new(error.kind(), format!("{meaning} ({error})")))
    }
}

/// Every frame of a file, where the library's reader takes one and refuses a skippable one.
struct Zstd<R> {
    file: BufReader<R>,
    frame: FrameDecoder,
    /// Held back until what was decoded before it has been read.
    fault: Option<io::Error>,
}

impl<R: Read> Read for Zstd<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        const EMPTY_LAST_BLOCK: &[u8] = &[1, 0, 0, 0, 0, 0, 0];
        while self.frame.can_collect() == 0 {
            self.fault.take().map_or(Ok(()), Err)?;
            if !self.frame.is_finished() {
                if self.frame.decode_blocks(&mut self.file, BlockDecodingStrategy::UptoBlocks(1)).is_err() {
                    self.fault = Some(io::Error::other("a block cannot be decoded"));
                    // The decoder keeps the last megabytes until its frame ends.
                    let _ = self.frame.decode_blocks(EMPTY_LAST_BLOCK, BlockDecodingStrategy::All);
                }
            } else if self
                .frame
                .get_checksum_from_data()
                .is_some_and(|sum| Some(sum) != self.frame.get_calculated_checksum())
            {
                return Err(io::Error::other("wrong checksum"));
            } else if self.file.fill_buf()?.is_empty() {
                return Ok(0);
            } else {
                match self.frame.reset(&mut self.file) {
                    Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                        length, ..
                    })) => {
                        if io::copy(&mut self.file.by_ref().take(length.into()), &mut io::sink())? < length.into() {
                            return Err(io::ErrorKind::UnexpectedEof.into());
                        }
                    }
                    header => header.map_err(io::Error::other)?,
                }
            }
        }
        self.frame.read(buffer)
    }
}
