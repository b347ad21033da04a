//! From games to labelled positions.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;
use rayon::prelude::*;

use super::{Labelling, Relabelling, Sample};
use crate::game_file::Contents;
use crate::record::{GameId, Record};

/// One game in so many is held out. Whole games, because neighbouring positions give each other away.
const HELD_OUT: u64 = 67;

#[derive(Default)]
pub(crate) struct Dataset {
    pub(crate) training: Vec<Sample>,
    pub(crate) held_out: Vec<Sample>,
}

impl Dataset {
    /// Reads all files. A game that is in several of them counts once.
    pub(crate) fn load(
        paths: &[PathBuf],
        labelling: Labelling,
        relabelling: Option<Relabelling>,
    ) -> anyhow::Result<Self> {
        let mut data = Self::default();
        let mut seen = HashSet::new();
        for path in paths {
            let contents = Contents::read(path)?;
            for stretch in &contents.damage {
                writeln!(io::stderr(), "{}: bytes {stretch:?} are torn or damaged, and are skipped", path.display())?;
            }
            let is_new = |bytes: &&[u8]| seen.insert((GameId::read(bytes).map(|(id, _)| id), crc32fast::hash(bytes)));
            let records: Vec<&[u8]> = contents.records().filter(is_new).collect();
            for chunk in records.chunks(4096) {
                let label = |record: Record| (record.id, labelling.samples(&record, relabelling));
                let games: Option<Vec<_>> =
                    chunk.par_iter().map(|bytes| Record::from_bytes(bytes).map(label)).collect();
                for (id, samples) in games.ok_or_else(|| anyhow::anyhow!("{}: a game is illegal", path.display()))? {
                    let held_out = id.number % HELD_OUT == HELD_OUT - 1;
                    if held_out { &mut data.held_out } else { &mut data.training }.extend(samples);
                }
            }
        }
        ensure!(!data.training.is_empty(), "the files hold no position to train on");
        Ok(data)
    }
}
