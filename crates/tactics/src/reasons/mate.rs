//! The mate that a line ends in.

use lossage_core::Game;

use super::{PAWN, Reason, Role};
use crate::finding::written;
use crate::geometry::destination;
use crate::motifs;

/// A longer mate is not spelt out, and gives way to any material that is won on the road to it.
pub(super) const SHORT_MATE_PLIES: usize = 7;

pub(super) fn mates(line: &Game) -> bool {
    line.position().is_checkmate() && line.moves().len() % 2 == 1
}

pub(super) fn is_mated(line: &Game) -> bool {
    line.position().is_checkmate() && !mates(line)
}

/// The mate that the side which starts a line gives in it, or else `material`.
pub(super) fn mate_or(line: &Game, role: Role, material: Option<Reason>) -> Option<Reason> {
    let Some(&last) = line.moves().last().filter(|_| mates(line)) else { return material };
    let (plies, us) = (line.moves().len(), line.start().side_to_move());
    if plies > SHORT_MATE_PLIES && material.as_ref().is_some_and(|won| won.material > Some(2 * PAWN) && won.plies <= 4)
    {
        return material;
    }
    let named = motifs(line).into_iter().find_map(|motif| match motif.name.as_str() {
        "backRankMate" => Some((motif.name, "a back-rank mate")),
        "smotheredMate" => Some((motif.name, "a smothered mate")),
        _ => None,
    });
    let (name, mate) = named.filter(|_| plies <= SHORT_MATE_PLIES).unwrap_or(("mate".into(), "mate"));
    let verb = role.verb();
    let text = match (role, plies) {
        (Role::Achieved, 1) => format!("{us} mates."),
        (_, ..=SHORT_MATE_PLIES) => format!("This {verb} {mate} in {}: {}.", plies / 2 + 1, written(line, plies)),
        // A short search may not have the shortest mate, so the moves are not counted.
        (Role::Achieved, _) => "This forces mate.".to_owned(),
        _ => format!("This {verb} a forced mate, starting with {}.", written(line, 1)),
    };
    Some(Reason { plies, ..Reason::new(name, role, text, [destination(last)]) })
}
