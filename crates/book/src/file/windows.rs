//! Files on Windows.

#![allow(unsafe_code, reason = "the standard library has neither sparse files nor locks on part of a file")]

use std::fs::{File, TryLockError};
use std::os::windows::fs::FileExt;
use std::os::windows::io::AsRawHandle;
use std::{io, ptr};

use windows_sys::Win32::Foundation::ERROR_LOCK_VIOLATION;
use windows_sys::Win32::Storage::FileSystem::{LockFile, UnlockFile};
use windows_sys::Win32::System::IO::DeviceIoControl;
use windows_sys::Win32::System::Ioctl::FSCTL_SET_SPARSE;

/// The upper half of the offset of the one byte that is locked. A lock here also makes the reads of other processes
/// fail, so the byte lies far beyond the end of any book.
const LOCKED_OFFSET: u32 = 1 << 30;

pub(crate) fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    let read = file.seek_read(bytes, offset)?;
    if read == bytes.len() { Ok(()) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}

pub(crate) fn write_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    let written = file.seek_write(bytes, offset)?;
    if written == bytes.len() { Ok(()) } else { Err(io::ErrorKind::WriteZero.into()) }
}

/// A file system that refuses, such as FAT, gives the file its whole size.
pub(crate) fn make_sparse(file: &File) {
    let (handle, mut returned) = (file.as_raw_handle(), 0);
    // SAFETY: The handle is open and synchronous, and this request takes no buffers.
    unsafe {
        DeviceIoControl(
            handle,
            FSCTL_SET_SPARSE,
            ptr::null(),
            0,
            ptr::null_mut(),
            0,
            &raw mut returned,
            ptr::null_mut(),
        );
    }
}

pub(crate) fn try_lock(file: &File) -> Result<(), TryLockError> {
    // SAFETY: The handle is open, and no memory is passed.
    if unsafe { LockFile(file.as_raw_handle(), 0, LOCKED_OFFSET, 1, 0) } != 0 {
        return Ok(());
    }
    let error = io::Error::last_os_error();
    let is_taken = error.raw_os_error() == Some(ERROR_LOCK_VIOLATION as i32);
    Err(if is_taken { TryLockError::WouldBlock } else { TryLockError::Error(error) })
}

pub(crate) fn unlock(file: &File) {
    // SAFETY: The handle is open, and no memory is passed.
    unsafe { UnlockFile(file.as_raw_handle(), 0, LOCKED_OFFSET, 1, 0) };
}
