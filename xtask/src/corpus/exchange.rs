//! Static exchange values, from lines of the form `FEN; SAN; value; explanation`.

use anyhow::{Result, bail, ensure};
use lossage_core::Position;
use lossage_notation::{MoveError, TextReader, san};

use super::Context;
use crate::suite::ensure_none;

pub(super) fn check(context: &Context) -> Result<String> {
    let mut text = TextReader::open(context.data("tactics/see.epd")?)?;
    let (mut count, mut faults) = (0, Vec::new());
    while let Some(line) = text.next_line()? {
        if line.trim().is_empty() {
            continue;
        }
        count += 1;
        if let Err(fault) = check_line(line) {
            faults.push(text.error(fault).to_string());
        }
    }
    ensure!(count > 0, "{} is empty", text.name());
    ensure_none(&faults)?;
    Ok(format!("{count} exchanges exact"))
}

fn check_line(line: &str) -> Result<()> {
    let [fen, written, value, ..] = line.split(';').map(str::trim).collect::<Vec<_>>()[..] else {
        bail!("expected `FEN; move; value`");
    };
    let (position, expected): (Position, i32) = (fen.parse()?, value.parse()?);
    let readings = match san::parse(&position, written) {
        // The value must then hold whichever move was meant.
        Err(MoveError::Ambiguous(candidates)) => candidates.moves().collect(),
        single => vec![single?],
    };
    for mv in readings {
        let found = position.exchange_value(mv);
        ensure!(found == expected, "{} in {fen} is worth {expected}, not {found}", san::write(&position, mv));
    }
    Ok(())
}
