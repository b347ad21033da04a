//! The option `--threads`, for work that is shared out in parts.

use std::num::NonZeroUsize;
use std::thread;

#[derive(clap::Args)]
pub(super) struct Threads {
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub(super) fn count(&self) -> NonZeroUsize {
        let asked = self.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
        asked.or_else(|| thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
    }

    /// So many threads, each with the stack that a search needs.
    pub(super) fn pool(&self) -> anyhow::Result<rayon::ThreadPool> {
        let spawn =
            |thread: rayon::ThreadBuilder| lossage_core::Searcher::thread("worker").spawn(|| thread.run()).map(drop);
        let count = self.count().get();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).spawn_handler(spawn).build();
        pool.map_err(|_| anyhow::anyhow!("the system cannot start {count} threads; ask for fewer with --threads"))
    }
}
