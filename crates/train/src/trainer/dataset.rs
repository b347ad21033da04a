//! From games to labelled positions.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;
use lossage_core::Score;
use lossage_core::unstable::layout::SCALE;
use rayon::prelude::*;

use super::backpropagation::sigmoid;
use super::{Sample, fraction};
use crate::game_file::Contents;
use crate::record::{GameId, Record};

/// One game in so many is held out. Whole games, because neighbouring positions give each other away.
const HELD_OUT: u64 = 67;
/// Beyond this the score is a mate or a known win, which the network is not asked about.
const DECIDED: i32 = 4_000;

#[derive(Clone, Copy, clap::Args)]
pub(crate) struct Labelling {
    /// The weight of the next position's label beside this position's own score: the λ of TD(λ)
    #[arg(long, default_value_t = 0.75, value_parser = fraction)]
    lookahead: f32,
    /// The weight of the game's result in each label
    #[arg(long, default_value_t = 0.02, value_parser = fraction)]
    result_weight: f32,
}

fn expected_score(score: Score) -> f32 {
    sigmoid(score.centipawns() as f32 / SCALE as f32)
}

impl Labelling {
    /// The quiet positions of a game. Each label looks ahead along the game, with weights that fade.
    fn samples(self, record: &Record) -> Vec<Sample> {
        let mut samples = Vec::with_capacity(record.moves.len());
        let mut later: Option<f32> = None;
        for (position, mv, score) in record.plies().collect::<Vec<_>>().into_iter().rev() {
            let result = record.winner.map_or(0.5, |winner| f32::from(winner == position.side_to_move()));
            let outlook = mix(expected_score(score), later.map_or(result, |theirs| 1.0 - theirs), self.lookahead);
            later = Some(outlook);
            if mv.is_quiet() && !position.in_check() && score.centipawns().abs() < DECIDED {
                samples.push(Sample::new(&position, mix(outlook, result, self.result_weight)));
            }
        }
        samples
    }
}

fn mix(first: f32, second: f32, weight_of_second: f32) -> f32 {
    first + (second - first) * weight_of_second
}

#[derive(Default)]
pub(crate) struct Dataset {
    pub(crate) training: Vec<Sample>,
    pub(crate) held_out: Vec<Sample>,
}

impl Dataset {
    /// Reads all files. A game that is in several of them counts once.
    pub(crate) fn load(paths: &[PathBuf], labelling: Labelling) -> anyhow::Result<Self> {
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
                let label = |record: Record| (record.id, labelling.samples(&record));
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
