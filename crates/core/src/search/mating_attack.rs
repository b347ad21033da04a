//! Where a mate is likely, material says little, and the steps that prune by the evaluation hold back: around a king
//! under attack, and in a decided game, whose mate usually needs a sacrifice or a zugzwang.

use super::node::Node;
use super::parameters::{decided, mating_attack as tuning};
use crate::PieceKind::King;
use crate::evaluation::KingAttack;
use crate::value::Value;
use crate::{Move, Position, attacks};

#[inline(always)]
fn may_mate(attack: KingAttack) -> bool {
    attack.has_safe_check()
        && attack.flights() <= tuning::mate_flights()
        && attack.pressure() >= tuning::mate_pressure()
}

impl Node {
    /// Whether the side that the evaluation puts behind has a mate in one, or threatens one. Only likely mates are seen.
    #[inline(always)]
    pub(super) fn is_mate_in_the_air(&self, position: &Position) -> bool {
        let [ours, theirs] = self.king_attacks;
        if self.estimate < self.window.beta {
            may_mate(ours) && position.has_mating_move()
        } else {
            may_mate(theirs) && position.after_pass().is_some_and(|passed| passed.has_mating_move())
        }
    }

    /// Whether a quiet move could build up a mate in the plies that are left.
    #[inline(always)]
    pub(super) fn attacks_king(&self) -> bool {
        let [attack, _] = self.king_attacks;
        self.depth.0 >= tuning::min_depth()
            && attack.flights() <= tuning::flights()
            && attack.pressure() >= tuning::pressure()
    }
}

/// Whether a move attacks a square next to the enemy king that its man did not attack before.
#[inline(always)]
pub(super) fn joins_king_attack(position: &Position, mv: Move) -> bool {
    let (piece, ring) = (position.mover(mv), attacks::king(position.king(!position.side_to_move())));
    let gained = attacks::of(piece, mv.to(), position.occupied()) & !attacks::of(piece, mv.from(), position.occupied());
    piece.kind() != King && (gained & ring).any()
}

/// Windows lie near the root's score, so an open game is searched as if these rules were not there.
impl Node {
    /// Whether the side to move has a won game whatever this node finds.
    #[inline(always)]
    pub(super) fn is_winning(&self) -> bool {
        self.window.alpha > Value(decided::least_lead())
    }

    /// Whether the side to move has a lost game whatever this node finds.
    #[inline(always)]
    pub(super) fn is_losing(&self) -> bool {
        self.window.beta < -Value(decided::least_lead())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_new_attack_beside_the_king_joins_in() {
        let position: Position = "6k1/5p2/5Bp1/8/R7/8/8/6K1 w - -".parse().unwrap();
        let joins = |mv| joins_king_attack(&position, position.parse_coordinates(mv).unwrap());
        assert_eq!(["a4h4", "a4a7", "a4b4", "f6e5", "g1h1"].map(joins), [true, true, false, false, false]);
    }
}
