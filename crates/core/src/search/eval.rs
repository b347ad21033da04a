//! The static evaluation as the search sees it: cached, corrected, and faded towards the fifty-move rule.

use bytemuck::{Pod, Zeroable};

use super::parameters::correction;
use super::worker::Worker;
use crate::PieceKind::{Knight, Pawn};
use crate::board::see::Material;
use crate::depth::Ply;
use crate::evaluation::{KingAttack, RawEval, is_by_rule};
use crate::simd::{Simd, prefetch};
use crate::value::{Margin, Value};
use crate::{Color, Key, Position};

/// A static evaluation, and how much of it is owed to correction history.
#[derive(Clone, Copy, Default)]
pub(super) struct StaticEval {
    pub(super) score: Value,
    pub(super) correction: Margin,
    pub(super) king_attacks: [KingAttack; 2],
}

impl<S: Simd> Worker<'_, S> {
    /// The network's evaluation of the position.
    #[inline(always)]
    pub(super) fn raw_eval(&mut self, ply: Ply) -> RawEval {
        let key = self.position(ply).key();
        if let Some(eval) = self.evals.get(key) {
            return eval;
        }
        let eval = self.simd.run(
            #[inline(always)]
            || {
                let line = &self.positions[..=ply.index()];
                self.accumulators.evaluate(self.simd, self.network, line)
            },
        );
        self.evals.put(key, eval);
        eval
    }

    /// The network's evaluation with its correction, faded as the fifty-move rule nears. A position in check has none.
    ///
    /// Nodes ask for this before they probe the table: it takes about as long as their bucket takes to arrive.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, ply: Ply) -> Option<StaticEval> {
        if self.position(ply).in_check() {
            return None;
        }
        let RawEval { score: raw_eval, king_attacks } = self.raw_eval(ply);
        // A rule measures progress in small steps, which either adjustment would drown.
        if is_by_rule(self.position(ply), raw_eval) {
            return Some(StaticEval { score: raw_eval, correction: Margin(0), king_attacks });
        }
        let raw_eval = self.job.trade_down.map_or(raw_eval, |habit| habit.adjust(raw_eval, self.position(ply)));
        let correction = self.corrections.get(self.position(ply), self.trail(ply));
        let left = correction::fade_plies() - i32::from(self.position(ply).halfmove_clock().min(100));
        let score = Value::estimate(raw_eval.0 * left / correction::fade_plies() + correction.0);
        Some(StaticEval { score, correction, king_attacks })
    }
}

/// 2 MiB. An eighth of that fits a nearer cache, but forgets so much that games run 5% slower.
const SLOTS: usize = 1 << 18;

/// Check bits, of which one is always set, and an evaluation.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(8))]
struct Slot {
    check: u32,
    score: i16,
    king_attacks: [KingAttack; 2],
}

/// Recent evaluations. Each new depth meets most positions of the last one again.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct EvalCache {
    slots: [Slot; SLOTS],
    /// A byte of each slot's check. These fit a nearer cache, so most misses need not wait for the slot.
    tags: [u8; SLOTS],
}

#[inline(always)]
fn index_and_check(key: Key) -> (usize, u32) {
    ((key.0 >> 32) as usize % SLOTS, key.0 as u32 | 1)
}

#[inline(always)]
fn tag(check: u32) -> u8 {
    (check >> 24) as u8
}

impl EvalCache {
    #[inline(always)]
    pub(super) fn prefetch(&self, key: Key) {
        let (index, _) = index_and_check(key);
        prefetch(&self.tags[index]);
        prefetch(&self.slots[index]);
    }

    #[inline(always)]
    pub(super) fn get(&self, key: Key) -> Option<RawEval> {
        let (index, check) = index_and_check(key);
        if self.tags[index] != tag(check) {
            return None;
        }
        let slot = self.slots[index];
        (slot.check == check).then_some(RawEval { score: Value(slot.score.into()), king_attacks: slot.king_attacks })
    }

    #[inline(always)]
    pub(super) fn put(&mut self, key: Key, RawEval { score, king_attacks }: RawEval) {
        let (index, check) = index_and_check(key);
        self.tags[index] = tag(check);
        self.slots[index] = Slot { check, score: score.0 as i16, king_attacks };
    }
}

/// With a full lead, exchanging a pair of pieces is worth this part of the value of one.
const PERCENT_OF_PIECE: i32 = 11;
/// A smaller lead counts in proportion, and a larger one no more.
const FULL_LEAD: i32 = Knight.value();

/// The option `TradeDown`: the side that is ahead in material seeks exchanges of pieces, and the other avoids them.
///
/// It holds each side's pieces at the root. Only later exchanges count, so that the score stays close to the true one.
#[derive(Clone, Copy)]
pub(super) struct TradeDown([i32; 2]);

impl TradeDown {
    pub(super) fn from_root(root: &Position) -> Self {
        Self(Color::ALL.map(|side| root.piece_material(side)))
    }

    #[inline(always)]
    pub(super) fn adjust(self, eval: Value, position: &Position) -> Value {
        eval + Margin::of_material(self.bonus(position))
    }

    /// What the side to move has gained by exchanges.
    #[inline(always)]
    fn bonus(self, position: &Position) -> Material {
        let us = position.side_to_move();
        let (ours, theirs) = (position.piece_material(us), position.piece_material(!us));
        let pawns = position.pieces(us, Pawn).len() as i32 - position.pieces(!us, Pawn).len() as i32;
        let lead = (ours - theirs + pawns * Pawn.value()).clamp(-FULL_LEAD, FULL_LEAD);
        let exchanged = (self.0[us.index()] - ours).min(self.0[(!us).index()] - theirs).max(0);
        Material(exchanged * lead * PERCENT_OF_PIECE / (100 * FULL_LEAD))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bonus(root: &str, later: &str) -> i32 {
        TradeDown::from_root(&root.parse().unwrap()).bonus(&later.parse().unwrap()).0
    }

    #[test]
    fn the_cache_tells_apart_keys_that_share_a_slot_and_a_tag() {
        let mut cache = bytemuck::zeroed_box::<EvalCache>();
        let keys = [Key(0x0100_0000), Key(0x0100_0002), Key(0x0200_0000), Key(0)];
        let held = |cache: &EvalCache| keys.map(|key| cache.get(key).map(|eval| eval.score.0));
        assert_eq!(held(&cache), [None; 4]);
        cache.put(keys[0], RawEval { score: Value(7), ..RawEval::default() });
        assert_eq!(held(&cache), [Some(7), None, None, None]);
        cache.put(keys[2], RawEval { score: Value(-9), ..RawEval::default() });
        assert_eq!(held(&cache), [None, None, Some(-9), None]);
    }

    #[test]
    fn only_an_exchange_of_pieces_counts_and_only_for_the_side_ahead() {
        let knight_up = "r3k3/pp6/8/8/8/8/PP6/RN2K3 w - -";
        assert_eq!(bonus(knight_up, knight_up), 0);
        assert!(bonus(knight_up, "4k3/pp6/8/8/8/8/PP6/1N2K3 w - -") > 0);
        assert!(bonus(knight_up, "4k3/pp6/8/8/8/8/PP6/1N2K3 b - -") < 0);
        assert_eq!(bonus(knight_up, "r3k3/p7/8/8/8/8/P7/RN2K3 w - -"), 0);
        assert_eq!(bonus(knight_up, "4k3/pp6/8/8/8/8/PP6/RN2K3 w - -"), 0);
        assert_eq!(bonus("r3k3/pp6/8/8/8/8/PP6/R3K3 w - -", "4k3/pp6/8/8/8/8/PP6/4K3 w - -"), 0);
    }
}
