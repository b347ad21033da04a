//! AVX2, with the bit instructions of the same processors: a block is two registers.
#![allow(unsafe_code, reason = "intrinsics; `bench --simd` shows what they earn")]

use std::arch::is_x86_feature_detected;
#[allow(clippy::wildcard_imports, reason = "intrinsics")]
use std::arch::x86_64::*;

use bytemuck::must_cast;

use super::{ACTIVATION_MAX, BATCH, Block, DOT_WIDTH, QUADS, Quads, Simd, WEIGH_SHIFT};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }
}

#[inline(always)]
fn registers(block: Block) -> [__m256i; 2] {
    must_cast(block)
}

impl Simd for Avx2 {
    type Sums = __m256i;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        #[inline(never)]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the token proves that `detect` found these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn add(self, left: Block, right: Block) -> Block {
        let (left, right) = (registers(left), registers(right));
        // SAFETY: the token proves AVX2.
        must_cast(unsafe { [_mm256_add_epi16(left[0], right[0]), _mm256_add_epi16(left[1], right[1])] })
    }

    #[inline(always)]
    fn sub(self, left: Block, right: Block) -> Block {
        let (left, right) = (registers(left), registers(right));
        // SAFETY: the token proves AVX2.
        must_cast(unsafe { [_mm256_sub_epi16(left[0], right[0]), _mm256_sub_epi16(left[1], right[1])] })
    }

    #[inline(always)]
    fn add_bytes(self, sums: Block, bytes: &[i8; Block::LANES], factor: i16) -> Block {
        let [low, high]: [__m128i; 2] = must_cast(*bytes);
        // SAFETY: the token proves AVX2.
        let products = unsafe {
            let factor = _mm256_set1_epi16(factor);
            [
                _mm256_mullo_epi16(_mm256_cvtepi8_epi16(low), factor),
                _mm256_mullo_epi16(_mm256_cvtepi8_epi16(high), factor),
            ]
        };
        self.add(sums, must_cast(products))
    }

    #[inline(always)]
    fn add_activations(self, mut sums: __m256i, values: Block, weights: Block) -> __m256i {
        let (values, weights) = (registers(values), registers(weights));
        for half in 0..2 {
            // SAFETY: the token proves AVX2.
            unsafe {
                let positive = _mm256_max_epi16(values[half], _mm256_setzero_si256());
                let clipped = _mm256_min_epi16(positive, _mm256_set1_epi16(ACTIVATION_MAX));
                sums = _mm256_add_epi32(sums, _mm256_madd_epi16(_mm256_mullo_epi16(clipped, weights[half]), clipped));
            }
        }
        sums
    }

    #[inline(always)]
    fn total(self, sums: __m256i) -> i32 {
        must_cast::<_, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add)
    }

    #[inline(always)]
    fn weigh(self, inputs: &[[u8; 4]; QUADS], weights: &[Quads; QUADS]) -> Block {
        // SAFETY: the token proves AVX2.
        unsafe {
            let mut sums = [_mm256_setzero_si256(); 4];
            for (&inputs, &weights) in inputs.iter().zip(weights) {
                let (inputs, weights): (_, [__m256i; 4]) = (_mm256_set1_epi32(must_cast(inputs)), must_cast(weights));
                for part in 0..4 {
                    let pairs = _mm256_maddubs_epi16(inputs, weights[part]);
                    sums[part] = _mm256_add_epi32(sums[part], _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
                }
            }
            let mut halves = [_mm256_setzero_si256(); 2];
            for half in 0..2 {
                let low = _mm256_srai_epi32::<{ WEIGH_SHIFT as i32 }>(sums[2 * half]);
                let high = _mm256_srai_epi32::<{ WEIGH_SHIFT as i32 }>(sums[2 * half + 1]);
                // Packing works within each half of a register.
                halves[half] = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi32(low, high));
            }
            must_cast(halves)
        }
    }

    #[inline(always)]
    fn dots<'a>(self, inputs: &[u8; DOT_WIDTH], rows: impl Fn(usize) -> [&'a [i8; DOT_WIDTH]; 2]) -> [i32; BATCH] {
        let inputs: [__m256i; 2] = must_cast(*inputs);
        let mut totals = [[0; 4]; BATCH / 4];
        for (group, totals) in totals.iter_mut().enumerate() {
            // SAFETY: the token proves AVX2.
            unsafe {
                let mut sums = [_mm256_setzero_si256(); 4];
                for (place, sum) in sums.iter_mut().enumerate() {
                    let [first, second] = rows(4 * group + place).map(|row| must_cast::<_, [__m256i; 2]>(*row));
                    for part in 0..2 {
                        let pairs = _mm256_maddubs_epi16(inputs[part], _mm256_add_epi8(first[part], second[part]));
                        *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
                    }
                }
                let sums = _mm256_hadd_epi32(_mm256_hadd_epi32(sums[0], sums[1]), _mm256_hadd_epi32(sums[2], sums[3]));
                let [low, high] = must_cast(sums);
                *totals = must_cast(_mm_add_epi32(low, high));
            }
        }
        must_cast(totals)
    }
}
