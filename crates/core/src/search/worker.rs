//! The state of one searching thread, and the bookkeeping that every node shares.

use std::io;
use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};

use super::Progress;
use super::correction_history::{CorrectionHistory, Origin};
use super::eval::EvalCache;
use super::history::{History, HistoryKeys, PieceTo};
use super::policy::Adviser;
use super::root::Root;
use super::threads::Job;
use super::time::Timer;
use super::tt::TranspositionTable;
use crate::board::threats::Threats;
use crate::depth::Ply;
use crate::evaluation::Accumulators;
use crate::huge_pages::HugeBox;
use crate::simd::Simd;
use crate::value::Value;
use crate::{Bitboard, Depth, Move, Network, Position};

/// A search was cut short, so no score on the current line means anything.
pub(crate) struct Stopped;

pub(crate) type Searched<T = Value> = Result<T, Stopped>;

/// What only the first thread has: it keeps the time and does the talking.
pub(super) struct MainThread<'a> {
    pub(super) timer: Timer,
    pub(super) observer: &'a mut dyn FnMut(Progress),
}

/// What the nodes of a line need to know about each other.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The move being searched from here; none for a pass.
    pub(super) mv: Option<Move>,
    pub(super) piece_to: PieceTo,
    pub(super) origin: Origin,
    pub(super) killer: Option<Move>,
    /// None in check.
    pub(super) eval: Option<Value>,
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
        piece_to: PieceTo::NONE,
        origin: Origin::NONE,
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
    pub(super) tt: &'a TranspositionTable,
    pub(super) network: &'a Network,
    pub(super) main: Option<MainThread<'a>>,
    pub(super) history: &'a mut History,
    pub(super) corrections: &'a mut CorrectionHistory,
    pub(super) evals: &'a mut EvalCache,
    pub(super) adviser: Adviser,
    /// The line being searched, from the root. A move writes the next slot.
    pub(super) positions: &'a mut [Position; Ply::SLOTS],
    pub(super) accumulators: &'a mut Accumulators,
    /// The best line from each ply.
    pub(super) pvs: &'a mut [ArrayVec<Move, { Ply::SLOTS }>],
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
    pub(super) fn new(simd: S, job: &'a Job, data: &'a mut ThreadData, main: Option<MainThread<'a>>) -> Self {
        let ThreadData { tables, positions, accumulators, pvs } = data;
        let ThreadTables { history, evals, corrections } = tables.get_mut();
        let root_index = job.positions.len() - 1;
        let root = &job.positions[root_index];
        positions[0] = *root;
        accumulators.reset(simd, &job.network, root, Ply::SLOTS);
        if !job.hasty {
            history.age();
        }
        let mut frames = [Frame::BLANK; Ply::SLOTS];
        frames[0].reversible_plies = root_index.min(root.halfmove_clock().into());
        Self {
            simd,
            job,
            tt: &job.tt,
            network: &job.network,
            main,
            history,
            corrections,
            evals,
            adviser: Adviser::new(),
            positions,
            accumulators,
            pvs,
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
        self.tt.prefetch(key);
    }

    /// Writes the position after `mv`, or after a pass, into the next ply. Nothing needs to be undone.
    #[inline(always)]
    pub(super) fn make(&mut self, ply: Ply, mv: Option<Move>) -> Searched<()> {
        if self.nodes >= self.next_check {
            self.check_limits()?;
        }
        self.nodes += 1;
        debug_assert!(ply < Ply::MAX);
        debug_assert!(mv.map_or(!self.position(ply).in_check(), |mv| self.position(ply).is_legal(mv)), "{mv:?}");
        let [parent, child] = &mut self.positions[ply.index()..][..2] else { return Err(Stopped) };
        let frame = &mut self.frames[ply.index()];
        frame.mv = mv;
        *child = *parent;
        let reversible_plies = if let Some(mv) = mv {
            frame.piece_to = PieceTo::new(parent.mover(mv), mv.to());
            frame.origin = Origin::of(parent, mv);
            child.make(mv);
            (frame.reversible_plies + 1).min(child.halfmove_clock().into())
        } else {
            frame.piece_to = PieceTo::NONE;
            child.pass();
            self.evals.prefetch(child.key());
            self.tt.prefetch(child.key());
            0
        };
        self.frames[ply.next().index()].reversible_plies = reversible_plies;
        self.accumulators.note_move(ply.index(), mv);
        self.corrections.prefetch(self.position(ply.next()), self.trail(ply.next()));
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
        let allowance = match &mut self.main {
            Some(main) => main.timer.allowance(total),
            None => (!self.job.finished.load(Relaxed)).then_some(Timer::NODES_BETWEEN_CHECKS),
        };
        self.next_check = self.nodes + allowance.ok_or(Stopped)?;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn keys(&self, ply: Ply) -> HistoryKeys {
        let earlier = [1, 2, 4].map(|plies| self.frame(ply.back(plies)).piece_to);
        HistoryKeys::new(self.position(ply), self.frame(ply).attacked, earlier)
    }

    /// Finds what the moves are ordered by.
    #[inline(always)]
    pub(super) fn threats(&mut self, ply: Ply) -> (Threats, HistoryKeys) {
        let threats = Threats::against_side_to_move(self.position(ply));
        self.frame_mut(ply).attacked = threats.all;
        (threats, self.keys(ply))
    }

    #[inline(always)]
    pub(super) fn begin_pv(&mut self, ply: Ply) {
        self.pvs[ply.index()].clear();
        self.deepest = self.deepest.max(ply);
    }

    /// Makes `mv` and the best line after it the best line from `ply`.
    pub(super) fn update_pv(&mut self, ply: Ply, mv: Move) {
        if let [line, rest, ..] = &mut self.pvs[ply.index()..] {
            line.clear();
            line.push(mv);
            line.extend(rest.iter().copied());
        }
    }

    pub(super) fn selective_depth(&self) -> Depth {
        Depth(self.deepest.count())
    }
}

/// The history starts a cache line, so that a man's 64 squares fill two cache lines, not parts of three.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ThreadTables {
    pub(super) evals: EvalCache,
    pub(super) history: History,
    pub(super) corrections: CorrectionHistory,
}

/// What a thread keeps from one search to the next: what it has learnt, and its buffers.
pub(super) struct ThreadData {
    pub(super) tables: HugeBox<ThreadTables>,
    pub(super) positions: Box<[Position; Ply::SLOTS]>,
    pub(super) accumulators: Accumulators,
    pub(super) pvs: Vec<ArrayVec<Move, { Ply::SLOTS }>>,
}

impl ThreadData {
    #[allow(clippy::large_stack_arrays, reason = "48 KiB, once, where a search is about to take far more")]
    pub(super) fn new() -> io::Result<Self> {
        Ok(Self {
            tables: HugeBox::zeroed()?,
            positions: Box::new([Position::default(); Ply::SLOTS]),
            accumulators: Accumulators::default(),
            pvs: vec![ArrayVec::new(); Ply::SLOTS],
        })
    }

    pub(super) fn clear(&mut self) {
        bytemuck::write_zeroes(self.tables.get_mut());
    }
}
