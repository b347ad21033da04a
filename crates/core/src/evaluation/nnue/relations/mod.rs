//! How the men relate to each other: mobility, threats, attacks on the king and pawn structure.
//!
//! A network that sees only where each man stands must learn each of these anew for every pair of squares, which takes
//! hundreds of millions of positions. Here they are counted, and what a count is worth is learnt. Every term is the
//! same in the mirrored position. **The terms are part of the network's file format**: a change needs a new version.

mod activity;
mod armies;
mod passers;
mod tactics;
mod terms;

use armies::Army;
pub use armies::Men;
pub(super) use passers::onwards;
pub use terms::{RELATION_INPUTS, Term, Terms, relation_input};
pub(super) use terms::{VALUES, VERSION_2_INPUTS};

use crate::{Bitboard, Color};

/// The squares that are attacked, by colour and kind.
pub type Attacks = [[Bitboard; 6]; 2];

/// Gives `terms` those of both sides. Each side must have one king, and no pawn on a back rank.
#[inline(always)]
pub fn relations(men: &Men, terms: &mut impl Terms) {
    let [white, black] = deploy(men, terms);
    terms.take_attacks(&[white.attacks, black.attacks]);
    encounters(&white, &black, terms);
    encounters(&black, &white, terms);
}

/// The attacks that [`relations`] gives, without the terms.
#[inline(always)]
pub(super) fn attacks_of(men: &Men) -> Attacks {
    let [white, black] = deploy(men, &mut ());
    [white.attacks, black.attacks]
}

#[inline(always)]
fn deploy<'a>(men: &'a Men, terms: &mut impl Terms) -> [Army<'a>; 2] {
    let (mut white, mut black) = (Army::new(men, Color::White), Army::new(men, Color::Black));
    white.deploy_minors(&black, terms);
    black.deploy_minors(&white, terms);
    white.deploy_rooks(&black, terms);
    black.deploy_rooks(&white, terms);
    white.deploy_queens(&black, terms);
    black.deploy_queens(&white, terms);
    [white, black]
}

/// The terms that need all the attacks of both sides.
#[inline(always)]
fn encounters(us: &Army, them: &Army, terms: &mut impl Terms) {
    tactics::threats(us, them, terms);
    tactics::weaknesses(us, them, terms);
    tactics::pins(us, them, terms);
    tactics::harassment(us, them, terms);
    tactics::king_attack(us, them, terms);
    passers::passers(us, them, terms);
    activity::pawns(us, them, terms);
    activity::pieces(us, them, terms);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Position;
    use crate::board::testing::random_positions;

    impl Terms for Vec<(Color, Term, usize)> {
        fn add(&mut self, side: Color, term: Term, value: usize) {
            self.push((side, term, value));
        }
    }

    fn terms_of(men: &Men, side: Color) -> Vec<(Term, usize)> {
        let mut terms = Vec::new();
        relations(men, &mut terms);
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
