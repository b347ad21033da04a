//! Networks on disk.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::Context;
use lossage_core::Network;
use lossage_core::unstable::layout::Weights;

fn read<T>(path: &Path, parse: fn(&[u8]) -> Result<T, lossage_core::NetworkError>) -> anyhow::Result<T> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(Network::MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map_err(anyhow::Error::from).and_then(|_| Ok(parse(&bytes)?)).with_context(|| path.display().to_string())
}

/// The network in a file, or the built-in one.
pub(crate) fn load(path: Option<&Path>) -> anyhow::Result<Network> {
    path.map_or_else(|| Ok(Network::default()), |path| read(path, Network::from_bytes))
}

pub(crate) fn load_weights(path: &Path) -> anyhow::Result<Weights> {
    read(path, Weights::from_bytes)
}

/// A file that appears whole or not at all. Creating it before the work finds a bad path early.
pub(crate) struct Pending<'a> {
    path: &'a Path,
    file: tempfile::NamedTempFile,
}

impl<'a> Pending<'a> {
    pub(crate) fn create(path: &'a Path) -> anyhow::Result<Self> {
        let directory = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let file = tempfile::Builder::new().make_in(directory, |temporary| File::create_new(temporary));
        Ok(Self { path, file: file.with_context(|| path.display().to_string())? })
    }

    pub(crate) fn save(mut self, bytes: &[u8]) -> anyhow::Result<()> {
        let written = self.file.write_all(bytes);
        written.and_then(|()| Ok(self.file.persist(self.path)?)).with_context(|| self.path.display().to_string())?;
        Ok(())
    }
}
