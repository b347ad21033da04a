//! Trains the policy to foresee which quiet move a search chose, by plain gradient descent on the cross-entropy.

use std::fmt;

use bytemuck::zeroed_box;
use fastrand::Rng;
use lossage_core::unstable::layout::FEATURES;
use lossage_core::unstable::plain_merits;
use lossage_core::unstable::policy::{MAX_MOVE_WEIGHT, MAX_NEURON, MOVE_ROWS, MoveRows, Policy, UNIT, WIDTH, view};
use lossage_core::{Move, Position};
use multiversion::multiversion;

use crate::record::Record;
use crate::trainer::total::total;

/// In a decided or a shuffling game any move will do.
const DECIDED_CENTIPAWNS: i32 = 500;
const SHUFFLING_HALFMOVES: u16 = 20;
const MEN_RATE: f32 = 0.005;
const MOVE_RATE: f32 = 0.007;
const MERIT_RATE: f32 = 0.000_3;
/// About the merit of a logit of one.
const MERIT_UNIT: f32 = 12_000.0;
const CEILING: f32 = MAX_NEURON as f32 / UNIT as f32;

type Row = [f32; WIDTH];

/// A position, and the quiet move that was played there.
pub(crate) struct Choice(Position, Move);

/// Those of a game that are worth learning.
pub(crate) fn choices(game: &Record) -> impl Iterator<Item = Choice> {
    game.plies().filter_map(|(position, mv, score)| {
        let is_open = score.centipawns().abs() < DECIDED_CENTIPAWNS && position.halfmove_clock() < SHUFFLING_HALFMOVES;
        (is_open && mv.is_quiet() && !position.in_check()).then_some(Choice(position, mv))
    })
}

/// How well some choices were foreseen.
#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) choices: u64,
    loss: f64,
    hits: u64,
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.choices.max(1) as f64;
        let (loss, percent) = (self.loss / count, 100.0 * self.hits as f64 / count);
        write!(formatter, "{} positions, loss {loss:.4}, {percent:.1}% foreseen", self.choices)
    }
}

/// The weights of a [`Policy`] before they are rounded.
pub(crate) struct Learner {
    men: Vec<Row>,
    moves: Vec<Row>,
    /// The weight of what the search knows of a move already. It is not kept: the search has its own.
    per_merit: f32,
}

impl Learner {
    pub(crate) fn new(random: &mut Rng) -> Self {
        let mut rows = |count: usize, least: f32, spread: f32| -> Vec<Row> {
            (0..count).map(|_| std::array::from_fn(|_| least + spread * random.f32())).collect()
        };
        // Most neurons start switched on.
        Self { men: rows(FEATURES, -0.09, 0.2), moves: rows(MOVE_ROWS, -0.025, 0.05), per_merit: 1.0 }
    }

    /// Foresees each choice and then learns from it, at a share of the full rate.
    pub(crate) fn learn(&mut self, choices: &[Choice], pace: f32, tally: &mut Tally) {
        learn(self, choices, pace, tally);
        for (rows, limit) in [(&mut self.men, MAX_NEURON), (&mut self.moves, MAX_MOVE_WEIGHT)] {
            let limit = f32::from(limit) / UNIT as f32;
            rows.as_flattened_mut().iter_mut().for_each(|weight| *weight = weight.clamp(-limit, limit));
        }
    }

    pub(crate) fn rounded(&self) -> Box<Policy> {
        let mut policy: Box<Policy> = zeroed_box();
        for (byte, weight) in
            policy.men.iter_mut().chain(&mut policy.moves).flatten().zip(self.men.iter().chain(&self.moves).flatten())
        {
            *byte = (weight * UNIT as f32).round() as i8;
        }
        policy
    }
}

/// A quiet move's rows, its merit, and its logit or its chance.
struct Rival {
    rows: [usize; 2],
    merit: f32,
    odds: f32,
}

#[multiversion(targets("x86_64+avx512f+bmi1+popcnt", "x86_64+avx2+bmi1+popcnt"))]
fn learn(learner: &mut Learner, choices: &[Choice], pace: f32, tally: &mut Tally) {
    let (mut men, mut rivals) = (Vec::new(), Vec::new());
    for Choice(position, played) in choices {
        let (view, move_rows) = (view(position), MoveRows::new(position));
        men.clear();
        men.extend(position.occupied().into_iter().filter_map(|at| Some(view.feature(position.piece_at(at)?, at))));
        let mut neurons = [0.0; WIDTH];
        for &man in &men {
            add(&mut neurons, 1.0, &learner.men[man]);
        }
        let neurons = neurons.map(|sum| sum.clamp(0.0, CEILING));

        rivals.clear();
        let (mut chosen, mut top) = (0, f32::MIN);
        for (mv, merit) in plain_merits(position) {
            let (rows, merit) = (move_rows.of(mv), merit as f32 / MERIT_UNIT);
            let odds = learner.per_merit * merit + dot(&neurons, [&learner.moves[rows[0]], &learner.moves[rows[1]]]);
            (chosen, top) = (if mv == *played { rivals.len() } else { chosen }, top.max(odds));
            rivals.push(Rival { rows, merit, odds });
        }
        let shortfall = top - rivals[chosen].odds;
        let mut sum = 0.0;
        for rival in &mut rivals {
            rival.odds = (rival.odds - top).exp();
            sum += rival.odds;
        }
        tally.choices += 1;
        tally.loss += f64::from(shortfall + sum.ln());
        tally.hits += u64::from(shortfall <= 0.0);

        let mut blame = [0.0; WIDTH];
        for (number, rival) in rivals.iter().enumerate() {
            let step = pace * (f32::from(number == chosen) - rival.odds / sum);
            learner.per_merit += MERIT_RATE * step * rival.merit;
            for row in rival.rows {
                add(&mut blame, step, &learner.moves[row]);
                add(&mut learner.moves[row], MOVE_RATE * step, &neurons);
            }
        }
        for (blame, neuron) in blame.iter_mut().zip(neurons) {
            *blame *= f32::from(0.0 < neuron && neuron < CEILING);
        }
        for &man in &men {
            add(&mut learner.men[man], MEN_RATE, &blame);
        }
    }
}

#[inline(always)]
fn add(sum: &mut Row, factor: f32, term: &Row) {
    for at in 0..WIDTH {
        sum[at] += factor * term[at];
    }
}

#[inline(always)]
fn dot(neurons: &Row, [first, second]: [&Row; 2]) -> f32 {
    let mut products = [0.0; WIDTH];
    for at in 0..WIDTH {
        products[at] = neurons[at] * (first[at] + second[at]);
    }
    total(&products)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_same_move_is_learnt_as_good_in_one_position_and_as_bad_in_another() {
        let lessons = [("8/8/4k3/8/8/2N5/8/1K6 w - -", "c3a4"), ("8/1k6/8/8/8/2N5/8/1K6 w - -", "c3e2")];
        let lessons = lessons.map(|(fen, mv)| {
            let position: Position = fen.parse().unwrap();
            Choice(position, position.parse_coordinates(mv).unwrap())
        });
        let (mut learner, mut tally) = (Learner::new(&mut Rng::with_seed(1)), Tally::default());
        for _ in 0..2_000 {
            tally = Tally::default();
            learner.learn(&lessons, 1.0, &mut tally);
        }
        assert!(tally.hits == 2 && tally.loss < 0.2, "{tally}");
    }
}
