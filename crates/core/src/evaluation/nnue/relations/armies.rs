//! The men of both sides, what each kind of them attacks, and their mobility.

use super::squads::{QUEEN, Squad};
use super::{Attacks, Term, Terms};
use crate::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::board::sides::Sides;
use crate::{Bitboard, Color, PieceKind, Position};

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

    #[inline(always)]
    pub(super) fn occupied(&self) -> Bitboard {
        self.colors[0] | self.colors[1]
    }

    /// Knights, bishops, rooks and queens.
    #[inline(always)]
    pub(super) fn pieces(&self) -> Bitboard {
        self.occupied() & !(self.kinds[Pawn.index()] | self.kinds[King.index()])
    }
}

/// Each side's men, and the squares that they attack.
pub(super) struct Armies<'a> {
    board: &'a Men,
    pub(super) men: Sides,
    pub(super) attacks: Attacks,
    pub(super) attacked: Sides,
    pub(super) attacked_twice: Sides,
    /// What the bishops and rooks attack along each of a squad's lines, and what the queens do.
    pub(super) lines: [[Sides; 4]; 2],
}

impl<'a> Armies<'a> {
    #[inline(always)]
    pub(super) fn new(board: &'a Men, squad: &Squad) -> Self {
        let (men, none) = (Sides::new(board.colors), Sides::default());
        let mut armies =
            Self { board, men, attacks: [none; 6], attacked: none, attacked_twice: none, lines: [[none; 4]; 2] };
        let (king, beside) = (armies.all(King), armies.all(King).beside());
        armies.attack(Pawn, armies.all(Pawn).beside().ahead());
        armies.attack(King, beside | (beside | king).ahead() | (beside | king).behind());
        squad.for_each(
            board,
            #[inline(always)]
            |squad| armies.deploy(squad),
        );
        armies
    }

    #[inline(always)]
    fn deploy(&mut self, squad: &Squad) {
        for place in 0..QUEEN {
            self.attack(Knight, squad.leaps[place]);
            self.attack(Bishop, squad.diagonal(place));
            self.attack(Rook, squad.straight(place));
        }
        self.attack(Queen, squad.diagonal(QUEEN) | squad.straight(QUEEN));
        for (line, places) in squad.lines.iter().enumerate() {
            self.lines[0][line] |= places[0] | places[1];
            self.lines[1][line] |= places[QUEEN];
        }
    }

    #[inline(always)]
    fn attack(&mut self, kind: PieceKind, squares: Sides) {
        self.attacks[kind.index()] |= squares;
        self.attacked_twice |= self.attacked & squares;
        self.attacked |= squares;
    }

    /// For each side, the other's army.
    #[inline(always)]
    pub(super) fn opponents(&self) -> Self {
        let mut them = Self {
            men: self.men.swapped(),
            attacked: self.attacked.swapped(),
            attacked_twice: self.attacked_twice.swapped(),
            ..*self
        };
        for set in &mut them.attacks {
            *set = set.swapped();
        }
        them
    }

    #[inline(always)]
    pub(super) fn all(&self, kind: PieceKind) -> Sides {
        Sides::both(self.board.kinds[kind.index()]) & self.men
    }

    /// Knights, bishops, rooks and queens.
    #[inline(always)]
    pub(super) fn pieces(&self) -> Sides {
        self.men & !(self.all(Pawn) | self.all(King))
    }

    #[inline(always)]
    pub(super) fn by(&self, kind: PieceKind) -> Sides {
        self.attacks[kind.index()]
    }

    #[inline(always)]
    pub(super) fn by_up_to_minors(&self) -> Sides {
        self.by(Pawn) | self.by(Knight) | self.by(Bishop)
    }

    /// Where a man could go and be unattacked or still defended.
    #[inline(always)]
    pub(super) fn open_squares(&self, them: &Self) -> Sides {
        !self.men & (self.attacked_twice | !them.attacked)
    }
}

/// Counts the squares of each piece of a squad where no lesser man could take it.
#[inline(always)]
pub(super) fn mobility(us: &Armies, them: &Armies, squad: &Squad, terms: &mut impl Terms) {
    let for_minors = !(us.all(Pawn) | them.by(Pawn));
    let for_rooks = for_minors & !them.by_up_to_minors();
    let [knights, bishops, rooks] = &squad.men;
    for place in 0..QUEEN {
        terms.count_for(knights[place], Term::KnightMobility, squad.leaps[place] & for_minors);
        terms.count_for(bishops[place], Term::BishopMobility, squad.diagonal(place) & for_minors);
        terms.count_for(rooks[place], Term::RookMobility, squad.straight(place) & for_rooks);
    }
    let by_queen = squad.diagonal(QUEEN) | squad.straight(QUEEN);
    terms.count_for(rooks[QUEEN], Term::QueenMobility, by_queen & for_rooks & !them.by(Rook));
}

/// So many ranks at the far end of the board.
#[inline(always)]
pub(super) fn last_ranks(ranks: u32) -> Sides {
    let others = 64 - 8 * ranks;
    Sides::new([Bitboard::from_bits(u64::MAX << others), Bitboard::from_bits(u64::MAX >> others)])
}
