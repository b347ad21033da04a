//! A book on disk. Its bytes are probed through a memory map, and written with system calls: a write through the map
//! would answer a full disk by killing the process.

pub(crate) mod header;
pub(crate) mod system;
#[cfg(windows)]
mod windows;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use lossage_files::{Output, Replace};
use memmap2::{MmapOptions, MmapRaw};

use self::header::Counters;
use self::system::Lock;
use crate::{Access, Fault, Layout};

const START: u64 = header::LENGTH as u64;
/// What a file system allocates at a time.
const PAGE: u64 = 4096;

pub(crate) struct Slots {
    file: File,
    /// The whole file, header included.
    map: MmapRaw,
    access: Access,
    waits: bool,
}

impl Slots {
    /// The file appears whole or not at all, and never in the place of another.
    pub(crate) fn create(path: &Path, layout: Layout) -> Result<(), lossage_files::Error> {
        Output::new(path, Replace::Nothing)?.write_with(|file| {
            system::make_sparse(file);
            file.write_all(&header::write(layout))?;
            file.set_len(START + layout.size.bytes())
        })
    }

    pub(crate) fn open(path: &Path, access: Access) -> Result<(Self, Layout), Fault> {
        let file = system::open(path, access)?;
        let mut start = Vec::new();
        (&file).take(START).read_to_end(&mut start)?;
        let layout = header::read(&start)?;
        let length = START + layout.size.bytes();
        if length_of_at_least(&file, length)? > length {
            return Err(Fault::Damaged("size"));
        }
        let length = usize::try_from(length).map_err(|_| io::Error::from(io::ErrorKind::FileTooLarge))?;
        let map = MmapOptions::new().len(length).map_raw_read_only(&file)?;
        // Reading ahead would make each probe pay for its neighbours.
        #[cfg(unix)]
        let _ = map.advise(memmap2::Advice::Random);
        Ok((Self { file, map, access, waits: true }, layout))
    }

    /// Writes without the lock if it is not soon to be had: a race costs one correction, and a wait may cost a game on time.
    pub(crate) fn never_wait(&mut self) {
        self.waits = false;
    }

    fn end(&self) -> u64 {
        self.map.len() as u64
    }

    fn ensure_whole(&self) -> Result<(), Fault> {
        length_of_at_least(&self.file, self.end()).map(drop)
    }

    pub(crate) fn get(&self, slot: u64) -> Result<u8, Fault> {
        let offset = START + slot;
        assert!(offset < self.end(), "slot {slot} is outside the book");
        // The map must not be touched past the end of a file that has been cut, nor in a hole, which a file system in
        // memory would have to find room for.
        self.ensure_whole()?;
        if system::skip_hole(&self.file, offset..offset + 1).is_none() {
            return Ok(0);
        }
        #[allow(unsafe_code, reason = "there is no safe way to read a shared map")]
        // SAFETY: The offset is inside the map. Other processes may write the byte, so no reference to it is made, and
        // any value is a valid `u8`.
        Ok(unsafe { self.map.as_ptr().add(offset as usize).read_volatile() })
    }

    /// Lets `change` edit the `length` bytes from a slot on, while other processes wait.
    pub(crate) fn update<T>(&self, slot: u64, length: usize, change: impl FnOnce(&mut [u8]) -> T) -> Result<T, Fault> {
        self.update_at(START + slot, length, change)
    }

    fn update_at<T>(&self, offset: u64, length: usize, change: impl FnOnce(&mut [u8]) -> T) -> Result<T, Fault> {
        if self.access == Access::Read {
            return Err(Fault::ReadOnly);
        }
        let _lock = Lock::take(&self.file, self.waits);
        self.ensure_whole()?;
        let mut old = vec![0; length];
        system::read_at(&self.file, &mut old, offset)?;
        let mut new = old.clone();
        let outcome = change(&mut new);
        if new != old {
            system::write_at(&self.file, &new, offset)?;
        }
        Ok(outcome)
    }

    /// Shows `inspect` each page that is not empty, with its first slot. It goes round the map, to use little memory.
    pub(crate) fn scan<E>(&self, mut inspect: impl FnMut(u64, &[u8]) -> Result<(), E>) -> Result<Result<(), E>, Fault> {
        const EMPTY: [u8; PAGE as usize] = [0; _];
        let (mut buffer, mut next) = (EMPTY, START);
        while let Some(offset) = system::skip_hole(&self.file, next..self.end()) {
            next = (offset + 1).next_multiple_of(PAGE).min(self.end());
            let page = &mut buffer[..(next - offset) as usize];
            system::read_at(&self.file, page, offset)?;
            if *page != EMPTY[..page.len()]
                && let Err(error) = inspect(offset - START, page)
            {
                return Ok(Err(error));
            }
        }
        self.ensure_whole().map(Ok)
    }

    pub(crate) fn counters(&self) -> Result<Counters, Fault> {
        let mut bytes = [0; Counters::LENGTH];
        system::read_at(&self.file, &mut bytes, header::COUNTERS_AT)?;
        Ok(Counters::read(&bytes))
    }

    pub(crate) fn update_counters(&self, change: impl FnOnce(&mut Counters)) -> Result<Counters, Fault> {
        self.update_at(header::COUNTERS_AT, Counters::LENGTH, |bytes| {
            let mut counters = Counters::read(&header::field(bytes, 0));
            change(&mut counters);
            bytes.copy_from_slice(&counters.write());
            counters
        })
    }
}

fn length_of_at_least(file: &File, expected: u64) -> Result<u64, Fault> {
    let found = file.metadata()?.len();
    if found < expected { Err(Fault::Truncated { found, expected }) } else { Ok(found) }
}
