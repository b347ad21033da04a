//! The logistic curve between a lead in Elo and a share of the points.

/// A lead of so many Elo multiplies the odds by e.
pub(crate) const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

pub(crate) fn expected_share(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead / ELO_PER_LOGIT).exp())
}

pub(crate) fn lead(share: f64) -> f64 {
    ELO_PER_LOGIT * (share / (1.0 - share)).ln()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn four_hundred_elo_are_odds_of_ten_to_one() {
        assert!((expected_share(400.0) - 10.0 / 11.0).abs() < 1e-12);
        assert!((lead(1.0 / 11.0) + 400.0).abs() < 1e-9);
    }
}
