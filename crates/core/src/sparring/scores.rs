//! What a little calculation says of each move. The model has learnt from just these numbers, so any change to them or
//! to the search behind them needs a new training.

use super::search::{FULL_WINDOW, Search};
use crate::search::worker::Searched;
use crate::value::{Margin, Value, Window};
use crate::{Depth, Move, Position};

/// Each search, with the number of moves that get a score whatever it is. The others must beat the best.
const SEARCHES: [(Depth, usize); 3] = [(Depth(1), usize::MAX), (Depth(2), usize::MAX), (Depth(4), 6)];
/// Beyond the first search, a move that is worse than the best by more than this only gets a bound.
const WIDEST_GAP: Margin = Margin(700);
const UNKNOWN: i16 = i16::MIN;

/// A legal move with its scores.
#[derive(Clone, Copy)]
pub struct Scored {
    /// The move.
    pub mv: Move,
    /// What it would score if it could be followed by another.
    threat: i16,
    /// The evaluation after it, and the result of each search.
    scores: [i16; Self::LOOKS],
}

impl Scored {
    pub(super) const LOOKS: usize = 1 + SEARCHES.len();

    /// All the moves in the last position of a game, the best first.
    pub fn all(game: &[Position]) -> Vec<Self> {
        Self::by(&mut Search::new(game))
    }

    pub(super) fn by(search: &mut Search) -> Vec<Self> {
        let unknown = |mv| Self { mv, threat: UNKNOWN, scores: [UNKNOWN; Self::LOOKS] };
        let mut moves: Vec<_> = search.root().legal_moves().into_iter().map(unknown).collect();
        moves.sort_unstable_by_key(|scored| scored.mv.bits());
        // What a search that runs out of nodes has not reached stays unknown.
        let _ = Self::fill(search, &mut moves);
        moves
    }

    fn fill(search: &mut Search, moves: &mut [Self]) -> Searched<()> {
        for scored in &mut *moves {
            [scored.scores[0], scored.threat] = search.glance(scored.mv)?.map(|value| value.0 as i16);
        }
        for (look, (depth, shortlist)) in (1..).zip(SEARCHES) {
            let mut best: Option<Value> = None;
            for (place, scored) in moves.iter_mut().enumerate() {
                let (tried, alpha) = match best {
                    Some(best) if place >= shortlist => (place, best),
                    Some(best) if look > 1 && !best.is_decisive() => (0, Value::estimate((best - WIDEST_GAP).0)),
                    _ => (0, FULL_WINDOW.alpha),
                };
                let score = search.score(scored.mv, tried, depth, Window { alpha, ..FULL_WINDOW })?;
                if place < shortlist || score > alpha {
                    (scored.scores[look], best) = (score.0 as i16, best.max(Some(score)));
                }
            }
            moves.sort_by_key(|scored| std::cmp::Reverse(scored.scores[look]));
        }
        Ok(())
    }

    /// The evaluation for 0, and from 1 on the result of each search.
    pub(super) fn score(&self, look: usize) -> Option<Value> {
        known(self.scores[look])
    }

    pub(super) fn threat(&self) -> Option<Value> {
        known(self.threat)
    }
}

fn known(score: i16) -> Option<Value> {
    (score != UNKNOWN).then_some(Value(score.into()))
}
