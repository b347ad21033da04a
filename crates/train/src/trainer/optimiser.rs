//! Adam with decoupled weight decay.

use multiversion::multiversion;

use super::model::{BIAS_ROW, Model};

const MOMENTUM: f32 = 0.9;
const VARIANCE_MOMENTUM: f32 = 0.999;
/// Gradients are sums over a batch, not means, so this is larger than usual.
const EPSILON: f32 = 1e-4;
/// Keeps the averages of weights that get no gradient out of the subnormal numbers, which are slow.
const TINY: f32 = 1e-15;

pub(super) struct AdamW {
    mean: Vec<f32>,
    variance: Vec<f32>,
    steps: usize,
}

impl AdamW {
    pub(super) fn new(model: &Model) -> Self {
        let zeros = vec![0.0; bytemuck::cast_slice::<_, f32>(&model.0).len()];
        Self { mean: zeros.clone(), variance: zeros, steps: 0 }
    }

    pub(super) fn steps(&self) -> usize {
        self.steps
    }

    /// Only the terms of single squares decay, so that what the data does not show is taken from the shared terms.
    pub(super) fn step(&mut self, model: &mut Model, gradient: &Model, rate: f32, decay: f32) {
        self.steps += 1;
        let warmed = |momentum: f32| 1.0 - momentum.powf(self.steps as f32);
        let corrected_rate = rate * warmed(VARIANCE_MOMENTUM).sqrt() / warmed(MOMENTUM);
        for weight in model.numbers_mut(0..BIAS_ROW) {
            *weight = *weight * (1.0 - rate * decay) + TINY;
        }
        descend(self, bytemuck::cast_slice_mut(&mut model.0), bytemuck::cast_slice(&gradient.0), corrected_rate);
        model.clip();
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
fn descend(state: &mut AdamW, weights: &mut [f32], gradients: &[f32], rate: f32) {
    let averages = state.mean.iter_mut().zip(&mut state.variance);
    for ((weight, gradient), (mean, variance)) in weights.iter_mut().zip(gradients).zip(averages) {
        let gradient = gradient + TINY;
        *mean += (1.0 - MOMENTUM) * (gradient - *mean);
        *variance += (1.0 - VARIANCE_MOMENTUM) * (gradient * gradient - *variance);
        *weight -= rate * *mean / (variance.sqrt() + EPSILON);
    }
}
