//! Logistic Elo from the results of pairs of games.
//!
//! The two games of an opening are not independent: a lopsided one tends to give each player a win. So the pair is the
//! sample, and the interval is narrower than single games would make it.

use std::collections::HashMap;
use std::fmt;

use lossage_core::Color;

use crate::Round;

/// A lead of so many Elo multiplies the odds by e.
pub const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
/// The standard deviations to either side that hold 95% of a normal distribution.
pub const Z_95: f64 = 1.959_964;
/// The score per game of a pair that brought 0, ½, 1, 1½ or 2 points.
pub(crate) const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// The share of the points that goes with a lead in Elo.
pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO_PER_LOGIT).exp())
}

fn from_score(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    ELO_PER_LOGIT * (score / (1.0 - score)).ln()
}

/// What a game brings to `side`: 0, 1 or 2.
pub fn half_points(winner: Option<Color>, side: Color) -> usize {
    winner.map_or(1, |winner| 2 * usize::from(winner == side))
}

/// The first player's results in a match. It displays as `+3 =2 -1, 66.7%`, with the [`Estimate`].
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// The games by their half points: losses, draws and wins.
    games: [u32; 3],
    pairs: [u32; 5],
    /// The half points so far of each pair that has one game left.
    open_pairs: HashMap<usize, usize>,
}

impl Tally {
    /// Counts a game. Rounds may come in any order, each once.
    pub fn add(&mut self, round: Round, winner: Option<Color>) {
        let half_points = half_points(winner, round.first_color());
        self.games[half_points] += 1;
        match self.open_pairs.remove(&round.pair()) {
            Some(earlier) => self.pairs[earlier + half_points] += 1,
            None => _ = self.open_pairs.insert(round.pair(), half_points),
        }
    }

    /// The number of games.
    pub fn games(&self) -> u32 {
        self.games.iter().sum()
    }

    /// The number of whole pairs that brought 0, ½, 1, 1½ and 2 points.
    pub fn pentanomial(&self) -> [u32; 5] {
        self.pairs
    }

    /// The first player's lead, once there is a whole pair.
    pub fn estimate(&self) -> Option<Estimate> {
        let pairs = f64::from(self.pairs.iter().sum::<u32>());
        let average = |value: &dyn Fn(f64) -> f64| {
            self.pairs.iter().zip(PAIR_SCORES).map(|(&count, score)| f64::from(count) * value(score)).sum::<f64>()
                / pairs
        };
        let mean = average(&|score| score);
        let error = Z_95 * (average(&|score| (score - mean).powi(2)) / pairs).sqrt();
        let interval = (error > 0.0).then(|| [mean - error, mean + error].map(from_score));
        (pairs > 0.0).then(|| Estimate { elo: from_score(mean), interval })
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [losses, draws, wins] = self.games;
        write!(formatter, "+{wins} ={draws} -{losses}")?;
        if self.games() > 0 {
            write!(formatter, ", {:.1}%", 50.0 * f64::from(2 * wins + draws) / f64::from(self.games()))?;
        }
        self.estimate().map_or(Ok(()), |estimate| write!(formatter, ", {estimate}"))
    }
}

/// A lead in Elo. A score of 0% or 100% makes it infinite.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    /// The lead.
    pub elo: f64,
    /// Its 95% interval. There is none while all pairs have ended alike, which says nothing of their spread.
    pub interval: Option<[f64; 2]>,
}

impl fmt::Display for Estimate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Elo {:+.1}", self.elo)?;
        self.interval.map_or(Ok(()), |[low, high]| write!(formatter, " (95%: {low:+.1} to {high:+.1})"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn estimate(pairs: [u32; 5]) -> Option<String> {
        Tally { pairs, ..Tally::default() }.estimate().map(|estimate| estimate.to_string())
    }

    #[test]
    fn the_interval_comes_from_the_spread_of_the_pairs() {
        // The mean is 0.75 and the variance 1/32, so the score is 0.75 ± 0.03465.
        assert_eq!(estimate([0, 0, 25, 50, 25]).unwrap(), "Elo +190.8 (95%: +160.1 to +224.6)");
        assert_eq!(estimate([25, 50, 25, 0, 0]).unwrap(), "Elo -190.8 (95%: -224.6 to -160.1)");
        assert!((expected_score(400.0) - 10.0 / 11.0).abs() < 1e-12);
    }

    #[test]
    fn too_few_pairs_claim_no_precision() {
        assert_eq!(estimate([0; 5]), None);
        assert_eq!(estimate([0, 0, 3, 0, 0]).unwrap(), "Elo +0.0");
        assert_eq!(estimate([0, 0, 0, 0, 3]).unwrap(), "Elo +inf");
        assert_eq!(estimate([1, 0, 0, 0, 1]).unwrap(), "Elo +0.0 (95%: -inf to +inf)");
    }

    #[test]
    fn games_find_their_pairs_in_any_order() {
        let mut tally = Tally::default();
        for (round, winner) in [(3, Some(Color::Black)), (0, Some(Color::Black)), (2, None)] {
            tally.add(Round(round), winner);
        }
        assert_eq!(tally.pentanomial(), [0, 0, 0, 1, 0]);
        assert_eq!(tally.to_string(), "+1 =1 -1, 50.0%, Elo +190.8");
    }
}
