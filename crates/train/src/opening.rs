//! Where games start.

use lossage_core::{Depth, Game, Limits, Move, Position, Request, Searcher};

const RANDOM_PLIES: std::ops::RangeInclusive<usize> = 8..=9;
const PLAUSIBLE_PLIES: std::ops::RangeInclusive<usize> = 6..=13;
/// A plausible move is among so many best, and within so many centipawns of the first.
const PLAUSIBLE_MOVES: usize = 6;
const PLAUSIBLE_LOSS: i32 = 70;

/// Random moves show the network the odd positions that a search meets, and plausible ones those that games reach.
#[derive(Clone, Copy)]
pub(crate) enum Style {
    Random,
    Plausible,
}

impl Style {
    /// A position after some moves, unless they end the game.
    pub(crate) fn position(self, random: &mut fastrand::Rng, searcher: &mut Searcher) -> Option<Position> {
        let plies = random.usize(match self {
            Self::Random => RANDOM_PLIES,
            Self::Plausible => PLAUSIBLE_PLIES,
        });
        let end = (0..plies).try_fold(Position::default(), |position, _| {
            let mut moves = match self {
                Self::Random => position.legal_moves().to_vec(),
                Self::Plausible => plausible_moves(position, searcher),
            };
            moves.sort_unstable_by_key(|mv| (mv.from(), mv.to(), mv.promotion()));
            random.choice(moves).map(|mv| position.after(mv))
        });
        end.filter(Position::has_legal_move)
    }
}

fn plausible_moves(position: Position, searcher: &mut Searcher) -> Vec<Move> {
    let mut request = Request::from(Limits::to_depth(Depth::new(1)));
    request.lines = PLAUSIBLE_MOVES;
    lossage_core::unstable::leave_scores_unscaled(&mut request);
    let report = searcher.search(&Game::new(position), &request, |_| {});
    let least = report.score().centipawns() - PLAUSIBLE_LOSS;
    let good = report.lines.iter().filter(|line| line.score.centipawns() >= least);
    good.filter_map(|line| line.moves.first().copied()).collect()
}
