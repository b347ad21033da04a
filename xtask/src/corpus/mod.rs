//! Checks against published test data, one module to an area.

mod book;
mod descriptive;
mod exchange;
mod motifs;
mod perft;
pub(crate) mod pgn;
mod proofs;
mod syzygy;

use std::num::NonZeroUsize;

use crate::suite::Check;

type Context = crate::context::Context<Options>;

#[rustfmt::skip]
pub(crate) const CHECKS: &[Check<Options>] = &[
    Check::new("perft", "every valid position has its published leaf counts", perft::check),
    Check::new("see", "exchanges have their published values", exchange::check),
    Check::new("pgn", "every game has the moves that other readers find", pgn::check_moves),
    Check::new("round-trip", "the master games survive descriptive notation", pgn::check_round_trip),
    Check::new("books", "games from books give their moves, or name a real ambiguity", descriptive::check_books),
    Check::new("machack", "MacHack's game is read, and its mate is found", descriptive::check_machack),
    Check::new("motifs", "the motifs agree with the themes of Lichess puzzles", motifs::check),
    Check::new("proofs", "mates and wins of material are proved, and python-chess accepts the trees", proofs::check),
    Check::new("book-aliases", "the book's index is nearly as good as a perfect hash", book::check_aliases),
    Check::new("book-size", "a book of 4 GiB is made, learnt into and reopened in little memory", book::check_size),
    Check::new("polyglot", "Polyglot books are read and written as python-chess has them", book::check_polyglot),
    Check::new("syzygy", "positions have their published WDL and DTZ", syzygy::check_published),
    Check::new("syzygy-python", "python-chess agrees with the probes and with the engine", syzygy::check_with_python),
    Check::new("syzygy-five", "five men, with cursed wins, and the limits on probing", syzygy::check_five_men),
    Check::new("syzygy-large", "made-up tables of up to seven men read as in python-chess", syzygy::check_large),
    Check::new("syzygy-damage", "a damaged table is reported, and no probe of it panics", syzygy::check_damage),
    Check::new("syzygy-play", "the tables win won endings within the fifty-move rule", syzygy::check_play),
    Check::new("king-and-pawn", "the evaluation knows which lone pawns win", syzygy::check_king_and_pawn),
];

#[derive(clap::Args)]
pub(crate) struct Options {
    /// perft: leave out counts above this, except the smallest of each position
    #[arg(long, value_name = "NODES", default_value_t = 10_000_000)]
    perft_budget: u64,
    /// motifs, proofs: score the half of the puzzles that they are developed on, not the other half
    #[arg(long)]
    development_half: bool,
    /// proofs: the puzzles of each kind; the numbers of problems grow with it, and 500 takes them all
    #[arg(long, value_name = "N", default_value = "8")]
    proofs: NonZeroUsize,
    /// syzygy-python: the random positions of each ending
    #[arg(long, value_name = "N", default_value_t = 60)]
    syzygy_positions: usize,
    /// syzygy-damage: the damaged copies of each file
    #[arg(long, value_name = "N", default_value_t = 10)]
    syzygy_damages: usize,
}
