//! The board, evaluation and search of the Lossage chess engine. This crate does no I/O and knows no protocol.
//!
//! ```
//! use lossage_core::{Game, Outcome, Color};
//!
//! let mut game = Game::default();
//! for text in ["f2f3", "e7e5", "g2g4", "d8h4"] {
//!     game.play(game.position().parse_coordinates(text)?)?;
//! }
//! assert_eq!(game.outcome(), Some(Outcome::Checkmate { winner: Color::Black }));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod simd;

pub use board::*;
pub use simd::InstructionSet;
