//! `lossage prove`.

use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish};
use lossage_core::{CastlingStyle, Searcher};
use lossage_tactics::{Proof, Solution};
use serde::Serialize;

use super::input::Input;
use super::position::{self, castling_style};

const TABLE_MEBIBYTES: usize = 16;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A FEN or `startpos`, then optionally `moves` and the moves that lead to the position; `-` reads one to a line
    #[arg(required = true)]
    position: Vec<String>,
    /// Solve a problem: give every move that forces mate in N moves or fewer, or say that there is none
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    mate: Option<u32>,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let mut searcher = Searcher::new(TABLE_MEBIBYTES)?;
    let separator = if arguments.json { "" } else { "\n" };
    position::answer_each_in(arguments.input, &arguments.position, separator, |given| {
        let _spinner = io::stdout().is_terminal().then(spinner);
        let solution = match arguments.mate {
            Some(moves) => Solution::mate_in(&given.game, moves),
            None => Solution::combination(&given.game, &mut searcher),
        };
        let style = castling_style(given.game.start());
        Ok(if arguments.json {
            serde_json::to_string(&Report::new(&solution, style))? + "\n"
        } else {
            solution.to_string()
        })
    })
}

/// How long a proof will take is not known.
fn spinner() -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner
}

#[derive(Serialize)]
struct Report {
    fen: String,
    keys: Vec<String>,
    mate: Option<u8>,
    gain: Option<i32>,
    stopped: bool,
    motifs: Vec<Motif>,
    proof: Option<Answer>,
    text: String,
}

#[derive(Serialize)]
struct Motif {
    name: String,
    text: String,
}

#[derive(Serialize)]
struct Answer {
    uci: String,
    defences: Vec<Group>,
}

#[derive(Serialize)]
struct Group {
    moves: Vec<String>,
    then: Answer,
}

impl Report {
    fn new(solution: &Solution, style: CastlingStyle) -> Self {
        let proof = solution.proof();
        Self {
            fen: solution.position().to_string(),
            keys: solution.keys().iter().map(|mv| mv.coordinates(style).to_string()).collect(),
            mate: proof.filter(|proof| proof.gain().is_none()).map(Proof::length),
            gain: proof.and_then(Proof::gain),
            stopped: solution.limit().is_some(),
            motifs: solution.motifs().into_iter().map(|motif| Motif { name: motif.name, text: motif.text }).collect(),
            proof: proof.map(|proof| Answer::new(proof, style)),
            text: solution.to_string(),
        }
    }
}

impl Answer {
    fn new(proof: &Proof, style: CastlingStyle) -> Self {
        let groups = proof.groups().into_iter().map(|(moves, answer)| Group {
            moves: moves.iter().map(|mv| mv.coordinates(style).to_string()).collect(),
            then: Self::new(answer, style),
        });
        Self { uci: proof.mv().coordinates(style).to_string(), defences: groups.collect() }
    }
}
