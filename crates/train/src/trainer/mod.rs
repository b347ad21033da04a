//! The network trainer: sparse backpropagation on all cores, with `AdamW`.

mod backpropagation;
mod dataset;
mod labels;
mod model;
mod optimiser;
mod relation_layer;

use std::num::NonZeroUsize;

use backpropagation::{huber, outputs, sigmoid};
pub(crate) use dataset::Dataset;
use dataset::Sample;
pub(crate) use labels::{Labelling, Relabelling};
use lossage_core::unstable::layout::Weights;
use model::Folded;
pub(crate) use model::{Model, TILE};
use optimiser::AdamW;
use rayon::prelude::*;

/// The learning rate ends at this part of where it began.
const FINAL_RATE: f32 = 0.01;
const OUTLIER: f32 = 0.1;

#[derive(Clone, Copy, clap::Args)]
pub(crate) struct Schedule {
    /// The passes over the data
    #[arg(long, default_value_t = 2)]
    pub(crate) epochs: usize,
    /// The positions in each step
    #[arg(long, default_value = "8192")]
    batch: NonZeroUsize,
    /// The first learning rate; it falls along a cosine to a hundredth
    #[arg(long, default_value_t = 0.000_7, value_parser = fraction)]
    rate: f32,
    /// How strongly a weight that belongs to one square is pulled back
    #[arg(long, default_value_t = 0.3, value_parser = fraction)]
    decay: f32,
    /// The part of its first value that such a weight is pulled back to; it keeps what --from learnt from other games
    #[arg(long, default_value_t = 0.5, value_parser = fraction)]
    memory: f32,
    /// The first learning rate of the relation layer, which has few weights and can afford more
    #[arg(long, default_value_t = 0.002, value_parser = fraction)]
    relation_rate: f32,
    /// An error in the expected score beyond this pulls no harder
    #[arg(long, default_value_t = OUTLIER, value_parser = fraction)]
    outlier: f32,
    /// The weight of the opinion of --from beside the scores of the network that played the games
    #[arg(long, default_value_t = 0.75, value_parser = fraction)]
    pub(crate) relabel: f32,
    /// Learn each input weight by itself, without the terms for its man, rank and file
    #[arg(long)]
    unshared: bool,
}

fn fraction(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|number| (0.0..=1.0).contains(number)).ok_or("must be a number from 0 to 1")
}

pub(crate) struct Trainer {
    model: Model,
    folded: Folded,
    /// One for each thread.
    gradients: Vec<Folded>,
    model_gradient: Model,
    optimiser: AdamW,
    schedule: Schedule,
    total_steps: usize,
}

impl Trainer {
    pub(crate) fn new(model: Model, schedule: Schedule, samples: usize) -> Self {
        let mut folded = Folded::zeroed(model.tiles());
        let gradients = vec![folded.clone(); rayon::current_num_threads()];
        model.fold_into(&mut folded);
        let total_steps = schedule.epochs.saturating_mul(samples.div_ceil(schedule.batch.get()));
        Self {
            folded,
            gradients,
            model_gradient: model.clone(),
            optimiser: AdamW::new(&model, schedule.memory),
            model,
            schedule,
            total_steps,
        }
    }

    /// One pass over the samples. Gives their mean loss.
    pub(crate) fn epoch(&mut self, samples: &[Sample]) -> f64 {
        // Staying inside the pool spares each step a hand-over between threads.
        let total: f64 =
            rayon::scope(|_| samples.chunks(self.schedule.batch.get()).map(|batch| self.step(batch)).sum());
        total / samples.len() as f64
    }

    fn step(&mut self, batch: &[Sample]) -> f64 {
        let shares = batch.par_chunks(batch.len().div_ceil(self.gradients.len()));
        let losses: Vec<f64> = shares
            .zip(&mut self.gradients)
            .map(|(share, gradient)| backpropagation::accumulate(&self.folded, share, self.schedule.outlier, gradient))
            .collect();
        let progress = self.optimiser.steps() as f32 / self.total_steps as f32;
        let remaining = f32::midpoint(1.0, (progress * std::f32::consts::PI).cos());
        let part = FINAL_RATE + (1.0 - FINAL_RATE) * remaining;
        self.model_gradient.collect_gradients(&mut self.gradients);
        if self.schedule.unshared {
            self.model_gradient.clear_shared_inputs();
        }
        self.optimiser.step(&mut self.model, &self.model_gradient, &self.schedule, part);
        self.model.fold_into(&mut self.folded);
        losses.iter().sum()
    }

    /// The mean loss of samples that are not learnt from.
    pub(crate) fn loss(&self, samples: &[Sample]) -> f64 {
        let mut unused = Folded::zeroed(self.model.tiles());
        backpropagation::accumulate(&self.folded, samples, self.schedule.outlier, &mut unused)
            / samples.len().max(1) as f64
    }

    pub(crate) fn weights(&self) -> Weights {
        self.folded.quantise()
    }
}

/// The output and the label of each position.
pub(crate) struct Predictions(Vec<(f32, f32)>);

impl Model {
    pub(crate) fn predict(&self, samples: &[Sample]) -> Predictions {
        let mut folded = Folded::zeroed(self.tiles());
        self.fold_into(&mut folded);
        Predictions(outputs(&folded, samples).into_iter().zip(samples.iter().map(|sample| sample.target)).collect())
    }
}

impl Predictions {
    /// The mean loss, with every output multiplied by `scale`.
    pub(crate) fn loss(&self, scale: f32) -> f64 {
        let losses = self.0.iter().map(|(output, label)| huber(sigmoid(scale * output) - label, OUTLIER).0);
        losses.map(f64::from).sum::<f64>() / self.0.len() as f64
    }
}
