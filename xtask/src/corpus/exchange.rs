//! Static exchange values, from lines of the form `FEN; SAN; value; explanation`.

use anyhow::{Result, bail, ensure};
use lossage_core::Position;
use lossage_notation::{MoveError, TextReader, san};

use super::Context;
use crate::suite::ensure_none;

/// A line whose published value contradicts the rules of chess.
struct Erratum {
    line: u64,
    value: i32,
    reason: &'static str,
}

const ERRATA: [Erratum; 2] = [
    Erratum { line: 19, value: 100, reason: "the pawn that would take last is pinned" },
    Erratum { line: 71, value: -800, reason: "a pawn takes back and promotes" },
];

pub(super) fn check(context: &Context) -> Result<String> {
    let mut text = TextReader::open(context.data("tactics/see.epd")?)?;
    let (mut exact, mut corrected, mut faults) = (0, Vec::new(), Vec::new());
    while text.next_line()?.is_some() {
        if text.line().trim().is_empty() {
            continue;
        }
        let erratum = ERRATA.iter().find(|erratum| erratum.line == text.line_number());
        match (check_line(text.line(), erratum), erratum) {
            (Ok(()), None) => exact += 1,
            (Ok(()), Some(Erratum { line, value, reason })) => {
                corrected.push(format!("line {line} is an erratum, and has its true value of {value}: {reason}\n"));
            }
            (Err(fault), _) => faults.push(text.error(fault).to_string()),
        }
    }
    ensure_none(&faults)?;
    ensure!(exact > 0, "{} is empty", text.name());
    Ok(format!("{}{exact} of {} exchanges as published", corrected.concat(), exact + corrected.len()))
}

fn check_line(line: &str, erratum: Option<&Erratum>) -> Result<()> {
    let [fen, written, value, ..] = line.split(';').map(str::trim).collect::<Vec<_>>()[..] else {
        bail!("expected `FEN; move; value`");
    };
    let (position, published): (Position, i32) = (fen.parse()?, value.parse()?);
    let expected = erratum.map_or(published, |erratum| erratum.value);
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
