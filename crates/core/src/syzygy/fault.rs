//! Why a file or a folder of tables is not used.

use std::path::{Path, PathBuf};
use std::{fmt, io};

/// A file or a folder of tables that is not used, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct TableFault {
    pub(super) path: PathBuf,
    pub(super) cause: Cause,
}

impl TableFault {
    /// The file or folder.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What is wrong with it, in words.
    pub fn cause(&self) -> impl fmt::Display {
        self.cause
    }
}

/// The system's own words are avoided, since some of them make xboard think that the engine has died.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("it does not exist")]
    Absent,
    #[error("it cannot be read")]
    Unreadable,
    #[error("it is not a folder")]
    NoFolder,
    #[error("the folder holds no Syzygy table")]
    EmptyFolder,
    #[error("it is not a Syzygy table")]
    Foreign,
    #[error("the table is truncated or has the wrong length")]
    Length,
    #[error("the table is damaged: its checksum is wrong")]
    Checksum,
    #[error("the table is damaged, or is that of another ending")]
    Contents,
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Absent,
            io::ErrorKind::NotADirectory => Self::NoFolder,
            _ => Self::Unreadable,
        }
    }
}
