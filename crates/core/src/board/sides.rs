//! A set of squares for each side, in one vector register, so that one instruction does the work of both.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

use bytemuck::{Pod, Zeroable};
use wide::u64x2;

use super::{Bitboard, Color, File};

/// White's set and Black's. Forward is up the board in the first, and down it in the second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Sides(u64x2);

impl Sides {
    #[inline(always)]
    pub(crate) fn new([white, black]: [Bitboard; 2]) -> Self {
        Self(u64x2::from_array([white.bits(), black.bits()]))
    }

    #[inline(always)]
    pub(crate) fn both(set: Bitboard) -> Self {
        Self(u64x2::splat(set.bits()))
    }

    #[inline(always)]
    pub(crate) fn of(self, side: Color) -> Bitboard {
        Bitboard::from_bits(self.0.to_array()[side.index()])
    }

    #[inline(always)]
    pub(crate) fn union(self) -> Bitboard {
        self.of(Color::White) | self.of(Color::Black)
    }

    /// Each side gets the other's set.
    #[inline(always)]
    pub(crate) fn swapped(self) -> Self {
        Self::new([self.of(Color::Black), self.of(Color::White)])
    }

    /// The whole board for a side that has no square, and nothing for one that has.
    #[inline(always)]
    pub(crate) fn all_if_empty(self) -> Self {
        Self(self.0.simd_eq(u64x2::splat(0)))
    }

    /// Without its lowest square, so that it is empty unless it had several.
    #[inline(always)]
    pub(crate) fn all_but_one(self) -> Self {
        Self(self.0 & (self.0 - u64x2::splat(1)))
    }

    /// Both sets, so many squares nearer to a1.
    #[inline(always)]
    pub(crate) fn lowered(self, squares: u32) -> Self {
        Self(self.0 >> squares)
    }

    #[inline(always)]
    fn raised(self, squares: u32) -> Self {
        Self(self.0 << squares)
    }

    /// White's set of the first, and Black's of the second.
    #[inline(always)]
    fn join(white: Self, black: Self) -> Self {
        let whites = Self::new([Bitboard::FULL, Bitboard::EMPTY]);
        (white & whites) | (black & !whites)
    }

    /// One rank forward.
    #[inline(always)]
    pub(crate) fn ahead(self) -> Self {
        Self::join(self.raised(8), self.lowered(8))
    }

    #[inline(always)]
    pub(crate) fn behind(self) -> Self {
        Self::join(self.lowered(8), self.raised(8))
    }

    /// The squares to the left and to the right.
    #[inline(always)]
    pub(crate) fn beside(self) -> Self {
        (self & !Self::both(File::A.bitboard())).lowered(1) | (self & !Self::both(File::H.bitboard())).raised(1)
    }

    #[inline(always)]
    pub(crate) fn knight_leaps(self) -> Self {
        let [left, right] = [File::A.bitboard() | File::B.bitboard(), File::G.bitboard() | File::H.bitboard()];
        let far = (self & !Self::both(left)).lowered(2) | (self & !Self::both(right)).raised(2);
        self.beside().raised(16) | self.beside().lowered(16) | far.raised(8) | far.lowered(8)
    }

    #[inline(always)]
    fn up_and_down(self) -> [Self; 2] {
        let (mut up, mut down) = (self, self);
        for squares in [8, 16, 32] {
            (up, down) = (up | up.raised(squares), down | down.lowered(squares));
        }
        [up, down]
    }

    /// The squares and all those in front of them.
    #[inline(always)]
    pub(crate) fn onwards(self) -> Self {
        let [up, down] = self.up_and_down();
        Self::join(up, down)
    }

    /// The squares and all those behind them.
    #[inline(always)]
    pub(crate) fn backwards(self) -> Self {
        let [up, down] = self.up_and_down();
        Self::join(down, up)
    }
}

macro_rules! set_operator {
    ($operator:ident $method:ident, $assign:ident $assign_method:ident) => {
        impl $operator for Sides {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl $assign for Sides {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign);
set_operator!(BitOr bitor, BitOrAssign bitor_assign);

impl Not for Sides {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Square, attacks};

    #[test]
    fn each_side_moves_in_its_own_direction_and_nothing_crosses_an_edge() {
        for from in Bitboard::FULL {
            let sides = Sides::both(from.bitboard());
            for side in Color::ALL {
                let rank = |square: Square| square.rank().relative_to(side);
                let on_file = || from.file().bitboard().into_iter();
                assert_eq!(sides.beside().ahead().of(side), attacks::pawn(side, from));
                assert_eq!(sides.beside().behind().of(side), attacks::pawn(!side, from));
                assert_eq!(sides.knight_leaps().of(side), attacks::knight(from));
                assert_eq!(sides.onwards().of(side), on_file().filter(|&to| rank(to) >= rank(from)).collect());
                assert_eq!(sides.backwards().of(side), on_file().filter(|&to| rank(to) <= rank(from)).collect());
            }
        }
    }
}
