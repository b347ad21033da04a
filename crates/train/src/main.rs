//! Self-play, training and testing of Lossage's networks. `docs/training.md` gives the method.

mod commands;
mod files;
mod human;
mod openings;
mod policy;
mod record;
mod screening;
mod seed_network;
mod self_play;
mod strides;
mod takebacks;
mod trainer;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::Parser;

/// Self-play, training and testing of Lossage's networks.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// The number of threads [default: one for each core]
    #[arg(long, global = true)]
    threads: Option<NonZeroUsize>,
    #[command(subcommand)]
    command: commands::Command,
}

fn run(arguments: Arguments) -> anyhow::Result<()> {
    let threads = arguments.threads.map_or(0, NonZeroUsize::get);
    rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(16 << 20).build_global()?;
    arguments.command.run()
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Err(error) if error.downcast_ref::<io::Error>().is_none_or(|io| io.kind() != io::ErrorKind::BrokenPipe) => {
            let _ = writeln!(io::stderr(), "lossage-train: {}", lossage_files::printable(format_args!("{error:#}")));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
