//! The weights of the network, laid out for vector instructions.

use std::fmt;

use bytemuck::Zeroable;

use super::bridge::Bridge;
use super::contact_layer::ContactLayer;
use super::layout::{
    BUCKETS, FEATURES, HIDDEN_UNIT, LEAST_GAIN_DIVISOR, MAX_OUTPUT_WEIGHT, MAX_WIDTH, OUTPUT_UNIT,
    RELATION_OUTPUT_ROWS, RELATION_WIDTH, SCALE, Weights,
};
use super::relation_layer::RelationLayer;
use super::{Accumulators, NetworkError, file};
use crate::simd::{Block, InstructionSet, Simd, with_simd};
use crate::value::Value;
use crate::{Move, Position, Score};

/// The neurons of a slice. A constant width spares the hottest loops their counters and bounds checks.
const SLICE_WIDTH: usize = 256;

/// What 1.0 becomes in a sum of activations.
const GAIN_UNIT: i64 = (HIDDEN_UNIT * HIDDEN_UNIT * OUTPUT_UNIT) as i64;
/// The gain is rounded to this, so that its product with any output fits 64 bits.
const GAIN_STEP: i64 = OUTPUT_UNIT as i64;

pub(super) type Row = [Block; SLICE_WIDTH / Block::LANES];

/// Some neurons of the hidden layer. Those that a network lacks have weights of zero.
#[derive(Clone, PartialEq, Eq, Zeroable)]
pub(super) struct Slice {
    /// For each feature, and last the biases.
    pub(super) hidden: [Row; FEATURES + 1],
    /// For each bucket, the weights of the side to move and of the other side.
    output: [[Row; 2]; BUCKETS],
}

impl Slice {
    /// `rows` are the hidden layers of the side to move and of the other side.
    #[inline(always)]
    pub(super) fn add_activations<S: Simd>(
        &self,
        simd: S,
        mut sums: S::Sums,
        bucket: usize,
        rows: [&Row; 2],
    ) -> S::Sums {
        for (values, weights) in rows.into_iter().zip(&self.output[bucket]) {
            for block in 0..values.len() {
                sums = simd.add_activations(sums, values[block], weights[block]);
            }
        }
        sums
    }
}

/// An evaluation network. The default is the one built into Lossage.
///
/// It displays as its width and its checksum, such as `128-0a1b2c3d`.
///
/// ```
/// let queen_up = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -".parse()?;
/// assert!(lossage_core::Network::default().evaluate(&queen_up).centipawns() > 300);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Network {
    width: usize,
    pub(super) slices: Vec<Slice>,
    output_biases: [i32; BUCKETS],
    pub(super) relations: Option<Box<RelationLayer>>,
    pub(super) contacts: Option<Box<ContactLayer>>,
    pub(super) bridge: Option<Box<Bridge>>,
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
    pub const MAX_FILE_BYTES: usize = file::size(MAX_WIDTH, file::VERSION);

    /// Reads the contents of a network file.
    ///
    /// # Errors
    /// The bytes are no network, are damaged, or come from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let (Weights { hidden, output, output_biases, relations, contacts, bridge }, checksum) = file::read(bytes)?;
        let mut output_weights = output.iter().chain(relations.iter().skip(RELATION_OUTPUT_ROWS * RELATION_WIDTH));
        if output_weights.any(|weight| !(-MAX_OUTPUT_WEIGHT..=MAX_OUTPUT_WEIGHT).contains(weight)) {
            return Err(NetworkError::Damaged);
        }
        let width = hidden.len() / (FEATURES + 1);
        let mut slices: Vec<Slice> = bytemuck::zeroed_vec(width.div_ceil(SLICE_WIDTH));
        for (slice, first) in slices.iter_mut().zip((0..).step_by(SLICE_WIDTH)) {
            let rows = slice.hidden.iter_mut().chain(slice.output.as_flattened_mut());
            for (row, weights) in rows.zip(hidden.chunks(width).chain(output.chunks(width))) {
                let part = &weights[first..width.min(first + SLICE_WIDTH)];
                bytemuck::cast_slice_mut(row)[..part.len()].copy_from_slice(part);
            }
        }
        let relations = (!relations.is_empty()).then(|| RelationLayer::new(&relations));
        let contacts = (!contacts.is_empty()).then(|| ContactLayer::new(&contacts, width));
        let bridge = (!bridge.is_empty()).then(|| Bridge::new(&bridge));
        Ok(Self { width, slices, output_biases, relations, contacts, bridge, checksum })
    }

    /// The static evaluation for the side to move, with no search: it sees no capture and no mate. It is on the
    /// same scale as the score of a [`Line`](crate::Line).
    pub fn evaluate(&self, position: &Position) -> Score {
        self.evaluate_unscaled(position).to_score(position)
    }

    /// The same in the network's own units, which the search works in.
    pub(crate) fn evaluate_unscaled(&self, position: &Position) -> Value {
        self.evaluate_line(std::slice::from_ref(position), &[])[0]
    }

    /// The same for each of some positions that follow from each other by `moves`.
    pub(crate) fn evaluate_line(&self, positions: &[Position], moves: &[Move]) -> Vec<Value> {
        let (mut accumulators, mut values) = (Accumulators::default(), Vec::with_capacity(positions.len()));
        with_simd!(InstructionSet::best(), |simd| simd.run(
            #[inline(always)]
            || {
                for ply in 0..positions.len() {
                    match ply.checked_sub(1) {
                        Some(before) => accumulators.note_move(before, Some(moves[before])),
                        None => accumulators.reset(simd, self, &positions[0], positions.len()),
                    }
                    values.push(accumulators.evaluate(simd, self, &positions[..=ply]).score);
                }
            }
        ));
        values
    }

    /// The output in the units of a [`Value`], given the activations of all slices and the relation layer's sums.
    #[inline(always)]
    pub(super) fn output<S: Simd>(&self, simd: S, sums: S::Sums, bucket: usize, related: Block) -> i32 {
        let (mut sums, mut gain) = (sums, GAIN_UNIT);
        if let Some(relations) = &self.relations {
            let neurons = RelationLayer::neurons(related);
            sums = simd.add_activations(sums, neurons, relations.output[bucket]);
            gain += i64::from(simd.total(simd.add_activations(Zeroable::zeroed(), neurons, relations.gain)));
        }
        let sum = i64::from(simd.total(sums) / HIDDEN_UNIT) + i64::from(self.output_biases[bucket]);
        let gain = gain.max(GAIN_UNIT / i64::from(LEAST_GAIN_DIVISOR)) / GAIN_STEP;
        let unit = i64::from(HIDDEN_UNIT * OUTPUT_UNIT) * (GAIN_UNIT / GAIN_STEP);
        (sum * (gain * i64::from(SCALE)) / unit) as i32
    }
}

impl fmt::Display for Network {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}-{:08x}", self.width, self.checksum)
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Network({self})")
    }
}
