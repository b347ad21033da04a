//! `lossage review`.

mod page;

use std::io::{self, Write};
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use indicatif::ProgressBar;
use lossage_notation::GameReader;
use lossage_notation::pgn::PgnGame;
use lossage_review::{Effort, Review, Reviewer};

use super::batch::{Batch, progress_bar};
use super::input::Input;
use super::ordered::Ordered;
use super::threads::Threads;
use page::Page;

/// One game keeps about so many threads busy all the time. With more, several games are reviewed at once.
const THREADS_PER_GAME: usize = 4;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A file of PGN or of descriptive scores, or - for standard input
    #[arg(value_name = "GAME.pgn")]
    file: PathBuf,
    /// Also write a report, as one web page that needs no network
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Let --html replace a file that is not an earlier report
    #[arg(long, requires = "html")]
    overwrite: bool,
    /// Search so many nodes for each position, on average [default: 200000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search so many milliseconds for each position, on average
    #[arg(long, value_name = "MS", conflicts_with = "nodes", value_parser = clap::value_parser!(u64).range(1..))]
    movetime: Option<u64>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    input: Input,
}

impl Arguments {
    fn effort(&self) -> Effort {
        let time = self.movetime.map(|milliseconds| Effort::Time(Duration::from_millis(milliseconds)));
        self.nodes.map(Effort::Nodes).or(time).unwrap_or_default()
    }
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let mut games = arguments.input.games(&arguments.file)?;
    let page =
        arguments.html.as_deref().map(|path| Page::new(path, &arguments.file, arguments.overwrite)).transpose()?;
    let bar = progress_bar(games.text().size().unwrap_or(0))?;
    let batch = Batch::begin("game", games.text())?.with_own_bar(&bar);
    let signals = batch.signals().clone();
    let mut output = Output { batch, bar: &bar, page, has_gap: false };

    let reviewer = Reviewer::new(arguments.effort(), arguments.threads.count())?;
    let review = |(game, bytes): (PgnGame, u64)| {
        let mut shown = 0;
        reviewer.review(game, &signals, |done| {
            let due = (done * bytes as f64) as u64;
            bar.inc(due.saturating_sub(std::mem::replace(&mut shown, due)));
        })
    };
    thread::scope(|scope| {
        let mut work = Ordered::start(scope, 1 + arguments.threads.count().get().div_ceil(THREADS_PER_GAME), review)?;
        // Nobody is left to read the games that are under way.
        review_all(&mut games, &mut work, &mut output).inspect_err(|_| signals.stop())
    })?;
    bar.finish_and_clear();
    output.page.map(|page| page.finish(signals.is_stopped())).transpose()?;
    output.batch.finish(games.text())
}

/// A game is handed out with the length of its text, which is its part of the progress bar.
fn review_all(
    games: &mut GameReader,
    work: &mut Ordered<(PgnGame, u64), Option<Review>>,
    output: &mut Output,
) -> anyhow::Result<()> {
    let (is_stream, mut handed_out) = (games.text().size().is_none(), 0);
    while !output.batch.signals().is_stopped()
        && let Some(read) = games.next()
    {
        let Some(game) = output.batch.accept(read) else { continue };
        let bytes = games.text().bytes_read().saturating_sub(handed_out);
        handed_out += bytes;
        if is_stream {
            output.bar.set_length(handed_out);
        }
        // The next game of a stream may never come, so this one is not held back for it.
        if let Some(review) = work.submit((game, bytes)).or_else(|| is_stream.then(|| work.next())?) {
            output.write(review)?;
        }
    }
    work.try_for_each(|review| output.write(review))
}

struct Output<'a> {
    batch: Batch,
    bar: &'a ProgressBar,
    page: Option<Page>,
    /// Ctrl-C has dropped a game. Later ones are dropped too, so that what is written is the start of the file.
    has_gap: bool,
}

impl Output<'_> {
    fn write(&mut self, review: Option<Review>) -> anyhow::Result<()> {
        self.has_gap |= review.is_none();
        let Some(review) = review.filter(|_| !self.has_gap) else { return Ok(()) };
        self.page.as_mut().map(|page| page.add(&review)).transpose()?;
        let text = format!("{}\n", review.annotated());
        self.bar.suspend(|| io::stdout().write_all(text.as_bytes()))?;
        self.batch.count();
        Ok(())
    }
}
