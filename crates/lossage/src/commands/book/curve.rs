//! `lossage book curve`.

use std::collections::HashSet;
use std::io::{self, Write};
use std::num::NonZeroU32;
use std::path::PathBuf;

use lossage_book::{BookMatch, Player};
use lossage_core::{Color, Outcome};

use super::{checked, counted, percent};

const GAMES_PER_ROW: usize = 10;
const LAST_GAMES: usize = 50;
const BAR_WIDTH: f64 = 40.0;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The book that plays and learns; a new one gives the whole curve
    book: PathBuf,
    /// The games to play, with White and Black in turn
    #[arg(long, value_name = "N", default_value = "200")]
    games: NonZeroU32,
    /// About how many nodes the clocks allow for a move
    #[arg(long, default_value = "2000")]
    nodes: NonZeroU32,
}

/// The result of a game for the book, worth its number in half points.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Loss,
    Draw,
    Win,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let mut player = Player::open(checked(&arguments.book)?, true)?;
    player.take_fault().map_or(Ok(()), Err)?;
    let mut book_match = BookMatch::new(player, arguments.nodes)?;
    let (mut marks, mut lost_games, mut repeats) = (Vec::new(), HashSet::new(), 0);
    let (games, mut output) = (arguments.games.get() as usize, io::stdout().lock());
    for first in (0..games).step_by(GAMES_PER_ROW) {
        for number in first..games.min(first + GAMES_PER_ROW) {
            let side = Color::ALL[number % 2];
            let game = book_match.play(side)?;
            let winner = game.outcome().and_then(Outcome::winner);
            let mark = winner.map_or(Mark::Draw, |winner| if winner == side { Mark::Win } else { Mark::Loss });
            repeats += usize::from(mark == Mark::Loss && !lost_games.insert(game.moves().to_vec()));
            marks.push(mark);
        }
        writeln!(output, "{}", row(first, &marks[first..]))?;
    }
    let last = &marks[games.saturating_sub(LAST_GAMES)..];
    let losses = lost_games.len() + repeats;
    let (games, losses) = (counted(last.len() as u64, "game", "games"), counted(losses as u64, "loss", "losses"));
    Ok(writeln!(output, "{:.1}% in the last {games}; {losses}, {repeats} repeated", score(last))?)
}

fn score(marks: &[Mark]) -> f64 {
    percent(marks.iter().map(|&mark| f64::from(mark as u8) / 2.0).sum(), marks.len() as u64)
}

fn row(first: usize, marks: &[Mark]) -> String {
    let signs: String = marks.iter().map(|&mark| ['-', '=', '+'][mark as usize]).collect();
    let (last, score) = (first + marks.len(), score(marks));
    let bar = "#".repeat((score / 100.0 * BAR_WIDTH).round() as usize);
    format!("{:>4}-{last:<4} {signs:<GAMES_PER_ROW$} {score:>3.0}% {bar}", first + 1).trim_end().to_owned()
}
