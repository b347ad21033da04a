//! The result of a game.

use std::fmt;

use lossage_core::{Color, Outcome};

/// The result that ends a game's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// `1-0` or `0-1`.
    Win(Color),
    /// `1/2-1/2`.
    Draw,
    /// `*`: unfinished or unknown.
    #[default]
    Unknown,
}

impl GameResult {
    /// Reads a result as PGN or a newspaper prints it.
    pub fn from_text(text: &str) -> Option<Self> {
        match (text, text.split_once(|sign| matches!(sign, '-' | ':' | '‐'..='―' | '−'))) {
            (_, Some(("1", "0"))) => Some(Self::Win(Color::White)),
            (_, Some(("0", "1"))) => Some(Self::Win(Color::Black)),
            ("1/2", _) | (_, Some(("1/2", "1/2") | ("½", "½"))) => Some(Self::Draw),
            ("*", _) => Some(Self::Unknown),
            _ => None,
        }
    }

    /// The result as PGN writes it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Win(Color::White) => "1-0",
            Self::Win(Color::Black) => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        }
    }
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> Self {
        outcome.winner().map_or(Self::Draw, Self::Win)
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}
