//! `lossage-train human`.

use std::fs;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::ensure;
use lossage_core::unstable::human::Model;
use lossage_files::{Output, Replace};

use crate::human::{Learner, RatedGame};

/// One game in so many is held out.
const HELD_OUT: usize = 40;
/// The first five moves are easy to foresee, and would flatter the model.
const FIRST_TESTED_PLY: usize = 10;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// PGN of people's games; those without both ratings are passed over
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The model to write
    #[arg(long, short)]
    output: PathBuf,
    /// Replace the output even if it is not such a model
    #[arg(long)]
    overwrite: bool,
    /// Take only the first so many games
    #[arg(long, value_name = "N")]
    games: Option<usize>,
    /// The passes over the games
    #[arg(long, default_value = "3")]
    epochs: NonZeroUsize,
    /// Decides the first weights and the order of the positions
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let models = Replace::Own(|path| fs::read(path).is_ok_and(|bytes| Model::from_bytes(&bytes).is_some()));
    let file = Output::new(&arguments.output, models.or_overwrite(arguments.overwrite))?;
    let file = arguments.files.iter().try_fold(file, |file, input| file.apart_from(input))?;
    let games =
        RatedGame::read(&arguments.files, arguments.games.unwrap_or(usize::MAX), &super::progress_bar(Some(0))?)?;
    let (mut training, mut held_out) = (Vec::new(), Vec::new());
    for (number, game) in (1..).zip(&games) {
        if number % HELD_OUT == 0 {
            held_out.extend(game.turns().filter(|turn| turn.ply >= FIRST_TESTED_PLY));
        } else {
            training.extend(game.turns());
        }
    }
    ensure!(!training.is_empty(), "there is no game with moves, a WhiteElo and a BlackElo");
    let (mut output, mut random) = (io::stdout(), fastrand::Rng::with_seed(arguments.seed));
    writeln!(output, "{} positions to train on, {} held out", training.len(), held_out.len())?;
    let mut learner = Learner::new(arguments.epochs.get().saturating_mul(training.len()), &mut random);
    for epoch in 1..=arguments.epochs.get() {
        random.shuffle(&mut training);
        let tally = learner.epoch(&training, &mut random);
        writeln!(output, "epoch {epoch}: {tally}; held out, {}", learner.test(&held_out))?;
    }
    Ok(file.write(&learner.model.to_bytes())?)
}
