//! The small hidden layer that weighs the relations between the men. It is computed afresh for each position.

use bytemuck::Zeroable;

use super::KingAttack;
use super::layout::{BUCKETS, HIDDEN_UNIT, RELATION_GAIN_ROW, RELATION_OUTPUT_ROWS, RELATION_UNIT};
use super::relations::{NO_MAN, RELATION_INPUTS, Term, Terms, VALUES, relation_input};
use crate::Color;
use crate::simd::{Block, Simd};

/// A row for any count of squares spares a test of its range.
const COUNTS: usize = NO_MAN + 1;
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

pub(super) struct Hidden<'a, S> {
    simd: S,
    by_color: [&'a SideRows; 2],
    /// One for each side, so that neither's additions wait for the other's.
    sums: [Block; 2],
    king_attacks: [KingAttack; 2],
}

impl<S: Simd> Terms for Hidden<'_, S> {
    #[inline(always)]
    fn add(&mut self, side: Color, term: Term, value: usize) {
        let sums = &mut self.sums[side.index()];
        *sums = self.simd.add(*sums, self.by_color[side.index()][value][term as usize]);
        self.king_attacks[side.index()].note(term, value);
    }
}

impl<S: Simd> Hidden<'_, S> {
    /// The sums of the rows, and the attacks of `us` and of the other side on the kings.
    #[inline(always)]
    pub(super) fn finish(self, us: Color) -> (Block, [KingAttack; 2]) {
        let [white, black] = self.king_attacks;
        (self.simd.add(self.sums[0], self.sums[1]), if us == Color::White { [white, black] } else { [black, white] })
    }
}

impl RelationLayer {
    /// From all the rows of a file.
    pub(super) fn new(weights: &[i16]) -> Box<Self> {
        let row = |number: usize| Block(weights.as_chunks().0[number]);
        let mut layer: Box<Self> = bytemuck::zeroed_box();
        for (side, rows) in layer.rows.iter_mut().enumerate() {
            for (value, terms) in rows[..NO_MAN].iter_mut().enumerate() {
                *terms = std::array::from_fn(|term| row(relation_input(side == 0, term, value)));
            }
        }
        layer.biases = row(RELATION_INPUTS);
        layer.output = std::array::from_fn(|bucket| row(RELATION_OUTPUT_ROWS + bucket));
        layer.gain = row(RELATION_GAIN_ROW);
        layer
    }

    /// The biases, to which the terms of a position are added. `us` is to move there.
    #[inline(always)]
    pub(super) fn begin<S>(&self, simd: S, us: Color) -> Hidden<'_, S> {
        let by_color = [&self.rows[us.index()], &self.rows[(!us).index()]];
        let sums = [self.biases, Block([ROUNDING; Block::LANES])];
        Hidden { simd, by_color, sums, king_attacks: Zeroable::zeroed() }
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
