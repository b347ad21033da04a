//! Mate problems of known length, solved side by side with Stockfish.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::Path;
use std::process::Command;
use std::thread;
use std::time::Duration;

use anyhow::{Context as _, Result};
use lossage_core::{Position, Score};
use lossage_notation::TextReader;
use lossage_notation::epd::EpdReader;

use crate::client::{PATIENCE, uci::Engine};
use crate::context::{Context, Locations, program};
use crate::suite::ensure_none;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The file of problems in the test data, each with `bm #N`
    #[arg(long, value_name = "NAME", default_value = "tactics/mates2000.epd")]
    suite: String,
    /// Take only one problem in so many
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZeroUsize,
    /// The time for a problem
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    movetime: u64,
    #[command(flatten)]
    locations: Locations,
}

struct Problem {
    position: Position,
    /// Negative when the side to move is mated.
    moves: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Finding {
    NoMate,
    Longer,
    Shortest,
    /// A mate that is shorter than the true one, or for the other side.
    False(i32),
}

impl Finding {
    fn of(score: Option<Score>, true_moves: i32) -> Self {
        match score.and_then(Score::mate_moves) {
            Some(moves) if moves == true_moves => Self::Shortest,
            Some(moves) if moves / true_moves >= 1 => Self::Longer,
            Some(moves) => Self::False(moves),
            None => Self::NoMate,
        }
    }
}

pub(crate) fn run(arguments: Arguments) -> Result<()> {
    let Arguments { suite, every, movetime, locations } = arguments;
    let context = Context::new(locations, ());
    let problems: Vec<Problem> = read(&context.data(&suite)?)?.into_iter().step_by(every.get()).collect();
    let (lossage, stockfish) = (context.lossage()?, Command::new(program("stockfish")?));
    let (ours, theirs) = thread::scope(|scope| {
        let theirs = scope.spawn(|| solve(stockfish, &problems, movetime));
        (solve(lossage, &problems, movetime), theirs.join())
    });
    let (ours, theirs) = (ours?, theirs.ok().context("the thread for Stockfish failed")??);
    writeln!(io::stdout(), "Lossage: {}\nStockfish: {}", summary(&ours), summary(&theirs))?;

    let faults = problems.iter().zip(ours).filter_map(|(Problem { position, moves }, finding)| match finding {
        Finding::False(claimed) => Some(format!("{position} is mate in {moves}, not in {claimed}")),
        _ => None,
    });
    ensure_none(&faults.collect::<Vec<_>>())
}

fn read(path: &Path) -> Result<Vec<Problem>> {
    let (mut records, mut problems) = (EpdReader::new(TextReader::open(path)?), Vec::new());
    while let Some(record) = records.next().transpose()? {
        let moves = record.operand("bm").and_then(|operand| operand.strip_prefix('#')?.parse().ok());
        let moves = moves.filter(|&moves| moves != 0).ok_or_else(|| records.text().error("there is no bm #N"))?;
        problems.push(Problem { position: *record.position(), moves });
    }
    Ok(problems)
}

/// Each search runs for the whole time, since a false mate may come after the true one.
fn solve(command: Command, problems: &[Problem], movetime: u64) -> Result<Vec<Finding>> {
    let mut engine = Engine::introduced(command)?;
    engine.set_option("Hash", Some("16"))?;
    let (go, allowed) = (format!("go movetime {movetime}"), PATIENCE + Duration::from_millis(movetime));
    let solve_one = |Problem { position, moves }: &Problem| {
        engine.new_game(PATIENCE)?;
        let answer = engine.search(&format!("position fen {position}"), &go, allowed).context(*position)?;
        Ok(Finding::of(answer.evaluation.map(|evaluation| evaluation.score), *moves))
    };
    problems.iter().map(solve_one).collect()
}

fn summary(findings: &[Finding]) -> String {
    let [shortest, longer, none] = [Finding::Shortest, Finding::Longer, Finding::NoMate]
        .map(|kind| findings.iter().filter(|&&finding| finding == kind).count());
    let (all, wrong) = (findings.len(), findings.len() - shortest - longer - none);
    format!("a mate in {} of {all}, the shortest in {shortest}, a false one in {wrong}", shortest + longer)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mate_is_false_if_it_comes_too_soon_or_for_the_other_side() {
        for side in [1, -1] {
            let findings =
                [4, 5, 6, 11, -5, -6].map(|moves| Finding::of(Some(Score::from_mate_moves(side * moves)), side * 5));
            let wrong = |moves| Finding::False(side * moves);
            assert_eq!(findings, [wrong(4), Finding::Shortest, Finding::Longer, Finding::Longer, wrong(-5), wrong(-6)]);
        }
        assert_eq!(Finding::of(Some(Score::from_centipawns(900)), 5), Finding::NoMate);
    }
}
