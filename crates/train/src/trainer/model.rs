//! The network in floating point, as it is trained.
//!
//! With little data it pays to share: each input weight is trained as the sum of a term for its square and terms for
//! its man, its man and rank, and its man and file. Each output weight is a common term plus one for its bucket. The
//! sums are folded into the plain network that the engine uses.

use bytemuck::{Pod, Zeroable};
use lossage_core::unstable::layout::{
    BRIDGE_UNIT, BRIDGE_WIDTH, BUCKETS, CONTACT_WIDTH, CONTACTS, FEATURES, HIDDEN_UNIT, MAX_OUTPUT_WEIGHT, OUTPUT_UNIT,
    RELATION_INPUTS, RELATION_OUTPUT_ROWS, RELATION_ROWS, RELATION_UNIT, RELATION_WIDTH, Weights, bridge_width,
    contact_width,
};

use super::relation_layer::Row;

/// The neurons that are worked on together, in registers.
pub(crate) const TILE: usize = 64;

/// The rows of a folded network: one for each feature, then these.
pub(super) const BIAS_ROW: usize = FEATURES;
pub(super) const OUTPUT_ROWS: usize = BIAS_ROW + 1;
/// Only its first [`BUCKETS`] numbers are used.
pub(super) const OUTPUT_BIAS_ROW: usize = OUTPUT_ROWS + 2 * BUCKETS;
const FOLDED_ROWS: usize = OUTPUT_BIAS_ROW + 1;
/// The rows that a model has besides.
const COMMON_OUTPUT_ROWS: usize = FOLDED_ROWS;
const MAN_ROWS: usize = COMMON_OUTPUT_ROWS + 2;
const RANK_ROWS: usize = MAN_ROWS + 12;
const FILE_ROWS: usize = RANK_ROWS + 12 * 8;
const MODEL_ROWS: usize = FILE_ROWS + 12 * 8;

/// The tiles of each contact.
pub(super) const CONTACT_TILES: usize = CONTACT_WIDTH / TILE;
/// The tiles of each view that the bridge starts from.
pub(super) const BRIDGE_TILES: usize = BRIDGE_WIDTH / TILE;
const RELATION_TILES: usize = (RELATION_ROWS * RELATION_WIDTH).div_ceil(TILE);
/// After the rows come the contacts, the bridge and the relation layer, which share no terms.
const PLAIN_TILES: usize = CONTACTS * CONTACT_TILES + 2 * BRIDGE_TILES * RELATION_WIDTH + RELATION_TILES;
const BRIDGE_PLACE: std::ops::Range<usize> = CONTACTS * CONTACT_TILES..PLAIN_TILES - RELATION_TILES;

const OUTPUT_LIMIT: f32 = MAX_OUTPUT_WEIGHT as f32 / OUTPUT_UNIT as f32;
const CONTACT_LIMIT: f32 = i8::MAX as f32 / HIDDEN_UNIT as f32;
const BRIDGE_LIMIT: f32 = i8::MAX as f32 / BRIDGE_UNIT;

/// The rows of the bridge, by view, tile and neuron.
type Bridge = [[[Row; TILE]; BRIDGE_TILES]];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Tile(pub(super) [f32; TILE]);

impl Tile {
    #[inline(always)]
    pub(super) fn add(&mut self, other: &Self) {
        for lane in 0..TILE {
            self.0[lane] += other.0[lane];
        }
    }
}

/// Rows of numbers, each as wide as the hidden layer, then the contacts, the bridge and the relation layer.
#[derive(Clone)]
pub(crate) struct Rows<const COUNT: usize>(pub(super) Vec<Tile>);

/// The plain network, or a gradient for it.
pub(super) type Folded = Rows<FOLDED_ROWS>;
/// The network with its shared terms apart, or a gradient for it.
pub(crate) type Model = Rows<MODEL_ROWS>;

impl<const COUNT: usize> Rows<COUNT> {
    pub(super) const ALL_ROWS: std::ops::Range<usize> = 0..COUNT;

    pub(super) fn zeroed(tiles: usize) -> Self {
        Self(vec![Tile::zeroed(); COUNT * tiles + PLAIN_TILES])
    }

    #[inline(always)]
    pub(super) fn tiles(&self) -> usize {
        (self.0.len() - PLAIN_TILES) / COUNT
    }

    #[inline(always)]
    pub(super) fn contacts(&self) -> &[[Tile; CONTACT_TILES]] {
        &self.0[self.0.len() - PLAIN_TILES..].as_chunks().0[..CONTACTS]
    }

    #[inline(always)]
    pub(super) fn contacts_mut(&mut self) -> &mut [[Tile; CONTACT_TILES]] {
        &mut self.plain_mut().as_chunks_mut().0[..CONTACTS]
    }

    #[inline(always)]
    pub(super) fn bridge(&self) -> &Bridge {
        bytemuck::cast_slice(&self.0[self.0.len() - PLAIN_TILES..][BRIDGE_PLACE])
    }

    #[inline(always)]
    pub(super) fn bridge_mut(&mut self) -> &mut Bridge {
        bytemuck::cast_slice_mut(&mut self.plain_mut()[BRIDGE_PLACE])
    }

    #[inline(always)]
    fn plain_mut(&mut self) -> &mut [Tile] {
        let start = self.0.len() - PLAIN_TILES;
        &mut self.0[start..]
    }

    #[inline(always)]
    pub(super) fn relations(&self) -> &[Row] {
        &bytemuck::cast_slice(&self.0[self.0.len() - RELATION_TILES..])[..RELATION_ROWS]
    }

    #[inline(always)]
    pub(super) fn relations_mut(&mut self) -> &mut [Row] {
        let start = self.0.len() - RELATION_TILES;
        &mut bytemuck::cast_slice_mut(&mut self.0[start..])[..RELATION_ROWS]
    }

    /// The numbers of some rows.
    #[inline(always)]
    pub(super) fn numbers(&self, rows: std::ops::Range<usize>) -> &[f32] {
        bytemuck::cast_slice(&self.0[rows.start * self.tiles()..rows.end * self.tiles()])
    }

    #[inline(always)]
    pub(super) fn numbers_mut(&mut self, rows: std::ops::Range<usize>) -> &mut [f32] {
        let tiles = self.tiles();
        bytemuck::cast_slice_mut(&mut self.0[rows.start * tiles..rows.end * tiles])
    }
}

/// The shared rows that are added to a row of the folded network.
#[inline(always)]
fn shared_rows(row: usize) -> impl Iterator<Item = usize> {
    let (man, rank, file) = (row / 64, row / 8 % 8, row % 8);
    let (rows, count) = match row {
        ..BIAS_ROW => ([MAN_ROWS + man, RANK_ROWS + man * 8 + rank, FILE_ROWS + man * 8 + file], 3),
        OUTPUT_ROWS..OUTPUT_BIAS_ROW => ([COMMON_OUTPUT_ROWS + (row - OUTPUT_ROWS) % 2; 3], 1),
        BIAS_ROW | OUTPUT_BIAS_ROW.. => ([0; 3], 0),
    };
    rows.into_iter().take(count)
}

/// What 1.0 becomes in a row of the relation layer.
fn relation_unit(row: usize) -> f32 {
    (if row < RELATION_OUTPUT_ROWS { RELATION_UNIT } else { OUTPUT_UNIT }) as f32
}

impl Model {
    pub(crate) fn random(width: usize, random: &mut fastrand::Rng) -> Self {
        let mut model = Self::zeroed(width / TILE);
        for (rows, spread) in [(0..BIAS_ROW, 0.02), (MAN_ROWS..MODEL_ROWS, 0.04), (COMMON_OUTPUT_ROWS..MAN_ROWS, 0.05)]
        {
            model.numbers_mut(rows).fill_with(|| spread * (2.0 * random.f32() - 1.0));
        }
        // Neurons that start active all get a gradient.
        model.numbers_mut(BIAS_ROW..OUTPUT_ROWS).fill(0.2);
        let relations = model.relations_mut();
        relations[..RELATION_INPUTS].as_flattened_mut().fill_with(|| 0.02 * (2.0 * random.f32() - 1.0));
        relations[RELATION_INPUTS].fill(0.4);
        model
    }

    pub(crate) fn of(weights: &Weights) -> Self {
        let mut model = Self::zeroed(weights.width().div_ceil(TILE));
        model.adopt(weights);
        model
    }

    /// Makes the first neurons those of an earlier network. Any others keep their inputs, and start without a say.
    pub(crate) fn adopt(&mut self, earlier: &Weights) {
        let width = earlier.width();
        self.numbers_mut(OUTPUT_ROWS..MAN_ROWS).fill(0.0);
        for row in MAN_ROWS..MODEL_ROWS {
            self.numbers_mut(row..row + 1)[..width].fill(0.0);
        }
        let hidden = earlier.hidden.chunks(width).map(|row| (row, HIDDEN_UNIT));
        for (row, (weights, unit)) in
            hidden.chain(earlier.output.chunks(width).map(|row| (row, OUTPUT_UNIT))).enumerate()
        {
            for (number, &weight) in self.numbers_mut(row..row + 1).iter_mut().zip(weights) {
                *number = f32::from(weight) / unit as f32;
            }
        }
        for (number, bias) in self.numbers_mut(OUTPUT_BIAS_ROW..FOLDED_ROWS).iter_mut().zip(earlier.output_biases) {
            *number = bias as f32 / (HIDDEN_UNIT * OUTPUT_UNIT) as f32;
        }
        self.factorise(width);
        for (row, weights) in self.contacts_mut().iter_mut().zip(earlier.contacts.chunks(contact_width(width))) {
            for (number, &weight) in bytemuck::cast_slice_mut::<_, f32>(row).iter_mut().zip(weights) {
                *number = f32::from(weight) / HIDDEN_UNIT as f32;
            }
        }
        let views = earlier.bridge.chunks(bridge_width(width) * RELATION_WIDTH);
        for (view, weights) in self.bridge_mut().iter_mut().zip(views) {
            for (number, &weight) in view.as_flattened_mut().as_flattened_mut().iter_mut().zip(weights) {
                *number = f32::from(weight) / BRIDGE_UNIT;
            }
        }
        let rows = earlier.relations.as_chunks::<RELATION_WIDTH>().0;
        for lane in 0..RELATION_WIDTH {
            if rows.iter().skip(RELATION_OUTPUT_ROWS).any(|weights| weights[lane] != 0) {
                for (row, (numbers, weights)) in self.relations_mut().iter_mut().zip(rows).enumerate() {
                    numbers[lane] = f32::from(weights[lane]) / relation_unit(row);
                }
            }
        }
    }

    /// Gives each shared term of the first neurons the mean of the rows that it is added to, which leaves the sums as they
    /// are. A file holds only those sums.
    fn factorise(&mut self, width: usize) {
        for shared in (MAN_ROWS..MODEL_ROWS).chain(COMMON_OUTPUT_ROWS..MAN_ROWS) {
            let rows: Vec<usize> =
                (0..FOLDED_ROWS).filter(|&row| shared_rows(row).any(|term| term == shared)).collect();
            for neuron in 0..width {
                let mean = rows.iter().map(|&row| self.numbers(row..row + 1)[neuron]).sum::<f32>() / rows.len() as f32;
                self.numbers_mut(shared..shared + 1)[neuron] = mean;
                for &row in &rows {
                    self.numbers_mut(row..row + 1)[neuron] -= mean;
                }
            }
        }
    }

    pub(super) fn fold_into(&self, folded: &mut Folded) {
        folded.plain_mut().copy_from_slice(&self.0[self.0.len() - PLAIN_TILES..]);
        let tiles = self.tiles();
        for row in 0..FOLDED_ROWS {
            for tile in 0..tiles {
                let mut sum = self.0[row * tiles + tile];
                shared_rows(row).for_each(|shared| sum.add(&self.0[shared * tiles + tile]));
                folded.0[row * tiles + tile] = sum;
            }
        }
    }

    /// Becomes the sum of the threads' gradients, which are left at zero.
    pub(super) fn collect_gradients(&mut self, gradients: &mut [&mut Folded]) {
        let tiles = self.tiles();
        self.numbers_mut(FOLDED_ROWS..MODEL_ROWS).fill(0.0);
        for (tile, sum) in self.plain_mut().iter_mut().enumerate() {
            *sum = Tile::zeroed();
            for gradient in gradients.iter_mut() {
                sum.add(&std::mem::replace(&mut gradient.plain_mut()[tile], Tile::zeroed()));
            }
        }
        for row in 0..FOLDED_ROWS {
            for tile in 0..tiles {
                let mut sum = Tile::zeroed();
                for gradient in gradients.iter_mut() {
                    sum.add(&std::mem::replace(&mut gradient.0[row * tiles + tile], Tile::zeroed()));
                }
                shared_rows(row).for_each(|shared| self.0[shared * tiles + tile].add(&sum));
                self.0[row * tiles + tile] = sum;
            }
        }
    }

    pub(super) fn clear_shared_inputs(&mut self) {
        self.numbers_mut(MAN_ROWS..MODEL_ROWS).fill(0.0);
    }

    /// Clears all but the terms for each man, the biases, the bridge and the relation layer.
    pub(super) fn keep_only_coarse_terms(&mut self) {
        for rows in [0..BIAS_ROW, OUTPUT_ROWS..OUTPUT_BIAS_ROW, COMMON_OUTPUT_ROWS..MAN_ROWS, RANK_ROWS..MODEL_ROWS] {
            self.numbers_mut(rows).fill(0.0);
        }
        bytemuck::fill_zeroes(self.contacts_mut());
    }

    /// Moves back towards `origin`, until only this `part` of the way from there is left.
    pub(super) fn keep_part_of_way(&mut self, origin: &Self, part: f32) {
        let firsts: &[f32] = bytemuck::cast_slice(&origin.0);
        for (weight, first) in bytemuck::cast_slice_mut::<_, f32>(&mut self.0).iter_mut().zip(firsts) {
            *weight += (1.0 - part) * (first - *weight);
        }
    }

    /// Replaces each bucket's own output term, given that and the common one.
    fn change_outputs(&mut self, changed: impl Fn(f32, f32) -> f32) {
        let tiles = self.tiles();
        for index in 0..2 * BUCKETS * tiles {
            let common = self.0[COMMON_OUTPUT_ROWS * tiles + index % (2 * tiles)];
            for (own, common) in self.0[OUTPUT_ROWS * tiles + index].0.iter_mut().zip(common.0) {
                *own = changed(*own, common);
            }
        }
        for weight in self.relations_mut()[RELATION_OUTPUT_ROWS..].as_flattened_mut() {
            *weight = changed(*weight, 0.0);
        }
    }

    /// Moves each output weight to the nearest that a file can hold.
    pub(super) fn round_outputs(&mut self) {
        let unit = OUTPUT_UNIT as f32;
        self.change_outputs(|own, common| ((own + common) * unit).round() / unit - common);
    }

    /// Keeps each output weight within what the engine can multiply in 16 bits, and those of the contacts and the
    /// bridge within a byte.
    pub(super) fn clip(&mut self) {
        for weight in bytemuck::cast_slice_mut::<_, f32>(self.contacts_mut()) {
            *weight = weight.clamp(-CONTACT_LIMIT, CONTACT_LIMIT);
        }
        for weight in bytemuck::cast_slice_mut::<_, f32>(self.bridge_mut()) {
            *weight = weight.clamp(-BRIDGE_LIMIT, BRIDGE_LIMIT);
        }
        for common in self.numbers_mut(COMMON_OUTPUT_ROWS..MAN_ROWS) {
            *common = common.clamp(-OUTPUT_LIMIT, OUTPUT_LIMIT);
        }
        self.change_outputs(|own, common| own.clamp(-OUTPUT_LIMIT - common, OUTPUT_LIMIT - common));
    }
}

impl Folded {
    pub(super) fn quantise(&self) -> Weights {
        let rounded = |rows, unit: i32| self.numbers(rows).iter().map(move |number| (number * unit as f32).round());
        let biases: Vec<f32> = rounded(OUTPUT_BIAS_ROW..FOLDED_ROWS, HIDDEN_UNIT * OUTPUT_UNIT).collect();
        let relations = self.relations().iter().enumerate();
        let contact_width = contact_width(self.tiles() * TILE);
        let contacts = self.contacts().iter().flat_map(|row| &bytemuck::cast_slice::<_, f32>(row)[..contact_width]);
        let bridge = self.bridge().iter().flat_map(|view| &view.as_flattened()[..bridge_width(self.tiles() * TILE)]);
        Weights {
            bridge: bridge.flatten().map(|number| (number * BRIDGE_UNIT).round() as i8).collect(),
            contacts: contacts.map(|number| (number * HIDDEN_UNIT as f32).round() as i8).collect(),
            relations: relations
                .flat_map(|(row, numbers)| numbers.map(|number| (number * relation_unit(row)).round() as i16))
                .collect(),
            hidden: rounded(0..OUTPUT_ROWS, HIDDEN_UNIT).map(|weight| weight as i16).collect(),
            output: rounded(OUTPUT_ROWS..OUTPUT_BIAS_ROW, OUTPUT_UNIT).map(|weight| weight as i16).collect(),
            output_biases: std::array::from_fn(|bucket| biases[bucket] as i32),
        }
    }
}
