//! The forward and the backward pass of the bridge from the hidden layer to the relation layer.

use lossage_core::unstable::layout::RELATION_WIDTH;
use lossage_core::{Bitboard, Square};

use super::model::{TILE, Tile};
use super::relation_layer::Row;
use super::total::total;

/// The lanes of the neurons that are on. Most are off, and need no work.
#[inline(always)]
fn active(clipped: &Tile) -> impl Iterator<Item = usize> {
    let mut bits = 0_u64;
    for lane in 0..TILE {
        bits |= u64::from(clipped.0[lane] > 0.0) << lane;
    }
    Bitboard::from_bits(bits).into_iter().map(Square::index)
}

/// Adds what a tile of the hidden layer says to the relation layer's `sums`.
#[inline(always)]
pub(super) fn forward(rows: &[Row; TILE], clipped: &Tile, sums: &mut Row) {
    let mut own = *sums;
    for neuron in active(clipped) {
        let square = clipped.0[neuron] * clipped.0[neuron];
        for lane in 0..RELATION_WIDTH {
            own[lane] += square * rows[neuron][lane];
        }
    }
    *sums = own;
}

/// Takes the `slopes` of the loss by those sums back to the weights, and to the squares of the tile's neurons.
#[inline(always)]
pub(super) fn backward(
    rows: &[Row; TILE],
    clipped: &Tile,
    slopes: Row,
    gradient: &mut [Row; TILE],
    squares: &mut Tile,
) {
    for neuron in active(clipped) {
        let square = clipped.0[neuron] * clipped.0[neuron];
        let (mut products, mut for_weights) = (rows[neuron], gradient[neuron]);
        for lane in 0..RELATION_WIDTH {
            for_weights[lane] += square * slopes[lane];
            products[lane] *= slopes[lane];
        }
        gradient[neuron] = for_weights;
        squares.0[neuron] = total(&products);
    }
}
