//! The words and signs that end a game.

use lossage_core::Color;

use super::extent::{bracketed_length, glance};
use crate::pgn::GameResult;

/// What may follow `wins` or `drawn` where they tell the result.
const RESULT_SEQUELS: [&str; 11] =
    ["after", "agreed", "and", "at", "by", "easily", "game", "in", "on", "the game", "through"];

/// How a game's end is put.
#[derive(Clone, Copy)]
pub(super) enum Ending {
    Result(GameResult),
    /// The side to move resigns.
    Resigns,
}

impl Ending {
    /// Reads the ending that comes first in the text after a move, past notes in brackets and a move number. Also gives
    /// the length of those notes.
    pub(super) fn read(text: &str) -> Option<(Self, usize)> {
        let mut rest = text;
        while rest.trim_start().starts_with(['(', '[', '{']) {
            rest = rest.trim_start();
            rest = &rest[bracketed_length(rest).ok()?..];
        }
        let (notes_length, rest) = (text.len() - rest.len(), glance(rest.trim_start()));
        let words = rest.split_whitespace().map(|word| word.trim_matches(['.', ',', ';', '!', '-', '…']));
        let is_filler = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit()) || *word == "and";
        let words: Vec<String> = words.take(6).skip_while(is_filler).take(2).map(str::to_ascii_lowercase).collect();
        let result = match (words.first()?.as_str(), words.get(1).map(String::as_str)) {
            ("resigns" | "resigned", _) => return Some((Self::Resigns, notes_length)),
            ("white" | "black", Some(verb @ ("wins" | "won"))) | (verb @ ("draw" | "drawn" | "stalemate"), _)
                if goes_on_as_note(rest, verb) =>
            {
                return None;
            }
            ("black", Some("resigns" | "resigned")) | ("white", Some("wins" | "won")) => GameResult::Win(Color::White),
            ("white", Some("resigns" | "resigned")) | ("black", Some("wins" | "won")) => GameResult::Win(Color::Black),
            ("draw" | "drawn" | "stalemate", _) => GameResult::Draw,
            (word, _) => GameResult::from_text(word)?,
        };
        Some((Self::Result(result), notes_length))
    }

    pub(super) fn result(self, side_to_move: Color) -> GameResult {
        match self {
            Self::Result(result) => result,
            Self::Resigns => GameResult::Win(!side_to_move),
        }
    }
}

/// Whether the words after `verb` on its line make it part of a note, as in `White wins a pawn`.
fn goes_on_as_note(text: &str, verb: &str) -> bool {
    const MOST_WORDS: usize = 12;
    let words = text.split_inclusive(char::is_whitespace).filter(|word| !matches!(*word, " " | "\t"));
    let opening = words.take(MOST_WORDS).collect::<String>().to_ascii_lowercase();
    let sequel = opening.split_once(verb).map_or("", |(_, sequel)| sequel.trim_start_matches([' ', '\t']));
    let is_next = |words: &&str| sequel.strip_prefix(words).is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
    sequel.starts_with(char::is_alphabetic) && !RESULT_SEQUELS.iter().any(is_next)
}
