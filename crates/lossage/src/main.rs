//! The `lossage` program: its command line and exit codes.

mod commands;
mod frontend;
mod logging;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use lossage_core::{InstructionSet, Network};
use lossage_files::printable;

const EXAMPLES: &str = "Examples:
  lossage                                   play in this terminal; help lists what you can type there
  lossage review game.pgn --html game.html  see where a game went wrong
  lossage explain FEN                       see what hangs, is pinned or is threatened";

/// A strong chess engine that learns from its losses and can say why.
///
/// Without a command it plays: in the console, or under a chess interface that sends `uci` or `xboard`.
#[derive(Parser)]
#[command(after_help = EXAMPLES)]
struct Arguments {
    /// Append a log of protocol traffic and engine events to this file
    #[arg(long, value_name = "FILE", global = true, display_order = 900)]
    log: Option<PathBuf>,
    /// Print the version, the network and the instruction set
    #[arg(short = 'V', long)]
    version: bool,
    #[command(subcommand)]
    command: Option<commands::Command>,
}

impl Arguments {
    fn run(self) -> anyhow::Result<()> {
        if self.version {
            return Ok(writeln!(io::stdout(), "{}", version())?);
        }
        logging::start(self.log.as_deref())?;
        tracing::info!(process = std::process::id(), "{}", version());
        match self.command {
            Some(command) => command.run(),
            None => Ok(frontend::run()?),
        }
    }
}

fn version() -> String {
    let (network, instruction_set) = (Network::default(), InstructionSet::best());
    format!("lossage {} (network {network}, instruction set {instruction_set})", env!("CARGO_PKG_VERSION"))
}

fn main() -> ExitCode {
    let words = commands::regroup(std::env::args_os().collect());
    let arguments = Arguments::try_parse_from(&words).unwrap_or_else(|error| {
        // The complaint quotes the arguments, so it is made again from words that cannot control a terminal.
        Arguments::try_parse_from(words.iter().map(|word| printable(word.display()))).err().unwrap_or(error).exit()
    });
    match arguments.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let lines: Vec<_> = format!("{error:#}").lines().map(printable).collect();
            let _ = writeln!(io::stderr(), "lossage: {}", lines.join("\n"));
            ExitCode::FAILURE
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>()).any(|io| io.kind() == io::ErrorKind::BrokenPipe)
}
