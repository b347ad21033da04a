//! Numeric annotation glyphs.

use std::fmt;

/// A numeric annotation glyph, written `$2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Nag(pub u8);

/// The first sign for each number is the one that is written.
#[rustfmt::skip]
const SIGNS: [(&str, u8); 24] = [
    ("!", 1), ("?", 2), ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("□", 7), ("=", 10), ("∞", 13), ("~", 13),
    ("+=", 14), ("+/=", 14), ("⩲", 14), ("=+", 15), ("=/+", 15), ("⩱", 15), ("+/-", 16), ("±", 16), ("-/+", 17),
    ("∓", 17), ("+-", 18), ("+−", 18), ("-+", 19), ("−+", 19),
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

    /// The sign that books print, such as `??` or `+-`, for the glyphs that have one.
    pub fn sign(self) -> Option<&'static str> {
        SIGNS.iter().find(|&&(_, number)| number == self.0).map(|&(sign, _)| sign)
    }

    /// The length of the longest sign that ends a word and is not all of it, or else 0.
    pub(super) fn length_at_end(word: &str) -> usize {
        let lengths = SIGNS.iter().filter(|(sign, _)| word.ends_with(sign)).map(|(sign, _)| sign.len());
        lengths.filter(|&length| length < word.len()).max().unwrap_or(0)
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
