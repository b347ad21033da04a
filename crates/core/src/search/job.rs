//! One search, as all its threads see it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use super::table::Table;
use super::tablebases::Probing;
use super::time::Timer;
use super::trade_down::TradeDown;
use super::{Line, Report};
use crate::{InstructionSet, Move, Network, Position};

pub(super) struct Job {
    /// The positions of the game; the last is the root.
    pub(super) positions: Vec<Position>,
    pub(super) root_moves: Vec<Move>,
    pub(super) lines: usize,
    pub(super) contempt: i32,
    pub(super) trade_down: Option<TradeDown>,
    pub(super) unscaled: bool,
    pub(super) table: Arc<Table>,
    pub(super) network: Arc<Network>,
    pub(super) probing: Probing,
    pub(super) instruction_set: InstructionSet,
    pub(super) finished: AtomicBool,
    /// The nodes of all threads, up to the last check of each.
    pub(super) nodes: AtomicU64,
}

impl Job {
    /// The first few nodes cannot fill the table, and take less time than sampling it would.
    pub(super) fn report(&self, mut lines: Vec<Line>, nodes: u64, elapsed: Duration) -> Report {
        self.probing.rescore(&mut lines);
        let table_permille = if nodes < Timer::NODES_BETWEEN_CHECKS { 0 } else { self.table.permille_full() };
        let mut report = Report { lines, nodes, elapsed, table_permille, tablebase_hits: self.probing.hits() };
        if let Some(root) = self.positions.last().filter(|_| !self.unscaled) {
            report.scale_scores(root);
        }
        report
    }
}
