//! How hard moves are to find, by the model of what people play.

use std::fmt;

use lossage_core::{Elo, Game, Move, likely_moves};

use super::Verdict;

/// The shares of players below which few find a move, and above which most do.
const FEW: f32 = 0.15;
const MOST: f32 = 0.5;
/// A puzzle's rating is a line through the logarithm of the surprise that its moves are to players of this rating,
/// and that of its length. It is fitted by least squares to Lichess's puzzles.
const SOLVER: u16 = 900;
const BASE_RATING: f32 = 1_090.0;
const PER_LOG_SURPRISE: f32 = 470.0;
const LEAST_SURPRISE: f32 = 0.3;
const PER_LOG_TURN: f32 = 180.0;

/// Whether players of some rating find the better move, or the move itself if it is praised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difficulty {
    /// The player's.
    pub rating: u16,
    /// Few of them do. Otherwise most do.
    pub is_hard: bool,
}

/// A sentence without its object.
impl fmt::Display for Difficulty {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} players rated {} find", if self.is_hard { "Few" } else { "Most" }, self.rating)
    }
}

impl Verdict {
    /// Says of a marked or praised move whether few or most players of this rating find the right one. It changes nothing
    /// else. `game` leads to the position in which the move was played.
    pub fn for_rating(self, game: &Game, rating: Option<u16>) -> Self {
        let difficulty = rating.zip(self.right_line().and_then(|line| line.moves.first())).and_then(|(rating, &mv)| {
            let chance = chance(game, rating, |other| other == mv);
            (!(FEW..=MOST).contains(&chance)).then_some(Difficulty { rating, is_hard: chance < FEW })
        });
        Self { difficulty, ..self }
    }
}

/// The rating that Lichess would give a puzzle. `game` leads to its position, and the solution has the replies too.
///
/// ```
/// use lossage_core::Game;
/// use lossage_tactics::puzzle_rating;
///
/// let game = Game::new("6k1/5ppp/8/8/8/8/8/R3K3 w - -".parse()?);
/// assert!(puzzle_rating(&game, &[game.position().parse_coordinates("a1a8")?]) < 1_200);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn puzzle_rating(game: &Game, solution: &[Move]) -> u16 {
    let (mut game, mut surprise) = (game.clone(), LEAST_SURPRISE);
    for (ply, &mv) in solution.iter().enumerate() {
        if ply.is_multiple_of(2) {
            let solves = |other| other == mv || game.position().after(other).is_checkmate();
            surprise -= chance(&game, SOLVER, solves).max(f32::EPSILON).ln();
        }
        if game.play(mv).is_err() {
            break;
        }
    }
    let turns = solution.len().div_ceil(2).max(1) as f32;
    let rating = BASE_RATING + PER_LOG_SURPRISE * surprise.ln() + PER_LOG_TURN * turns.ln();
    (rating / 10.0).round() as u16 * 10
}

fn chance(game: &Game, rating: u16, is_right: impl Fn(Move) -> bool) -> f32 {
    likely_moves(game, Elo::new(rating)).iter().filter(|likely| is_right(likely.mv)).map(|likely| likely.chance).sum()
}
