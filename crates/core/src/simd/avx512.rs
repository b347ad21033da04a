//! AVX-512: a block is one register.
#![allow(unsafe_code, reason = "intrinsics; `bench --simd` shows what they earn")]

use std::arch::is_x86_feature_detected;
#[allow(clippy::wildcard_imports, reason = "intrinsics")]
use std::arch::x86_64::*;
use std::array::from_fn;

use arrayvec::ArrayVec;
use bytemuck::must_cast;

use super::avx2::Avx2;
use super::{ACTIVATION_MAX, BATCH, Block, DOT_WIDTH, QUADS, Quads, Simd, WEIGH_SHIFT};
use crate::{Bitboard, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx512(());

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        let present = Avx2::detect().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("avx512vnni");
        present.then_some(Self(()))
    }

    #[inline(always)]
    #[allow(clippy::unused_self, reason = "it is the proof")]
    fn products(self, inputs: __m512i, [first, second]: [&[i8; DOT_WIDTH]; 2]) -> __m512i {
        // SAFETY: the token proves AVX-512 with VNNI.
        unsafe {
            let weights = _mm512_add_epi8(must_cast(*first), must_cast(*second));
            _mm512_dpbusd_epi32(_mm512_setzero_si512(), inputs, weights)
        }
    }

    /// The sum of each two lanes, of `low` and then of `high`.
    #[inline(always)]
    #[allow(clippy::unused_self, reason = "it is the proof")]
    fn add_neighbours(self, low: __m512i, high: __m512i) -> __m512i {
        let [even, odd] = [0, 1].map(|first| must_cast(from_fn::<i32, BATCH, _>(|lane| 2 * lane as i32 + first)));
        // SAFETY: the token proves AVX-512.
        unsafe {
            _mm512_add_epi32(_mm512_permutex2var_epi32(low, even, high), _mm512_permutex2var_epi32(low, odd, high))
        }
    }
}

impl Simd for Avx512 {
    type Sums = __m512i;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512dq,avx512vbmi2,avx512vnni")]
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
        // SAFETY: the token proves AVX-512.
        must_cast(unsafe { _mm512_add_epi16(must_cast(left), must_cast(right)) })
    }

    #[inline(always)]
    fn sub(self, left: Block, right: Block) -> Block {
        // SAFETY: the token proves AVX-512.
        must_cast(unsafe { _mm512_sub_epi16(must_cast(left), must_cast(right)) })
    }

    #[inline(always)]
    fn add_bytes(self, sums: Block, bytes: &[i8; Block::LANES], factor: i16) -> Block {
        // SAFETY: the token proves AVX-512.
        let products =
            unsafe { _mm512_mullo_epi16(_mm512_cvtepi8_epi16(must_cast(*bytes)), _mm512_set1_epi16(factor)) };
        self.add(sums, must_cast(products))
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

    #[inline(always)]
    fn weigh(self, inputs: &[[u8; 4]; QUADS], weights: &[Quads; QUADS]) -> Block {
        // SAFETY: the token proves AVX-512 with VNNI.
        unsafe {
            // Several sums, so that no product waits for the one before it.
            let mut sums = [[_mm512_setzero_si512(); 2]; 4];
            for (inputs, weights) in inputs.as_chunks::<4>().0.iter().zip(weights.as_chunks::<4>().0) {
                for at in 0..4 {
                    let input = _mm512_set1_epi32(must_cast(inputs[at]));
                    let weights: [__m512i; 2] = must_cast(weights[at]);
                    for half in 0..2 {
                        sums[at][half] = _mm512_dpbusd_epi32(sums[at][half], input, weights[half]);
                    }
                }
            }
            let mut halves = [_mm256_setzero_si256(); 2];
            for half in 0..2 {
                let first = _mm512_add_epi32(sums[0][half], sums[1][half]);
                let sum = _mm512_add_epi32(first, _mm512_add_epi32(sums[2][half], sums[3][half]));
                halves[half] = _mm512_cvtsepi32_epi16(_mm512_srai_epi32::<WEIGH_SHIFT>(sum));
            }
            must_cast(halves)
        }
    }

    #[inline(always)]
    fn dots<'a>(self, inputs: &[u8; DOT_WIDTH], rows: impl Fn(usize) -> [&'a [i8; DOT_WIDTH]; 2]) -> [i32; BATCH] {
        // A loop would not be unrolled, and would take the sums through memory.
        macro_rules! fold {
            ($place:expr;) => { self.products(must_cast(*inputs), rows($place)) };
            ($place:expr; $half:literal $($rest:literal)*) => {
                self.add_neighbours(fold!($place; $($rest)*), fold!($place + $half; $($rest)*))
            };
        }
        must_cast(fold!(0; 8 4 2 1))
    }

    /// All squares at once, which spares the loop whose end cannot be predicted.
    #[inline(always)]
    fn map_squares<const TABLES: usize, const SETS: usize, const ROOM: usize>(
        self,
        squares: Bitboard,
        (tables, sets): ([&[i16; 64]; TABLES], [Bitboard; SETS]),
        list: &mut ArrayVec<u32, ROOM>,
        number: impl Fn(Square, [i16; TABLES], [bool; SETS]) -> u32,
    ) {
        debug_assert!(squares.len() <= BATCH);
        let (mut entries, mut members) = ([[0_i16; BATCH]; TABLES], [[0_i32; BATCH]; SETS]);
        // SAFETY: the token proves AVX-512 with VBMI2, and BMI2.
        let indices: [u32; BATCH] = unsafe {
            let all = must_cast(from_fn::<u8, 64, _>(|square| square as u8));
            let packed = _mm512_maskz_compress_epi8(squares.bits(), all);
            let indices = _mm512_cvtepu8_epi16(_mm512_castsi512_si256(packed));
            for table in 0..TABLES {
                let [low, high] = must_cast(*tables[table]);
                entries[table] = must_cast(_mm512_castsi512_si256(_mm512_permutex2var_epi16(low, indices, high)));
            }
            for set in 0..SETS {
                members[set] = must_cast(_mm512_movm_epi32(_pext_u64(sets[set].bits(), squares.bits()) as u16));
            }
            must_cast(_mm512_cvtepu8_epi32(_mm512_castsi512_si128(packed)))
        };
        let mut numbers = [0; BATCH];
        for lane in 0..BATCH {
            let (entries, members) = (from_fn(|table| entries[table][lane]), from_fn(|set| members[set][lane] < 0));
            numbers[lane] = number(Square::wrapping(indices[lane] as usize), entries, members);
        }
        let length = list.len() + squares.len();
        let _ = list.try_extend_from_slice(&numbers);
        list.truncate(length);
    }
}
