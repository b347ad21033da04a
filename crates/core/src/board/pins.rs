//! Pins to the king, and the checks that are found on the same lines.

use super::{Bitboard, Color, PieceKind, Position, Square, attacks};

/// One side's men that are pinned to their king. Each pinned man is either frozen or restricted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pins {
    /// The men that alone stand between their king and an enemy slider.
    pub pinned: Bitboard,
    /// Pinned along a line that the man cannot move on.
    pub frozen: Bitboard,
    /// Pinned along a line that the man can move on. For a pawn that is a file or a diagonal.
    pub restricted: Bitboard,
}

impl Position {
    /// The pinned men of either side.
    ///
    /// ```
    /// use lossage_core::{Color, Position, Square};
    ///
    /// let position: Position = "4r1k1/8/8/8/1b6/2N5/4R3/4K3 w - -".parse()?;
    /// let pins = position.pins(Color::White);
    /// assert_eq!((pins.frozen, pins.restricted), (Square::C3.bitboard(), Square::E2.bitboard()));
    /// # Ok::<(), lossage_core::FenError>(())
    /// ```
    #[inline(always)]
    pub fn pins(&self, color: Color) -> Pins {
        let king = self.king(color);
        let pinned = if color == self.side_to_move { self.pinned } else { self.look_from_king(color, king).0 };
        let restricted = pinned
            & (self.diagonal_sliders() & attacks::diagonal_rays(king)
                | self.straight_sliders() & attacks::straight_rays(king)
                | self.by_kind(PieceKind::Pawn) & !king.rank().bitboard());
        Pins { pinned, frozen: pinned ^ restricted, restricted }
    }

    /// The pinned men of `color`, and the sliders that check its king.
    #[inline(always)]
    fn look_from_king(&self, color: Color, king: Square) -> (Bitboard, Bitboard) {
        let aimed = self.by_color(!color)
            & (self.diagonal_sliders() & attacks::diagonal_rays(king)
                | self.straight_sliders() & attacks::straight_rays(king));
        let (mut shields, mut checkers) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for slider in aimed {
            let blockers = attacks::between(king, slider) & self.occupied();
            checkers |= if blockers.is_empty() { slider.bitboard() } else { Bitboard::EMPTY };
            shields |= if blockers.has_several() { Bitboard::EMPTY } else { blockers };
        }
        (shields & self.by_color(color), checkers)
    }

    #[inline(always)]
    pub(super) fn find_checks_and_pins(&mut self) {
        let us = self.side_to_move;
        let king = self.king(us);
        let (pinned, sliders) = self.look_from_king(us, king);
        let steppers = attacks::knight(king) & self.by_kind(PieceKind::Knight)
            | attacks::pawn(us, king) & self.by_kind(PieceKind::Pawn);
        self.pinned = pinned;
        self.checkers = sliders | steppers & self.by_color(!us);
    }
}
