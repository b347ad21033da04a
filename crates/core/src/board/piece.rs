//! Colours and men.

use std::fmt;
use std::ops::Not;

use super::{Rank, indexed_enum};

indexed_enum! {
    /// One of the two players.
    Color { White; Black }
}

indexed_enum! {
    /// What a man is, whatever its colour.
    PieceKind { Pawn, Knight, Bishop, Rook, Queen; King }
}

indexed_enum! {
    /// A man of one colour.
    ///
    /// ```
    /// use lossage_core::{Color, Piece, PieceKind};
    ///
    /// let knight = Piece::new(!Color::White, PieceKind::Knight);
    /// assert_eq!((knight, knight.letter(), knight.kind().value()), (Piece::BlackKnight, 'n', 300));
    /// ```
    Piece {
        WhitePawn, BlackPawn, WhiteKnight, BlackKnight, WhiteBishop, BlackBishop,
        WhiteRook, BlackRook, WhiteQueen, BlackQueen, WhiteKing; BlackKing
    }
}

impl Color {
    /// The rank that this side's pieces start on.
    #[inline(always)]
    pub const fn back_rank(self) -> Rank {
        Rank::First.relative_to(self)
    }

    /// The change in a square's index when a pawn of this colour steps forward.
    #[inline(always)]
    pub(crate) const fn forward(self) -> i8 {
        8 - 16 * self as i8
    }
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::saturating(self.index() ^ 1)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(["White", "Black"][self.index()])
    }
}

impl PieceKind {
    /// The capital letter of English algebraic notation; `P` for a pawn.
    pub const fn letter(self) -> char {
        b"PNBRQK"[self.index()] as char
    }

    /// Reads a letter in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.letter() == letter.to_ascii_uppercase())
    }

    /// The worth in exchanges, in centipawns: 100, 300, 300, 500, 900, and 0 for the king, which is never taken.
    #[inline(always)]
    pub const fn value(self) -> i32 {
        const VALUES: &[i32; 6] = &[100, 300, 300, 500, 900, 0];
        VALUES[self.index()]
    }
}

/// The English name, in lower case.
impl fmt::Display for PieceKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(["pawn", "knight", "bishop", "rook", "queen", "king"][self.index()])
    }
}

impl Piece {
    /// The man of this colour and kind.
    #[inline(always)]
    pub const fn new(color: Color, kind: PieceKind) -> Self {
        Self::saturating(kind.index() * 2 + color.index())
    }

    /// Whose man this is.
    #[inline(always)]
    pub const fn color(self) -> Color {
        Color::saturating(self.index() & 1)
    }

    /// What this man is.
    #[inline(always)]
    pub const fn kind(self) -> PieceKind {
        PieceKind::saturating(self.index() / 2)
    }

    /// The letter in FEN: a capital for White.
    pub const fn letter(self) -> char {
        b"PpNnBbRrQqKk"[self.index()] as char
    }

    /// Reads a FEN letter.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|piece| piece.letter() == letter)
    }
}
