//! Commands that show the game and change nothing in it.

use crate::console::Console;
use crate::failure::Done;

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
