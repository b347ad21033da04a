//! The model of people's choices: a small network that gives each move a logit, from its features and the rating.
//!
//! All its weights are rows of one table. The arithmetic is in a fixed order, so every machine gets the same bits.

use std::sync::LazyLock;

use super::Elo;
use super::features::Features;

/// The neurons of the first layer.
pub const WIDTH: usize = 128;
/// Those of the second. Their weights are the first rows.
pub const SECOND_WIDTH: usize = 32;
/// The second layer's biases, and then the weights of the output.
pub const OUTPUT_ROW: usize = SECOND_WIDTH;
/// Two for the position, which are weighed by [`Context::rating`], and then two for each move.
pub const RATING_ROWS: usize = OUTPUT_ROW + 1;
/// The features' rows come after these.
pub const DENSE_ROWS: usize = RATING_ROWS + 4;
/// The length of the table.
pub const ROWS: usize = 6_147;
/// So many of a move's first rows say how much each of the position's sums matters to it.
pub const GATE_ROWS: usize = 4;
/// The ratings that there are enough games of.
const LEARNT_RATINGS: (u16, u16) = (700, 2400);
const MAGIC: &[u8] = b"LOSSHUMN\x01\0\0\0";
/// The file holds each weight as a multiple of this, in 16 bits.
const STEP: f32 = 1.0 / 4096.0;
const LANES: usize = 16;

pub(super) static BUILT_IN: LazyLock<Model> =
    LazyLock::new(|| Model::from_bytes(include_bytes!("../../networks/human.model")).expect("a test reads it"));

/// The weights of one row, or the neurons of the first layer.
pub type Vector = [f32; WIDTH];

/// The place of a feature's weights in the table.
#[derive(Clone, Copy)]
pub struct Row(pub u16);

/// The table, or anything of its shape.
#[derive(Clone)]
pub struct Model(pub Vec<Vector>);

/// What the moves of a position share.
pub struct Context {
    /// The rating around 1500, in steps of 500, and its square.
    pub rating: [f32; 2],
    /// The sum of the position's rows.
    pub position: Vector,
    bias: Vector,
}

/// The neurons for one move.
pub struct Activations {
    /// The factors on [`Context::position`].
    pub gate: Vector,
    /// The first layer.
    pub first: Vector,
    /// The second.
    pub second: [f32; SECOND_WIDTH],
    /// The logarithm of the move's chance, but for a term that all moves share.
    pub logit: f32,
}

impl Model {
    /// None if the bytes are no model for today's features.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (rows, rest) = bytes.strip_prefix(MAGIC)?.as_chunks::<{ 2 * WIDTH }>();
        let weight =
            |row: &[u8], index: usize| f32::from(i16::from_le_bytes([row[2 * index], row[2 * index + 1]])) * STEP;
        (rows.len() == ROWS && rest.is_empty())
            .then(|| Self(rows.iter().map(|row| std::array::from_fn(|index| weight(row, index))).collect()))
    }

    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.0.as_flattened().iter().flat_map(|weight| ((weight / STEP).round() as i16).to_le_bytes());
        MAGIC.iter().copied().chain(weights).collect()
    }

    /// The part of the work that is the same for every move.
    #[inline(always)]
    pub fn context(&self, features: &Features, rating: Elo) -> Context {
        let rating = (f32::from(rating.points().clamp(LEARNT_RATINGS.0, LEARNT_RATINGS.1)) - 1500.0) / 500.0;
        let rating = [rating, rating * rating];
        let (mut position, mut bias) = (self.sum([0.0; WIDTH], features.of_position()), [0.0; WIDTH]);
        for (power, factor) in rating.into_iter().enumerate() {
            add(&mut position, factor, &self.0[RATING_ROWS + power]);
            add(&mut bias, factor, &self.0[RATING_ROWS + 2 + power]);
        }
        Context { rating, position, bias }
    }

    /// For the move with these rows.
    #[inline(always)]
    pub fn activations(&self, context: &Context, rows: &[Row]) -> Activations {
        let (gate, mut first) =
            (self.sum([1.0; WIDTH], &rows[..GATE_ROWS]), self.sum(context.bias, &rows[GATE_ROWS..]));
        for index in 0..WIDTH {
            first[index] = (first[index] + gate[index] * context.position[index]).max(0.0);
        }
        let (biases, weights) = self.0[OUTPUT_ROW].split_at(SECOND_WIDTH);
        let (mut second, mut logit) = ([0.0; SECOND_WIDTH], 0.0);
        for neuron in 0..SECOND_WIDTH {
            second[neuron] = (biases[neuron] + dot(&self.0[neuron], &first)).max(0.0);
            logit += second[neuron] * weights[neuron];
        }
        Activations { gate, first, second, logit }
    }

    /// Those of all the moves.
    pub fn logits(&self, features: &Features, rating: Elo) -> Vec<f32> {
        let context = self.context(features, rating);
        features.of_moves().map(|rows| self.activations(&context, rows).logit).collect()
    }

    #[inline(always)]
    fn sum(&self, mut sum: Vector, rows: &[Row]) -> Vector {
        for row in rows {
            add(&mut sum, 1.0, &self.0[usize::from(row.0)]);
        }
        sum
    }
}

/// Adds a multiple of one vector to another.
#[inline(always)]
pub fn add(sum: &mut Vector, factor: f32, term: &Vector) {
    for index in 0..WIDTH {
        sum[index] += factor * term[index];
    }
}

/// Sums in lanes, and then by halves, which the compiler can keep in its vectors.
#[inline(always)]
fn dot(left: &Vector, right: &Vector) -> f32 {
    let mut lanes = [0.0; LANES];
    for (left, right) in left.as_chunks::<LANES>().0.iter().zip(right.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            lanes[lane] += left[lane] * right[lane];
        }
    }
    let quarter: [f32; 4] =
        std::array::from_fn(|lane| (lanes[lane] + lanes[lane + 8]) + (lanes[lane + 4] + lanes[lane + 12]));
    (quarter[0] + quarter[2]) + (quarter[1] + quarter[3])
}

/// Turns logits into chances. The system's own exponential differs between machines.
pub fn softmax(logits: &mut [f32]) {
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    for logit in &mut *logits {
        *logit = libm::expf(*logit - highest);
    }
    let total: f32 = logits.iter().sum();
    for logit in logits {
        *logit /= total;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_is_small_and_is_read_back_whole_or_not_at_all() {
        let bytes = BUILT_IN.to_bytes();
        assert!(bytes == include_bytes!("../../networks/human.model") && bytes.len() <= 2_000_000);
        assert!(Model::from_bytes(&bytes[1..]).is_none() && Model::from_bytes(&bytes[..bytes.len() - 1]).is_none());
    }
}
