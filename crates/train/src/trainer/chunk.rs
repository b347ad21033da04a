//! The passes between the inputs and the hidden layer, for many positions at a time.

use bytemuck::Zeroable;
use lossage_core::unstable::layout::{Contacts, Survey, View, bucket};
use lossage_core::{Color, PieceKind};
use multiversion::multiversion;

use super::model::{BIAS_ROW, CONTACT_TILES, Folded, Model, OUTPUT_ROWS, Tile};
use super::relation_layer::Pass;
use super::sample::{Sample, board, men};
use super::sparse::{Fixed, Inputs, Short};

/// The positions that go through each stage together. Their slopes fit a second-level cache.
pub(super) const CHUNK: usize = 1_024;

/// A network in the form that the passes read.
pub(super) struct Working {
    pub(super) folded: Folded,
    /// The rows of the men and the biases, and those of the contacts.
    men: Vec<Fixed>,
    contacts: Vec<Fixed>,
}

impl Working {
    pub(super) fn of(model: &Model) -> Self {
        let mut working = Self { folded: Folded::zeroed(model.tiles()), men: Vec::new(), contacts: Vec::new() };
        working.follow(model);
        working
    }

    pub(super) fn follow(&mut self, model: &Model) {
        model.fold_into(&mut self.folded);
        round(&self.folded.0[..OUTPUT_ROWS * model.tiles()], &mut self.men);
        round(self.folded.contacts().as_flattened(), &mut self.contacts);
    }
}

#[multiversion(targets("x86_64+avx512bw", "x86_64+avx2"))]
fn round(tiles: &[Tile], rounded: &mut Vec<Fixed>) {
    rounded.resize(tiles.len(), Fixed::zeroed());
    for (tile, rounded) in tiles.iter().zip(rounded) {
        *rounded = Fixed::new(tile);
    }
}

/// Some positions on their way through the first layers.
#[derive(Default)]
pub(super) struct Chunk {
    men: Inputs,
    contacts: Inputs,
    pub(super) relations: Vec<Pass>,
    pub(super) buckets: Vec<usize>,
    /// By position, view and tile, before it is clipped.
    hidden: Vec<Fixed>,
    /// The slopes of the loss by the hidden layer, by tile and then by position and view.
    pub(super) slopes: Vec<Vec<Short>>,
}

impl Chunk {
    #[inline(always)]
    pub(super) fn forward(&mut self, network: &Working, samples: &[Sample]) {
        self.men.clear();
        self.contacts.clear();
        self.buckets.clear();
        self.relations.resize_with(CHUNK, Pass::new);
        for (number, sample) in samples.iter().enumerate() {
            self.find_inputs(sample, number);
        }
        let tiles = network.folded.tiles();
        // A narrow network has contacts of zero for the neurons that it lacks.
        self.slopes.resize_with(tiles.max(CONTACT_TILES), || vec![Short::zeroed(); 2 * CHUNK]);
        self.hidden.clear();
        self.hidden.resize(samples.len() * 2 * self.slopes.len(), Fixed::zeroed());
        self.men.add_rows(&network.men, tiles, &mut self.hidden);
        self.contacts.add_rows(&network.contacts, CONTACT_TILES, &mut self.hidden);
    }

    /// A tile of one view of the position with this number.
    #[inline(always)]
    pub(super) fn hidden(&self, number: usize, view: usize, tile: usize) -> &Fixed {
        &self.hidden[(2 * number + view) * self.slopes.len() + tile]
    }

    /// Takes the slopes back to the rows of the men and the contacts.
    #[inline(always)]
    pub(super) fn backward(&mut self, gradient: &mut Folded) {
        let tiles = gradient.tiles();
        self.contacts.add_slopes(&self.slopes, CONTACT_TILES, gradient.contacts_mut().as_flattened_mut());
        self.men.add_slopes(&self.slopes, tiles, &mut gradient.0[..OUTPUT_ROWS * tiles]);
    }

    #[inline(always)]
    fn find_inputs(&mut self, sample: &Sample, number: usize) {
        let mut buffer = [0; 32];
        let features = sample.features(&mut buffer);
        self.buckets.push(bucket(features.len()));
        self.men.push([BIAS_ROW as u16; 2]);
        for &feature in features {
            self.men.push([feature, feature ^ sample.to_other_view]);
        }
        self.men.end_position();

        let men = men(features);
        let survey = Survey::of(&men);
        self.relations[number].find_inputs(&survey);
        let view = |side: Color| {
            let king = men.kinds[PieceKind::King.index()] & men.colors[side.index()];
            king.first().map(|king| View::new(side, king))
        };
        if let [Some(ours), Some(theirs)] = Color::ALL.map(view) {
            Contacts::new(&men, survey.attacks()).for_each(
                &board(features),
                #[inline(always)]
                |contact| self.contacts.push([contact.input(ours) as u16, contact.input(theirs) as u16]),
            );
        }
        self.contacts.end_position();
    }
}
