//! The choice among moves that each complete the fifty moves. All of them score as a draw, but the game goes on if nobody
//! claims it, so they are told apart by a short search with a fresh clock.

use super::{Limits, Request, Searcher};
use crate::{Game, Move, Position, Setup};

/// Enough to see a fork or a short mate, in about a millisecond.
const NODES: u64 = 2_000;

impl Searcher {
    /// Leaves only the best of the moves that complete the fifty, and all the others.
    pub(super) fn keep_best_fiftieth_move(&mut self, position: &Position, moves: &mut Vec<Move>) {
        if position.halfmove_clock() < 99 {
            return;
        }
        let completes = |mv: Move| {
            let after = position.after(mv);
            after.halfmove_clock() > 0 && !after.is_checkmate()
        };
        let root_moves: Vec<Move> = moves.iter().copied().filter(|&mv| completes(mv)).collect();
        if root_moves.len() > 1
            && let Ok(fresh) = Position::try_from(Setup { halfmove_clock: 0, ..Setup::from(*position) })
        {
            let request = Request { root_moves, ..Limits::to_nodes(NODES).into() };
            let best = self.search(&Game::new(fresh), &request, |_| {}).best_move();
            moves.retain(|&mv| Some(mv) == best || !completes(mv));
        }
    }
}
