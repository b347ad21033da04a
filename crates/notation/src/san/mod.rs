//! Algebraic notation: written strictly, and read as people type it.
//!
//! ```
//! use lossage_core::Position;
//! use lossage_notation::san;
//!
//! let start = Position::default();
//! let mv = san::parse(&start, "nf3")?;
//! assert_eq!(san::write(&start, mv).as_str(), "Nf3");
//! assert_eq!(san::write_long(&start, mv).as_str(), "Ng1-f3");
//! let error = san::parse(&start, "Bc4").unwrap_err();
//! assert_eq!(error.to_string(), "illegal: the bishop on f1 is blocked by the man on e2");
//! # Ok::<(), lossage_notation::MoveError>(())
//! ```

mod syntax;

use lossage_core::{Bitboard, CastlingSide, Move, Piece, PieceKind, Position, Square};

use crate::move_text::{Spelling, numbered_line};
use crate::pattern::{Pattern, castling_move, mover};
use crate::{Candidates, Illegal, MoveError, MoveText};
use syntax::Parts;
pub(crate) use syntax::is_move;

/// Finds the legal move that a text names: standard or long algebraic, coordinates, or a loose form such as `nf3`,
/// `0-0`, `e8Q`, `ed5` or `♘f3`. Marks of capture, check and merit are optional, and are not checked.
///
/// # Errors
/// The text is no move, or fits no legal move, or fits several.
pub fn parse(position: &Position, text: &str) -> Result<Move, MoveError> {
    if let Some(mv) = syntax::commonest_reading(text.as_bytes()).and_then(|parts| resolve(position, parts).ok()) {
        return Ok(mv);
    }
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

#[derive(Clone, Copy)]
pub(crate) struct Algebraic;

impl Spelling for Algebraic {
    const NULL_MOVE: &str = "--";

    fn spell(&self, position: &Position, mv: Move) -> MoveText {
        write(position, mv)
    }
}

/// A legal move in standard algebraic notation: `Nbd2`, `exd8=Q+`, `O-O`.
pub fn write(position: &Position, mv: Move) -> MoveText {
    spell(position, mv, |text, kind| {
        let from = mv.from();
        let rivals = if kind == PieceKind::Pawn { Bitboard::EMPTY } else { rivals(position, kind, mv) };
        let shares_file = (rivals & from.file().bitboard()).any();
        let shares_rank = (rivals & from.rank().bitboard()).any();
        if (kind == PieceKind::Pawn && mv.is_capture()) || (rivals.any() && (!shares_file || shares_rank)) {
            text.push(from.file().letter());
        }
        if shares_file {
            text.push(from.rank().digit());
        }
        if mv.is_capture() {
            text.push('x');
        }
    })
}

/// A legal move in long algebraic notation: `Nb1-d2`, `e7xd8=Q+`, `O-O`.
pub fn write_long(position: &Position, mv: Move) -> MoveText {
    spell(position, mv, |text, _| {
        push_square(text, mv.from());
        text.push(if mv.is_capture() { 'x' } else { '-' });
    })
}

/// Moves with their numbers, as far as they are legal: `12... Nf6 13. e5`.
pub fn line(start: &Position, moves: &[Move]) -> String {
    numbered_line(start, moves, Algebraic)
}

/// `origin` writes what stands between the man's letter and its destination.
fn spell(position: &Position, mv: Move, origin: impl FnOnce(&mut MoveText, PieceKind)) -> MoveText {
    let mut text = MoveText::default();
    if let Some(side) = mv.castling() {
        text.push_str(if side == CastlingSide::Kingside { "O-O" } else { "O-O-O" });
    } else {
        let kind = mover(position, mv);
        if kind != PieceKind::Pawn {
            text.push(kind.letter());
        }
        origin(&mut text, kind);
        push_square(&mut text, mv.to());
        if let Some(promotion) = mv.promotion() {
            text.push('=');
            text.push(promotion.letter());
        }
    }
    let after = position.after(mv);
    if after.in_check() {
        text.push(if after.has_legal_move() { '+' } else { '#' });
    }
    text
}

/// The other men of this kind that can legally go to the same square.
fn rivals(position: &Position, kind: PieceKind, mv: Move) -> Bitboard {
    let mut rivals = Bitboard::EMPTY;
    let others = Pattern { kind, from: !mv.from().bitboard(), to: mv.to().bitboard(), promotion: None };
    others.for_each_move(position, |other| rivals |= other.from().bitboard());
    rivals
}

fn push_square(text: &mut MoveText, square: Square) {
    text.push(square.file().letter());
    text.push(square.rank().digit());
}
