//! The moves at the root, in the order of their merit, with the line behind each.

use std::cmp::Reverse;
use std::time::Duration;

use super::Progress;
use super::node::Candidate;
use super::threads::Job;
use super::time::Timer;
use super::worker::Worker;
use crate::depth::Ply;
use crate::search::report::Pv;
use crate::simd::Simd;
use crate::syzygy::TbRank;
use crate::value::{Value, Window};
use crate::{Bound, Depth, Move};

/// Shorter searches report only finished depths, so as not to flood a GUI in fast games.
pub(super) const TALKATIVE_AFTER: Duration = Duration::from_secs(1);

pub(super) struct RootMove {
    pub(super) mv: Move,
    /// From the last time that the move raised alpha. A fail-low never replaces its moves or its score.
    pub(super) line: Pv,
    pub(super) nodes: u64,
    /// What the endgame tables say. A move competes only with those that stand as well.
    tb_rank: Option<TbRank>,
}

pub(super) struct Root {
    pub(super) moves: Vec<RootMove>,
    /// The depth of the current iteration.
    pub(super) depth: Depth,
    /// The number of best lines that this iteration has finished. The search is among the moves after them.
    pub(super) settled: usize,
    /// How often this iteration has changed the best move.
    pub(super) best_move_changes: u32,
    nodes_before_move: u64,
}

impl Root {
    pub(super) fn new(job: &Job) -> Self {
        let unsearched = |&mv| RootMove {
            mv,
            line: Pv::unsearched(Value::DRAW, Vec::new()),
            nodes: 0,
            tb_rank: job.probing.rank(mv),
        };
        Self {
            moves: job.root_moves.iter().map(unsearched).collect(),
            depth: Depth::HORIZON,
            settled: 0,
            best_move_changes: 0,
            nodes_before_move: 0,
        }
    }

    /// The best of the moves that are not settled.
    pub(super) fn favourite(&self) -> &RootMove {
        &self.moves[self.settled]
    }

    pub(super) fn has_settled_lines(&self) -> bool {
        self.settled > 0
    }

    pub(super) fn is_open(&self, mv: Move) -> bool {
        self.place_of(mv).is_some()
    }

    fn place_of(&self, mv: Move) -> Option<usize> {
        let mut rivals =
            (self.settled..self.moves.len()).filter(|&place| self.moves[place].tb_rank == self.favourite().tb_rank);
        rivals.find(|&place| self.moves[place].mv == mv)
    }

    pub(super) fn favour(&mut self, mv: Move) {
        if let Some(place) = self.place_of(mv) {
            self.moves[self.settled..=place].rotate_right(1);
        }
    }

    pub(super) fn settle_favourite(&mut self) {
        self.settled += 1;
        self.moves[..self.settled].sort_by_key(|root_move| Reverse((root_move.tb_rank, root_move.line.score)));
    }

    pub(super) fn best_lines(&self, count: usize) -> Vec<Pv> {
        self.moves[..count].iter().map(|root_move| root_move.line.clone()).collect()
    }
}

impl<S: Simd> Worker<'_, S> {
    pub(super) fn begin_root_move(&mut self, candidate: Candidate) {
        self.root.nodes_before_move = self.nodes;
        // The shortest searches have more root moves than they can afford looks at the clock.
        if self.nodes < Timer::NODES_BETWEEN_CHECKS {
            return;
        }
        let nodes = self.total_nodes();
        if let Some(main) = self.main.as_mut().filter(|main| main.timer.elapsed() >= TALKATIVE_AFTER) {
            let (number, total) = (self.root.settled + candidate.number as usize, self.root.moves.len());
            (main.observer)(Progress::CurrentMove { depth: self.root.depth, mv: candidate.mv, number, total, nodes });
        }
    }

    /// Makes a move that raised alpha the favourite.
    pub(super) fn end_root_move(&mut self, mv: Move, score: Value, window: Window) {
        let Some(place) = self.root.place_of(mv) else { return };
        self.root.moves[place].nodes += self.nodes - self.root.nodes_before_move;
        if score > window.alpha {
            let replies = &self.pvs[Ply::ROOT.next().index()];
            self.root.moves[place].line = Pv {
                depth: self.root.depth,
                selective_depth: self.selective_depth(),
                score: score.min(window.beta),
                bound: if score >= window.beta { Bound::Lower } else { Bound::Exact },
                moves: std::iter::once(mv).chain(replies.iter().copied()).collect(),
            };
            self.root.moves[self.root.settled..=place].rotate_right(1);
            self.root.best_move_changes += u32::from(self.root.settled == 0 && place > 0);
        } else if self.root.moves[place].line.bound == Bound::Lower {
            // The wider search has taken back a fail-high.
            self.root.moves[place].line.bound = Bound::Upper;
        }
    }
}
