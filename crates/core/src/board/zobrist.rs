//! Zobrist keys: a position's hash is the exclusive or of a random number for each of its features.

use super::{Bitboard, Piece, Square};

/// A hash of the men, the side to move, the castling rights and a possible en passant capture.
///
/// Its value may change between releases: do not store it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(pub(crate) u64);

/// Four 16-bit hashes of parts of a position, side by side so that one operation updates them all: the pawns,
/// White's pieces, Black's pieces, and the minor pieces with the kings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct StructureKeys(u64);

impl StructureKeys {
    pub(crate) const COUNT: usize = 4;

    #[inline(always)]
    pub(crate) fn toggle(&mut self, piece: Piece, square: Square) {
        const PAWNS: u64 = 0xffff;
        const WHITE: u64 = PAWNS << 16;
        const BLACK: u64 = PAWNS << 32;
        const MINOR: u64 = PAWNS << 48;
        const WHITE_MINOR: u64 = WHITE | MINOR;
        const BLACK_MINOR: u64 = BLACK | MINOR;
        #[rustfmt::skip]
        static PARTS: [u64; 12] = [
            PAWNS, PAWNS, WHITE_MINOR, BLACK_MINOR, WHITE_MINOR, BLACK_MINOR,
            WHITE, BLACK, WHITE, BLACK, WHITE_MINOR, BLACK_MINOR,
        ];
        self.0 ^= man(piece, square) & PARTS[piece.index()];
    }

    #[inline(always)]
    pub(crate) fn part(self, part: usize) -> u16 {
        (self.0 >> (16 * part)) as u16
    }
}

/// The output function of the `SplitMix64` generator.
pub(crate) const fn scramble(seed: u64) -> u64 {
    let mut bits = seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

const CASTLING_ROW: usize = 12;
const EN_PASSANT_ROW: usize = 13;

static NUMBERS: [[u64; 64]; 14] = {
    let mut numbers = [[0; 64]; 14];
    let mut index = 0;
    while index < 14 * 64 {
        numbers[index / 64][index % 64] = scramble(index as u64);
        index += 1;
    }
    numbers
};

pub(crate) const BLACK_TO_MOVE: u64 = scramble(14 * 64);

#[inline(always)]
pub(crate) const fn man(piece: Piece, square: Square) -> u64 {
    NUMBERS[piece.index()][square.index()]
}

#[inline(always)]
pub(crate) fn castling(rooks: Bitboard) -> u64 {
    rooks.into_iter().fold(0, |key, rook| key ^ NUMBERS[CASTLING_ROW][rook.index()])
}

#[inline(always)]
pub(crate) fn en_passant(square: Square) -> u64 {
    NUMBERS[EN_PASSANT_ROW][square.index()]
}
