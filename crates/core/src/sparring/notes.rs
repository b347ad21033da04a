//! What is remembered, to try the best moves first. No option sets its size.

use std::cmp::Reverse;

use crate::board::see::Material;
use crate::depth::Ply;
use crate::value::Value;
use crate::{Bound, Depth, Key, Move, PieceKind, Position, attacks};

const SLOTS: usize = 1 << 14;
const HISTORY_LIMIT: i32 = 1 << 12;

/// What an earlier look at a position found.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    pub(super) mv: Option<Move>,
    pub(super) score: Value,
    pub(super) bound: Bound,
    pub(super) depth: Depth,
}

pub(super) struct Notes {
    /// Each has the turn that it was made in.
    findings: Vec<Option<(Key, u32, Finding)>>,
    turn: u32,
    /// How well each man has done in going to each square.
    history: [[i32; 64]; 12],
    killers: [Option<Move>; Ply::SLOTS],
}

impl Notes {
    pub(super) fn new() -> Self {
        Self { findings: vec![None; SLOTS], turn: 0, history: [[0; 64]; 12], killers: [None; Ply::SLOTS] }
    }

    /// Scores rest on one turn's blind spots and whims, so only the moves outlast it.
    pub(super) fn begin_turn(&mut self) {
        self.turn = self.turn.wrapping_add(1);
    }

    pub(super) fn recall(&self, position: &Position, ply: Ply) -> Option<Finding> {
        let (_, turn, finding) = self.findings[slot(position)].filter(|&(key, ..)| key == position.key())?;
        let depth = if turn == self.turn { finding.depth } else { Depth(i32::MIN) };
        Some(Finding { score: finding.score.delayed(ply.count()), depth, ..finding })
    }

    pub(super) fn record(&mut self, position: &Position, ply: Ply, finding: Finding) {
        let mv = finding.mv.or_else(|| self.recall(position, ply)?.mv);
        let finding = Finding { mv, score: finding.score.delayed(-ply.count()), ..finding };
        self.findings[slot(position)] = Some((position.key(), self.turn, finding));
    }

    /// Praises a quiet move that refuted a line, and blames the quiet ones that came before it.
    pub(super) fn learn(&mut self, position: &Position, ply: Ply, depth: Depth, refutation: Move, earlier: &[Move]) {
        self.killers[ply.index()] = Some(refutation);
        let bonus = (40 * depth.0).clamp(0, HISTORY_LIMIT / 8);
        let failures = earlier.iter().filter(|mv| mv.is_quiet()).map(|&mv| (mv, -bonus));
        for (mv, change) in failures.chain([(refutation, bonus)]) {
            let merit = &mut self.history[position.mover(mv).index()][mv.to().index()];
            *merit += change - *merit * bonus / HISTORY_LIMIT;
        }
    }

    /// Puts first the favourite, then sound captures of the greatest men, the killer, and quiet moves by their history.
    pub(super) fn sort(&self, moves: &mut [Move], position: &Position, ply: Ply, favourite: Option<Move>) {
        let them = !position.side_to_move();
        let guarded = attacks::pawns(them, position.pieces(them, PieceKind::Pawn));
        let danger = |square| i32::from(guarded.contains(square)) * HISTORY_LIMIT;
        moves.sort_by_cached_key(|&mv| {
            let man = position.mover(mv);
            let history = self.history[man.index()][mv.to().index()];
            let gain = position.victim(mv).map_or(0, |victim| victim.kind().value())
                + mv.promotion().map_or(0, PieceKind::value);
            Reverse(match mv {
                _ if Some(mv) == favourite => (4, 0),
                _ if !mv.is_quiet() => {
                    (if position.see(mv, Material::EVEN) { 3 } else { 0 }, gain - man.kind().index() as i32)
                }
                _ if Some(mv) == self.killers[ply.index()] => (2, 0),
                _ if man.kind() == PieceKind::Pawn => (1, history),
                _ => (1, history + danger(mv.from()) - danger(mv.to())),
            })
        });
    }
}

fn slot(position: &Position) -> usize {
    position.key().0 as usize % SLOTS
}
