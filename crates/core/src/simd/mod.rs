//! Instruction sets, chosen at run time.
//!
//! Hot code is generic over a [`Simd`] token and is inlined into [`Simd::run`], so that all of it, bit counting
//! included, is compiled once for each instruction set. A token exists only on a processor that has the set.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
pub(crate) mod scalar;

use std::fmt;

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};

use crate::{Bitboard, Square};

/// More than a rook's moves, and as many 32-bit numbers as fill the widest register.
pub(crate) const BATCH: usize = 16;

/// The greatest activation of a hidden neuron, which stands for 1.0.
pub(crate) const ACTIVATION_MAX: i16 = 255;

/// One cache line of 16-bit numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Block(pub(crate) [i16; Block::LANES]);

impl Block {
    pub(crate) const LANES: usize = 32;
}

/// The inputs of [`Simd::weigh`] come in so many fours.
pub(crate) const QUADS: usize = 64;
pub(crate) const WEIGH_SHIFT: u32 = 3;

/// The inputs of [`Simd::dots`].
pub(crate) const DOT_WIDTH: usize = 64;

/// The weights from four inputs to each lane of a [`Block`].
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Quads(pub(crate) [[i8; 4]; Block::LANES]);

/// Proof that an instruction set is available, and the arithmetic of the network on it. All arithmetic wraps, so that
/// every set gives the same bits.
pub(crate) trait Simd: Copy + Send + 'static {
    /// Partial sums of [`Self::add_activations`].
    type Sums: Copy + Zeroable;

    /// Calls `work` in a function of its own that may use the whole instruction set. Mark the closure
    /// `#[inline(always)]`.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    fn add(self, left: Block, right: Block) -> Block;

    fn sub(self, left: Block, right: Block) -> Block;

    /// Adds `factor` times a byte to each lane.
    #[inline(always)]
    fn add_bytes(self, sums: Block, bytes: &[i8; Block::LANES], factor: i16) -> Block {
        self.add(sums, Block(bytes.map(|byte| factor.wrapping_mul(byte.into()))))
    }

    /// Adds `clip(value)² × weight` for each lane. `clip(value) × weight` must fit 16 bits.
    fn add_activations(self, sums: Self::Sums, values: Block, weights: Block) -> Self::Sums;

    fn total(self, sums: Self::Sums) -> i32;

    /// For each lane, the sum of all inputs times their weights, less [`WEIGH_SHIFT`] bits and saturated. No input may
    /// exceed 127.
    fn weigh(self, inputs: &[[u8; 4]; QUADS], weights: &[Quads; QUADS]) -> Block;

    /// For each of a batch, the sum of all inputs times their weights in both of its `rows`. No input may exceed 127.
    #[inline(always)]
    fn dots<'a>(self, inputs: &[u8; DOT_WIDTH], rows: impl Fn(usize) -> [&'a [i8; DOT_WIDTH]; 2]) -> [i32; BATCH] {
        let mut sums = [0; BATCH];
        for (place, sum) in sums.iter_mut().enumerate() {
            let [first, second] = rows(place);
            let product = |at: usize| i16::from(inputs[at] as i8) * i16::from(first[at].wrapping_add(second[at]));
            *sum = (0..DOT_WIDTH).map(|at| i32::from(product(at))).sum();
        }
        sums
    }

    /// Appends a number for each of at most [`BATCH`] squares, which `number` makes from the square, its entry in each
    /// table and whether it is in each set. It may be asked about other squares too. `list` needs room for a batch.
    #[inline(always)]
    fn map_squares<const TABLES: usize, const SETS: usize, const ROOM: usize>(
        self,
        squares: Bitboard,
        (tables, sets): ([&[i16; 64]; TABLES], [Bitboard; SETS]),
        list: &mut ArrayVec<u32, ROOM>,
        number: impl Fn(Square, [i16; TABLES], [bool; SETS]) -> u32,
    ) {
        for square in squares {
            list.push(number(square, tables.map(|table| table[square.index()]), sets.map(|set| set.contains(square))));
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Scalar(scalar::Scalar),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
}

/// Evaluates an expression with the [`Simd`] token of an [`InstructionSet`].
macro_rules! with_simd {
    ($set:expr, |$simd:ident| $body:expr) => {
        match $set.0 {
            $crate::simd::Token::Scalar($simd) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Token::Avx2($simd) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Token::Avx512($simd) => $body,
            #[cfg(target_arch = "aarch64")]
            $crate::simd::Token::Neon($simd) => $body,
        }
    };
}
pub(crate) use with_simd;

/// An instruction set that this processor has. All of them give the same results, at different speeds.
///
/// It displays as `scalar`, `avx2`, `avx512` or `neon`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InstructionSet(pub(crate) Token);

impl InstructionSet {
    const SCALAR: Self = Self(Token::Scalar(scalar::Scalar));

    /// The sets that this processor has, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Token::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Token::Avx2),
            #[cfg(target_arch = "aarch64")]
            neon::Neon::detect().map(Token::Neon),
            Some(Self::SCALAR.0),
        ]
        .into_iter()
        .flatten()
        .map(Self)
    }

    /// The fastest set that this processor has.
    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self::SCALAR)
    }
}

impl fmt::Display for InstructionSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self.0 {
            Token::Scalar(_) => "scalar",
            #[cfg(target_arch = "x86_64")]
            Token::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Token::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Token::Neon(_) => "neon",
        })
    }
}

/// Asks the processor to start loading `value` into its cache.
#[inline(always)]
#[allow(unsafe_code, reason = "the table's latency is otherwise the largest cost of a node")]
pub(crate) fn prefetch<T>(value: &T) {
    let address = std::ptr::from_ref(value);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch has no effect that a program can see.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch has no effect that a program can see.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}
