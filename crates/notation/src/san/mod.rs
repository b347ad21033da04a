//! Algebraic notation: written strictly, and read as people type it.
//!
//! ```
//! use lossage_core::Position;
//! use lossage_notation::san;
//!
//! let start = Position::default();
//! let mv = san::parse(&start, "nf3")?;
//! assert_eq!(san::write(&start, mv).as_str(), "Nf3");
//! assert_eq!(san::write_long(&start, mv).as_str(), "Ng1-f3");
//! let error = san::parse(&start, "Bc4").unwrap_err();
//! assert_eq!(error.to_string(), "illegal: the bishop on f1 is blocked by the man on e2");
//! # Ok::<(), lossage_notation::MoveError>(())
//! ```

mod read;
mod syntax;
mod write;

pub use read::parse;
pub(crate) use syntax::is_move;
pub(crate) use write::Algebraic;
pub use write::{line, write, write_long};
