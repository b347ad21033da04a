//! Errors by their reason, and how their number compares with that of other players of the rating.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use lossage_tactics::{Reason, Role};
use serde::{Deserialize, Serialize};

use super::record::{Example, Record};
use super::{by_cost, cost_of, rounded};

/// With fewer games than this nothing is compared.
pub(super) const LEAST_GAMES: usize = 10;
/// A difference counts at so many standard errors. Two would raise false alarms, among dozens of reasons.
pub(super) const TELLING: f64 = 2.5;
/// A rate within this factor of the usual one is usual, however sure the difference.
const NOTABLE: f64 = 1.3;
/// Where fewer errors than this are expected, twice as many could go unnoticed.
const LEAST_EXPECTED: f64 = 8.0;

/// The errors whose first reason is the same.
#[derive(Debug, Serialize)]
pub(super) struct Weakness {
    name: String,
    role: &'static str,
    pub(super) heading: String,
    pub(super) count: usize,
    pub(super) cost: f64,
    #[serde(flatten)]
    pub(super) comparison: Comparison,
    #[serde(serialize_with = "Example::list")]
    pub(super) examples: Vec<Arc<Example>>,
}

/// Of mistakes and blunders in 100 moves.
#[derive(Debug, Serialize)]
pub(super) struct Comparison {
    pub(super) rate: f64,
    pub(super) usual_rate: Option<f64>,
    pub(super) for_rating: Standing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Standing {
    More,
    Usual,
    Fewer,
    TooFewGames,
    Unrated,
}

/// The players of a range of ratings, as `cargo xtask rates` has measured them.
#[derive(Deserialize)]
struct Band {
    /// Their mean.
    rating: f64,
    moves: f64,
    /// Their mistakes and blunders, and how many of these were searched for their reason.
    errors: f64,
    judged: f64,
    /// By role and name: `allowed fork`.
    reasons: BTreeMap<String, f64>,
}

static BANDS: LazyLock<Vec<Band>> = LazyLock::new(|| {
    include_str!("rates.jsonl").lines().map(|line| serde_json::from_str(line).expect("a line is a band")).collect()
});

/// The nearest rating for which there are rates.
pub(super) fn measured(rating: u16) -> u16 {
    f64::from(rating).clamp(BANDS[0].rating, BANDS[BANDS.len() - 1].rating) as u16
}

/// For one reason or for all, the errors in a move at a rating, and the number of cases that this rests on.
fn usual(rating: u16, reason: Option<&str>) -> (f64, f64) {
    let of = |band: &Band| {
        let count = reason.map(|reason| band.reasons.get(reason).copied().unwrap_or(0.0));
        // What was not seen in the sample is rare, but not impossible.
        let cases = count.map_or(band.errors, |count| count + 0.5);
        (band.errors / band.moves * count.map_or(1.0, |_| cases / band.judged), cases)
    };
    let rating = f64::from(rating);
    let upper = BANDS.partition_point(|band| band.rating < rating).clamp(1, BANDS.len() - 1);
    let (low, high) = (&BANDS[upper - 1], &BANDS[upper]);
    let mix = |one: f64, other: f64| one + (other - one) * (rating - low.rating) / (high.rating - low.rating);
    (mix(of(low).0, of(high).0), mix(of(low).1, of(high).1))
}

fn reason_of(error: &Example) -> Option<&Reason> {
    error.verdict.reasons.first().filter(|reason| reason.role != Role::Achieved)
}

impl Comparison {
    /// Each game is compared at the rating that the player then had.
    pub(super) fn of(records: &[Record], kind: Option<&Reason>) -> Self {
        let key = kind.map(|kind| format!("{} {}", kind.role.name(), kind.name));
        let is_such = |error: &Example| {
            kind.is_none_or(|kind| reason_of(error).is_some_and(|it| it.role == kind.role && it.name == kind.name))
        };
        let count = |record: &Record| {
            record.moves.iter().filter(|own| own.is_grave() && own.error.as_deref().is_some_and(is_such)).count() as f64
        };
        let moves = records.iter().map(|record| record.moves.len()).sum::<usize>().max(1) as f64;
        let (mut games, mut expected, mut doubt) = (Vec::new(), 0.0, 0.0);
        for record in records {
            let Some((rate, cases)) = record.peers.map(|rating| usual(rating, key.as_deref())) else { break };
            let due = rate * record.moves.len() as f64;
            (expected, doubt) = (expected + due, doubt + due / cases.sqrt());
            games.push((count(record), due));
        }
        let (seen, is_rated) = (records.iter().map(count).sum::<f64>(), !games.is_empty() && expected > 0.0);
        // Errors come in bunches, as where a chance is missed for several moves, so it is the games that are counted.
        let scatter: f64 = games.iter().map(|(count, due)| (count - due * seen / expected).powi(2)).sum();
        let is_sure = (seen - expected).abs() >= TELLING * (scatter.max(expected) + doubt * doubt).sqrt();
        let for_rating = match seen / expected {
            _ if !is_rated => Standing::Unrated,
            _ if games.len() < LEAST_GAMES => Standing::TooFewGames,
            ratio if is_sure && ratio >= NOTABLE => Standing::More,
            ratio if is_sure && ratio <= NOTABLE.recip() => Standing::Fewer,
            ratio if expected >= LEAST_EXPECTED && (NOTABLE.recip()..NOTABLE).contains(&ratio) => Standing::Usual,
            _ => Standing::TooFewGames,
        };
        let per_100 = |count: f64| rounded(100.0 * count / moves);
        Self { rate: per_100(seen), usual_rate: is_rated.then(|| per_100(expected)), for_rating }
    }
}

/// The costliest comes first.
pub(super) fn weaknesses(records: &[Record]) -> Vec<Weakness> {
    let mut groups = BTreeMap::<_, (&Reason, Vec<_>)>::new();
    for error in records.iter().flat_map(Record::errors) {
        if let Some(reason) = reason_of(error) {
            groups.entry((reason.role, &reason.name)).or_insert((reason, Vec::new())).1.push(Arc::clone(error));
        }
    }
    let weakness = |(reason, examples): (&Reason, Vec<_>)| Weakness {
        name: reason.name.clone(),
        role: reason.role.name(),
        heading: reason.heading(),
        count: examples.len(),
        cost: cost_of(&examples),
        comparison: Comparison::of(records, Some(reason)),
        examples: by_cost(examples),
    };
    let mut weaknesses: Vec<_> = groups.into_values().map(weakness).collect();
    weaknesses.sort_by(|one, other| other.cost.total_cmp(&one.cost));
    weaknesses
}

#[cfg(test)]
mod tests {
    /// They would not be, if the errors had been judged without the moves before them.
    #[test]
    fn missed_recaptures_are_common_at_every_rating() {
        for rating in [1_000, 1_500, 2_000] {
            let share = super::usual(rating, Some("missed recapture")).0 / super::usual(rating, None).0;
            assert!(share > 0.01, "{share} at {rating}");
        }
    }
}
