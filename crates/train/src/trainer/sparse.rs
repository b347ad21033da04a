//! The rows of weights that the positions switch on, which are most of a training's work.
//!
//! That work waits for memory. So the rows are read in 16 bits, and the gradient is gathered row by row for many
//! positions, which writes a row once, not once for each position.

use bytemuck::{Pod, Zeroable};
use lossage_core::unstable::layout::HIDDEN_UNIT;

use super::model::{TILE, Tile};

/// A tile in fixed point, eight times as fine as in the engine.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Fixed([i16; TILE]);

impl Fixed {
    pub(super) const UNIT: f32 = 8.0 * HIDDEN_UNIT as f32;

    #[inline(always)]
    pub(super) fn new(tile: &Tile) -> Self {
        // Adding this rounds a number into the lowest bits. A cast would not vectorise, since it saturates.
        const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
        let mut fixed = Self::zeroed();
        for lane in 0..TILE {
            fixed.0[lane] = (tile.0[lane] * Self::UNIT + ROUNDER).to_bits() as i16;
        }
        fixed
    }

    /// Within 0 and 1.
    #[inline(always)]
    pub(super) fn clipped(&self) -> Tile {
        let mut tile = Tile::zeroed();
        for lane in 0..TILE {
            tile.0[lane] = (f32::from(self.0[lane]) * Self::UNIT.recip()).clamp(0.0, 1.0);
        }
        tile
    }

    #[inline(always)]
    fn add(&mut self, other: &Self) {
        for lane in 0..TILE {
            self.0[lane] = self.0[lane].saturating_add(other.0[lane]);
        }
    }
}

const HALF: usize = TILE / 2;

/// A tile as bfloat16: the upper halves of its numbers, in pairs.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Short([u32; HALF]);

impl Short {
    #[inline(always)]
    pub(super) fn new(tile: &Tile) -> Self {
        let rounded = |lane: usize| tile.0[lane].to_bits().wrapping_add(1 << 15) >> 16;
        let mut short = Self::zeroed();
        for lane in 0..HALF {
            short.0[lane] = rounded(lane) | rounded(HALF + lane) << 16;
        }
        short
    }

    #[inline(always)]
    fn add_to(&self, sums: &mut Tile) {
        for lane in 0..HALF {
            sums.0[lane] += f32::from_bits(self.0[lane] << 16);
            sums.0[HALF + lane] += f32::from_bits(self.0[lane] & !0xffff);
        }
    }
}

/// The rows of one table that each of some positions switches on, in both views.
#[derive(Default)]
pub(super) struct Inputs {
    rows: Vec<[u16; 2]>,
    /// Where each position's rows end.
    ends: Vec<usize>,
    /// For each row in turn, the views that switch it on. Position `n` has the views `2n` and `2n + 1`.
    users: Vec<u16>,
    /// Where each row's users end.
    ends_of_users: Vec<u32>,
}

impl Inputs {
    pub(super) fn clear(&mut self) {
        self.rows.clear();
        self.ends.clear();
    }

    #[inline(always)]
    pub(super) fn push(&mut self, rows: [u16; 2]) {
        self.rows.push(rows);
    }

    #[inline(always)]
    pub(super) fn end_position(&mut self) {
        self.ends.push(self.rows.len());
    }

    /// Adds each view's rows of `table`, which are `tiles` wide, to its first tiles in `hidden`.
    #[inline(always)]
    pub(super) fn add_rows(&self, table: &[Fixed], tiles: usize, hidden: &mut [Fixed]) {
        let (mut start, stride) = (0, hidden.len() / self.ends.len() / 2);
        for (&end, views) in self.ends.iter().zip(hidden.chunks_mut(2 * stride)) {
            for first in (0..tiles).step_by(2) {
                if first + 1 < tiles {
                    add_tiles::<2>(&self.rows[start..end], (&table[first..], tiles), &mut views[first..], stride);
                } else {
                    add_tiles::<1>(&self.rows[start..end], (&table[first..], tiles), &mut views[first..], stride);
                }
            }
            start = end;
        }
    }

    /// Adds each view's `slopes`, which are by tile and then by view, to its rows of `gradient`, which are `tiles` wide.
    #[inline(always)]
    pub(super) fn add_slopes(&mut self, slopes: &[Vec<Short>], tiles: usize, gradient: &mut [Tile]) {
        self.find_users(gradient.len() / tiles);
        for first in (0..tiles).step_by(2) {
            match &slopes[first..tiles] {
                [one, two, ..] => self.gather([one, two], &mut gradient[first..], tiles),
                rest => self.gather([&rest[0]], &mut gradient[first..], tiles),
            }
        }
    }

    /// A counting sort.
    #[inline(always)]
    fn find_users(&mut self, rows: usize) {
        let next = &mut self.ends_of_users;
        next.clear();
        next.resize(rows, 0);
        for &row in self.rows.as_flattened() {
            next[usize::from(row)] += 1;
        }
        let mut total = 0;
        for count in next.iter_mut() {
            total += std::mem::replace(count, total);
        }
        self.users.resize(total as usize, 0);
        let (mut start, users, next) = (0, self.users.as_mut_slice(), next.as_mut_slice());
        for (position, &end) in self.ends.iter().enumerate() {
            for rows in &self.rows[start..end] {
                for view in 0..2 {
                    let place = &mut next[usize::from(rows[view])];
                    users[*place as usize] = (2 * position + view) as u16;
                    *place += 1;
                }
            }
            start = end;
        }
    }

    #[inline(always)]
    fn gather<const TILES: usize>(&self, slopes: [&[Short]; TILES], gradient: &mut [Tile], stride: usize) {
        let mut start = 0;
        for (&end, row) in self.ends_of_users.iter().zip(gradient.chunks_mut(stride)) {
            if start == end {
                continue;
            }
            let mut sums = [Tile::zeroed(); TILES];
            for &user in &self.users[start as usize..end as usize] {
                for tile in 0..TILES {
                    slopes[tile][usize::from(user)].add_to(&mut sums[tile]);
                }
            }
            for tile in 0..TILES {
                row[tile].add(&sums[tile]);
            }
            start = end;
        }
    }
}

/// Two tiles of two views fill half the registers, and share one loop whose end cannot be predicted.
#[inline(always)]
fn add_tiles<const TILES: usize>(
    rows: &[[u16; 2]],
    (table, table_stride): (&[Fixed], usize),
    views: &mut [Fixed],
    stride: usize,
) {
    let mut sums = [[Fixed::zeroed(); TILES]; 2];
    for rows in rows {
        for view in 0..2 {
            let row = &table[usize::from(rows[view]) * table_stride..][..TILES];
            for tile in 0..TILES {
                sums[view][tile].add(&row[tile]);
            }
        }
    }
    for view in 0..2 {
        for tile in 0..TILES {
            views[view * stride + tile].add(&sums[view][tile]);
        }
    }
}
