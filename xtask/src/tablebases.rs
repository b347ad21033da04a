//! What the checks of endings share: the tables of the test data, random positions, and a perfect player.

use anyhow::{Context as _, Result, ensure};
use lossage_core::{Color, Game, Move, Piece, Position, Setup, Tablebases};

use crate::context::Context;

pub(crate) const FOLDER: &str = "syzygy";

pub(crate) fn open<Options>(context: &Context<Options>) -> Result<Tablebases> {
    let (tables, faults) = Tablebases::open([context.data(FOLDER)?]);
    ensure!(faults.is_empty(), "{}", faults[0]);
    ensure!(tables.max_men() >= 4 && tables.missing().is_empty(), "some tables are missing: there are {tables}");
    Ok(tables)
}

/// A legal position with the men of a name such as `KQvKR`, and either side to move. The first side is `first`.
pub(crate) fn random_position(name: &str, first: Color, random: &mut fastrand::Rng) -> Position {
    let (ours, theirs) = name.split_once('v').unwrap_or((name, ""));
    let (white, black) = if first == Color::White { (ours, theirs) } else { (theirs, ours) };
    let men: Vec<Piece> = (white.to_owned() + &black.to_lowercase()).chars().filter_map(Piece::from_letter).collect();
    loop {
        let mut setup = Setup::default();
        setup.side_to_move = if random.bool() { Color::White } else { Color::Black };
        for &man in &men {
            setup.men[random.usize(..64)] = Some(man);
        }
        if let Some(position) = Position::try_from(setup).ok().filter(|legal| legal.occupied().len() == men.len()) {
            return position;
        }
    }
}

/// A move of the side that is losing: it takes any draw, and else puts off the next capture, pawn move or mate.
pub(crate) fn best_defence(tables: &Tablebases, game: &Game) -> Result<Move> {
    let merit = |mv: Move| {
        let mut game = game.clone();
        game.play(mv).ok()?;
        let position = game.position();
        let delay = if position.halfmove_clock() == 0 { 0 } else { tables.dtz(position)? };
        Some((game.outcome().is_some(), -tables.wdl(position)?, delay))
    };
    let moves = game.position().legal_moves();
    moves.iter().copied().max_by_key(|&mv| merit(mv)).context("the defender has no move")
}
