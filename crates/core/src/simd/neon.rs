//! NEON on 64-bit Arm: a block is four registers.
#![allow(unsafe_code, reason = "intrinsics; `bench --simd` shows what they earn")]

#[allow(clippy::wildcard_imports, reason = "intrinsics")]
use std::arch::aarch64::*;
use std::array;

use bytemuck::must_cast;

use super::{ACTIVATION_MAX, Block, QUADS, Quads, Simd, WEIGH_SHIFT};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Neon(());

impl Neon {
    pub(super) fn detect() -> Option<Self> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Self(()))
    }
}

type Registers = [int16x8_t; 4];

impl Simd for Neon {
    /// One for each register of a block, so that the multiplications do not wait for each other.
    type Sums = [int32x4_t; 4];

    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn add(self, left: Block, right: Block) -> Block {
        let (left, right): (Registers, Registers) = (must_cast(left), must_cast(right));
        // SAFETY: the token proves NEON.
        must_cast::<Registers, _>(array::from_fn(|part| unsafe { vaddq_s16(left[part], right[part]) }))
    }

    #[inline(always)]
    fn sub(self, left: Block, right: Block) -> Block {
        let (left, right): (Registers, Registers) = (must_cast(left), must_cast(right));
        // SAFETY: the token proves NEON.
        must_cast::<Registers, _>(array::from_fn(|part| unsafe { vsubq_s16(left[part], right[part]) }))
    }

    #[inline(always)]
    fn add_activations(self, sums: Self::Sums, values: Block, weights: Block) -> Self::Sums {
        let (values, weights): (Registers, Registers) = (must_cast(values), must_cast(weights));
        // SAFETY: the token proves NEON.
        array::from_fn(|part| unsafe {
            let clipped = vminq_s16(vmaxq_s16(values[part], vdupq_n_s16(0)), vdupq_n_s16(ACTIVATION_MAX));
            let weighted = vmulq_s16(clipped, weights[part]);
            vmlal_high_s16(vmlal_s16(sums[part], vget_low_s16(weighted), vget_low_s16(clipped)), weighted, clipped)
        })
    }

    #[inline(always)]
    fn total(self, sums: Self::Sums) -> i32 {
        // SAFETY: the token proves NEON.
        unsafe { vaddvq_s32(vaddq_s32(vaddq_s32(sums[0], sums[1]), vaddq_s32(sums[2], sums[3]))) }
    }

    #[inline(always)]
    fn weigh(self, inputs: &[[u8; 4]; QUADS], weights: &[Quads; QUADS]) -> Block {
        // SAFETY: the token proves NEON.
        unsafe {
            // Each lane has two sums, side by side, until the end.
            let mut sums = [[vdupq_n_s32(0); 2]; 8];
            for (inputs, weights) in inputs.as_chunks::<2>().0.iter().zip(weights.as_chunks::<2>().0) {
                let inputs = inputs.map(|quad| vreinterpretq_s8_u32(vdupq_n_u32(must_cast(quad))));
                let weights: [[int8x16_t; 8]; 2] = must_cast(*weights);
                for (part, [low, high]) in sums.iter_mut().enumerate() {
                    let (first, second) = (weights[0][part], weights[1][part]);
                    let products = vmull_s8(vget_low_s8(inputs[0]), vget_low_s8(first));
                    *low = vpadalq_s16(*low, vmlal_s8(products, vget_low_s8(inputs[1]), vget_low_s8(second)));
                    *high = vpadalq_s16(*high, vmlal_high_s8(vmull_high_s8(inputs[0], first), inputs[1], second));
                }
            }
            must_cast(sums.map(|[low, high]| vqshrn_n_s32::<{ WEIGH_SHIFT as i32 }>(vpaddq_s32(low, high))))
        }
    }
}
