//! The searches behind a review.
//!
//! Each position is searched for the best move *other than* the one that was played. What the played move is worth
//! comes from the rest of the game, by minimax from the end. So no two searches cover the same move, and a sacrifice
//! gets the credit for what it is later seen to win. The searches are independent of each other, which lets any number
//! of threads give the same result. After a look at every position, [`schedule`] picks those worth a deeper one.

mod minimax;
mod pool;
mod schedule;

use lossage_core::{Game, Limits, Move, Request, Searcher, Signals};
use lossage_tactics::Finding;

use crate::Effort;
pub(crate) use minimax::Minimax;
pub(crate) use pool::Pool;
use schedule::{Look, Schedule};

/// The nodes for all the positions that an interrupted review had not come to.
const HASTY_NODES: u64 = 500_000;
/// Further back than this no position can be repeated in a game that is not drawn already.
const REMEMBERED_PLIES: usize = 100;

pub(crate) struct Analysis<'a> {
    pub(crate) minimax: Minimax<'a>,
    /// It was interrupted, and is less sure than was asked for.
    pub(crate) is_hasty: bool,
}

/// There is no analysis if `signals` is stopped before any of it is done.
pub(crate) fn run<'a>(
    pool: &Pool,
    game: &'a Game,
    effort: Effort,
    signals: &Signals,
    progress: &mut dyn FnMut(f64),
) -> Option<Analysis<'a>> {
    let open: Vec<_> = (0..=game.ply()).filter(|&index| !alternatives(game, index).is_empty()).collect();
    let (mut minimax, mut schedule) = (Minimax::new(game), Schedule::new(game.ply(), &open));
    let mut round = schedule.first_round();
    let mut has_begun = false;
    while !round.is_empty() && !signals.is_stopped() {
        let search = |searcher: &mut _, look: &Look| {
            best_alternative(searcher, game, look.index, effort.limits(look.share), signals)
        };
        pool.run(&round, search, |&look, finding| {
            minimax.record(look.index, finding);
            has_begun = true;
            progress(schedule.spend(look));
        });
        minimax.back_up();
        round = schedule.next_round(&minimax);
    }
    let is_hasty = signals.is_stopped();
    if is_hasty {
        has_begun.then_some(())?;
        let rest: Vec<_> = open.into_iter().filter(|&index| minimax.alternative(index).is_none()).collect();
        let limits = Limits::to_nodes((HASTY_NODES / rest.len().max(1) as u64).clamp(1, 20_000));
        let search =
            |searcher: &mut _, &index: &_| best_alternative(searcher, game, index, limits, &Signals::default());
        pool.run(&rest, search, |&index, finding| minimax.record(index, finding));
    }
    minimax.back_up();
    Some(Analysis { minimax, is_hasty })
}

/// A search that `signals` stops finds none.
fn best_alternative(
    searcher: &mut Searcher,
    game: &Game,
    index: usize,
    limits: Limits,
    signals: &Signals,
) -> Option<Finding> {
    let mut request = Request::from(limits);
    (request.root_moves, request.signals) = (alternatives(game, index), signals.clone());
    Some(Finding::search(searcher, &game_at(game, index), &request)).filter(|_| !signals.is_stopped())
}

/// The moves that might have been played instead. There are none where the game has ended by rule.
fn alternatives(game: &Game, index: usize) -> Vec<Move> {
    let is_over = index == game.ply() && game.outcome().is_some();
    let legal = game.position_at(index).legal_moves().into_iter();
    legal.filter(|&mv| !is_over && Some(mv) != game.move_at(index)).collect()
}

/// The game up to a position, as far back as bears on repetitions.
pub(crate) fn game_at(game: &Game, index: usize) -> Game {
    let first = index.saturating_sub(REMEMBERED_PLIES);
    let mut part = Game::new(*game.position_at(first));
    let _ = (first..index).try_for_each(|ply| part.play_or_pass(game.move_at(ply)));
    part
}
