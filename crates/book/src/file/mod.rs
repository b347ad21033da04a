//! A book on disk.

pub(crate) mod header;
mod slots;
pub(crate) mod system;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub(crate) use slots::Slots;
