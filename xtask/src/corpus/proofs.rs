//! `prove` on mate problems and on Lichess's puzzles. python-chess checks every tree.
//!
//! It is developed on the first row of each pair, and scored on the second.

use std::fs::{self, File};

use anyhow::{Context as _, Result, bail, ensure};
use lossage_core::Position;

use super::Context;
use crate::context::scratch;
use crate::process::{Run, cpu_time_of_children};

const LEAST_PROVED: f64 = 0.85;
const MOST_LINES: usize = 20;
/// A smaller sample is held to a share that chance does not miss.
const FULL_SAMPLE: usize = 500;
const LEAST_PROVED_OF_FEW: f64 = 0.6;

struct Puzzle<'a> {
    position: Position,
    key: &'a str,
    themes: Vec<&'a str>,
    /// The material that is won at the end of the solution.
    gain: i32,
}

#[derive(serde::Deserialize)]
struct Report {
    fen: String,
    keys: Vec<String>,
    mate: Option<u32>,
    stopped: bool,
    text: String,
}

pub(super) fn check(context: &Context) -> Result<String> {
    let count = context.options.proofs.get();
    let read = |name| -> Result<_> { Ok(fs::read_to_string(context.data(name)?)?) };
    let (table, twos, problems) =
        (read("tactics/lichess-puzzles.csv")?, read("tactics/mate_in_2.epd")?, read("tactics/matetrack.epd")?);
    let rows = table.lines().skip(1).skip(usize::from(!context.options.development_half)).step_by(2);
    let puzzles = rows.map(|row| puzzle(row).with_context(|| row.to_owned())).collect::<Result<Vec<_>>>()?;

    let composed = |mark| problems.lines().filter(|line| line.contains(mark)).map(str::to_owned).collect::<Vec<_>>();
    let played = puzzles.iter().filter(|puzzle| puzzle.themes.contains(&"mateIn3"));
    let gains = puzzles.iter().filter(|puzzle| puzzle.gain > 0 && !puzzle.themes.contains(&"mate"));
    let report = [
        mates(context, "mate_in_2.epd", 2, &sample(twos.lines().map(str::to_owned).collect(), 2 * count))?,
        mates(context, "matetrack.epd", 3, &sample(composed("bm #3;"), count.div_ceil(5)))?,
        mates(context, "puzzles", 3, &sample(played.map(|puzzle| puzzle.position.to_string()).collect(), count))?,
        mates(context, "matetrack.epd", 4, &sample(composed("bm #4;"), count.div_ceil(7)))?,
        material(context, &sample(gains.collect(), count))?,
    ];
    Ok(report.join("\n"))
}

/// So many items, evenly spread, or all if there are no more.
fn sample<T>(all: Vec<T>, count: usize) -> Vec<T> {
    let step = (all.len() / count).max(1);
    all.into_iter().step_by(step).take(count).collect()
}

fn mates(context: &Context, source: &str, moves: u32, positions: &[String]) -> Result<String> {
    // Brute force in Python can find every key of a mate in two, and no more.
    let keys: &[&str] = if moves == 2 { &["--keys", "2"] } else { &[] };
    let (reports, seconds) = prove(context, positions, &["--mate", &moves.to_string()], keys)?;
    if let Some(unsolved) = reports.iter().find(|report| report.stopped || report.mate.is_none_or(|mate| mate > moves))
    {
        bail!("{} is mate in {moves}, but:\n{}", unsolved.fen, unsolved.text);
    }
    let (count, lines) = (reports.len(), median_lines(reports.iter()));
    Ok(format!("mate in {moves}, {source}: all {count} proved, median {lines} lines, {seconds:.3} s each"))
}

fn material(context: &Context, puzzles: &[&Puzzle]) -> Result<String> {
    let positions: Vec<_> = puzzles.iter().map(|puzzle| puzzle.position.to_string()).collect();
    let (reports, seconds) = prove(context, &positions, &[], &[])?;
    let has_key = |(report, puzzle): &(&Report, &&Puzzle)| report.keys.first().is_some_and(|key| key == puzzle.key);
    let proved: Vec<_> = reports.iter().zip(puzzles).filter(has_key).map(|(report, _)| report).collect();
    let (count, all, lines) = (proved.len(), puzzles.len(), median_lines(proved.into_iter()));
    let report = format!(
        "material, puzzles: {count} of {all} proved with their move, median {lines} lines, {seconds:.3} s each"
    );
    let least = if all < FULL_SAMPLE { LEAST_PROVED_OF_FEW } else { LEAST_PROVED };
    let is_met = count as f64 >= least * all as f64 && lines <= MOST_LINES;
    ensure!(is_met, "{report}\nthe share must be {least} or more, and the median {MOST_LINES} or less");
    Ok(report)
}

/// The answers, once python-chess has checked them, and the processor's seconds for each.
fn prove(context: &Context, positions: &[String], options: &[&str], checks: &[&str]) -> Result<(Vec<Report>, f64)> {
    let folder = scratch("proofs")?;
    let (input, output) = (folder.join("positions.epd"), folder.join("proofs.jsonl"));
    fs::write(&input, positions.join("\n"))?;
    let (mut lossage, before) = (context.lossage()?, cpu_time_of_children().unwrap_or_default());
    let printed = lossage.args(["prove", "-", "--json"]).args(options).stdin(File::open(input)?).text()?;
    let seconds = cpu_time_of_children().unwrap_or_default().saturating_sub(before).as_secs_f64();
    fs::write(&output, &printed)?;
    context.python("check_proofs.py")?.arg(output).args(checks).text()?;
    let reports = printed.lines().map(serde_json::from_str).collect::<Result<Vec<Report>, _>>()?;
    ensure!(
        reports.len() == positions.len() && !reports.is_empty(),
        "{} answers to {} positions",
        reports.len(),
        positions.len()
    );
    Ok((reports, seconds / positions.len() as f64))
}

/// The tree is what follows the empty line.
fn median_lines<'a>(reports: impl Iterator<Item = &'a Report>) -> usize {
    let trees = reports.filter_map(|report| report.text.split_once("\n\n"));
    let mut lines: Vec<_> = trees.map(|(_, tree)| tree.lines().count()).collect();
    lines.sort_unstable();
    lines.get(lines.len() / 2).copied().unwrap_or_default()
}

/// A row's first move is the opponent's mistake, which `prove` is not told.
fn puzzle(row: &str) -> Result<Puzzle<'_>> {
    let [_, fen, moves, _, _, _, _, themes, ..] = row.split(',').collect::<Vec<_>>()[..] else {
        bail!("expected eight columns or more");
    };
    let play = |position: Position, text| position.parse_coordinates(text).map(|mv| position.after(mv));
    let (mistake, solution) = moves.split_once(' ').context("no solution")?;
    let position = play(fen.parse()?, mistake)?;
    let (end, us) = (solution.split(' ').try_fold(position, play)?, position.side_to_move());
    let balance =
        |position: &Position| position.material(position.by_color(us)) - position.material(position.by_color(!us));
    let gain = balance(&end) - balance(&position);
    let key = solution.split_once(' ').map_or(solution, |(key, _)| key);
    Ok(Puzzle { position, key, themes: themes.split(' ').collect(), gain })
}
