//! The coach's marks and reasons, against Lichess's analysis and a suite of themes.
//!
//! The coach is developed and fitted on the first of each pair of games or positions, and measured on the second.

pub(crate) mod fit;
mod marks;
mod themes;

use std::fs;
use std::path::Path;

use anyhow::{Context as _, Result, ensure};
use lossage_core::{Color, Position, Score};
use lossage_notation::GameReader;
use lossage_notation::pgn::{PgnGame, Ply};

use crate::context::scratch;
use crate::process::{Run, cpu_time_of_children};
use crate::suite::Check;

type Context = crate::context::Context<Options>;

pub(crate) const CHECKS: &[Check<Options>] = &[
    Check::new("marks", "the marks agree with Lichess's, and have reasons", marks::check),
    Check::new("themes", "the best moves of a suite that is sorted by theme get that theme", themes::check),
    Check::new("speed", "a verdict and a review come in time", check_speed),
];

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The number of games, which are spread evenly over the file
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u16).range(1..))]
    games: u16,
    /// The nodes for each position of a review [default: its own]
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Take the half of the data that the coach is developed on
    #[arg(long)]
    development_half: bool,
}

/// A move as `--json` has it.
#[derive(serde::Deserialize)]
struct Entry {
    mark: Option<String>,
    praise: Option<String>,
    reasons: Vec<Reason>,
    score: Option<String>,
}

#[derive(serde::Deserialize)]
struct Reason {
    name: String,
}

/// A reviewed move, with Lichess's centipawns for the mover before and after it.
struct Analysed {
    before: Position,
    entry: Entry,
    lichess: [i32; 2],
}

/// Games of one half of the file that Lichess has analysed.
fn analysed_games(context: &Context, is_development: bool) -> Result<Vec<PgnGame>> {
    let mut reader = GameReader::open(context.data("pgn/amateurs/analysed.pgn")?, None)?;
    let texts = std::iter::from_fn(|| reader.next_text()).skip(usize::from(!is_development)).step_by(2);
    let (texts, count) = (texts.collect::<Result<Vec<_>, _>>()?, usize::from(context.options.games));
    texts.iter().step_by((texts.len() / count).max(1)).take(count).map(|text| Ok(text.parse()?)).collect()
}

/// Reviews games, and leaves them and the review's JSON in a folder.
fn review(context: &Context, games: &[PgnGame], folder: &Path) -> Result<Vec<Vec<Entry>>> {
    #[derive(serde::Deserialize)]
    struct Game {
        moves: Vec<Entry>,
    }
    let input = folder.join("games.pgn");
    fs::write(&input, games.iter().map(|game| game.to_string() + "\n").collect::<String>())?;
    let nodes = context.options.nodes.map(|nodes| format!("--nodes={nodes}"));
    let output = context.lossage()?.args(["review", "--json"]).arg(input).args(nodes).text()?;
    fs::write(folder.join("review.jsonl"), &output)?;
    ensure!(output.lines().count() == games.len(), "not every game was reviewed");
    output.lines().map(|line| Ok(serde_json::from_str::<Game>(line)?.moves)).collect()
}

/// The moves that Lichess has an evaluation before and after.
fn analysed_moves(context: &Context, is_development: bool, folder: &Path) -> Result<Vec<Analysed>> {
    let (games, mut moves) = (analysed_games(context, is_development)?, Vec::new());
    for (game, entries) in games.iter().zip(review(context, &games, folder)?) {
        let mut previous = None;
        for ((before, ply), entry) in game.walk().zip(entries) {
            let after = evaluation(ply);
            if let Some(both) = std::mem::replace(&mut previous, after).zip(after) {
                let lichess = <[Score; 2]>::from(both).map(|score| for_mover(score, &before).centipawns());
                moves.push(Analysed { before, entry, lichess });
            }
        }
    }
    Ok(moves)
}

pub(crate) fn evaluation(ply: &Ply) -> Option<Score> {
    score(ply.comments.iter().find_map(|comment| comment.split_once("[%eval")?.1.split_once(']'))?.0.trim())
}

/// `+0.35` or `#-3`.
fn score(text: &str) -> Option<Score> {
    match text.strip_prefix('#') {
        Some(moves) => moves.parse().ok().map(Score::from_mate_moves),
        None => text.parse::<f64>().ok().map(|pawns| Score::from_centipawns((pawns * 100.0).round() as i32)),
    }
}

fn for_mover(for_white: Score, position: &Position) -> Score {
    if position.side_to_move() == Color::White { for_white } else { -for_white }
}

/// By CPU time, so that the figures hold on a busy machine.
fn check_speed(context: &Context) -> Result<String> {
    const GAMES: usize = 3;
    const PLIES: usize = 80;
    const VERDICTS: usize = 20;
    let long = analysed_games(context, false)?.into_iter().filter(|game| game.line.plies.len() >= PLIES);
    let mut games: Vec<_> = long.take(GAMES).collect();
    ensure!(games.len() == GAMES, "too few games of {PLIES} plies");
    for game in &mut games {
        game.line.plies.truncate(PLIES);
    }
    context.binary()?;
    let seconds = |work: &dyn Fn() -> Result<()>| -> Result<f64> {
        let now = || cpu_time_of_children().map(|time| time.as_secs_f64()).context("this system tells no CPU time");
        let start = now()?;
        work()?;
        Ok(now()? - start)
    };
    let review = seconds(&|| review(context, &games, &scratch("coach-speed")?).map(drop))? / GAMES as f64 / 2.0;
    let (game, mut slowest) = (games[0].to_game(), 0.0_f64);
    for (position, mv) in
        game.history().step_by(PLIES / VERDICTS - 1).filter_map(|(position, mv)| Some((position, mv?)))
    {
        let words = format!("{position} moves {}", lossage_notation::san::write(position, mv));
        slowest = slowest.max(seconds(&|| context.lossage()?.args(["why", &words]).text().map(drop))?);
    }
    let report =
        format!("a review of 40 moves: {review:.1} s on each of two cores\nthe slowest verdict: {slowest:.2} s");
    ensure!(review < 5.0 && slowest < 0.3, "{report}\nthe targets are 5 s and 0.3 s");
    Ok(report)
}
