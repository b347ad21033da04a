//! `lossage book learn`.

use std::io::{self, Write};
use std::num::{NonZeroU32, NonZeroU64};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use lossage_book::{Access, Book, Collection, Growth, Learnt, SelfPlay};
use lossage_core::{Color, Game, Outcome};
use lossage_notation::pgn::{GameResult, PgnGame};
use lossage_play::Ending;
use rayon::prelude::*;

use super::{checked, counted, each_game, positions};
use crate::commands::batch::{progress_bar, stopped_by_ctrl_c};
use crate::commands::input::Input;
use crate::commands::threads::Threads;

const SMALLEST_ROUND: usize = 32;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("source").required(true))]
pub(crate) struct Arguments {
    /// The book to grow
    book: PathBuf,
    /// Play so many games; after an interruption, the same command plays the rest
    #[arg(long, value_name = "N", group = "source")]
    games: Option<NonZeroU64>,
    /// Learn the most played of the moves that did well in these files instead; - is standard input
    #[arg(long, value_name = "GAMES.pgn", num_args = 1.., group = "source")]
    from: Vec<PathBuf>,
    /// Let the moves of those games replace what the book has learnt before
    #[arg(long, conflicts_with = "games")]
    overwrite: bool,
    /// Decides the openings of self-play; give each shard its own
    #[arg(long, default_value_t = 0, conflicts_with = "from")]
    seed: u64,
    /// The nodes to search for each move of self-play
    #[arg(long, value_name = "N", default_value = "10000")]
    nodes: NonZeroU32,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    input: Input,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let book = Book::open(checked(&arguments.book)?, Access::Write)?;
    arguments.threads.pool()?.install(|| match arguments.games {
        Some(games) => self_play(&book, games.get(), arguments),
        None => learn_from_files(&book, arguments),
    })
}

/// Games are played in rounds, during which the book stands still, and are entered in their order, so that the result
/// owes nothing to timing.
fn self_play(book: &Book, games: u64, &Arguments { seed, nodes, .. }: &Arguments) -> anyhow::Result<()> {
    let (signals, run) = (stopped_by_ctrl_c()?, book.begin_run(games, seed)?);
    if run.games < games {
        writeln!(io::stdout(), "resuming with the last {} of {games} games", run.games)?;
    }
    let bar = progress_bar(run.games)?;
    let play = |number| -> anyhow::Result<_> {
        Ok(SelfPlay::new(nodes, signals.clone())?.play(book, seed, number).inspect(|_| bar.inc(1))?)
    };
    let (round_length, mut played, mut growth) =
        (SMALLEST_ROUND.max(2 * rayon::current_num_threads()), 0, Growth::default());
    while played < run.games && !signals.is_stopped() {
        let round: Vec<_> = (played..run.games).take(round_length).map(|game| run.first.wrapping_add(game)).collect();
        // Threads take the games in their order, so that Ctrl-C leaves few finished ones behind an unfinished one.
        let mut results: Vec<_> = (0..).zip(round).par_bridge().map(|(at, number)| (at, play(number))).collect();
        results.sort_unstable_by_key(|&(at, _)| at);
        for game in results.into_iter().map_while(|(_, result)| result.transpose()) {
            growth += book.absorb(&game?)?;
            played += 1;
        }
    }
    drop(bar);
    let (games, stored) = (counted(played, "game", "games"), positions(growth.stored));
    writeln!(io::stdout(), "{games}, {stored} stored, {} stepped on", growth.stepped)?;
    ensure!(played == run.games, "interrupted: the same command plays the other {}", run.games - played);
    Ok(())
}

fn learn_from_files(book: &Book, arguments: &Arguments) -> anyhow::Result<()> {
    const STEPS: f64 = 1000.0;
    let mut collection = Collection::default();
    let verdict = each_game(&arguments.from, arguments.input, |pgn| {
        let game = pgn.to_game();
        Ok(collection.add(&game, winner_on_the_board(&pgn, &game))?)
    })?;
    let (games, bar) = (counted(collection.games(), "game", "games"), progress_bar(STEPS as u64)?);
    let Learnt { stored, replaced, kept, is_abridged, .. } = book
        .learn(collection, arguments.overwrite, &stopped_by_ctrl_c()?, move |done| {
            bar.set_position((done * STEPS) as u64);
        })?
        .context("interrupted: the book is as it was")?;
    let mut output = io::stdout().lock();
    writeln!(output, "{games}, {} stored, {replaced} replaced", positions(stored))?;
    if is_abridged {
        writeln!(output, "the games have over a million distinct moves, so the rarest positions were left out")?;
    }
    if kept > 0 {
        writeln!(output, "in {} the book keeps a move of its own; --overwrite takes the games'", positions(kept))?;
    }
    verdict
}

/// Servers give the reason for a result in a tag, and interfaces in a short last comment.
fn winner_on_the_board(pgn: &PgnGame, game: &Game) -> Option<Color> {
    const LONGEST_REASON: usize = 10;
    if let Some(Outcome::Checkmate { winner }) = game.outcome() {
        return Some(winner);
    }
    let GameResult::Win(winner) = pgn.result else { return None };
    let comment = pgn.line.plies.last().and_then(|ply| ply.comments.last()).map(String::as_str);
    let comment = comment.filter(|comment| comment.split_whitespace().count() <= LONGEST_REASON);
    let reason = pgn.tags.get("Termination").filter(|tag| !["", "?"].contains(tag)).or(comment);
    Ending::reported(Some(winner), reason.unwrap_or_default()).is_over_the_board().then_some(winner)
}
