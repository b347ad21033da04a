//! The generalised sequential probability ratio test on pairs of games.
//!
//! Each hypothesis stands for the likeliest distribution of pair results that has its expected score. Unlike the usual
//! normal approximation, that stays sound over the first few pairs, when the variance is still unknown.

use std::fmt;
use std::str::FromStr;

use crate::elo::{PAIR_SCORES, expected_score};

/// The weight of a result that has not occurred, which keeps every expected score possible.
const UNSEEN: f64 = 1e-3;

/// The difference in logistic Elo under H0 and under H1. It is read from text such as `0,5`.
#[derive(Clone, Copy, Debug)]
pub struct Hypotheses([f64; 2]);

impl FromStr for Hypotheses {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let elo = |text: &str| text.trim().parse::<f64>().ok().filter(|elo| elo.abs() <= 1000.0);
        let pair = text.split_once(',').and_then(|(low, high)| Some([elo(low)?, elo(high)?]));
        pair.filter(|[low, high]| low < high).map(Self).ok_or("expected two Elo differences in rising order, as in 0,5")
    }
}

/// One of the two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hypothesis {
    /// The lower difference.
    H0,
    /// The higher one.
    H1,
}

/// A sequential test of a [`Tally::pentanomial`](crate::Tally::pentanomial).
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    hypotheses: Hypotheses,
    /// The log-likelihood ratios at which H0 and H1 are accepted.
    bounds: [f64; 2],
}

impl Sprt {
    /// `alpha` is the chance of accepting H1 when H0 is true, and `beta` that of the opposite error.
    pub fn new(hypotheses: Hypotheses, alpha: f64, beta: f64) -> Self {
        Self { hypotheses, bounds: [(beta / (1.0 - alpha)).ln(), ((1.0 - beta) / alpha).ln()] }
    }

    /// How strongly the pairs speak for H1.
    pub fn log_likelihood_ratio(&self, pairs: [u32; 5]) -> f64 {
        let counts = pairs.map(|count| f64::from(count).max(UNSEEN));
        let [h0, h1] = self.hypotheses.0.map(|elo| log_likelihood(counts, expected_score(elo)));
        h1 - h0
    }

    /// The hypothesis that is accepted, once the pairs decide.
    pub fn accepted(&self, pairs: [u32; 5]) -> Option<Hypothesis> {
        match self.log_likelihood_ratio(pairs) {
            ratio if ratio <= self.bounds[0] => Some(Hypothesis::H0),
            ratio if ratio >= self.bounds[1] => Some(Hypothesis::H1),
            _ => None,
        }
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { hypotheses: Hypotheses([elo0, elo1]), bounds: [lower, upper] } = self;
        write!(formatter, "SPRT of H0 = {elo0} Elo against H1 = {elo1} Elo, bounds {lower:+.2} and {upper:+.2}")
    }
}

/// The greatest log-likelihood of the counts under a distribution with this mean, up to a constant.
///
/// That distribution divides each observed share by `1 + tilt × (score − mean)`, for the one tilt that gives the mean.
fn log_likelihood(counts: [f64; 5], mean: f64) -> f64 {
    let results = || counts.into_iter().zip(PAIR_SCORES.map(|score| score - mean));
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..50 {
        let tilt = low.midpoint(high);
        let surplus: f64 = results().map(|(count, offset)| count * offset / (1.0 + tilt * offset)).sum();
        if surplus > 0.0 { low = tilt } else { high = tilt }
    }
    -results().map(|(count, offset)| count * (low.midpoint(high) * offset).ln_1p()).sum::<f64>()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sprt(hypotheses: &str) -> Sprt {
        Sprt::new(hypotheses.parse().unwrap(), 0.05, 0.05)
    }

    #[test]
    fn many_pairs_give_what_the_normal_approximation_gives() {
        let (pairs, mean, variance) = (10_000.0, 0.505, 0.049_975);
        let (h0, h1) = (0.5, expected_score(5.0));
        let approximation = pairs * (h1 - h0) * (2.0 * mean - h0 - h1) / (2.0 * variance);
        let exact = sprt("0,5").log_likelihood_ratio([400, 2300, 4400, 2500, 400]);
        assert!((exact - approximation).abs() < 0.02, "{exact} {approximation}");
    }

    #[test]
    fn a_few_lucky_pairs_decide_nothing() {
        assert_eq!(sprt("0,5").accepted([0; 5]), None);
        assert_eq!(sprt("0,5").accepted([0, 0, 0, 1, 9]), None);
        assert_eq!(sprt("0,5").accepted([0, 0, 0, 100, 900]), Some(Hypothesis::H1));
        assert_eq!(sprt("0,5").accepted([900, 100, 0, 0, 0]), Some(Hypothesis::H0));
    }

    #[test]
    fn equal_engines_pass_about_as_often_as_alpha_allows() {
        let (sprt, mut random) = (sprt("0,60"), fastrand::Rng::with_seed(1));
        let passes = (0..400).filter(|_| {
            let mut pairs = [0; 5];
            loop {
                pairs[random.u8(..16).count_ones() as usize] += 1;
                if let Some(accepted) = sprt.accepted(pairs) {
                    return accepted == Hypothesis::H1;
                }
            }
        });
        let passes = passes.count();
        assert!((8..=30).contains(&passes), "{passes} of 400");
    }
}
