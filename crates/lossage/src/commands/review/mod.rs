//! `lossage review`.

mod page;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use indicatif::ProgressBar;
use lossage_notation::pgn::PgnGame;
use lossage_review::{Effort, Review, Reviewer};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use serde::Serialize;

use super::batch::{Batch, part_of, progress_bar};
use super::input::Input;
use super::pattern_files::PatternFiles;
use super::threads::Threads;
use super::why::{Entry, rating};
use page::Page;
pub(super) use page::is_report;

/// One game keeps about four threads busy all the time. With more, several games are reviewed at once.
pub(super) fn games_at_once(threads: NonZeroUsize) -> usize {
    1 + threads.get().div_ceil(4)
}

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
    /// Print one JSON object for each game, in the place of PGN
    #[arg(long)]
    json: bool,
    /// Say which better moves few or most players of this rating find [default: each player's, from the tags]
    #[arg(long, value_name = "N", value_parser = rating())]
    rating: Option<u16>,
    /// Search so many nodes for each position, on average
    #[arg(long, value_name = "N", default_value_t = Effort::DEFAULT_NODES)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Search so many milliseconds for each position, on average
    #[arg(long, value_name = "MS", conflicts_with = "nodes", value_parser = clap::value_parser!(u64).range(1..))]
    movetime: Option<u64>,
    #[command(flatten)]
    patterns: PatternFiles,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    input: Input,
}

impl Arguments {
    fn effort(&self) -> Effort {
        let time = self.movetime.map(|milliseconds| Effort::Time(Duration::from_millis(milliseconds)));
        time.unwrap_or(Effort::Nodes(self.nodes))
    }
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let mut games = arguments.input.games(&arguments.file)?;
    let page =
        arguments.html.as_deref().map(|path| Page::new(path, &arguments.file, arguments.overwrite)).transpose()?;
    let bar = progress_bar(games.text().size().unwrap_or(0))?;
    let batch = Batch::begin("game", games.text())?.with_own_bar(&bar);
    let signals = batch.signals().clone();
    let mut output = Output { batch, bar: &bar, page, is_json: arguments.json, has_gap: false };

    let reviewer = Reviewer::new(arguments.effort(), arguments.threads.count())?;
    let reviewer = reviewer.with_patterns(arguments.patterns.load()?).with_rating(arguments.rating);
    let review = |(game, bytes): (PgnGame, u64)| {
        let mut review = reviewer.review(game, &signals, part_of(&bar, bytes))?;
        if arguments.html.is_some() {
            reviewer.prepare_retries(&mut review, &signals);
        }
        Some(review)
    };
    // The next game of a stream may never come, so no game is held back for it.
    let is_stream = games.text().size().is_none();
    let at_once = if is_stream { 1 } else { games_at_once(arguments.threads.count()) };
    let (pool, mut handed_out) = (ThreadPoolBuilder::new().num_threads(at_once).build()?, 0);
    loop {
        // A game goes with the length of its text, which is its part of the progress bar.
        let mut round = Vec::new();
        while round.len() < at_once
            && !signals.is_stopped()
            && let Some(read) = games.next()
        {
            let Some(game) = output.batch.accept(read) else { continue };
            let bytes = games.text().bytes_read().saturating_sub(handed_out);
            handed_out += bytes;
            round.push((game, bytes));
        }
        if round.is_empty() {
            break;
        }
        if is_stream {
            bar.set_length(handed_out);
        }
        let reviews: Vec<_> = pool.install(|| round.into_par_iter().map(review).collect());
        reviews.into_iter().try_for_each(|review| output.write(review))?;
    }
    bar.finish_and_clear();
    output.page.map(|page| page.finish(signals.is_stopped())).transpose()?;
    output.batch.finish(games.text())
}

fn json(review: &Review) -> serde_json::Result<String> {
    #[derive(Serialize)]
    struct Game<'a> {
        tags: BTreeMap<&'a str, &'a str>,
        moves: Vec<Entry<'a>>,
        /// White's and Black's.
        accuracy: [Option<u8>; 2],
        hasty: bool,
    }
    serde_json::to_string(&Game {
        tags: review.game.tags.iter().collect(),
        moves: review
            .turns
            .iter()
            .map(|turn| turn.verdict.as_ref().map_or_else(Entry::of_null_move, Entry::of))
            .collect(),
        accuracy: review.summaries().map(|summary| summary.accuracy),
        hasty: review.is_hasty,
    })
}

struct Output<'a> {
    batch: Batch,
    bar: &'a ProgressBar,
    page: Option<Page>,
    is_json: bool,
    /// Ctrl-C has dropped a game. Later ones are dropped too, so that what is written is the start of the file.
    has_gap: bool,
}

impl Output<'_> {
    fn write(&mut self, review: Option<Review>) -> anyhow::Result<()> {
        self.has_gap |= review.is_none();
        let Some(review) = review.filter(|_| !self.has_gap) else { return Ok(()) };
        self.page.as_mut().map(|page| page.add(&review)).transpose()?;
        let text = if self.is_json { json(&review)? } else { review.annotated().to_string() } + "\n";
        self.bar.suspend(|| io::stdout().write_all(text.as_bytes()))?;
        self.batch.count();
        if let Some(error) = review.error {
            return Err(error.into());
        }
        Ok(())
    }
}
