//! `lossage why`, and a verdict as JSON.

use anyhow::Context;
use lossage_core::{Color, Elo, Game, LikelyMove, Position, Score, Searcher, likely_moves};
use lossage_notation::san;
use lossage_tactics::{Analyst, Finding, Mark, Praise, Verdict};
use serde::Serialize;

use super::input::Input;
use super::pattern_files::PatternFiles;
use super::position::{self, Given, castling_style};

const TABLE_MEBIBYTES: usize = 4;
/// The text lists the likely moves down to this chance, and the move that was played.
const LEAST_CHANCE: f32 = 0.05;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A FEN or `startpos`, then `moves` and a line whose last move is judged; `-` reads one to a line
    #[arg(required = true)]
    position: Vec<String>,
    /// Print one JSON object for each move
    #[arg(long)]
    json: bool,
    /// List what players of this rating would have played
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
    position::answer_each_in(arguments.input, &arguments.position, separator, |Given { mut game, .. }| {
        // Each move gets the same answer, whatever came before it.
        searcher.clear();
        let verdict = Analyst::new(&mut searcher, arguments.nodes).with_patterns(&patterns).verdict(&game)?;
        let verdict = verdict.context("there is no move to judge: give one, as in: startpos moves e4")?;
        game.undo();
        let verdict = verdict.for_rating(&game, arguments.rating);
        let likely = arguments.rating.map(|rating| likely_moves(&game, Elo::new(rating))).unwrap_or_default();
        Ok(match arguments.rating {
            _ if arguments.json => serde_json::to_string(&Entry::of(&verdict).with_likely(&game, &likely))?,
            Some(rating) => format!("{verdict}\n  Played at {rating}: {}", list(&verdict, &likely)),
            None => verdict.to_string(),
        } + "\n")
    })
}

/// `Nf6 41%, g6 22%`.
fn list(verdict: &Verdict, likely: &[LikelyMove]) -> String {
    let is_listed = |&(place, it): &(usize, &LikelyMove)| {
        place == 0 || it.chance >= LEAST_CHANCE || verdict.played.moves.first() == Some(&it.mv)
    };
    let word = |(_, it): (usize, &LikelyMove)| {
        let share = if it.chance < 0.005 { "under 1".to_owned() } else { format!("{:.0}", 100.0 * it.chance) };
        format!("{} {share}%", san::write(&verdict.before, it.mv))
    };
    likely.iter().enumerate().filter(is_listed).map(word).collect::<Vec<_>>().join(", ")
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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    likely: Vec<Likely>,
}

#[derive(Serialize)]
struct Likely {
    uci: String,
    chance: f32,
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
            likely: Vec::new(),
        }
    }

    fn with_likely(self, game: &Game, likely: &[LikelyMove]) -> Self {
        let style = castling_style(game.position());
        let entry = |it: &LikelyMove| Likely { uci: it.mv.coordinates(style).to_string(), chance: it.chance };
        Self { likely: likely.iter().map(entry).collect(), ..self }
    }

    pub(super) fn of_null_move() -> Self {
        Self { uci: "0000".into(), ..Self::default() }
    }
}

fn for_white(score: Score, position: &Position) -> Score {
    if position.side_to_move() == Color::White { score } else { -score }
}
