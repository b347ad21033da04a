//! The loss of some positions, and its gradient.

use multiversion::multiversion;

use super::chunk::{CHUNK, Chunk, Working};
use super::head::Head;
use super::model::Folded;
use super::sample::Sample;

#[inline(always)]
pub(super) fn sigmoid(value: f32) -> f32 {
    1.0 / (1.0 + (-value).exp())
}

/// Huber's loss of the expected score: the squared error, but linear beyond `outlier`. Large errors are mostly tactics,
/// which the network cannot see and should not bend to.
#[derive(Clone, Copy)]
pub(super) struct Loss {
    /// What an output is multiplied by.
    pub(super) scale: f32,
    pub(super) outlier: f32,
}

impl Loss {
    /// The loss, and its derivative by the output.
    #[inline(always)]
    pub(super) fn and_slope(self, output: f32, label: f32) -> (f32, f32) {
        let predicted = sigmoid(self.scale * output);
        let error = predicted - label;
        let pull = error.clamp(-self.outlier, self.outlier);
        (pull * (2.0 * error - pull), 2.0 * pull * self.scale * predicted * (1.0 - predicted))
    }
}

/// The network's output for each sample, in units of the layout's scale.
#[multiversion(targets("x86_64+avx512bw+avx512dq+bmi1+popcnt", "x86_64+avx2+bmi1+popcnt"))]
pub(super) fn outputs(network: &Working, samples: &[Sample]) -> Vec<f32> {
    let (mut chunk, mut head, mut outputs) = (Chunk::default(), Head::new(&network.folded), Vec::new());
    for samples in samples.chunks(CHUNK) {
        chunk.forward(network, samples);
        for number in 0..samples.len() {
            outputs.push(head.forward(&network.folded, &mut chunk, number));
        }
    }
    outputs
}

/// One thread's sum of gradients, and its buffers.
pub(super) struct Accumulator {
    pub(super) gradient: Folded,
    chunk: Chunk,
}

impl Accumulator {
    pub(super) fn new(tiles: usize) -> Self {
        Self { gradient: Folded::zeroed(tiles), chunk: Chunk::default() }
    }
}

/// Adds the gradient of the samples' loss, and gives that loss.
#[multiversion(targets("x86_64+avx512bw+avx512dq+bmi1+popcnt", "x86_64+avx2+bmi1+popcnt"))]
pub(super) fn accumulate(network: &Working, samples: &[Sample], loss: Loss, accumulator: &mut Accumulator) -> f64 {
    let Accumulator { gradient, chunk } = accumulator;
    let (mut head, mut sum) = (Head::new(&network.folded), 0.0);
    for samples in samples.chunks(CHUNK) {
        chunk.forward(network, samples);
        for (number, sample) in samples.iter().enumerate() {
            let (sample_loss, slope) = loss.and_slope(head.forward(&network.folded, chunk, number), sample.target);
            sum += f64::from(sample_loss);
            head.backward(&network.folded, slope, chunk, number, gradient);
        }
        chunk.backward(gradient);
    }
    sum
}

#[cfg(test)]
mod tests {
    use bytemuck::{cast_slice, cast_slice_mut};
    use lossage_core::unstable::evaluate_unscaled;
    use lossage_core::unstable::layout::{RELATION_OUTPUT_ROWS, SCALE};
    use lossage_core::{Network, Position};

    use super::*;
    use crate::trainer::model::{Model, OUTPUT_BIAS_ROW, OUTPUT_ROWS, TILE};
    use crate::trainer::sparse::Fixed;

    const FENS: [&str; 3] = [
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R b KQkq -",
        "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -",
        "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 b - -",
    ];

    /// The loss, and its gradient.
    fn learn(model: &Model, samples: &[Sample]) -> (f64, Model) {
        let (mut sums, mut gradient) = (Accumulator::new(model.tiles()), Model::zeroed(model.tiles()));
        let loss = accumulate(&Working::of(model), samples, Loss { scale: 1.3, outlier: 0.4 }, &mut sums);
        gradient.collect_gradients(&mut [&mut sums.gradient]);
        (loss, gradient)
    }

    /// A model in which every layer has a say.
    fn random_model(width: usize, random: &mut fastrand::Rng) -> Model {
        let mut model = Model::random(width, random);
        model.relations_mut()[RELATION_OUTPUT_ROWS..].as_flattened_mut().fill_with(|| random.f32() - 0.5);
        cast_slice_mut(model.bridge_mut()).fill_with(|| 0.1 * (random.f32() - 0.5));
        cast_slice_mut(model.contacts_mut()).fill_with(|| 0.05 * (random.f32() - 0.5));
        model
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let mut random = fastrand::Rng::with_seed(6);
        let samples = FENS.map(|fen| Sample::new(&fen.parse().unwrap(), 0.9));
        for width in [TILE, 3 * TILE] {
            let model = random_model(width, &mut random);
            let (_, gradient) = learn(&model, &samples);
            let slopes: &[f32] = cast_slice(&gradient.0);
            let contacts = gradient.numbers(Model::ALL_ROWS).len();
            let bridge = contacts + cast_slice::<_, f32>(gradient.contacts()).len();
            let relations = bridge + cast_slice::<_, f32>(gradient.bridge()).len();
            for part in [0..contacts, contacts..bridge, bridge..relations, relations..slopes.len()] {
                // Whole steps of the fixed point, which all lead uphill, so that their effects do not cancel.
                let steps: Vec<usize> = part.clone().filter(|&at| slopes[at] != 0.0 && random.u8(..16) == 0).collect();
                let predicted: f32 = steps.iter().map(|&at| slopes[at].abs() / Fixed::UNIT).sum();
                let [below, above] = [-1.0, 1.0].map(|direction| {
                    let mut moved = model.clone();
                    for &at in &steps {
                        cast_slice_mut::<_, f32>(&mut moved.0)[at] += direction * slopes[at].signum() / Fixed::UNIT;
                    }
                    learn(&moved, &samples).0
                });
                let ratio = (above - below) / f64::from(2.0 * predicted);
                assert!((ratio - 1.0).abs() < 0.02, "{width} {part:?} {ratio}");
            }
        }
    }

    #[test]
    fn the_gradient_of_many_positions_is_the_sum_of_theirs() {
        let model = random_model(TILE, &mut fastrand::Rng::with_seed(8));
        let samples = FENS.map(|fen| Sample::new(&fen.parse().unwrap(), 0.9));
        let copies = CHUNK / 2;
        let (once, often) = (learn(&model, &samples).1, learn(&model, &samples.repeat(copies)).1);
        for (once, often) in cast_slice::<_, f32>(&once.0).iter().zip(cast_slice::<_, f32>(&often.0)) {
            assert!((often / copies as f32 - once).abs() < 1e-5, "{once} {often}");
        }
    }

    #[test]
    fn rounded_outputs_lose_nothing_in_a_file() {
        let mut model = random_model(TILE, &mut fastrand::Rng::with_seed(9));
        let loss_in_a_file = |model: &Model| {
            let trained = Working::of(model).folded;
            let read = Working::of(&Model::of(&trained.quantise())).folded;
            let outputs = |network: &Folded| {
                let related = network.relations()[RELATION_OUTPUT_ROWS..].as_flattened();
                [network.numbers(OUTPUT_ROWS..OUTPUT_BIAS_ROW), related].concat()
            };
            outputs(&trained).iter().zip(outputs(&read)).map(|(one, other)| (one - other).abs()).fold(0.0, f32::max)
        };
        assert!(loss_in_a_file(&model) > 1e-3);
        model.round_outputs();
        assert!(loss_in_a_file(&model) < 1e-6);
    }

    #[test]
    fn the_engine_computes_what_the_trainer_does_even_after_widening() {
        let weights = lossage_core::unstable::layout::Weights::built_in();
        let mut model = Model::random(weights.width() + TILE, &mut fastrand::Rng::with_seed(7));
        model.adopt(&weights);
        let trained = Working::of(&model);
        let requantised = Network::from_bytes(&trained.folded.quantise().to_bytes()).unwrap();
        for position in FENS.map(|fen| fen.parse::<Position>().unwrap()) {
            let output = outputs(&trained, &[Sample::new(&position, 0.0)])[0] * SCALE as f32;
            let engine = evaluate_unscaled(&Network::default(), &position);
            // The engine rounds what goes over the bridge.
            assert!((output - engine.centipawns() as f32).abs() < 4.0, "{output} {engine}");
            assert_eq!(evaluate_unscaled(&requantised, &position), engine);
        }
    }
}
