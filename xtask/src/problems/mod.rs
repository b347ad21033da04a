//! Test positions, solved side by side with Stockfish.

pub(crate) mod mates;
pub(crate) mod tactics;

use std::num::NonZeroUsize;
use std::process::Command;
use std::thread;
use std::time::Duration;

use anyhow::{Context as _, Result};
use lossage_core::Position;
use lossage_notation::TextReader;
use lossage_notation::epd::{Epd, EpdReader};

use crate::client::{Answer, PATIENCE, uci::Engine};
use crate::context::{Context, Locations, program};

#[derive(clap::Args)]
struct Trial {
    /// Take only one problem in so many
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZeroUsize,
    /// The time for a problem
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    movetime: u64,
    #[command(flatten)]
    locations: Locations,
}

struct Problem<Goal> {
    position: Position,
    goal: Goal,
}

/// The problems of a suite, and each engine's answers in the same order.
struct Answers<Goal> {
    problems: Vec<Problem<Goal>>,
    lossage: Vec<Answer>,
    stockfish: Vec<Answer>,
}

impl Trial {
    fn run<Goal: Sync>(self, suite: &str, goal_of: impl Fn(&Epd) -> Result<Goal>) -> Result<Answers<Goal>> {
        let context = Context::new(self.locations, ());
        let (mut records, mut problems) = (EpdReader::new(TextReader::open(&context.data(suite)?)?), Vec::new());
        while let Some(record) = records.next().transpose()? {
            let goal = goal_of(&record).map_err(|error| records.text().error(error))?;
            problems.push(Problem { position: *record.position(), goal });
        }
        let problems: Vec<_> = problems.into_iter().step_by(self.every.get()).collect();
        let (lossage, stockfish) = (context.lossage()?, Command::new(program("stockfish")?));
        let (ours, theirs) = thread::scope(|scope| {
            let theirs = scope.spawn(|| solve(stockfish, &problems, self.movetime));
            (solve(lossage, &problems, self.movetime), theirs.join())
        });
        let (lossage, stockfish) = (ours?, theirs.ok().context("the thread for Stockfish failed")??);
        Ok(Answers { problems, lossage, stockfish })
    }
}

/// Each search runs for the whole time, since a wrong answer may come after the right one.
fn solve<Goal>(command: Command, problems: &[Problem<Goal>], movetime: u64) -> Result<Vec<Answer>> {
    let mut engine = Engine::introduced(command)?;
    engine.set_option("Hash", Some("16"))?;
    let (go, allowed) = (format!("go movetime {movetime}"), PATIENCE + Duration::from_millis(movetime));
    let solve_one = |Problem { position, .. }: &Problem<Goal>| {
        engine.new_game(PATIENCE)?;
        engine.search(&format!("position fen {position}"), &go, allowed).context(*position)
    };
    problems.iter().map(solve_one).collect()
}
