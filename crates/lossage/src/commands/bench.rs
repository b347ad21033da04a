//! `lossage bench`.

use std::io::{self, Write};
use std::time::Duration;

use lossage_core::{Depth, Game, InstructionSet, Limits, Searcher};

/// Openings, middlegames and endings from Lossage's own games.
const POSITIONS: &str = include_str!("bench.fen");
const TABLE_MEBIBYTES: usize = 16;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The depth to search each position to
    #[arg(default_value_t = 14, value_parser = clap::value_parser!(u32).range(1..=i64::from(Depth::MAX.plies())))]
    depth: u32,
    /// The instruction set: avx512, avx2, neon or scalar [default: the fastest that the processor has]
    #[arg(long, value_name = "SET", value_parser = instruction_set)]
    simd: Option<InstructionSet>,
}

fn instruction_set(name: &str) -> Result<InstructionSet, String> {
    InstructionSet::available().find(|set| set.to_string() == name).ok_or_else(|| {
        let names: Vec<String> = InstructionSet::available().map(|set| set.to_string()).collect();
        format!("this processor has {}", names.join(", "))
    })
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let instruction_set = arguments.simd.unwrap_or_else(InstructionSet::best);
    let mut searcher = Searcher::new(TABLE_MEBIBYTES)?;
    searcher.set_instruction_set(instruction_set);
    let request = Limits::to_depth(Depth::new(arguments.depth)).into();
    let mut output = io::stdout().lock();
    writeln!(output, "network {}, instruction set {instruction_set}, depth {}", searcher.network(), arguments.depth)?;
    let (mut nodes, mut elapsed) = (0, Duration::ZERO);
    for fen in POSITIONS.lines() {
        searcher.clear();
        let report = searcher.search(&Game::new(fen.parse()?), &request, |_| {});
        writeln!(output, "{:>10} {:>7}  {fen}", report.nodes, report.score())?;
        nodes += report.nodes;
        elapsed += report.elapsed;
    }
    Ok(writeln!(output, "{}", super::speed_line(nodes, elapsed))?)
}
