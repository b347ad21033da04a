//! `lossage-train show` and `judge`, which look into games and networks and change nothing.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use crate::files::{self, Contents};
use crate::record::Record;
use crate::trainer::{Dataset, Labelling, Model, OUTLIER};

#[derive(clap::Args)]
pub(crate) struct Show {
    /// Files of games
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// List every position, as `FEN | score for the side to move | result`
    #[arg(long)]
    positions: bool,
}

pub(crate) fn show(arguments: &Show) -> anyhow::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    for path in &arguments.files {
        let contents = Contents::read(path)?;
        let (mut games, mut draws, mut positions) = (0, 0, 0);
        for record in contents.records().filter_map(Record::from_bytes) {
            games += 1;
            draws += usize::from(record.winner.is_none());
            positions += record.moves.len();
            if arguments.positions {
                let result = record.winner.map_or("1/2-1/2", |winner| ["1-0", "0-1"][winner.index()]);
                for (position, _, score) in record.plies() {
                    writeln!(output, "{position} | {} | {result}", score.centipawns())?;
                }
            }
        }
        if !arguments.positions {
            let (name, damaged) = (path.display(), contents.damage.iter().map(ExactSizeIterator::len).sum::<usize>());
            writeln!(output, "{name}: {games} games, {draws} drawn, {positions} positions, {damaged} damaged bytes")?;
        }
    }
    Ok(output.flush()?)
}

#[derive(clap::Args)]
pub(crate) struct Judge {
    /// Games that were played with far more nodes than those that the networks learnt from
    games: PathBuf,
    /// The networks to judge
    #[arg(required = true)]
    networks: Vec<PathBuf>,
    #[command(flatten)]
    labelling: Labelling,
}

/// A comparison of networks that takes a second where a duel takes minutes.
pub(crate) fn judge(arguments: &Judge) -> anyhow::Result<()> {
    let data = Dataset::load(std::slice::from_ref(&arguments.games), arguments.labelling, None)?;
    let samples = data.all_samples();
    for path in &arguments.networks {
        let (loss, scale) = Model::of(&files::load_weights(path)?).predict(&samples).least_loss(OUTLIER);
        writeln!(io::stdout(), "{}: loss {loss:.6} at {:.0}% of its scores", path.display(), 100.0 * scale)?;
    }
    Ok(())
}
