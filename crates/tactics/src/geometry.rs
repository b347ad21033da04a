//! How men and squares bear on each other, as bitboards.

use lossage_core::{Bitboard, Color, Move, PieceKind, Position, Square, attacks};

/// The change of rank when a pawn of this colour steps.
pub(crate) const fn forward(color: Color) -> i8 {
    match color {
        Color::White => 1,
        Color::Black => -1,
    }
}

/// How much more material `color` has than its opponent.
pub(crate) fn balance(position: &Position, color: Color) -> i32 {
    position.material(position.by_color(color)) - position.material(position.by_color(!color))
}

/// How many men there are besides the kings and the pawns.
pub(crate) fn pieces(position: &Position) -> usize {
    position.occupied().len() - position.by_kind(PieceKind::Pawn).len() - 2
}

/// The opponents of `color` that attack `square` when only the men on `occupied` are left.
pub(crate) fn enemy_attackers(position: &Position, color: Color, square: Square, occupied: Bitboard) -> Bitboard {
    position.attackers(square, occupied) & position.by_color(!color)
}

/// The men of the same colour as the man on `square`; none if it is vacant.
pub(crate) fn friends(position: &Position, square: Square) -> Bitboard {
    position.piece_at(square).map_or(Bitboard::EMPTY, |piece| position.by_color(piece.color()))
}

/// The squares that the man on `square` attacks or defends.
pub(crate) fn reach(position: &Position, square: Square) -> Bitboard {
    position.piece_at(square).map_or(Bitboard::EMPTY, |piece| attacks::of(piece, square, position.occupied()))
}

/// The squares that the men of `color` attack or defend.
pub(crate) fn controlled_by(position: &Position, color: Color) -> Bitboard {
    let (men, occupied) = (position.by_color(color), position.occupied());
    union(position.pieces(color, PieceKind::Pawn).into_iter().map(|from| attacks::pawn(color, from)))
        | union(position.pieces(color, PieceKind::Knight).into_iter().map(attacks::knight))
        | union((men & position.diagonal_sliders()).into_iter().map(|from| attacks::bishop(from, occupied)))
        | union((men & position.straight_sliders()).into_iter().map(|from| attacks::rook(from, occupied)))
        | attacks::king(position.king(color))
}

pub(crate) fn union(sets: impl Iterator<Item = Bitboard>) -> Bitboard {
    sets.fold(Bitboard::EMPTY, |all, set| all | set)
}

/// The men of both sides that attack or defend `square`.
pub(crate) fn bearing_on(position: &Position, square: Square) -> Bitboard {
    position.attackers(square, position.occupied())
}

/// Whether a man has no defender, not even one that stands behind an attacker.
pub(crate) fn is_loose(position: &Position, square: Square) -> bool {
    let friends = friends(position, square);
    let attackers = bearing_on(position, square) & !friends;
    friends.any() && (position.attackers(square, position.occupied() ^ attackers) & friends).is_empty()
}

/// The man that the slider on `viewer` would reach if the man on `front` left.
pub(crate) fn behind(position: &Position, front: Square, viewer: Square) -> Bitboard {
    let Some(piece) = position.piece_at(viewer) else { return Bitboard::EMPTY };
    attacks::of(piece, viewer, position.occupied() & !front.bitboard()) & !reach(position, viewer) & position.occupied()
}

/// The men that the man on `pinner` pins to their king.
pub(crate) fn pinned_by(position: &Position, pinner: Square) -> Bitboard {
    let enemies = position.occupied() & !friends(position, pinner);
    let king = enemies & position.by_kind(PieceKind::King);
    (reach(position, pinner) & enemies)
        .into_iter()
        .filter(|&front| (behind(position, front, pinner) & king).any())
        .collect()
}

/// The man that pins the man on `square` to its king, if any.
pub(crate) fn pinner(position: &Position, square: Square) -> Bitboard {
    let attackers = bearing_on(position, square) & !friends(position, square);
    attackers.into_iter().filter(|&attacker| pinned_by(position, attacker).contains(square)).collect()
}

/// The two or three squares next to a man that lie toward the enemy's side.
pub(crate) fn in_front(position: &Position, square: Square) -> Bitboard {
    let ahead = position.piece_at(square).and_then(|piece| square.offset(0, forward(piece.color())));
    ahead.map_or(Bitboard::EMPTY, |ahead| ahead.rank().bitboard() & attacks::king(square))
}

/// Where the man that moves ends up: the king, in castling.
pub(crate) fn destination(mv: Move) -> Square {
    mv.castling().map_or(mv.to(), |side| side.king_destination(mv.from().rank()))
}

/// From where to where each man goes in a move: two men in castling.
pub(crate) fn journeys(mv: Move) -> impl Iterator<Item = (Square, Square)> {
    let rook = mv.castling().map(|side| (mv.to(), side.rook_destination(mv.from().rank())));
    std::iter::once((mv.from(), destination(mv))).chain(rook)
}

/// Where the man on `square` stood before a move.
pub(crate) fn step_back(square: Square, mv: Move) -> Square {
    journeys(mv).find(|&(_, to)| to == square).map_or(square, |(from, _)| from)
}

/// The square of the man that a move takes.
pub(crate) fn victim_square(mv: Move) -> Option<Square> {
    let rank = if mv.is_en_passant() { mv.from().rank() } else { mv.to().rank() };
    mv.is_capture().then_some(Square::new(mv.to().file(), rank))
}

/// Whether a capture gains something, and takes a man worth half of `gain` or more.
pub(crate) fn is_decisive(position: &Position, mv: Move, gain: i32) -> bool {
    let victim = victim_square(mv).map_or(0, |square| position.material(square.bitboard()));
    2 * victim >= gain.max(1) && position.exchange_value(mv) > 0
}
