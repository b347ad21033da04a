//! Games with their labels, packed in four bytes a ply, and unpacked a part at a time.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use lossage_core::{Move, Position};
use rayon::prelude::*;

use super::labels::Label;
use super::sample::Sample;
use super::{Labelling, Teacher};
use crate::files::Contents;
use crate::openings::FAMILY;
use crate::record::{GameId, Record};

/// One family of games in so many is held out. Whole families, because positions from one stem give each other away.
const HELD_OUT: u64 = 67;

fn is_held_out(game: GameId) -> bool {
    game.number / FAMILY % HELD_OUT == HELD_OUT - 1
}

struct LabelledGame {
    start: Position,
    /// Each move, and the label of the position before it if that is to be learnt.
    plies: Box<[(Move, Option<Label>)]>,
}

impl LabelledGame {
    fn new(record: &Record, labelling: Labelling, teacher: Option<Teacher>) -> Self {
        let moves = record.moves.iter().map(|&(mv, _)| mv);
        Self { start: record.start, plies: moves.zip(labelling.labels(record, teacher)).collect() }
    }

    fn len(&self) -> usize {
        self.plies.iter().filter(|(_, label)| label.is_some()).count()
    }

    /// The labelled positions, from the `first`, in steps of `stride`.
    fn samples(&self, first: usize, stride: usize) -> impl Iterator<Item = Sample> {
        let (mut position, mut wait) = (self.start, first);
        self.plies.iter().filter_map(move |&(mv, label)| {
            let sample = label.filter(|_| wait == 0).map(|label| Sample::new(&position, label.expected_score()));
            if label.is_some() {
                wait = wait.checked_sub(1).unwrap_or(stride - 1);
            }
            position = position.after(mv);
            sample
        })
    }
}

/// The games in some records of the file at `path`.
pub(crate) fn decode(records: &[&[u8]], path: &Path) -> anyhow::Result<Vec<Record>> {
    let games: Option<_> = records.par_iter().map(|bytes| Record::from_bytes(bytes)).collect();
    games.with_context(|| format!("{}: a game is illegal", path.display()))
}

#[derive(Default)]
pub(crate) struct Dataset {
    training: Vec<LabelledGame>,
    held_out: Vec<LabelledGame>,
}

impl Dataset {
    /// Reads all files. A game that is in several of them counts once.
    pub(crate) fn load(paths: &[PathBuf], labelling: Labelling, teacher: Option<Teacher>) -> anyhow::Result<Self> {
        let mut data = Self::default();
        let mut seen = HashSet::new();
        for path in paths {
            let contents = Contents::read_and_warn(path)?;
            let is_new = |bytes: &&[u8]| seen.insert((GameId::read(bytes).map(|(id, _)| id), crc32fast::hash(bytes)));
            let records: Vec<&[u8]> = contents.records().filter(is_new).collect();
            for chunk in records.chunks(4096) {
                let label = |record: Record| (record.id, LabelledGame::new(&record, labelling, teacher));
                let games: Vec<_> = decode(chunk, path)?.into_par_iter().map(label).collect();
                for (id, game) in games {
                    if is_held_out(id) { &mut data.held_out } else { &mut data.training }.push(game);
                }
            }
        }
        ensure!(data.training.iter().any(|game| game.len() > 0), "the files hold no position to train on");
        Ok(data)
    }

    /// The positions to train on, and those that are held out.
    pub(crate) fn sizes(&self) -> [usize; 2] {
        [&self.training, &self.held_out].map(|games| games.iter().map(LabelledGame::len).sum())
    }

    /// One of so many parts of the positions to train on. Each game is dealt out to all parts, since a network that
    /// sees many positions of one game close together learns that game's luck.
    pub(super) fn part(&self, part: usize, parts: usize) -> Vec<Sample> {
        let games = self.training.par_iter().enumerate();
        games.flat_map_iter(|(number, game)| game.samples((number + part) % parts, parts)).collect()
    }

    pub(super) fn held_out_samples(&self) -> Vec<Sample> {
        self.held_out.iter().flat_map(|game| game.samples(0, 1)).collect()
    }

    pub(crate) fn all_samples(&self) -> Vec<Sample> {
        self.training.iter().chain(&self.held_out).flat_map(|game| game.samples(0, 1)).collect()
    }

    /// Tells this data from any other.
    pub(super) fn checksum(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        for game in &self.training {
            std::hash::Hash::hash(&(game.start.key(), &game.plies), &mut hasher);
        }
        hasher.finalize()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_family_in_so_many_is_held_out_whole() {
        let held_out = (0..HELD_OUT * FAMILY).filter(|&number| is_held_out(GameId { seed: 1, number }));
        assert!(held_out.eq((HELD_OUT - 1) * FAMILY..HELD_OUT * FAMILY));
    }

    #[test]
    fn the_parts_hold_each_position_once() {
        let start = Position::default();
        let mv = start.legal_moves()[0];
        let game = |number: u16| {
            let mut position = start;
            let plies = (0..number).map(|ply| {
                let mv = position.legal_moves().first().copied().unwrap_or(mv);
                position = position.after(mv);
                (mv, (ply % 3 > 0).then(|| Label::new(f32::from(20 * number + ply) / 400.0)))
            });
            LabelledGame { start, plies: plies.collect() }
        };
        let data = Dataset { training: (0..12).map(game).collect(), held_out: Vec::new() };
        let labels = |parts: usize| {
            let mut labels: Vec<f32> =
                (0..parts).flat_map(|part| data.part(part, parts)).map(|one| one.target).collect();
            labels.sort_by(f32::total_cmp);
            labels
        };
        assert_eq!(labels(1).len(), data.sizes()[0]);
        assert!([2, 3, 20].into_iter().all(|parts| labels(parts) == labels(1)));
    }
}
