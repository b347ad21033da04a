//! Chess as text: single moves, games in PGN, positions in EPD, and the files that hold them.
//!
//! ```
//! use lossage_notation::{TextReader, pgn::PgnReader, san};
//!
//! for text in PgnReader::new(TextReader::from_text("example", "1. f3 e5 2. g4 *")) {
//!     let position = *text?.parse()?.to_game().position();
//!     assert_eq!(san::write(&position, san::parse(&position, "qh4")?).as_str(), "Qh4#");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod archive;
pub mod descriptive;
pub mod epd;
mod games;
mod input_error;
mod move_error;
mod move_text;
mod pattern;
pub mod pgn;
pub mod san;
mod text;

pub use games::{GameReader, GameText, ReadGame};
pub use input_error::InputError;
pub use move_error::{Candidates, Illegal, MoveError};
pub use move_text::{MoveText, move_number};
pub use text::{Encoding, TextReader};
