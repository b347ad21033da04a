//! `lossage-train policy`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;
use lossage_files::{Output, Replace};
use rayon::prelude::*;

use crate::files::Contents;
use crate::policy::{Choice, Learner, Tally, choices};
use crate::trainer::decode;

/// The positions of so many games are shuffled together.
const GAMES_AT_ONCE: usize = 2_048;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Files of games, which are learnt once, in this order: give the deepest last
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The policy to write
    #[arg(long, short)]
    output: PathBuf,
    /// Replace the output if it exists
    #[arg(long)]
    overwrite: bool,
    /// Decides the first weights and the order of the positions
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let output = Output::new(&arguments.output, Replace::Nothing.or_overwrite(arguments.overwrite))?;
    let output = arguments.files.iter().try_fold(output, |output, input| output.apart_from(input))?;
    let files = arguments.files.iter().map(|path| Contents::read_and_warn(path)).collect::<Result<Vec<_>, _>>()?;
    let games = files.iter().map(|file| file.records().count()).sum::<usize>();
    let (mut random, bar) = (fastrand::Rng::with_seed(arguments.seed), super::progress_bar(Some(games as u64))?);
    let (mut learner, mut done, mut learnt) = (Learner::new(&mut random), 0, 0);
    for (file, path) in files.iter().zip(&arguments.files) {
        let mut tally = Tally::default();
        for part in file.records().collect::<Vec<_>>().chunks(GAMES_AT_ONCE) {
            let records = decode(part, path)?;
            let mut lessons: Vec<Choice> = records.par_iter().flat_map_iter(choices).collect();
            random.shuffle(&mut lessons);
            learner.learn(&lessons, 1.0 - done as f32 / games as f32, &mut tally);
            done += part.len();
            bar.inc(part.len() as u64);
        }
        learnt += tally.choices;
        bar.suspend(|| writeln!(io::stdout(), "{}: {tally}", path.display()))?;
    }
    ensure!(learnt > 0, "the files hold no position to train on");
    Ok(output.write(bytemuck::bytes_of(&*learner.rounded()))?)
}
