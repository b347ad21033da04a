//! English descriptive notation: written in its shortest form, and read as books and old posts print it.
//!
//! A move is read and written for a whole [`Game`], because `KR` means the rook that started on the king's side.
//!
//! ```
//! use lossage_core::Game;
//! use lossage_notation::descriptive;
//!
//! let game = Game::default();
//! let mv = descriptive::parse(&game, "Kt - K B 3")?;
//! assert_eq!(descriptive::write(&game, mv).as_str(), "N-KB3");
//! assert_eq!(descriptive::parse(&game, "N-B3").unwrap_err().to_string(), "ambiguous: N-KB3 or N-QB3");
//! # Ok::<(), lossage_notation::MoveError>(())
//! ```

mod fit;
mod homes;
mod main_line;
mod phrase;
mod readings;
mod scanner;
mod score;
mod shortest;
mod split;
mod syntax;

use std::fmt;

use lossage_core::{Game, Move};

use crate::move_text::{Spelling, numbered_line};
use crate::pgn::PgnGame;
use crate::{Candidates, MoveError, MoveText};
use homes::Homes;
pub(crate) use scanner::count_moves;
pub(crate) use score::read;
pub(crate) use split::ScoreReader;

/// Finds the legal move that a text names in the game's current position.
///
/// # Errors
/// The text is no move, or fits no legal move, or fits several.
pub fn parse(game: &Game, text: &str) -> Result<Move, MoveError> {
    let (position, homes, text) = (game.position(), Homes::after_game(game), text.trim());
    let whole = syntax::phrases(text).into_iter().find(|&(_, length)| length == text.len());
    let (phrase, _) = whole.ok_or(MoveError::Malformed)?;
    let mut fits = phrase.fits(position, &homes);
    let fewest = fits.iter().map(|fit| fit.slip.is_some()).min();
    fits.retain(|fit| Some(fit.slip.is_some()) == fewest);
    match fits.iter().map(|fit| fit.mv).collect::<Option<Vec<Move>>>().as_deref() {
        None => Err(MoveError::Malformed),
        Some([]) => Err(MoveError::Illegal(phrase.why_illegal(position))),
        Some(&[mv]) => Ok(mv),
        Some(moves) => Err(MoveError::Ambiguous(Candidates::new(position, moves.iter().copied(), &homes))),
    }
}

/// A legal move of the game's current position, in the shortest form that fits no other.
pub fn write(game: &Game, mv: Move) -> MoveText {
    Homes::after_game(game).spell(game.position(), mv)
}

/// Moves that go on from the game, with their numbers, as far as they are legal: `12... N-B3 13. P-K5`.
pub fn line(game: &Game, moves: &[Move]) -> String {
    numbered_line(game.position(), moves, Homes::after_game(game))
}

/// A game laid out like PGN, with its moves in descriptive notation.
pub fn score(game: &PgnGame) -> impl fmt::Display {
    fmt::from_fn(|formatter| game.write(formatter, Homes::at_start(game.start())))
}
