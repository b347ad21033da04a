//! The crate as its users see it.

mod descriptive;
mod epd;
mod habits;
mod pgn;
mod san;
mod saving;
mod size;

use lossage_core::{Game, Position};

/// Seeded random games, every other one Chess960.
fn random_games(count: usize) -> impl Iterator<Item = Game> {
    let mut random = fastrand::Rng::with_seed(1968);
    (0..count).map(move |index| {
        let start = if index % 2 == 0 { Position::default() } else { Position::chess960(random.u16(..960)).unwrap() };
        let mut game = Game::new(start);
        for _ in 0..200 {
            let Some(mv) = random.choice(game.position().legal_moves()) else { break };
            game.play(mv).unwrap();
        }
        game
    })
}

/// Seeded variations on a text, with a few pieces cut out, repeated or replaced.
fn mutations(text: &str, count: usize) -> impl Iterator<Item = String> {
    let mut random = fastrand::Rng::with_seed(1851);
    let original: Vec<char> = text.chars().collect();
    (0..count).map(move |_| {
        let mut letters = original.clone();
        for _ in 0..random.usize(1..5) {
            let at = random.usize(..letters.len());
            match random.u8(..3) {
                0 => drop(letters.remove(at)),
                1 => letters.insert(at, original[random.usize(..original.len())]),
                _ => letters[at] = random.choice("é…½♘–\u{a0}\n\"\\{}()[];%$*0".chars().collect::<Vec<_>>()).unwrap(),
            }
        }
        letters.into_iter().collect()
    })
}
