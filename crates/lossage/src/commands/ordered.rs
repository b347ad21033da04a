//! Work that is done on several threads and comes back in the order in which it was handed out.

use std::collections::VecDeque;
use std::io;
use std::thread::Scope;

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};
use lossage_core::Searcher;

/// Enough to keep every thread busy, and few enough that memory does not grow with the input.
const TASKS_PER_THREAD: usize = 4;

/// As an iterator it waits for the oldest result. Dropping it ends the threads.
pub(super) struct Ordered<Task, Output> {
    tasks: Sender<(Task, Sender<Output>)>,
    pending: VecDeque<Receiver<Output>>,
    most_pending: usize,
}

impl<Task: Send, Output: Send> Ordered<Task, Output> {
    pub(super) fn start<'scope>(
        scope: &'scope Scope<'scope, '_>,
        threads: usize,
        work: impl Fn(Task) -> Output + Copy + Send + 'scope,
    ) -> io::Result<Self>
    where
        Task: 'scope,
        Output: 'scope,
    {
        let (tasks, queue) = unbounded::<(Task, Sender<Output>)>();
        for _ in 0..threads {
            let queue = queue.clone();
            let serve = move || queue.iter().all(|(task, reply)| reply.send(work(task)).is_ok());
            Searcher::thread("worker").spawn_scoped(scope, serve)?;
        }
        Ok(Self { tasks, pending: VecDeque::new(), most_pending: threads * TASKS_PER_THREAD })
    }

    /// Hands out a task. If enough are under way, it waits for the oldest and gives its result.
    pub(super) fn submit(&mut self, task: Task) -> Option<Output> {
        let (reply, result) = bounded(1);
        self.tasks.send((task, reply)).ok()?;
        self.pending.push_back(result);
        if self.pending.len() > self.most_pending { self.next() } else { None }
    }
}

impl<Task, Output> Iterator for Ordered<Task, Output> {
    type Item = Output;

    fn next(&mut self) -> Option<Output> {
        self.pending.pop_front()?.recv().ok()
    }
}
