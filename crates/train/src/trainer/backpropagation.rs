//! The forward and the backward pass. Only the rows of the men on the board and of their contacts are touched.

use bytemuck::Zeroable;
use lossage_core::unstable::layout::{Contacts, LEAST_GAIN_DIVISOR, Men, View, bucket};
use lossage_core::{Color, PieceKind};
use multiversion::multiversion;

use super::model::{BIAS_ROW, CONTACT_TILES, Folded, OUTPUT_BIAS_ROW, OUTPUT_ROWS, TILE, Tile};
use super::relation_layer::Pass;
use super::sample::{Sample, board, men};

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
pub(super) fn outputs(network: &Folded, samples: &[Sample]) -> Vec<f32> {
    let (mut activations, mut buffer) = (Activations::new(network), [0; 32]);
    let output = |sample: &Sample| {
        let input = Input { features: sample.features(&mut buffer), views: [0, sample.to_other_view] };
        forward(network, &input, &mut activations)
    };
    samples.iter().map(output).collect()
}

/// Adds the gradient of the samples' loss to `gradient`, and gives that loss.
#[multiversion(targets("x86_64+avx512f+bmi1+popcnt", "x86_64+avx2+fma+bmi1+popcnt"))]
pub(super) fn accumulate(network: &Folded, samples: &[Sample], loss: Loss, gradient: &mut Folded) -> f64 {
    let mut activations = Activations::new(network);
    let mut buffer = [0; 32];
    let mut sum = 0.0;
    for sample in samples {
        let input = Input { features: sample.features(&mut buffer), views: [0, sample.to_other_view] };
        let (sample_loss, slope) = loss.and_slope(forward(network, &input, &mut activations), sample.target);
        sum += f64::from(sample_loss);
        backward(network, &input, &activations, slope, gradient);
    }
    sum
}

/// The clipped hidden layers.
struct Activations {
    views: Vec<Tile>,
    /// The inputs that the contacts switch on, in both views.
    contacts: Vec<[u16; 2]>,
    relations: Pass,
    /// The output is their product.
    sum: f32,
    gain: f32,
}

const LEAST_GAIN: f32 = 1.0 / LEAST_GAIN_DIVISOR as f32;

impl Activations {
    fn new(network: &Folded) -> Self {
        let views = vec![Tile::zeroed(); 2 * network.tiles()];
        Self { views, contacts: Vec::new(), relations: Pass::new(), sum: 0.0, gain: 1.0 }
    }

    #[inline(always)]
    fn find_contacts(&mut self, features: &[u16], men: &Men) {
        let king = |side: Color| (men.kinds[PieceKind::King.index()] & men.colors[side.index()]).first();
        let [Some(ours), Some(theirs)] = Color::ALL.map(|side| king(side).map(|king| View::new(side, king))) else {
            return;
        };
        self.contacts.clear();
        Contacts::new(men, &self.relations.attacks).for_each(&board(features), |contact| {
            self.contacts.push([contact.input(ours) as u16, contact.input(theirs) as u16]);
        });
    }
}

struct Input<'a> {
    features: &'a [u16],
    /// What to flip in a feature for the side to move, and for the other side.
    views: [u16; 2],
}

/// The output, in units of the layout's scale. Leaves the clipped hidden layer in `activations`.
#[inline(always)]
fn forward(network: &Folded, input: &Input, activations: &mut Activations) -> f32 {
    let (tiles, bucket) = (network.tiles(), bucket(input.features.len()));
    let mut sums = Tile::zeroed();
    let men = men(input.features);
    let [related, gains] = activations.relations.forward(network.relations(), &men, bucket);
    activations.find_contacts(input.features, &men);
    sums.0[..related.len()].copy_from_slice(&related);
    for tile in 0..tiles {
        let mut hidden = [network.0[BIAS_ROW * tiles + tile]; 2];
        for &feature in input.features {
            hidden[0].add(&network.0[usize::from(feature) * tiles + tile]);
            hidden[1].add(&network.0[usize::from(feature ^ input.views[1]) * tiles + tile]);
        }
        if tile < CONTACT_TILES {
            let rows = network.contacts();
            for &[ours, theirs] in &activations.contacts {
                hidden[0].add(&rows[usize::from(ours)][tile]);
                hidden[1].add(&rows[usize::from(theirs)][tile]);
            }
        }
        for (view, hidden) in hidden.iter().enumerate() {
            let weights = &network.0[(OUTPUT_ROWS + 2 * bucket + view) * tiles + tile];
            let mut clipped = Tile::zeroed();
            for lane in 0..TILE {
                clipped.0[lane] = hidden.0[lane].clamp(0.0, 1.0);
                sums.0[lane] += clipped.0[lane] * clipped.0[lane] * weights.0[lane];
            }
            activations.views[view * tiles + tile] = clipped;
        }
    }
    activations.sum = total(sums.0) + network.0[OUTPUT_BIAS_ROW * tiles].0[bucket];
    activations.gain = (1.0 + total(gains)).max(LEAST_GAIN);
    activations.sum * activations.gain
}

/// Sums by halves, which vectorises where a sum in order may not.
#[inline(always)]
fn total<const N: usize>(mut sums: [f32; N]) -> f32 {
    for half in [32, 16, 8, 4, 2, 1] {
        for lane in 0..half.min(N - half) {
            sums[lane] += sums[lane + half];
        }
    }
    sums[0]
}

/// `slope` is the derivative of the loss by the output.
#[inline(always)]
fn backward(network: &Folded, input: &Input, activations: &Activations, slope: f32, gradient: &mut Folded) {
    let (tiles, bucket) = (network.tiles(), bucket(input.features.len()));
    let by_gain = if activations.gain > LEAST_GAIN { slope * activations.sum } else { 0.0 };
    let slope = slope * activations.gain;
    activations.relations.backward(network.relations(), bucket, [slope, by_gain], gradient.relations_mut());
    let (gradient, of_contacts) = gradient.rows_and_contacts_mut();
    gradient[OUTPUT_BIAS_ROW * tiles].0[bucket] += slope;
    for (view, flip) in input.views.into_iter().enumerate() {
        for tile in 0..tiles {
            let output = (OUTPUT_ROWS + 2 * bucket + view) * tiles + tile;
            let (clipped, weights) = (&activations.views[view * tiles + tile].0, &network.0[output].0);
            let (mut for_output, mut for_hidden) = (Tile::zeroed(), Tile::zeroed());
            for lane in 0..TILE {
                for_output.0[lane] = slope * clipped[lane] * clipped[lane];
                let unsaturated = if clipped[lane] < 1.0 { clipped[lane] } else { 0.0 };
                for_hidden.0[lane] = 2.0 * slope * weights[lane] * unsaturated;
            }
            gradient[output].add(&for_output);
            gradient[BIAS_ROW * tiles + tile].add(&for_hidden);
            for &feature in input.features {
                gradient[usize::from(feature ^ flip) * tiles + tile].add(&for_hidden);
            }
            if tile < CONTACT_TILES {
                for inputs in &activations.contacts {
                    of_contacts[usize::from(inputs[view])][tile].add(&for_hidden);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use lossage_core::unstable::evaluate_unscaled;
    use lossage_core::unstable::layout::{RELATION_OUTPUT_ROWS, SCALE};
    use lossage_core::{Network, Position};

    use super::*;
    use crate::trainer::Model;

    const FENS: [&str; 3] = [
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R b KQkq -",
        "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -",
        "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 b - -",
    ];

    fn folded(model: &Model) -> Folded {
        let mut folded = Folded::zeroed(model.tiles());
        model.fold_into(&mut folded);
        folded
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let mut random = fastrand::Rng::with_seed(6);
        let mut model = Model::random(128, &mut random);
        model.relations_mut()[RELATION_OUTPUT_ROWS..].as_flattened_mut().fill_with(|| random.f32() - 0.5);
        let samples = FENS.map(|fen| Sample::new(&fen.parse().unwrap(), 0.9));
        let loss = Loss { scale: 1.3, outlier: 0.4 };
        let (mut gradients, mut gradient) = ([Folded::zeroed(2)], Model::zeroed(2));
        accumulate(&folded(&model), &samples, loss, &mut gradients[0]);
        gradient.collect_gradients(&mut gradients);
        let slopes: &[f32] = bytemuck::cast_slice(&gradient.0);
        let rows = gradient.numbers(Model::ALL_ROWS).len();
        let relations = rows + bytemuck::cast_slice::<_, f32>(gradient.contacts()).len();
        for part in [0..rows, rows..relations, relations..slopes.len()] {
            // Steps that all lead uphill, so that their effects do not cancel.
            let steps: Vec<f32> = slopes[part.clone()].iter().map(|slope| slope * random.f32()).collect();
            let predicted: f32 = slopes[part.clone()].iter().zip(&steps).map(|(slope, step)| slope * step).sum();
            let [below, above] = [-0.001, 0.001].map(|change| {
                let mut moved = model.clone();
                let weights = &mut bytemuck::cast_slice_mut::<_, f32>(&mut moved.0)[part.clone()];
                weights.iter_mut().zip(&steps).for_each(|(weight, step)| *weight += change / predicted * step);
                accumulate(&folded(&moved), &samples, loss, &mut Folded::zeroed(2))
            });
            assert!(((above - below) / 0.002 - 1.0).abs() < 0.02, "{part:?} {below} {above}");
        }
    }

    #[test]
    fn the_engine_computes_what_the_trainer_does_even_after_widening() {
        let weights = lossage_core::unstable::layout::Weights::built_in();
        let mut model = Model::random(weights.width() + TILE, &mut fastrand::Rng::with_seed(7));
        model.adopt(&weights);
        let trained = folded(&model);
        let requantised = Network::from_bytes(&trained.quantise().to_bytes()).unwrap();
        for position in FENS.map(|fen| fen.parse::<Position>().unwrap()) {
            let output = outputs(&trained, &[Sample::new(&position, 0.0)])[0] * SCALE as f32;
            let engine = evaluate_unscaled(&Network::default(), &position);
            assert!((output - engine.centipawns() as f32).abs() < 1.5, "{output} {engine}");
            assert_eq!(evaluate_unscaled(&requantised, &position), engine);
        }
    }
}
