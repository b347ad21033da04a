//! `lossage perft`.

use std::io::{self, Write};
use std::time::Instant;

use lossage_core::perft;

use super::position;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The number of plies
    depth: u8,
    /// The position to count from [default: the start position]
    #[arg(long)]
    fen: Option<String>,
    /// Also give the count after each first move
    #[arg(long)]
    divide: bool,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let position = position::from_option(arguments.fen.as_deref())?;
    let mut output = io::stdout().lock();
    let start = Instant::now();
    let mut nodes = 0;
    if arguments.divide && arguments.depth > 0 {
        let style = position::castling_style(&position);
        let mut moves = position.legal_moves();
        moves.sort_by_cached_key(|mv| mv.coordinates(style).to_string());
        for mv in moves {
            let count = perft(&position.after(mv), arguments.depth - 1);
            writeln!(output, "{}: {count}", mv.coordinates(style))?;
            nodes += count;
        }
    } else {
        nodes = perft(&position, arguments.depth);
    }
    Ok(writeln!(output, "{}", super::speed_line(nodes, start.elapsed()))?)
}
