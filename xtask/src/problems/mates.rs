//! Mate problems of known length.

use std::io::{self, Write};

use anyhow::{Context as _, Result};
use lossage_core::Score;
use lossage_notation::epd::Epd;

use super::{Answers, Problem, Trial};
use crate::client::Answer;
use crate::suite::ensure_none;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The file of problems in the test data, each with `bm #N`
    #[arg(long, value_name = "NAME", default_value = "tactics/mates2000.epd")]
    suite: String,
    #[command(flatten)]
    trial: Trial,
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
    let Answers { problems, lossage, stockfish } = arguments.trial.run(&arguments.suite, moves_to_mate)?;
    let judge = |(problem, answer): (&Problem<i32>, Answer)| {
        Finding::of(answer.evaluation.map(|evaluation| evaluation.score), problem.goal)
    };
    let [ours, theirs] =
        [lossage, stockfish].map(|answers| problems.iter().zip(answers).map(judge).collect::<Vec<_>>());
    writeln!(io::stdout(), "Lossage: {}\nStockfish: {}", summary(&ours), summary(&theirs))?;

    let faults = problems.iter().zip(ours).filter_map(|(Problem { position, goal }, finding)| match finding {
        Finding::False(claimed) => Some(format!("{position} is mate in {goal}, not in {claimed}")),
        _ => None,
    });
    ensure_none(&faults.collect::<Vec<_>>())
}

/// Negative when the side to move is mated.
fn moves_to_mate(record: &Epd) -> Result<i32> {
    let moves = record.operand("bm").and_then(|operand| operand.strip_prefix('#')?.parse().ok());
    moves.filter(|&moves| moves != 0).context("there is no bm #N")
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
