//! Files that grow at their end, and that other processes may be adding to.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::{Error, Fault, Target, handle, input_handle, is_same, start_of};

/// Adds to a file in place, under a lock, so that nothing that others add is lost, even if they take no lock.
#[derive(Debug)]
pub struct Appender {
    path: PathBuf,
    file: File,
    sharing: Sharing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sharing {
    /// Each addition takes the lock.
    InTurn,
    /// The lock is held until the file is closed.
    Claimed,
    /// A pipe or a device has no lock, and no end to look at.
    Stream,
}

impl Appender {
    /// Opens or makes a file of `contents`, such as "a log", whose [start](start_of) `is_such` recognises.
    ///
    /// # Errors
    /// The file holds something else, or cannot be written.
    pub fn open(path: &Path, contents: &'static str, is_such: impl FnOnce(&[u8]) -> bool) -> Result<Self, Error> {
        let opened = Target::at(path).and_then(|target| match target {
            Target::File(old) if old.len() > 0 && !is_such(&start_of(path)) => Err(Fault::Unlike(contents)),
            Target::Stream => Ok((File::options().append(true).open(path)?, Sharing::Stream)),
            _ => Ok((open(path)?, Sharing::InTurn)),
        });
        let (file, sharing) = opened.map_err(|fault| fault.at(path))?;
        Ok(Self { path: path.to_owned(), file, sharing })
    }

    /// Opens or makes a file of games as text. One of the first lines must begin with a tag or with `1.`.
    ///
    /// # Errors
    /// As [`Self::open`].
    pub fn open_games(path: &Path) -> Result<Self, Error> {
        Self::open(path, "games as plain text", |start| {
            let is_text = start.iter().all(|&byte| byte > 8);
            let is_game = |line: &[u8]| matches!(line.trim_ascii(), [b'[', b'A'..=b'Z', ..] | [b'1', b'.', ..]);
            let text = start.strip_prefix(b"\xef\xbb\xbf").unwrap_or(start);
            is_text && (text.trim_ascii().is_empty() || text.split(|byte| b"\n\r".contains(byte)).any(is_game))
        })
    }

    /// Checks that this is not `input`, under any name. `-` is standard input.
    ///
    /// # Errors
    /// It is.
    pub fn apart_from(self, input: &Path) -> Result<Self, Error> {
        if is_same(handle(&self.path), input_handle(input)) { Err(Fault::IsInput.at(&self.path)) } else { Ok(self) }
    }

    /// Keeps the lock for as long as this lives, for work that two runs would do twice.
    ///
    /// # Errors
    /// Another process has the lock.
    pub fn claim(self) -> Result<Self, Error> {
        match self.file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(Fault::Busy.at(&self.path)),
            _ => Ok(Self { sharing: Sharing::Claimed, ..self }),
        }
    }

    /// The file's contents.
    ///
    /// # Errors
    /// The disk fails.
    pub fn read(&mut self) -> Result<Vec<u8>, Error> {
        self.locked(|this| this.end(u64::MAX))
    }

    /// Adds all of `bytes`, or none.
    ///
    /// # Errors
    /// The disk fails or is full.
    pub fn append(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.locked(|this| this.add(bytes))
    }

    /// Adds `text` after a blank line, which the file gets if it does not end in one.
    ///
    /// # Errors
    /// The disk fails or is full.
    pub fn append_paragraph(&mut self, text: &str) -> Result<(), Error> {
        self.locked(|this| {
            let gap = match this.end(3)?.as_slice() {
                [] | [.., b'\n', b'\n'] | b"\n\r\n" => "",
                [.., b'\n'] => "\n",
                _ => "\n\n",
            };
            this.add([gap, text].concat().as_bytes())
        })
    }

    /// If the file ends with the paragraph `old`, puts `new` in its place, and gives that as it was written: with
    /// blank lines after it, if it is the shorter. The file is never cut, since others may be adding to it.
    ///
    /// # Errors
    /// The disk fails or is full.
    pub fn revise_paragraph(&mut self, old: &str, new: &str) -> Result<Option<String>, Error> {
        let new = format!("{new}{}", "\n".repeat(old.len().saturating_sub(new.len())));
        let start = self.locked(|this| {
            let length = this.file.metadata()?.len();
            if this.end(old.len() as u64)? != old.as_bytes() {
                return Ok(None);
            }
            // The room is taken first, so that a full disk leaves the old text whole.
            this.add(&vec![b'\n'; new.len() - old.len()])?;
            let start = length - old.len() as u64;
            Ok((this.file.stream_position()? == start + new.len() as u64).then_some(start))
        })?;
        let Some(start) = start else { return Ok(None) };
        let written = File::options().write(true).open(&self.path).and_then(|mut file| {
            file.seek(SeekFrom::Start(start))?;
            file.write_all(new.as_bytes())
        });
        written.map_err(|error| Fault::Io(error).at(&self.path))?;
        Ok(Some(new))
    }

    fn locked<T>(&mut self, work: impl FnOnce(&mut Self) -> io::Result<T>) -> Result<T, Error> {
        let takes_turn = self.sharing == Sharing::InTurn;
        let done = if takes_turn { self.lock().and_then(|()| work(self)) } else { work(self) };
        if takes_turn {
            let _ = self.file.unlock();
        }
        done.map_err(|error| Fault::Io(error).at(&self.path))
    }

    fn lock(&mut self) -> io::Result<()> {
        // Where the file system has no locks, appending alone keeps the writers apart.
        let _ = self.file.lock();
        // An editor may have saved a new file under this name, and what went to the old one would be lost.
        if Handle::from_path(&self.path).ok() != Some(Handle::from_file(self.file.try_clone()?)?) {
            self.file = open(&self.path)?;
            let _ = self.file.lock();
        }
        Ok(())
    }

    /// The last bytes, up to `most`.
    fn end(&mut self, most: u64) -> io::Result<Vec<u8>> {
        let (length, mut bytes) = (self.file.metadata()?.len(), Vec::new());
        if self.sharing != Sharing::Stream {
            self.file.seek(SeekFrom::Start(length.saturating_sub(most)))?;
            (&self.file).take(length.min(most)).read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    }

    /// One write, so that nobody's bytes come between. If it falls short, it is taken back.
    fn add(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.sharing == Sharing::Stream {
            return self.file.write_all(bytes);
        }
        let written = self.file.write(bytes)?;
        if written < bytes.len() {
            let end = self.file.stream_position()?;
            self.file.set_len(end - written as u64)?;
            return Err(io::ErrorKind::StorageFull.into());
        }
        Ok(())
    }
}

fn open(path: &Path) -> io::Result<File> {
    File::options().read(true).append(true).create(true).open(path)
}
