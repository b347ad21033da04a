//! The small hidden layer that weighs the relations between the men. It is computed afresh for each position.

use bytemuck::Zeroable;

use super::KingAttack;
use super::layout::{BUCKETS, HIDDEN_UNIT, RELATION_GAIN_ROW, RELATION_OUTPUT_ROWS, RELATION_UNIT};
use super::relations::{Attacks, Men, RELATION_INPUTS, Term, Terms, VALUES, relation_input, relations};
use crate::simd::{Block, Simd};
use crate::{Color, Position};

/// A row for any count of squares spares a test of its range.
const COUNTS: usize = 65;
const EXTRA_BITS: u32 = (RELATION_UNIT / HIDDEN_UNIT).ilog2();
const ROUNDING: i16 = 1 << (EXTRA_BITS - 1);

/// By value and then by term, so that the rows of the usual, small values lie together.
type SideRows = [[Block; VALUES.len()]; COUNTS];

#[derive(Clone, PartialEq, Eq, Zeroable)]
pub(super) struct RelationLayer {
    /// For the side to move, and for the other.
    rows: [SideRows; 2],
    biases: Block,
    pub(super) output: [Block; BUCKETS],
    pub(super) gain: Block,
}

struct Hidden<'a, S, F> {
    simd: S,
    by_color: [&'a SideRows; 2],
    /// One for each side, so that neither's additions wait for the other's.
    sums: [Block; 2],
    king_attacks: [KingAttack; 2],
    with_attacks: F,
}

impl<S: Simd, F: FnMut(&Attacks)> Terms for Hidden<'_, S, F> {
    #[inline(always)]
    fn add(&mut self, side: Color, term: Term, value: usize) {
        let sums = &mut self.sums[side.index()];
        *sums = self.simd.add(*sums, self.by_color[side.index()][value][term as usize]);
        self.king_attacks[side.index()].note(term, value);
    }

    #[inline(always)]
    fn take_attacks(&mut self, attacks: &Attacks) {
        (self.with_attacks)(attacks);
    }
}

impl RelationLayer {
    /// From all the rows of a file.
    pub(super) fn new(weights: &[i16]) -> Box<Self> {
        let row = |number: usize| Block(weights.as_chunks().0[number]);
        let mut layer: Box<Self> = bytemuck::zeroed_box();
        for (side, rows) in layer.rows.iter_mut().enumerate() {
            for (value, terms) in rows.iter_mut().enumerate() {
                *terms = std::array::from_fn(|term| row(relation_input(side == 0, term, value)));
            }
        }
        layer.biases = row(RELATION_INPUTS);
        layer.output = std::array::from_fn(|bucket| row(RELATION_OUTPUT_ROWS + bucket));
        layer.gain = row(RELATION_GAIN_ROW);
        layer
    }

    /// The sums of the rows, and the attacks of the side to move and of the other side on the kings.
    /// `with_attacks` is called early, so that its cache misses pass while the terms are counted.
    #[inline(always)]
    pub(super) fn sums(
        &self,
        simd: impl Simd,
        position: &Position,
        with_attacks: impl FnMut(&Attacks),
    ) -> (Block, [KingAttack; 2]) {
        let us = position.side_to_move();
        let by_color = [&self.rows[us.index()], &self.rows[(!us).index()]];
        let sums = [self.biases, Block([ROUNDING; Block::LANES])];
        let mut hidden = Hidden { simd, by_color, sums, king_attacks: Zeroable::zeroed(), with_attacks };
        relations(&Men::of(position), &mut hidden);
        let sums = simd.add(hidden.sums[0], hidden.sums[1]);
        let [white, black] = hidden.king_attacks;
        (sums, if us == Color::White { [white, black] } else { [black, white] })
    }

    /// The neurons before they are clipped, in the units of the hidden layer.
    #[inline(always)]
    pub(super) fn neurons(mut sums: Block) -> Block {
        for sum in &mut sums.0 {
            *sum >>= EXTRA_BITS;
        }
        sums
    }
}
