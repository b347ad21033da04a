//! Where one man could go, were it its turn. The move generator cannot say: a side in check may not pass.

use lossage_core::{Bitboard, CastlingSide, Color, PieceKind, Position, Rank, Square, attacks};

use crate::geometry::{enemy_attackers, forward};

pub(crate) fn destinations(position: &Position, from: Square, pinned: Bitboard) -> Bitboard {
    let Some(piece) = position.piece_at(from) else { return Bitboard::EMPTY };
    let color = piece.color();
    let king = position.king(color);
    let mut allowed = !(position.by_color(color) | position.by_kind(PieceKind::King));
    if from == king {
        let rest = position.occupied() ^ king.bitboard();
        let steps = (attacks::king(king) & allowed).into_iter();
        let steps = steps.filter(|&to| enemy_attackers(position, color, to, rest).is_empty());
        return steps.chain(CastlingSide::ALL.into_iter().filter_map(|side| castling(position, color, side))).collect();
    }
    if pinned.contains(from) {
        allowed &= attacks::line(king, from);
    }
    for checker in position.checkers() & position.by_color(!color) {
        allowed &= attacks::between(king, checker) | checker.bitboard();
    }
    match piece.kind() {
        PieceKind::Pawn => pawn_steps(position, color, from) & allowed | en_passant(position, from),
        _ => attacks::of(piece, from, position.occupied()) & allowed,
    }
}

fn pawn_steps(position: &Position, color: Color, from: Square) -> Bitboard {
    let step = |square: Square| square.offset(0, forward(color)).filter(|&to| position.piece_at(to).is_none());
    let single = step(from);
    let double = single.filter(|_| from.rank() == Rank::Second.relative_to(color)).and_then(step);
    attacks::pawn(color, from) & position.by_color(!color) | single.into_iter().chain(double).collect()
}

fn en_passant(position: &Position, from: Square) -> Bitboard {
    if position.en_passant().is_none() {
        return Bitboard::EMPTY;
    }
    position.legal_moves().iter().filter(|mv| mv.is_en_passant() && mv.from() == from).map(|mv| mv.to()).collect()
}

/// Where castling takes the king, if it is legal and the king moves at all.
fn castling(position: &Position, color: Color, side: CastlingSide) -> Option<Square> {
    let (king, rook) = (position.king(color), position.castling_rook(color, side)?);
    let span = |from: Square, to: Square| attacks::between(from, to) | from.bitboard() | to.bitboard();
    let destination = side.king_destination(king.rank());
    let others = position.occupied() ^ king.bitboard() ^ rook.bitboard();
    let path = span(king, destination);
    let is_clear = ((path | span(rook, side.rook_destination(king.rank()))) & others).is_empty();
    let is_safe = || path.into_iter().all(|square| enemy_attackers(position, color, square, others).is_empty());
    (destination != king && is_clear && is_safe()).then_some(destination)
}
