//! How the men relate to each other: mobility, threats, attacks on the king and pawn structure.
//!
//! A network that sees only where each man stands must learn each of these anew for every pair of squares, which takes
//! hundreds of millions of positions. Here they are counted, and what a count is worth is learnt. Every term is the
//! same in the mirrored position. **The terms are part of the network's file format**: a change needs a new version.

mod activity;
mod armies;
mod passers;
mod squads;
mod tactics;
mod terms;

use armies::Armies;
pub use armies::Men;
use squads::Squad;
pub use terms::{NO_MAN, RELATION_INPUTS, Term, Terms, relation_input};
pub(super) use terms::{VALUES, VERSION_2_INPUTS};

use crate::Color;
use crate::board::sides::Sides;

/// The squares that each kind attacks.
pub type Attacks = [Sides; 6];

/// What the men of both sides attack. Each side must have one king, and no pawn on a back rank.
pub struct Survey<'a> {
    men: &'a Men,
    first: Squad,
    armies: Armies<'a>,
}

impl<'a> Survey<'a> {
    /// Finds the attacks.
    #[inline(always)]
    pub fn of(men: &'a Men) -> Self {
        let first = Squad::first(men);
        Self { men, armies: Armies::new(men, &first), first }
    }

    /// The attacks, by kind.
    #[inline(always)]
    pub fn attacks(&self) -> &Attacks {
        &self.armies.attacks
    }

    /// Gives `terms` those of both sides.
    #[inline(always)]
    pub fn count(&self, terms: &mut impl Terms) {
        self.count_tactics(terms);
        self.count_activity(terms);
    }

    /// The first part of [`Self::count`].
    #[inline(always)]
    pub(super) fn count_tactics(&self, terms: &mut impl Terms) {
        let (us, them, first) = (&self.armies, &self.armies.opponents(), &self.first);
        first.for_each(
            self.men,
            #[inline(always)]
            |squad| {
                armies::mobility(us, them, squad, terms);
                tactics::harassment(us, them, squad, terms);
            },
        );
        tactics::pins(us, them, first, terms);
        tactics::forks(us, them, first, terms);
        tactics::king_attack(us, them, first, terms);
    }

    /// The rest of it.
    #[inline(always)]
    pub(super) fn count_activity(&self, terms: &mut impl Terms) {
        let (us, them) = (&self.armies, &self.armies.opponents());
        tactics::threats(us, them, terms);
        tactics::weaknesses(us, them, terms);
        activity::pawns(us, them, terms);
        activity::pieces(us, them, terms);
        passers::passers(Color::White, us, them, terms);
        passers::passers(Color::Black, us, them, terms);
        activity::escapes(self.men, us, them, terms);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
    use crate::board::testing::random_positions;
    use crate::{Bitboard, PieceKind, Position, attacks};

    impl Terms for Vec<(Color, Term, usize)> {
        fn add(&mut self, side: Color, term: Term, value: usize) {
            self.extend((value != NO_MAN).then_some((side, term, value)));
        }
    }

    fn terms_of(men: &Men, side: Color) -> Vec<(Term, usize)> {
        let mut terms = Vec::new();
        Survey::of(men).count(&mut terms);
        terms.sort_unstable();
        terms.into_iter().filter(|found| found.0 == side).map(|(_, term, value)| (term, value)).collect()
    }

    #[test]
    fn the_terms_are_the_same_on_the_other_wing_and_for_the_other_colour() {
        for position in random_positions(8, 30) {
            let (men, us) = (Men::of(&position), position.side_to_move());
            let moved = |change: fn(u64) -> u64| {
                let each = |set: Bitboard| Bitboard::from_bits(change(set.bits()));
                Men { kinds: men.kinds.map(each), colors: men.colors.map(each) }
            };
            let mut flipped = moved(u64::swap_bytes);
            flipped.colors.reverse();
            let terms = terms_of(&men, us);
            assert_eq!(terms_of(&flipped, !us), terms, "{position}");
            assert_eq!(terms_of(&moved(|bits| bits.reverse_bits().swap_bytes()), us), terms, "{position}");
        }
    }

    #[test]
    fn each_piece_counts_once_however_many_there_are() {
        let crowded =
            ["6rk/6pp/1q1Q1q2/2N1N3/1N1B1B2/2B1r1r1/R1R1R3/7K w - -", "6nk/6pp/8/8/8/8/QQQQQQQQ/KQQQQQQQ w - -"];
        for position in random_positions(9, 10).into_iter().chain(crowded.map(|fen| fen.parse().unwrap())) {
            let (us, men) = (position.side_to_move(), Men::of(&position));
            let reach = |from| attacks::of(position.piece_at(from).unwrap(), from, position.occupied());
            let by =
                |side, kind| position.pieces(side, kind).into_iter().fold(Bitboard::EMPTY, |all, at| all | reach(at));
            let mut expected = Vec::new();
            for (kind, term, lesser) in [
                (Knight, Term::KnightMobility, 1),
                (Bishop, Term::BishopMobility, 1),
                (Rook, Term::RookMobility, 3),
                (Queen, Term::QueenMobility, 4),
            ] {
                assert_eq!(Survey::of(&men).attacks()[kind.index()].of(us), by(us, kind), "{position}");
                let barred =
                    PieceKind::ALL[..lesser].iter().fold(position.pieces(us, Pawn), |all, &kind| all | by(!us, kind));
                expected
                    .extend(position.pieces(us, kind).into_iter().map(|from| (term, (reach(from) & !barred).len())));
            }
            expected.sort_unstable();
            let terms = terms_of(&men, us);
            assert_eq!(terms[..terms.partition_point(|found| found.0 <= Term::QueenMobility)], expected, "{position}");
            let on_queens = terms.iter().filter(|found| found.0 == Term::PinsToQueen).count();
            assert_eq!(on_queens, position.pieces(!us, Queen).len(), "{position}");
        }
    }

    #[test]
    fn the_terms_say_what_their_names_do() {
        // The knight is pinned, attacked and undefended. The pawn on a5 is passed, and its way is free.
        let position: Position = "4k3/8/8/P3n3/8/8/8/4R1K1 w - -".parse().unwrap();
        let terms = terms_of(&Men::of(&position), Color::White);
        for expected in [
            (Term::RookMobility, 10),
            (Term::Hanging, 0b1000),
            (Term::Pins, 0b010),
            (Term::KingFlights, 5),
            (Term::PasserPath, 4 * 4 + 3),
            (Term::PasserPursuit, 8 * 4 + 4),
        ] {
            assert!(terms.contains(&expected), "{expected:?} in {terms:?}");
        }
    }

    #[test]
    fn threats_in_one_move_and_pawn_structure_are_counted() {
        for (fen, term, value) in [
            ("r3k3/8/8/3N4/8/8/8/4K3 w - -", Term::KnightForks, 1),
            ("r3k3/8/3b4/3N4/8/8/8/4K3 w - -", Term::KnightForks, 0),
            ("3qk3/8/5n2/6B1/8/8/8/4K3 w - -", Term::PinsToQueen, 0b0100),
            ("3qk3/8/5n2/6B1/8/8/8/4K3 w - -", Term::TiedToQueen, 1),
            ("4k3/8/8/8/8/1p6/P7/N3K3 w - -", Term::Levers, 1),
            // The bishop is attacked, and pawns guard both squares that it could go to.
            ("4k3/8/p7/1p6/2p5/1B6/P1P5/4K3 w - -", Term::Escapes, 5),
            ("4k3/8/8/3p4/3P4/4B3/8/4K3 w - -", Term::PawnsInBishopsWay, 1),
            ("4k3/5b2/8/3p4/3P4/4B3/8/4K3 w - -", Term::UnopposedBishops, 1),
            ("4k3/8/8/8/8/8/P7/3RK3 w - -", Term::RooksOnOpenFiles, 1),
        ] {
            let terms = terms_of(&Men::of(&fen.parse().unwrap()), Color::White);
            assert!(terms.contains(&(term, value)), "{term:?} of {fen} in {terms:?}");
        }
    }
}
