//! The threads that search.

use std::io;
use std::num::NonZeroUsize;
use std::sync::Arc;

use crossbeam_channel::{Sender, unbounded};
use lossage_core::{Bound, Limits, Move, Progress, Request, Score, Searcher, Signals};

use super::Course;

/// A line of best play, and its worth to the side that starts it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Finding {
    pub(crate) score: Score,
    pub(crate) moves: Vec<Move>,
}

/// Dropping it ends the threads.
pub(crate) struct Pool {
    tasks: Sender<Task>,
}

struct Task {
    course: Arc<Course>,
    index: usize,
    limits: Limits,
    signals: Signals,
    /// Its place among the tasks that were handed out together.
    place: usize,
    replies: Sender<(usize, Finding)>,
}

impl Pool {
    pub(crate) fn start(threads: NonZeroUsize, table_mebibytes: usize) -> io::Result<Self> {
        let (tasks, queue) = unbounded::<Task>();
        for _ in 0..threads.get() {
            let (queue, mut searcher) = (queue.clone(), Searcher::new(table_mebibytes).map_err(io::Error::other)?);
            let serve = move || queue.iter().for_each(|task| task.run(&mut searcher));
            Searcher::thread("review").spawn(serve)?;
        }
        Ok(Self { tasks })
    }

    /// Searches the alternatives in some positions. The findings come as they are made, each with its place in
    /// `positions`. A search that `signals` stops gives none.
    pub(super) fn search<Positions: Iterator<Item = (usize, Limits)>>(
        &self,
        course: &Arc<Course>,
        positions: Positions,
        signals: &Signals,
    ) -> impl Iterator<Item = (usize, Finding)> + use<Positions> {
        let (replies, findings) = unbounded();
        for (place, (index, limits)) in positions.enumerate() {
            let (course, signals, replies) = (Arc::clone(course), signals.clone(), replies.clone());
            // The threads outlive the sender.
            let _ = self.tasks.send(Task { course, index, limits, signals, place, replies });
        }
        findings.into_iter()
    }
}

impl Task {
    fn run(self, searcher: &mut Searcher) {
        if self.signals.is_stopped() {
            return;
        }
        let mut request = Request::from(self.limits);
        (request.root_moves, request.signals) = (self.course.alternatives(self.index), self.signals);
        // What this thread searched before must not bear on the result.
        searcher.clear();
        // A depth that is cut short may leave one move and a bound, which explain nothing.
        let mut exact = None;
        let report = searcher.search(&self.course.game_at(self.index), &request, |progress| {
            if let Progress::Lines(report) = progress {
                exact = report.lines.into_iter().find(|line| line.bound == Bound::Exact).or(exact.take());
            }
        });
        if let Some(line) = exact.or(report.lines.into_iter().next()).filter(|_| !request.signals.is_stopped()) {
            let _ = self.replies.send((self.place, Finding { score: line.score, moves: line.moves }));
        }
    }
}
