//! Elo from the results of pairs of games.
//!
//! The two games of an opening are not independent: a lopsided one tends to give each engine a win. So the pair is the
//! sample, and the interval is narrower than single games would make it.

use std::fmt;

/// The score per game of a pair that brought 0, ½, 1, 1½ or 2 points.
pub(super) const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// The standard deviations to either side that hold 95% of a normal distribution.
const Z_95: f64 = 1.959_964;

/// The number of pairs with each of [`PAIR_SCORES`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pentanomial(pub(crate) [u32; 5]);

/// A difference in logistic Elo. A score of 0% or 100% makes it infinite.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    pub(crate) elo: f64,
    /// There is none while all pairs have ended alike, which says nothing of their spread.
    interval: Option<[f64; 2]>,
}

impl Pentanomial {
    pub(crate) fn estimate(&self) -> Option<Estimate> {
        let pairs = f64::from(self.0.iter().sum::<u32>());
        let average = |value: &dyn Fn(f64) -> f64| {
            self.0.iter().zip(PAIR_SCORES).map(|(&count, score)| f64::from(count) * value(score)).sum::<f64>() / pairs
        };
        let mean = average(&|score| score);
        let error = Z_95 * (average(&|score| (score - mean).powi(2)) / pairs).sqrt();
        let interval = (error > 0.0).then(|| [elo(mean - error), elo(mean + error)]);
        (pairs > 0.0).then(|| Estimate { elo: elo(mean), interval })
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Elo {:+.1}", self.elo)?;
        self.interval.map_or(Ok(()), |[low, high]| write!(formatter, " (95%: {low:+.1} to {high:+.1})"))
    }
}

fn elo(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

pub(super) fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn estimate(pairs: [u32; 5]) -> Option<String> {
        Pentanomial(pairs).estimate().map(|estimate| estimate.to_string())
    }

    #[test]
    fn the_interval_comes_from_the_spread_of_the_pairs() {
        // The mean is 0.75 and the variance 1/32, so the score is 0.75 ± 0.03465.
        assert_eq!(estimate([0, 0, 25, 50, 25]).unwrap(), "Elo +190.8 (95%: +160.1 to +224.6)");
        assert_eq!(estimate([25, 50, 25, 0, 0]).unwrap(), "Elo -190.8 (95%: -224.6 to -160.1)");
    }

    #[test]
    fn too_few_pairs_claim_no_precision() {
        assert_eq!(estimate([0; 5]), None);
        assert_eq!(estimate([0, 0, 3, 0, 0]).unwrap(), "Elo +0.0");
        assert_eq!(estimate([0, 0, 0, 0, 3]).unwrap(), "Elo +inf");
        assert_eq!(estimate([1, 0, 0, 0, 1]).unwrap(), "Elo +0.0 (95%: -inf to +inf)");
    }
}
