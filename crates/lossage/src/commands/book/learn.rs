//! `lossage book learn`.

use std::io::{self, Write};
use std::num::{NonZeroU32, NonZeroU64};
use std::path::PathBuf;

use anyhow::ensure;
use lossage_book::{Access, Book, Ending, Forfeit};
use lossage_core::{Game, Signals};
use lossage_notation::pgn::{GameResult, PgnGame};

use super::crew::Crew;
use super::each_game;
use crate::commands::batch::{progress_bar, stopped_by_ctrl_c};
use crate::commands::threads::Threads;

/// A game that others played needs only scores, and self-play needs good moves.
const SELF_PLAY_NODES: NonZeroU32 = NonZeroU32::new(10_000).unwrap();
const STUDY_NODES: NonZeroU32 = NonZeroU32::new(2_000).unwrap();

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("source").required(true))]
pub(crate) struct Arguments {
    /// The book to grow
    book: PathBuf,
    /// Play so many games; after an interruption, the same command plays the rest
    #[arg(long, value_name = "N", group = "source")]
    games: Option<NonZeroU64>,
    /// Learn from the games in these files instead; - is standard input
    #[arg(long, value_name = "GAMES.pgn", num_args = 1.., group = "source")]
    from: Vec<PathBuf>,
    /// Decides the openings of self-play; give each shard its own
    #[arg(long, default_value_t = 0, conflicts_with = "from")]
    seed: u64,
    /// The nodes to search for each move [default: 10000, or 2000 with --from]
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU32>,
    #[command(flatten)]
    threads: Threads,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let book = Book::open(&arguments.book, Access::Write)?;
    // A stream's next game may never come, and Ctrl-C must not wait for it.
    let signals =
        if arguments.from.iter().all(|file| file.is_file()) { stopped_by_ctrl_c()? } else { Signals::default() };
    let nodes = arguments.nodes.unwrap_or(if arguments.games.is_some() { SELF_PLAY_NODES } else { STUDY_NODES });
    let mut crew = Crew::new(&book, arguments.threads.count(), nodes, &signals)?;
    let verdict = match arguments.games {
        Some(games) => self_play(&book, &mut crew, games.get(), arguments.seed, &signals),
        None => study(&book, &mut crew, &arguments.from),
    };
    let Crew { games, growth, .. } = crew;
    writeln!(io::stdout(), "{games} games, {} positions stored, {} stepped on", growth.stored, growth.stepped)?;
    verdict
}

fn self_play(book: &Book, crew: &mut Crew, games: u64, seed: u64, signals: &Signals) -> anyhow::Result<()> {
    let run = book.begin_run(games, seed)?;
    if run.games < games {
        writeln!(io::stdout(), "resuming with the last {} of {games} games", run.games)?;
    }
    let bar = progress_bar(run.games)?;
    while crew.games < run.games {
        let numbers: Vec<_> =
            (crew.games..run.games).take(crew.round()).map(|game| run.first.wrapping_add(game)).collect();
        crew.run(&numbers, |student, &number| student.play(book, seed, number).inspect(|_| bar.inc(1)))?;
        let is_cut_short = signals.is_stopped() && crew.games < run.games;
        ensure!(!is_cut_short, "interrupted: the same command plays the other {} games", run.games - crew.games);
    }
    Ok(())
}

fn study(book: &Book, crew: &mut Crew, files: &[PathBuf]) -> anyhow::Result<()> {
    let (size, mut round) = (crew.round(), Vec::new());
    let mut work_off = |round: &mut Vec<(Game, Ending)>| {
        crew.run(&std::mem::take(round), |student, (game, ending)| student.study(book, game, *ending))
    };
    let verdict = each_game(files, |game| {
        round.push((game.to_game(), ending(&game)));
        if round.len() < size { Ok(()) } else { work_off(&mut round) }
    });
    work_off(&mut round)?;
    verdict?
}

/// Servers give the reason in a tag, and interfaces in a short last comment.
fn ending(game: &PgnGame) -> Ending {
    const LONGEST_REASON: usize = 8;
    let GameResult::Win(winner) = game.result else { return Ending::Void };
    let comment = game.line.plies.last().and_then(|ply| ply.comments.last()).map(String::as_str);
    let comment = comment.filter(|comment| comment.split_whitespace().count() <= LONGEST_REASON);
    let forfeit = game.tags.get("Termination").into_iter().chain(comment).find_map(Forfeit::named_in);
    if forfeit.is_some() { Ending::Void } else { Ending::Won(winner) }
}
