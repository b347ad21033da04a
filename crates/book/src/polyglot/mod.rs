//! Polyglot books: their keys, their files, and conversion to and from the one-byte book.

mod convert;
mod file;
mod key;
mod numbers;

pub use convert::Imported;
pub use file::PolyglotBook;
pub use key::polyglot_key;
