//! python-chess as a client, in both protocols.

use std::process::Stdio;

use anyhow::Result;

use super::{Context, Options};
use crate::context::{program, scratch};
use crate::process::Run;

pub(super) fn uci(context: &Context) -> Result<String> {
    context.python("uci_session.py")?.arg(context.binary()?).text()
}

pub(super) fn xboard(context: &Context) -> Result<String> {
    context.python("xboard_session.py")?.arg(context.binary()?).text()
}

pub(super) fn adapted(context: &Context) -> Result<String> {
    let mut script = context.python("adapter_session.py")?;
    script.arg(program("polyglot")?).arg(context.binary()?).current_dir(scratch("polyglot")?).text()
}

pub(super) fn uci_games(context: &Context) -> Result<String> {
    let Options { games, tc, concurrency, .. } = context.options;
    let mut script = context.python("uci_games.py")?;
    // Balanced openings give the long games in which clocks run low.
    script.arg(context.binary()?).arg(context.data("openings/8moves_v3.epd")?);
    script.arg(format!("--games={games}")).arg(format!("--concurrency={concurrency}"));
    script.arg(format!("--base={}", tc.base.as_secs_f64())).arg(format!("--increment={}", tc.increment.as_secs_f64()));
    script.args(tc.moves.map(|moves| format!("--moves={moves}")));
    Ok(format!("at {tc}, {concurrency} at a time\n{}", script.stderr(Stdio::inherit()).text()?))
}

/// The learning book, in games between two running engines.
pub(super) fn book(context: &Context) -> Result<String> {
    context.python("book_match.py")?.arg(context.binary()?).current_dir(scratch("book")?).text()
}
