//! `cargo xtask judge`: another engine judges the marks of `lossage review`.

use std::path::{self, PathBuf};

use anyhow::{Result, ensure};

use crate::context::{Context, Locations, program, scratch};
use crate::workspace;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The number of master games
    #[arg(long, value_name = "N", default_value_t = 100)]
    games: u64,
    /// Picks the games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The nodes for each position of the review [default: its own]
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// The nodes for each of Stockfish's searches
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    judge_nodes: u64,
    /// Judge only the blunders, and the moves that lose 12 points in searches of so many nodes
    #[arg(long, value_name = "NODES")]
    screen: Option<u64>,
    /// Where Stockfish's scores are kept for later runs [default: target/judge-cache]
    #[arg(long, value_name = "FOLDER")]
    cache: Option<PathBuf>,
    #[command(flatten)]
    locations: Locations,
}

pub(crate) fn run(arguments: Arguments) -> Result<()> {
    let Arguments { games, seed, nodes, judge_nodes, screen, cache, locations } = arguments;
    let context = Context::new(locations, ());
    let cache = path::absolute(cache.unwrap_or_else(|| workspace::target().join("judge-cache")))?;
    let mut script = context.python("judge_review.py")?;
    script.arg(context.binary()?).args([program("stockfish")?, context.data("pgn/masters")?, cache]);
    let given = [("games", games), ("seed", seed), ("judge-nodes", judge_nodes)].map(|(name, n)| (name, Some(n)));
    for (name, number) in given.into_iter().chain([("nodes", nodes), ("screen", screen)]) {
        script.args(number.map(|number| format!("--{name}={number}")));
    }
    ensure!(script.current_dir(scratch("judge")?).status()?.success(), "the review has not met its targets");
    Ok(())
}
