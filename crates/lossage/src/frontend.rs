//! The choice of frontend, which the input makes.

use std::io;

use lossage_console::Exit;
use lossage_engine::listen;

#[derive(Clone, Copy)]
enum Protocol {
    Uci,
    Xboard,
}

impl Protocol {
    /// The protocol that a line gives away, if any.
    fn of(line: &str) -> Option<Self> {
        let uci = lossage_uci::is_command(line).then_some(Self::Uci);
        uci.or(lossage_xboard::is_command(line).then_some(Self::Xboard))
    }

    /// Obeys `first`, and then the rest of standard input.
    fn speak(self, first: String) -> io::Result<()> {
        let input = listen(Some(Ok(first)))?;
        match self {
            Self::Uci => lossage_uci::run(&input, io::stdout()),
            Self::Xboard => {
                // An interface of version 1 sends SIGINT only to get attention.
                lossage_console::survive_ctrl_c()?;
                lossage_xboard::run(&input, io::stdout())
            }
        }
    }
}

/// Plays until the input ends or says `quit`.
pub(crate) fn run() -> io::Result<()> {
    match lossage_console::run(|line| Protocol::of(line).is_some())? {
        Exit::Protocol(line) => Protocol::of(&line).map_or(Ok(()), |protocol| protocol.speak(line)),
        Exit::Quit => Ok(()),
    }
}
