//! The `position` command.

use lossage_core::{CastlingStyle, FenError, Game, PlayError, Position};
use vampirc_uci::UciMove;

/// A position as the interface describes it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Placement {
    /// None for the standard start.
    pub(crate) fen: Option<String>,
    pub(crate) moves: Vec<UciMove>,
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
    Illegal { mv: UciMove, number: usize },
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
        for (&mv, number) in self.moves.iter().zip(1..) {
            let legal = game.position().parse_coordinates(&mv.to_string());
            game.play(legal.map_err(|_| PositionError::Illegal { mv, number })?)?;
        }
        Ok(Placed { game, rights_dropped })
    }
}
