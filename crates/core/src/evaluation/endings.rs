//! Endings that games reach too rarely, or too far decided, for the network to learn.

use crate::PieceKind::{Bishop, Knight, Pawn};
use crate::{Bitboard, Color, PieceKind, Position, Score, Square, attacks};

/// Above anything that the network says, so that the search heads for a bare king and never back.
const KNOWN_WIN: i32 = 10_000;
const LARGEST_OUTPUT: i32 = KNOWN_WIN - 2_000;
const PER_STEP_TO_EDGE: i32 = 40;
const PER_STEP_TO_CORNER: i32 = 100;
const PER_STEP_BETWEEN_KINGS: i32 = 25;
const HOPELESS_DIVISOR: i32 = 16;

/// Whether an evaluation says that either side can force mate.
#[inline(always)]
pub(crate) fn is_known_win(eval: Score) -> bool {
    eval.0.abs() > LARGEST_OUTPUT
}

/// Where pieces can force mate on a bare king: a score that rises as it is driven to the edge.
#[inline(always)]
pub(super) fn against_bare_king(position: &Position) -> Option<Score> {
    let us = position.side_to_move();
    if !position.by_color(!us).has_several() {
        mating_progress(position, us)
    } else if !position.by_color(us).has_several() {
        mating_progress(position, !us).map(|score| -score)
    } else {
        None
    }
}

fn mating_progress(position: &Position, winner: Color) -> Option<Score> {
    let bishops = position.by_kind(Bishop);
    let (dark, light) = ((bishops & Bitboard::DARK_SQUARES).any(), (bishops & !Bitboard::DARK_SQUARES).any());
    let (hunter, prey) = (coordinates(position.king(winner)), coordinates(position.king(!winner)));
    let driven = if position.straight_sliders().any() || (dark && light) {
        PER_STEP_TO_EDGE * ((2 * prey.0 - 7).abs() + (2 * prey.1 - 7).abs()) / 2
    } else if bishops.any() && position.by_kind(Knight).any() {
        // Only the corners of the bishop's colour will do: count the steps from the other long diagonal.
        PER_STEP_TO_CORNER * if dark { prey.0 + prey.1 - 7 } else { prey.0 - prey.1 }.abs()
    } else {
        return None;
    };
    let apart = (hunter.0 - prey.0).abs() + (hunter.1 - prey.1).abs();
    let material: i32 = PieceKind::ALL.iter().map(|&kind| kind.value() * position.by_kind(kind).len() as i32).sum();
    Some(Score::from_centipawns(KNOWN_WIN + material + driven - PER_STEP_BETWEEN_KINGS * apart))
}

fn coordinates(square: Square) -> (i32, i32) {
    (square.file() as i32, square.rank() as i32)
}

/// Shrinks the network's output where the side that it favours has too little left to force mate.
#[inline(always)]
pub(super) fn scale(position: &Position, output: i32) -> Score {
    let us = position.side_to_move();
    let favoured = if output > 0 { us } else { !us };
    let hopeless = lacks_mating_men(position, favoured) || has_wrong_rook_pawns(position, favoured);
    Score(if hopeless { output / HOPELESS_DIVISOR } else { output }.clamp(-LARGEST_OUTPUT, LARGEST_OUTPUT))
}

/// One minor piece, or two knights.
#[inline(always)]
fn lacks_mating_men(position: &Position, side: Color) -> bool {
    let men = position.by_color(side);
    (men & (position.by_kind(Pawn) | position.straight_sliders())).is_empty()
        && (men.len() <= 2 || (men.len() == 3 && (men & position.by_kind(Bishop)).is_empty()))
}

/// Pawns on one rook file, with no bishop that could drive the enemy king from their corner.
#[inline(always)]
fn has_wrong_rook_pawns(position: &Position, side: Color) -> bool {
    if position.by_color(!side).has_several() {
        return false;
    }
    let men = position.by_color(side) & !position.by_kind(PieceKind::King);
    [Square::A8, Square::H8].into_iter().map(|corner| corner.relative_to(side)).any(|corner| {
        let other_colour =
            if Bitboard::DARK_SQUARES.contains(corner) { !Bitboard::DARK_SQUARES } else { Bitboard::DARK_SQUARES };
        let useless = position.by_kind(Pawn) & corner.file().bitboard() | position.by_kind(Bishop) & other_colour;
        (men & !useless).is_empty() && (attacks::king(corner) | corner.bitboard()).contains(position.king(!side))
    })
}
