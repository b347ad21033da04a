//! One player's games with their reviews, for `insights` and `puzzles`.
//!
//! The files are read once, to find the player and the work to do. Only each game's text is kept, which is far smaller
//! than its review.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{bail, ensure};
use indicatif::{HumanDuration, ProgressBar};
use lossage_core::Signals;
use lossage_files::{Appender, Output, Replace, printable};
use lossage_notation::pgn::{PgnGame, Tags};
use lossage_notation::{GameReader, GameText, InputError};
use lossage_review::{Effort, OwnGame, Review, Reviewer};
use rayon::ThreadPool;
use rayon::prelude::*;

use super::batch::{Batch, part_of, progress_bar, stopped_by_ctrl_c};
use super::input::Input;
use super::players::Player;
use super::review::{games_at_once, is_report};
use super::threads::Threads;

/// So many games are parsed at once.
const ROUND: usize = 256;
/// A run that is expected to take this long says so.
const LONG_RUN: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub(super) struct Source {
    /// Files of games, as a site exports them or as review writes them, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Whose games to take; give it again for each other name of theirs [default: whoever is in most games]
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// Take only the player's latest games, by their dates
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    last: Option<u32>,
    /// Add each game to this file once it is reviewed, and review none again that is there
    #[arg(long, value_name = "FILE")]
    reviewed: Option<PathBuf>,
    /// Search so many nodes for each position of a game that is not reviewed yet, on average
    #[arg(long, value_name = "N", default_value_t = Effort::DEFAULT_NODES)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    pub(super) input: Input,
}

/// A game that has been looked at, and put back.
struct Entry {
    /// Its place in the input, from 1.
    number: usize,
    text: GameText,
    tags: Tags,
    identity: u64,
    /// What a review of it has to search.
    positions: u64,
    is_reviewed: bool,
}

pub(super) struct OwnGames {
    player: Player,
    entries: Vec<Entry>,
    /// The file of `--reviewed`, and the games that it had.
    store: Option<Mutex<Appender>>,
    stored: HashMap<u64, GameText>,
    /// What was wrong with each file.
    pub(super) faults: Vec<String>,
    pool: ThreadPool,
    at_once: usize,
    done: usize,
    pub(super) reviewer: Reviewer,
    /// Stopped by Ctrl-C.
    pub(super) signals: Signals,
    /// What is printed while it moves must go through its `suspend`.
    pub(super) bar: ProgressBar,
}

impl Source {
    /// The file for `--html`. It replaces only an earlier page, and never one of these inputs or of `others`.
    pub(super) fn page(&self, path: &Path, overwrite: bool, others: &[PathBuf]) -> anyhow::Result<Output> {
        let mut output = Output::new(path, Replace::Anything)?;
        for input in self.files.iter().chain(&self.reviewed).chain(others) {
            // A file that is not there yet is known only by its name.
            let is_same = std::path::absolute(input)? == std::path::absolute(path)?;
            ensure!(!is_same, "cannot write {}: it is also an input", path.display());
            output = output.apart_from(input)?;
        }
        Ok(Output::new(path, Replace::Own(is_report).or_overwrite(overwrite))?)
    }

    /// Reads the files and finds the player. It says so if much is left to review. `others` are the command's other
    /// inputs, which `--reviewed` must not be.
    pub(super) fn open(&self, others: &[PathBuf]) -> anyhow::Result<OwnGames> {
        let pool = self.threads.pool()?;
        let (mut entries, mut faults, mut count, mut first_files) = (Vec::new(), Vec::new(), 0, HashMap::new());
        for (file, path) in self.files.iter().enumerate() {
            let mut games = self.input.games(path)?;
            let mut batch = Batch::begin("game", games.text())?.with_bar(games.text())?;
            let signals = batch.signals().clone();
            while let Some(round) = next_round(&mut games, &mut count, &pool).filter(|_| !signals.is_stopped()) {
                for read in round {
                    let Ok((entry, doubts, is_partial)) = read.map_err(|fault| batch.skip(fault)) else { continue };
                    batch.doubt(&doubts, is_partial);
                    batch.advance(games.text());
                    // Downloads may overlap.
                    if *first_files.entry(entry.identity).or_insert(file) == file {
                        entries.push(entry);
                    }
                }
            }
            faults.extend(batch.finish(games.text()).err().map(|fault| fault.to_string()));
            ensure!(!signals.is_stopped(), faults.join("\n"));
        }
        ensure!(!entries.is_empty(), faults.join("\n"));

        let player = Player::among(entries.iter().map(|entry| &entry.tags), &self.player)?;
        if let Some(rival) = &player.rival {
            say(&format!("taking {} for the player; {rival} is in as many games, and --player chooses", player.name()));
        }
        entries.retain(|entry| player.side(&entry.tags).is_some());
        if let Some(last) = self.last {
            entries.sort_by_cached_key(|entry| entry.tags.moment());
            entries.drain(..entries.len().saturating_sub(last as usize));
            entries.sort_by_key(|entry| entry.number);
        }

        let (store, stored) = self.reviewed.as_deref().map(|path| self.store(path, others, &pool)).transpose()?.unzip();
        let (stored, threads) = (stored.unwrap_or_default(), self.threads.count());
        for entry in &mut entries {
            entry.is_reviewed |= stored.contains_key(&entry.identity);
        }
        let effort = Effort::Nodes(self.nodes);
        self.announce(&entries, effort);
        Ok(OwnGames {
            player,
            entries,
            store,
            stored,
            faults,
            pool,
            at_once: games_at_once(threads),
            done: 0,
            reviewer: Reviewer::new(effort, threads)?,
            signals: stopped_by_ctrl_c()?,
            bar: progress_bar(0)?,
        })
    }

    fn store(
        &self,
        path: &Path,
        others: &[PathBuf],
        pool: &ThreadPool,
    ) -> anyhow::Result<(Mutex<Appender>, HashMap<u64, GameText>)> {
        ensure!(path != "-", "--reviewed needs a file, which is both read and written");
        let store = self
            .files
            .iter()
            .chain(others)
            .try_fold(Appender::open_games(path)?, |store, file| store.apart_from(file))?;
        let mut stored = HashMap::new();
        if path.is_file() {
            let mut games = Input::default().games(path)?;
            // A game that is damaged there is just reviewed again.
            let read = std::iter::from_fn(|| next_round(&mut games, &mut 0, pool)).flatten().flatten();
            stored.extend(read.filter(|read| read.0.is_reviewed).map(|(entry, ..)| (entry.identity, entry.text)));
        }
        Ok((Mutex::new(store), stored))
    }

    fn announce(&self, entries: &[Entry], effort: Effort) {
        let due: Vec<_> = entries.iter().filter(|entry| !entry.is_reviewed).map(|entry| entry.positions).collect();
        let time = effort.typical_time(due.iter().sum()) / self.threads.count().get() as u32;
        if time >= LONG_RUN {
            let games = if due.len() == 1 { "1 game".to_owned() } else { format!("{} games", due.len()) };
            let advice = match &self.reviewed {
                Some(path) => format!("Each is added to {}, so Ctrl-C loses nothing", path.display()),
                None => "The reviews will not be kept: with --reviewed FILE they are, for the next run".to_owned(),
            };
            say(&format!("reviewing {games}, which takes about {}. {advice}", HumanDuration(time)));
        }
    }
}

impl OwnGames {
    pub(super) fn player(&self) -> &str {
        self.player.name()
    }

    /// Gives `visit` each game in the order of the input. After Ctrl-C these are only the ones that need no search.
    /// For the progress bar, a visit takes as long as the review of `visit_cost` positions.
    pub(super) fn each(
        &mut self,
        visit_cost: u64,
        mut visit: impl FnMut(&Self, OwnGame) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let due = self.entries.iter().filter(|entry| !entry.is_reviewed).map(|entry| entry.positions);
        self.bar.set_length(due.sum::<u64>() + visit_cost * self.entries.len() as u64);
        let (mut rest, mut done) = (&self.entries[..], 0);
        while !rest.is_empty() {
            let mut due = (0..rest.len().min(ROUND)).filter(|&index| !rest[index].is_reviewed);
            let round;
            (round, rest) = rest.split_at(due.nth(self.at_once).unwrap_or(rest.len().min(ROUND)));
            let tasks = round.par_iter().with_max_len(1).map(|entry| self.review(entry));
            let reviews: Vec<_> = self.pool.install(|| tasks.collect::<anyhow::Result<_>>())?;
            for (entry, review) in round.iter().zip(reviews) {
                if let Some((review, side)) = review.zip(self.player.side(&entry.tags)) {
                    visit(self, OwnGame { number: entry.number, side, review })?;
                    self.bar.inc(visit_cost);
                    done += 1;
                }
            }
        }
        self.done = done;
        self.bar.finish_and_clear();
        Ok(())
    }

    /// There is none if Ctrl-C came first.
    fn review(&self, entry: &Entry) -> anyhow::Result<Option<Review>> {
        if self.signals.is_stopped() && !entry.is_reviewed {
            return Ok(None);
        }
        let game = entry.text.read()?.game;
        let sound = |game: &PgnGame| Review::read(game).filter(|review| !review.is_hasty);
        if let Some(review) = sound(&game) {
            return Ok(Some(review));
        }
        if let Some(mut review) = self.stored.get(&entry.identity).and_then(|text| sound(&text.read().ok()?.game)) {
            // This download may have clocks or tags that the earlier one lacked.
            review.game = game;
            return Ok(Some(review));
        }
        let progress = part_of(&self.bar, entry.positions);
        let review = self.reviewer.review(game, &self.signals, progress).filter(|_| !self.signals.is_stopped());
        let Some(annotated) = review.map(|review| review.annotated()) else { return Ok(None) };
        if let Some(store) = &self.store {
            store.lock().unwrap_or_else(PoisonError::into_inner).append_paragraph(&format!("{annotated}\n"))?;
        }
        // As the next run will read it, so that both give the same answer.
        Ok(Review::read(&annotated))
    }

    /// Fails if the run was interrupted, or a file had a fault.
    pub(super) fn finish(mut self) -> anyhow::Result<()> {
        if self.signals.is_stopped() {
            self.faults.push(format!("interrupted, with {} of {} games reviewed", self.done, self.entries.len()));
        }
        if self.faults.is_empty() { Ok(()) } else { bail!(self.faults.join("\n")) }
    }
}

/// A game, the doubts about its text, and whether it was read only in part.
type Read = Result<(Entry, Vec<InputError>, bool), InputError>;

fn next_round(games: &mut GameReader, count: &mut usize, pool: &ThreadPool) -> Option<Vec<Read>> {
    let texts: Vec<_> = std::iter::from_fn(|| games.next_text()).take(ROUND).zip(*count + 1..).collect();
    *count = texts.last()?.1;
    let read = |(text, number): (Result<GameText, InputError>, usize)| {
        let text = text?;
        let read = text.read()?;
        let (identity, is_reviewed) = (identity(&read.game), Review::is_in(&read.game));
        let positions = read.game.line.plies.len() as u64 + 1;
        let entry = Entry { number, text, tags: read.game.tags, identity, positions, is_reviewed };
        Ok((entry, read.doubts, read.is_partial))
    };
    Some(pool.install(|| texts.into_par_iter().map(read).collect()))
}

/// It is the same for a game in any download, and after its review.
fn identity(game: &PgnGame) -> u64 {
    let mut hasher = DefaultHasher::new();
    (["White", "Black", "Round"].map(|tag| game.tags.known(tag)), game.tags.moment()).hash(&mut hasher);
    game.start().key().hash(&mut hasher);
    game.line.plies.iter().for_each(|ply| ply.mv.hash(&mut hasher));
    hasher.finish()
}

pub(super) fn say(message: &str) {
    let _ = writeln!(io::stderr(), "lossage: {}", printable(message));
}
