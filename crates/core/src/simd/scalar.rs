//! Plain Rust, for any processor. It defines what the other instruction sets must compute.

use super::{ACTIVATION_MAX, Block, QUADS, Quads, Simd, WEIGH_SHIFT};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scalar;

impl Simd for Scalar {
    type Sums = i32;

    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn add(self, left: Block, right: Block) -> Block {
        Block(std::array::from_fn(|lane| left.0[lane].wrapping_add(right.0[lane])))
    }

    #[inline(always)]
    fn sub(self, left: Block, right: Block) -> Block {
        Block(std::array::from_fn(|lane| left.0[lane].wrapping_sub(right.0[lane])))
    }

    #[inline(always)]
    fn add_activations(self, sums: i32, values: Block, weights: Block) -> i32 {
        (0..Block::LANES).fold(sums, |sum, lane| {
            let clipped = values.0[lane].clamp(0, ACTIVATION_MAX);
            sum.wrapping_add(i32::from(clipped.wrapping_mul(weights.0[lane])) * i32::from(clipped))
        })
    }

    #[inline(always)]
    fn total(self, sums: i32) -> i32 {
        sums
    }

    #[inline(always)]
    fn weigh(self, inputs: &[[u8; 4]; QUADS], weights: &[Quads; QUADS]) -> Block {
        let mut sums = [0; Block::LANES];
        for (inputs, weights) in inputs.iter().zip(weights) {
            for (sum, weights) in sums.iter_mut().zip(weights.0) {
                *sum += (0..4).map(|at| i32::from(inputs[at]) * i32::from(weights[at])).sum::<i32>();
            }
        }
        Block(sums.map(|sum| (sum >> WEIGH_SHIFT).clamp(i16::MIN.into(), i16::MAX.into()) as i16))
    }
}
