//! Starting the search that the state calls for, and hearing what it finds.

use std::io::{self, Write};
use std::mem;
use std::time::Instant;

use lossage_core::{Limits, Move, Progress};
use lossage_engine::{Event, Mode, Search};

use super::{Role, Session};
use crate::thinking::{self, Status};
use crate::{reply, timing};

/// Enough for a sound hint, and over before anyone has waited.
const GUESS_NODES: u64 = 50_000;

/// The search that is running.
pub(super) enum Activity {
    Idle,
    /// For the engine's own move, on its clock `since` then.
    Thinking {
        since: Instant,
    },
    /// For the answer to the `expected` move, with the limits that were expected too.
    Pondering {
        expected: Move,
        limits: Limits,
    },
    /// For a move to hint at or to ponder on.
    Guessing,
    Analysing(Status),
}

impl<W: Write> Session<W> {
    pub(super) fn take_role(&mut self, role: Role) {
        self.interrupt();
        self.role = role;
    }

    /// Drops the running search. If it is still called for, it begins again.
    pub(super) fn interrupt(&mut self) {
        self.engine.abandon();
        self.activity = Activity::Idle;
    }

    /// Takes the turn after the opponent's move, and keeps the search if that move was pondered on.
    pub(super) fn answer(&mut self, played: Option<Move>) {
        if let Activity::Pondering { expected, limits } = self.activity
            && played == Some(expected)
            && timing::still_holds(limits, self.limits(self.board.game().ply()))
        {
            self.engine.ponder_hit();
            (self.role, self.activity) = (Role::OnMove, Activity::Thinking { since: Instant::now() });
        } else {
            self.take_role(Role::OnMove);
        }
    }

    /// Whether a command is still being carried out. Pondering and analysis do not count.
    pub(super) fn owes_answer(&self) -> bool {
        self.editor.is_none() && (self.role == Role::OnMove || self.hint_wanted)
    }

    /// Does whatever has become due.
    pub(super) fn proceed(&mut self) -> io::Result<()> {
        if let Some(mv) = self.suggestion
            && mem::take(&mut self.hint_wanted)
        {
            self.hint(mv)?;
        }
        if matches!(self.activity, Activity::Idle) && self.editor.is_none() && !self.is_refused {
            self.start_search()?;
        }
        if !self.owes_answer() {
            mem::take(&mut self.pongs).into_iter().try_for_each(|pong| self.output.line(pong))?;
        }
        Ok(())
    }

    fn start_search(&mut self) -> io::Result<()> {
        let wants_to_ponder = self.role == Role::Waiting && self.ponders();
        match (self.role, self.board.game().outcome(), self.suggestion) {
            (Role::OnMove | Role::Waiting, Some(outcome), _) => self.claim(outcome)?,
            (Role::OnMove, ..) => self.think(),
            (.., None) if self.hint_wanted || wants_to_ponder => self.guess(),
            (.., Some(expected)) if wants_to_ponder => self.ponder(expected)?,
            (Role::Analyst, ..) => self.analyse(),
            _ => {}
        }
        Ok(())
    }

    fn limits(&self, ply: usize) -> Limits {
        self.timing.limits(ply, self.engine.options().move_overhead())
    }

    fn begin(&mut self, activity: Activity, search: Search) {
        self.activity = activity;
        self.engine.search(search);
    }

    fn think(&mut self) {
        let mut search = Search::new(self.board.game().clone(), self.limits(self.board.game().ply()));
        search.root_moves = self.board.root_moves().unwrap_or_default();
        self.begin(Activity::Thinking { since: Instant::now() }, search);
    }

    fn guess(&mut self) {
        self.begin(Activity::Guessing, Search::advice(self.board.game().clone(), Limits::to_nodes(GUESS_NODES)));
    }

    fn ponder(&mut self, expected: Move) -> io::Result<()> {
        let mut search = Search::new(self.board.game().clone(), self.limits(self.board.game().ply() + 1));
        if search.game.play(expected).is_err() || search.game.outcome().is_some() {
            return Ok(());
        }
        search.mode = Mode::Ponder;
        self.begin(Activity::Pondering { expected, limits: search.limits }, search);
        // The hint tells the interface which move the lines that follow assume.
        self.hint(expected)
    }

    fn analyse(&mut self) {
        let Some(root_moves) = self.board.root_moves() else { return };
        let count = if root_moves.is_empty() { self.board.position().legal_moves().len() } else { root_moves.len() };
        let mut search = Search::infinite(self.board.game().clone());
        search.root_moves = root_moves;
        self.begin(Activity::Analysing(Status::new(count)), search);
    }

    fn hint(&mut self, mv: Move) -> io::Result<()> {
        self.output.line(format_args!("Hint: {}", reply::written(mv, self.style())))
    }

    pub(super) fn settle(&mut self) -> io::Result<()> {
        self.engine.settle().into_iter().try_for_each(|event| self.hear(event))
    }

    pub(super) fn hear(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Progress(progress) => self.show(&progress)?,
            Event::Finished(report) => match mem::replace(&mut self.activity, Activity::Idle) {
                Activity::Thinking { since } => self.make_move(&report, since.elapsed())?,
                _ => self.suggestion = report.best_move(),
            },
            Event::Explanation(text) => self.output.line(reply::remark(text))?,
            Event::Notice(text) if self.comments => self.output.line(reply::comment(text))?,
            Event::Refused(error) => self.output.line(reply::error_dialog(error))?,
            _ => {}
        }
        Ok(())
    }

    fn show(&mut self, progress: &Progress) -> io::Result<()> {
        if let Activity::Analysing(status) = &mut self.activity {
            status.update(progress);
        }
        let Progress::Lines(report) = progress else { return Ok(()) };
        match self.activity {
            Activity::Analysing(_) => self.suggestion = report.best_move(),
            Activity::Thinking { .. } | Activity::Pondering { .. } if self.post => {}
            _ => return Ok(()),
        }
        thinking::lines(report, self.style()).try_for_each(|line| self.output.line(line))
    }
}
