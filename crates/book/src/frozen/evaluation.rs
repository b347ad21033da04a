//! The index: an evaluation to a meaningless number of places, spread over the bytes of a book.

use lossage_core::{Bitboard, CastlingSide, Color, Piece, PieceKind, Position, Square, attacks};

use super::mix;

/// The binary places after the centipawn.
const PLACES: u32 = 44;
/// By kind of man, in centipawns.
pub(super) const MATERIAL: [i64; 6] = [100, 320, 330, 500, 950, 0];
/// For each square that a piece attacks and no friend holds.
const MOBILITY: [(PieceKind, i64); 4] =
    [(PieceKind::Knight, 2), (PieceKind::Bishop, 3), (PieceKind::Rook, 2), (PieceKind::Queen, 1)];
/// The plain scaling covers this many centipawns either way: about one whole army.
const PLAIN_RANGE: i128 = 4096;

/// The worth of a position to White, in units of 2<sup>-44</sup> centipawns.
#[derive(Clone, Copy)]
pub(crate) struct Evaluation(i64);

/// Something that a side has. Its number gives its weight a fraction of its own.
#[derive(Clone, Copy)]
enum Term {
    Man(PieceKind, Square),
    Mobility(PieceKind),
    CastlingRook(Square),
    EnPassant(Square),
    OpenRook,
    DoubledPawn,
    BishopPair,
    Turn,
}

/// The meaningless places of each term's weight, for White and for Black.
static FRACTIONS: [i64; 2 * (Term::Turn.number() + 1)] = {
    let (mut fractions, mut index) = ([0; _], 0);
    while index < fractions.len() {
        fractions[index] = (mix(index as u64) >> (64 - PLACES)) as i64;
        index += 1;
    }
    fractions
};

impl Term {
    const fn number(self) -> usize {
        match self {
            Self::Man(kind, square) => 64 * kind.index() + square.index(),
            Self::Mobility(kind) => 384 + kind.index(),
            Self::CastlingRook(square) => 392 + square.file().index(),
            Self::EnPassant(square) => 400 + square.file().index(),
            Self::OpenRook => 408,
            Self::DoubledPawn => 409,
            Self::BishopPair => 410,
            Self::Turn => 411,
        }
    }

    /// The sides have different fractions, or else all symmetrical positions would be worth the same.
    const fn weight(self, side: Color, centipawns: i64) -> i64 {
        (centipawns << PLACES) + FRACTIONS[2 * self.number() + side.index()]
    }
}

impl Evaluation {
    pub(crate) fn of(position: &Position) -> Self {
        let total =
            |side| men(position, side) + mobility(position, side) + structure(position, side) + rights(position, side);
        Self(total(Color::White) - total(Color::Black))
    }

    /// The worth to one side in whole centipawns, rounded down.
    pub(super) fn centipawns_for(self, side: Color) -> i64 {
        (if side == Color::White { self.0 } else { -self.0 }) >> PLACES
    }

    /// The byte of this position among `size`. Mixing spreads the crowd around equality over the whole book.
    pub(crate) fn slot(self, size: u64) -> u64 {
        ((u128::from(mix(self.0 as u64)) * u128::from(size)) >> 64) as u64
    }

    /// Eight bits that owe nothing to the slot. A book uses the highest few.
    pub(crate) fn check(self) -> u8 {
        (mix(mix(self.0 as u64)) >> 56) as u8
    }

    /// The slot that scaling alone would give. Only an audit uses it, for comparison.
    pub(crate) fn plain_slot(self, size: u64) -> u64 {
        let range = PLAIN_RANGE << PLACES;
        ((i128::from(self.0).clamp(-range, range - 1) + range) * i128::from(size) / (2 * range)) as u64
    }
}

fn men(position: &Position, side: Color) -> i64 {
    let faces_queen = position.pieces(!side, PieceKind::Queen).any();
    let mut total = 0;
    for kind in PieceKind::ALL {
        for square in position.pieces(side, kind) {
            let worth = MATERIAL[kind.index()] + placement(kind, square.relative_to(side), faces_queen);
            total += Term::Man(kind, square).weight(side, worth);
        }
    }
    total
}

fn mobility(position: &Position, side: Color) -> i64 {
    let mut total = 0;
    for (kind, centipawns) in MOBILITY {
        let reach =
            |from| count(attacks::of(Piece::new(side, kind), from, position.occupied()) & !position.by_color(side));
        let squares: i64 = position.pieces(side, kind).into_iter().map(reach).sum();
        total += squares * Term::Mobility(kind).weight(side, centipawns);
    }
    total
}

/// For a white man.
fn placement(kind: PieceKind, square: Square, faces_queen: bool) -> i64 {
    let (file, rank) = (square.file().index() as i64, square.rank().index() as i64);
    let inwards = file.min(7 - file);
    let centre = inwards + rank.min(7 - rank);
    match kind {
        PieceKind::Pawn => 4 * inwards * (rank - 1).min(2) + 8 * (rank - 3).max(0).pow(2),
        PieceKind::Knight => 5 * centre,
        PieceKind::Bishop => 2 * centre + 10 * rank.min(1),
        PieceKind::Rook => 4 * inwards + 15 * i64::from(rank == 6),
        PieceKind::Queen => centre,
        PieceKind::King if faces_queen => -5 * inwards - 10 * rank,
        PieceKind::King => 6 * centre,
    }
}

fn structure(position: &Position, side: Color) -> i64 {
    let pawns = position.pieces(side, PieceKind::Pawn);
    let pawn_files = pawns.into_iter().fold(Bitboard::EMPTY, |files, pawn| files | pawn.file().bitboard());
    let has_pair = position.pieces(side, PieceKind::Bishop).has_several();
    count(position.pieces(side, PieceKind::Rook) & !pawn_files) * Term::OpenRook.weight(side, 12)
        + (count(pawns) - count(pawn_files) / 8) * Term::DoubledPawn.weight(side, -10)
        + i64::from(has_pair) * Term::BishopPair.weight(side, 20)
}

fn rights(position: &Position, side: Color) -> i64 {
    let rooks = CastlingSide::ALL.into_iter().filter_map(|wing| position.castling_rook(side, wing));
    let mut total = rooks.map(|rook| Term::CastlingRook(rook).weight(side, 12)).sum();
    if position.side_to_move() == side {
        total += Term::Turn.weight(side, 10);
        total += position.en_passant().map_or(0, |square| Term::EnPassant(square).weight(side, 5));
    }
    total
}

fn count(squares: Bitboard) -> i64 {
    squares.len() as i64
}
