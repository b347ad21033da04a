//! What each position of a game should be worth.

use std::num::NonZeroU16;

use lossage_core::unstable::evaluate_line;
use lossage_core::unstable::layout::SCALE;
use lossage_core::{Move, Network, Position, Score};

use super::backpropagation::sigmoid;
use super::fraction;
use crate::record::Record;

/// Beyond this the score is a mate or a known win, which the network is not asked about.
const DECIDED: i32 = 4_000;
/// The position so many plies later in the game stands in for the end of the line that a search scored.
const RELABEL_PLIES: usize = 2;
/// The next best move falls so many times further short of a capture, or of an answer to a check, than of a quiet move.
const FORCED: f32 = 4.0;

#[derive(Clone, Copy, clap::Args)]
pub(crate) struct Labelling {
    /// The weight of the next position's label beside this position's own score: the λ of TD(λ)
    #[arg(long, default_value_t = 0.8, value_parser = fraction)]
    lookahead: f32,
    /// The weight of the game's result in each label
    #[arg(long, default_value_t = 0.02, value_parser = fraction)]
    result_weight: f32,
    /// The most that the rest of a game takes off the label of a quiet move, in expected score; 0 sets no limit
    #[arg(long, default_value_t = 0.03, value_parser = fraction)]
    blunder: f32,
}

/// The network that a training goes on from, and how much its opinion counts.
#[derive(Clone, Copy)]
pub(crate) struct Teacher<'a> {
    pub(crate) network: &'a Network,
    /// Beside the scores of games that a weaker network played.
    pub(crate) relabel: f32,
}

/// The expected score that the network should give a position.
#[derive(Clone, Copy, Hash)]
pub(super) struct Label(NonZeroU16);

impl Label {
    const STEPS: f32 = (u16::MAX - 1) as f32;

    pub(super) fn new(expected_score: f32) -> Self {
        Self(NonZeroU16::MIN.saturating_add((expected_score * Self::STEPS).round() as u16))
    }

    pub(super) fn expected_score(self) -> f32 {
        f32::from(self.0.get() - 1) / Self::STEPS
    }
}

type Ply = (Position, Move, Score);

/// What a score in the network's units is worth, from 0 to 1.
pub(crate) fn expected_score(score: Score) -> f32 {
    sigmoid(score.centipawns() as f32 / SCALE as f32)
}

fn mix(first: f32, second: f32, weight_of_second: f32) -> f32 {
    first + (second - first) * weight_of_second
}

fn is_quiet((position, mv, _): &Ply) -> bool {
    mv.is_quiet() && !position.in_check()
}

fn is_decided(score: Score) -> bool {
    score.centipawns().abs() >= DECIDED
}

impl Labelling {
    pub(crate) const RESULTS: Self = Self { lookahead: 0.0, result_weight: 1.0, blunder: 0.0 };

    /// What it says of a position that its move turned out better than it was scored by `surprise`. A move that turned
    /// out far worse was a blunder, and the position is still worth its next best move.
    fn credit(self, ply: &Ply, surprise: f32) -> f32 {
        let most = if is_quiet(ply) { self.blunder } else { FORCED * self.blunder };
        if surprise < 0.0 && most > 0.0 { most * (surprise / most).tanh() } else { surprise }
    }

    /// For each position of a game, a label if it is quiet. A label looks ahead along the game, with weights that fade.
    pub(super) fn labels(self, record: &Record, teacher: Option<Teacher>) -> Vec<Option<Label>> {
        let plies: Vec<Ply> = record.plies().collect();
        let mut scores: Vec<f32> = plies.iter().map(|&(_, _, score)| expected_score(score)).collect();
        if let Some(teacher) = teacher {
            teacher.revise(&plies, &mut scores);
        }
        let mut labels = Vec::with_capacity(plies.len());
        let is_adjudicated_win = record.winner.is_some() && plies.last().is_some_and(|&(.., score)| !is_decided(score));
        // Taking its result for certain would inflate the scores that lead to one.
        let mut later = scores.last().filter(|_| is_adjudicated_win).map(|last| 1.0 - last);
        for (ply @ (position, _, score), own) in plies.iter().zip(scores).rev() {
            let result = record.points_of(position.side_to_move()) as f32;
            let outlook = own + self.lookahead * self.credit(ply, later.map_or(result, |theirs| 1.0 - theirs) - own);
            later = Some(outlook);
            let is_learnt = is_quiet(ply) && !is_decided(*score);
            labels.push(is_learnt.then(|| Label::new(mix(outlook, result, self.result_weight))));
        }
        labels.reverse();
        labels
    }
}

impl Teacher<'_> {
    /// Moves each expected score towards the network's opinion of the quiet position that the game came to. That costs
    /// one evaluation, where a new search would cost as much as a new game.
    fn revise(self, plies: &[Ply], scores: &mut [f32]) {
        let evaluations = evaluate_line(self.network, plies.iter().map(|&(position, mv, _)| (position, mv)));
        // For the side to move, starting with the next ply.
        let mut ahead = [None; RELABEL_PLIES];
        for ((ply @ &(_, _, score), own), evaluation) in plies.iter().zip(scores).zip(evaluations).rev() {
            ahead = ahead.map(|opinion: Option<f32>| opinion.map(|theirs| 1.0 - theirs));
            // A search sees mates and repetitions, which no evaluation can.
            let opinion = if is_decided(score) || score == Score::DRAW {
                Some(*own)
            } else if is_quiet(ply) {
                Some(expected_score(evaluation))
            } else {
                ahead[0]
            };
            *own = mix(*own, ahead[RELABEL_PLIES - 1].unwrap_or(*own), self.relabel);
            ahead.rotate_right(1);
            ahead[0] = opinion;
        }
    }
}

#[cfg(test)]
mod tests {
    use lossage_core::Color;
    use lossage_core::unstable::evaluate_unscaled;

    use super::*;
    use crate::record::GameId;

    /// A game with these moves and scores.
    fn record(moves: &[(&str, i32)], winner: Option<Color>) -> Record {
        let mut position = Position::default();
        let moves = moves.iter().map(|&(text, score)| {
            let mv = position.parse_coordinates(text).unwrap();
            position = position.after(mv);
            (mv, Score::from_centipawns(score))
        });
        Record { id: GameId { seed: 0, number: 0 }, start: Position::default(), moves: moves.collect(), winner }
    }

    /// The labels of such a game that White has won.
    fn labels(labelling: Labelling, moves: &[(&str, i32)]) -> Vec<Option<f32>> {
        let record = record(moves, Some(Color::White));
        let rounded = |label: Label| (label.expected_score() * 100.0).round() / 100.0;
        labelling.labels(&record, None).into_iter().map(|label| label.map(rounded)).collect()
    }

    #[test]
    fn a_blunder_lowers_a_label_only_a_little_and_an_adjudication_adds_nothing() {
        let quiet = ["e2e4", "e7e5", "a2a3", "d8h4", "d1g4", "a7a6"].map(|mv| (mv, 0));
        let game = [&quiet[..], &[("g4h4", 800), ("a6a5", -800)]].concat();
        let labelling = |blunder| Labelling { lookahead: 1.0, result_weight: 0.0, blunder };
        assert_eq!(labels(labelling(0.0), &game)[4..], [Some(0.88), Some(0.12), None, Some(0.12)]);
        assert_eq!(labels(labelling(0.03), &game)[4..], [Some(0.53), Some(0.47), None, Some(0.12)]);
        assert_eq!(labels(Labelling::RESULTS, &game)[4..], [Some(1.0), Some(0.0), None, Some(0.0)]);
    }

    #[test]
    fn relabelling_takes_the_opinion_of_a_later_quiet_position() {
        let network = Network::default();
        let moves = ["e2e4", "e7e5", "d1h5", "d8h4", "h5h4", "a7a6", "a2a3"].map(|mv| (mv, 1));
        let plies: Vec<Ply> = record(&moves, None).plies().collect();
        let opinion = |ply: usize| expected_score(evaluate_unscaled(&network, &plies[ply].0));
        let mut scores = [0.25; 7];
        Teacher { network: &network, relabel: 1.0 }.revise(&plies, &mut scores);
        // The queen is taken at ply 4, so ply 2 is judged by what follows that.
        let expected = [opinion(2), opinion(3), 1.0 - opinion(5), opinion(5), opinion(6), 0.25, 0.25];
        assert!(scores.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-6), "{scores:?}");
        assert!(scores[2] > 0.8, "{scores:?}");
    }
}
