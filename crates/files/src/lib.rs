//! How Lossage writes files, so that nothing is lost: whole by an [`Output`], or at their end by an [`Appender`].
//!
//! ```
//! use lossage_files::{Output, Replace};
//!
//! # let folder = tempfile::tempdir()?;
//! let path = folder.path().join("report.txt");
//! let reports = Replace::Own(|path| lossage_files::start_of(path).starts_with(b"Report"));
//! Output::new(&path, reports)?.write(b"Report 1")?;
//! Output::new(&path, reports)?.write(b"Report 2")?;
//!
//! std::fs::write(&path, "My notes")?;
//! assert!(Output::new(&path, reports).is_err());
//! assert!(Output::new(&path, reports.or_overwrite(true)).is_ok());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod append;
mod output;

use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub use append::Appender;
pub use output::{Output, Replace};
use same_file::Handle;

/// A file was not written, and is as it was.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {fault}", printable(path.display()))]
pub struct Error {
    /// The file, as the user named it.
    pub path: PathBuf,
    /// What is wrong.
    pub fault: Fault,
}

/// Why a file was not written.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Fault {
    #[error("it already exists")]
    Exists,
    #[error(
        "it already exists, and holds what this command cannot make again; choose another name, or use --overwrite"
    )]
    Foreign,
    #[error("it holds something other than {0}; choose another name")]
    Unlike(&'static str),
    #[error("it is read-only")]
    ReadOnly,
    #[error("it is not a regular file")]
    NotAFile,
    #[error("the name is that of a compressed file, and Lossage does not compress")]
    Compressed,
    #[error("it is also an input")]
    IsInput,
    #[error("standard output goes to it too")]
    IsStandardOutput,
    #[error("another process is writing to it")]
    Busy,
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Fault {
    fn at(self, path: &Path) -> Error {
        Error { path: path.to_owned(), fault: self }
    }
}

/// A user's text, such as a tag or a file's name, fit for one line of a terminal, a log or a protocol. Whatever could
/// begin another line or control a terminal becomes a blank.
///
/// ```
/// assert_eq!(lossage_files::printable("a\x1b[2J\u{9b}b\nc"), "a [2J b c");
/// ```
pub fn printable(text: impl std::fmt::Display) -> String {
    text.to_string().replace(|c: char| (c.is_control() && c != '\t') || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}

/// The first 4 KiB of a file, to recognise it by; nothing if it cannot be read.
pub fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(4096).read_to_end(&mut start));
    start
}

/// Checks that standard output does not go to `input`, under any of its names. `-` is standard input.
///
/// # Errors
/// It does, as in `convert a.pgn >> a.pgn`.
pub fn check_input(input: &Path) -> Result<(), Error> {
    if is_same(input_handle(input), Handle::stdout().ok()) { Err(Fault::IsInput.at(input)) } else { Ok(()) }
}

fn input_handle(input: &Path) -> Option<Handle> {
    if input == Path::new("-") { Handle::stdin().ok() } else { handle(input) }
}

fn handle(path: &Path) -> Option<Handle> {
    // Opening a pipe would wait for its other end.
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// A terminal may well be both read and written, so only regular files count.
fn is_same(one: Option<Handle>, other: Option<Handle>) -> bool {
    one.zip(other).is_some_and(|(one, other)| one == other && one.as_file().metadata().is_ok_and(|file| file.is_file()))
}

/// What stands at a path that may be written.
enum Target {
    Absent,
    File(Metadata),
    /// A pipe, a terminal or the null device, which holds nothing that could be lost.
    Stream,
}

impl Target {
    fn at(path: &Path) -> Result<Self, Fault> {
        // Readers go by the name, and could not read the file back.
        if path
            .extension()
            .is_some_and(|own| ["gz", "bz2", "zst"].iter().any(|packed| own.eq_ignore_ascii_case(packed)))
        {
            return Err(Fault::Compressed);
        }
        match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Self::Absent),
            Err(error) => Err(error.into()),
            Ok(metadata) if is_stream(&metadata) => Ok(Self::Stream),
            Ok(metadata) if !metadata.is_file() => Err(Fault::NotAFile),
            // A superuser or a rename could get past this, but the owner has said not to.
            Ok(metadata) if metadata.permissions().readonly() => Err(Fault::ReadOnly),
            Ok(metadata) => Ok(Self::File(metadata)),
        }
    }
}

#[cfg(unix)]
fn is_stream(metadata: &Metadata) -> bool {
    use std::os::unix::fs::FileTypeExt;
    metadata.file_type().is_char_device() || metadata.file_type().is_fifo()
}

#[cfg(not(unix))]
fn is_stream(_: &Metadata) -> bool {
    false
}
