//! A labelled position, as the network sees it.

use lossage_core::unstable::layout::{Men, View};
use lossage_core::{Bitboard, Piece, Position, Square};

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
        let (mut by_square, mut occupied) = ([0_u8; 64], 0_u64);
        for square in position.occupied() {
            let feature = position.piece_at(square).map_or(0, |piece| ours.feature(piece, square));
            by_square[feature % 64] = (feature / 64) as u8;
            occupied |= 1 << (feature % 64);
        }
        let squares = Bitboard::from_bits(occupied).into_iter().zip((0..128).step_by(4));
        let men = squares.fold(0, |men, (square, shift)| men | u128::from(by_square[square.index()]) << shift);
        let to_other_view = ours.feature(Piece::WhitePawn, Square::A1) ^ theirs.feature(Piece::WhitePawn, Square::A1);
        Self { occupied, men: men.to_le_bytes(), target, to_other_view: to_other_view as u16 }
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

/// The man on each square, with the side to move as White.
#[inline(always)]
pub(super) fn board(features: &[u16]) -> [Option<Piece>; 64] {
    let mut board = [None; 64];
    for &feature in features {
        board[usize::from(feature % 64)] = Piece::ALL.get(usize::from(feature / 64)).copied();
    }
    board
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
