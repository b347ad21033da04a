//! From the parts of an algebraic move to the legal move that they name.

use lossage_core::{CastlingSide, Move, Piece, PieceKind, Position};

use super::Algebraic;
use super::syntax::{self, Parts};
use crate::pattern::{Pattern, castling_move};
use crate::{Candidates, Illegal, MoveError};

/// Finds the legal move that a text names: standard or long algebraic, coordinates, or a loose form such as `nf3`,
/// `0-0`, `e8Q`, `ed5` or `♘f3`. Marks of capture, check and merit are optional, and are not checked.
///
/// # Errors
/// The text is no move, or fits no legal move, or fits several.
pub fn parse(position: &Position, text: &str) -> Result<Move, MoveError> {
    let text = syntax::in_ascii(text);
    let text = syntax::without_suffixes(text.as_bytes());
    let Some(parts) = syntax::first_reading(text) else {
        return castle(position, syntax::castling_side(text).ok_or(MoveError::Malformed)?);
    };
    resolve(position, parts).or_else(|error| match (&error, syntax::second_reading(text)) {
        (MoveError::Illegal(reason), Some(parts)) => match resolve(position, parts) {
            Err(MoveError::Illegal(other)) if other.nearness() <= reason.nearness() => Err(error),
            second => second,
        },
        _ => Err(error),
    })
}

#[inline]
fn resolve(position: &Position, parts: Parts) -> Result<Move, MoveError> {
    let pattern = pattern(position, parts)?;
    let (mut found, mut count) = (None, 0);
    pattern.for_each_move(position, |mv| (found, count) = (Some(mv), count + 1));
    match found {
        Some(mv) if count == 1 => Ok(mv),
        Some(_) => Err(MoveError::Ambiguous(Candidates::new(position, pattern.moves(position), &Algebraic))),
        None => match castling_by_squares(position, parts, &pattern) {
            Some(side) => castle(position, side),
            None => Err(MoveError::Illegal(Illegal::of_pattern(position, &pattern))),
        },
    }
}

#[inline]
fn pattern(position: &Position, parts: Parts) -> Result<Pattern, MoveError> {
    let us = position.side_to_move();
    let kind = match (parts.kind, parts.origin()) {
        (Some(kind), _) => kind,
        (None, None) => PieceKind::Pawn,
        (None, Some(from)) => (position.piece_at(from).filter(|man| man.color() == us).map(Piece::kind))
            .ok_or(MoveError::Illegal(Illegal::NoManOn(us, from)))?,
    };
    let from = match (kind, parts.from_file) {
        (PieceKind::Pawn, None) if parts.captures => !parts.to_file.bitboard(),
        (PieceKind::Pawn, None) => parts.to_file.bitboard(),
        _ => parts.origins(),
    };
    Ok(Pattern { kind, from, to: parts.destinations(), promotion: parts.promotion })
}

/// Recognises `e1g1` and `e1h1`.
fn castling_by_squares(position: &Position, parts: Parts, pattern: &Pattern) -> Option<CastlingSide> {
    let us = position.side_to_move();
    let king = position.king(us);
    let names_king = pattern.kind == PieceKind::King && parts.origin() == Some(king) && parts.promotion.is_none();
    let to = pattern.to.first().filter(|_| names_king && king.rank() == us.back_rank())?;
    CastlingSide::ALL.into_iter().find(|&side| {
        position.castling_rook(us, side) == Some(to)
            || (to == side.king_destination(king.rank()) && to.index().abs_diff(king.index()) > 1)
    })
}

fn castle(position: &Position, side: CastlingSide) -> Result<Move, MoveError> {
    castling_move(position, side).ok_or_else(|| MoveError::Illegal(Illegal::of_castling(position, side)))
}
