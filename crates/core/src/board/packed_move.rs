//! The 16-bit move.

use std::fmt;
use std::num::NonZeroU16;

use super::{CastlingSide, CastlingStyle, PieceKind, Square};

/// A move in 16 bits: from, to and a flag. Castling goes from the king's square to its rook's.
///
/// Moves come from a [`Position`](super::Position), which can also [describe](super::Position::describe) them in full.
///
/// ```
/// use lossage_core::{PieceKind, Position, Square};
///
/// let position: Position = "1r2k3/P7/8/8/8/8/8/4K3 w - -".parse()?;
/// let mv = position.parse_coordinates("a7b8q")?;
/// assert_eq!((mv.to(), mv.is_capture(), mv.promotion()), (Square::B8, true, Some(PieceKind::Queen)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU16);

/// The top four bits of a move. No flag is zero, so `Option<Move>` needs no more room than a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Flag(u16);

impl Flag {
    pub(crate) const QUIET: Self = Self(1);
    pub(crate) const DOUBLE_PUSH: Self = Self(2);
    pub(crate) const CASTLING: Self = Self(3);
    pub(crate) const CAPTURE: Self = Self(5);
    pub(crate) const EN_PASSANT: Self = Self(6);
    const CAPTURE_BIT: u16 = 4;
    const PROMOTION_BIT: u16 = 8;

    #[inline(always)]
    pub(crate) const fn plain(captures: bool) -> Self {
        Self(Self::QUIET.0 + Self::CAPTURE_BIT * captures as u16)
    }

    #[inline(always)]
    pub(crate) const fn promotion(kind: PieceKind, captures: bool) -> Self {
        Self(Self::PROMOTION_BIT + Self::CAPTURE_BIT * captures as u16 + kind as u16 - 1)
    }
}

impl Move {
    /// Fills slots that hold no move yet.
    pub(crate) const PLACEHOLDER: Self = Self(NonZeroU16::MAX);

    #[inline(always)]
    pub(crate) const fn new(from: Square, to: Square, flag: Flag) -> Self {
        match NonZeroU16::new(from.index() as u16 | (to.index() as u16) << 6 | flag.0 << 12) {
            Some(bits) => Self(bits),
            None => Self::PLACEHOLDER,
        }
    }

    #[inline(always)]
    pub(crate) fn from_bits(bits: u16) -> Option<Self> {
        NonZeroU16::new(bits).map(Self)
    }

    #[inline(always)]
    pub(crate) const fn bits(self) -> u16 {
        self.0.get()
    }

    #[inline(always)]
    pub(crate) const fn flag(self) -> Flag {
        Flag(self.bits() >> 12)
    }

    /// The square that the man leaves.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::wrapping(self.bits() as usize)
    }

    /// The square that the man goes to; in castling, the square of the rook.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::wrapping(self.bits() as usize >> 6)
    }

    /// What a pawn becomes.
    #[inline(always)]
    pub const fn promotion(self) -> Option<PieceKind> {
        if self.flag().0 & Flag::PROMOTION_BIT == 0 {
            None
        } else {
            Some(PieceKind::saturating((self.flag().0 & 3) as usize + 1))
        }
    }

    /// Whether a man is taken, en passant included.
    #[inline(always)]
    pub const fn is_capture(self) -> bool {
        self.flag().0 & Flag::CAPTURE_BIT != 0
    }

    /// Whether the material stays as it is: neither a capture nor a promotion.
    #[inline(always)]
    pub const fn is_quiet(self) -> bool {
        self.flag().0 < Flag::CAPTURE_BIT
    }

    /// Whether this is an en passant capture.
    #[inline(always)]
    pub const fn is_en_passant(self) -> bool {
        self.flag().0 == Flag::EN_PASSANT.0
    }

    /// The side that the king castles to, if it does.
    #[inline(always)]
    pub const fn castling(self) -> Option<CastlingSide> {
        if self.flag().0 == Flag::CASTLING.0 { Some(CastlingSide::towards(self.from(), self.to())) } else { None }
    }

    /// The square of the man that a capture takes.
    #[inline(always)]
    pub(crate) const fn victim_square(self) -> Square {
        if self.is_en_passant() { Square::wrapping(self.to().index() ^ 8) } else { self.to() }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.coordinates(CastlingStyle::Chess960))
    }
}
