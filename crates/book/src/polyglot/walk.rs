//! Finding the positions of a book. Neither kind lists them, so they are looked for from the start position.

use std::collections::HashSet;

use lossage_core::{Move, Position};

use super::key::key;
use crate::BookError;
use crate::visit::Visit;

/// Tries every move from each position that the book has, and every reply to the book's own moves, so that a book for
/// one colour is walked too. `look_up` gives the book's moves for a position at a ply; once it has given some, it is not
/// asked about that position again. Nearer positions come first.
pub(super) fn walk(
    plies: usize,
    mut look_up: impl FnMut(Visit, usize) -> Result<Vec<Move>, BookError>,
) -> Result<(), BookError> {
    let (mut found, mut crossed) = (HashSet::new(), HashSet::new());
    // Each position comes with its own book moves.
    let mut frontier = Vec::new();
    if plies > 0 {
        let start = Position::default();
        let visit = Visit { position: &start, parent: None };
        found.insert(key(visit));
        frontier.push((start, look_up(visit, 0)?));
    }
    for ply in 1..plies {
        if frontier.is_empty() {
            break;
        }
        for (parent, book_moves) in std::mem::take(&mut frontier) {
            for mv in parent.legal_moves() {
                let position = parent.after(mv);
                let visit = Visit { position: &position, parent: Some(&parent) };
                let key = key(visit);
                if found.contains(&key) {
                    continue;
                }
                let moves = look_up(visit, ply)?;
                let is_new =
                    if moves.is_empty() { book_moves.contains(&mv) && crossed.insert(key) } else { found.insert(key) };
                if is_new {
                    frontier.push((position, moves));
                }
            }
        }
    }
    Ok(())
}
