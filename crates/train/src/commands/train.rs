//! `lossage-train train`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::ensure;
use lossage_core::unstable::layout::MAX_WIDTH;

use crate::files;
use crate::trainer::{Checkpoint, Dataset, Labelling, Model, Schedule, TILE, Teacher, Trainer};

const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(15);

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Files of games
    #[arg(required = true)]
    pub(super) files: Vec<PathBuf>,
    /// A file of deeper games, whose results correct the worth of the men at the end; it may be given several times
    #[arg(long, value_name = "FILE")]
    pub(super) deep: Vec<PathBuf>,
    /// The network to write
    #[arg(long, short)]
    pub(super) output: PathBuf,
    /// Replace the output even if it is not a network
    #[arg(long)]
    pub(super) overwrite: bool,
    /// Go on from this network instead of from random weights
    #[arg(long, value_name = "NETWORK")]
    pub(super) from: Option<PathBuf>,
    /// The width of the hidden layer, a multiple of 64 [default: that of --from, or 128]
    #[arg(long)]
    pub(super) width: Option<usize>,
    /// Decides the first weights and the order of the positions
    #[arg(long, default_value_t = 0)]
    pub(super) seed: u64,
    #[command(flatten)]
    pub(super) schedule: Schedule,
    #[command(flatten)]
    pub(super) labelling: Labelling,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let earlier = arguments.from.as_deref().map(files::load_weights).transpose()?;
    let earlier_width = earlier.as_ref().map(lossage_core::unstable::layout::Weights::width);
    let width = arguments.width.or(earlier_width).unwrap_or(128);
    ensure!(
        width.is_multiple_of(TILE) && (1..=MAX_WIDTH).contains(&width),
        "the width must be a multiple of {TILE} up to {MAX_WIDTH}"
    );
    ensure!(earlier_width.is_none_or(|earlier| earlier <= width), "a network can be widened, but not narrowed");
    let mut network = files::network_output(&arguments.output, arguments.overwrite)?;
    for input in arguments.files.iter().chain(&arguments.deep).chain(&arguments.from) {
        network = network.apart_from(input)?;
    }

    let mut output = io::stdout();
    let mut schedule = arguments.schedule;
    if earlier.is_none() {
        schedule.step = 1.0;
    }
    let teacher = arguments.from.as_deref().filter(|_| schedule.relabel > 0.0);
    let teacher = teacher.map(|path| files::load_network(Some(path))).transpose()?;
    let teacher = teacher.as_ref().map(|network| Teacher { network, relabel: schedule.relabel });
    let data = Dataset::load(&arguments.files, arguments.labelling, teacher)?;
    let results = (!arguments.deep.is_empty()).then(|| Dataset::load(&arguments.deep, Labelling::RESULTS, None));
    let results = results.transpose()?;
    let [training, held_out] = data.sizes();
    writeln!(output, "{training} positions to train on, {held_out} held out")?;
    let mut random = fastrand::Rng::with_seed(arguments.seed);
    let mut model = Model::random(width, &mut random);
    if let Some(earlier) = &earlier {
        model.adopt(earlier);
    }
    let mut trainer = Trainer::new(model.clone(), schedule, &data, arguments.seed);
    let checkpoint = Checkpoint::resume(&arguments.output, &mut trainer)?;
    writeln!(output, "at first: held out {:.6}", trainer.held_out_loss())?;
    let mut saved = Instant::now();
    for epoch in trainer.finished_epochs() + 1..=schedule.epochs {
        let (started, mut losses, mut samples) = (Instant::now(), 0.0, 0);
        while trainer.finished_epochs() < epoch {
            let (loss, size) = trainer.advance();
            (losses, samples) = (losses + loss, samples + size);
            if saved.elapsed() >= BETWEEN_CHECKPOINTS {
                checkpoint.save(&mut trainer)?;
                saved = Instant::now();
            }
        }
        let (loss, speed) = (losses / samples as f64, samples as f64 / started.elapsed().as_secs_f64());
        let held_out = trainer.held_out_loss();
        writeln!(output, "epoch {epoch}: loss {loss:.6}, held out {held_out:.6}, {speed:.0} positions a second")?;
    }
    if schedule.step < 1.0 {
        trainer.shorten_step(&model);
        writeln!(output, "with a step of {}: held out {:.6}", schedule.step, trainer.held_out_loss())?;
    }
    if let Some(results) = &results {
        trainer = trainer.calibration(results);
        let before = trainer.held_out_loss();
        while trainer.finished_epochs() == 0 {
            trainer.advance();
        }
        writeln!(output, "results of the deep games: held out {before:.6}, then {:.6}", trainer.held_out_loss())?;
    }
    network.write(&trainer.weights().to_bytes())?;
    checkpoint.remove()
}
