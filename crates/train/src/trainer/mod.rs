//! The network trainer: sparse backpropagation on all cores, with `AdamW`.

mod backpropagation;
mod bridge;
mod calibration;
mod checkpoint;
mod chunk;
mod dataset;
mod head;
mod labels;
mod model;
pub(crate) mod optimiser;
mod relation_layer;
mod sample;
mod sparse;
pub(crate) mod total;

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use backpropagation::{Accumulator, Loss, outputs};
use bytemuck::{Pod, Zeroable};
pub(crate) use checkpoint::Checkpoint;
use chunk::Working;
pub(crate) use dataset::{Dataset, decode};
pub(crate) use labels::{Labelling, Teacher, expected_score};
use lossage_core::unstable::layout::Weights;
pub(crate) use model::{Model, TILE};
use optimiser::AdamW;
use rayon::prelude::*;
use sample::Sample;

/// The learning rate ends at this part of where it began.
const FINAL_RATE: f32 = 0.01;
/// Below this part of the first rate the output weights stay rounded, so that the others make up for their coarse steps.
const ROUNDING_RATE: f32 = 0.2;
pub(crate) const OUTLIER: f32 = 0.2;
const SCALE_PERCENTS: RangeInclusive<u16> = 70..=160;
/// The most positions that are unpacked and shuffled at once: 1.5 GiB.
const PART_SAMPLES: usize = 48 << 20;
/// The batches after which the caller gets a turn.
const BATCHES_AT_ONCE: usize = 256;

#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct Schedule {
    /// The passes over the data
    #[arg(long, default_value_t = 1)]
    pub(crate) epochs: usize,
    /// The positions in each step
    #[arg(long, default_value = "16384")]
    batch: NonZeroUsize,
    /// The first learning rate; it falls along a cosine to a hundredth
    #[arg(long, default_value_t = 0.000_2, value_parser = fraction)]
    rate: f32,
    /// How strongly a weight that belongs to one square is pulled back in an epoch, whatever the amount of data
    #[arg(long, default_value_t = 0.15, value_parser = fraction)]
    decay: f32,
    /// The part of its first value that such a weight is pulled back to; it keeps what --from learnt from other games
    #[arg(long, default_value_t = 1.0, value_parser = fraction)]
    memory: f32,
    /// The first learning rate of the relation layer and the bridge, which have few weights and can afford more
    #[arg(long, default_value_t = 0.000_5, value_parser = fraction)]
    relation_rate: f32,
    /// An error in the expected score beyond this pulls no harder
    #[arg(long, default_value_t = OUTLIER, value_parser = fraction)]
    outlier: f32,
    /// The weight of the opinion of --from beside the scores of the network that played the games
    #[arg(long, default_value_t = 0.0, value_parser = fraction)]
    pub(crate) relabel: f32,
    /// The part of the way from --from to the trained weights that is kept; less leaves more of what other games taught
    #[arg(long, default_value_t = 0.6, value_parser = fraction)]
    pub(crate) step: f32,
    /// Learn each input weight by itself, without the terms for its man, rank and file
    #[arg(long)]
    unshared: bool,
    #[arg(skip)]
    stage: Stage,
}

/// What a training learns from, and so how many weights it can afford to change.
#[derive(Clone, Copy, Debug, Default)]
enum Stage {
    #[default]
    Scores,
    /// The outputs are multiplied by `scale` before they are compared with the results.
    Results { scale: f32 },
}

impl Schedule {
    fn loss(&self) -> Loss {
        let scale = if let Stage::Results { scale } = self.stage { scale } else { 1.0 };
        Loss { scale, outlier: self.outlier }
    }
}

fn fraction(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|number| (0.0..=1.0).contains(number)).ok_or("must be a number from 0 to 1")
}

/// How far a training has come.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Progress {
    /// The parts of the data that are done, over all epochs.
    parts: u64,
    /// The positions that are done: of the current part, and in all.
    within_part: u64,
    samples: u64,
}

pub(crate) struct Trainer<'a> {
    data: &'a Dataset,
    seed: u64,
    model: Model,
    working: Working,
    /// One for each thread.
    accumulators: Vec<Accumulator>,
    model_gradient: Model,
    optimiser: AdamW,
    schedule: Schedule,
    epoch_samples: usize,
    progress: Progress,
    /// The current part of the data, once it is unpacked.
    part: Option<Vec<Sample>>,
}

impl<'a> Trainer<'a> {
    pub(crate) fn new(model: Model, schedule: Schedule, data: &'a Dataset, seed: u64) -> Self {
        Self {
            data,
            seed,
            working: Working::of(&model),
            accumulators: (0..rayon::current_num_threads()).map(|_| Accumulator::new(model.tiles())).collect(),
            model_gradient: model.clone(),
            optimiser: AdamW::new(&model, schedule.memory),
            model,
            schedule,
            epoch_samples: data.sizes()[0],
            progress: Progress::default(),
            part: None,
        }
    }

    fn parts_per_epoch(&self) -> u64 {
        self.epoch_samples.div_ceil(PART_SAMPLES) as u64
    }

    pub(crate) fn finished_epochs(&self) -> usize {
        (self.progress.parts / self.parts_per_epoch()) as usize
    }

    fn unpack(&self) -> Vec<Sample> {
        let parts = self.parts_per_epoch();
        let mut samples = self.data.part((self.progress.parts % parts) as usize, parts as usize);
        let seed = fastrand::Rng::with_seed(self.seed).u64(..).wrapping_add(self.progress.parts);
        fastrand::Rng::with_seed(seed).fork().shuffle(&mut samples);
        samples
    }

    /// Learns from some more batches of this epoch. Gives the sum of their losses, and their size.
    pub(crate) fn advance(&mut self) -> (f64, usize) {
        let (part, batch) = (self.part.take().unwrap_or_else(|| self.unpack()), self.schedule.batch.get());
        let rest = part.get(self.progress.within_part as usize..).unwrap_or_default();
        let size = rest.len().min(batch.saturating_mul(BATCHES_AT_ONCE));
        // Staying inside the pool spares each step a hand-over between threads.
        let loss = rayon::scope(|_| rest[..size].chunks(batch).map(|batch| self.step(batch)).sum());
        if size < rest.len() {
            (self.progress.within_part, self.part) = (self.progress.within_part + size as u64, Some(part));
        } else {
            (self.progress.within_part, self.progress.parts) = (0, self.progress.parts + 1);
        }
        (loss, size)
    }

    fn step(&mut self, batch: &[Sample]) -> f64 {
        let shares = batch.par_chunks(batch.len().div_ceil(self.accumulators.len()));
        let losses: Vec<f64> = shares
            .zip(&mut self.accumulators)
            .map(|(share, sums)| backpropagation::accumulate(&self.working, share, self.schedule.loss(), sums))
            .collect();
        let progress = self.progress.samples as f32 / (self.epoch_samples as f32 * self.schedule.epochs as f32);
        self.progress.samples += batch.len() as u64;
        let remaining = f32::midpoint(1.0, (progress * std::f32::consts::PI).cos());
        let part = FINAL_RATE + (1.0 - FINAL_RATE) * remaining;
        let mut gradients: Vec<_> = self.accumulators.iter_mut().map(|sums| &mut sums.gradient).collect();
        self.model_gradient.collect_gradients(&mut gradients);
        if self.schedule.unshared {
            self.model_gradient.clear_shared_inputs();
        }
        if let Stage::Results { .. } = self.schedule.stage {
            self.model_gradient.keep_only_coarse_terms();
        }
        self.optimiser.decay(&mut self.model, &self.schedule, part * batch.len() as f32 / self.epoch_samples as f32);
        self.optimiser.step(&mut self.model, &self.model_gradient, &self.schedule, part);
        if part < ROUNDING_RATE || matches!(self.schedule.stage, Stage::Results { .. }) {
            self.model.round_outputs();
        }
        self.working.follow(&self.model);
        losses.iter().sum()
    }

    /// Takes the weights back towards `origin`, where they began. A long step that is shortened learns more than a short one.
    pub(crate) fn shorten_step(&mut self, origin: &Model) {
        self.model.keep_part_of_way(origin, self.schedule.step);
        self.working.follow(&self.model);
    }

    /// The mean loss of the positions that are not learnt from.
    pub(crate) fn held_out_loss(&self) -> f64 {
        Predictions::new(&self.working, &self.data.held_out_samples()).mean(self.schedule.loss())
    }

    pub(crate) fn weights(&self) -> Weights {
        self.working.folded.quantise()
    }
}

/// The output and the label of each position.
pub(crate) struct Predictions(Vec<(f32, f32)>);

impl Model {
    pub(crate) fn predict(&self, samples: &[Sample]) -> Predictions {
        Predictions::new(&Working::of(self), samples)
    }
}

impl Predictions {
    fn new(network: &Working, samples: &[Sample]) -> Self {
        Self(outputs(network, samples).into_iter().zip(samples.iter().map(|sample| sample.target)).collect())
    }

    fn mean(&self, loss: Loss) -> f64 {
        let losses = self.0.iter().map(|&(output, label)| f64::from(loss.and_slope(output, label).0));
        losses.sum::<f64>() / self.0.len().max(1) as f64
    }

    /// The least mean loss that multiplying all outputs by one factor gives, and that factor. A deeper search gives
    /// greater scores and surer results, which is no fault of the network.
    pub(crate) fn least_loss(&self, outlier: f32) -> (f64, f32) {
        let scales = SCALE_PERCENTS.step_by(2).map(|percent| f32::from(percent) / 100.0);
        let losses = scales.map(|scale| (self.mean(Loss { scale, outlier }), scale));
        losses.min_by(|one, other| one.0.total_cmp(&other.0)).unwrap_or((f64::NAN, 1.0))
    }
}
