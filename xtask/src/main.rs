//! `cargo xtask`: the checks, matches and measurements that Lossage is developed with.

mod client;
mod coach;
mod context;
mod corpus;
mod delivery;
mod dist;
mod e2e;
mod endings;
mod limits;
mod matches;
mod problems;
mod process;
mod race;
mod rates;
mod sparring;
mod speed;
mod suite;
mod usage;
mod workspace;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

/// The checks, matches and measurements that Lossage is developed with.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Measure the marks and the reasons of the review
    Coach(suite::Arguments<coach::Options>),
    /// Check Lossage against published test data
    Corpus(suite::Arguments<corpus::Options>),
    /// Check each way to install Lossage, and the builds for other systems
    Delivery(suite::Arguments<delivery::Options>),
    /// Build the archives of a release
    Dist(dist::Arguments),
    /// Check Lossage under real clients and on other processors
    E2e(suite::Arguments<e2e::Options>),
    /// Have Lossage convert won endings without tables, against perfect defence
    Endings(suite::Arguments<endings::Options>),
    /// Fit the map from Lossage's scores to Lichess's, by which moves are marked
    Fit(coach::fit::Arguments),
    /// Check that input past each limit is refused, and that the cost of large input grows linearly
    Limits(suite::Arguments<limits::Options>),
    /// Play a match between two engines
    Match(Box<matches::Arguments>),
    /// Have Lossage and Stockfish solve mate problems, and check that Lossage claims no mate too soon
    Mates(problems::mates::Arguments),
    /// Measure how often players of each rating err and why, and write the table that insights compare with
    Rates(rates::Arguments),
    /// Measure the levels of limited strength, and the habit of trading down
    Sparring(sparring::Arguments),
    /// Measure Lossage side by side with other programs
    Speed(suite::Arguments<speed::Options>),
    /// Have Lossage and Stockfish look for the best move in test positions
    Tactics(problems::tactics::Arguments),
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Coach(arguments) => suite::run(coach::CHECKS, arguments),
        Task::Corpus(arguments) => suite::run(corpus::CHECKS, arguments),
        Task::Delivery(arguments) => suite::run(delivery::CHECKS, arguments),
        Task::Dist(arguments) => dist::run(&arguments),
        Task::E2e(arguments) => suite::run(e2e::CHECKS, arguments),
        Task::Endings(arguments) => suite::run(endings::CHECKS, arguments),
        Task::Fit(arguments) => coach::fit::run(arguments),
        Task::Limits(arguments) => suite::run(limits::CHECKS, arguments),
        Task::Match(arguments) => matches::run(&arguments),
        Task::Mates(arguments) => problems::mates::run(arguments),
        Task::Rates(arguments) => rates::run(arguments),
        Task::Sparring(arguments) => sparring::run(&arguments),
        Task::Speed(arguments) => suite::run(speed::CHECKS, arguments),
        Task::Tactics(arguments) => problems::tactics::run(arguments),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    if error.downcast_ref::<io::Error>().is_none_or(|error| error.kind() != io::ErrorKind::BrokenPipe) {
        let _ = writeln!(io::stderr(), "xtask: {error:#}");
    }
    ExitCode::FAILURE
}
