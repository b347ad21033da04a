//! A line that a search has found.

use lossage_core::{Bound, Game, Move, Progress, Request, Score, Searcher};

/// A line of best play, and its worth to the side that starts it.
///
/// ```
/// use lossage_core::{Game, Limits, Searcher};
///
/// let game = Game::new("6k1/5ppp/8/8/8/8/8/R3K3 w - -".parse()?);
/// let finding = lossage_tactics::Finding::search(&mut Searcher::new(1)?, &game, &Limits::to_nodes(2_000).into());
/// assert_eq!((finding.score.mate_moves(), finding.moves.len()), (Some(1), 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// For the side that starts the line.
    pub score: Score,
    /// The line.
    pub moves: Vec<Move>,
}

impl Finding {
    /// The last line of a search that has an exact score. A depth that is cut short may leave one move and a bound,
    /// which explain nothing.
    pub fn search(searcher: &mut Searcher, game: &Game, request: &Request) -> Self {
        let mut exact = None;
        let report = searcher.search(game, request, |progress| {
            if let Progress::Lines(report) = progress {
                exact = report.lines.into_iter().find(|line| line.bound == Bound::Exact).or(exact.take());
            }
        });
        let unfinished = || Self { score: report.score(), moves: report.best_move().into_iter().collect() };
        exact.map_or_else(unfinished, |line| Self { score: line.score, moves: line.moves })
    }
}

/// The legal moves but some, as the root moves of a search. There is no list without a move, since a search takes an
/// empty one for all.
///
/// ```
/// let game = lossage_core::Game::default();
/// let moves: Vec<_> = game.position().legal_moves().into_iter().collect();
/// assert_eq!(lossage_tactics::other_moves(&game, &moves[1..]), Some(vec![moves[0]]));
/// assert_eq!(lossage_tactics::other_moves(&game, &moves), None);
/// ```
pub fn other_moves(game: &Game, except: &[Move]) -> Option<Vec<Move>> {
    let others: Vec<_> = game.position().legal_moves().into_iter().filter(|mv| !except.contains(mv)).collect();
    (!others.is_empty()).then_some(others)
}

/// A game with further moves, as far as they are legal.
pub(crate) fn continued(mut game: Game, moves: &[Move]) -> Game {
    let _ = moves.iter().try_for_each(|&mv| game.play(mv));
    game
}

/// The part of a line from one ply to another.
pub(crate) fn part(line: &Game, from: usize, to: usize) -> Game {
    continued(Game::new(line.positions()[from]), &line.moves()[from..to.min(line.moves().len())])
}

/// The numbered moves of a line, as far as a ply.
pub(crate) fn written(line: &Game, plies: usize) -> String {
    lossage_notation::san::line(&line.positions()[0], &line.moves()[..plies.min(line.moves().len())])
}
