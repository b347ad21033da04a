//! How well each move has done elsewhere in the tree.

use bytemuck::{Pod, Zeroable};

use super::parameters::history as tuning;
use crate::simd::prefetch;
use crate::{Bitboard, Color, Move, Piece, PieceKind, Position, Square};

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
pub(super) struct Arrival(u16);

impl Arrival {
    /// A pass, or a move before the root.
    pub(super) const NONE: Self = Self(12 * 64);
    pub(super) const COUNT: usize = 12 * 64 + 1;

    #[inline(always)]
    pub(super) fn new(piece: Piece, to: Square) -> Self {
        Self((piece.index() * 64 + to.index()) as u16)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// What a quiet move is judged against.
#[derive(Clone, Copy)]
pub(super) struct Context {
    /// The squares that the opponent attacks.
    pub(super) attacked: Bitboard,
    /// The moves of one, two and four plies ago.
    pub(super) earlier: [Arrival; 3],
}

type Record = Gravity<{ tuning::LIMIT }>;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct History {
    /// By side, by whether the two squares are attacked, and by the squares.
    quiet: [[Record; 64 * 64]; 2 * 4],
    /// By an earlier move and this one.
    continuation: [[Record; 12 * 64]; Arrival::COUNT],
    /// By the move and the kind that it takes.
    noisy: [[Record; 6]; Arrival::COUNT],
}

#[inline(always)]
fn quiet_slot(side: Color, attacked: Bitboard, mv: Move) -> (usize, usize) {
    let danger = 2 * usize::from(attacked.contains(mv.from())) + usize::from(attacked.contains(mv.to()));
    (4 * side.index() + danger, usize::from(mv.bits()) % (64 * 64))
}

#[inline(always)]
fn noisy_slot(position: &Position, mv: Move) -> (usize, usize) {
    let taken = position.piece_at(mv.to()).map_or(0, |victim| victim.kind().index());
    (Arrival::new(position.mover(mv), mv.to()).index(), taken)
}

impl History {
    /// Fades what earlier searches learnt, since the position has moved on.
    #[inline(always)]
    pub(super) fn age(&mut self) {
        for record in self.quiet.as_flattened_mut() {
            record.0 = (record.get() * tuning::kept_sixteenths() / 16) as i16;
        }
    }

    /// Starts loading the continuations of every move of one side, so that their cache misses overlap.
    #[inline(always)]
    pub(super) fn prefetch_quiets(&self, context: &Context, side: Color) {
        for earlier in context.earlier {
            let (by_man, _) = self.continuation[earlier.index()].as_chunks::<64>();
            for kind in PieceKind::ALL {
                let squares = &by_man[Piece::new(side, kind).index()];
                prefetch(&squares[0]);
                prefetch(&squares[32]);
            }
        }
    }

    #[inline(always)]
    pub(super) fn of_quiet(&self, context: &Context, piece: Piece, mv: Move) -> i32 {
        let (row, squares) = quiet_slot(piece.color(), context.attacked, mv);
        let arrival = Arrival::new(piece, mv.to()).index();
        let [one, two, four] = context.earlier;
        let continuations = self.continuation[one.index()][arrival].get()
            + self.continuation[two.index()][arrival].get()
            + self.continuation[four.index()][arrival].get() / 2;
        self.quiet[row][squares].get() + continuations * tuning::continuation_sixteenths() / 16
    }

    #[inline(always)]
    pub(super) fn of_noisy(&self, position: &Position, mv: Move) -> i32 {
        let (arrival, taken) = noisy_slot(position, mv);
        self.noisy[arrival][taken].get()
    }

    #[inline(always)]
    pub(super) fn credit_quiet(&mut self, context: &Context, piece: Piece, mv: Move, bonus: i32) {
        self.credit_squares(piece.color(), context.attacked, mv, bonus);
        self.credit_continuations(context, Arrival::new(piece, mv.to()), bonus);
    }

    #[inline(always)]
    pub(super) fn credit_squares(&mut self, side: Color, attacked: Bitboard, mv: Move, bonus: i32) {
        let (row, squares) = quiet_slot(side, attacked, mv);
        self.quiet[row][squares].add(bonus);
    }

    /// The continuations saturate by their sum, so each learns only what the others do not already say.
    #[inline(always)]
    pub(super) fn credit_continuations(&mut self, context: &Context, arrival: Arrival, bonus: i32) {
        let [one, two, four] = context.earlier;
        let known = |earlier: Arrival| self.continuation[earlier.index()][arrival.index()].get();
        let sum = known(one) + known(two) + known(four);
        for earlier in context.earlier {
            if earlier != Arrival::NONE {
                self.continuation[earlier.index()][arrival.index()].add_jointly(bonus, sum, tuning::CONTINUATION_LIMIT);
            }
        }
    }

    #[inline(always)]
    pub(super) fn credit_noisy(&mut self, position: &Position, mv: Move, bonus: i32) {
        let (arrival, taken) = noisy_slot(position, mv);
        self.noisy[arrival][taken].add(bonus);
    }
}
