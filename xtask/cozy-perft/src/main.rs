//! `cozy-perft DEPTH FEN` counts leaves with cozy-chess, and reports as `lossage perft` does.

use std::io::{self, Write};
use std::time::Instant;

use cozy_chess::Board;

fn main() -> io::Result<()> {
    let mut arguments = std::env::args().skip(1);
    let depth = arguments.next().and_then(|depth| depth.parse().ok()).filter(|&depth| depth >= 2);
    let board = arguments.next().and_then(|fen| fen.parse().ok());
    let (depth, board) = depth.zip(board).ok_or_else(|| io::Error::other("expected a depth from 2 and a FEN"))?;
    let start = Instant::now();
    let nodes = leaves(&board, depth);
    writeln!(io::stdout(), "{nodes} nodes {:.0} nps", nodes as f64 / start.elapsed().as_secs_f64())
}

/// Plays each move inside the generator's callback, so that no list is built.
fn leaves(board: &Board, depth: u8) -> u64 {
    let mut count = 0;
    board.generate_moves(|moves| {
        for mv in moves {
            let mut child = board.clone();
            child.play_unchecked(mv);
            count += if depth == 2 { count_moves(&child) } else { leaves(&child, depth - 1) };
        }
        false
    });
    count
}

/// The last ply is counted in bulk, a bitboard of destinations at a time.
#[inline(always)]
fn count_moves(board: &Board) -> u64 {
    let mut count = 0;
    board.generate_moves(|moves| {
        count += moves.len();
        false
    });
    count as u64
}
