//! The chances of a win, a draw and a loss, and the scale of reported scores.

use std::ops::Neg;

use crate::value::{Margin, Value};
use crate::{Position, Score};

/// Fitted to self-play games by `lossage-train fit`.
const FITTED: WinModel = WinModel { even_chance: [267.0, 183.0], spread: [56.0, 104.0] };
/// Both armies at the start, in centipawns.
const FULL_MATERIAL: f64 = 7_800.0;

/// The chance of a win as a logistic curve over the search's own score. Each pair of numbers is for an empty board and
/// a full one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WinModel {
    /// The score that wins half the games.
    pub even_chance: [f64; 2],
    /// The rise in score that multiplies the odds of a win by e.
    pub spread: [f64; 2],
}

impl WinModel {
    /// The part of both armies that is on the board, from 0 to 1.
    pub fn fullness(position: &Position) -> f64 {
        (f64::from(position.material(position.occupied())) / FULL_MATERIAL).min(1.0)
    }

    /// The chance that the side with this unscaled score wins.
    pub fn win_chance(&self, score: f64, fullness: f64) -> f64 {
        1.0 / (1.0 + ((between(self.even_chance, fullness) - score) / between(self.spread, fullness)).exp())
    }
}

fn between([empty, full]: [f64; 2], fullness: f64) -> f64 {
    empty + (full - empty) * fullness
}

/// The search's units in one reported centipawn.
fn unit(position: &Position) -> f64 {
    between(FITTED.even_chance, WinModel::fullness(position)) / 100.0
}

impl Margin {
    /// Reported centipawns in the search's own units.
    pub(crate) fn from_centipawns(centipawns: i32, position: &Position) -> Self {
        Self((f64::from(centipawns) * unit(position)).round() as i32)
    }
}

impl Value {
    /// As it is reported, where +1.00 is an even chance to win.
    pub(crate) fn to_score(self, position: &Position) -> Score {
        if self.is_decisive() {
            Score::unscaled(self)
        } else {
            Score::from_centipawns((f64::from(self.0) / unit(position)).round() as i32)
        }
    }
}

/// How games between two copies of Lossage end from a position, for the side to move. The thousandths add up to 1,000.
///
/// ```
/// use lossage_core::{Outlook, Position, Score};
///
/// let outlook = Outlook::of(Score::from_centipawns(100), &Position::default());
/// assert_eq!(outlook.win(), 500);
/// assert_eq!((-outlook).loss(), 500);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outlook {
    win: u16,
    loss: u16,
}

impl Outlook {
    /// The outlook of `position`, for which a search has reported `score`.
    pub fn of(score: Score, position: &Position) -> Self {
        let (unscaled, fullness) = (f64::from(score.centipawns()) * unit(position), WinModel::fullness(position));
        let [win, loss] =
            [unscaled, -unscaled].map(|score| (1000.0 * FITTED.win_chance(score, fullness)).round() as u16);
        Self { win, loss }
    }

    /// The wins in a thousand games.
    pub const fn win(self) -> u16 {
        self.win
    }

    /// The draws in a thousand games.
    pub const fn draw(self) -> u16 {
        1000 - self.win - self.loss
    }

    /// The losses in a thousand games.
    pub const fn loss(self) -> u16 {
        self.loss
    }

    /// The share of the points, from 0 to 1.
    pub fn expected_score(self) -> f64 {
        f64::from(2 * self.win + self.draw()) / 2000.0
    }
}

/// The same position from the other side.
impl Neg for Outlook {
    type Output = Self;

    fn neg(self) -> Self {
        Self { win: self.loss, loss: self.win }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Network;
    use crate::board::testing::random_positions;

    #[test]
    fn a_pawn_is_an_even_chance_and_more_is_never_worse() {
        for position in random_positions(3, 2).iter().step_by(7) {
            let outlook = |centipawns| Outlook::of(Score::from_centipawns(centipawns), position);
            assert_eq!((outlook(100).win(), outlook(-100).loss()), (500, 500));
            assert!((-900..900).map(|centipawns| outlook(centipawns).expected_score()).is_sorted());
            assert_eq!(outlook(37), -outlook(-37));
            assert_eq!(Outlook::of(Score::from_mate_moves(40), position).win(), 1000);
            assert_eq!(Outlook::of(Score::from_mate_moves(0), position).loss(), 1000);
        }
    }

    #[test]
    fn scaling_keeps_mates_and_puts_the_even_chance_at_a_pawn() {
        let start = Position::default();
        assert_eq!(Value(FITTED.even_chance[1] as i32).to_score(&start), Score::from_centipawns(100));
        assert_eq!((-Value::mate_in(6)).to_score(&start), Score::from_mate_moves(-3));
    }

    #[test]
    fn a_static_evaluation_has_the_scale_of_a_search() {
        let (network, ending) = (Network::default(), "8/5k2/8/2p5/8/2PP4/1P3K2/8 w - -".parse().unwrap());
        let unscaled = network.evaluate_unscaled(&ending);
        assert_eq!(network.evaluate(&ending), unscaled.to_score(&ending));
        assert_ne!(network.evaluate(&ending), Score::unscaled(unscaled));
    }
}
