//! Backpropagation of the cross-entropy between the model's chances and the moves that were played.

use std::fmt;

use fastrand::Rng;
use lossage_core::unstable::human::{
    Activations, Context, DENSE_ROWS, GATE_ROWS, MEMORY_PLIES, Model, OUTPUT_ROW, RATING_ROWS, ROWS, Row, SECOND_WIDTH,
    Vector, WIDTH, add, softmax,
};
use multiversion::multiversion;
use rayon::prelude::*;

use super::Turn;
use crate::trainer::optimiser::{Moments, descend, warm_up};

const BATCH: usize = 1024;
const RATE: f32 = 0.003;
const DECAY: f32 = 0.1;
/// In one turn of so many the game's past is hidden, or all but its last move, as in a FEN or a puzzle.
const FORGETTING: usize = 8;
/// Unlikely moves take turns at bearing their summed error, which halves the work.
const LEAST_ERROR: f32 = 0.01;

pub(crate) struct Learner {
    pub(crate) model: Model,
    /// One for each thread.
    gradients: Vec<Model>,
    moments: Moments,
    steps: u64,
    total_steps: usize,
}

/// How well some turns were foreseen.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    turns: usize,
    hits: usize,
    loss: f64,
}

impl Tally {
    fn plus(self, other: Self) -> Self {
        Self { turns: self.turns + other.turns, hits: self.hits + other.hits, loss: self.loss + other.loss }
    }

    fn of(chances: &[f32], played: usize) -> Self {
        let is_hit = chances.iter().enumerate().all(|(place, &chance)| place == played || chance < chances[played]);
        Self { turns: 1, hits: is_hit.into(), loss: -f64::from(chances[played]).ln() }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let turns = self.turns.max(1) as f64;
        write!(formatter, "loss {:.4}, {:.2}% foreseen", self.loss / turns, 100.0 * self.hits as f64 / turns)
    }
}

impl Learner {
    /// It will be shown so many turns in all.
    pub(crate) fn new(turns: usize, random: &mut Rng) -> Self {
        let row = |index| std::array::from_fn(|_| (random.f32() - 0.5) * if index < DENSE_ROWS { 0.3 } else { 0.1 });
        let model = Model((0..ROWS).map(row).collect());
        Self {
            gradients: vec![Model(vec![[0.0; WIDTH]; ROWS]); rayon::current_num_threads()],
            moments: Moments::new(model.0.as_flattened()),
            model,
            steps: 0,
            total_steps: turns.div_ceil(BATCH),
        }
    }

    pub(crate) fn epoch(&mut self, turns: &[Turn], random: &mut Rng) -> Tally {
        // Staying inside the pool spares each step a hand-over between threads.
        rayon::scope(|_| turns.chunks(BATCH).map(|batch| self.step(batch, random)).fold(Tally::default(), Tally::plus))
    }

    pub(crate) fn test(&self, turns: &[Turn]) -> Tally {
        let tally = |turn: &Turn| {
            let mut chances = self.model.logits(&turn.features(MEMORY_PLIES), turn.rating());
            softmax(&mut chances);
            Tally::of(&chances, turn.played())
        };
        turns.par_iter().map(tally).reduce(Tally::default, Tally::plus)
    }

    fn step(&mut self, batch: &[Turn], random: &mut Rng) -> Tally {
        let sources: Vec<_> = self.gradients.iter().map(|_| random.fork()).collect();
        let shares = batch.par_chunks(batch.len().div_ceil(sources.len())).zip(&mut self.gradients).zip(sources);
        let tallies = shares.map(|((share, gradient), random)| accumulate(&self.model, share, random, gradient));
        let tally = tallies.reduce(Tally::default, Tally::plus);

        let rate = RATE * (1.0 - self.steps as f32 / self.total_steps as f32).max(0.0);
        self.steps += 1;
        let (total, others) = self.gradients.split_at_mut(1);
        let (total, weights) = (total[0].0.as_flattened_mut(), self.model.0.as_flattened_mut());
        for other in others {
            total.iter_mut().zip(other.0.as_flattened_mut()).for_each(|(sum, term)| *sum += std::mem::take(term));
        }
        for weight in &mut *weights {
            *weight *= 1.0 - rate * DECAY;
        }
        descend(&mut self.moments, weights, total, rate * warm_up(self.steps));
        total.fill(0.0);
        tally
    }
}

#[multiversion(targets("x86_64+avx512f+bmi1+popcnt", "x86_64+avx2+bmi1+popcnt"))]
fn accumulate(model: &Model, turns: &[Turn], mut random: Rng, gradient: &mut Model) -> Tally {
    let (mut tally, mut passes) = (Tally::default(), Vec::new());
    for turn in turns {
        let features = turn.features(if random.usize(..FORGETTING) == 0 { random.usize(..2) } else { MEMORY_PLIES });
        let (context, played) = (model.context(&features, turn.rating()), turn.played());
        passes.clear();
        for rows in features.of_moves() {
            passes.push(model.activations(&context, rows));
        }
        let mut chances: Vec<_> = passes.iter().map(|pass| pass.logit).collect();
        softmax(&mut chances);
        tally = tally.plus(Tally::of(&chances, played));

        let (mut shared, mut owed) = ([[0.0; WIDTH]; 2], random.f32() * LEAST_ERROR);
        for (place, (pass, rows)) in passes.iter().zip(features.of_moves()).enumerate() {
            let mut error = chances[place] - f32::from(place == played);
            if (0.0..LEAST_ERROR).contains(&error) {
                owed += error;
                if owed < LEAST_ERROR {
                    continue;
                }
                (error, owed) = (LEAST_ERROR, owed - LEAST_ERROR);
            }
            backpropagate(model, &context, (pass, rows), error, gradient, &mut shared);
        }
        spread(gradient, features.of_position(), &shared[0]);
        for (part, slopes) in shared.iter().enumerate() {
            for (power, factor) in context.rating.into_iter().enumerate() {
                add(&mut gradient.0[RATING_ROWS + 2 * part + power], factor, slopes);
            }
        }
    }
    tally
}

/// `shared` sums the slopes by the position's sums, and by the first layer's inputs.
#[inline(always)]
fn backpropagate(
    model: &Model,
    context: &Context,
    (pass, rows): (&Activations, &[Row]),
    error: f32,
    gradient: &mut Model,
    shared: &mut [Vector; 2],
) {
    let mut slopes = [0.0; WIDTH];
    for neuron in (0..SECOND_WIDTH).filter(|&neuron| pass.second[neuron] > 0.0) {
        let slope = error * model.0[OUTPUT_ROW][SECOND_WIDTH + neuron];
        gradient.0[OUTPUT_ROW][neuron] += slope;
        gradient.0[OUTPUT_ROW][SECOND_WIDTH + neuron] += error * pass.second[neuron];
        add(&mut gradient.0[neuron], slope, &pass.first);
        add(&mut slopes, slope, &model.0[neuron]);
    }
    let mut of_gate = [0.0; WIDTH];
    for index in 0..WIDTH {
        slopes[index] = if pass.first[index] > 0.0 { slopes[index] } else { 0.0 };
        of_gate[index] = slopes[index] * context.position[index];
        shared[0][index] += slopes[index] * pass.gate[index];
    }
    add(&mut shared[1], 1.0, &slopes);
    spread(gradient, &rows[..GATE_ROWS], &of_gate);
    spread(gradient, &rows[GATE_ROWS..], &slopes);
}

#[inline(always)]
fn spread(gradient: &mut Model, rows: &[Row], slopes: &Vector) {
    for row in rows {
        add(&mut gradient.0[usize::from(row.0)], 1.0, slopes);
    }
}
