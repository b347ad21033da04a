//! Moves spelt out in full.

use super::{CastlingSide, Move, Piece, PieceKind, Position, Square};

/// What sort of move a move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MoveKind {
    /// A step to a vacant square.
    Quiet,
    /// A capture on the destination.
    Capture,
    /// Castling to this side.
    Castling(CastlingSide),
    /// A pawn's capture of a pawn that has just passed it.
    EnPassant,
    /// A promotion to this kind, with or without a capture.
    Promotion(PieceKind),
}

/// Everything about a move, with no need for its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct DescribedMove {
    /// Where the man stood.
    pub from: Square,
    /// Where it ends up; in castling, the king's new square.
    pub to: Square,
    /// The man that moves.
    pub piece: Piece,
    /// The man that is taken.
    pub captured: Option<Piece>,
    /// The sort of move.
    pub kind: MoveKind,
}

impl Position {
    /// Describes a legal move of this position.
    ///
    /// ```
    /// use lossage_core::{MoveKind, Piece, Position};
    ///
    /// let position: Position = "4k3/8/8/3pP3/8/8/8/4K3 w - d6".parse()?;
    /// let described = position.describe(position.parse_coordinates("e5d6")?);
    /// assert_eq!((described.kind, described.captured), (MoveKind::EnPassant, Some(Piece::BlackPawn)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn describe(&self, mv: Move) -> DescribedMove {
        let kind = match (mv.castling(), mv.promotion()) {
            (Some(side), _) => MoveKind::Castling(side),
            (_, Some(kind)) => MoveKind::Promotion(kind),
            _ if mv.is_en_passant() => MoveKind::EnPassant,
            _ if mv.is_capture() => MoveKind::Capture,
            _ => MoveKind::Quiet,
        };
        DescribedMove {
            from: mv.from(),
            to: mv.castling().map_or(mv.to(), |side| side.king_destination(mv.from().rank())),
            piece: self.mover(mv),
            captured: self.victim(mv),
            kind,
        }
    }

    /// The man that a legal move moves.
    #[inline(always)]
    pub(crate) fn mover(&self, mv: Move) -> Piece {
        self.piece_at(mv.from()).unwrap_or(Piece::BlackKing)
    }

    /// The man that a legal move takes.
    #[inline(always)]
    pub(crate) fn victim(&self, mv: Move) -> Option<Piece> {
        if mv.is_capture() { self.piece_at(mv.victim_square()) } else { None }
    }
}
