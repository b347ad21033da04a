//! The report as one web page. The templates escape all text; the script only shows and hides what they wrote.

mod game;
mod graph;
mod step;

use std::io::{self, Write};

use askama::Template;
use lossage_files::printable;

use crate::Review;
use game::GameView;

#[derive(Template)]
#[template(path = "head.html")]
struct Head;

impl Head {
    const STYLE: &str = include_str!("../../templates/report.css");
    const BOARD: &str = include_str!("../../templates/board.js");
    const SCRIPT: &str = include_str!("../../templates/report.js");
}

/// A self-contained page of reviewed games. It is complete after each game, so a run that is cut short loses nothing.
pub struct HtmlReport<Output> {
    output: Output,
    is_empty: bool,
}

impl<Output: Write> HtmlReport<Output> {
    /// Writes the start of the page.
    ///
    /// # Errors
    /// The output fails.
    pub fn begin(mut output: Output) -> io::Result<Self> {
        write(&mut output, &Head)?;
        Ok(Self { output, is_empty: true })
    }

    /// Writes one game, and flushes the output.
    ///
    /// # Errors
    /// The output fails.
    pub fn add(&mut self, review: &Review) -> io::Result<()> {
        write(&mut self.output, &GameView::new(review, std::mem::take(&mut self.is_empty)))
    }
}

fn write(output: &mut impl Write, template: &impl Template) -> io::Result<()> {
    // The templates escape markup, but not what controls a terminal.
    let lines: Vec<_> = template.render().map_err(io::Error::other)?.split('\n').map(printable).collect();
    output.write_all(lines.join("\n").as_bytes())?;
    output.flush()
}
