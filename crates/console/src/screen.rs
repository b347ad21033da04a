//! Standard output, in colour where that is wanted.

use std::fmt::Display;
use std::io::{self, Stdout, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};

const DEFAULT_WIDTH: usize = 80;

#[derive(Clone, Copy)]
pub(crate) enum Tone {
    Plain,
    Faint,
    Strong,
    Alert,
}

pub(crate) struct Screen {
    output: AutoStream<Stdout>,
    /// The columns of the terminal, if there is one.
    pub(crate) width: Option<usize>,
}

impl Screen {
    pub(crate) fn new() -> Self {
        Self { output: anstream::stdout(), width: None }
    }

    pub(crate) fn has_colour(&self) -> bool {
        self.output.current_choice() != ColorChoice::Never
    }

    pub(crate) fn say(&mut self, text: impl Display) -> io::Result<()> {
        self.say_in(Tone::Plain, text)
    }

    /// Writes one line. Nothing in it can control the terminal, so it may quote a user's file.
    pub(crate) fn say_in(&mut self, tone: Tone, text: impl Display) -> io::Result<()> {
        let style = match tone {
            Tone::Plain => Style::new(),
            Tone::Faint => Style::new().dimmed(),
            Tone::Strong => Style::new().bold(),
            Tone::Alert => AnsiColor::Red.on_default(),
        };
        self.draw(&format!("{style}{}{style:#}\n", lossage_files::printable(text)))
    }

    /// Fills lines with items, and never breaks one.
    pub(crate) fn flow<'a>(&mut self, items: impl IntoIterator<Item = &'a str>, gap: &str) -> io::Result<()> {
        let mut line = String::new();
        for item in items {
            if !line.is_empty() && line.len() + gap.len() + item.len() >= self.width.unwrap_or(DEFAULT_WIDTH) {
                self.say(std::mem::take(&mut line))?;
            }
            line.extend([if line.is_empty() { "" } else { gap }, item]);
        }
        self.say(line)
    }

    /// Writes lines of text, and breaks those that are too long between words.
    pub(crate) fn wrap(&mut self, text: &str) -> io::Result<()> {
        // Splitting at each blank keeps the runs of them that indent a sentence and space a board.
        text.lines().try_for_each(|line| {
            let indent = line.len() - line.trim_start().len();
            let first_word = line[indent..].find(' ').map_or(line.len(), |length| indent + length);
            self.flow([&line[..first_word]].into_iter().chain(line[first_word..].split(' ').skip(1)), " ")
        })
    }

    /// Writes the console's own text, with its styles.
    pub(crate) fn draw(&mut self, text: &str) -> io::Result<()> {
        self.output.write_all(text.as_bytes())?;
        self.output.flush()
    }
}
