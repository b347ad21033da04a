//! What files need that differs between systems.

use std::fs::{self, File, TryLockError};
use std::io;
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

#[cfg(unix)]
pub(crate) use self::unix::*;
#[cfg(windows)]
pub(crate) use super::windows::*;
use crate::{Access, Fault};

pub(crate) fn open(path: &Path, access: Access) -> Result<File, Fault> {
    let metadata = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Err(Fault::Missing),
        other => other?,
    };
    // Opening a pipe would wait for its other end.
    if !metadata.is_file() {
        return Err(Fault::Foreign);
    }
    let readable = File::open(path)?;
    if access == Access::Read {
        return Ok(readable);
    }
    // A superuser could write all the same, but the owner has said not to.
    if metadata.permissions().readonly() {
        return Err(Fault::ReadOnly);
    }
    File::options().read(true).write(true).open(path).map_err(|error| match error.kind() {
        io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => Fault::ReadOnly,
        _ => error.into(),
    })
}

/// The first offset in `range` that may hold more than zeros.
#[cfg(any(target_os = "linux", target_os = "macos"))]
pub(super) fn skip_hole(file: &File, range: Range<u64>) -> Option<u64> {
    match rustix::fs::seek(file, rustix::fs::SeekFrom::Data(range.start)) {
        Err(rustix::io::Errno::NXIO) => None,
        found => Some(found.unwrap_or(range.start)).filter(|offset| range.contains(offset)),
    }
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
pub(super) fn skip_hole(_: &File, mut range: Range<u64>) -> Option<u64> {
    range.next()
}

/// Keeps other processes from changing a book between a read and the write that depends on it.
pub(super) struct Lock<'a>(&'a File);

impl<'a> Lock<'a> {
    const ATTEMPTS: u64 = 50;
    const PAUSE: Duration = Duration::from_micros(200);

    /// Gives up where there are no locks, and soon unless it `waits`.
    pub(super) fn take(file: &'a File, waits: bool) -> Option<Self> {
        for _ in 0..if waits { u64::MAX } else { Self::ATTEMPTS } {
            match try_lock(file) {
                Ok(()) => return Some(Self(file)),
                Err(TryLockError::WouldBlock) => std::thread::sleep(Self::PAUSE),
                Err(TryLockError::Error(_)) => break,
            }
        }
        None
    }
}

impl Drop for Lock<'_> {
    fn drop(&mut self) {
        unlock(self.0);
    }
}

#[cfg(unix)]
mod unix {
    use std::fs::{File, TryLockError};
    use std::io;
    use std::os::unix::fs::FileExt;

    pub(crate) fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
        file.read_exact_at(bytes, offset)
    }

    pub(crate) fn write_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
        file.write_all_at(bytes, offset)
    }

    /// Every file is sparse, where the file system allows it.
    pub(crate) fn make_sparse(_: &File) {}

    pub(crate) fn try_lock(file: &File) -> Result<(), TryLockError> {
        file.try_lock()
    }

    pub(crate) fn unlock(file: &File) {
        let _ = file.unlock();
    }
}
