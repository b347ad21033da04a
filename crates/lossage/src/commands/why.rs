//! `lossage why`, and a verdict as JSON.

use anyhow::Context;
use lossage_core::{Color, Position, Score, Searcher};
use lossage_tactics::{Analyst, Finding, Mark, Praise, Verdict};
use serde::Serialize;

use super::input::Input;
use super::pattern_files::PatternFiles;
use super::position::{self, Given, castling_style};

const TABLE_MEBIBYTES: usize = 4;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A FEN or `startpos`, then `moves` and a line whose last move is judged; `-` reads one to a line
    #[arg(required = true)]
    position: Vec<String>,
    /// Print one JSON object for each move
    #[arg(long)]
    json: bool,
    /// Say how hard the point was to see at this rating
    #[arg(long, value_name = "N", value_parser = rating())]
    rating: Option<u16>,
    /// The nodes to search for the move, and again for the best other one
    #[arg(long, value_name = "N", default_value_t = Analyst::QUICK_NODES, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    #[command(flatten)]
    patterns: PatternFiles,
    #[command(flatten)]
    input: Input,
}

pub(super) fn rating() -> impl clap::builder::TypedValueParser<Value = u16> {
    clap::value_parser!(u16).range(100..=4000)
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let (patterns, mut searcher) = (arguments.patterns.load()?, Searcher::new(TABLE_MEBIBYTES)?);
    let separator = if arguments.json { "" } else { "\n" };
    position::answer_each_in(arguments.input, &arguments.position, separator, |Given { game, .. }| {
        // Each move gets the same answer, whatever came before it.
        searcher.clear();
        let verdict = Analyst::new(&mut searcher, arguments.nodes).with_patterns(&patterns).verdict(&game)?;
        let verdict = verdict
            .context("there is no move to judge: give one, as in: startpos moves e4")?
            .for_rating(arguments.rating);
        Ok(if arguments.json { serde_json::to_string(&Entry::of(&verdict))? } else { verdict.to_string() } + "\n")
    })
}

/// One move in the output of `why --json` and `review --json`.
#[derive(Default, Serialize)]
pub(super) struct Entry<'a> {
    uci: String,
    mark: Option<&'static str>,
    praise: Option<&'static str>,
    better: Vec<String>,
    refutation: Vec<String>,
    reasons: Vec<Reason<'a>>,
    /// The best other move's line, where that is not better.
    alternative: Vec<String>,
    /// After the move, for White.
    score: Option<String>,
    loss: f64,
    difficulty: Option<&'static str>,
}

#[derive(Serialize)]
struct Reason<'a> {
    name: &'a str,
    text: &'a str,
    squares: Vec<String>,
    role: &'static str,
}

impl<'a> Entry<'a> {
    pub(super) fn of(verdict: &'a Verdict) -> Self {
        let style = castling_style(&verdict.before);
        let moves = |line: Option<&Finding>| -> Vec<_> {
            line.iter().flat_map(|line| &line.moves).map(|mv| mv.coordinates(style).to_string()).collect()
        };
        let reason = |reason: &'a lossage_tactics::Reason| Reason {
            name: &reason.name,
            text: &reason.text,
            squares: reason.squares.iter().map(ToString::to_string).collect(),
            role: reason.role.name(),
        };
        let refutation = moves(Some(&verdict.played));
        Self {
            uci: refutation.first().cloned().unwrap_or_default(),
            mark: verdict.mark.map(Mark::name),
            praise: verdict.praise.map(Praise::name),
            better: moves(verdict.better()),
            refutation,
            reasons: verdict.reasons.iter().map(reason).collect(),
            alternative: moves(verdict.alternative.as_ref().filter(|_| verdict.better().is_none())),
            score: Some(for_white(verdict.played.score, &verdict.before).to_string()),
            loss: (verdict.loss() * 10.0).round() / 10.0,
            difficulty: verdict.difficulty.map(|difficulty| if difficulty.is_hard { "hard" } else { "fair" }),
        }
    }

    pub(super) fn of_null_move() -> Self {
        Self { uci: "0000".into(), ..Self::default() }
    }
}

fn for_white(score: Score, position: &Position) -> Score {
    if position.side_to_move() == Color::White { score } else { -score }
}
