//! `lossage explain`.

mod json;

use lossage_core::Searcher;
use lossage_tactics::{Analyst, Explanation, Variation};

use super::input::Input;
use super::pattern_files::PatternFiles;
use super::position::{self, Given};
use json::json;

const TABLE_MEBIBYTES: usize = 16;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A FEN or `startpos`, then optionally `moves` and a line to explain with no search; `-` reads one to a line
    #[arg(required = true)]
    position: Vec<String>,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
    /// The nodes to search for the best line
    #[arg(long, value_name = "N", default_value_t = 400_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    #[command(flatten)]
    patterns: PatternFiles,
    #[command(flatten)]
    input: Input,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let (patterns, mut searcher) = (arguments.patterns.load()?, Searcher::new(TABLE_MEBIBYTES)?);
    let separator = if arguments.json { "" } else { "\n" };
    position::answer_each_in(arguments.input, &arguments.position, separator, |Given { game, has_moves }| {
        if has_moves {
            let line = Variation::given(game, &patterns)?;
            return if arguments.json { json(&line) } else { Ok(Explanation::from(line).to_string()) };
        }
        // Each position gets the same answer, whatever came before it.
        searcher.clear();
        let mut analyst = Analyst::new(&mut searcher, arguments.nodes).with_patterns(&patterns);
        if arguments.json { json(&analyst.best_line(&game)?) } else { Ok(analyst.explain(&game)?.to_string()) }
    })
}
