//! What a written move says about its man and its squares, in any notation.

use lossage_core::{Bitboard, CastlingSide, Color, Move, Piece, PieceKind, Position, Square, attacks};

const PROMOTIONS: [PieceKind; 4] = [PieceKind::Queen, PieceKind::Rook, PieceKind::Bishop, PieceKind::Knight];

/// The moves of one kind of man from some squares to some others. Castling is not among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pattern {
    pub(crate) kind: PieceKind,
    pub(crate) from: Bitboard,
    pub(crate) to: Bitboard,
    /// Where it is not given, every promotion fits.
    pub(crate) promotion: Option<PieceKind>,
}

impl Pattern {
    /// Visits the legal moves that fit. They are found backwards from the destination, with no list of all moves.
    #[inline]
    pub(crate) fn for_each_move(&self, position: &Position, mut visit: impl FnMut(Move)) {
        let us = position.side_to_move();
        let men = position.pieces(us, self.kind) & self.from;
        for to in self.to & !position.by_color(us) {
            let promotes = self.kind == PieceKind::Pawn && Bitboard::BACK_RANKS.contains(to);
            for from in men & origins(us, self.kind, to, position.occupied()) {
                if promotes && self.promotion.is_none() {
                    PROMOTIONS
                        .iter()
                        .filter_map(|&kind| position.legal_move(from, to, Some(kind)))
                        .for_each(&mut visit);
                } else if let Some(mv) = position.legal_move(from, to, self.promotion) {
                    visit(mv);
                }
            }
        }
    }

    pub(crate) fn is_possible(&self, position: &Position) -> bool {
        !self.moves(position).is_empty()
    }

    pub(crate) fn moves(&self, position: &Position) -> Vec<Move> {
        let mut moves = Vec::new();
        self.for_each_move(position, |mv| moves.push(mv));
        moves
    }
}

/// The squares that a man might come from. For a pawn these are its steps and its captures alike.
#[inline]
pub(crate) fn origins(color: Color, kind: PieceKind, to: Square, occupied: Bitboard) -> Bitboard {
    let attackers = attacks::of(Piece::new(!color, kind), to, occupied);
    if kind != PieceKind::Pawn {
        return attackers;
    }
    let to = to.bitboard().bits();
    attackers | Bitboard::from_bits(if color == Color::White { to >> 8 | to >> 16 } else { to << 8 | to << 16 })
}

pub(crate) fn castling_move(position: &Position, side: CastlingSide) -> Option<Move> {
    let us = position.side_to_move();
    position.legal_move(position.king(us), position.castling_rook(us, side)?, None)
}

/// The kind of the man that a legal move moves.
pub(crate) fn mover(position: &Position, mv: Move) -> PieceKind {
    position.piece_at(mv.from()).map_or(PieceKind::King, Piece::kind)
}
