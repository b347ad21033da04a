//! The subcommands, one to a file.

mod bench;
mod perft;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Search a fixed set of positions: the node count identifies the build, and the speed the machine
    Bench(bench::Arguments),
    /// Count the leaves of the move tree, on one thread and with no hash
    Perft(perft::Arguments),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Bench(arguments) => bench::run(&arguments),
            Self::Perft(arguments) => perft::run(&arguments),
        }
    }
}

/// The last line of a timed count, in the form that testing frameworks read.
fn speed_line(nodes: u64, elapsed: std::time::Duration) -> String {
    format!("{nodes} nodes {} nps", u128::from(nodes) * 1_000_000_000 / elapsed.as_nanos().max(1))
}
