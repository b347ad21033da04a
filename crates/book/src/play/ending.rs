//! How a game ended, as far as a book cares.

use lossage_core::{Color, Outcome};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// This side won on the board, or by resignation or adjudication.
    Won(Color),
    /// It was drawn.
    Drawn,
    /// It teaches nothing: it was lost on time or by disconnection, or left unfinished.
    Void,
    /// Nobody said, as under UCI. The last scores decide.
    Untold,
}

/// A way to lose that says nothing about the moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Forfeit {
    /// A flag fell.
    Time,
    /// Something off the board, such as a disconnection or an illegal move.
    Other,
}

impl Forfeit {
    /// Reads the reason for a result, in the words that interfaces, servers and `Termination` tags choose.
    ///
    /// ```
    /// use lossage_book::Forfeit;
    ///
    /// assert_eq!(Forfeit::named_in("{White wins on time}"), Some(Forfeit::Time));
    /// assert_eq!(Forfeit::named_in("Black disconnects"), Some(Forfeit::Other));
    /// assert_eq!(Forfeit::named_in("{Timea resigns}"), None);
    /// ```
    pub fn named_in(reason: &str) -> Option<Self> {
        const TIME: [&str; 6] = ["time", "timeout", "outoftime", "flag", "flags", "flagged"];
        const OTHER_STEMS: [&str; 12] = [
            "forfeit",
            "disconnect",
            "connection",
            "illegal",
            "invalid",
            "false",
            "exit",
            "crash",
            "abandon",
            "stall",
            "abort",
            "infraction",
        ];
        let reason = reason.to_ascii_lowercase();
        let mut words = reason.split(|letter: char| !letter.is_alphabetic());
        if words.clone().any(|word| TIME.contains(&word)) {
            return Some(Self::Time);
        }
        words.any(|word| OTHER_STEMS.iter().any(|stem| word.starts_with(stem))).then_some(Self::Other)
    }
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        outcome.winner().map_or(Self::Drawn, Self::Won)
    }
}
