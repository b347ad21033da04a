//! `lossage genfens`.

mod order;
mod starts;

use std::io::{self, Write};

use anyhow::Context;
use lossage_core::{Game, Limits, Position, Searcher};

use order::Order;
pub(crate) use order::regroup;

const TABLE_MEBIBYTES: usize = 1;
const NODES: u64 = 5_000;
/// An opening that favours one side by more centipawns than this is dropped.
const LOPSIDED: i32 = 300;
const PLIES_FROM_START: usize = 8;
const PLIES_FROM_BOOK: usize = 4;
/// A book of decided positions must not keep the search going for ever.
const MOST_TRIES: usize = 1_000;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// How many, and from where: a book is EPD or PGN, and each opening has P or P + 1 random plies [default: seed 0,
    /// no book, 8 plies or 4 after a book]
    #[arg(value_name = "N [seed S] [book None|FILE] [plies P]")]
    order: Order,
}

pub(crate) fn run(Arguments { order }: &Arguments) -> anyhow::Result<()> {
    let mut random = fastrand::Rng::with_seed(order.seed);
    let (starts, usual_plies) = match &order.book {
        Some(book) => (starts::sample(book, &mut random)?, PLIES_FROM_BOOK),
        None => (vec![Position::default()], PLIES_FROM_START),
    };
    let plies = order.plies.unwrap_or(usual_plies);
    let (mut searcher, request) = (Searcher::new(TABLE_MEBIBYTES)?, Limits::to_nodes(NODES).into());
    let mut is_open = |game: &Game| {
        game.outcome().is_none() && searcher.search(game, &request, |_| {}).score().centipawns().abs() <= LOPSIDED
    };
    for _ in 0..order.count {
        let mut tries = (0..MOST_TRIES).filter_map(|_| {
            let start = starts[random.usize(..starts.len())];
            // The extra ply gives both sides the move.
            wander(start, random.usize(plies..=plies + 1), &mut random).map(Game::new)
        });
        let game = tries.find(&mut is_open).with_context(|| format!("{MOST_TRIES} openings in a row were decided"))?;
        writeln!(io::stdout(), "info string genfens {}", game.position())?;
    }
    Ok(())
}

/// The position after random moves, unless the game ends before them.
fn wander(start: Position, plies: usize, random: &mut fastrand::Rng) -> Option<Position> {
    (0..plies).try_fold(start, |position, _| random.choice(position.legal_moves()).map(|mv| position.after(mv)))
}
