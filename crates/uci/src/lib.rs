//! The Universal Chess Interface: its text turned into orders to the engine, and the engine's events into text.
//!
//! ```
//! let (commands, input) = crossbeam_channel::unbounded();
//! commands.send(Ok("position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - -".to_owned()))?;
//! commands.send(Ok("go mate 1".to_owned()))?;
//! drop(commands);
//!
//! let mut output = Vec::new();
//! lossage_uci::run(&input, &mut output)?;
//! assert!(output.ends_with(b"bestmove a1a8\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod go;
mod parse;
mod position;
mod reply;
mod session;

pub use parse::is_command;
pub use session::run;
