//! The protocol of xboard (CECP), versions 1 and 2, for standard and Fischer random chess.
//!
//! ```
//! let (commands, input) = crossbeam_channel::unbounded();
//! for line in ["xboard", "setboard 6k1/5ppp/8/8/8/8/8/R3K3 w - -", "sd 3", "go"] {
//!     commands.send(Ok(line.to_owned()))?;
//! }
//! drop(commands);
//!
//! let mut output = Vec::new();
//! lossage_xboard::run(&input, &mut output)?;
//! assert_eq!(output, b"move a1a8\n1-0 {White mates}\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod command;
mod reply;
mod session;
mod thinking;
mod timing;

pub use command::is_command;
pub use session::run;
