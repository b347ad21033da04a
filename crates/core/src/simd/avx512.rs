//! AVX-512: a block is one register.
#![allow(unsafe_code, reason = "intrinsics; `bench --simd` shows what they earn")]

use std::arch::is_x86_feature_detected;
use std::arch::x86_64::{
    __m512i, _mm256_add_epi16, _mm512_add_epi16, _mm512_add_epi32, _mm512_madd_epi16, _mm512_max_epi16,
    _mm512_min_epi16, _mm512_mullo_epi16, _mm512_reduce_add_epi32, _mm512_set1_epi16, _mm512_setzero_si512,
    _mm512_sub_epi16,
};

use bytemuck::must_cast;

use super::avx2::Avx2;
use super::{ACTIVATION_MAX, Block, HalfBlock, Simd};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx512(());

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        let present = Avx2::detect().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl");
        present.then_some(Self(()))
    }
}

impl Simd for Avx512 {
    type Sums = __m512i;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx2,bmi1,bmi2,lzcnt,popcnt")]
        #[inline(never)]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the token proves that `detect` found these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn add(self, left: Block, right: Block) -> Block {
        // SAFETY: the token proves AVX-512.
        must_cast(unsafe { _mm512_add_epi16(must_cast(left), must_cast(right)) })
    }

    #[inline(always)]
    fn sub(self, left: Block, right: Block) -> Block {
        // SAFETY: the token proves AVX-512.
        must_cast(unsafe { _mm512_sub_epi16(must_cast(left), must_cast(right)) })
    }

    #[inline(always)]
    fn add_halves(self, left: HalfBlock, right: HalfBlock) -> HalfBlock {
        // SAFETY: the token proves AVX2 too.
        must_cast(unsafe { _mm256_add_epi16(must_cast(left), must_cast(right)) })
    }

    #[inline(always)]
    fn add_activations(self, sums: __m512i, values: Block, weights: Block) -> __m512i {
        // SAFETY: the token proves AVX-512.
        unsafe {
            let positive = _mm512_max_epi16(must_cast(values), _mm512_setzero_si512());
            let clipped = _mm512_min_epi16(positive, _mm512_set1_epi16(ACTIVATION_MAX));
            _mm512_add_epi32(sums, _mm512_madd_epi16(_mm512_mullo_epi16(clipped, must_cast(weights)), clipped))
        }
    }

    #[inline(always)]
    fn total(self, sums: __m512i) -> i32 {
        // SAFETY: the token proves AVX-512.
        unsafe { _mm512_reduce_add_epi32(sums) }
    }
}
