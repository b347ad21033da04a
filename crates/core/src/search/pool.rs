//! The helper threads of Lazy SMP. Each searches the same root, and they help each other only through the table.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::JoinHandle;

use crossbeam_channel::{Receiver, Sender, unbounded};

use super::job::Job;
use super::memory::Memory;
use super::{Line, Searcher, deepening};

enum Order {
    Search(Arc<Job>),
    Forget,
    Leave,
}

/// A thread that sleeps between searches and ends when this is dropped.
pub(super) struct Helper {
    orders: Sender<Order>,
    results: Receiver<Vec<Line>>,
    thread: Option<JoinHandle<()>>,
}

impl Helper {
    pub(super) fn spawn() -> io::Result<Self> {
        let (orders, inbox) = unbounded();
        let (outbox, results) = unbounded();
        let thread = Searcher::thread("search helper").spawn(move || {
            let mut memory = Memory::default();
            for order in inbox {
                match order {
                    // With more threads than cores, a search can be over before a helper gets its turn.
                    Order::Search(job) if job.finished.load(Relaxed) => drop(outbox.send(Vec::new())),
                    Order::Search(job) => drop(outbox.send(deepening::run(&job, &mut memory, None))),
                    Order::Forget => {
                        memory.forget();
                        drop(outbox.send(Vec::new()));
                    }
                    Order::Leave => break,
                }
            }
        })?;
        Ok(Self { orders, results, thread: Some(thread) })
    }

    pub(super) fn start(&self, job: &Arc<Job>) {
        let _ = self.orders.send(Order::Search(Arc::clone(job)));
    }

    /// Waits until the last order is carried out, and gives the lines that it found, if any.
    pub(super) fn collect(&self) -> Option<Vec<Line>> {
        self.results.recv().ok()
    }

    /// Clears what the helper has learnt. That also touches its memory, so [`Self::collect`] keeps that cost off the clock.
    pub(super) fn forget(&self) {
        let _ = self.orders.send(Order::Forget);
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        let _ = self.orders.send(Order::Leave);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
