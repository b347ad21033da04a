//! The history tables, which say how well each move has done elsewhere in the tree, and their updates.

use bytemuck::{Pod, Zeroable, must_cast_ref};

use super::node::{Node, Tally};
use super::parameters::{haste, history as tuning};
use super::worker::Worker;
use crate::depth::Ply;
use crate::simd::{Simd, prefetch};
use crate::value::{Margin, Value};
use crate::{Bitboard, Bound, Color, Depth, Move, Piece, PieceKind, Position, Square};

/// A running score that saturates smoothly at `LIMIT` either way, so that recent results outweigh old ones.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Gravity<const LIMIT: i32>(i16);

impl<const LIMIT: i32> Gravity<LIMIT> {
    #[inline(always)]
    pub(super) fn get(self) -> i32 {
        i32::from(self.0)
    }

    /// `bonus` must be within the limit.
    #[inline(always)]
    pub(super) fn add(&mut self, bonus: i32) {
        debug_assert!(bonus.abs() <= LIMIT);
        self.0 = (self.get() + bonus - self.get() * bonus.abs() / LIMIT) as i16;
    }

    /// For a record that saturates together with others: it is their `sum` that nears `limit`.
    #[inline(always)]
    fn add_jointly(&mut self, bonus: i32, sum: i32, limit: i32) {
        self.0 = self.0.saturating_add((bonus - sum * bonus.abs() / limit) as i16);
    }
}

/// A man and the square that it went to: how one move is known to the moves that follow it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PieceTo(u16);

impl PieceTo {
    /// A pass, or a move before the root.
    pub(super) const NONE: Self = Self(12 * 64);
    pub(super) const COUNT: usize = 12 * 64 + 1;
    pub(super) const COUNT_OF_A_SIDE: usize = 6 * 64 + 1;

    #[inline(always)]
    pub(super) fn new(piece: Piece, to: Square) -> Self {
        Self((piece.index() * 64 + to.index()) as u16)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(self.0)
    }

    /// An index for tables that know whose move it was. The colour is the lowest bit of a piece's index.
    #[inline(always)]
    pub(super) fn index_in_side(self) -> usize {
        self.index() / 128 * 64 + self.index() % 64
    }
}

/// What a quiet move is judged against.
#[derive(Clone, Copy)]
pub(super) struct HistoryKeys {
    /// The squares that the opponent attacks.
    pub(super) attacked: Bitboard,
    /// The moves of one, two and four plies ago.
    pub(super) earlier: [PieceTo; 3],
    /// The row of the pawn structure.
    pawns: u16,
}

const PAWN_ROWS: u16 = 512;

impl HistoryKeys {
    #[inline(always)]
    pub(super) fn new(position: &Position, attacked: Bitboard, earlier: [PieceTo; 3]) -> Self {
        Self { attacked, earlier, pawns: position.structure().part(0) % PAWN_ROWS }
    }
}

type Record = Gravity<{ tuning::LIMIT }>;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct History {
    /// By side and by the square that is left, and then by the one that is entered; each with whether it is attacked.
    quiet: [[[Record; 64]; 2]; 2 * 2 * 64],
    /// By an earlier move and this one.
    continuation: [[Record; 12 * 64]; PieceTo::COUNT],
    /// By the pawn structure and this move.
    pawn: [[Record; 12 * 64]; PAWN_ROWS as usize],
    /// By the move and the kind that it takes.
    noisy: [[Record; 6]; PieceTo::COUNT],
}

#[inline(always)]
fn quiet_row(side: Color, attacked: Bitboard, from: Square) -> usize {
    (2 * side.index() + usize::from(attacked.contains(from))) * 64 + from.index()
}

#[inline(always)]
fn noisy_slot(position: &Position, mv: Move) -> (usize, usize) {
    let taken = position.piece_at(mv.to()).map_or(0, |victim| victim.kind().index());
    (PieceTo::new(position.mover(mv), mv.to()).index(), taken)
}

/// A quiet move's own record, with its records after the moves of one, two and four plies ago, and with the same pawns.
#[inline(always)]
pub(super) fn quiet_history(own: i16, [one, two, four, pawns]: [i16; 4]) -> i32 {
    let continuations = i32::from(one) + i32::from(two) + i32::from(four) * 3 / 4;
    i32::from(own)
        + (continuations * tuning::continuation_sixteenths() + i32::from(pawns) * tuning::pawn_sixteenths()) / 16
}

/// The records of the quiet moves of one position.
pub(super) struct QuietRecords<'a> {
    own: &'a [[[[i16; 64]; 2]; 64]; 2],
    by_arrival: [&'a [[i16; 64]; 12]; 4],
    attacked: Bitboard,
}

impl QuietRecords<'_> {
    /// Starts loading the large tables, so that their cache misses overlap.
    #[inline(always)]
    pub(super) fn prefetch(&self, side: Color) {
        for by_man in self.by_arrival {
            for kind in PieceKind::ALL {
                let squares = &by_man[Piece::new(side, kind).index()];
                prefetch(&squares[0]);
                prefetch(&squares[32]);
            }
        }
    }

    /// Those of one man, by the square that it enters: its own for a safe and for an attacked square, then the others
    /// that [`quiet_history`] takes.
    #[inline(always)]
    pub(super) fn of_man(&self, piece: Piece, from: Square) -> [&[i16; 64]; 6] {
        let [safe, attacked] = &self.own[usize::from(self.attacked.contains(from))][from.index()];
        let row = |table: usize| &self.by_arrival[table][piece.index()];
        [safe, attacked, row(0), row(1), row(2), row(3)]
    }
}

impl History {
    /// Fades what earlier searches learnt, since the position has moved on.
    #[inline(always)]
    pub(super) fn age(&mut self) {
        for record in self.quiet.as_flattened_mut().as_flattened_mut() {
            record.0 = (record.get() * tuning::kept_sixteenths() / 16) as i16;
        }
    }

    #[inline(always)]
    pub(super) fn of_quiets(&self, keys: &HistoryKeys, side: Color) -> QuietRecords<'_> {
        let after = |ago: usize| must_cast_ref(&self.continuation[keys.earlier[ago].index()]);
        let pawns = must_cast_ref(&self.pawn[usize::from(keys.pawns)]);
        let own = must_cast_ref(&self.quiet.as_chunks::<128>().0[side.index()]);
        QuietRecords { own, by_arrival: [after(0), after(1), after(2), pawns], attacked: keys.attacked }
    }

    #[inline(always)]
    pub(super) fn of_noisy(&self, position: &Position, mv: Move) -> i32 {
        let (piece_to, taken) = noisy_slot(position, mv);
        self.noisy[piece_to][taken].get()
    }

    #[inline(always)]
    pub(super) fn update_quiet(&mut self, keys: &HistoryKeys, piece: Piece, mv: Move, bonus: i32) {
        self.update_butterfly(piece.color(), keys.attacked, mv, bonus);
        let piece_to = PieceTo::new(piece, mv.to());
        self.update_continuations(keys, piece_to, bonus);
        self.pawn[usize::from(keys.pawns)][piece_to.index()].add(bonus);
    }

    #[inline(always)]
    pub(super) fn update_butterfly(&mut self, side: Color, attacked: Bitboard, mv: Move, bonus: i32) {
        let row = &mut self.quiet[quiet_row(side, attacked, mv.from())];
        row[usize::from(attacked.contains(mv.to()))][mv.to().index()].add(bonus);
    }

    /// The continuations saturate by their sum, so each learns only what the others do not already say.
    #[inline(always)]
    pub(super) fn update_continuations(&mut self, keys: &HistoryKeys, piece_to: PieceTo, bonus: i32) {
        let [one, two, four] = keys.earlier;
        let known = |earlier: PieceTo| self.continuation[earlier.index()][piece_to.index()].get();
        let sum = known(one) + known(two) + known(four);
        for earlier in keys.earlier {
            if earlier != PieceTo::NONE {
                self.continuation[earlier.index()][piece_to.index()].add_jointly(
                    bonus,
                    sum,
                    tuning::CONTINUATION_LIMIT,
                );
            }
        }
    }

    #[inline(always)]
    pub(super) fn update_noisy(&mut self, position: &Position, mv: Move, bonus: i32) {
        let (piece_to, taken) = noisy_slot(position, mv);
        self.noisy[piece_to][taken].add(bonus);
    }
}

impl<S: Simd> Worker<'_, S> {
    #[inline(always)]
    fn learning_factor(&self) -> i32 {
        if self.job.hasty { haste::HISTORY_FACTOR } else { 1 }
    }

    #[inline(always)]
    fn bonus(&self, depth: Depth) -> i32 {
        self.learning_factor() * (tuning::bonus_base() + tuning::bonus_per_ply() * depth.0).min(tuning::max_bonus())
    }

    #[inline(always)]
    fn malus(&self, depth: Depth) -> i32 {
        -self.learning_factor() * (tuning::malus_base() + tuning::malus_per_ply() * depth.0).min(tuning::max_malus())
    }

    /// Credits the best move and blames those that were tried in vain. With no best move, the opponent's last one was good.
    #[inline(always)]
    pub(super) fn update_histories(&mut self, node: &Node, keys: &HistoryKeys, tally: &Tally, bound: Bound) {
        let Some(best) = tally.best_move else { return self.update_history_on_fail_low(node, tally.best_score) };
        if bound == Bound::Lower {
            let frame = self.frame_mut(node.ply);
            frame.cutoffs = frame.cutoffs.saturating_add(1);
            if best.is_quiet() {
                frame.killer = Some(best);
            }
        }
        let position = &self.positions[node.ply.index()];
        if best.is_quiet() {
            // A move that does what the evaluation did not promise counts as if it had been searched a ply deeper.
            let is_surprise = !node.in_check && node.eval <= node.window.alpha;
            self.history.update_quiet(
                keys,
                position.mover(best),
                best,
                self.bonus(node.depth.plus(is_surprise.into())),
            );
        } else {
            self.history.update_noisy(position, best, self.bonus(node.depth));
        }
        for (place, &mv) in (0..).zip(&tally.failures) {
            if !mv.is_quiet() {
                self.history.update_noisy(position, mv, self.malus(node.depth));
            } else if best.is_quiet() {
                let malus = self.malus(node.depth) * 16 / (16 + place * tuning::malus_decay());
                self.history.update_quiet(keys, position.mover(mv), mv, malus);
            }
        }
    }

    /// An expected fail-low is credited by the parent's cutoff, so only a surprise is credited here.
    #[inline(always)]
    fn update_history_on_fail_low(&mut self, node: &Node, best_score: Value) {
        let parent = node.ply.back(1);
        let is_worse_than_it_looked = !node.in_check && best_score < node.eval - Margin(tuning::gain_margin());
        let sixteenths = tuning::surprise_sixteenths() * i32::from(node.cut_node)
            + tuning::gain_sixteenths() * i32::from(is_worse_than_it_looked);
        if let Some(mv) = self.frame(parent).mv
            && mv.is_quiet()
            && sixteenths > 0
            && node.excluded.is_none()
        {
            let (keys, piece) = (self.keys(parent), self.position(parent).mover(mv));
            self.history.update_quiet(&keys, piece, mv, self.bonus(node.depth) * sixteenths / 16);
        }
    }

    /// A reduced quiet move looked good: remember whether the full search agreed.
    #[inline(always)]
    pub(super) fn update_history_on_re_search(&mut self, ply: Ply, depth: Depth, confirmed: bool) {
        let (keys, piece_to) = (self.keys(ply), self.frame(ply).piece_to);
        self.history.update_continuations(
            &keys,
            piece_to,
            if confirmed { self.bonus(depth) } else { self.malus(depth) },
        );
    }

    /// A quiet move that improved the static evaluation is worth trying earlier elsewhere.
    #[inline(always)]
    pub(super) fn update_history_by_eval(&mut self, ply: Ply) {
        let parent = *self.frame(ply.back(1));
        if let (Some(mv), Some(before), Some(after)) = (parent.mv, parent.eval, self.frame(ply).eval)
            && mv.is_quiet()
        {
            let gain = -(after.0 + before.0) * tuning::per_unit_gained();
            let bonus = self.learning_factor() * gain.clamp(-tuning::max_eval_bonus(), tuning::max_eval_bonus());
            self.history.update_butterfly(!self.position(ply).side_to_move(), parent.attacked, mv, bonus);
        }
    }
}
