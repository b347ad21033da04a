//! One file of a table: read whole and verified, or mapped when it is first needed.

use std::fs::{self, File};
use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use memmap2::Mmap;

use super::checksum::{CHECKSUM_BYTES, checksum};
use super::fault::Cause;
use super::material::Material;
use super::table::Table;
use super::{Metric, TableFault};

struct Loaded {
    bytes: Box<dyn AsRef<[u8]> + Send + Sync>,
    table: Table,
}

pub(super) struct TableFile {
    path: PathBuf,
    pub(super) material: Material,
    pub(super) metric: Metric,
    loaded: OnceLock<Loaded>,
    /// Why it is no longer used.
    fault: OnceLock<Cause>,
    is_reported: AtomicBool,
}

impl TableFile {
    /// The file at a path, if its name is that of a table.
    pub(super) fn named(path: PathBuf) -> Option<Self> {
        let (name, extension) = path.file_name()?.to_str()?.split_once('.')?;
        let metric = Metric::ALL.into_iter().find(|metric| metric.extension() == extension)?;
        let material = Material::from_name(name)?;
        Some(Self {
            path,
            material,
            metric,
            loaded: OnceLock::new(),
            fault: OnceLock::new(),
            is_reported: false.into(),
        })
    }

    /// The length, if it is one that a table can have.
    pub(super) fn length(&self) -> Result<u64, Cause> {
        let metadata = fs::metadata(&self.path)?;
        // Opening a pipe or a device could wait for ever.
        if metadata.is_file() { checked_length(metadata.len()) } else { Err(Cause::Foreign) }
    }

    /// Takes the whole file into memory, if its checksum is right.
    pub(super) fn read(&mut self) -> Result<(), Cause> {
        let bytes = fs::read(&self.path)?;
        let contents = self.contents(&bytes)?;
        if checksum(contents) != bytes[contents.len()..] {
            return Err(Cause::Checksum);
        }
        self.loaded = self.load(bytes)?.into();
        Ok(())
    }

    #[allow(unsafe_code)]
    fn map(&self) -> Result<Loaded, Cause> {
        self.length()?;
        // SAFETY: sound as long as nobody writes to the file, which the manual asks for. A set of tables can be far
        // larger than the memory, and has more files than a process may hold open.
        let bytes = unsafe { Mmap::map(&File::open(&self.path)?) }?;
        #[cfg(unix)]
        let _ = bytes.advise(memmap2::Advice::Random);
        self.load(bytes)
    }

    fn load(&self, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Loaded, Cause> {
        let table = Table::read(self.contents(bytes.as_ref())?, self.material, self.metric).ok_or(Cause::Contents)?;
        Ok(Loaded { bytes: Box::new(bytes), table })
    }

    /// All but the checksum.
    fn contents<'a>(&self, bytes: &'a [u8]) -> Result<&'a [u8], Cause> {
        checked_length(bytes.len() as u64)?;
        if bytes.starts_with(&self.metric.magic()) {
            Ok(&bytes[..bytes.len() - CHECKSUM_BYTES])
        } else {
            Err(Cause::Foreign)
        }
    }

    /// Looks something up. If that fails the table is damaged, and answers nothing from then on.
    pub(super) fn consult<T>(&self, look_up: impl FnOnce(&Table, &[u8]) -> Option<T>) -> Option<T> {
        if self.fault.get().is_some() {
            return None;
        }
        // Threads that come at once each map the file, and one mapping is kept.
        let loaded = self.loaded.get().map_or_else(|| self.map().map(|new| self.loaded.get_or_init(|| new)), Ok);
        let answer =
            loaded.and_then(|Loaded { bytes, table }| look_up(table, (**bytes).as_ref()).ok_or(Cause::Contents));
        answer.map_err(|cause| self.condemn(cause)).ok()
    }

    pub(super) fn condemn(&self, cause: Cause) {
        let _ = self.fault.set(cause);
    }

    /// Gives a fault once.
    pub(super) fn take_fault(&self) -> Option<TableFault> {
        self.fault.get().filter(|_| !self.is_reported.swap(true, Relaxed)).map(|&cause| self.blame(cause))
    }

    pub(super) fn blame(&self, cause: Cause) -> TableFault {
        TableFault { path: self.path.clone(), cause }
    }
}

/// A table is blocks of 64 bytes and a checksum.
fn checked_length(length: u64) -> Result<u64, Cause> {
    if length % 64 == CHECKSUM_BYTES as u64 { Ok(length) } else { Err(Cause::Length) }
}
