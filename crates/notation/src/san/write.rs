//! Standard and long algebraic notation, as the PGN standard defines the first.

use lossage_core::{Bitboard, CastlingSide, Move, PieceKind, Position, Square};

use crate::MoveText;
use crate::move_text::{Spelling, numbered_line};
use crate::pattern::{Pattern, mover};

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
