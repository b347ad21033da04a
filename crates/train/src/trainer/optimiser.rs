//! Adam with decoupled weight decay.

use bytemuck::{bytes_of_mut, cast_slice, cast_slice_mut};
use lossage_core::unstable::layout::RELATION_INPUTS;
use multiversion::multiversion;

use super::Schedule;
use super::model::{BIAS_ROW, Model};

const MOMENTUM: f32 = 0.9;
const VARIANCE_MOMENTUM: f32 = 0.999;
/// Gradients are sums over a batch, not means, so this is larger than usual.
const EPSILON: f32 = 1e-4;
/// Keeps the averages of weights that get no gradient out of the subnormal numbers, which are slow.
const TINY: f32 = 1e-15;
/// Keeps the rows of rare values near zero, where they say nothing.
const RELATION_DECAY: f32 = 0.01;
/// An epoch of any length decays the weights as much as so many steps of plain `AdamW`.
const DECAYS_PER_EPOCH: f32 = 4_000.0;

/// The running averages of some weights' gradients, and of their squares.
pub(crate) struct Moments {
    mean: Vec<f32>,
    variance: Vec<f32>,
}

impl Moments {
    pub(crate) fn new(weights: &[f32]) -> Self {
        Self { mean: vec![0.0; weights.len()], variance: vec![0.0; weights.len()] }
    }
}

pub(super) struct AdamW {
    of_rows: Moments,
    of_contacts: Moments,
    of_bridge: Moments,
    of_relations: Moments,
    /// What the terms of single squares decay to, and what the contacts do.
    anchors: [Vec<f32>; 2],
    steps: u64,
}

impl AdamW {
    pub(super) fn new(model: &Model, memory: f32) -> Self {
        Self {
            of_rows: Moments::new(model.numbers(Model::ALL_ROWS)),
            of_contacts: Moments::new(cast_slice(model.contacts())),
            of_bridge: Moments::new(cast_slice(model.bridge())),
            of_relations: Moments::new(model.relations().as_flattened()),
            anchors: [model.numbers(0..BIAS_ROW), cast_slice(model.contacts())]
                .map(|weights| weights.iter().map(|weight| weight * memory).collect()),
            steps: 0,
        }
    }

    /// All that changes in a training.
    pub(super) fn state(&mut self) -> [&mut [u8]; 9] {
        [
            bytes_of_mut(&mut self.steps),
            cast_slice_mut(&mut self.of_rows.mean),
            cast_slice_mut(&mut self.of_rows.variance),
            cast_slice_mut(&mut self.of_contacts.mean),
            cast_slice_mut(&mut self.of_contacts.variance),
            cast_slice_mut(&mut self.of_bridge.mean),
            cast_slice_mut(&mut self.of_bridge.variance),
            cast_slice_mut(&mut self.of_relations.mean),
            cast_slice_mut(&mut self.of_relations.variance),
        ]
    }

    /// The decay of so many epochs at the first learning rates. The shared terms do not decay, so that what the data does
    /// not show of a square is taken from them.
    pub(super) fn decay(&self, model: &mut Model, schedule: &Schedule, epochs: f32) {
        let kept = |rate: f32, decay: f32| (-epochs * DECAYS_PER_EPOCH * rate * decay).exp();
        let pull = 1.0 - kept(schedule.rate, schedule.decay);
        let pulled = |weight: f32, anchor: f32| weight + (anchor - weight) * pull + TINY;
        for (weight, &anchor) in model.numbers_mut(0..BIAS_ROW).iter_mut().zip(&self.anchors[0]) {
            *weight = pulled(*weight, anchor);
        }
        for (weight, &anchor) in cast_slice_mut::<_, f32>(model.contacts_mut()).iter_mut().zip(&self.anchors[1]) {
            *weight = pulled(*weight, anchor);
        }
        let kept = kept(schedule.relation_rate, RELATION_DECAY);
        for weight in model.relations_mut()[..RELATION_INPUTS].as_flattened_mut() {
            *weight = *weight * kept + TINY;
        }
    }

    /// A step at this part of the first learning rates.
    pub(super) fn step(&mut self, model: &mut Model, gradient: &Model, schedule: &Schedule, part: f32) {
        self.steps += 1;
        let corrected = part * warm_up(self.steps);
        let (weights, slopes) = (model.numbers_mut(Model::ALL_ROWS), gradient.numbers(Model::ALL_ROWS));
        descend(&mut self.of_rows, weights, slopes, corrected * schedule.rate);
        let (weights, slopes) = (cast_slice_mut(model.contacts_mut()), cast_slice(gradient.contacts()));
        descend(&mut self.of_contacts, weights, slopes, corrected * schedule.rate);
        let (weights, slopes) = (cast_slice_mut(model.bridge_mut()), cast_slice(gradient.bridge()));
        descend(&mut self.of_bridge, weights, slopes, corrected * schedule.relation_rate);
        let (weights, slopes) = (model.relations_mut().as_flattened_mut(), gradient.relations().as_flattened());
        descend(&mut self.of_relations, weights, slopes, corrected * schedule.relation_rate);
        model.clip();
    }
}

/// The factor on the rate that makes up for the averages' start at zero.
pub(crate) fn warm_up(steps: u64) -> f32 {
    let warmed = |momentum: f32| 1.0 - momentum.powf(steps as f32);
    warmed(VARIANCE_MOMENTUM).sqrt() / warmed(MOMENTUM)
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
pub(crate) fn descend(moments: &mut Moments, weights: &mut [f32], gradients: &[f32], rate: f32) {
    let averages = moments.mean.iter_mut().zip(&mut moments.variance);
    for ((weight, gradient), (mean, variance)) in weights.iter_mut().zip(gradients).zip(averages) {
        let gradient = gradient + TINY;
        *mean += (1.0 - MOMENTUM) * (gradient - *mean);
        *variance += (1.0 - VARIANCE_MOMENTUM) * (gradient * gradient - *variance);
        *weight -= rate * *mean / (variance.sqrt() + EPSILON);
    }
}
