//! The weights from the contacts to the first neurons of the hidden layer.

use bytemuck::Zeroable;

use super::contacts::{CONTACTS, Changes, Contacts};
use super::layout::{CONTACT_WIDTH, View, contact_width};
use super::network::Row;
use crate::simd::{Block, Simd};
use crate::{Color, Position};

const BLOCKS: usize = CONTACT_WIDTH / Block::LANES;

/// Single bytes, so that the usual rows stay in the cache.
#[derive(Clone, PartialEq, Eq, Zeroable)]
#[repr(align(64))]
pub(super) struct ContactLayer([[[i8; Block::LANES]; BLOCKS]; CONTACTS]);

impl ContactLayer {
    /// From all the rows of a file.
    pub(super) fn new(weights: &[i8], width: usize) -> Box<Self> {
        let mut layer: Box<Self> = bytemuck::zeroed_box();
        for (row, weights) in layer.0.iter_mut().zip(weights.chunks(contact_width(width))) {
            row.as_flattened_mut()[..weights.len()].copy_from_slice(weights);
        }
        layer
    }

    /// Adds all the contacts of a position to one side's row.
    #[inline(always)]
    pub(super) fn add(&self, simd: impl Simd, contacts: &Contacts, position: &Position, view: View, row: &mut Row) {
        contacts.for_each(
            position.board(),
            #[inline(always)]
            |contact| {
                for (sum, weights) in row.iter_mut().zip(&self.0[contact.input(view)]) {
                    *sum = simd.add_bytes(*sum, weights, 1);
                }
            },
        );
    }

    /// Takes both sides' rows from the contacts of one position to those of the next, as the first is viewed.
    #[inline(always)]
    pub(super) fn update(
        &self,
        simd: impl Simd,
        changes: &Changes,
        [parent, child]: [&Position; 2],
        rows: &mut [Row; 2],
    ) {
        let views = Color::ALL.map(|side| View::new(side, parent.king(side)));
        let mut sums = [[Block::zeroed(); BLOCKS]; 2];
        for side in 0..2 {
            sums[side].copy_from_slice(&rows[side][..BLOCKS]);
        }
        changes.for_each(
            [parent, child],
            #[inline(always)]
            |contact, sign| {
                for side in 0..2 {
                    let weights = &self.0[contact.input(views[side])];
                    for block in 0..BLOCKS {
                        sums[side][block] = simd.add_bytes(sums[side][block], &weights[block], sign);
                    }
                }
            },
        );
        for side in 0..2 {
            rows[side][..BLOCKS].copy_from_slice(&sums[side]);
        }
    }
}
