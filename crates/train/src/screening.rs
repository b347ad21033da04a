//! Testing many parameters of the search in the same games.
//!
//! For each pair of games a coin gives one player each factor's first value, and the other its second. The coins are
//! independent, so every factor is measured by all the games, nearly as well as if it had them to itself.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, ensure};
use lossage_core::unstable::Parameter;
use lossage_play::elo::{ELO_PER_LOGIT, Z_95, expected_score};

use crate::record::GameId;

/// A parameter is tried this part of its range to either side. Smaller steps drown in the noise of the games.
const RANGE_PARTS: i32 = 6;

/// A parameter, and the two values of it that are compared.
#[derive(Clone, Copy)]
pub(crate) struct Factor {
    parameter: &'static Parameter,
    values: [i32; 2],
}

impl Factor {
    pub(crate) fn around_default(parameter: &'static Parameter) -> Self {
        let (&least, &greatest) = (parameter.range.start(), parameter.range.end());
        let step = ((greatest - least) / RANGE_PARTS).max(1);
        Self { parameter, values: [-step, step].map(|step| (parameter.default + step).clamp(least, greatest)) }
    }

    /// From the default to the value that switches the step off, if there is one.
    pub(crate) fn switching_off(parameter: &'static Parameter) -> Option<Self> {
        Some(Self { parameter, values: [parameter.default, parameter.off?] })
    }

    /// Whether the first player of a pair has the second value. It follows from the name, so a file needs no record of it.
    pub(crate) fn coin(&self, pair: GameId) -> bool {
        let salt = u64::from(crc32fast::hash(self.parameter.name.as_bytes()));
        fastrand::Rng::with_seed(pair.random().u64(..) ^ salt).fork().bool()
    }

    pub(crate) fn setting(&self, pair: GameId, is_first_player: bool) -> (&'static Parameter, i32) {
        (self.parameter, self.values[usize::from(self.coin(pair) == is_first_player)])
    }
}

impl FromStr for Factor {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let parts = text.split_once('=').and_then(|(name, values)| Some((name, values.split_once(',')?)));
        let (name, (first, second)) = parts.context("expected NAME=FIRST,SECOND")?;
        let parameter = Parameter::all().iter().find(|parameter| parameter.name == name);
        let parameter = parameter.context("no such parameter; a build with `--features tune` has them")?;
        let (values, limits) = ([first.parse()?, second.parse()?], parameter.limits());
        let is_allowed = values.iter().all(|value| limits.contains(value));
        ensure!(is_allowed, "the values must be from {} to {}", limits.start(), limits.end());
        Ok(Self { parameter, values })
    }
}

impl fmt::Display for Factor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}={},{}", self.parameter.name, self.values[0], self.values[1])
    }
}

/// The coins are nearly orthogonal, so a few rounds over the factors settle the fit.
const ROUNDS: usize = 12;

/// One pair of games.
pub(crate) struct Trial {
    /// For each factor, whether the first player had its second value.
    pub(crate) coins: Vec<bool>,
    /// The first player's share of the points.
    pub(crate) share: f64,
}

pub(crate) struct Effects {
    /// For each factor, what its second value gains over its first.
    pub(crate) elo: Vec<f64>,
    /// The half-width of the 95% interval of each.
    pub(crate) margin: f64,
}

/// What one more Elo for the first player would add to its shares, over all trials.
fn total_slope(leads: &[f64]) -> f64 {
    leads.iter().map(|&lead| expected_score(lead) * expected_score(-lead)).sum::<f64>() / ELO_PER_LOGIT
}

fn residuals(trials: &[Trial], leads: &[f64]) -> impl Iterator<Item = f64> {
    trials.iter().zip(leads).map(|(trial, &lead)| trial.share - expected_score(lead))
}

/// What each factor is worth, by logistic regression. None unless there are more trials than factors.
pub(crate) fn estimate(trials: &[Trial]) -> Option<Effects> {
    let factors = trials.first()?.coins.len();
    let freedom = trials.len().checked_sub(factors).filter(|&freedom| freedom > 0)? as f64;
    let (mut elo, mut leads) = (vec![0.0; factors], vec![0.0; trials.len()]);
    for factor in (0..ROUNDS).flat_map(|_| 0..factors) {
        let signs = || trials.iter().map(|trial| if trial.coins[factor] { 1.0 } else { -1.0 });
        let pull: f64 = signs().zip(residuals(trials, &leads)).map(|(sign, residual)| sign * residual).sum();
        let step = pull / total_slope(&leads);
        elo[factor] += step;
        signs().zip(&mut leads).for_each(|(sign, lead)| *lead += sign * step);
    }
    let scatter = residuals(trials, &leads).map(|residual| residual * residual).sum::<f64>().sqrt();
    let margin = Z_95 * scatter / total_slope(&leads) * trials.len() as f64 / freedom;
    Some(Effects { elo, margin })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Pairs of games without draws, between players whose factors are worth so much.
    fn trials(planted: &[f64], pairs: usize) -> Vec<Trial> {
        let mut random = fastrand::Rng::with_seed(1);
        let trial = |_| {
            let coins: Vec<bool> = planted.iter().map(|_| random.bool()).collect();
            let lead: f64 = planted.iter().zip(&coins).map(|(elo, &coin)| if coin { *elo } else { -elo }).sum();
            let wins = (0..2).filter(|_| random.f64() < 1.0 / (1.0 + 10_f64.powf(-lead / 400.0))).count();
            Trial { coins, share: wins as f64 / 2.0 }
        };
        (0..pairs).map(trial).collect()
    }

    #[test]
    fn small_effects_are_found_within_the_margin() {
        let planted: Vec<f64> = (0..100).map(|factor| f64::from(factor % 31 - 15)).collect();
        let Effects { elo, margin } = estimate(&trials(&planted, 2_500)).unwrap();
        let within = elo.iter().zip(&planted).filter(|&(found, truth)| (found - truth).abs() < margin).count();
        assert!((9.5..11.0).contains(&margin) && within >= 90, "{margin} {within}");
        assert!(estimate(&trials(&planted, 100)).is_none());
    }

    #[test]
    fn large_effects_neither_shrink_nor_hide_the_others() {
        let planted = [-300.0, -200.0, -100.0, 40.0];
        let Effects { elo, .. } = estimate(&trials(&planted, 10_000)).unwrap();
        assert!(elo.iter().zip(planted).all(|(found, truth)| (found - truth).abs() < 15.0), "{elo:?}");
    }
}
