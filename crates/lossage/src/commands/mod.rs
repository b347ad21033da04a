//! The subcommands, one to a file.

mod batch;
mod bench;
mod book;
mod convert;
mod explain;
mod find;
mod generate;
mod genfens;
mod input;
mod insights;
mod items;
mod lisp;
mod own_games;
mod parameters;
mod pattern_files;
mod perft;
mod players;
mod position;
mod prove;
mod puzzles;
mod review;
mod solve;
mod threads;
mod why;

pub(crate) use genfens::regroup;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Mark and explain the errors of games, as annotated PGN and as a web page
    Review(review::Arguments),
    /// Add up one player's games: what keeps costing points, and where
    Insights(insights::Arguments),
    /// Make puzzles of one player's errors, as PGN and as a web page to solve them on
    Puzzles(puzzles::Arguments),
    /// Judge one move: its mark, what it does, threatens and allows, and what was better
    Why(why::Arguments),
    /// Say what hangs, is pinned, is trapped or is threatened, and give the best line with its reasons
    Explain(explain::Arguments),
    /// Prove a mate or a win of material, as a tree of each defence and its answer
    Prove(prove::Arguments),
    /// Search PGN or EPD files by a motif, a pattern, a position or a player
    Find(find::Arguments),
    /// Turn PGN or descriptive scores into PGN, descriptive notation or UCI moves
    Convert(convert::Arguments),
    /// Evaluate ChessLisp, a small language for questions about positions
    Lisp(lisp::Arguments),
    /// Make, grow, inspect and convert opening books
    #[command(subcommand)]
    Book(book::Command),
    /// Search a fixed set of positions: the node count identifies the build, and the speed the machine
    Bench(bench::Arguments),
    /// Count the leaves of the move tree, on one thread and with no hash
    Perft(perft::Arguments),
    /// Search the positions of an EPD suite, and count those that are solved
    Solve(solve::Arguments),
    /// Print random, roughly level openings, as OpenBench asks for them
    Genfens(genfens::Arguments),
    /// List the parameters of the search, as OpenBench takes them for SPSA
    #[command(hide = !cfg!(feature = "tune"))]
    Parameters(parameters::Arguments),
    /// Print the man page, a shell's completions or xboard's plug-in file
    Generate(generate::Arguments),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Bench(arguments) => bench::run(&arguments),
            Self::Perft(arguments) => perft::run(&arguments),
            Self::Solve(arguments) => solve::run(&arguments),
            Self::Convert(arguments) => convert::run(&arguments),
            Self::Explain(arguments) => explain::run(&arguments),
            Self::Why(arguments) => why::run(&arguments),
            Self::Prove(arguments) => prove::run(&arguments),
            Self::Review(arguments) => review::run(&arguments),
            Self::Insights(arguments) => insights::run(&arguments),
            Self::Puzzles(arguments) => puzzles::run(&arguments),
            Self::Find(arguments) => find::run(&arguments),
            Self::Lisp(arguments) => lisp::run(&arguments),
            Self::Book(command) => command.run(),
            Self::Genfens(arguments) => genfens::run(&arguments),
            Self::Parameters(arguments) => parameters::run(&arguments),
            Self::Generate(arguments) => generate::run(&arguments),
        }
    }
}

/// The last line of a timed count, in the form that testing frameworks read.
fn speed_line(nodes: u64, elapsed: std::time::Duration) -> String {
    format!("{nodes} nodes {} nps", u128::from(nodes) * 1_000_000_000 / elapsed.as_nanos().max(1))
}
