//! The searches behind a review.
//!
//! Each position is searched for the best move *other than* the one that was played. What the played move is worth
//! comes from the rest of the game, by minimax from the end. So no two searches cover the same move, and a sacrifice
//! gets the credit for what it is later seen to win. The searches are independent of each other, which lets any number
//! of threads give the same result. After a look at every position, [`schedule`] picks those worth a deeper one.

mod course;
mod pool;
mod schedule;
mod spine;
mod trial;

use std::sync::Arc;

use lossage_core::{Limits, Signals};
use lossage_notation::pgn::PgnGame;

use crate::Effort;
pub(crate) use course::{Course, continued};
pub(crate) use pool::{Finding, Pool};
use schedule::{Look, Schedule};
pub(crate) use spine::Spine;

/// The nodes for all the positions that an interrupted review had not come to.
const HASTY_NODES: u64 = 500_000;

pub(crate) struct Analysis {
    pub(crate) spine: Spine,
    /// It was interrupted, and is less sure than was asked for.
    pub(crate) is_hasty: bool,
}

/// There is no analysis if `signals` is stopped before any of it is done.
pub(crate) fn run(
    pool: &Pool,
    game: &PgnGame,
    effort: Effort,
    signals: &Signals,
    progress: &mut dyn FnMut(f64),
) -> Option<Analysis> {
    let course = Arc::new(Course::of(game));
    let (mut spine, mut schedule) = (Spine::new(Arc::clone(&course)), Schedule::new(&course));
    let mut round = schedule.first_round();
    let mut has_begun = false;
    while !round.is_empty() && !signals.is_stopped() {
        let limits = |look: &Look| (look.index, effort.limits(look.share));
        for (place, finding) in pool.search(&course, round.iter().map(limits), signals) {
            spine.record(round[place].index, finding);
            has_begun = true;
            progress(schedule.spend(round[place]));
        }
        spine.back_up();
        round = schedule.next_round(&spine);
    }
    let is_hasty = signals.is_stopped();
    if !is_hasty {
        try_blunders(pool, &course, &mut spine, effort, signals);
    }
    if is_hasty {
        has_begun.then_some(())?;
        let rest: Vec<_> = course.open_positions().filter(|&index| spine.alternative(index).is_none()).collect();
        let limits = Limits::to_nodes((HASTY_NODES / rest.len().max(1) as u64).clamp(1, 20_000));
        for (place, finding) in pool.search(&course, rest.iter().map(|&index| (index, limits)), &Signals::default()) {
            spine.record(rest[place], finding);
        }
    }
    spine.back_up();
    Some(Analysis { spine, is_hasty })
}

fn try_blunders(pool: &Pool, course: &Arc<Course>, spine: &mut Spine, effort: Effort, signals: &Signals) {
    let suspects = trial::suspects(spine);
    let better = |&index: &usize| spine.alternative(index).and_then(|line| line.moves.first().copied());
    let trials: Vec<_> = suspects.iter().filter_map(|index| Some((*index, better(index)?))).collect();
    for (place, finding) in pool.play_out(course, &trials, effort.limits(trial::SHARE), signals) {
        if !trial::upholds(spine, trials[place].0, finding.score) {
            spine.doubt(trials[place].0);
        }
    }
}
