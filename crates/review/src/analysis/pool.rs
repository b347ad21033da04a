//! The threads that search.

use std::io;
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError, mpsc};

use lossage_core::Searcher;
use rayon::{ThreadPool, ThreadPoolBuilder};

pub(crate) struct Pool {
    threads: ThreadPool,
    /// One for each thread.
    searchers: Vec<Mutex<Searcher>>,
}

impl Pool {
    pub(crate) fn start(threads: NonZeroUsize, table_mebibytes: usize) -> io::Result<Self> {
        let searchers = (0..threads.get()).map(|_| Searcher::new(table_mebibytes).map(Mutex::new));
        let builder = ThreadPoolBuilder::new().num_threads(threads.get());
        let builder = builder.spawn_handler(|thread| Searcher::thread("review").spawn(|| thread.run()).map(drop));
        Ok(Self {
            searchers: searchers.collect::<Result<_, _>>().map_err(io::Error::other)?,
            threads: builder.build().map_err(io::Error::other)?,
        })
    }

    /// Does the tasks, and calls `done` on this thread with each result as it comes.
    pub(crate) fn run<Task: Sync, Output: Send>(
        &self,
        tasks: &[Task],
        work: impl Fn(&mut Searcher, &Task) -> Option<Output> + Sync,
        mut done: impl FnMut(&Task, Output),
    ) {
        let (sender, results) = mpsc::channel();
        self.threads.in_place_scope_fifo(|scope| {
            for task in tasks {
                let (sender, work) = (sender.clone(), &work);
                scope.spawn_fifo(move |_| {
                    let searcher = &self.searchers[self.threads.current_thread_index().unwrap_or(0)];
                    let mut searcher = searcher.lock().unwrap_or_else(PoisonError::into_inner);
                    // What this thread searched before must not bear on the result.
                    searcher.clear();
                    let _ = work(&mut searcher, task).map(|output| sender.send((task, output)));
                });
            }
            drop(sender);
            for (task, output) in results {
                done(task, output);
            }
        });
    }
}
