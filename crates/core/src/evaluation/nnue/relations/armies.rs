//! The men of both sides, what each kind of them attacks, and their mobility.

use super::{Term, Terms};
use crate::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::{Bitboard, Color, PieceKind, Position, Square, attacks};

/// The men on a board. The trainer keeps no more of a position than this.
#[derive(Clone, Copy, Default)]
pub struct Men {
    /// By kind.
    pub kinds: [Bitboard; 6],
    /// By colour.
    pub colors: [Bitboard; 2],
}

impl Men {
    #[inline(always)]
    pub(crate) fn of(position: &Position) -> Self {
        Self {
            kinds: PieceKind::ALL.map(|kind| position.by_kind(kind)),
            colors: Color::ALL.map(|color| position.by_color(color)),
        }
    }
}

/// One side's men, and the squares that they attack.
pub(super) struct Army<'a> {
    pub(super) color: Color,
    pub(super) men: Bitboard,
    kinds: &'a [Bitboard; 6],
    pub(super) attacks: [Bitboard; 6],
    pub(super) attacked: Bitboard,
    pub(super) attacked_twice: Bitboard,
}

impl<'a> Army<'a> {
    /// An army of which only the pawns and the king attack so far. Both sides deploy their pieces from the least up.
    #[inline(always)]
    pub(super) fn new(men: &'a Men, color: Color) -> Self {
        let own = men.colors[color.index()];
        let by_pawns = attacks::pawns(color, men.kinds[Pawn.index()] & own);
        let by_king = attacks::king((men.kinds[King.index()] & own).lowest());
        let none = Bitboard::EMPTY;
        Self {
            color,
            men: own,
            kinds: &men.kinds,
            attacks: [by_pawns, none, none, none, none, by_king],
            attacked: by_pawns | by_king,
            attacked_twice: by_pawns & by_king,
        }
    }

    #[inline(always)]
    pub(super) fn deploy_minors(&mut self, them: &Self, terms: &mut impl Terms) {
        let useful = self.useful(them.by(Pawn));
        for from in self.all(Knight) {
            terms.count(self.color, Term::KnightMobility, self.attack(Knight, attacks::knight(from)) & useful);
        }
        for from in self.all(Bishop) {
            let squares = self.attack(Bishop, attacks::bishop(from, self.men | them.men));
            terms.count(self.color, Term::BishopMobility, squares & useful);
        }
    }

    #[inline(always)]
    pub(super) fn deploy_rooks(&mut self, them: &Self, terms: &mut impl Terms) {
        let useful = self.useful(them.by_up_to_minors());
        for from in self.all(Rook) {
            let squares = self.attack(Rook, attacks::rook(from, self.men | them.men));
            terms.count(self.color, Term::RookMobility, squares & useful);
        }
    }

    #[inline(always)]
    pub(super) fn deploy_queens(&mut self, them: &Self, terms: &mut impl Terms) {
        let (useful, occupied) = (self.useful(them.by_up_to_minors() | them.by(Rook)), self.men | them.men);
        for from in self.all(Queen) {
            let squares = self.attack(Queen, attacks::bishop(from, occupied) | attacks::rook(from, occupied));
            terms.count(self.color, Term::QueenMobility, squares & useful);
        }
    }

    /// The squares that count as mobility.
    #[inline(always)]
    fn useful(&self, attacked_by_lesser: Bitboard) -> Bitboard {
        !(attacked_by_lesser | self.all(Pawn))
    }

    #[inline(always)]
    fn attack(&mut self, kind: PieceKind, squares: Bitboard) -> Bitboard {
        self.attacks[kind.index()] |= squares;
        self.attacked_twice |= self.attacked & squares;
        self.attacked |= squares;
        squares
    }

    #[inline(always)]
    pub(super) fn all(&self, kind: PieceKind) -> Bitboard {
        self.kinds[kind.index()] & self.men
    }

    /// Knights, bishops, rooks and queens.
    #[inline(always)]
    pub(super) fn pieces(&self) -> Bitboard {
        self.men & !(self.kinds[Pawn.index()] | self.kinds[King.index()])
    }

    #[inline(always)]
    pub(super) fn kind_of_piece(&self, square: Square) -> PieceKind {
        let is = |kind: PieceKind| usize::from(self.kinds[kind.index()].contains(square));
        [Knight, Bishop, Rook, Queen][is(Bishop) | (2 * is(Rook)) | (3 * is(Queen))]
    }

    #[inline(always)]
    pub(super) fn by(&self, kind: PieceKind) -> Bitboard {
        self.attacks[kind.index()]
    }

    #[inline(always)]
    pub(super) fn by_up_to_minors(&self) -> Bitboard {
        self.by(Pawn) | self.by(Knight) | self.by(Bishop)
    }

    /// For each kind of enemy, the squares that a lesser man of ours attacks.
    #[inline(always)]
    pub(super) fn by_lesser_than(&self) -> [Bitboard; 6] {
        let (pawns, minors) = (self.by(Pawn), self.by_up_to_minors());
        [Bitboard::EMPTY, pawns, pawns, minors, minors | self.by(Rook), self.attacked]
    }

    /// Where a man could go and be unattacked or still defended.
    #[inline(always)]
    pub(super) fn open_squares(&self, them: &Self) -> Bitboard {
        !self.men & (self.attacked_twice | !them.attacked)
    }

    /// So many ranks at the far end of the board.
    #[inline(always)]
    pub(super) fn last_ranks(&self, ranks: u32) -> Bitboard {
        let others = 64 - 8 * ranks;
        Bitboard::from_bits(if self.color == Color::White { u64::MAX << others } else { u64::MAX >> others })
    }
}
