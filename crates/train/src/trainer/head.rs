//! The passes between the hidden layer and the output, for one position at a time.

use bytemuck::Zeroable;
use lossage_core::unstable::layout::LEAST_GAIN_DIVISOR;

use super::bridge;
use super::chunk::Chunk;
use super::model::{BRIDGE_TILES, Folded, OUTPUT_BIAS_ROW, OUTPUT_ROWS, TILE, Tile};
use super::sparse::Short;
use super::total::total;

const LEAST_GAIN: f32 = 1.0 / LEAST_GAIN_DIVISOR as f32;

/// What the backward pass needs from the forward pass.
pub(super) struct Head {
    /// By view and tile.
    clipped: Vec<Tile>,
    /// The output is their product.
    sum: f32,
    gain: f32,
}

impl Head {
    pub(super) fn new(network: &Folded) -> Self {
        Self { clipped: vec![Tile::zeroed(); 2 * network.tiles()], sum: 0.0, gain: 1.0 }
    }

    /// The output, in units of the layout's scale.
    #[inline(always)]
    pub(super) fn forward(&mut self, network: &Folded, chunk: &mut Chunk, number: usize) -> f32 {
        let (tiles, bucket) = (network.tiles(), chunk.buckets[number]);
        let mut related = chunk.relations[number].sums(network.relations());
        let mut sums = Tile::zeroed();
        for view in 0..2 {
            for tile in 0..tiles {
                let clipped = chunk.hidden(number, view, tile).clipped();
                let weights = &network.0[(OUTPUT_ROWS + 2 * bucket + view) * tiles + tile];
                for lane in 0..TILE {
                    sums.0[lane] += clipped.0[lane] * clipped.0[lane] * weights.0[lane];
                }
                self.clipped[view * tiles + tile] = clipped;
            }
        }
        for view in 0..2 {
            for tile in 0..tiles.min(BRIDGE_TILES) {
                bridge::forward(&network.bridge()[view][tile], &self.clipped[view * tiles + tile], &mut related);
            }
        }
        let [related, gains] = chunk.relations[number].forward(network.relations(), related, bucket);
        self.sum = total(&sums.0) + total(&related) + network.0[OUTPUT_BIAS_ROW * tiles].0[bucket];
        self.gain = (1.0 + total(&gains)).max(LEAST_GAIN);
        self.sum * self.gain
    }

    /// `slope` is the derivative of the loss by the output. The slopes of the hidden layer are left in `chunk`.
    #[inline(always)]
    pub(super) fn backward(
        &self,
        network: &Folded,
        slope: f32,
        chunk: &mut Chunk,
        number: usize,
        gradient: &mut Folded,
    ) {
        let (tiles, bucket) = (network.tiles(), chunk.buckets[number]);
        let by_gain = if self.gain > LEAST_GAIN { slope * self.sum } else { 0.0 };
        let slope = slope * self.gain;
        let by_related =
            chunk.relations[number].backward(network.relations(), bucket, [slope, by_gain], gradient.relations_mut());
        gradient.0[OUTPUT_BIAS_ROW * tiles].0[bucket] += slope;
        for view in 0..2 {
            for tile in 0..tiles {
                let output = (OUTPUT_ROWS + 2 * bucket + view) * tiles + tile;
                let clipped = &self.clipped[view * tiles + tile];
                let mut by_squares = Tile::zeroed();
                if tile < BRIDGE_TILES {
                    let (rows, of_rows) = (&network.bridge()[view][tile], &mut gradient.bridge_mut()[view][tile]);
                    bridge::backward(rows, clipped, by_related, of_rows, &mut by_squares);
                }
                let (mut for_output, mut for_hidden, weights) = (Tile::zeroed(), Tile::zeroed(), &network.0[output]);
                for lane in 0..TILE {
                    let clipped = clipped.0[lane];
                    for_output.0[lane] = slope * clipped * clipped;
                    let unsaturated = if clipped < 1.0 { clipped } else { 0.0 };
                    for_hidden.0[lane] = 2.0 * (slope * weights.0[lane] + by_squares.0[lane]) * unsaturated;
                }
                gradient.0[output].add(&for_output);
                chunk.slopes[tile][2 * number + view] = Short::new(&for_hidden);
            }
        }
    }
}
