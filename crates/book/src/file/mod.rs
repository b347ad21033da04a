//! A book on disk.

pub(crate) mod header;
mod slots;
pub(crate) mod system;

pub(crate) use slots::Slots;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;
