//! Play like a person's of some rating.
//!
//! A level must stay as it was measured, so it has a `search` and a network of its own, which gain nothing when the main
//! ones improve. They give each move its `scores`, which join the other `features` from which the `model` has learnt
//! what people play. `choice` draws the move, as carefully as its `level` says.

mod choice;
pub(crate) mod features;
mod level;
mod memory;
pub(crate) mod model;
pub(crate) mod scores;
mod search;

use std::time::Instant;

use fastrand::Rng;
pub use level::Elo;

use crate::search::report::Pv;
use crate::search::time::Timer;
use crate::{Game, Move, Progress, Report, Request};
use choice::Choice;
use features::Features;
use level::Level;
use scores::Scored;
use search::Search;

/// A move, and how often people would play it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LikelyMove {
    /// The move.
    pub mv: Move,
    /// From 0 to 1.
    pub chance: f32,
}

/// Every legal move in the current position of a game, with the chance that a player of this rating makes it. The
/// likeliest comes first. The last few moves of the game count too.
///
/// ```
/// use lossage_core::{Elo, Game, likely_moves};
///
/// let game = Game::default();
/// assert_eq!(likely_moves(&game, Elo::new(1200))[0].mv, game.position().parse_coordinates("e2e4")?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn likely_moves(game: &Game, rating: Elo) -> Vec<LikelyMove> {
    let (moves, mut chances): (Vec<_>, Vec<_>) = logits(&mut Search::new(game.positions()), game, rating).unzip();
    model::softmax(&mut chances);
    let mut likely: Vec<_> = moves.iter().zip(chances).map(|(it, chance)| LikelyMove { mv: it.mv, chance }).collect();
    likely.sort_by(|one, other| other.chance.total_cmp(&one.chance));
    likely
}

fn logits(search: &mut Search, game: &Game, rating: Elo) -> impl Iterator<Item = (Scored, f32)> + use<> {
    let moves = Scored::by(search);
    let logits = model::BUILT_IN.logits(&Features::new(game.positions(), game.moves(), &moves), rating);
    moves.into_iter().zip(logits)
}

/// An opponent of a chosen strength, which depends on neither the machine nor the time that it is given.
///
/// ```
/// use lossage_core::{Elo, Game, Request, SparringPartner};
///
/// let game = Game::new("6k1/5ppp/8/8/8/8/8/R3K3 w - -".parse()?);
/// let report = SparringPartner::new(7).search(Elo::new(1500), &game, &Request::default(), |_| {});
/// assert_eq!(report.score().mate_moves(), Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct SparringPartner {
    random: Rng,
}

impl SparringPartner {
    /// With the same seed and no real clock, the same calls give the same moves.
    pub fn new(seed: u64) -> Self {
        Self { random: Rng::with_seed(seed) }
    }

    /// Stands in for [`Searcher::search`](crate::Searcher::search), on the calling thread alone. It returns when the
    /// level has thought as much as it can, or sooner if the request says so; but the few nodes that
    /// the model needs are always spent. The request's contempt and `trade_down` play no part, and further lines do not
    /// change the first.
    pub fn search(&mut self, elo: Elo, game: &Game, request: &Request, mut observer: impl FnMut(Progress)) -> Report {
        let (started, position) = (Instant::now(), game.position());
        let mut tell = |pvs: Vec<Pv>, nodes| {
            let lines = pvs.into_iter().map(|pv| pv.into_line(position, request.unscaled)).collect();
            let report = Report { lines, nodes, elapsed: started.elapsed(), table_permille: 0, tablebase_hits: 0 };
            observer(Progress::Lines(report.clone()));
            report
        };
        let allowed = request.moves_to_search(position);
        if allowed.is_empty() {
            return tell(vec![Pv::game_over(position)], 0);
        }
        let timer = Timer::start(request.limits, request.signals.clone(), position, false);
        let mut search = Search::new(game.positions());
        let moves: Vec<_> = logits(&mut search, game, elo).filter(|(it, _)| allowed.contains(&it.mv)).collect();
        (search.timer, search.nodes) = (Some(timer), 0);
        let choice = Choice::new(&mut search, &moves, Level::at(elo), &mut self.random);
        let lines = choice.make(request.lines, &mut |line, nodes| drop(tell(vec![line.clone()], nodes)));
        tell(lines, search.nodes)
    }
}
