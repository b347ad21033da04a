//! The ways in which a game of a match ends.

use std::fmt;
use std::time::Duration;

use lossage_core::{Color, Outcome, Position};
use lossage_notation::pgn::GameResult;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Rule(Outcome),
    Adjudicated(GameResult),
    Resignation(Color),
    Forfeit(Color, Offence),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Offence {
    /// The move came this much too late.
    Time(Duration),
    IllegalMove(String),
    Crash,
    /// No answer came, even to an order to move.
    Hang,
}

impl Offence {
    pub(super) const CAUSES: [&str; 4] = ["time", "illegal move", "crash", "hang"];

    /// The place of this offence in [`Self::CAUSES`].
    pub(super) fn cause(&self) -> usize {
        match self {
            Self::Time(_) => 0,
            Self::IllegalMove(_) => 1,
            Self::Crash => 2,
            Self::Hang => 3,
        }
    }
}

impl Ending {
    /// The result of a game that ended so in `position`.
    pub(super) fn result(&self, position: &Position) -> GameResult {
        match *self {
            Self::Rule(outcome) => outcome.into(),
            Self::Adjudicated(result) => result,
            // A bare king does not win on time.
            Self::Forfeit(offender, Offence::Time(_)) if position.by_color(!offender).len() == 1 => GameResult::Draw,
            Self::Resignation(loser) | Self::Forfeit(loser, _) => GameResult::Win(!loser),
        }
    }

    /// The value of PGN's `Termination` tag.
    pub(super) fn termination(&self) -> &'static str {
        match self {
            Self::Rule(_) | Self::Resignation(_) => "normal",
            Self::Adjudicated(_) => "adjudication",
            Self::Forfeit(_, Offence::Time(_)) => "time forfeit",
            Self::Forfeit(_, Offence::IllegalMove(_)) => "rules infraction",
            Self::Forfeit(_, Offence::Crash | Offence::Hang) => "abandoned",
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rule(outcome) => outcome.fmt(formatter),
            Self::Adjudicated(GameResult::Win(winner)) => write!(formatter, "{winner} wins by adjudication"),
            Self::Adjudicated(_) => formatter.write_str("Draw by adjudication"),
            Self::Resignation(side) => write!(formatter, "{side} resigns"),
            Self::Forfeit(side, Offence::Time(late)) => write!(formatter, "{side} oversteps the time by {late:.1?}"),
            Self::Forfeit(side, Offence::IllegalMove(text)) => {
                write!(formatter, "{side} plays the illegal move \"{:.20}\"", text.escape_debug().to_string())
            }
            Self::Forfeit(side, Offence::Crash) => write!(formatter, "{side} crashes"),
            Self::Forfeit(side, Offence::Hang) => write!(formatter, "{side} hangs"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bare_king_wins_by_any_forfeit_but_time() {
        let position: Position = "4k3/8/8/8/8/8/8/R3K3 w - -".parse().unwrap();
        let late = Offence::Time(Duration::from_millis(1));
        assert_eq!(Ending::Forfeit(Color::White, late.clone()).result(&position), GameResult::Draw);
        assert_eq!(Ending::Forfeit(Color::Black, late).result(&position), GameResult::Win(Color::White));
        assert_eq!(Ending::Forfeit(Color::White, Offence::Crash).result(&position), GameResult::Win(Color::Black));
    }
}
