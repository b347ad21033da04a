//! Lazy SMP. Every thread searches the same root, and they help each other only through the transposition table.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread::JoinHandle;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, unbounded};
use memmap2::MmapMut;

use super::eval::TradeDown;
use super::report::Pv;
use super::tablebases::Probing;
use super::time::Timer;
use super::tt::TranspositionTable;
use super::worker::ThreadData;
use super::{Report, Searcher, deepening};
use crate::value::{Margin, Value};
use crate::{InstructionSet, Move, Network, Position};

/// More than the accumulators of the widest network, and than what starting a thread takes besides its stack.
const RESERVE_BYTES: usize = 4 << 20;

enum Order {
    Search(Arc<Job>),
    Clear,
    Leave,
}

/// A thread that sleeps between searches and ends when this is dropped.
pub(super) struct Helper {
    orders: Sender<Order>,
    results: Receiver<Vec<Pv>>,
    thread: Option<JoinHandle<()>>,
}

impl Helper {
    /// Also gives some memory to hold while more helpers start, so that this one is sure of what it takes later.
    pub(super) fn spawn() -> io::Result<(Self, MmapMut)> {
        // A thread that runs out of memory aborts the process, so all that it needs is asked for here first.
        let reserve = MmapMut::map_anon(RESERVE_BYTES)?;
        drop(MmapMut::map_anon(Searcher::STACK_BYTES + 2 * RESERVE_BYTES)?);
        let mut data = ThreadData::new()?;
        let (orders, inbox) = unbounded();
        let (outbox, results) = unbounded();
        let thread = Searcher::thread("search helper").spawn(move || {
            data.clear();
            drop(outbox.send(Vec::new()));
            for order in inbox {
                match order {
                    // With more threads than cores, a search can be over before a helper gets its turn.
                    Order::Search(job) if job.finished.load(Relaxed) => drop(outbox.send(Vec::new())),
                    Order::Search(job) => drop(outbox.send(deepening::run(&job, &mut data, None))),
                    Order::Clear => {
                        data.clear();
                        drop(outbox.send(Vec::new()));
                    }
                    Order::Leave => break,
                }
            }
        })?;
        let helper = Self { orders, results, thread: Some(thread) };
        helper.collect();
        Ok((helper, reserve))
    }

    pub(super) fn start(&self, job: &Arc<Job>) {
        let _ = self.orders.send(Order::Search(Arc::clone(job)));
    }

    /// Waits until the last order is carried out, and gives the lines that it found, if any.
    pub(super) fn collect(&self) -> Option<Vec<Pv>> {
        self.results.recv().ok()
    }

    /// Clears what the helper has learnt.
    pub(super) fn clear(&self) {
        let _ = self.orders.send(Order::Clear);
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        let _ = self.orders.send(Order::Leave);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

/// One search, as all its threads see it.
pub(super) struct Job {
    /// The positions of the game; the last is the root.
    pub(super) positions: Vec<Position>,
    pub(super) root_moves: Vec<Move>,
    pub(super) lines: usize,
    /// The score of the search before this one, if that was for the same side.
    pub(super) last_score: Option<Value>,
    pub(super) contempt: Margin,
    pub(super) trade_down: Option<TradeDown>,
    pub(super) unscaled: bool,
    pub(super) hasty: bool,
    pub(super) tt: Arc<TranspositionTable>,
    pub(super) network: Arc<Network>,
    pub(super) probing: Probing,
    pub(super) instruction_set: InstructionSet,
    pub(super) finished: AtomicBool,
    /// The nodes of all threads, up to the last check of each.
    pub(super) nodes: AtomicU64,
}

impl Job {
    /// The first few nodes cannot fill the table, and take less time than sampling it would.
    pub(super) fn report(&self, mut lines: Vec<Pv>, nodes: u64, elapsed: Duration) -> Report {
        self.probing.rescore(&mut lines);
        let table_permille = if nodes < Timer::NODES_BETWEEN_CHECKS { 0 } else { self.tt.permille_full() };
        let root = &self.positions[self.positions.len() - 1];
        let lines = lines.into_iter().map(|pv| pv.into_line(root, self.unscaled)).collect();
        Report { lines, nodes, elapsed, table_permille, tablebase_hits: self.probing.hits() }
    }
}
