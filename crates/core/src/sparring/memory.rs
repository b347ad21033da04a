//! What the levels' search remembers within one position: its table, its evaluations, and its order of moves.

use arrayvec::ArrayVec;

use crate::board::movegen::MAX_MOVES;
use crate::board::see::Material;
use crate::depth::Ply;
use crate::value::Value;
use crate::{Bound, Depth, Key, Move, PieceKind, Position, attacks};

const SLOTS: usize = 1 << 12;
const HISTORY_LIMIT: i32 = 1 << 12;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) mv: Option<Move>,
    pub(super) score: Value,
    pub(super) bound: Bound,
    pub(super) depth: Depth,
}

pub(super) struct Memory {
    table: Vec<Option<(Key, Entry)>>,
    evaluations: Vec<(Key, Value)>,
    /// How well each man has done in going to each square.
    history: [[i32; 64]; 12],
    killers: [Option<Move>; Ply::SLOTS],
}

impl Memory {
    pub(super) fn new() -> Self {
        let (table, evaluations) = (vec![None; SLOTS], vec![(Key(0), Value::DRAW); SLOTS]);
        Self { table, evaluations, history: [[0; 64]; 12], killers: [None; Ply::SLOTS] }
    }

    pub(super) fn evaluation(&mut self, position: &Position, evaluate: impl FnOnce() -> Value) -> Value {
        let cached = &mut self.evaluations[slot(position)];
        if cached.0 != position.key() {
            *cached = (position.key(), evaluate());
        }
        cached.1
    }

    pub(super) fn probe(&self, position: &Position, ply: Ply) -> Option<Entry> {
        let (_, entry) = self.table[slot(position)].filter(|&(key, _)| key == position.key())?;
        Some(Entry { score: entry.score.delayed(ply.count()), ..entry })
    }

    pub(super) fn store(&mut self, position: &Position, ply: Ply, entry: Entry) {
        let mv = entry.mv.or_else(|| self.probe(position, ply)?.mv);
        let entry = Entry { mv, score: entry.score.delayed(-ply.count()), ..entry };
        self.table[slot(position)] = Some((position.key(), entry));
    }

    /// Gives a bonus to a quiet move that refuted a line, and a malus to the quiet ones that came before it.
    pub(super) fn note_cutoff(&mut self, position: &Position, ply: Ply, depth: Depth, best: Move, order: &Order) {
        if !best.is_quiet() {
            return;
        }
        self.killers[ply.index()] = Some(best);
        let bonus = (40 * depth.0).clamp(0, HISTORY_LIMIT / 8);
        let failures = order.earlier().filter(|mv| mv.is_quiet()).map(|mv| (mv, -bonus));
        for (mv, change) in failures.chain([(best, bonus)]) {
            let merit = &mut self.history[position.mover(mv).index()][mv.to().index()];
            *merit += change - *merit * bonus / HISTORY_LIMIT;
        }
    }

    /// First come the table's move, sound captures of the greatest men and the killer, then quiet moves by history.
    #[inline(always)]
    pub(super) fn rank(
        &self,
        order: &mut Order,
        moves: impl Iterator<Item = Move>,
        position: &Position,
        ply: Ply,
        favourite: Option<Move>,
    ) {
        let them = !position.side_to_move();
        let guarded = attacks::pawns(them, position.pieces(them, PieceKind::Pawn));
        let danger = |square| i32::from(guarded.contains(square)) * HISTORY_LIMIT;
        for mv in moves {
            let man = position.mover(mv);
            let history = self.history[man.index()][mv.to().index()];
            let gain = position.victim(mv).map_or(0, |victim| victim.kind().value())
                + mv.promotion().map_or(0, PieceKind::value);
            let (stage, merit) = match mv {
                _ if Some(mv) == favourite => (2, 0),
                _ if !mv.is_quiet() => {
                    (if position.see(mv, Material::EVEN) { 1 } else { -2 }, 2 * (gain - man.kind().index() as i32))
                }
                _ if Some(mv) == self.killers[ply.index()] => (0, 0),
                _ if man.kind() == PieceKind::Pawn => (-1, history),
                _ => (-1, history + danger(mv.from()) - danger(mv.to())),
            };
            order.keys.push(-(stage * 2 * HISTORY_LIMIT + merit / 2) << u16::BITS | i32::from(mv.bits()));
        }
    }
}

/// Gives some moves, the best first.
#[derive(Default)]
pub(super) struct Order {
    /// The rank, and under it the move, so that ties do not depend on the move generator.
    keys: ArrayVec<i32, MAX_MOVES>,
    given: usize,
}

impl Order {
    /// Those before the last one that was given.
    fn earlier(&self) -> impl Iterator<Item = Move> {
        self.keys[..self.given - 1].iter().filter_map(|&key| Move::from_bits(key as u16))
    }
}

impl Iterator for Order {
    type Item = Move;

    /// Most nodes end with their first move, so the rest are sorted only when they are needed.
    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        let key = if self.given == 0 {
            self.keys.iter().min()
        } else {
            if self.given == 1 {
                self.keys.sort_unstable();
            }
            self.keys.get(self.given)
        };
        self.given += 1;
        Move::from_bits(*key? as u16)
    }
}

fn slot(position: &Position) -> usize {
    position.key().0 as usize % SLOTS
}
