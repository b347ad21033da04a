//! What options ask of the machine: memory for the table and the threads, and network files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use lossage_book::BookError;
use lossage_core::{Network, NetworkError, ResourceError, Searcher};
use sysinfo::{MemoryRefreshKind, Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::excerpt;

/// What the program takes besides its table and its threads, in MiB.
const BASE_MEBIBYTES: usize = 10;
const MEBIBYTES_PER_THREAD: usize = 8;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    System(#[from] ResourceError),
    #[error("{}", crate::book::describe(.0))]
    Book(#[from] BookError),
    #[error("{wanted} MiB is more memory than the {available} MiB that are available")]
    BeyondMemory { wanted: usize, available: usize },
    #[error("{path}: {}", describe(*.cause))]
    Unreadable { path: String, cause: io::ErrorKind },
    #[error("{path}: {cause}")]
    BadNetwork { path: String, cause: NetworkError },
    #[error("{0}")]
    NoTables(String),
}

/// The system's own words for the commonest failures make xboard think that the engine has died.
fn describe(cause: io::ErrorKind) -> String {
    match cause {
        io::ErrorKind::NotFound => "the file does not exist".to_owned(),
        io::ErrorKind::PermissionDenied => "the file may not be read".to_owned(),
        io::ErrorKind::InvalidInput => "not a regular file".to_owned(),
        other => other.to_string(),
    }
}

/// Changes the table from `current` to `wanted` MiB. A system that overcommits would grant more than it has, and
/// kill the process when the pages are touched, so the size is checked first.
pub(crate) fn resize_table(searcher: &mut Searcher, current: usize, wanted: usize) -> Result<(), Error> {
    if wanted == current {
        return Ok(());
    }
    check_room(current, wanted)?;
    // The old table goes first, so that the two never need room together.
    searcher.resize_table(1)?;
    if let Err(error) = searcher.resize_table(wanted) {
        searcher.resize_table(current)?;
        return Err(error.into());
    }
    Ok(())
}

pub(crate) fn set_threads(searcher: &mut Searcher, current: usize, wanted: usize) -> Result<(), Error> {
    check_room(current * MEBIBYTES_PER_THREAD, wanted * MEBIBYTES_PER_THREAD)?;
    Ok(searcher.set_threads(wanted)?)
}

/// The MiB that are left for the table, if the whole program is to stay within `total`. There is always one.
pub(crate) fn table_within(total: usize, threads: usize) -> usize {
    total.saturating_sub(BASE_MEBIBYTES + threads * MEBIBYTES_PER_THREAD).max(1)
}

/// Whether something that takes `current` MiB can grow to `wanted`.
fn check_room(current: usize, wanted: usize) -> Result<(), Error> {
    match (wanted > current).then(free_mebibytes).flatten().map(|free| free.saturating_add(current)) {
        Some(available) if wanted > available => Err(Error::BeyondMemory { wanted, available }),
        _ => Ok(()),
    }
}

/// The memory that can be taken without swapping, within the limits of this process's control groups, if the system tells.
fn free_mebibytes() -> Option<usize> {
    let (mut system, this) = (System::new().ok()?, Pid::from_u32(std::process::id()));
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[this]), false, ProcessRefreshKind::nothing());
    // A group's `free_memory` counts the page cache as taken.
    let limits = system.process(this).and_then(sysinfo::Process::cgroup_limits);
    let in_group = limits.map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    let bytes = Some(system.available_memory()).filter(|&bytes| bytes > 0)?.min(in_group);
    usize::try_from(bytes >> 20).ok()
}

/// The network in a file, or the built-in one.
pub(crate) fn load_network(path: Option<&Path>) -> Result<Network, Error> {
    let Some(path) = path else { return Ok(Network::default()) };
    let name = || excerpt(&path.to_string_lossy());
    let bytes = read_network_file(path).map_err(|error| Error::Unreadable { path: name(), cause: error.kind() })?;
    Network::from_bytes(&bytes).map_err(|cause| Error::BadNetwork { path: name(), cause })
}

fn read_network_file(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a pipe or a device could wait for ever.
    if !path.metadata()?.is_file() {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(Network::MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
