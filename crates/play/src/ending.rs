//! How a game ended.

use std::fmt;

use lossage_core::{Color, Outcome, Position};

/// The phrases, or their beginnings, by which interfaces, servers and `Termination` tags tell of a fallen flag.
const TIME_PHRASES: &str =
    "on time|by time|out of time|time forfeit |time out|time expired|timeout|outoftime|oversteps|flag |flags|flagged";
/// Those for anything else off the board.
const FORFEIT_PHRASES: &str = "forfeit|disconnect|connection|illegal|invalid|false |exit|crash|abandon|stall|abort|\
    infraction|left the game|death|emergency|unterminated";
/// The last words of a reason that lies on the board.
const BOARD_WORDS: [&str; 6] = ["resigns", "resigned", "resignation", "mates", "checkmate", "checkmated"];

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
        // A player's name may hold any word. It stands before "won", "wins" or one of the words for the board.
        let reason = reason.to_lowercase().replace([',', ':', '(', ')'], " ");
        let words = reason.rsplit(" won ").next().unwrap_or_default().split_whitespace();
        let words: Vec<_> = words.map(|word| word.trim_matches(|letter: char| !letter.is_alphanumeric())).collect();
        let words = match &words[..] {
            [.., last] if BOARD_WORDS.contains(last) && !words.contains(&"claim") => &[],
            [_, "wins", how @ ..] | how => how,
        };
        let text = format!(" {} ", words.join(" "));
        let has = |phrases: &str| phrases.split('|').any(|phrase| text.contains(&format!(" {phrase}")));
        let (is_time, is_forfeit) = (words == ["time"] || has(TIME_PHRASES), has(FORFEIT_PHRASES));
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
    fn reasons_are_read_and_names_are_not() {
        let time = "Time forfeit|time|anna won on time|Checkmate won on time|{White wins on time.}|Black's flag fell|\
            Resigns forfeits on time|+0.31/12 0.1s, Black loses on time|White wins by timeout";
        let forfeit = "Abandoned|Rules infraction|unterminated|death|emergency|Time_Bandit won - game abandoned|\
            Time forfeits by disconnection|{False win claim: 'Black mates'}|Black makes an illegal move: e2e5|\
            Black's connection stalls|Black left the game.";
        let board = "|Normal|adjudication|Time_Bandit won by checkmate|Out of Time won by resignation|{Timeout resigns}|\
            {Illegal checkmated}|Stallone wins|Crash wins by adjudication|A blunder in time trouble";
        for (reasons, ending) in [
            (time, Ending::Time { side: Color::Black, is_draw: false }),
            (forfeit, Ending::Forfeit(Color::Black)),
            (board, Ending::Adjudication(Some(Color::White))),
        ] {
            for reason in reasons.split('|') {
                assert_eq!(Ending::reported(Some(Color::White), reason), ending, "{reason}");
            }
        }
    }

    #[test]
    fn a_bare_king_does_not_win_on_time() {
        let position = "4k3/8/8/8/8/8/8/R3K3 w - -".parse().unwrap();
        assert_eq!(Color::ALL.map(|side| Ending::on_time(side, &position).winner()), [None, Some(Color::White)]);
    }
}
