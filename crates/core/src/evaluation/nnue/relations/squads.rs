//! The attacks of all the pieces at once, each in a lane of a vector. A loop over them would end unpredictably.

use bytemuck::must_cast;

use super::Men;
use crate::PieceKind::{Bishop, King, Knight, Queen, Rook};
use crate::board::fills::{attacks_by_line, knight_leaps};
use crate::board::sides::Sides;
use crate::{Bitboard, PieceKind};

/// The places of a squad are two for the knights, bishops or rooks, and then these.
pub(super) const QUEEN: usize = 2;
pub(super) const KING: usize = 3;
const LANES: usize = 2 * (KING + 1);

/// Something for each place.
type Places = [Sides; KING + 1];

/// Up to two knights, bishops and rooks of each side, a queen and the king. Only promotions call for a second squad.
pub(super) struct Squad {
    /// The knights, the bishops and the rooks, each followed by the queen and the king.
    pub(super) men: [Places; 3],
    /// What a knight would attack from where the first of those stand.
    pub(super) leaps: Places,
    /// What the second attack on each diagonal, and the third on the rank and the file.
    pub(super) lines: [Places; 4],
}

impl Squad {
    #[inline(always)]
    pub(super) fn first(men: &Men) -> Self {
        Self::among(men, Bitboard::FULL)
    }

    /// Out of line, since few positions need one.
    #[cold]
    #[inline(never)]
    fn later(men: &Men, left: Bitboard) -> Self {
        Self::among(men, left)
    }

    #[inline(always)]
    fn among(men: &Men, left: Bitboard) -> Self {
        let [white, black] = [(men.colors[0] & left).bits(), (men.colors[1] & left).bits()];
        let (all, empty) = (|kind: PieceKind| men.kinds[kind.index()].bits(), !men.occupied().bits());
        let [knights, bishops, rooks, queens, kings] = [all(Knight), all(Bishop), all(Rook), all(Queen), all(King)];
        let (mut from, mut leaps, mut lines) = ([[0; LANES]; 3], [0; LANES], [[0; LANES]; 4]);
        for lane in 0..LANES {
            let (place, own) = (lane / 2, if lane % 2 == 0 { white } else { black });
            let one_of = |pieces: u64| {
                let kind = match place {
                    QUEEN => queens,
                    KING => kings,
                    _ => pieces,
                };
                // The second place passes over the lowest man.
                let set = own & kind & (own & kind).wrapping_sub(u64::from(place == 1));
                set & set.wrapping_neg()
            };
            let (knight, bishop, rook) = (one_of(knights), one_of(bishops), one_of(rooks));
            (from[0][lane], from[1][lane], from[2][lane]) = (knight, bishop, rook);
            leaps[lane] = knight_leaps(knight);
            [lines[0][lane], lines[1][lane], lines[2][lane], lines[3][lane]] = attacks_by_line(bishop, rook, empty);
        }
        Self { men: must_cast(from), leaps: must_cast(leaps), lines: must_cast(lines) }
    }

    /// Hands over this squad, which must be the first, and any others.
    #[inline(always)]
    pub(super) fn for_each(&self, men: &Men, mut take: impl FnMut(&Self)) {
        take(self);
        let mut left = men.pieces() & !self.pieces();
        while left.any() {
            let squad = Self::later(men, left);
            take(&squad);
            left &= !squad.pieces();
        }
    }

    #[inline(always)]
    fn pieces(&self) -> Bitboard {
        let [knights, bishops, rooks] = &self.men;
        (knights[0] | knights[1] | bishops[0] | bishops[1] | rooks[0] | rooks[1] | rooks[QUEEN]).union()
    }

    #[inline(always)]
    pub(super) fn diagonal(&self, place: usize) -> Sides {
        self.lines[0][place] | self.lines[1][place]
    }

    #[inline(always)]
    pub(super) fn straight(&self, place: usize) -> Sides {
        self.lines[2][place] | self.lines[3][place]
    }
}
