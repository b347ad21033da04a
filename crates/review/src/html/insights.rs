//! The page of insights: tables whose links put a move on the board, and the plots of the trend.

use std::collections::BTreeMap;
use std::io::{self, Write};

use askama::Template;
use lossage_core::Color;
use lossage_notation::pgn::Nag;
use lossage_tactics::{Finding, Mark};
use serde_json::{Value, json};

use super::puzzles::words;
use super::step::board;
use super::{Head, embedded, write};
use crate::Insights;
use crate::insights::sections::Section;
use crate::insights::{Example, Group, Tally};

/// A row links to its costliest moves alone, so that the page of thousands of games stays small.
const MOST_LINKS: usize = 40;
const LINKS_IN_SIGHT: usize = 5;

#[derive(Template)]
#[template(path = "insights.html")]
struct Page<'a> {
    insights: &'a Insights,
    sections: Vec<Section>,
    plots: Vec<Plot<'a>>,
    moves: String,
}

/// One figure over time. Places are in percent of the plot, from its top left corner.
struct Plot<'a> {
    title: &'static str,
    /// The values at its top and at its bottom.
    top: f64,
    bottom: f64,
    points: Vec<Point<'a>>,
}

struct Point<'a> {
    x: f64,
    y: f64,
    value: f64,
    period: &'a str,
}

impl Insights {
    /// Writes a self-contained page.
    ///
    /// # Errors
    /// The output fails.
    pub fn write_page(&self, output: &mut impl Write) -> io::Result<()> {
        let head = Head {
            title: "Insights",
            style: include_str!("../../templates/insights.css"),
            scripts: &[include_str!("../../templates/insights.js")],
            tools: "",
        };
        write(output, &head)?;
        let sections = self.sections();
        let rows = sections.iter().flat_map(|section| &section.rows);
        let linked: BTreeMap<_, _> =
            rows.flat_map(|row| row.examples.iter().take(MOST_LINKS)).map(|it| (address(it), scene(it))).collect();
        let plots = [
            Plot::of("Mistakes and blunders in 100 moves", &self.trend, 5.0, |tally| tally.error_rate),
            Plot::of("Accuracy, in percent", &self.trend, 5.0, |tally| tally.accuracy),
            Plot::of("Score, in percent", &self.trend, 10.0, |tally| tally.score),
            Plot::of("Rating", &self.trend, 50.0, |tally| tally.rating),
        ];
        let (plots, moves) = (plots.into_iter().flatten().collect(), embedded(&json!(linked)));
        write(output, &Page { insights: self, sections, plots, moves })
    }
}

impl<'a> Plot<'a> {
    /// Its ends are multiples of `step`. There is none for fewer than two points.
    fn of(title: &'static str, trend: &'a [Group], step: f64, value: fn(&Tally) -> Option<f64>) -> Option<Self> {
        let values = || trend.iter().enumerate().filter_map(|(index, period)| Some((index, value(&period.tally)?)));
        values().nth(1)?;
        let bottom = (values().map(|it| it.1).reduce(f64::min)? / step).floor() * step;
        let top = ((values().map(|it| it.1).reduce(f64::max)? / step).ceil() * step).max(bottom + step);
        let point = |(index, value): (usize, f64)| Point {
            x: (1000.0 * index as f64 / (trend.len() - 1) as f64).round() / 10.0,
            y: (100.0 * (top - value) / (top - bottom)).round(),
            value,
            period: &trend[index].name,
        };
        Some(Self { title, top, bottom, points: values().map(point).collect() })
    }
}

fn address(example: &Example) -> String {
    format!("game={}&ply={}", example.game, example.ply)
}

fn kind(example: &Example) -> &'static str {
    example.verdict.mark.map_or("", Mark::name)
}

/// A move as `insights.js` reads it.
fn scene(example: &Example) -> Value {
    let (verdict, before) = (&example.verdict, &example.verdict.before);
    let line = |line: Option<&Finding>| line.map(|line| words(before, &line.moves)).unwrap_or_default();
    json!({
        "board": board(before),
        "number": before.fullmove_number(),
        "isBlacks": before.side_to_move() == Color::Black,
        "isFlipped": example.side == Color::Black,
        "occasion": format!("Game {}: {}", example.game, example.occasion),
        "name": verdict.name(),
        "kind": kind(example),
        "sign": verdict.nag().and_then(Nag::sign).filter(|_| verdict.mark.is_some()),
        "text": verdict.sentences().join(" "),
        "played": line(Some(&verdict.played)),
        "better": line(verdict.better()),
    })
}
