//! The weights from the first neurons of the hidden layer to the relation layer, which so becomes a second layer.

use bytemuck::{Zeroable, must_cast_ref};

use super::layout::{BRIDGE_WIDTH, RELATION_WIDTH, SQUARE_SHIFT};
use super::network::Row;
use crate::simd::{ACTIVATION_MAX, Block, QUADS, Quads, Simd};

/// The inputs take turns, one of the side to move and one of the other side: two bytes then fill a lane.
#[derive(Clone, PartialEq, Eq, Zeroable)]
pub(super) struct Bridge([Quads; QUADS]);

#[inline(always)]
fn square(neuron: i16) -> u16 {
    let clipped = neuron.clamp(0, ACTIVATION_MAX) as u16;
    (clipped * clipped + (1 << (SQUARE_SHIFT - 1))) >> SQUARE_SHIFT
}

impl Bridge {
    /// From all the rows of a file.
    pub(super) fn new(weights: &[i8]) -> Box<Self> {
        let mut bridge: Box<Self> = bytemuck::zeroed_box();
        for (side, rows) in weights.chunks(weights.len() / 2).enumerate() {
            for (neuron, row) in rows.chunks(RELATION_WIDTH).enumerate() {
                let input = 2 * neuron + side;
                for (quad, &weight) in bridge.0[input / 4].0.iter_mut().zip(row) {
                    quad[input % 4] = weight;
                }
            }
        }
        bridge
    }

    /// What it adds to the relation layer. `rows` are the hidden layers of the side to move and of the other side.
    #[inline(always)]
    pub(super) fn sums(&self, simd: impl Simd, rows: [&Row; 2]) -> Block {
        let mut pairs = [[0_u16; Block::LANES]; BRIDGE_WIDTH / Block::LANES];
        for (block, pairs) in pairs.iter_mut().enumerate() {
            for (lane, pair) in pairs.iter_mut().enumerate() {
                *pair = (square(rows[0][block].0[lane]) | square(rows[1][block].0[lane]) << 8).to_le();
            }
        }
        simd.weigh(must_cast_ref(&pairs), &self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evaluation::layout::{BRIDGE_UNIT, HIDDEN_UNIT, RELATION_UNIT};
    use crate::simd::{InstructionSet, scalar::Scalar, with_simd};

    #[test]
    fn a_weight_of_the_file_joins_its_neuron_to_its_lane() {
        let (neuron, lane, weight) = (37, 21, -100);
        let mut weights = vec![0; 2 * BRIDGE_WIDTH * RELATION_WIDTH];
        weights[(BRIDGE_WIDTH + neuron) * RELATION_WIDTH + lane] = weight;
        let (bridge, mut on) = (Bridge::new(&weights), Row::zeroed());
        on[neuron / Block::LANES].0[neuron % Block::LANES] = HIDDEN_UNIT as i16;
        let mut expected = Block::default();
        assert_eq!(bridge.sums(Scalar, [&on, &Row::zeroed()]), expected);
        expected.0[lane] = (f32::from(weight) / BRIDGE_UNIT * RELATION_UNIT as f32).round() as i16;
        assert_eq!(bridge.sums(Scalar, [&Row::zeroed(), &on]), expected);
    }

    #[test]
    fn every_instruction_set_gives_the_same_sums_up_to_their_limits() {
        let mut random = fastrand::Rng::with_seed(3);
        for (weights, neurons) in [(-128..=127, -300..=300), (126..=127, 255..=999), (-128..=-127, 255..=999)] {
            let weights: Vec<i8> = (0..2 * BRIDGE_WIDTH * RELATION_WIDTH).map(|_| random.i8(weights.clone())).collect();
            let (bridge, mut rows) = (Bridge::new(&weights), [Row::zeroed(); 2]);
            bytemuck::cast_slice_mut(&mut rows).fill_with(|| random.i16(neurons.clone()));
            for set in InstructionSet::available() {
                let sums = with_simd!(set, |simd| bridge.sums(simd, rows.each_ref()));
                assert_eq!(sums, bridge.sums(Scalar, rows.each_ref()), "{set}");
            }
        }
    }
}
