//! From games to labelled positions.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;
use lossage_core::unstable::layout::{Men, View};
use lossage_core::{Bitboard, Piece, Position, Square};
use rayon::prelude::*;

use super::{Labelling, Relabelling};
use crate::files::Contents;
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

/// A position and its label in 32 bytes, with the men as the side to move sees them.
#[derive(Clone, Copy)]
pub(crate) struct Sample {
    occupied: u64,
    /// Four bits for each man, in the order of the squares.
    men: [u8; 16],
    /// The expected score that the network should give, from 0 to 1.
    pub(super) target: f32,
    /// Turns a feature of the side to move into the same man's feature for the other side.
    pub(super) to_other_view: u16,
}

impl Sample {
    pub(super) fn new(position: &Position, target: f32) -> Self {
        let us = position.side_to_move();
        let (ours, theirs) = (View::new(us, position.king(us)), View::new(!us, position.king(!us)));
        let features =
            || position.occupied().into_iter().filter_map(|at| Some(ours.feature(position.piece_at(at)?, at)));
        let occupied = features().fold(0_u64, |occupied, feature| occupied | 1 << (feature % 64));
        let mut men = [0; 16];
        for feature in features() {
            let place = (occupied & ((1 << (feature % 64)) - 1)).count_ones() as usize;
            men[place / 2] |= ((feature / 64) as u8) << (place % 2 * 4);
        }
        let to_other_view = ours.feature(Piece::WhitePawn, Square::A1) ^ theirs.feature(Piece::WhitePawn, Square::A1);
        Self { occupied, men, target, to_other_view: to_other_view as u16 }
    }

    #[inline(always)]
    pub(super) fn features<'a>(&self, buffer: &'a mut [u16; 32]) -> &'a [u16] {
        let (mut occupied, mut men) = (self.occupied, u128::from_le_bytes(self.men));
        let features = &mut buffer[..occupied.count_ones() as usize];
        for feature in features.iter_mut() {
            *feature = (men as u16 & 15) * 64 + occupied.trailing_zeros() as u16;
            occupied &= occupied - 1;
            men >>= 4;
        }
        features
    }
}

/// The men that some features stand for, with the side to move as White.
#[inline(always)]
pub(super) fn men(features: &[u16]) -> Men {
    let mut by_man = [0_u64; 16];
    for &feature in features {
        by_man[usize::from(feature / 64 % 16)] |= 1 << (feature % 64);
    }
    let mut men = Men::default();
    for (man, &squares) in by_man[..12].iter().enumerate() {
        men.kinds[man / 2] |= Bitboard::from_bits(squares);
        men.colors[man % 2] |= Bitboard::from_bits(squares);
    }
    men
}
