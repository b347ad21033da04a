//! The trap-attack plan.

use lossage_core::{Game, Move, Position, Square};

use crate::Patterns;
use crate::pattern::{Bound, Line};

/// A safe move that attacks a piece which has no safe square and is not yet en prise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TrapAttack {
    /// Where the trapped piece stands.
    pub target: Square,
    /// The move that attacks it.
    pub mv: Move,
}

/// What the plan suggests for the side to move. [`Analyst::confirmed_trap_attacks`](crate::Analyst) puts it to the test.
///
/// ```
/// let attacks = lossage_tactics::trap_attacks(&"2k5/8/8/8/8/1P6/b1P5/2K5 w - -".parse()?);
/// assert_eq!(attacks[0].target, lossage_core::Square::A2);
/// # Ok::<(), lossage_core::FenError>(())
/// ```
pub fn trap_attacks(position: &Position) -> Vec<TrapAttack> {
    let plan = Patterns::built_in().named("trapAttack").ok();
    let matches = plan.and_then(|plan| plan.bindings(&Line::new(&Game::new(*position))).ok()).unwrap_or_default();
    let attacks = matches.into_iter().filter_map(|bound| match bound[..] {
        [Bound::Square(target), Bound::Move(mv)] => Some(TrapAttack { target, mv }),
        _ => None,
    });
    attacks.collect()
}
