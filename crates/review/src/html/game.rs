//! One game, arranged for its template.

use askama::Template;
use lossage_core::{Color, Score};
use lossage_notation::pgn::{GameResult, Ply};
use lossage_tactics::{Finding, Mark, Verdict};

use super::graph::{Graph, whites_share};
use super::step::{Rating, Step, arrow};
use crate::Review;
use crate::annotation::{prose, refutation};
use crate::review::{HASTE, Turn, for_white};
use crate::summary::Summary;

#[derive(Template)]
#[template(path = "game.html")]
pub(super) struct GameView<'a> {
    review: &'a Review,
    is_first: bool,
    players: [Player<'a>; 2],
    result: &'static str,
    /// The event, the date and the like, as far as they are known.
    occasion: String,
    haste: Option<&'static str>,
    start: Step,
    moves: Vec<MoveView<'a>>,
    graph: Graph,
}

struct Player<'a> {
    name: &'a str,
    is_named: bool,
    rating: Option<&'a str>,
    summary: Summary,
}

struct MoveView<'a> {
    turn: &'a Turn,
    step: Step,
    lines: Vec<LineView>,
}

struct LineView {
    /// `better`, `refutation` or `own`.
    kind: &'static str,
    heading: &'static str,
    score: String,
    comment: String,
    steps: Vec<Step>,
}

impl<'a> GameView<'a> {
    pub(super) fn new(review: &'a Review, is_first: bool) -> Self {
        let game = &review.game;
        let known = |tag: &str| {
            let value = game.tags.get(tag)?.trim().trim_end_matches(".??");
            Some(value).filter(|value| !value.chars().all(|letter| matches!(letter, '?' | '-' | '.')))
        };
        let player = |summary: Summary| {
            let side = if summary.side == Color::White { "White" } else { "Black" };
            let (name, rating) = (known(side), known(&format!("{side}Elo")));
            Player { name: name.unwrap_or(side), is_named: name.is_some(), rating, summary }
        };
        let mut start = Step::start(game.start(), &game.line.comments);
        start.rating = Some(rating(review.start_score, None));
        let moves = review.turns.iter().zip(&game.line.plies).map(|(turn, ply)| MoveView::new(turn, ply));
        Self {
            review,
            is_first,
            players: review.summaries().map(player),
            result: result_text(game.result),
            occasion: ["Event", "Site", "Date", "Opening"]
                .into_iter()
                .filter_map(known)
                .collect::<Vec<_>>()
                .join(" · "),
            haste: review.is_hasty.then_some(HASTE),
            start,
            moves: moves.collect(),
            graph: Graph::of(review),
        }
    }
}

impl<'a> MoveView<'a> {
    fn new(turn: &'a Turn, ply: &Ply) -> Self {
        let (before, remark) = (&turn.before, turn.error());
        let mut marked = Ply::new(ply.mv);
        marked.comments.clone_from(&ply.comments);
        marked.nags = remark.and_then(Verdict::nag).map_or_else(|| ply.nags.clone(), |ours| vec![ours]);
        let mut step = Step::of(before, &marked);
        step.rating = Some(rating(turn.score, remark));

        let found = |kind, heading, finding: &Finding| LineView {
            kind,
            heading,
            score: score_text(for_white(finding.score, before)),
            comment: String::new(),
            steps: Step::along(before, &finding.moves.iter().copied().collect()),
        };
        let refutation = remark.and_then(|remark| Some(found("refutation", "Refutation", refutation(remark)?)));
        let better = remark.and_then(Verdict::better).map(|line| found("better", "Better", line));
        let own = ply.variations.iter().map(|line| LineView {
            kind: "own",
            heading: "Variation",
            score: String::new(),
            comment: prose(&line.comments),
            steps: Step::along(before, line),
        });
        Self { turn, step, lines: refutation.into_iter().chain(better).chain(own).collect() }
    }

    fn is_whites(&self) -> bool {
        self.turn.before.side_to_move() == Color::White
    }

    /// The mover's expected score with the best move and with this one, if they differ enough to be judged.
    fn chances(&self) -> Option<(f64, f64)> {
        let verdict = self.turn.error().filter(|verdict| verdict.mark > Some(Mark::Oversight))?;
        Some((verdict.best_chances().round(), (verdict.best_chances() - verdict.loss()).round()))
    }
}

fn rating(score: Score, remark: Option<&Verdict>) -> Rating {
    Rating {
        share: whites_share(score),
        kind: remark.map(kind).unwrap_or_default(),
        better: remark.and_then(|remark| remark.better()?.moves.first().copied()).map(arrow).unwrap_or_default(),
    }
}

/// The class that gives a remark its colour.
pub(super) fn kind(remark: &Verdict) -> String {
    remark.mark.map_or("", Mark::name).to_owned()
}

/// Ties each move to its number, so that no line ends between them.
fn with_moves_unbroken(text: &str) -> String {
    let is_number = |word: &str| word.ends_with('.') && word.trim_end_matches('.').parse::<u32>().is_ok();
    let joined: String =
        text.split(' ').flat_map(|word| [word, if is_number(word) { "\u{a0}" } else { " " }]).collect();
    joined.trim_end().to_owned()
}

fn score_text(score: Score) -> String {
    match score.mate_moves() {
        Some(0) => "Mate".into(),
        _ if score == Score::DRAW => "0.00".into(),
        _ => score.to_string().replace('-', "−"),
    }
}

const fn result_text(result: GameResult) -> &'static str {
    match result {
        GameResult::Win(Color::White) => "1–0",
        GameResult::Win(Color::Black) => "0–1",
        GameResult::Draw => "½–½",
        GameResult::Unknown => "vs",
    }
}
