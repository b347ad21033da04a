//! The cost of a probe in a book of 4 GiB: `cargo bench -p lossage-book`.

use std::error::Error;
use std::io::{self, Write};
use std::time::Instant;

use lossage_book::{Access, Book, Layout};
use lossage_core::Game;

const POSITIONS: usize = 10_000;
const PLIES: std::ops::Range<usize> = 10..40;

fn random_game(random: &mut fastrand::Rng) -> Game {
    let mut game = Game::default();
    for _ in 0..random.usize(PLIES) {
        random.choice(game.position().legal_moves().to_vec()).and_then(|mv| game.play(mv).ok());
    }
    game
}

fn time(name: &str, book: &Book, games: &[Game]) -> Result<(), Box<dyn Error>> {
    let start = Instant::now();
    let hits = games.iter().map(|game| book.entry(game).map(|entry| entry.iter().len())).sum::<Result<usize, _>>()?;
    let microseconds = start.elapsed().as_secs_f64() * 1e6 / games.len() as f64;
    Ok(writeln!(io::stdout(), "{name}: {microseconds:.1} microseconds a probe, {hits} hits in {}", games.len())?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("probe.book");
    let mut layout = Layout::default();
    layout.size = "4G".parse()?;
    let mut random = fastrand::Rng::with_seed(1);
    let games: Vec<_> = (0..2 * POSITIONS).map(|_| random_game(&mut random)).collect();
    let (known, unknown) = games.split_at(POSITIONS);

    let book = Book::create(&path, layout)?;
    for game in known {
        game.position().legal_moves().first().map(|&mv| book.store(game, mv)).transpose()?;
    }
    let book = Book::open(&path, Access::Read)?;
    time("known, first touch", &book, known)?;
    time("known, again", &book, known)?;
    time("unknown", &book, unknown)
}
