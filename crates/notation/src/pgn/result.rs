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
    ///
    /// ```
    /// use lossage_notation::pgn::GameResult;
    ///
    /// assert_eq!(GameResult::from_text("½ : ½"), Some(GameResult::Draw));
    /// assert_eq!(GameResult::from_text("0-0"), None);
    /// ```
    pub fn from_text(text: &str) -> Option<Self> {
        if text == "*" {
            return Some(Self::Unknown);
        }
        Self::at_start(text).filter(|&(_, length)| length == text.len()).map(|(result, _)| result)
    }

    /// Reads the value of a `Result` tag, which may be in words.
    pub(super) fn from_tag(value: &str) -> Option<Self> {
        Self::from_text(value.trim()).or_else(|| match value.trim().to_ascii_lowercase().as_str() {
            "" | "?" => Some(Self::Unknown),
            "draw" | "drawn" | "remis" | "=" | "=-=" | "=/=" | "=:=" | "0.5" => Some(Self::Draw),
            "white wins" | "white won" | "1/0" => Some(Self::Win(Color::White)),
            "black wins" | "black won" | "0/1" => Some(Self::Win(Color::Black)),
            other => Self::from_text(&other.replace('o', "0").replace('l', "1")),
        })
    }

    /// The result that starts a text, and its length.
    pub(super) fn at_start(text: &str) -> Option<(Self, usize)> {
        let (result, rest) = match scores(text) {
            Some((2, 0, rest)) => (Self::Win(Color::White), rest),
            Some((0, 2, rest)) => (Self::Win(Color::Black), rest),
            Some((1, 1, rest)) => (Self::Draw, rest),
            Some(_) => return None,
            None => (Self::Draw, text.strip_prefix("1/2").or(text.strip_prefix('½'))?),
        };
        let goes_on = rest.starts_with(|next: char| next.is_alphanumeric() || next == '/' || is_dash(next));
        (!goes_on).then_some((result, text.len() - rest.len()))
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

/// Whether a text is a forfeit or an uneven split, such as `+/-`, `1F-0F` or `½-0`.
pub(super) fn is_irregular(text: &str) -> bool {
    let is_signs =
        text.chars().all(|sign| is_dash(sign) || "+/".contains(sign)) && (2..=3).contains(&text.chars().count());
    let has_scores = || scores(&text.replace(['F', 'f'], "")).is_some_and(|(.., rest)| rest.trim().is_empty());
    (is_signs && text != "++") || (has_scores() && GameResult::from_text(text).is_none())
}

/// Each side's half points, and the text after them.
fn scores(text: &str) -> Option<(u8, u8, &str)> {
    const SCORES: [(&str, u8); 7] = [("1/2", 1), ("½", 1), ("0.5", 1), ("0,5", 1), (".5", 1), ("1", 2), ("0", 0)];
    fn score(text: &str) -> Option<(u8, &str)> {
        SCORES.iter().find_map(|&(score, points)| Some((points, text.strip_prefix(score)?)))
    }
    let (white, rest) = score(text)?;
    let (black, rest) = score(rest.trim_start_matches(' ').strip_prefix(is_dash)?.trim_start_matches(' '))?;
    Some((white, black, rest))
}

fn is_dash(sign: char) -> bool {
    matches!(sign, '-' | ':' | '‐'..='―' | '−')
}
