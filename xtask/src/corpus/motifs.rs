//! The motifs against the theme tags of Lichess's puzzles.
//!
//! The motifs are developed on the first puzzle of each pair of rows, and scored on the second.

use std::fmt::Write as _;
use std::fs::{self, File};

use anyhow::{Context as _, Result, bail, ensure};
use lossage_core::Position;

use super::Context;
use crate::context::scratch;
use crate::process::Run;

const WITH_A_TARGET: [&str; 8] =
    ["fork", "pin", "skewer", "trappedPiece", "hangingPiece", "discoveredAttack", "backRankMate", "smotheredMate"];
const OTHERS: [&str; 5] = ["doubleCheck", "capturingDefender", "deflection", "attraction", "sacrifice"];
const LEAST_MEAN: f64 = 0.90;
const LEAST_EACH: f64 = 0.80;

struct Puzzle<'a> {
    /// The position that the solver sees, and the solution, as `explain` reads them.
    line: String,
    themes: &'a str,
}

pub(super) fn check(context: &Context) -> Result<String> {
    let table = fs::read_to_string(context.data("tactics/lichess-puzzles.csv")?)?;
    let rows = table.lines().skip(1).skip(usize::from(!context.options.development_half)).step_by(2);
    let puzzles = rows.map(|row| puzzle(row).with_context(|| row.to_owned())).collect::<Result<Vec<_>>>()?;
    let found = explain(context, &puzzles)?;

    let mut report = format!("{} puzzles\n{:<18} tagged  precision  recall     F1\n", puzzles.len(), "motif");
    let mut scores = Vec::new();
    for name in WITH_A_TARGET.into_iter().chain(OTHERS) {
        let tagged: Vec<bool> =
            puzzles.iter().map(|puzzle| puzzle.themes.split(' ').any(|theme| theme == name)).collect();
        let said: Vec<bool> = found.iter().map(|names| names.iter().any(|found| found == name)).collect();
        let count = |flags: &[bool]| flags.iter().filter(|&&flag| flag).count() as f64;
        let both = tagged.iter().zip(&said).filter(|&(&tagged, &said)| tagged && said).count() as f64;
        let (tagged, said) = (count(&tagged), count(&said));
        let f1 = 2.0 * both / (tagged + said);
        writeln!(report, "{name:<18} {tagged:>6} {:>10.3} {:>7.3} {f1:>6.3}", both / said, both / tagged)?;
        scores.push(f1);
    }
    let scores = &scores[..WITH_A_TARGET.len()];
    let mean = scores.iter().sum::<f64>() / scores.len() as f64;
    write!(report, "mean F1 of the first eight: {mean:.3}")?;
    let is_met = mean >= LEAST_MEAN && scores.iter().all(|&f1| f1 >= LEAST_EACH);
    ensure!(is_met, "{report}\nthe first eight need a mean of {LEAST_MEAN}, and {LEAST_EACH} each");
    Ok(report)
}

/// A row's first move is the opponent's mistake, which `explain` is not told.
fn puzzle(row: &str) -> Result<Puzzle<'_>> {
    let [_, fen, moves, _, _, _, _, themes, ..] = row.split(',').collect::<Vec<_>>()[..] else {
        bail!("expected eight columns or more");
    };
    let (before, (mistake, solution)) = (fen.parse::<Position>()?, moves.split_once(' ').context("no solution")?);
    Ok(Puzzle { line: format!("{} moves {solution}\n", before.after(before.parse_coordinates(mistake)?)), themes })
}

/// The names of each puzzle's motifs.
fn explain(context: &Context, puzzles: &[Puzzle]) -> Result<Vec<Vec<String>>> {
    let input = scratch("motifs")?.join("lines.txt");
    fs::write(&input, puzzles.iter().map(|puzzle| puzzle.line.as_str()).collect::<String>())?;
    let output = context.lossage()?.args(["explain", "-", "--json"]).stdin(File::open(input)?).text()?;
    let names = |line| -> Result<_> {
        let Report { motifs } = serde_json::from_str(line)?;
        Ok(motifs.into_iter().map(|motif| motif.name).collect())
    };
    let found = output.lines().map(names).collect::<Result<Vec<_>>>()?;
    ensure!(found.len() == puzzles.len(), "{} answers to {} puzzles", found.len(), puzzles.len());
    Ok(found)
}

#[derive(serde::Deserialize)]
struct Report {
    motifs: Vec<Motif>,
}

#[derive(serde::Deserialize)]
struct Motif {
    name: String,
}
