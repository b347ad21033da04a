//! Files on Unix.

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
