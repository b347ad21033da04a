//! Files of networks, and of self-play games: a header, then records that each carry their length and a checksum.
//!
//! Records are only ever appended, so a kill can tear only the last. A header may recur, so files join by `cat`.

use std::fs;
use std::fs::File;
use std::io::{self, Read, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, bail, ensure};
use lossage_core::Network;
use lossage_core::unstable::layout::Weights;
use lossage_files::{Output, Replace};

use crate::record::{GameId, Record};

const MAGIC: &[u8; 8] = b"LOSSGAME";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = MAGIC.len() + 4;

/// The contents of a file, and where its records are.
pub(crate) struct Contents {
    bytes: Vec<u8>,
    records: Vec<Range<usize>>,
    /// The stretches that hold no intact record.
    pub(crate) damage: Vec<Range<usize>>,
}

impl Contents {
    pub(crate) fn read(path: &Path) -> anyhow::Result<Self> {
        fs::read(path).map_err(Into::into).and_then(Self::parse).with_context(|| path.display().to_string())
    }

    /// The same, with a line on standard error for each stretch that is skipped.
    pub(crate) fn read_and_warn(path: &Path) -> anyhow::Result<Self> {
        let contents = Self::read(path)?;
        for stretch in &contents.damage {
            writeln!(io::stderr(), "{}: bytes {stretch:?} are torn or damaged, and are skipped", path.display())?;
        }
        Ok(contents)
    }

    fn parse(bytes: Vec<u8>) -> anyhow::Result<Self> {
        ensure!(MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]), "not a file of Lossage's self-play games");
        let (mut records, mut damage) = (Vec::new(), Vec::<Range<usize>>::new());
        let mut at = 0;
        while at < bytes.len() {
            if let Some(version) = bytes[at..].strip_prefix(MAGIC).and_then(<[u8]>::first_chunk) {
                match u32::from_le_bytes(*version) {
                    VERSION => at += HEADER_BYTES,
                    other => bail!("byte {at}: games of format version {other}, and this release reads {VERSION}"),
                }
            } else if let Some(length) = intact_record(&bytes[at..]) {
                records.push(at + 2..at + 2 + length);
                at += 2 + length + 4;
            } else {
                match damage.last_mut() {
                    Some(stretch) if stretch.end == at => stretch.end += 1,
                    _ => damage.push(at..at + 1),
                }
                at += 1;
            }
        }
        Ok(Self { bytes, records, damage })
    }

    pub(crate) fn records(&self) -> impl Iterator<Item = &[u8]> {
        self.records.iter().map(|range| &self.bytes[range.clone()])
    }
}

/// The length of the record at the start of `bytes`, if it is whole.
fn intact_record(bytes: &[u8]) -> Option<usize> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (record, rest) = rest.split_at_checked(u16::from_le_bytes(*length).into())?;
    (!record.is_empty() && crc32fast::hash(record).to_le_bytes() == *rest.first_chunk()?).then_some(record.len())
}

/// Adds games to a file, which it holds a lock on.
pub(crate) struct Appender(Mutex<lossage_files::Appender>);

impl Appender {
    /// Opens or creates the file, and gives the games that it has. A torn record stays where it is: readers skip it.
    pub(crate) fn open(path: &Path) -> anyhow::Result<(Self, Vec<GameId>)> {
        // The contents are judged as they are parsed.
        let mut file = lossage_files::Appender::open(path, "games", |_| true)?.claim()?;
        let contents = Contents::parse(file.read()?).with_context(|| path.display().to_string())?;
        let header = [MAGIC.as_slice(), &VERSION.to_le_bytes()].concat();
        file.append(header.get(contents.bytes.len()..).unwrap_or_default())?;
        let present = contents.records().filter_map(GameId::read).map(|(id, _)| id).collect();
        Ok((Self(Mutex::new(file)), present))
    }

    pub(crate) fn append(&self, record: &Record) -> anyhow::Result<()> {
        let bytes = record.to_bytes();
        let length = u16::try_from(bytes.len()).context("a game is too long to store")?;
        let framed = [&length.to_le_bytes(), bytes.as_slice(), &crc32fast::hash(&bytes).to_le_bytes()].concat();
        Ok(self.0.lock().unwrap_or_else(PoisonError::into_inner).append(&framed)?)
    }
}

fn read_network<T>(path: &Path, parse: fn(&[u8]) -> Result<T, lossage_core::NetworkError>) -> anyhow::Result<T> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(Network::MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map_err(anyhow::Error::from).and_then(|_| Ok(parse(&bytes)?)).with_context(|| path.display().to_string())
}

/// The network in a file, or the built-in one.
pub(crate) fn load_network(path: Option<&Path>) -> anyhow::Result<Network> {
    path.map_or_else(|| Ok(Network::default()), |path| read_network(path, Network::from_bytes))
}

pub(crate) fn load_weights(path: &Path) -> anyhow::Result<Weights> {
    read_network(path, Weights::from_bytes)
}

/// Where a network is to go. It replaces an earlier network, and any other file only if the user has said so.
pub(crate) fn network_output(path: &Path, overwrite: bool) -> anyhow::Result<Output> {
    Ok(Output::new(path, Replace::Own(|path| load_weights(path).is_ok()).or_overwrite(overwrite))?)
}
