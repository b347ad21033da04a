//! Files that appear whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::{Error, Fault, Target, handle, input_handle, is_same};

/// Which file an [`Output`] may take the place of. It is never one that is read-only.
#[derive(Clone, Copy, Debug)]
pub enum Replace {
    /// None.
    Nothing,
    /// An empty one, or one that this function recognises as Lossage's own work that can be made again.
    Own(fn(&Path) -> bool),
    /// Any, as `--overwrite` asks.
    Anything,
}

impl Replace {
    /// This rule, unless the user has said `--overwrite`.
    pub fn or_overwrite(self, overwrite: bool) -> Self {
        if overwrite { Self::Anything } else { self }
    }
}

/// A file to be written. Making this before the work finds a bad path early, and leaves no trace.
#[derive(Clone, Debug)]
pub struct Output {
    path: PathBuf,
    replace: Replace,
}

impl Output {
    /// Checks that `path` can be written.
    ///
    /// # Errors
    /// It holds a file that may not be replaced, or its folder cannot be written.
    pub fn new(path: &Path, replace: Replace) -> Result<Self, Error> {
        let output = Self { path: path.to_owned(), replace };
        output.spool()?;
        Ok(output)
    }

    /// A file without a name, on the same disk, for long work to gather its results in. A kill leaves nothing of it.
    ///
    /// # Errors
    /// As [`Self::new`].
    pub fn spool(&self) -> Result<File, Error> {
        let spool = self.target().and_then(|target| match target {
            Target::Stream => Ok(tempfile::tempfile()?),
            _ => Ok(tempfile::tempfile_in(folder(&self.destination())).map_err(without_path)?),
        });
        spool.map_err(|fault| fault.at(&self.path))
    }

    /// Checks that this is neither `input` nor where standard output goes, under any name. `-` is standard input.
    ///
    /// # Errors
    /// It is one of them.
    pub fn apart_from(self, input: &Path) -> Result<Self, Error> {
        if is_same(handle(&self.path), input_handle(input)) {
            return Err(Fault::IsInput.at(&self.path));
        }
        if is_same(handle(&self.path), Handle::stdout().ok()) {
            return Err(Fault::IsStandardOutput.at(&self.path));
        }
        Ok(self)
    }

    /// The file, as the user named it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Makes `bytes` the file's contents.
    ///
    /// # Errors
    /// As [`Self::write_with`].
    pub fn write(&self, bytes: &[u8]) -> Result<(), Error> {
        self.write_with(|file| file.write_all(bytes))
    }

    /// Has `fill` write a draft beside the file, which then takes the file's name and permissions in one step. A kill
    /// during `fill` leaves the draft behind, so long work belongs before this call.
    ///
    /// # Errors
    /// `fill` or the disk fails, or a file that may not be replaced has appeared.
    pub fn write_with(&self, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), Error> {
        self.draft_and_rename(fill).map_err(|fault| fault.at(&self.path))
    }

    fn draft_and_rename(&self, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), Fault> {
        let target = self.target()?;
        if matches!(target, Target::Stream) {
            return Ok(fill(&mut File::options().write(true).open(&self.path)?)?);
        }
        let destination = self.destination();
        // Made this way it has the permissions of any new file, not the private ones of a temporary file.
        let make = |path: &Path| File::create_new(path);
        let mut draft = tempfile::Builder::new().prefix(".lossage-").make_in(folder(&destination), make)?;
        if let Target::File(old) = &target {
            inherit(draft.as_file(), old)?;
        }
        fill(draft.as_file_mut())?;
        draft.as_file().sync_all()?;
        match draft.persist_noclobber(&destination) {
            Ok(_) => Ok(()),
            // What stands there may have changed meanwhile, so it is judged again.
            Err(taken) => {
                self.target().and_then(|_| Ok(taken.file.persist(&destination).map(drop).map_err(|e| e.error)?))
            }
        }
    }

    fn target(&self) -> Result<Target, Fault> {
        if matches!(self.replace, Replace::Nothing) && self.path.exists() {
            return Err(Fault::Exists);
        }
        let target = Target::at(&self.path)?;
        if let Target::File(old) = &target {
            if matches!(self.replace, Replace::Own(is_own) if old.len() > 0 && !is_own(&self.path)) {
                return Err(Fault::Foreign);
            }
            // A rename asks only the folder, and would replace another user's file.
            File::options().append(true).open(&self.path)?;
        }
        Ok(target)
    }

    /// A symbolic link stays, and the file that it names is written, even if that is yet to be made.
    fn destination(&self) -> PathBuf {
        const MOST_LINKS: usize = 40;
        let follow = |path: &PathBuf| Some(folder(path).join(fs::read_link(path).ok()?));
        std::iter::successors(Some(self.path.clone()), follow).take(MOST_LINKS).last().unwrap_or_default()
    }
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The name of a temporary file would only puzzle the user.
#[allow(clippy::needless_pass_by_value, reason = "for map_err")]
fn without_path(error: io::Error) -> io::Error {
    match error.kind() {
        io::ErrorKind::NotFound => io::Error::new(error.kind(), "its folder does not exist"),
        kind => kind.into(),
    }
}

fn inherit(draft: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only a superuser may give a file away, but a member of its group may keep that.
        let _ = fchown(draft, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(draft, None, Some(old.gid())));
    }
    draft.set_permissions(old.permissions())
}
