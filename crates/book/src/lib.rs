//! An opening book that learns from its losses, in one byte per position, and Polyglot books.
//!
//! A [`Book`] stores no keys. An evaluation of the position chooses a byte, and the byte names a move by its place in
//! a ranked list. A [`Player`] plays from a book and teaches it; `docs/book.md` has the method and the format.
//!
//! ```
//! use lossage_book::{Book, Layout};
//! use lossage_core::Game;
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("my.book");
//! let book = Book::create(&path, Layout::default())?;
//! let game = Game::default();
//! let e4 = game.position().parse_coordinates("e2e4")?;
//! assert!(book.store(&game, e4)?);
//! assert_eq!(book.entry(&game)?.map(|entry| entry.mv), Some(e4));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod audit;
mod book;
mod book_file;
mod collection;
mod error;
mod file;
mod frozen;
mod layout;
mod play;
mod polyglot;
mod training;

pub use audit::{Audit, AuditReport};
pub use book::{Access, Book, Merged, Stats};
pub use book_file::{BookFile, Entry, Merit};
pub use collection::{Collection, Learnt};
pub use error::{BookError, Fault};
pub use frozen::MoveRank;
pub use layout::{Check, Layout, RankBits, Size, SizeError};
pub use play::{Choice, Correction, Player};
pub use polyglot::{Imported, PolyglotBook, polyglot_key};
pub use training::{BookMatch, GameEdits, Growth, Run, SelfPlay};
