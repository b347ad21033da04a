//! How a game has ended.

use std::fmt;

use lossage_core::{Color, Outcome};
use lossage_engine as engine;
use lossage_notation::pgn::GameResult;

#[derive(Clone, Copy)]
pub(crate) enum Ending {
    Rules(Outcome),
    Resigned(Color),
    AgreedDraw,
    /// It is a draw if the opponent has only a king.
    OutOfTime {
        side: Color,
        is_draw: bool,
    },
}

impl Ending {
    pub(crate) fn winner(self) -> Option<Color> {
        match self {
            Self::Rules(outcome) => outcome.winner(),
            Self::Resigned(side) | Self::OutOfTime { side, is_draw: false } => Some(!side),
            Self::AgreedDraw | Self::OutOfTime { is_draw: true, .. } => None,
        }
    }

    pub(crate) fn cause(self) -> engine::Ending {
        match self {
            Self::Rules(_) => engine::Ending::Rules,
            Self::Resigned(_) | Self::AgreedDraw => engine::Ending::Judgement,
            Self::OutOfTime { .. } => engine::Ending::Time,
        }
    }

    pub(crate) fn result(self) -> GameResult {
        self.winner().map_or(GameResult::Draw, GameResult::Win)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Rules(Outcome::Checkmate { winner }) => write!(formatter, "{winner} wins by checkmate"),
            Self::Rules(draw) => write!(formatter, "{draw}"),
            Self::Resigned(side) => write!(formatter, "{side} resigns"),
            Self::AgreedDraw => formatter.write_str("Draw by agreement"),
            Self::OutOfTime { side, is_draw: false } => write!(formatter, "{side} loses on time"),
            Self::OutOfTime { side, .. } => write!(formatter, "Draw, as {side} is out of time against a bare king"),
        }?;
        write!(formatter, ", {}", self.result())
    }
}
