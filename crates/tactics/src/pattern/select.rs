//! Runs compiled attributes: a set narrows a bitboard of candidates, and a move test judges one move.

use lossage_core::{Bitboard, Move, PieceKind, Square};

use super::program::{Formula, MoveAtom, MoveTest, Number, Part, Reference, Set, SetAtom};
use super::scene::{Bindings, Instance, Scene};
use crate::geometry::{destination, union};
use crate::structure::distance;

/// More than any other man, for comparisons.
const KING_WORTH: i64 = 10_000;

/// What attributes are judged against.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub(super) scene: &'a Scene<'a>,
    pub(super) bindings: &'a Bindings<'a>,
}

impl View<'_> {
    /// Those of `among` that are in the set. Nothing is computed for any other square.
    pub(super) fn select(self, set: &Set, among: Bitboard) -> Bitboard {
        if among.is_empty() {
            return among;
        }
        match set {
            Formula::Atom(atom) => among & self.atom(atom, among),
            Formula::All(parts) => parts.iter().fold(among, |left, part| self.select(part, left)),
            Formula::Any(parts) => among ^ parts.iter().fold(among, |left, part| left ^ self.select(part, left)),
            Formula::Not(part) => among ^ self.select(part, among),
        }
    }

    fn atom(self, atom: &SetAtom, among: Bitboard) -> Bitboard {
        self.scene.attempt.steps.update(|steps| steps + 1);
        let sight = self.scene.sight;
        match atom {
            SetAtom::Fixed(squares) => *squares,
            SetAtom::OurRank(rank) => rank.relative_to(self.scene.us()).bitboard(),
            SetAtom::Mask(mask) => mask(self.scene),
            SetAtom::Sieve(sieve) => sieve(sight, among),
            SetAtom::Instance(reference) => self.square(*reference).into_iter().collect(),
            SetAtom::Related(relation, others) => self.union_over(others, |other| relation(sight, other)),
            SetAtom::Aligned(alignment, sets) => {
                let seconds = self.select(&sets[1], Bitboard::FULL);
                self.union_over(&sets[0], |first| {
                    union(seconds.into_iter().map(|second| alignment(sight, first, second)))
                })
            }
            SetAtom::Worth(ordering, number) => {
                let Some(number) = self.number(number) else { return Bitboard::EMPTY };
                let kinds = PieceKind::ALL.into_iter().filter(|&kind| worth(kind).cmp(&number) == *ordering);
                union(kinds.map(|kind| sight.position().by_kind(kind)))
            }
        }
    }

    fn union_over(self, set: &Set, image: impl Fn(Square) -> Bitboard) -> Bitboard {
        union(self.select(set, Bitboard::FULL).into_iter().map(image))
    }

    pub(super) fn has(self, set: &Set, square: Option<Square>) -> bool {
        self.select(set, square.into_iter().collect()).any()
    }

    pub(super) fn passes(self, test: &MoveTest, mv: Move) -> bool {
        self.scene.attempt.steps.update(|steps| steps + 1);
        match test {
            Formula::All(parts) => parts.iter().all(|part| self.passes(part, mv)),
            Formula::Any(parts) => parts.iter().any(|part| self.passes(part, mv)),
            Formula::Not(part) => !self.passes(part, mv),
            Formula::Atom(MoveAtom::Played) => self.scene.played() == Some(mv),
            Formula::Atom(MoveAtom::Property(property)) => property(self.scene, mv),
            Formula::Atom(MoveAtom::Thread(part, set)) => self.has(set, part.of(mv)),
            Formula::Atom(MoveAtom::Instance(slot)) => self.bindings.get_move(*slot).is_some_and(|(it, _)| it == mv),
            Formula::Atom(MoveAtom::Then(set)) => {
                self.scene.after(mv, |scene| View { scene, bindings: self.bindings }.has(set, Some(destination(mv))))
            }
        }
    }

    /// There is none if it is a measure of a man that has been taken.
    pub(super) fn number(self, number: &Number) -> Option<i64> {
        Some(match number {
            Number::OfMan(measure, man) => measure(self.scene.sight, self.square(*man)?).into(),
            Number::Distance(one, other) => distance(self.square(*one)?, self.square(*other)?).into(),
            Number::At(moment, number) => self.scene.at(*moment, |scene| View { scene, ..self }.number(number))?,
            Number::Constant(constant) => *constant,
            Number::Measure(measure) => measure(self.scene).into(),
            Number::Worth(reference) => self.kind(*reference).map_or(0, worth),
            Number::Lossage(man) => self.square(*man).map_or(0, |square| self.scene.sight.lossage(square).into()),
            Number::Swapper(slot) => {
                self.bindings.get_move(*slot).map_or(0, |(mv, scene)| scene.position().exchange_value(mv).into())
            }
            Number::Count(set) => self.select(set, Bitboard::FULL).len() as i64,
            Number::Sum(terms) => terms.iter().try_fold(0, |sum, term| Some(self.number(term)?.saturating_add(sum)))?,
            Number::Negated(term) => self.number(term)?.saturating_neg(),
        })
    }

    /// Where the man or the square is in this scene.
    pub(super) fn square(self, reference: Reference) -> Option<Square> {
        match self.instance(reference)? {
            Instance::Man { origin, .. } => self.scene.locate(origin),
            Instance::Square(square) => Some(square),
            Instance::Move(..) => None,
        }
    }

    fn kind(self, reference: Reference) -> Option<PieceKind> {
        match self.instance(reference)? {
            Instance::Man { piece, .. } => Some(piece.kind()),
            _ => Some(self.scene.position().piece_at(self.square(reference)?)?.kind()),
        }
    }
}

impl<'a> View<'a> {
    fn instance(self, reference: Reference) -> Option<Instance<'a>> {
        match reference {
            Reference::Variable(slot) => self.bindings.get(slot),
            Reference::PartOf(part, slot) => {
                let (mv, scene) = self.bindings.get_move(slot)?;
                match part {
                    Part::Mover | Part::Victim => scene.man(part.of(mv)?),
                    Part::From | Part::To => part.of(mv).map(Instance::Square),
                }
            }
        }
    }
}

fn worth(kind: PieceKind) -> i64 {
    if kind == PieceKind::King { KING_WORTH } else { kind.value().into() }
}
