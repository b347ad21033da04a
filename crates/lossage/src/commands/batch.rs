//! What long work on a file has in common: a progress bar, Ctrl-C, and bad items that are reported and skipped.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;

use anyhow::{bail, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use lossage_core::Signals;
use lossage_files::printable;
use lossage_notation::pgn::PgnGame;
use lossage_notation::{InputError, ReadGame, TextReader};

/// One run over the items of a file.
pub(crate) struct Batch {
    /// What an item is called: `game` or `position`.
    item: &'static str,
    bar: ProgressBar,
    /// Stopped by Ctrl-C.
    signals: Signals,
    done: u64,
    skipped: u64,
    /// The games that were read only in part.
    partial: u64,
}

impl Batch {
    /// From here on Ctrl-C ends the run between two items, unless the text is a stream, whose next item may never come.
    pub(crate) fn begin(item: &'static str, text: &TextReader) -> anyhow::Result<Self> {
        let mut batch =
            Self { item, bar: ProgressBar::hidden(), signals: Signals::default(), done: 0, skipped: 0, partial: 0 };
        if text.size().is_some() {
            batch.signals = stopped_by_ctrl_c()?;
        }
        // Results that scroll by on the terminal show progress by themselves.
        if io::stdout().is_terminal() { Ok(batch) } else { batch.with_bar(text) }
    }

    /// Draws the bar in any case, for work that prints nothing until it ends.
    pub(crate) fn with_bar(mut self, text: &TextReader) -> anyhow::Result<Self> {
        if let Some(size) = text.size() {
            self.bar = progress_bar(size)?;
        }
        Ok(self)
    }

    /// Keeps messages clear of a bar that the caller moves, for work that is far behind the reading.
    pub(crate) fn with_own_bar(self, bar: &ProgressBar) -> Self {
        Self { bar: bar.clone(), ..self }
    }

    /// The signals that Ctrl-C stops, for a search to obey.
    pub(crate) fn signals(&self) -> &Signals {
        &self.signals
    }

    /// Counts an item as done, with the text standing just after it.
    pub(crate) fn advance(&mut self, text: &TextReader) {
        self.advance_to(text.bytes_read());
    }

    pub(crate) fn advance_to(&mut self, bytes_read: u64) {
        self.count();
        self.bar.set_position(bytes_read);
    }

    /// Counts an item as done, and leaves the bar alone.
    pub(crate) fn count(&mut self) {
        self.done += 1;
    }

    pub(crate) fn done(&self) -> u64 {
        self.done
    }

    pub(crate) fn warn(&self, message: impl Display) {
        let _ = self.bar.suspend(|| writeln!(io::stderr(), "lossage: {}", printable(message)));
    }

    pub(crate) fn skip(&mut self, error: impl Display) {
        self.skipped += 1;
        self.warn(error);
    }

    /// Reports what was wrong with a game's text, and gives as much of the game as was read.
    pub(crate) fn accept(&mut self, read: Result<ReadGame, InputError>) -> Option<PgnGame> {
        let read = read.map_err(|error| self.skip(error)).ok()?;
        self.doubt(&read.doubts, read.is_partial);
        Some(read.game)
    }

    /// Reports where a game's text was not taken at its word.
    pub(crate) fn doubt(&mut self, doubts: &[InputError], is_partial: bool) {
        for doubt in doubts {
            self.warn(doubt);
        }
        self.partial += u64::from(is_partial);
    }

    /// Fails unless every item of the file was done, and there was one.
    pub(crate) fn finish(self, text: &TextReader) -> anyhow::Result<()> {
        let Self { item, done, skipped, partial, .. } = self;
        let name = text.name();
        let plural = |count| if count == 1 { "" } else { "s" };
        if self.signals.is_stopped() {
            bail!("{name}: interrupted after {done} {item}{}", plural(done));
        }
        ensure!(skipped == 0, "{name}: skipped {skipped} of {} {item}{}", done + skipped, plural(done + skipped));
        ensure!(partial == 0, "{name}: read {partial} of {done} {item}{} only in part", plural(done));
        ensure!(done > 0, "{name}: found no {item}");
        Ok(())
    }
}

/// A process has one handler, however many files it reads.
pub(crate) fn stopped_by_ctrl_c() -> anyhow::Result<Signals> {
    static SIGNALS: OnceLock<Signals> = OnceLock::new();
    if SIGNALS.get().is_none() {
        ctrlc::set_handler(|| SIGNALS.get_or_init(Signals::default).stop())?;
    }
    Ok(SIGNALS.get_or_init(Signals::default).clone())
}

/// It is drawn only if standard error is a terminal.
pub(crate) fn progress_bar(length: u64) -> anyhow::Result<ProgressBar> {
    let style = ProgressStyle::with_template("{wide_bar} {percent}% {eta}")?;
    Ok(ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear))
}

/// Moves a bar by `length` in all, as it is told how much of one task is done, from 0 to 1.
pub(crate) fn part_of(bar: &ProgressBar, length: u64) -> impl FnMut(f64) {
    let mut shown = 0;
    move |done| {
        let due = (done * length as f64) as u64;
        bar.inc(due.saturating_sub(std::mem::replace(&mut shown, due)));
    }
}
