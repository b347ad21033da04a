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

/// Gives the median and the 99th percentile, since a mean would count the time that other programs take.
fn time(name: &str, book: &Book, games: &[Game]) -> Result<(), Box<dyn Error>> {
    let (mut times, mut hits) = (Vec::new(), 0);
    for game in games {
        let start = Instant::now();
        hits += usize::from(book.entry(game)?.is_some());
        times.push(start.elapsed());
    }
    times.sort();
    let (median, slow) = (times[times.len() / 2], times[times.len() * 99 / 100]);
    Ok(writeln!(io::stdout(), "{name}: median {median:.1?}, 99% within {slow:.1?}, {hits} hits in {}", games.len())?)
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
