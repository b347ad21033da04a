//! The state of one searching thread, and the bookkeeping that every node shares.

use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;

use super::corrections::Corrections;
use super::depth::Ply;
use super::eval_cache::EvalCache;
use super::history::{Arrival, Context, History};
use super::job::Job;
use super::memory::{Lessons, Memory};
use super::root::Root;
use super::table::Table;
use super::time::Timer;
use super::{Depth, Progress};
use crate::evaluation::Accumulators;
use crate::simd::Simd;
use crate::{Bitboard, Move, Network, Position, Score};

/// A search was cut short, so no score on the current line means anything.
pub(super) struct Stopped;

pub(super) type Searched<T = Score> = Result<T, Stopped>;

/// What only the first thread has: it keeps the time and does the talking.
pub(super) struct Lead<'a> {
    pub(super) timer: Timer,
    pub(super) observer: &'a mut dyn FnMut(Progress),
}

/// What the nodes of a line need to know about each other.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The move being searched from here; none for a pass.
    pub(super) mv: Option<Move>,
    pub(super) arrival: Arrival,
    pub(super) killer: Option<Move>,
    /// None in check.
    pub(super) eval: Option<Score>,
    pub(super) attacked: Bitboard,
    /// The plies that the move being searched is reduced by.
    pub(super) reduction: i32,
    /// How far back a repetition could be: to a capture, a pawn move, a pass or the start of the game.
    pub(super) reversible_plies: usize,
    /// The cutoffs at this ply since the grandparent was entered.
    pub(super) cutoffs: u8,
}

impl Frame {
    const BLANK: Self = Self {
        mv: None,
        arrival: Arrival::NONE,
        killer: None,
        eval: None,
        attacked: Bitboard::EMPTY,
        reduction: 0,
        reversible_plies: 0,
        cutoffs: 0,
    };
}

pub(super) struct Worker<'a, S> {
    pub(super) simd: S,
    pub(super) job: &'a Job,
    pub(super) table: &'a Table,
    pub(super) network: &'a Network,
    pub(super) lead: Option<Lead<'a>>,
    pub(super) history: &'a mut History,
    pub(super) corrections: &'a mut Corrections,
    pub(super) evals: &'a mut EvalCache,
    /// The line being searched, from the root. A move writes the next slot.
    pub(super) positions: &'a mut [Position; Ply::SLOTS],
    pub(super) accumulators: &'a mut Accumulators,
    /// The best line from each ply.
    pub(super) variations: &'a mut [ArrayVec<Move, { Ply::SLOTS }>],
    frames: [Frame; Ply::SLOTS],
    pub(super) root: Root,
    pub(super) nodes: u64,
    shared_nodes: u64,
    next_check: u64,
    pub(super) deepest: Ply,
    /// Null moves wait until this ply while one is being verified.
    pub(super) first_null_ply: i32,
    /// The node that the endgame tables have decided, and that is now searched for a mate.
    pub(super) probed_ply: Option<Ply>,
}

impl<'a, S: Simd> Worker<'a, S> {
    #[inline(always)]
    pub(super) fn new(simd: S, job: &'a Job, memory: &'a mut Memory, lead: Option<Lead<'a>>) -> Self {
        let Memory { lessons, positions, accumulators, variations } = memory;
        let Lessons { history, evals, corrections, .. } = lessons.get_mut();
        let root_index = job.positions.len() - 1;
        let root = &job.positions[root_index];
        positions[0] = *root;
        accumulators.reset(simd, &job.network, root, Ply::SLOTS);
        history.age();
        let mut frames = [Frame::BLANK; Ply::SLOTS];
        frames[0].reversible_plies = root_index.min(root.halfmove_clock().into());
        Self {
            simd,
            job,
            table: &job.table,
            network: &job.network,
            lead,
            history,
            corrections,
            evals,
            positions,
            accumulators,
            variations,
            frames,
            root: Root::new(job),
            nodes: 0,
            shared_nodes: 0,
            // No limit is so tight that the first ply goes without these nodes.
            next_check: Timer::NODES_BETWEEN_CHECKS,
            deepest: Ply::ROOT,
            first_null_ply: 0,
            probed_ply: None,
        }
    }

    #[inline(always)]
    pub(super) fn position(&self, ply: Ply) -> &Position {
        &self.positions[ply.index()]
    }

    #[inline(always)]
    pub(super) fn frame(&self, ply: Ply) -> &Frame {
        &self.frames[ply.index()]
    }

    #[inline(always)]
    pub(super) fn frame_mut(&mut self, ply: Ply) -> &mut Frame {
        &mut self.frames[ply.index()]
    }

    /// Starts loading the table's bucket for the position after `mv`, so that the wait overlaps other work.
    #[inline(always)]
    pub(super) fn prefetch(&self, ply: Ply, mv: Move) {
        let key = self.position(ply).likely_key_after(mv);
        self.evals.prefetch(key);
        self.table.prefetch(key);
    }

    /// Writes the position after `mv`, or after a pass, into the next ply. Nothing needs to be undone.
    #[inline(always)]
    pub(super) fn make(&mut self, ply: Ply, mv: Option<Move>) -> Searched<()> {
        if self.nodes >= self.next_check {
            self.check_limits()?;
        }
        self.nodes += 1;
        let [parent, child] = &mut self.positions[ply.index()..][..2] else { return Err(Stopped) };
        let frame = &mut self.frames[ply.index()];
        frame.mv = mv;
        *child = *parent;
        let reversible_plies = if let Some(mv) = mv {
            frame.arrival = Arrival::new(parent.mover(mv), mv.to());
            child.make(mv);
            (frame.reversible_plies + 1).min(child.halfmove_clock().into())
        } else {
            frame.arrival = Arrival::NONE;
            child.pass();
            self.evals.prefetch(child.key());
            self.table.prefetch(child.key());
            0
        };
        self.frames[ply.next().index()].reversible_plies = reversible_plies;
        self.accumulators.note_move(ply.index(), mv);
        self.corrections.prefetch(self.position(ply.next()), self.last_two_moves(ply.next()));
        Ok(())
    }

    /// The nodes of all threads.
    pub(super) fn total_nodes(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.shared_nodes, self.nodes);
        self.job.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    #[cold]
    pub(super) fn check_limits(&mut self) -> Searched<()> {
        let total = self.total_nodes();
        let allowance = match &mut self.lead {
            Some(lead) => lead.timer.allowance(total),
            None => (!self.job.finished.load(Relaxed)).then_some(Timer::NODES_BETWEEN_CHECKS),
        };
        self.next_check = self.nodes + allowance.ok_or(Stopped)?;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn last_two_moves(&self, ply: Ply) -> [Arrival; 2] {
        [self.frame(ply.back(2)).arrival, self.frame(ply.back(1)).arrival]
    }

    #[inline(always)]
    pub(super) fn context(&self, ply: Ply) -> Context {
        let [two, one] = self.last_two_moves(ply);
        Context { attacked: self.frame(ply).attacked, earlier: [one, two, self.frame(ply.back(4)).arrival] }
    }

    #[inline(always)]
    pub(super) fn begin_variation(&mut self, ply: Ply) {
        self.variations[ply.index()].clear();
        self.deepest = self.deepest.max(ply);
    }

    /// Makes `mv` and the best line after it the best line from `ply`.
    pub(super) fn extend_variation(&mut self, ply: Ply, mv: Move) {
        if let [line, rest, ..] = &mut self.variations[ply.index()..] {
            line.clear();
            line.push(mv);
            line.extend(rest.iter().copied());
        }
    }

    pub(super) fn selective_depth(&self) -> Depth {
        Depth(self.deepest.count())
    }
}
