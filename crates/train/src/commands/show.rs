//! `lossage-train show`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use crate::game_file::Contents;
use crate::record::Record;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Files of games
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// List every position, as `FEN | score for the side to move | result`
    #[arg(long)]
    positions: bool,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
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
