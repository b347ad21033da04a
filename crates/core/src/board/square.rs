//! Files, ranks and squares.

use std::fmt;

use super::{Bitboard, Color, indexed_enum};

indexed_enum! {
    /// A column of the board.
    File { A, B, C, D, E, F, G; H }
}

indexed_enum! {
    /// A row of the board, counted from White's side.
    Rank { First, Second, Third, Fourth, Fifth, Sixth, Seventh; Eighth }
}

impl File {
    /// The letter, `a` to `h`.
    pub const fn letter(self) -> char {
        (b'a' + self as u8) as char
    }

    /// Reads a lower-case letter.
    #[inline]
    pub const fn from_letter(letter: char) -> Option<Self> {
        Self::from_index((letter as usize).wrapping_sub('a' as usize))
    }

    /// The eight squares of the file.
    #[inline(always)]
    pub const fn bitboard(self) -> Bitboard {
        Bitboard::from_bits(0x0101_0101_0101_0101 << self.index())
    }
}

impl Rank {
    /// The digit, `1` to `8`.
    pub const fn digit(self) -> char {
        (b'1' + self as u8) as char
    }

    /// Reads a digit.
    #[inline]
    pub const fn from_digit(digit: char) -> Option<Self> {
        Self::from_index((digit as usize).wrapping_sub('1' as usize))
    }

    /// This rank as counted from the side of `color`.
    #[inline(always)]
    pub const fn relative_to(self, color: Color) -> Self {
        Self::saturating(self.index() ^ (7 * color.index()))
    }

    /// The eight squares of the rank.
    #[inline(always)]
    pub const fn bitboard(self) -> Bitboard {
        Bitboard::from_bits(0xff << (8 * self.index()))
    }
}

/// A square of the board.
///
/// ```
/// use lossage_core::{File, Rank, Square};
///
/// assert_eq!(Square::from_name("e4"), Some(Square::new(File::E, Rank::Fourth)));
/// assert_eq!(Square::E4.to_string(), "e4");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

macro_rules! name_squares {
    ($index:expr;) => {};
    ($index:expr; $name:ident $($rest:ident)*) => {
        #[allow(missing_docs)]
        pub const $name: Self = Self($index);
        name_squares!(Self::$name.0 + 1; $($rest)*);
    };
}

impl Square {
    name_squares!(0;
        A1 B1 C1 D1 E1 F1 G1 H1 A2 B2 C2 D2 E2 F2 G2 H2 A3 B3 C3 D3 E3 F3 G3 H3 A4 B4 C4 D4 E4 F4 G4 H4
        A5 B5 C5 D5 E5 F5 G5 H5 A6 B6 C6 D6 E6 F6 G6 H6 A7 B7 C7 D7 E7 F7 G7 H7 A8 B8 C8 D8 E8 F8 G8 H8
    );

    /// The square where a file and a rank cross.
    #[inline(always)]
    pub const fn new(file: File, rank: Rank) -> Self {
        Self(rank as u8 * 8 + file as u8)
    }

    /// The square with this index: a1 is 0, b1 is 1 and h8 is 63.
    #[inline(always)]
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < 64 { Some(Self(index as u8)) } else { None }
    }

    #[inline(always)]
    pub(crate) const fn wrapping(index: usize) -> Self {
        Self(index as u8 & 63)
    }

    /// Reads a name such as `e4`.
    pub fn from_name(name: &str) -> Option<Self> {
        let &[file, rank] = name.as_bytes() else { return None };
        Some(Self::new(File::from_letter(file.into())?, Rank::from_digit(rank.into())?))
    }

    /// The inverse of [`Self::from_index`].
    #[inline(always)]
    pub const fn index(self) -> usize {
        // The mask spares every table lookup its bounds check.
        self.0 as usize & 63
    }

    /// The file of this square.
    #[inline(always)]
    pub const fn file(self) -> File {
        File::saturating(self.index() % 8)
    }

    /// The rank of this square.
    #[inline(always)]
    pub const fn rank(self) -> Rank {
        Rank::saturating(self.index() / 8)
    }

    /// The set of this square alone.
    #[inline(always)]
    pub const fn bitboard(self) -> Bitboard {
        Bitboard::from_bits(1 << self.index())
    }

    /// This square with its rank counted from the side of `color`.
    #[inline(always)]
    pub const fn relative_to(self, color: Color) -> Self {
        Self(self.0 ^ (56 * color as u8))
    }

    /// The square so many files and ranks away, if it is on the board.
    pub const fn offset(self, files: i8, ranks: i8) -> Option<Self> {
        let (file, rank) = (self.file() as i32 + files as i32, self.rank() as i32 + ranks as i32);
        if 0 <= file && file < 8 && 0 <= rank && rank < 8 { Some(Self((rank * 8 + file) as u8)) } else { None }
    }

    #[inline(always)]
    pub(crate) const fn shifted(self, step: i8) -> Self {
        Self(self.0.wrapping_add_signed(step) & 63)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.file().letter(), self.rank().digit())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
