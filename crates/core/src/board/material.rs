//! What the men on the board are worth, and whether they can mate.

use super::{Bitboard, Color, PieceKind, Position};

impl Position {
    /// The worth of the men on some squares, whatever their colour, in the values of [`PieceKind::value`].
    ///
    /// ```
    /// use lossage_core::{Color, Position};
    ///
    /// let start = Position::default();
    /// assert_eq!(start.material(start.by_color(Color::White)), 3_900);
    /// ```
    #[inline(always)]
    pub fn material(&self, squares: Bitboard) -> i32 {
        let mut worth = 0;
        for kind in PieceKind::ALL {
            worth += self.material_of(kind, squares);
        }
        worth
    }

    /// The worth of a side's men besides its pawns.
    #[inline(always)]
    pub(crate) fn piece_material(&self, color: Color) -> i32 {
        self.material(self.by_color(color)) - self.material_of(PieceKind::Pawn, self.by_color(color))
    }

    #[inline(always)]
    fn material_of(&self, kind: PieceKind, squares: Bitboard) -> i32 {
        kind.value() * (self.by_kind(kind) & squares).len() as i32
    }

    /// Whether a side has anything besides its king and pawns.
    #[inline(always)]
    pub(crate) fn has_pieces(&self, color: Color) -> bool {
        (self.by_color(color) & !(self.by_kind(PieceKind::Pawn) | self.by_kind(PieceKind::King))).any()
    }

    /// Whether no series of moves can end in mate for lack of men: bare kings, one knight, or bishops of one colour.
    #[inline(always)]
    pub fn has_insufficient_material(&self) -> bool {
        if (self.by_kind(PieceKind::Pawn) | self.straight_sliders()).any() {
            return false;
        }
        let (knights, bishops) = (self.by_kind(PieceKind::Knight), self.by_kind(PieceKind::Bishop));
        let dark = bishops & Bitboard::DARK_SQUARES;
        !(knights | bishops).has_several() || (knights.is_empty() && (dark.is_empty() || dark == bishops))
    }
}
