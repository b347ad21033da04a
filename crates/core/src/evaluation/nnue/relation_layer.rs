//! The small hidden layer that weighs the relations between the men. It is computed afresh for each position.

use bytemuck::{Zeroable, must_cast};

use super::KingAttack;
use super::layout::{BUCKETS, HIDDEN_UNIT, RELATION_OUTPUT_ROWS, RELATION_UNIT};
use super::relations::{Men, RELATION_INPUTS, Term, Terms, VALUES, relation_input, relations};
use crate::simd::{Block, HalfBlock, Simd};
use crate::{Color, Position};

/// A row for any count of squares spares a test of its range. The few more spread the terms over the cache's sets.
const SLOTS: usize = 70;
const EXTRA_BITS: u32 = (RELATION_UNIT / HIDDEN_UNIT).ilog2();
const ROUNDING: i16 = 1 << (EXTRA_BITS - 1);

type SideRows = [[HalfBlock; SLOTS]; VALUES.len()];

#[derive(Clone, PartialEq, Eq, Zeroable)]
pub(super) struct RelationLayer {
    /// For the side to move, and for the other.
    rows: [SideRows; 2],
    biases: HalfBlock,
    /// The second half of each is zero.
    output: [Block; BUCKETS],
}

struct Hidden<'a, S> {
    simd: S,
    by_color: [&'a SideRows; 2],
    /// One for each side, so that neither's additions wait for the other's.
    sums: [HalfBlock; 2],
    king_attacks: [KingAttack; 2],
}

impl<S: Simd> Terms for Hidden<'_, S> {
    #[inline(always)]
    fn add(&mut self, side: Color, term: Term, value: usize) {
        let sums = &mut self.sums[side.index()];
        *sums = self.simd.add_halves(*sums, self.by_color[side.index()][term as usize][value]);
        self.king_attacks[side.index()].note(term, value);
    }
}

impl RelationLayer {
    /// From all the rows of a file.
    pub(super) fn new(weights: &[i16]) -> Box<Self> {
        let row = |number: usize| HalfBlock(weights.as_chunks().0[number]);
        let mut layer: Box<Self> = bytemuck::zeroed_box();
        for (side, terms) in layer.rows.iter_mut().enumerate() {
            for (term, slots) in terms.iter_mut().enumerate() {
                *slots = std::array::from_fn(|value| row(relation_input(side == 0, term, value)));
            }
        }
        layer.biases = row(RELATION_INPUTS);
        layer.output =
            std::array::from_fn(|bucket| must_cast([row(RELATION_OUTPUT_ROWS + bucket), HalfBlock::zeroed()]));
        layer
    }

    #[inline(always)]
    pub(super) fn add_activations<S: Simd>(
        &self,
        simd: S,
        sums: S::Sums,
        position: &Position,
        bucket: usize,
    ) -> (S::Sums, [KingAttack; 2]) {
        let us = position.side_to_move();
        let by_color = [&self.rows[us.index()], &self.rows[(!us).index()]];
        let mut hidden =
            Hidden { simd, by_color, sums: [self.biases, Zeroable::zeroed()], king_attacks: Zeroable::zeroed() };
        relations(&Men::of(position), &mut hidden);
        let mut values = Block::zeroed();
        for (value, sum) in values.0.iter_mut().zip(simd.add_halves(hidden.sums[0], hidden.sums[1]).0) {
            *value = sum.wrapping_add(ROUNDING) >> EXTRA_BITS;
        }
        let [white, black] = hidden.king_attacks;
        let king_attacks = if us == Color::White { [white, black] } else { [black, white] };
        (simd.add_activations(sums, values, self.output[bucket]), king_attacks)
    }
}
