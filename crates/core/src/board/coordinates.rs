//! Moves written as two squares, as engine protocols do: `e2e4`, `e7e8q`.

use std::fmt;

use super::{Move, PieceKind, Position, Square};

/// How castling is written in coordinates.
///
/// ```
/// use lossage_core::{CastlingSide, CastlingStyle, Position};
///
/// let castling = "4k3/8/8/8/8/8/8/4K2R w K -".parse::<Position>()?.parse_coordinates("e1g1")?;
/// assert_eq!(castling.castling(), Some(CastlingSide::Kingside));
/// assert_eq!(castling.coordinates(CastlingStyle::Chess960).to_string(), "e1h1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CastlingStyle {
    /// The king's two squares, `e1g1`. Where the king or the rook is off its standard square that could name another
    /// move, so the Chess960 form is used.
    #[default]
    Standard,
    /// The king takes its own rook, `e1h1`.
    Chess960,
}

/// Why a text names no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum CoordinatesError {
    #[error("not a move in coordinates, such as e2e4 or e7e8q")]
    Malformed,
    #[error("not a legal move")]
    Illegal,
}

impl Move {
    /// The move in coordinates.
    pub fn coordinates(self, style: CastlingStyle) -> impl fmt::Display {
        fmt::from_fn(move |formatter| {
            write!(formatter, "{}{}", self.from(), self.written_destination(style))?;
            self.promotion().map_or(Ok(()), |kind| write!(formatter, "{}", kind.letter().to_ascii_lowercase()))
        })
    }

    fn written_destination(self, style: CastlingStyle) -> Square {
        use super::File::{A, E, H};
        match (self.castling(), style, self.from().file(), self.to().file()) {
            (Some(side), CastlingStyle::Standard, E, A | H) => side.king_destination(self.from().rank()),
            _ => self.to(),
        }
    }
}

impl Position {
    /// Finds the legal move written in coordinates, in either case and either [`CastlingStyle`].
    ///
    /// # Errors
    /// The text is not two squares and an optional promotion, or names no legal move.
    pub fn parse_coordinates(&self, text: &str) -> Result<Move, CoordinatesError> {
        let (from, to, promotion) = split(text).ok_or(CoordinatesError::Malformed)?;
        let fits = |mv: &Move| {
            (mv.from(), mv.promotion()) == (from, promotion)
                && (mv.to() == to || mv.written_destination(CastlingStyle::Standard) == to)
        };
        self.legal_moves().iter().copied().find(fits).ok_or(CoordinatesError::Illegal)
    }
}

fn split(text: &str) -> Option<(Square, Square, Option<PieceKind>)> {
    let text = text.to_ascii_lowercase();
    let promotion = match text.as_bytes().get(4..)? {
        [] => None,
        &[letter] => Some(PieceKind::from_letter(letter.into())?),
        _ => return None,
    };
    Some((Square::from_name(text.get(..2)?)?, Square::from_name(text.get(2..4)?)?, promotion))
}
