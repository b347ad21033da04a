//! How one side played.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use lossage_core::Color;
use lossage_tactics::{Mark, Verdict, chances};

use crate::Review;

/// One side's accuracy and errors. It is displayed as `White: accuracy 87%, 1 blunder, 0 mistakes, 2 inaccuracies.`
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// Whose it is.
    pub side: Color,
    /// In percent; none if the side never had a choice.
    pub accuracy: Option<u8>,
    /// How many moves have each mark, the worst first.
    pub counts: [(Mark, usize); 4],
    /// The most frequent comes first.
    pub habits: Vec<Habit>,
}

/// The errors of a side whose first reason is the same.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Habit {
    /// Such as `Fork allowed`.
    pub heading: String,
    /// Their places in [`Review::turns`].
    pub turns: Vec<usize>,
}

impl Summary {
    pub(crate) fn of(review: &Review, side: Color) -> Self {
        let own = review.turns.iter().enumerate().filter(|(_, turn)| turn.before.side_to_move() == side);
        let verdicts: Vec<_> = own.filter_map(|(index, turn)| Some((index, turn.verdict.as_ref()?))).collect();
        let mut places = BTreeMap::<_, Vec<_>>::new();
        for (index, verdict) in verdicts.iter().filter(|(_, verdict)| verdict.mark.is_some()) {
            if let Some(reason) = verdict.reasons.first() {
                places.entry(reason.heading()).or_default().push(*index);
            }
        }
        let mut habits: Vec<_> = places.into_iter().map(|(heading, turns)| Habit { heading, turns }).collect();
        habits.sort_by_key(|habit| Reverse(habit.turns.len()));
        let count = |mark| verdicts.iter().filter(|(_, verdict)| verdict.mark == Some(mark)).count();
        let had_a_choice = verdicts.iter().any(|(_, verdict)| verdict.alternative.is_some());
        let accuracy = had_a_choice.then(|| accuracy(review, &verdicts));
        Self { side, accuracy, counts: Mark::ALL.map(|mark| (mark, count(mark))), habits }
    }
}

/// As Lichess has it: halfway between the harmonic mean of the moves' accuracies, and a mean that weighs each move by
/// how much the chances swing around it.
fn accuracy(review: &Review, verdicts: &[(usize, &Verdict)]) -> u8 {
    let start = chances(review.start_score, review.game.start());
    let curve: Vec<_> =
        [start].into_iter().chain(review.turns.iter().map(|turn| chances(turn.score, &turn.before))).collect();
    let width = (review.turns.len() / 10).clamp(2, 8);
    let (mut weighted, mut weights, mut reciprocals) = (0.0, 0.0, 0.0);
    for &(index, verdict) in verdicts {
        let first = (index + 2).saturating_sub(width);
        let (accuracy, weight) =
            (move_accuracy(verdict.loss()), deviation(&curve[first..first + width]).clamp(0.5, 12.0));
        (weighted, weights) = (weighted + accuracy * weight, weights + weight);
        reciprocals += accuracy.max(1.0).recip();
    }
    f64::midpoint(weighted / weights, verdicts.len() as f64 / reciprocals).round() as u8
}

/// Lichess's curve, with the point that it adds for the uncertainty of an analysis.
fn move_accuracy(loss: f64) -> f64 {
    (103.1668 * (-0.04354 * loss).exp() - 3.1669 + 1.0).clamp(0.0, 100.0)
}

fn deviation(values: &[f64]) -> f64 {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / values.len() as f64).sqrt()
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(accuracy) = self.accuracy else { return write!(formatter, "{}: no move to judge.", self.side) };
        write!(formatter, "{}: accuracy {accuracy}%", self.side)?;
        for (mark, count) in self.counts {
            if mark != Mark::Oversight || count > 0 {
                write!(formatter, ", {count} {}", mark.noun(count))?;
            }
        }
        formatter.write_str(".")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_moves_accuracy_follows_the_curve_of_lichess() {
        assert_eq!([0.0, 5.0, 10.0, 30.0, 95.0].map(|loss| move_accuracy(loss).round() as u8), [100, 81, 65, 26, 0]);
    }
}
