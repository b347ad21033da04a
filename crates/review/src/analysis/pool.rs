//! The threads that search.

use std::io;
use std::num::NonZeroUsize;
use std::sync::Arc;

use crossbeam_channel::{Sender, unbounded};
use lossage_core::{Bound, Game, Limits, Move, Progress, Request, Score, Searcher, Signals};

use super::{Course, continued, trial};

/// A line of best play, and its worth to the side that starts it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Finding {
    pub(crate) score: Score,
    pub(crate) moves: Vec<Move>,
}

type Findings = crossbeam_channel::IntoIter<(usize, Finding)>;

/// Dropping it ends the threads.
pub(crate) struct Pool {
    tasks: Sender<Task>,
}

struct Task {
    course: Arc<Course>,
    index: usize,
    /// The alternative to play out. Without one, the best alternative is sought.
    on_trial: Option<Move>,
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
    pub(super) fn search(
        &self,
        course: &Arc<Course>,
        positions: impl Iterator<Item = (usize, Limits)>,
        signals: &Signals,
    ) -> Findings {
        self.hand_out(course, positions.map(|(index, limits)| (index, None, limits)), signals)
    }

    /// Likewise plays out an alternative in each of some positions.
    pub(super) fn play_out(
        &self,
        course: &Arc<Course>,
        moves: &[(usize, Move)],
        limits: Limits,
        signals: &Signals,
    ) -> Findings {
        self.hand_out(course, moves.iter().map(|&(index, mv)| (index, Some(mv), limits)), signals)
    }

    fn hand_out(
        &self,
        course: &Arc<Course>,
        tasks: impl Iterator<Item = (usize, Option<Move>, Limits)>,
        signals: &Signals,
    ) -> Findings {
        let (replies, findings) = unbounded();
        for (place, (index, on_trial, limits)) in tasks.enumerate() {
            let (course, signals, replies) = (Arc::clone(course), signals.clone(), replies.clone());
            // The threads outlive the sender.
            let _ = self.tasks.send(Task { course, index, on_trial, limits, signals, place, replies });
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
        request.signals = self.signals;
        // What this thread searched before must not bear on the result.
        searcher.clear();
        let game = self.course.game_at(self.index);
        let finding = if let Some(mv) = self.on_trial {
            Some(trial::play_out(searcher, continued(game, &[mv]), &request))
        } else {
            request.root_moves = self.course.alternatives(self.index);
            best_line(searcher, &game, &request)
        };
        if let Some(finding) = finding.filter(|_| !request.signals.is_stopped()) {
            let _ = self.replies.send((self.place, finding));
        }
    }
}

fn best_line(searcher: &mut Searcher, game: &Game, request: &Request) -> Option<Finding> {
    // A depth that is cut short may leave one move and a bound, which explain nothing.
    let mut exact = None;
    let report = searcher.search(game, request, |progress| {
        if let Progress::Lines(report) = progress {
            exact = report.lines.into_iter().find(|line| line.bound == Bound::Exact).or(exact.take());
        }
    });
    exact.or(report.lines.into_iter().next()).map(|line| Finding { score: line.score, moves: line.moves })
}
