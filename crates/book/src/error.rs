//! What can be wrong with a book's file.

use std::io;
use std::path::{Path, PathBuf};

/// A fault of a file, shown as `FILE: cause`.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct BookError {
    path: PathBuf,
    fault: Fault,
}

/// The cause of a [`BookError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Fault {
    #[error("the book does not exist; `lossage book new` makes one")]
    Missing,
    #[error("the book is read-only")]
    ReadOnly,
    #[error("the file or its folder may not be used")]
    Forbidden,
    #[error("the disk is full")]
    DiskFull,
    #[error("not a Lossage book")]
    NotLossage,
    #[error("not a Polyglot book")]
    NotPolyglot,
    #[error("neither a Lossage book nor a Polyglot book")]
    Foreign,
    #[error("the book is truncated: it has {found} of its {expected} bytes")]
    Truncated { found: u64, expected: u64 },
    #[error("the book needs a newer Lossage: its {part} has version {version}")]
    Newer { part: &'static str, version: u16 },
    #[error("the book is damaged: its header gives a wrong {0}")]
    Damaged(&'static str),
    #[error("it has {theirs}, so it cannot join a book with {ours}")]
    OtherLayout { ours: crate::Layout, theirs: crate::Layout },
    #[error("a book cannot be merged into itself")]
    SameBook,
    #[error("a Lossage book is never replaced, even with --overwrite")]
    Precious,
    #[error("the book is so full that aliases swamp the walk after {plies} plies; export no more than that")]
    Swamped { plies: usize },
    #[error("{0}")]
    NotWritten(lossage_files::Fault),
    #[error("{0}")]
    Io(io::Error),
}

impl BookError {
    pub(crate) fn new(path: &Path, fault: impl Into<Fault>) -> Self {
        Self { path: path.to_owned(), fault: fault.into() }
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The cause.
    pub fn fault(&self) -> &Fault {
        &self.fault
    }
}

impl From<lossage_files::Error> for BookError {
    fn from(lossage_files::Error { path, fault }: lossage_files::Error) -> Self {
        Self { path, fault: Fault::NotWritten(fault) }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            // The system's own words for this make xboard think that the engine has died.
            io::ErrorKind::PermissionDenied => Self::Forbidden,
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::DiskFull,
            _ => Self::Io(error),
        }
    }
}
