//! The web pages. The templates escape all text, and the scripts set what they take from JSON as text.

mod game;
mod graph;
mod insights;
mod puzzles;
mod step;

use std::io::{self, Write};

use askama::Template;
use lossage_files::printable;

use crate::Review;
use game::{Article, GameView};
pub use puzzles::PuzzlePage;

const SOLVER: &str = include_str!("../../templates/solver.js");

/// The start of every page, as far as its masthead: the common style, the board and the drawings of the men.
#[derive(Template)]
#[template(path = "head.html")]
pub(crate) struct Head {
    pub(crate) title: &'static str,
    /// What the page adds to the common style and scripts.
    pub(crate) style: &'static str,
    pub(crate) scripts: &'static [&'static str],
    /// Markup for the right of the masthead.
    pub(crate) tools: &'static str,
}

impl Head {
    const STYLE: &str = include_str!("../../templates/page.css");
    const SCRIPTS: [&str; 2] = [include_str!("../../templates/page.js"), include_str!("../../templates/board.js")];
}

/// A self-contained page of reviewed games. It is complete after each game, so a run that is cut short loses nothing.
pub struct HtmlReport<Output> {
    output: Output,
    games: usize,
}

impl<Output: Write> HtmlReport<Output> {
    /// Writes the start of the page.
    ///
    /// # Errors
    /// The output fails.
    pub fn begin(mut output: Output) -> io::Result<Self> {
        let head = Head {
            title: "Game review",
            style: include_str!("../../templates/report.css"),
            scripts: &[SOLVER, include_str!("../../templates/report.js")],
            tools: include_str!("../../templates/choices.html"),
        };
        write(&mut output, &head)?;
        Ok(Self { output, games: 0 })
    }

    /// Writes one game, and flushes the output. Its errors can be tried again if they have been
    /// [prepared](crate::Reviewer::prepare_retries).
    ///
    /// # Errors
    /// The output fails.
    pub fn add(&mut self, review: &Review) -> io::Result<()> {
        self.games += 1;
        write(&mut self.output, &Article { game: GameView::new(review, self.games) })
    }
}

pub(crate) fn write(output: &mut impl Write, template: &impl Template) -> io::Result<()> {
    // The templates escape markup, but not what controls a terminal.
    let lines: Vec<_> = template.render().map_err(io::Error::other)?.split('\n').map(printable).collect();
    output.write_all(lines.join("\n").as_bytes())?;
    output.flush()
}

/// JSON that can stand in a `script` element, which only a `<` could end.
pub(crate) fn embedded(json: &serde_json::Value) -> String {
    json.to_string().replace('<', "\\u003c")
}
