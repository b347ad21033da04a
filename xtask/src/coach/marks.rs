//! The review's marks against the losses that Lichess's evaluations show.

use std::fmt::Write as _;
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use lossage_tactics::Scale;

use super::{Analysed, Context, analysed_moves};
use crate::context::scratch;

type Test = fn(&Analysed) -> bool;

/// What is counted, among which moves, and the target in percent.
const ROWS: [(&str, Test, Test, RangeInclusive<f64>); 9] = [
    ("moves that lose 15 points, marked ? or ??", is_grave, |mv| loss(mv) >= 15.0, 93.0..=100.0),
    ("moves that lose 10 points, marked", has_glyph, |mv| loss(mv) >= 10.0, 93.0..=100.0),
    ("marked moves that lose under 3 points", |mv| loss(mv) < 3.0, has_glyph, 0.0..=10.0),
    ("the same, with oversights", |mv| loss(mv) < 3.0, |mv| mv.entry.mark.is_some(), 0.0..=100.0),
    ("?? that lose 10 points", |mv| loss(mv) >= 10.0, |mv| mark(mv) == "blunder", 95.0..=100.0),
    ("marked moves with a reason", has_reason, has_glyph, 80.0..=100.0),
    ("mistakes and blunders with a reason", has_reason, is_grave, 95.0..=100.0),
    ("other moves with a reason", has_reason, |mv| mv.entry.mark.is_none(), 0.0..=100.0),
    ("moves that are praised", |mv| mv.entry.praise.is_some(), |_| true, 0.0..=100.0),
];

pub(super) fn check(context: &Context) -> Result<String> {
    let folder = scratch("coach-marks")?;
    let moves = analysed_moves(context, context.options.development_half, &folder)?;
    let mut report =
        format!("{} games, {} moves; the review is in {}\n", context.options.games, moves.len(), folder.display());
    let mut is_met = true;
    for (what, test, among, target) in ROWS {
        let among: Vec<_> = moves.iter().filter(|mv| among(mv)).collect();
        let count = among.iter().filter(|mv| test(mv)).count();
        let percent = 100.0 * count as f64 / among.len() as f64;
        let verdict = if target.contains(&percent) { String::new() } else { format!("  not in {target:?}") };
        writeln!(report, "{what:<42} {count:>5} of {:>5} {percent:>5.1}%{verdict}", among.len())?;
        is_met &= verdict.is_empty();
    }
    ensure!(is_met, "{report}");
    Ok(report)
}

/// By Lichess, in points of chances.
fn loss(mv: &Analysed) -> f64 {
    Scale::chances(mv.lichess[0]) - Scale::chances(mv.lichess[1])
}

fn mark(mv: &Analysed) -> &str {
    mv.entry.mark.as_deref().unwrap_or_default()
}

fn is_grave(mv: &Analysed) -> bool {
    matches!(mark(mv), "mistake" | "blunder")
}

fn has_glyph(mv: &Analysed) -> bool {
    is_grave(mv) || mark(mv) == "inaccuracy"
}

fn has_reason(mv: &Analysed) -> bool {
    !mv.entry.reasons.is_empty()
}
