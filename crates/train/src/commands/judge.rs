//! `lossage-train judge`: a comparison of networks that takes a second where a duel takes minutes.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::network_file;
use crate::trainer::{Dataset, Labelling, Model};

/// A deeper search gives greater scores, so a network is tried at each of these percentages of its own.
const SCALES: std::ops::RangeInclusive<u16> = 70..=160;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Games that were played with far more nodes than those that the networks learnt from
    games: PathBuf,
    /// The networks to judge
    #[arg(required = true)]
    networks: Vec<PathBuf>,
    #[command(flatten)]
    labelling: Labelling,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let data = Dataset::load(std::slice::from_ref(&arguments.games), arguments.labelling, None)?;
    let samples = [data.training, data.held_out].concat();
    for path in &arguments.networks {
        let predictions = Model::of(&network_file::load_weights(path)?).predict(&samples);
        let losses = SCALES.step_by(2).map(|percent| (predictions.loss(f32::from(percent) / 100.0), percent));
        if let Some((loss, percent)) = losses.min_by(|a, b| a.0.total_cmp(&b.0)) {
            writeln!(io::stdout(), "{}: loss {loss:.6} at {percent}% of its scores", path.display())?;
        }
    }
    Ok(())
}
