//! The diagram: figurines on coloured squares, or plain ASCII.

use anstyle::Ansi256Color;
use lossage_core::{Bitboard, Color, File, Game, Piece, Rank, Square};

const INK: Ansi256Color = Ansi256Color(16);

#[derive(Clone, Copy)]
enum Mark {
    None,
    LastMove,
    Check,
}

/// The current position, with `viewer` at the bottom.
pub(crate) fn draw(game: &Game, viewer: Color, in_colour: bool) -> String {
    let (mut files, mut ranks) = (File::ALL, Rank::ALL);
    if viewer == Color::White {
        ranks.reverse();
    } else {
        files.reverse();
    }
    let cell = if in_colour { coloured_cell } else { plain_cell };
    let rows = ranks.map(|rank| {
        let squares = files.map(|file| Square::new(file, rank));
        let cells = squares.map(|square| cell(square, game.position().piece_at(square), mark(game, square)));
        format!(" {} {}\n", rank.digit(), cells.concat().trim_end())
    });
    format!("\n{}    {}\n\n", rows.concat(), files.map(|file| file.letter().to_string()).join("  "))
}

fn mark(game: &Game, square: Square) -> Mark {
    let position = game.position();
    let last = game.moves().last().zip(game.positions().iter().nth_back(1)).map(|(&mv, before)| before.describe(mv));
    if position.in_check() && square == position.king(position.side_to_move()) {
        Mark::Check
    } else if last.is_some_and(|last| square == last.from || square == last.to) {
        Mark::LastMove
    } else {
        Mark::None
    }
}

fn plain_cell(_: Square, man: Option<Piece>, mark: Mark) -> String {
    let letter = man.map_or('.', Piece::letter);
    match mark {
        Mark::None => format!(" {letter} "),
        Mark::LastMove => format!("[{letter}]"),
        Mark::Check => format!("!{letter}!"),
    }
}

/// As in a printed diagram, White's men are outlines and Black's are solid, whatever the terminal's own colours.
fn coloured_cell(square: Square, man: Option<Piece>, mark: Mark) -> String {
    const FIGURINES: [char; 12] = ['♙', '♟', '♘', '♞', '♗', '♝', '♖', '♜', '♕', '♛', '♔', '♚'];
    let [light, dark] = match mark {
        Mark::None => [230, 180],
        Mark::LastMove => [192, 149],
        Mark::Check => [203, 203],
    };
    let style = INK.on(Ansi256Color(if Bitboard::DARK_SQUARES.contains(square) { dark } else { light }));
    format!("{style} {} {style:#}", man.map_or(' ', |man| FIGURINES[man.index()]))
}
