//! How hard each king is pressed. The relation layer counts this anyway, and the search wants to know where a mate may
//! make nonsense of an evaluation.

use bytemuck::{Pod, Zeroable};

use super::relations::Term;

/// One side's attack on the enemy king. The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct KingAttack(u8);

impl KingAttack {
    /// Takes in each term of the attacker once.
    #[inline(always)]
    pub(super) fn note(&mut self, term: Term, value: usize) {
        self.0 |= match term {
            Term::KingAttacks => value.min(15) << 4,
            Term::KingFlights => value.min(7) << 1,
            Term::SafeChecks => usize::from(value > 0),
            _ => 0,
        } as u8;
    }

    /// The attacks on the squares around the king, up to two on each.
    #[inline(always)]
    pub(crate) fn pressure(self) -> i32 {
        i32::from(self.0 >> 4)
    }

    /// The squares that the king could go to.
    #[inline(always)]
    pub(crate) fn flights(self) -> i32 {
        i32::from(self.0 >> 1 & 7)
    }

    #[inline(always)]
    pub(crate) fn has_safe_check(self) -> bool {
        self.0 & 1 == 1
    }
}

#[cfg(test)]
mod tests {
    use crate::evaluation::Accumulators;
    use crate::simd::scalar::Scalar;
    use crate::{Network, Position};

    #[test]
    fn the_attack_of_the_side_to_move_comes_first() {
        let (white, black) = ((5, 0, true), (0, 5, false));
        for (side, expected) in [("w", [white, black]), ("b", [black, white])] {
            let position: Position = format!("6k1/5p1p/5BpQ/8/8/8/8/6K1 {side} - -").parse().unwrap();
            let (network, mut accumulators) = (Network::default(), Accumulators::default());
            accumulators.reset(Scalar, &network, &position, 1);
            let king_attacks = accumulators.evaluate(Scalar, &network, &[position]).king_attacks;
            let facts = king_attacks.map(|attack| (attack.pressure(), attack.flights(), attack.has_safe_check()));
            assert_eq!(facts, expected);
        }
    }
}
