//! Networks on disk.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::Context;
use lossage_core::Network;
use lossage_core::unstable::layout::Weights;
use lossage_files::{Output, Replace};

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

/// Where a network is to go. It replaces an earlier network, and any other file only if the user has said so.
pub(crate) fn output(path: &Path, overwrite: bool) -> anyhow::Result<Output> {
    Ok(Output::new(path, Replace::Own(|path| load_weights(path).is_ok()).or_overwrite(overwrite))?)
}
