//! The `position` command.

use std::iter;

use lossage_core::{CastlingStyle, FenError, Game, PlayError, Position};
use vampirc_uci::UciMove;

pub(crate) const NULL_MOVE: &str = "0000";

/// A position as the interface describes it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Placement {
    /// None for the standard start.
    pub(crate) fen: Option<String>,
    /// The moves, in runs with a null move between each two.
    pub(crate) runs: Vec<Vec<UciMove>>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum PositionError {
    #[error("it begins with neither startpos nor fen")]
    NoOrigin,
    #[error("the word \"moves\" must come before the moves")]
    MovesUnannounced,
    #[error("\"{0}\" is not a move such as e2e4 or e7e8q")]
    NotAMove(String),
    #[error("{mv}, move {number} of the list, is illegal")]
    Illegal { mv: String, number: usize },
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Play(#[from] PlayError),
}

/// A game, and whether it lost castling rights that only Chess960 has.
pub(crate) struct Placed {
    pub(crate) game: Game,
    pub(crate) rights_dropped: bool,
}

impl Placement {
    pub(crate) fn place(&self, style: CastlingStyle) -> Result<Placed, PositionError> {
        let start: Position = self.fen.as_deref().map(str::parse).transpose()?.unwrap_or_default();
        let rights_dropped = style == CastlingStyle::Standard && start.has_chess960_castling();
        let mut game = Game::new(if rights_dropped { start.without_chess960_castling() } else { start });
        let plies = self.runs.iter().flat_map(|run| iter::once(None).chain(run.iter().map(Some))).skip(1);
        for (ply, number) in plies.zip(1..) {
            if number > Game::MAX_PLIES {
                return Err(PlayError::TooLong.into());
            }
            let text = ply.map_or_else(|| NULL_MOVE.to_owned(), ToString::to_string);
            let illegal = || PositionError::Illegal { mv: text.clone(), number };
            match ply {
                Some(_) => game.play(game.position().parse_coordinates(&text).map_err(|_| illegal())?)?,
                None => game.pass().map_err(|_| illegal())?,
            }
        }
        Ok(Placed { game, rights_dropped })
    }
}
