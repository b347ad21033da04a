//! The console of Lossage: a game or an analysis in a terminal, or from a script in a pipe.
//!
//! ```no_run
//! use lossage_console::Exit;
//!
//! if let Exit::Protocol(line) = lossage_console::run(|line| line == "uci")? {
//!     // The rest of standard input is the protocol's.
//!     assert_eq!(line, "uci");
//! }
//! # Ok::<(), std::io::Error>(())
//! ```

mod board;
mod commands;
mod console;
mod input;
mod interrupt;
mod ladder;
mod level;
mod notation;
mod play;
mod record;
mod save;
mod screen;
mod thinking;

use std::io;

use console::Console;
use input::Input;
pub use interrupt::survive_ctrl_c;

/// Why the console has ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exit {
    /// The input has ended, or said `quit`.
    Quit,
    /// This line is the first of a protocol.
    Protocol(String),
}

/// Runs the console on standard input and output. Nothing after a line that `is_protocol` is read, and if that
/// is the first line of a pipe, nothing is started or written either.
///
/// # Errors
/// The input or the output fails, or the engine cannot start.
pub fn run(is_protocol: fn(&str) -> bool) -> io::Result<Exit> {
    // The editor takes over Ctrl-C for as long as it lives, so it must come before the console, which shares it.
    let mut input = Input::open()?;
    let mut console = None;
    if input.is_terminal() {
        console.insert(Console::start(true)?).greet()?;
    }
    while let Some(line) = input.next_line(console.as_mut())? {
        // A person who types `position` or the like must not lose a game by it, nor a script by `go depth 5`.
        if let Ok(line) = &line
            && is_protocol(line)
            && (!input.is_terminal() || matches!(line.as_str(), "uci" | "xboard"))
            && !console.as_ref().is_some_and(|console| console.keeps(line))
        {
            return Ok(Exit::Protocol(line.clone()));
        }
        let console = match &mut console {
            Some(console) => console,
            None => console.insert(Console::start(false)?),
        };
        if console.obey(line)?.is_break() {
            break;
        }
    }
    Ok(Exit::Quit)
}
