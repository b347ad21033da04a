//! `cargo xtask`: the checks, matches and measurements that Lossage is developed with.

mod context;
mod corpus;
mod e2e;
mod process;
mod suite;
mod workspace;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

/// The checks, matches and measurements that Lossage is developed with.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Check Lossage against published test data
    Corpus(suite::Arguments<corpus::Options>),
    /// Check Lossage under real clients and on other processors
    E2e(suite::Arguments<e2e::Options>),
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Corpus(arguments) => suite::run(corpus::CHECKS, arguments),
        Task::E2e(arguments) => suite::run(e2e::CHECKS, arguments),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    let _ = writeln!(io::stderr(), "xtask: {error:#}");
    ExitCode::FAILURE
}
