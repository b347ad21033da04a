//! The weights of the network, laid out for vector instructions.

use std::fmt;

use bytemuck::Zeroable;

use super::layout::{
    BUCKETS, FEATURES, HIDDEN_UNIT, MAX_OUTPUT_WEIGHT, MAX_WIDTH, OUTPUT_UNIT, RELATION_OUTPUT_ROWS, RELATION_WIDTH,
    SCALE, Weights, bucket,
};
use super::relation_layer::RelationLayer;
use super::{Accumulators, NetworkError, file};
use crate::simd::{Block, InstructionSet, Simd, with_simd};
use crate::{Position, Score};

/// An evaluation network. The default is the one built into Lossage.
///
/// It displays as its width and its checksum, such as `128-0a1b2c3d`.
#[derive(Clone, PartialEq, Eq)]
pub struct Network {
    /// The blocks in one row.
    pub(super) blocks: usize,
    hidden: Vec<Block>,
    output: Vec<Block>,
    output_biases: [i32; BUCKETS],
    relations: Option<Box<RelationLayer>>,
    checksum: u32,
}

static BUILT_IN: &[u8] = include_bytes!(env!("BUILT_IN_NETWORK"));

impl Weights {
    /// Those of the default network.
    #[allow(clippy::missing_panics_doc, reason = "a test reads them")]
    pub fn built_in() -> Self {
        Self::from_bytes(BUILT_IN).expect("a test reads the built-in network")
    }
}

impl Default for Network {
    fn default() -> Self {
        Self::from_bytes(BUILT_IN).expect("the build embedded a sound network")
    }
}

impl Network {
    /// No network file that this release reads is larger, so a reader need not look further.
    pub const MAX_FILE_BYTES: usize = file::size(MAX_WIDTH, true);

    /// Reads the contents of a network file.
    ///
    /// # Errors
    /// The bytes are no network, are damaged, or come from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let (Weights { hidden, output, output_biases, relations }, checksum) = file::read(bytes)?;
        let mut output_weights = output.iter().chain(relations.iter().skip(RELATION_OUTPUT_ROWS * RELATION_WIDTH));
        if output_weights.any(|weight| !(-MAX_OUTPUT_WEIGHT..=MAX_OUTPUT_WEIGHT).contains(weight)) {
            return Err(NetworkError::Damaged);
        }
        let to_blocks = |numbers: &[i16]| -> Vec<Block> { numbers.as_chunks().0.iter().copied().map(Block).collect() };
        let (hidden, output, relations) =
            (to_blocks(&hidden), to_blocks(&output), (!relations.is_empty()).then(|| RelationLayer::new(&relations)));
        Ok(Self { blocks: hidden.len() / (FEATURES + 1), hidden, output, output_biases, relations, checksum })
    }

    /// The static evaluation for the side to move, with no search: it sees no capture and no mate. It is on the
    /// same scale as the score of a [`Line`](crate::Line).
    pub fn evaluate(&self, position: &Position) -> Score {
        self.evaluate_unscaled(position).scaled(position)
    }

    /// The same in the network's own units, which the search works in.
    pub(crate) fn evaluate_unscaled(&self, position: &Position) -> Score {
        with_simd!(InstructionSet::best(), |simd| simd.run(
            #[inline(always)]
            || {
                let mut accumulators = Accumulators::default();
                accumulators.reset(simd, self, position, 1);
                accumulators.evaluate(simd, self, std::slice::from_ref(position))
            }
        ))
    }

    /// The hidden weights of a feature; those of [`FEATURES`] are the biases.
    #[inline(always)]
    pub(super) fn row(&self, feature: usize) -> &[Block] {
        &self.hidden[feature * self.blocks..][..self.blocks]
    }

    /// The output in centipawns, from the hidden layers of the side to move and of the other side.
    #[inline(always)]
    pub(super) fn output<S: Simd>(&self, simd: S, ours: &[Block], theirs: &[Block], position: &Position) -> i32 {
        let bucket = bucket(position.occupied().len());
        let (for_ours, for_theirs) = self.output[bucket * 2 * self.blocks..].split_at(self.blocks);
        let (ours, theirs, for_theirs) = (&ours[..self.blocks], &theirs[..self.blocks], &for_theirs[..self.blocks]);
        let mut sums = S::Sums::zeroed();
        for block in 0..self.blocks {
            sums = simd.add_activations(sums, ours[block], for_ours[block]);
            sums = simd.add_activations(sums, theirs[block], for_theirs[block]);
        }
        if let Some(relations) = &self.relations {
            sums = relations.add_activations(simd, sums, position, bucket);
        }
        let sum = i64::from(simd.total(sums) / HIDDEN_UNIT) + i64::from(self.output_biases[bucket]);
        (sum * i64::from(SCALE) / i64::from(HIDDEN_UNIT * OUTPUT_UNIT)) as i32
    }
}

impl fmt::Display for Network {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}-{:08x}", self.blocks * Block::LANES, self.checksum)
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Network({self})")
    }
}
