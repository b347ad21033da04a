//! Portable Game Notation, streamed.
//!
//! [`PgnReader`] only splits a file into the [`GameText`] of each game, which is cheap. [`GameText::read`] does the
//! rest, on any thread. A [`PgnGame`] can be annotated, and is written by [`Display`](std::fmt::Display).
//!
//! ```
//! use lossage_notation::pgn::{Line, Nag, PgnGame};
//! use lossage_notation::san;
//!
//! let mut game: PgnGame = "1. f3 e5 *".parse()?;
//! let better = san::parse(game.start(), "e4")?;
//! let first = &mut game.line.plies[0];
//! first.nags.push(Nag::MISTAKE);
//! first.comments.push("Weakens the king.".to_owned());
//! first.variations.push(Line::from_iter([better]));
//! assert!(game.to_string().ends_with("1. f3 $2 {Weakens the king.} (1. e4) 1... e5 *\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod game;
mod language;
mod lexer;
mod nag;
mod parse;
mod reader;
mod result;
mod tags;
mod write;

pub use game::{Line, PgnGame, Ply};
pub use nag::Nag;
pub(crate) use parse::read;
pub use reader::PgnReader;
pub(crate) use reader::is_whites_first_move;
pub use result::GameResult;
pub use tags::Tags;
pub(crate) use tags::{RawTag, bare_fen_as_tag};

pub use crate::GameText;

/// A comment with the lines of each paragraph joined, and a blank line between paragraphs.
pub(crate) fn tidy_comment(text: &str) -> String {
    let (mut tidy, mut gap) = (String::with_capacity(text.len()), "");
    for line in text.trim_ascii().split('\n').map(str::trim_ascii) {
        if !line.is_empty() {
            tidy.extend([gap, line]);
        }
        gap = if line.is_empty() { "\n\n" } else { " " };
    }
    tidy
}
