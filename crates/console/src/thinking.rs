//! A search as the user sees it: a table that grows until a limit or Ctrl-C.

use std::io;
use std::time::Duration;

use lossage_core::{Bound, Color, Line, Move, Progress, Report, Score};
use lossage_engine::{Event, Search};

use crate::console::Console;
use crate::screen::Tone;

/// How soon Ctrl-C is noticed.
const POLL: Duration = Duration::from_millis(25);

impl Console {
    /// Searches the position on the board, and gives what was found even if Ctrl-C cuts that short.
    pub(crate) fn think(&mut self, search: Search, shows_table: bool) -> io::Result<Report> {
        let watch = self.interrupt.watch();
        self.engine.search(search);
        if shows_table {
            self.screen.say_in(Tone::Faint, row("depth", "nodes", "time", "score", "line"))?;
        }
        let mut shown = Vec::new();
        loop {
            if watch.is_pressed() {
                self.engine.stop();
            }
            match self.engine.next_event_within(POLL) {
                Some(Event::Progress(Progress::Lines(report))) if shows_table && is_news(&report.lines, &shown) => {
                    self.show_rows(&report)?;
                    shown = report.lines;
                }
                Some(Event::Finished(report)) => {
                    if watch.is_pressed() && self.is_attended {
                        // The terminal has echoed `^C`.
                        self.screen.say("")?;
                    }
                    if shows_table && report.lines != shown {
                        self.show_rows(&report)?;
                    }
                    return Ok(report);
                }
                Some(Event::Explanation(text)) => self.screen.wrap(&text)?,
                Some(Event::Notice(notice)) => self.screen.say(notice)?,
                Some(Event::Refused(error)) => self.screen.say_in(Tone::Alert, error)?,
                _ => {}
            }
        }
    }

    /// A score of the side to move, as White sees it.
    pub(crate) fn for_white(&self, score: Score) -> Score {
        if self.game().position().side_to_move() == Color::White { score } else { -score }
    }

    fn show_rows(&mut self, report: &Report) -> io::Result<()> {
        let (nodes, time) = (with_commas(report.nodes), format!("{:.2}", report.elapsed.as_secs_f64()));
        for line in &report.lines {
            let (depth, score) = (line.depth.plies().to_string(), self.for_white(line.score).to_string());
            let of_length =
                |plies| row(&depth, &nodes, &time, &score, &self.notation.line(self.game(), &line.moves[..plies]));
            let fits = |row: &String| self.screen.width.is_none_or(|width| row.len() < width);
            let longest = (2..=line.moves.len()).rev().map(of_length).find(fits);
            self.screen.say(longest.unwrap_or_else(|| of_length(line.moves.len().min(1))))?;
        }
        Ok(())
    }
}

/// A depth that changes nothing gets no row, or a known mate would fill the screen.
fn is_news(lines: &[Line], shown: &[Line]) -> bool {
    fn gist(line: &Line) -> (Score, &[Move]) {
        (line.score, &line.moves)
    }
    lines.iter().all(|line| line.bound == Bound::Exact) && lines.iter().map(gist).ne(shown.iter().map(gist))
}

fn row(depth: &str, nodes: &str, time: &str, score: &str, line: &str) -> String {
    format!("{depth:>5} {nodes:>14} {time:>7} {score:>7}  {line}")
}

fn with_commas(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", with_commas(number / 1000), number % 1000) }
}
