//! What a network says of positions that it does not learn from.

use super::backpropagation::{huber, outputs, sigmoid};
use super::model::Folded;
use super::{Model, OUTLIER, Sample};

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
