//! The subcommands.

mod duel;
mod fit;
mod human;
mod inspect;
mod learn;
mod play;
mod policy;
mod screen;
mod train;

use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};
use lossage_files::{Output, Replace};

use crate::{files, seed_network};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Play, train, duel and promote, generation after generation; stop it at any time, and run it again to go on
    Learn(learn::Arguments),
    /// Write the small hand-written evaluation that learning starts from, as a network
    Seed {
        /// The network to write
        output: PathBuf,
        /// Replace the output whatever it holds, even a trained network
        #[arg(long)]
        overwrite: bool,
    },
    /// Add self-play games to a file; stop it at any time, and run it again to go on
    Play(play::Arguments),
    /// Train a network on files of games
    Train(train::Arguments),
    /// Train the policy, which orders the search's quiet moves, on files of games
    Policy(policy::Arguments),
    /// Play two networks against each other at a fixed number of nodes
    Duel(duel::Arguments),
    /// Measure many parameters of the search in the same games; stop it at any time, and run it again to go on
    Screen(screen::Arguments),
    /// Say how well networks foresee the scores of deeper searches
    Judge(inspect::Judge),
    /// Fit the chances of a win, a draw and a loss to the scores and results of games
    Fit(fit::Arguments),
    /// Count what files of games hold, or list their positions
    Show(inspect::Show),
    /// Train the model of what people of each rating play, which the levels and the coach use
    Human(human::Arguments),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Seed { output, overwrite } => {
                let seeds = Replace::Own(|path| {
                    files::load_weights(path).is_ok_and(|old| old.to_bytes() == seed_network::weights().to_bytes())
                });
                Ok(Output::new(&output, seeds.or_overwrite(overwrite))?.write(&seed_network::weights().to_bytes())?)
            }
            Self::Learn(arguments) => learn::run(&arguments),
            Self::Play(arguments) => play::run(&arguments),
            Self::Train(arguments) => train::run(&arguments),
            Self::Policy(arguments) => policy::run(&arguments),
            Self::Duel(arguments) => duel::run(&arguments),
            Self::Screen(arguments) => screen::run(&arguments),
            Self::Judge(arguments) => inspect::judge(&arguments),
            Self::Fit(arguments) => fit::run(&arguments),
            Self::Human(arguments) => human::run(&arguments),
            Self::Show(arguments) => inspect::show(&arguments),
        }
    }
}

/// A bar that shows only on a terminal, and is cleared when it is dropped.
fn progress_bar(length: Option<u64>) -> anyhow::Result<ProgressBar> {
    let template = if length.is_some() { "{wide_bar} {human_pos}/{human_len} {eta}" } else { "{human_pos} {per_sec}" };
    let bar = length.map_or_else(ProgressBar::no_length, ProgressBar::new);
    Ok(bar.with_style(ProgressStyle::with_template(template)?))
}
