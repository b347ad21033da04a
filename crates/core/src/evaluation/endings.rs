//! Endings that are scored by rule, since games reach them too rarely, or too far decided, for the network to learn.

use super::king_and_pawn;
use crate::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
use crate::value::Value;
use crate::{Bitboard, Color, Position, Square};

/// Above anything that the network says, so that the search heads for a bare king and never back.
const KNOWN_WIN: i32 = 10_000;
pub(super) const LARGEST_OUTPUT: i32 = KNOWN_WIN - 2_000;
const PER_STEP_TO_EDGE: i32 = 40;
const PER_STEP_TO_CORNER: i32 = 100;
const PER_STEP_BETWEEN_KINGS: i32 = 25;
const PER_RANK_OF_PAWN: i32 = 20;
/// Queen against rook is a hard win, so it must not tempt the search away from an easier one.
const QUEEN_AGAINST_ROOK: i32 = 600;

/// Whether `eval`, the evaluation of `position`, comes from a rule and not from the network.
#[inline(always)]
pub(crate) fn is_by_rule(position: &Position, eval: Value) -> bool {
    eval.0.abs() > LARGEST_OUTPUT || (position.occupied().len() <= 4 && known(position).is_some())
}

/// The score of an ending that needs no network.
#[inline(always)]
pub(super) fn known(position: &Position) -> Option<Value> {
    let us = position.side_to_move();
    if position.by_color(us).len().min(position.by_color(!us).len()) > 2 {
        return None;
    }
    for_winner(position, us).or_else(|| for_winner(position, !us).map(|score| -score))
}

#[inline(always)]
fn for_winner(position: &Position, winner: Color) -> Option<Value> {
    let (men, pawns) = (position.occupied().len(), position.by_kind(Pawn));
    if position.by_color(!winner).has_several() {
        let is_hunt = men == 4 && position.pieces(winner, Queen).any() && position.pieces(!winner, Rook).any();
        is_hunt.then(|| rook_hunt(position, winner))
    } else if men == 3 && pawns.any() {
        Some(lone_pawn(position, winner, pawns.lowest()))
    } else {
        mating_progress(position, winner)
    }
}

fn lone_pawn(position: &Position, owner: Color, pawn: Square) -> Value {
    let progress = PER_RANK_OF_PAWN * pawn.relative_to(owner).rank() as i32;
    if king_and_pawn::wins(position, owner, pawn) { Value(KNOWN_WIN - 1_000 + progress) } else { Value::DRAW }
}

/// Where pieces can force mate on a bare king: a score that rises as it is driven to the edge.
fn mating_progress(position: &Position, winner: Color) -> Option<Value> {
    let bishops = position.by_kind(Bishop);
    let (dark, light) = ((bishops & Bitboard::DARK_SQUARES).any(), (bishops & !Bitboard::DARK_SQUARES).any());
    let prey = position.king(!winner);
    let driven = if position.straight_sliders().any() || (dark && light) {
        PER_STEP_TO_EDGE * steps_from_centre(prey)
    } else if bishops.any() && position.by_kind(Knight).any() {
        // Only the corners of the bishop's colour will do: count the steps from the other long diagonal.
        let (file, rank) = coordinates(prey);
        PER_STEP_TO_CORNER * if dark { file + rank - 7 } else { file - rank }.abs()
    } else {
        return None;
    };
    let apart = steps_between(position.king(winner), prey);
    let material = position.material(position.occupied());
    Some(Value::estimate(KNOWN_WIN + material + driven - PER_STEP_BETWEEN_KINGS * apart))
}

/// The king is driven into a corner, until the rook has to leave it and falls to a fork.
fn rook_hunt(position: &Position, winner: Color) -> Value {
    let prey = position.king(!winner);
    let apart = steps_between(position.king(winner), prey);
    Value(QUEEN_AGAINST_ROOK + PER_STEP_TO_EDGE * steps_from_centre(prey) - PER_STEP_BETWEEN_KINGS * apart)
}

fn coordinates(square: Square) -> (i32, i32) {
    (square.file() as i32, square.rank() as i32)
}

/// Along files and ranks, so that a corner is furthest.
fn steps_from_centre(square: Square) -> i32 {
    let (file, rank) = coordinates(square);
    (2 * file - 7).abs().midpoint((2 * rank - 7).abs())
}

fn steps_between(one: Square, other: Square) -> i32 {
    let (one, other) = (coordinates(one), coordinates(other));
    (one.0 - other.0).abs() + (one.1 - other.1).abs()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score(fen: &str) -> Value {
        known(&fen.parse().unwrap()).unwrap()
    }

    #[test]
    fn the_opposition_decides_king_and_pawn() {
        assert_eq!(score("8/4k3/8/4K3/4P3/8/8/8 w - -"), Value::DRAW);
        assert!(score("8/4k3/8/4K3/4P3/8/8/8 b - -") < Value(-LARGEST_OUTPUT));
        assert!(score("8/8/8/1p6/1k6/8/1K6/8 w - -") < Value(-LARGEST_OUTPUT));
        assert_eq!(score("7k/8/6K1/7P/8/8/8/8 w - -"), Value::DRAW);
    }

    #[test]
    fn every_step_towards_mate_scores_more_than_the_last() {
        let steps = [
            "8/8/8/3rk3/8/8/8/KQ6 w - -",
            "6rk/8/5K2/8/8/8/8/1Q6 w - -",
            "8/8/8/8/8/8/P7/K6k w - -",
            "8/P7/8/8/8/8/8/K6k w - -",
            "R7/8/8/8/4k3/8/8/K7 w - -",
            "R7/8/8/8/8/8/5K2/7k w - -",
        ];
        assert!(steps.map(score).is_sorted_by(|earlier, later| earlier < later));
    }
}
