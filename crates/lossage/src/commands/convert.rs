//! `lossage convert`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use lossage_notation::descriptive;

use super::batch::Batch;
use super::input::Input;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A file of PGN or of descriptive scores, or - for standard input
    file: PathBuf,
    /// What to write
    #[arg(long, value_name = "FORMAT")]
    to: Format,
    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// PGN, with tags, comments and variations
    Pgn,
    /// The same with the moves in English descriptive notation
    Descriptive,
    /// A line for each game, as it follows the UCI command `position`
    Uci,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let mut games = arguments.input.games(&arguments.file)?;
    let mut batch = Batch::begin("game", games.text())?;
    let mut output = BufWriter::with_capacity(64 << 10, io::stdout().lock());
    while !batch.signals().is_stopped()
        && let Some(read) = games.next()
    {
        let Some(game) = batch.accept(read) else { continue };
        match arguments.to {
            Format::Pgn => writeln!(output, "{game}")?,
            Format::Descriptive => writeln!(output, "{}", descriptive::score(&game))?,
            Format::Uci => writeln!(output, "{}", game.to_uci())?,
        }
        batch.advance(games.text());
    }
    output.flush()?;
    batch.finish(games.text())
}
