//! A legal position, and the questions that it answers without a move being made.

use std::fmt;

use super::zobrist::StructureKeys;
use super::{Bitboard, Color, Key, Piece, PieceKind, Square, attacks};

/// A legal position: a small value that is copied to make a move.
///
/// It is read from FEN with [`str::parse`], written with [`ToString`], or checked into being from a
/// [`Setup`](super::Setup). The default is the standard start.
///
/// ```
/// use lossage_core::Position;
///
/// let start = Position::default();
/// let next = start.after(start.parse_coordinates("e2e4")?);
/// assert_eq!(next.to_string(), "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Position {
    pub(super) kinds: [Bitboard; 6],
    pub(super) colors: [Bitboard; 2],
    pub(super) men: [Option<Piece>; 64],
    pub(super) key: Key,
    pub(super) structure: StructureKeys,
    pub(super) checkers: Bitboard,
    /// The men of the side to move that are pinned to its king.
    pub(super) pinned: Bitboard,
    pub(super) castling_rooks: Bitboard,
    pub(super) fullmove_number: u32,
    pub(super) halfmove_clock: u16,
    /// Set only when the capture is legal, so that equal positions have equal keys.
    pub(super) en_passant: Option<Square>,
    pub(super) side_to_move: Color,
}

impl Position {
    /// Whose turn it is.
    #[inline(always)]
    pub const fn side_to_move(&self) -> Color {
        self.side_to_move
    }

    /// The man on a square.
    #[inline(always)]
    pub const fn piece_at(&self, square: Square) -> Option<Piece> {
        self.men[square.index()]
    }

    #[inline(always)]
    pub(crate) const fn board(&self) -> &[Option<Piece>; 64] {
        &self.men
    }

    /// All men of one colour.
    #[inline(always)]
    pub const fn by_color(&self, color: Color) -> Bitboard {
        self.colors[color.index()]
    }

    /// All men of one kind.
    #[inline(always)]
    pub const fn by_kind(&self, kind: PieceKind) -> Bitboard {
        self.kinds[kind.index()]
    }

    /// The men of one colour and kind.
    #[inline(always)]
    pub fn pieces(&self, color: Color, kind: PieceKind) -> Bitboard {
        self.by_color(color) & self.by_kind(kind)
    }

    /// All men.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.colors[0] | self.colors[1]
    }

    /// Where a side's king stands.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        self.pieces(color, PieceKind::King).lowest()
    }

    /// The men that give check.
    #[inline(always)]
    pub const fn checkers(&self) -> Bitboard {
        self.checkers
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub const fn in_check(&self) -> bool {
        self.checkers.any()
    }

    /// The square that a pawn may go to en passant, if that capture is legal.
    #[inline(always)]
    pub const fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// The plies since the last capture or pawn move.
    #[inline(always)]
    pub const fn halfmove_clock(&self) -> u16 {
        self.halfmove_clock
    }

    /// The number of the move in progress, from 1.
    pub const fn fullmove_number(&self) -> u32 {
        self.fullmove_number
    }

    /// The hash, which is equal for positions that count as a repetition.
    #[inline(always)]
    pub const fn key(&self) -> Key {
        self.key
    }

    #[inline(always)]
    pub(crate) const fn structure(&self) -> StructureKeys {
        self.structure
    }

    /// The bishops and queens of both sides.
    #[inline(always)]
    pub fn diagonal_sliders(&self) -> Bitboard {
        self.by_kind(PieceKind::Bishop) | self.by_kind(PieceKind::Queen)
    }

    /// The rooks and queens of both sides.
    #[inline(always)]
    pub fn straight_sliders(&self) -> Bitboard {
        self.by_kind(PieceKind::Rook) | self.by_kind(PieceKind::Queen)
    }

    /// The men of both sides that would attack `square` if only the men on `occupied` were on the board.
    #[inline(always)]
    pub fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        occupied
            & (attacks::pawn(Color::Black, square) & self.pieces(Color::White, PieceKind::Pawn)
                | attacks::pawn(Color::White, square) & self.pieces(Color::Black, PieceKind::Pawn)
                | attacks::knight(square) & self.by_kind(PieceKind::Knight)
                | attacks::king(square) & self.by_kind(PieceKind::King)
                | attacks::bishop(square, occupied) & self.diagonal_sliders()
                | attacks::rook(square, occupied) & self.straight_sliders())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
