//! What a line wins.

use lossage_core::Game;

use crate::geometry::balance;
use crate::reasons::{PAWN, settled};
use crate::spoils::Spoils;

/// A win of material must show within so many plies, and still stand a little later.
const PLIES_TO_WIN: usize = 9;
const PLIES_TO_KEEP: usize = 13;

fn gain(line: &Game, plies: usize) -> i32 {
    let start = &line.positions()[0];
    balance(&settled(line, plies), start.side_to_move()) - balance(start, start.side_to_move())
}

/// How many plies it takes the side that starts a line to mate, or to win most of the material that it ends up with.
pub(super) fn plies_to_profit(line: &Game) -> Option<usize> {
    let length = line.moves().len();
    if line.position().is_checkmate() {
        return (length % 2 == 1).then_some(length);
    }
    let last = length.min(PLIES_TO_KEEP);
    let enough = PAWN.max(gain(line, last) / 2 + 1);
    let is_kept = |from: usize| (from..last).step_by(2).chain([last]).all(|plies| gain(line, plies) >= enough);
    (1..=last.min(PLIES_TO_WIN)).step_by(2).find(|&plies| is_kept(plies))
}

/// What the side that starts a line achieves by its end: `mates in 2`, or `wins the exchange`.
pub(super) fn achievement(line: &Game) -> Option<String> {
    let (start, length) = (&line.positions()[0], line.moves().len());
    if line.position().is_checkmate() {
        return (length % 2 == 1)
            .then(|| if length == 1 { "mates".into() } else { format!("mates in {}", length / 2 + 1) });
    }
    if gain(line, length) < PAWN {
        return None;
    }
    let us = start.side_to_move();
    let end = settled(line, length);
    let promotes = line.moves().iter().step_by(2).any(|mv| mv.promotion().is_some());
    let promotions = line.moves().iter().filter(|mv| mv.promotion().is_some()).count();
    Some(match promotions {
        _ if promotes => "promotes a pawn and gains material".into(),
        0 => format!("wins {}", Spoils::between(start, &end, us)),
        _ => "gains material".into(),
    })
}
