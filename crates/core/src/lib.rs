//! The board, evaluation and search of the Lossage chess engine. This crate knows no protocol, and reads no file but
//! endgame tables.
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
mod evaluation;
mod outlook;
mod score;
mod search;
mod simd;
mod syzygy;

pub use board::*;
#[doc(hidden)]
pub use evaluation::layout;
pub use evaluation::{Network, NetworkError};
pub use outlook::Outlook;
#[doc(hidden)]
pub use outlook::WinModel;
pub use score::Score;
#[doc(hidden)]
pub use search::Parameter;
pub use search::{Bound, Clock, Depth, Limits, Line, Progress, Report, Request, ResourceError, Searcher, Signals};
pub use search::{Elo, SparringPartner};
pub use simd::InstructionSet;
pub use syzygy::{TableFault, Tablebases, Wdl};
