//! How a game ended.

use std::fmt;

use lossage_core::{Color, Outcome, Position};

/// The words by which interfaces, servers and `Termination` tags tell of a fallen flag.
const TIME_WORDS: &str = "time timeout outoftime flag flags flagged";
/// The beginnings of their words for anything else off the board.
const FORFEIT_STEMS: &str =
    "forfeit disconnect connection illegal invalid false exit crash abandon stall abort infraction";

/// How a game ended. It displays in words, such as `White mates` or `Black loses on time`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Mate, or a draw by rule.
    Rules(Outcome),
    /// This side gave up.
    Resignation(Color),
    /// The players agreed on a draw.
    Agreement,
    /// Somebody judged the position as won for this side, or as drawn.
    Adjudication(Option<Color>),
    /// A flag fell.
    Time {
        /// The side whose flag it was.
        side: Color,
        /// The opponent has only a king.
        is_draw: bool,
    },
    /// This side lost off the board, as by an illegal move or a disconnection.
    Forfeit(Color),
    /// The game was broken off, with no result that says anything.
    Abandoned,
}

impl Ending {
    /// The flag of `side` falls in `position`.
    pub fn on_time(side: Color, position: &Position) -> Self {
        Self::Time { side, is_draw: !position.by_color(!side).has_several() }
    }

    /// The ending of a game that the rules did not end, from its winner and the words that came with the result.
    ///
    /// ```
    /// use lossage_core::Color::{Black, White};
    /// use lossage_play::Ending;
    ///
    /// assert_eq!(Ending::reported(Some(White), "{White wins on time}"), Ending::Time { side: Black, is_draw: false });
    /// assert_eq!(Ending::reported(Some(White), "Black disconnects"), Ending::Forfeit(Black));
    /// assert_eq!(Ending::reported(Some(White), "{Timea resigns}"), Ending::Adjudication(Some(White)));
    /// assert_eq!(Ending::reported(None, "both flags fell"), Ending::Abandoned);
    /// ```
    pub fn reported(winner: Option<Color>, reason: &str) -> Self {
        let reason = reason.to_ascii_lowercase();
        let mut words = reason.split(|letter: char| !letter.is_alphabetic());
        let is_time = words.clone().any(|word| TIME_WORDS.split(' ').any(|known| word == known));
        let is_forfeit = words.any(|word| FORFEIT_STEMS.split(' ').any(|stem| word.starts_with(stem)));
        match winner {
            _ if !is_time && !is_forfeit => Self::Adjudication(winner),
            Some(winner) if is_time => Self::Time { side: !winner, is_draw: false },
            Some(winner) => Self::Forfeit(!winner),
            None => Self::Abandoned,
        }
    }

    /// The winner, if there is one.
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Rules(outcome) => outcome.winner(),
            Self::Adjudication(winner) => winner,
            Self::Resignation(side) | Self::Forfeit(side) | Self::Time { side, is_draw: false } => Some(!side),
            Self::Agreement | Self::Time { is_draw: true, .. } | Self::Abandoned => None,
        }
    }

    /// Whether the result follows from the moves, so that something can be learnt from it.
    pub fn is_over_the_board(self) -> bool {
        !matches!(self, Self::Time { .. } | Self::Forfeit(_) | Self::Abandoned)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Rules(outcome) => outcome.fmt(formatter),
            Self::Resignation(side) => write!(formatter, "{side} resigns"),
            Self::Agreement => formatter.write_str("Draw by agreement"),
            Self::Adjudication(Some(winner)) => write!(formatter, "{winner} wins by adjudication"),
            Self::Adjudication(None) => formatter.write_str("Draw by adjudication"),
            Self::Time { side, is_draw: false } => write!(formatter, "{side} loses on time"),
            Self::Time { side, .. } => write!(formatter, "Draw, as {side} is out of time against a bare king"),
            Self::Forfeit(side) => write!(formatter, "{side} forfeits"),
            Self::Abandoned => formatter.write_str("Abandoned"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bare_king_does_not_win_on_time() {
        let position = "4k3/8/8/8/8/8/8/R3K3 w - -".parse().unwrap();
        assert_eq!(Color::ALL.map(|side| Ending::on_time(side, &position).winner()), [None, Some(Color::White)]);
    }
}
