//! Endings in which more material does not win. Where the favoured side could still mate, the network's output is
//! shrunk, not zeroed, so that the search still finds the exceptions and still makes the defender work.

use super::endings::LARGEST_OUTPUT;
use crate::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::value::Value;
use crate::{Bitboard, Color, File, Position, Rank, Square, attacks};

const HOPELESS_DIVISOR: i32 = 16;
const DRAWISH_DIVISOR: i32 = 4;

/// Shrinks the network's output where the side that it favours cannot expect to win.
#[inline(always)]
pub(super) fn scale(position: &Position, output: i32) -> Value {
    let (us, good_pawns) =
        (position.side_to_move(), position.by_kind(Pawn) & !(File::A.bitboard() | File::H.bitboard()));
    // The usual case need not wait for the output.
    if (good_pawns & position.by_color(us)).any() && (good_pawns & position.by_color(!us)).any() {
        return Value(output.clamp(-LARGEST_OUTPUT, LARGEST_OUTPUT));
    }
    let favoured = if output > 0 { us } else { !us };
    let pawns = position.pieces(favoured, Pawn);
    let output = if (pawns & good_pawns).any() {
        output
    } else if pawns.any() {
        if has_wrong_rook_pawns(position, favoured) { output / HOPELESS_DIVISOR } else { output }
    } else if cannot_force_mate(position, favoured) {
        0
    } else {
        output / divisor_without_pawns(position, favoured)
    };
    Value(output.clamp(-LARGEST_OUTPUT, LARGEST_OUTPUT))
}

/// A lone knight, or any number of bishops on one colour, mates only a king that its own men shut in.
#[inline(always)]
fn cannot_force_mate(position: &Position, side: Color) -> bool {
    let men = position.by_color(side) & !position.by_kind(King);
    let dark = men & Bitboard::DARK_SQUARES;
    let is_lone_knight = men == position.pieces(side, Knight) && !men.has_several();
    is_lone_knight || (men == position.pieces(side, Bishop) && (dark.is_empty() || dark == men))
}

#[inline(always)]
fn divisor_without_pawns(position: &Position, side: Color) -> i32 {
    let (ours, theirs) = (position.piece_material(side), position.piece_material(!side));
    let minor = Knight.value();
    let has_only_two_knights = ours == 2 * minor && position.pieces(side, Knight).len() == 2;
    // Two bishops do beat a knight.
    let has_bishops_against_knight =
        position.pieces(side, Bishop).has_several() && position.pieces(!side, Bishop).is_empty() && theirs == minor;
    if has_only_two_knights || queen_cannot_stop_pawn(position, side) {
        HOPELESS_DIVISOR
    } else if ours <= Rook.value() + minor && ours - theirs <= minor && !has_bishops_against_knight {
        DRAWISH_DIVISOR
    } else {
        1
    }
}

/// Pawns on one rook file, with no bishop that could drive the enemy king from their corner.
#[inline(always)]
fn has_wrong_rook_pawns(position: &Position, side: Color) -> bool {
    let men = position.by_color(side) & !position.by_kind(King);
    [(Square::A8, File::B), (Square::H8, File::G)].into_iter().any(|(corner, next_file)| {
        let corner = corner.relative_to(side);
        let other_colour =
            if Bitboard::DARK_SQUARES.contains(corner) { !Bitboard::DARK_SQUARES } else { Bitboard::DARK_SQUARES };
        let useless = position.by_kind(Pawn) & corner.file().bitboard() | position.by_kind(Bishop) & other_colour;
        (men & !useless).is_empty()
            && (attacks::king(corner) | corner.bitboard()).contains(position.king(!side))
            // A pawn that can be made to offer itself would turn a rook's pawn into a knight's.
            && (position.pieces(!side, Pawn) & next_file.bitboard()).is_empty()
    })
}

/// A rook's or bishop's pawn on the seventh rank, with its king beside it and the other far off, holds by stalemate.
#[inline(always)]
fn queen_cannot_stop_pawn(position: &Position, side: Color) -> bool {
    position.occupied().len() == 4
        && position.pieces(side, Queen).any()
        && position.pieces(!side, Pawn).first().is_some_and(|pawn| {
            let king = position.king(side);
            let files_away = king.file().index().abs_diff(pawn.file().index());
            pawn.rank() == Rank::Second.relative_to(side)
                && matches!(pawn.file(), File::A | File::C | File::F | File::H)
                && attacks::king(pawn).contains(position.king(!side))
                && (files_away > 4 || king.rank().relative_to(side) > Rank::Fifth)
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_drawn_endings_are_shrunk() {
        for (ending, fen, expected) in [
            ("wrong bishop", "1k6/8/8/8/8/8/P7/K1B5 w - -", 50),
            ("wrong bishop, and a pawn to spare", "1k6/8/6p1/8/8/P7/P7/K1B5 w - -", 50),
            ("wrong bishop, and a pawn to take", "1k6/1p6/8/8/8/8/P7/K1B5 w - -", 800),
            ("right bishop", "1k6/8/8/8/8/8/P7/KB6 w - -", 800),
            ("king cut off", "7k/8/8/8/8/8/P7/K1B5 w - -", 800),
            ("two knights", "7k/8/8/8/8/8/8/KNN5 w - -", 50),
            ("bishop against pawn", "7k/7p/8/8/8/8/8/KB6 w - -", 0),
            ("knight against pawn", "7k/7p/8/8/8/8/8/KN6 w - -", 0),
            ("dark bishops against pawn", "6k1/7p/8/8/8/8/8/K1B1B3 w - -", 0),
            ("four light bishops against knight", "6nk/8/8/8/8/8/8/KB1B1B1B w - -", 0),
            ("light bishops and a knight", "7k/7p/8/8/8/8/8/KB1B1N2 w - -", 800),
            ("rook against knight", "6nk/8/8/8/8/8/8/KR6 w - -", 200),
            ("rook and bishop against rook", "6rk/8/8/8/8/8/8/KRB5 w - -", 200),
            ("rook against pawn", "7k/7p/8/8/8/8/8/KR6 w - -", 800),
            ("bishops against knight", "6nk/8/8/8/8/8/8/KBB5 w - -", 800),
            ("queen against bishop's pawn", "KQ6/8/8/8/8/8/5pk1/8 w - -", 50),
            ("queen against knight's pawn", "KQ6/8/8/8/8/8/5kp1/8 w - -", 800),
        ] {
            let position: Position = fen.parse().unwrap();
            assert_eq!(scale(&position, 800), Value(expected), "{ending}");
            assert_eq!(scale(&position.after_pass().unwrap(), -800), Value(-expected), "{ending}");
        }
    }
}
