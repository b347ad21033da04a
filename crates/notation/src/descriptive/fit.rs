//! The legal moves that a phrase may mean.

use lossage_core::{Bitboard, Move, PieceKind, Position, Square};

use super::homes::Homes;
use super::phrase::{Action, Check, FileName, Man, Phrase, Wing};
use crate::Illegal;
use crate::pattern::{Pattern, castling_move};

/// A legal move that a phrase may mean.
#[derive(Clone, Copy)]
pub(super) struct Fit {
    /// None for a null move.
    pub(super) mv: Option<Move>,
    pub(super) slip: Option<Slip>,
    /// The move gives a check that the phrase leaves out.
    pub(super) omits_check: bool,
}

/// What a phrase has wrong if it means a certain move. Printers and authors make these mistakes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Slip {
    #[error("which is not the man named")]
    Name,
    #[error("which is not check")]
    Check,
    #[error("which is not mate")]
    Mate,
}

/// How well a name suits a man.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Naming {
    Wrong,
    /// A pawn by the file that it has left, or a piece by the other wing.
    Doubtful,
    Right,
}

impl Phrase {
    pub(super) fn fits(&self, position: &Position, homes: &Homes) -> Vec<Fit> {
        let mut fits = Vec::new();
        let add = |mv| fits.extend(self.fit(position, homes, mv));
        match self.action {
            Action::Go(man, _) | Action::Take(man, _) => self.pattern(position, man).for_each_move(position, add),
            Action::Castle(wing) => (Wing::ALL.into_iter().filter(|&side| wing.is_none_or(|wing| wing == side)))
                .filter_map(|side| castling_move(position, side))
                .for_each(add),
            Action::Pass if position.in_check() => {}
            Action::Pass => fits.push(Fit { mv: None, slip: None, omits_check: false }),
        }
        fits
    }

    /// The moves of the right kind of man between the right squares, whatever their names and their checks.
    fn pattern(&self, position: &Position, man: Man) -> Pattern {
        let us = position.side_to_move();
        let to = match self.action {
            Action::Go(_, place) => place.squares(us),
            Action::Take(_, victim) => {
                let can_pass = man.kind == PieceKind::Pawn && victim.kind == PieceKind::Pawn;
                let passed = position.en_passant().filter(|_| can_pass).map_or(Bitboard::EMPTY, Square::bitboard);
                (position.pieces(!us, victim.kind) & victim.place.squares(us)) | passed
            }
            Action::Castle(_) | Action::Pass => Bitboard::EMPTY,
        };
        Pattern { kind: man.kind, from: man.place.squares(us), to, promotion: self.promotion }
    }

    fn fit(&self, position: &Position, homes: &Homes, mv: Move) -> Option<Fit> {
        let naming = self.action.naming(position, homes, mv);
        if naming == Naming::Wrong || (self.en_passant && !mv.is_en_passant()) {
            return None;
        }
        let check = check_of(position, mv);
        let slip = match (self.check > check, check) {
            _ if naming == Naming::Doubtful => Some(Slip::Name),
            (true, None) => Some(Slip::Check),
            (true, Some(_)) => Some(Slip::Mate),
            (false, _) => None,
        };
        Some(Fit { mv: Some(mv), slip, omits_check: self.check.is_none() && check.is_some() })
    }

    /// Explains a phrase that nothing fits.
    pub(super) fn why_illegal(&self, position: &Position) -> Illegal {
        let us = position.side_to_move();
        let (man, otherwise) = match self.action {
            Action::Go(man, _) => (man, Illegal::OutOfReach(man.kind)),
            Action::Take(man, _) => (man, Illegal::NoSuchCapture(man.kind)),
            Action::Pass => return Illegal::InCheck(position.checkers().first().unwrap_or(position.king(us))),
            Action::Castle(wing) => {
                let with_right = Wing::ALL.into_iter().find(|&side| position.castling_rook(us, side).is_some());
                return Illegal::of_castling(position, wing.or(with_right).unwrap_or(Wing::Kingside));
            }
        };
        let pattern = self.pattern(position, man);
        if pattern.is_possible(position) {
            return otherwise;
        }
        match (Illegal::of_pattern(position, &pattern), self.action) {
            (Illegal::OutOfReach(_), _) | (Illegal::Blocked { kind: PieceKind::Pawn, .. }, Action::Take(..)) => {
                otherwise
            }
            (reason, _) => reason,
        }
    }
}

impl Action {
    /// How well this suits a move by the right kind of man, and onto the right kind.
    pub(super) fn naming(self, position: &Position, homes: &Homes, mv: Move) -> Naming {
        match self {
            Self::Go(_, place) if mv.is_capture() || !place.squares(position.side_to_move()).contains(mv.to()) => {
                Naming::Wrong
            }
            Self::Go(man, _) => man.naming(position, homes, mv.from()),
            Self::Take(man, victim) if mv.is_capture() => {
                let mut taken = victim.naming(position, homes, victim_square(mv));
                if mv.is_en_passant() {
                    taken = taken.max(victim.naming(position, homes, mv.to()));
                }
                man.naming(position, homes, mv.from()).min(taken)
            }
            Self::Take(..) => Naming::Wrong,
            Self::Castle(_) | Self::Pass => Naming::Right,
        }
    }
}

impl Man {
    fn naming(self, position: &Position, homes: &Homes, square: Square) -> Naming {
        if !self.place.squares(position.side_to_move()).contains(square) {
            return Naming::Wrong;
        }
        let Some(prefix) = self.prefix else { return Naming::Right };
        match self.kind {
            PieceKind::Pawn if prefix.names(square.file()) => Naming::Right,
            PieceKind::Pawn if homes.file(square).is_some_and(|home| prefix.names(home)) => Naming::Doubtful,
            PieceKind::Pawn => Naming::Wrong,
            _ if homes.wing(position, square).map(FileName::of_wing) == Some(prefix) => Naming::Right,
            _ => Naming::Doubtful,
        }
    }
}

pub(super) fn victim_square(mv: Move) -> Square {
    if mv.is_en_passant() { Square::new(mv.to().file(), mv.from().rank()) } else { mv.to() }
}

pub(super) fn check_of(position: &Position, mv: Move) -> Option<Check> {
    let after = position.after(mv);
    after.in_check().then(|| if after.has_legal_move() { Check::Plain } else { Check::Mate })
}
