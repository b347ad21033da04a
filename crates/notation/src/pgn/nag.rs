//! Numeric annotation glyphs.

use std::fmt;

/// A numeric annotation glyph, written `$2`.
///
/// ```
/// use lossage_notation::pgn::{Nag, PgnGame};
///
/// let game: PgnGame = "1. g4?! N".parse()?;
/// assert_eq!(game.line.plies[0].nags, [Nag::DUBIOUS, Nag(146)]);
/// assert_eq!(Nag::DUBIOUS.sign(), Some("?!"));
/// # Ok::<(), lossage_notation::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Nag(pub u8);

/// The signs of books and databases, whose chess fonts give some of Latin-1 another look. The first for each
/// number is the one that is shown.
#[rustfmt::skip]
const SIGNS: &[(&str, u8)] = &[
    ("!", 1), ("?", 2), ("!!", 3), ("‼", 3), ("??", 4), ("⁇", 4), ("!?", 5), ("⁉", 5), ("?!", 6), ("⁈", 6), ("□", 7),
    ("[]", 7), ("™", 7), ("=", 10), ("==", 10), ("∞", 13), ("~", 13), ("~~", 13), ("÷", 13), ("&", 13), ("+=", 14),
    ("+/=", 14), ("⩲", 14), ("²", 14), ("=+", 15), ("=/+", 15), ("⩱", 15), ("³", 15), ("+/-", 16), ("+/−", 16),
    ("+/–", 16), ("±", 16), ("-/+", 17), ("−/+", 17), ("–/+", 17), ("∓", 17), ("µ", 17), ("+-", 18), ("+−", 18),
    ("+–", 18), ("-+", 19), ("−+", 19), ("–+", 19), ("+--", 20), ("--+", 21), ("-++", 21), ("⨀", 22), ("⊙", 22),
    ("(.)", 22), ("○", 26), ("⟳", 32), ("↻", 32), ("@", 32), ("↑", 36), ("|^", 36), ("ƒ", 36), ("→", 40), ("->", 40),
    ("+>", 40), ("‚", 40), ("=∞", 44), ("=/∞", 44), ("∞/=", 44), ("~=", 44), ("=/~", 44), ("~/=", 44), ("=/&", 44),
    ("⯹", 44), ("©", 44), ("⇆", 132), ("⇄", 132), ("<=>", 132), ("„", 132), ("⨁", 138), ("⊕", 138), ("(+)", 138),
    ("∆", 140), ("Δ", 140), ("/\\", 140), ("∇", 141), ("\\/", 141), ("⌓", 142), (">=", 142), ("≥", 142), ("¹", 142),
    ("<=", 143), ("≤", 143), ("‹", 143), ("RR", 145), ("N", 146), ("TN", 146), ("D", 201), ("<->", 239),
    ("⇔", 239), ("/^", 240), ("⇗", 240), ("[+]", 241), ("⊞", 241), (">>", 242), ("⟫", 242), ("»", 242), ("<<", 243),
    ("⟪", 243), ("«", 243), ("><", 244), ("✕", 244), ("_|_", 245), ("⊥", 245), ("^^", 246),
];

impl Nag {
    /// `!`
    pub const GOOD: Self = Self(1);
    /// `?`
    pub const MISTAKE: Self = Self(2);
    /// `!!`
    pub const BRILLIANT: Self = Self(3);
    /// `??`
    pub const BLUNDER: Self = Self(4);
    /// `!?`
    pub const INTERESTING: Self = Self(5);
    /// `?!`
    pub const DUBIOUS: Self = Self(6);

    /// The sign that books print, such as `??` or `+-`, for a verdict on a move or a position.
    pub fn sign(self) -> Option<&'static str> {
        SIGNS.iter().find(|&&(_, number)| number == self.0 && number < 20).map(|&(sign, _)| sign)
    }

    /// Whether books print it before its move: "with the idea", "better is" and the like.
    pub(super) fn may_lead(self) -> bool {
        (140..=145).contains(&self.0)
    }

    /// The longest sign that starts a text, and its length.
    pub(super) fn at_start(text: &str) -> Option<(Self, usize)> {
        let signs = SIGNS.iter().filter(|(sign, _)| text.starts_with(sign));
        signs.map(|&(sign, number)| (Self(number), sign.len())).max_by_key(|&(_, length)| length)
    }

    /// The length of the longest sign that ends a word and is not all of it, or else 0.
    pub(super) fn length_at_end(word: &str) -> usize {
        match word.as_bytes() {
            // Only a pawn on its last rank could become a knight.
            [.., b'2'..=b'7' | b'+', b'N'] | [b'A'..=b'O' | b'Q'..=b'Z', .., b'1' | b'8' | b'O', b'N'] => 1,
            [.., b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z'] | [.., b'1'..=b'8', b'+' | b'#'] => 0,
            _ => {
                let lengths = SIGNS.iter().filter(|(sign, _)| word.ends_with(sign)).map(|(sign, _)| sign.len());
                lengths.filter(|&length| length < word.len()).max().unwrap_or(0)
            }
        }
    }

    /// Reads `$2` or a sign.
    pub(crate) fn from_text(text: &str) -> Option<Self> {
        match text.strip_prefix('$') {
            Some(number) => number.parse().ok().map(Self),
            None => SIGNS.iter().find(|&&(sign, _)| sign == text).map(|&(_, number)| Self(number)),
        }
    }
}

impl fmt::Display for Nag {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "${}", self.0)
    }
}
