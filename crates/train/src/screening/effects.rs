//! What each factor is worth, by least squares.

/// The slope of the Elo curve at an even score. Large effects are understated.
const ELO_PER_POINT: f64 = 1_600.0 / std::f64::consts::LN_10;
/// The coins are nearly orthogonal, so a few rounds over the factors settle the fit.
const ROUNDS: usize = 8;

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

/// None unless there are more trials than factors.
pub(crate) fn estimate(trials: &[Trial]) -> Option<Effects> {
    let factors = trials.first()?.coins.len();
    let freedom = trials.len().checked_sub(factors).filter(|&freedom| freedom > 0)? as f64;
    let mut elo = vec![0.0; factors];
    let mut residuals: Vec<f64> = trials.iter().map(|trial| (trial.share - 0.5) * ELO_PER_POINT).collect();
    for factor in (0..ROUNDS).flat_map(|_| 0..factors) {
        let signs = || trials.iter().map(|trial| if trial.coins[factor] { 1.0 } else { -1.0 });
        let step = signs().zip(&residuals).map(|(sign, residual)| sign * residual).sum::<f64>() / trials.len() as f64;
        elo[factor] += step;
        signs().zip(&mut residuals).for_each(|(sign, residual)| *residual -= sign * step);
    }
    let margin = 1.96 * residuals.iter().map(|residual| residual * residual).sum::<f64>().sqrt() / freedom;
    Some(Effects { elo, margin })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn planted_effects_are_found_within_the_margin() {
        let mut random = fastrand::Rng::with_seed(1);
        let planted: Vec<f64> = (0..100).map(|_| f64::from(random.i32(-15..=15))).collect();
        let trial = |_| {
            let coins: Vec<bool> = planted.iter().map(|_| random.bool()).collect();
            let lead: f64 = planted.iter().zip(&coins).map(|(elo, &coin)| if coin { *elo } else { -elo }).sum();
            Trial { coins, share: 0.5 + lead / ELO_PER_POINT + (random.f64() - 0.5) / 2.0 }
        };
        let trials: Vec<Trial> = (0..2_500).map(trial).collect();
        let Effects { elo, margin } = estimate(&trials).unwrap();
        let within = elo.iter().zip(&planted).filter(|&(found, truth)| (found - truth).abs() < margin).count();
        assert!((3.7..4.3).contains(&margin) && within >= 90, "{margin} {within}");
        assert!(estimate(&trials[..100]).is_none());
    }
}
