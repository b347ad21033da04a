//! Commands that show the game or look into its position, and play nothing.

use std::time::Instant;

use lossage_core::{Color, Limits, Position};
use lossage_engine::{OptionId, Search, Value};

use super::duration;
use crate::console::{Console, Done, Failure, refusal};
use crate::interrupt::Watch;

pub(super) fn board(console: &mut Console, _: &str) -> Done {
    Ok(console.show_board()?)
}

pub(super) fn flip(console: &mut Console, _: &str) -> Done {
    console.viewer = !console.viewer;
    Ok(console.show_board()?)
}

pub(super) fn fen(console: &mut Console, _: &str) -> Done {
    Ok(console.screen.say(console.record.game().position())?)
}

pub(super) fn moves(console: &mut Console, _: &str) -> Done {
    let moves = console.notation.legal_moves(console.game());
    if moves.is_empty() {
        return Ok(console.screen.say("There is no legal move.")?);
    }
    Ok(console.screen.flow(moves.iter().map(String::as_str), "  ")?)
}

pub(super) fn history(console: &mut Console, _: &str) -> Done {
    let game = console.game();
    if game.ply() == 0 {
        return Ok(console.screen.say("No move has been played.")?);
    }
    let line = console.notation.history(game);
    // Only a move's number begins with a digit, so a line breaks before one and keeps each pair of moves whole.
    let words: Vec<&str> = line.split(' ').collect();
    let pairs = words.chunk_by(|_, next| !next.starts_with(|first: char| first.is_ascii_digit()));
    let pairs: Vec<String> = pairs.map(|words| words.join(" ")).collect();
    Ok(console.screen.flow(pairs.iter().map(String::as_str), "  ")?)
}

pub(super) fn book(console: &mut Console, _: &str) -> Done {
    if *console.engine.options().get(OptionId::BookFile) == Value::File(None) {
        return Err(refusal("There is no book. Name one with set BookFile FILE."));
    }
    let entries = console.engine.book_entries(console.game()).map_err(refusal)?;
    let game = console.record.game();
    let moves: Vec<_> =
        entries.iter().map(|entry| format!("{} ({})", console.notation.write(game, entry.mv), entry.merit)).collect();
    if moves.is_empty() {
        return Ok(console.screen.say("This position is not in the book.")?);
    }
    Ok(console.screen.say(format_args!("Book: {}", moves.join(", ")))?)
}

pub(super) fn analyze(console: &mut Console, seconds: &str) -> Done {
    if !console.game().position().has_legal_move() {
        return console.require_game_on();
    }
    let limits = match seconds {
        "" if console.is_attended => {
            console.screen.say("Press Ctrl-C to stop.")?;
            Limits::default()
        }
        "" => console.level.limits_for_advice(),
        _ => Limits::to_time(duration(seconds, 1.0)?),
    };
    console.think(Search::advice(console.game().clone(), limits), true)?;
    Ok(())
}

pub(super) fn eval(console: &mut Console, _: &str) -> Done {
    let (network, position) = (console.engine.options().network().map_err(refusal)?, console.game().position());
    let score = console.for_white(network.evaluate(position));
    let [white, black] = Color::ALL.map(|side| position.material(position.by_color(side)) / 100);
    Ok(console
        .screen
        .say(format_args!("{score} for White, with no search. Material: White {white}, Black {black}."))?)
}

pub(super) fn perft(console: &mut Console, depth: &str) -> Done {
    let depth = depth.parse().map_err(|_| Failure::Usage)?;
    let start = Instant::now();
    let nodes =
        count(console.game().position(), depth, &console.interrupt.watch()).ok_or_else(|| refusal("Stopped."))?;
    Ok(console.screen.say(format_args!("{nodes} nodes in {:.2} s", start.elapsed().as_secs_f64()))?)
}

/// Counts in parts that are small enough for Ctrl-C to be noticed between them.
fn count(position: &Position, depth: u8, watch: &Watch) -> Option<u64> {
    match depth {
        _ if watch.is_pressed() => None,
        0..=4 => Some(lossage_core::perft(position, depth)),
        _ => position.legal_moves().iter().map(|&mv| count(&position.after(mv), depth - 1, watch)).sum(),
    }
}
