//! One game, arranged for its template.

use std::io;

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use lossage_core::Color;
use lossage_notation::move_number;
use lossage_notation::pgn::{GameResult, Nag, Ply};
use lossage_tactics::{Finding, Mark, Verdict};
use serde_json::{Value, json};

use super::embedded;
use super::graph::Graph;
use super::puzzles::question;
use super::step::{Step, Token, board, code, found, score_text, variation};
use crate::annotation::refutation;
use crate::practice::objection;
use crate::review::for_white;
use crate::{Habit, Review, Summary, Turn};

/// A game in its page. All but the first are packed until they are opened, so that a page of hundreds loads at once.
#[derive(Template)]
#[template(path = "article.html")]
pub(super) struct Article<'a> {
    pub(super) game: GameView<'a>,
}

#[derive(Template)]
#[template(path = "game.html")]
pub(super) struct GameView<'a> {
    review: &'a Review,
    /// Its place in the page, from 1.
    number: usize,
    players: [Player<'a>; 2],
    result: &'static str,
    /// The event, the date and the like, as far as they are known.
    occasion: String,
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
    /// With its number.
    name: String,
    label: Option<String>,
    lesson: String,
    /// What stands in the place of the lesson while the error is still to be tried again.
    teaser: Option<String>,
    lines: Vec<LineView>,
}

struct LineView {
    /// Its classes.
    kind: &'static str,
    heading: &'static str,
    score: String,
    tokens: Vec<Token>,
}

impl<'a> GameView<'a> {
    pub(super) fn new(review: &'a Review, number: usize) -> Self {
        let (game, annotated) = (&review.game, review.annotated());
        let known = |tag: &str| game.tags.known(tag);
        let player = |summary: Summary| {
            let side = if summary.side == Color::White { "White" } else { "Black" };
            let (name, rating) = (known(side), known(&format!("{side}Elo")));
            Player { name: name.unwrap_or(side), is_named: name.is_some(), rating, summary }
        };
        let mut start = Step::start(game.start(), &game.line.comments);
        start.score = Some(review.start_score);
        let plies = game.line.plies.iter().zip(&annotated.line.plies);
        let moves = review.turns.iter().zip(plies).enumerate().map(|(index, (turn, (ply, annotated)))| {
            MoveView::new(turn, ply, &annotated.nags, review.retries.contains_key(&index))
        });
        let occasion: Vec<_> = ["Event", "Site", "Date", "Opening"].into_iter().filter_map(known).collect();
        Self {
            review,
            number,
            players: review.summaries().map(player),
            result: result_text(game.result),
            occasion: occasion.join(" · "),
            start,
            moves: moves.collect(),
            graph: Graph::of(review),
        }
    }

    /// What `report.js` knows of a game that has not been opened.
    fn entry(&self) -> String {
        let title = format!("{} – {}", self.players[0].name, self.players[1].name);
        let result = Some(self.result).filter(|_| self.review.game.result != GameResult::Unknown);
        let label = [Some(title.as_str()), result, self.review.game.tags.known("Date")];
        let habit = |habit: &Habit| {
            let moves = habit.turns.iter().map(|&index| json!([index + 1, self.moves[index].name]));
            json!([habit.heading, moves.collect::<Value>()])
        };
        embedded(&json!({
            "title": title,
            "label": label.into_iter().flatten().collect::<Vec<_>>().join(" · "),
            "players": self.players.each_ref().map(|player| if player.is_named { player.name } else { "" }),
            "habits": self.players.each_ref().map(|player| player.summary.habits.iter().map(habit).collect::<Value>()),
        }))
    }

    /// By the ply, from 1.
    fn questions(&self) -> String {
        let retries = self.review.retries.iter();
        embedded(&retries.map(|(index, retry)| ((index + 1).to_string(), question(retry, retry.game()))).collect())
    }
}

impl<'a> MoveView<'a> {
    /// `nags` are the move's glyphs in the annotated game.
    fn new(turn: &'a Turn, ply: &Ply, nags: &[Nag], can_be_retried: bool) -> Self {
        let (before, verdict, remark) = (&turn.before, turn.verdict.as_ref(), turn.remark());
        let mut marked = Ply::new(ply.mv);
        (marked.comments, marked.nags) = (ply.comments.clone(), nags.to_vec());
        let mut step = Step::of(before, &marked);
        step.score = Some(turn.score);
        if let Some(remark) = remark {
            (step.kind, step.badge) = (kind(remark), remark.mark.map_or("!", sign));
            step.better = remark.better().map(|line| code(line.moves[0])).unwrap_or_default();
            if remark.mark == Some(Mark::Oversight) {
                let gap = if step.assessment.is_empty() { "" } else { " " };
                step.assessment = format!("{}{gap}{}", step.badge, step.assessment);
            }
        }

        let line = |kind, heading, line: &Finding| {
            let score = score_text(for_white(line.score, before));
            LineView { kind, heading, score, tokens: found(before, line) }
        };
        let played = remark.and_then(|remark| match remark.mark {
            Some(_) => Some(line("refutation", "Refutation", refutation(remark)?)),
            None => (remark.played.moves.len() > 1).then(|| line("point", "Line", &remark.played)),
        });
        let better = verdict.and_then(Verdict::better).map(|better| line("better answer", "Better", better));
        let own = ply.variations.iter().map(|line| LineView {
            kind: "own answer",
            heading: "Variation",
            score: String::new(),
            tokens: variation(before, line, 1),
        });
        Self {
            turn,
            name: format!("{} {}", move_number(before), step.name),
            step,
            label: remark.and_then(Verdict::label),
            lesson: with_moves_unbroken(&verdict.map(Verdict::sentences).unwrap_or_default().join(" ")),
            teaser: turn.error().filter(|_| can_be_retried).map(|error| with_moves_unbroken(&objection(error))),
            lines: played.into_iter().chain(better).chain(own).collect(),
        }
    }

    fn is_whites(&self) -> bool {
        self.turn.before.side_to_move() == Color::White
    }

    /// What an error costs.
    fn stakes(&self) -> Option<String> {
        let error = self.turn.error()?;
        if error.mark == Some(Mark::Oversight) {
            return Some("It hardly changes the chances.".to_owned());
        }
        let (side, best) = (error.before.side_to_move(), error.best_chances());
        Some(format!("{side}'s chances fall from {best:.0}% to {:.0}%.", best - error.loss()))
    }
}

/// Markup, deflated and in Base64.
fn packed(game: &GameView) -> io::Result<String> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    super::write(&mut encoder, game)?;
    Ok(BASE64_STANDARD.encode(encoder.finish()?))
}

/// The class that gives a marked or praised move its colour.
pub(super) fn kind(remark: &Verdict) -> &'static str {
    remark.mark.map_or("praise", Mark::name)
}

/// PGN has no glyph for an oversight, so the page has one of its own.
fn sign(mark: Mark) -> &'static str {
    mark.nag().and_then(Nag::sign).unwrap_or("×")
}

/// Ties each move to its number, so that no line ends between them.
fn with_moves_unbroken(text: &str) -> String {
    let is_number = |word: &str| word.ends_with('.') && word.trim_end_matches('.').parse::<u32>().is_ok();
    let joined: String =
        text.split(' ').flat_map(|word| [word, if is_number(word) { "\u{a0}" } else { " " }]).collect();
    joined.trim_end().to_owned()
}

const fn result_text(result: GameResult) -> &'static str {
    match result {
        GameResult::Win(Color::White) => "1–0",
        GameResult::Win(Color::Black) => "0–1",
        GameResult::Draw => "½–½",
        GameResult::Unknown => "vs",
    }
}
