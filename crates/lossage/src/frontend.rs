//! The choice of frontend, which the input makes.

use std::io;

use lossage_engine::{listen, read_line};

/// Plays until the input ends or says `quit`.
pub(crate) fn run() -> io::Result<()> {
    let Some(first) = read_line(&mut io::stdin().lock())? else { return Ok(()) };
    lossage_uci::run(&listen(Some(first))?, io::stdout())
}
