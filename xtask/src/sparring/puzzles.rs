//! The ratings of puzzles against Lichess's, which come from its players' results.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context as _, Result, bail, ensure};
use lossage_core::Game;
use lossage_tactics::puzzle_rating;
use rayon::prelude::*;

const LEAST_CORRELATION: f64 = 0.6;

pub(super) fn measure(table: &Path) -> Result<()> {
    let text = fs::read_to_string(table).with_context(|| table.display().to_string())?;
    let rows: Vec<_> = (1..).zip(text.lines()).skip(2).step_by(2).collect();
    let ratings =
        rows.par_iter().map(|&(line, row)| ratings(row).with_context(|| format!("{}:{line}", table.display())));
    let (ours, theirs): (Vec<_>, Vec<_>) = ratings.collect::<Result<Vec<_>>>()?.into_iter().unzip();
    let error = ours.iter().zip(&theirs).map(|(ours, &theirs)| f64::from(ours.abs_diff(theirs))).sum::<f64>();
    let (ours, theirs, count) = (ranks(&ours), ranks(&theirs), rows.len());
    let product = |left: &[f64], right: &[f64]| left.iter().zip(right).map(|(left, right)| left * right).sum::<f64>();
    let correlation = product(&ours, &theirs) / (product(&ours, &ours) * product(&theirs, &theirs)).sqrt();
    writeln!(
        io::stdout(),
        "{count} puzzles: rank correlation {correlation:.3}, mean error {:.0}",
        error / count as f64
    )?;
    ensure!(correlation >= LEAST_CORRELATION, "the target is {LEAST_CORRELATION}");
    Ok(())
}

/// Ours and Lichess's. A row's first move is the one that leads to the puzzle.
fn ratings(row: &str) -> Result<(u16, u16)> {
    let [_, fen, moves, rating, ..] = row.split(',').collect::<Vec<_>>()[..] else { bail!("expected four columns") };
    let mut game = Game::new(fen.parse()?);
    for text in moves.split(' ') {
        game.play(game.position().parse_coordinates(text)?)?;
    }
    let solution = game.moves()[1..].to_vec();
    game.truncate(1);
    Ok((puzzle_rating(&game, &solution), rating.parse()?))
}

/// Around zero. Equal values share their mean rank.
fn ranks(values: &[u16]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_unstable();
    let ends = |value| sorted.partition_point(|&it| it < value) + sorted.partition_point(|&it| it <= value);
    values.iter().map(|&value| (ends(value) as f64 - values.len() as f64) / 2.0).collect()
}
