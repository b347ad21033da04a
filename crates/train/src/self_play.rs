//! The players of self-play, and the games between two of them.

use std::convert::Infallible;
use std::num::NonZeroU64;

use lossage_core::unstable::{Parameter, leave_scores_unscaled, make_hasty};
use lossage_core::{Color, Depth, Game, Limits, Move, Network, Position, Report, Request, Score, Searcher};
use lossage_play::{Adjudication, Clock, Referee, Streak, Turn};

use crate::openings;
use crate::record::{GameId, Record};

const TABLE_MEBIBYTES: usize = 1;
/// A search may overrun its soft limit by this factor before it is cut short.
const HARD_LIMIT_FACTOR: u64 = 8;
/// Below this soft limit a search is hasty, and may overrun as if it had this one.
const HASTY_NODES: u64 = 200;
/// A clock starts with so many increments, as in a match at 8+0.08.
const INCREMENTS_AT_START: u64 = 100;
const NODES_PER_SECOND: NonZeroU64 = NonZeroU64::new(1_000).unwrap();

/// Waiting for 1,100 and for 12 centipawns takes a seventh more plies, and changes the result of one game in 55.
const ADJUDICATION: Adjudication = Adjudication {
    win: Some(Streak { centipawns: 700, plies: 3 }),
    draw: Some(Streak { centipawns: 30, plies: 10 }),
    earliest_draw: 40,
    longest_game: Some(500),
};
/// One game in so many is played to its end, so that endings are learnt too.
const PLAYED_OUT: u64 = 8;

pub(crate) fn adjudication(id: GameId) -> Adjudication {
    if id.number.is_multiple_of(PLAYED_OUT) {
        Adjudication { win: None, draw: None, ..ADJUDICATION }
    } else {
        ADJUDICATION
    }
}

/// The nodes that a player may spend.
#[derive(Clone, Copy)]
pub(crate) enum Budget {
    /// No new depth is begun after so many.
    PerMove(u64),
    /// A clock that gains so many with each move. It charges for every node, so no search gains by overrunning.
    Increment(u32),
}

impl Budget {
    pub(crate) fn is_hasty(self) -> bool {
        matches!(self, Self::PerMove(..HASTY_NODES))
    }

    fn full_clock(self) -> Option<Clock> {
        let Self::Increment(nodes) = self else { return None };
        Some(Clock::in_nodes(u64::from(nodes) * INCREMENTS_AT_START, nodes.into(), NODES_PER_SECOND))
    }
}

pub(crate) struct Player {
    searcher: Searcher,
    budget: Budget,
    /// Set before each search, since all players share the parameters.
    pub(crate) settings: Vec<(&'static Parameter, i32)>,
}

impl Player {
    pub(crate) fn new(network: &Network, budget: Budget) -> anyhow::Result<Self> {
        let mut searcher = Searcher::new(TABLE_MEBIBYTES)?;
        searcher.set_network(network.clone());
        Ok(Self { searcher, budget, settings: Vec::new() })
    }

    /// Clears what earlier searches have left, so that a game depends on its seed and number alone.
    pub(crate) fn forget(&mut self) {
        self.searcher.clear();
    }

    pub(crate) fn score(&mut self, position: Position) -> Score {
        self.choose(&Game::new(position), self.budget.full_clock()).score()
    }

    /// Up to so many moves with their scores, the best first.
    pub(crate) fn best_moves(&mut self, position: Position, depth: u32, count: usize) -> Vec<(Move, Score)> {
        let mut request = Request::from(Limits::to_depth(Depth::new(depth)));
        request.lines = count;
        let report = self.search(&Game::new(position), request);
        report.lines.iter().filter_map(|line| Some((*line.moves.first()?, line.score))).collect()
    }

    /// The best of the other moves, if there are any, and its score.
    pub(crate) fn best_except(&mut self, game: &Game, tried: &[Move]) -> Option<(Move, Score)> {
        let mut request = self.request(self.budget.full_clock());
        if !tried.is_empty() {
            request.root_moves.extend(game.position().legal_moves().iter().filter(|mv| !tried.contains(mv)));
            if request.root_moves.is_empty() {
                return None;
            }
        }
        let report = self.search(game, request);
        Some((report.best_move()?, report.score()))
    }

    pub(crate) fn choose(&mut self, game: &Game, clock: Option<Clock>) -> Report {
        self.search(game, self.request(clock))
    }

    fn request(&self, clock: Option<Clock>) -> Request {
        let mut request = Request::from(clock.as_ref().map(Clock::limits).unwrap_or_default());
        if let Budget::PerMove(nodes) = self.budget {
            request.limits.soft_nodes = Some(nodes);
            request.limits.nodes = Some(nodes.max(HASTY_NODES).saturating_mul(HARD_LIMIT_FACTOR));
        }
        if self.budget.is_hasty() {
            make_hasty(&mut request);
        }
        request
    }

    fn search(&mut self, game: &Game, mut request: Request) -> Report {
        for &(parameter, value) in &self.settings {
            parameter.set(value);
        }
        leave_scores_unscaled(&mut request);
        self.searcher.search(game, &request, |_| {})
    }
}

/// One opening twice: `first` has White, and then Black. Both games end by the same rule, so equal players tie.
pub(crate) fn play_pair(pair: GameId, first: &mut Player, second: &mut Player) -> [Record; 2] {
    let start = openings::plausible(pair, second);
    Color::ALL.map(|color| {
        first.forget();
        second.forget();
        let mut players = [&mut *first, &mut *second];
        players.rotate_left(color.index());
        Record { id: pair.game_as(color), ..play(pair, start, &mut players) }
    })
}

/// The first player is White.
fn play(id: GameId, start: Position, players: &mut [&mut Player; 2]) -> Record {
    let (mut referee, mut moves) = (Referee::new(start), Vec::new());
    referee.clocks = players[0].budget.full_clock().map(|clock| [clock; 2]);
    referee.adjudication = adjudication(id);
    let Ok(ending) = referee.play(|game, clocks| {
        let side = game.position().side_to_move().index();
        let report = players[side].choose(game, clocks.map(|clocks| clocks[side]));
        moves.extend(report.best_move().map(|mv| (mv, report.score())));
        Ok::<_, Infallible>(Turn::of(&report))
    });
    Record { id, start, moves, winner: ending.winner() }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_clock_is_used_but_not_overdrawn() {
        let mut player = Player::new(&Network::default(), Budget::Increment(1_000)).unwrap();
        let (mut game, mut clock, mut spent) = (Game::default(), player.budget.full_clock().unwrap(), 0);
        for _ in 0..40 {
            let report = player.choose(&game, Some(clock));
            clock.press(Duration::ZERO, report.nodes);
            spent += report.nodes;
            game.play(report.best_move().unwrap()).unwrap();
        }
        assert!((90_000..140_000).contains(&spent), "{spent}");
    }
}
