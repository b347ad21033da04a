//! The piece letters of other languages, from section 17 of the PGN standard.

use crate::san;

/// A name, and the letters for pawn, knight, bishop, rook, queen and king.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Language(pub(super) &'static str, &'static str);

pub(super) const ENGLISH: Language = Language("English", "PNBRQK");
/// Danish, Norwegian and Swedish have the letters of German, and Italian has those of Spanish.
pub(super) const LANGUAGES: [Language; 13] = [
    ENGLISH,
    Language("Czech", "PJSVDK"),
    Language("Dutch", "OPLTDK"),
    Language("Estonian", "PROVLK"),
    Language("Finnish", "PRLTDK"),
    Language("French", "PCFTDR"),
    Language("German", "BSLTDK"),
    Language("Hungarian", "GHFBVK"),
    Language("Icelandic", "PRBHDK"),
    Language("Polish", "PSGWHK"),
    Language("Portuguese", "PCBTDR"),
    Language("Romanian", "PCNTDR"),
    Language("Spanish", "PCATDR"),
];

impl Language {
    /// Whether a game's letters are all of this language. Whoever leaves out the pawn's letter always does.
    pub(super) fn has(self, letters: &[char], has_bare_pawn_moves: bool) -> bool {
        letters.iter().all(|&letter| self.1[usize::from(has_bare_pawn_moves)..].contains(letter))
    }

    pub(super) fn translate(self, word: &str) -> String {
        let english = |letter| self.1.find(letter).map_or(letter, |index| ENGLISH.1.as_bytes()[index].into());
        if piece_letters(word).is_some() { word.chars().map(english).collect() } else { word.to_owned() }
    }
}

/// The capitals of a word, if it has the shape of a move in some language and they are not its files.
pub(super) fn piece_letters(word: &str) -> Option<impl Iterator<Item = char>> {
    let is_move = word.contains(|letter| matches!(letter, 'a'..='h'))
        && san::is_move(&word.replace(|letter: char| letter.is_ascii_uppercase(), "N"));
    is_move.then(|| word.chars().filter(char::is_ascii_uppercase))
}
