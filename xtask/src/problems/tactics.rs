//! Positions with a move to find or to avoid.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use lossage_notation::epd::{Epd, WantedMoves};

use super::{Answers, Problem, Trial};
use crate::client::Answer;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The file of positions in the test data, each with `bm` or `am`
    #[arg(long, value_name = "NAME", default_value = "tactics/arasan2024.epd")]
    suite: String,
    #[command(flatten)]
    trial: Trial,
}

fn goal(record: &Epd) -> Result<WantedMoves> {
    let moves = record.wanted_moves()?;
    ensure!(!moves.is_any(), "there is no bm or am");
    Ok(moves)
}

impl Problem<WantedMoves> {
    fn is_solved_by(&self, answer: &str) -> bool {
        self.position.parse_coordinates(answer).is_ok_and(|mv| self.goal.include(mv))
    }
}

pub(crate) fn run(arguments: Arguments) -> Result<()> {
    let Answers { problems, lossage, stockfish } = arguments.trial.run(&arguments.suite, goal)?;
    for (engine, answers) in [("Lossage", lossage), ("Stockfish", stockfish)] {
        let is_solved = |(problem, answer): &(&Problem<WantedMoves>, Answer)| problem.is_solved_by(&answer.text);
        let solved = problems.iter().zip(answers).filter(is_solved).count();
        writeln!(io::stdout(), "{engine}: {solved} of {} solved", problems.len())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_must_be_legal_among_the_best_and_not_avoided() {
        for (operations, solved) in [
            ("bm O-O Rh8+;", [true, true, false, false]),
            ("am O-O;", [false, true, true, false]),
            ("bm O-O Rh8+; am Rh8+;", [true, false, false, false]),
        ] {
            let record: Epd = format!("4k3/8/8/8/8/8/8/4K2R w K - {operations}").parse().unwrap();
            let problem = Problem { position: *record.position(), goal: goal(&record).unwrap() };
            assert_eq!(["e1g1", "h1h8", "e1e2", "e1e3"].map(|answer| problem.is_solved_by(answer)), solved);
        }
    }
}
