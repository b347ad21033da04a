//! The `go` command.

use std::num::NonZeroU32;
use std::time::Duration;

use lossage_core::{Clock, Color, Depth, Game, Limits};
use lossage_engine::{Mode, Search};
use vampirc_uci::{UciSearchControl, UciTimeControl};

/// A search as the interface describes it.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Go {
    pub(crate) ponder: bool,
    pub(crate) infinite: bool,
    pub(crate) move_time: Option<Duration>,
    pub(crate) clocks: Option<UciTimeControl>,
    pub(crate) control: UciSearchControl,
}

impl Go {
    pub(crate) fn search(&self, game: &Game) -> Search {
        let position = game.position();
        let mut search = Search::new(game.clone(), self.limits(position.side_to_move()));
        let listed = self.control.search_moves.iter();
        search.root_moves = listed.filter_map(|mv| position.parse_coordinates(&mv.to_string()).ok()).collect();
        if self.infinite {
            search.mode = Mode::Infinite;
            (search.limits.clock, search.limits.move_time) = (None, None);
            return search;
        }
        if self.ponder {
            search.mode = Mode::Ponder;
        }
        // A move is expected even if every limit was useless, such as `depth 0` or the other side's clock.
        if self.names_a_limit() && !search.is_limited() {
            search.limits.depth = Some(Depth::new(1));
        }
        search
    }

    fn names_a_limit(&self) -> bool {
        let UciSearchControl { depth, mate, nodes, .. } = self.control;
        self.clocks.is_some() || self.move_time.is_some() || depth.or(mate).is_some() || nodes.is_some()
    }

    /// Some interfaces send zero for each limit that they do not use.
    fn limits(&self, side: Color) -> Limits {
        let mut limits = Limits::default();
        limits.depth = self.control.depth.filter(|&depth| depth > 0).map(|depth| Depth::new(depth.into()));
        limits.mate = self.control.mate.filter(|&moves| moves > 0).map(u32::from);
        limits.nodes = self.control.nodes.filter(|&nodes| nodes > 0);
        limits.move_time = self.move_time.filter(|time| !time.is_zero());
        limits.clock = self.clock(side);
        limits
    }

    fn clock(&self, side: Color) -> Option<Clock> {
        let Some(UciTimeControl::TimeLeft { white_time, black_time, white_increment, black_increment, moves_to_go }) =
            self.clocks
        else {
            return None;
        };
        let (remaining, increment) = match side {
            Color::White => (white_time, white_increment),
            Color::Black => (black_time, black_increment),
        };
        Some(Clock {
            remaining: remaining?.to_std().unwrap_or_default(),
            increment: increment.and_then(|time| time.to_std().ok()).unwrap_or_default(),
            moves_to_go: moves_to_go.and_then(|moves| NonZeroU32::new(moves.into())),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::{Command, parse};

    fn search(line: &str, side: char) -> Search {
        let Some(Command::Go(go)) = parse(line) else { panic!("{line} is not read as go") };
        go.search(&Game::new(format!("4k3/8/8/8/8/8/8/R3K3 {side} - -").parse().unwrap()))
    }

    #[test]
    fn the_clock_is_that_of_the_side_to_move() {
        for (side, remaining, increment) in [('w', 1, 3), ('b', 2, 4)] {
            let search = search("go wtime 1 btime 2 winc 3 binc 4 movestogo 5 depth 0 nodes 0 movetime 0", side);
            let [remaining, increment] = [remaining, increment].map(Duration::from_millis);
            assert_eq!(search.limits.clock, Some(Clock { remaining, increment, moves_to_go: NonZeroU32::new(5) }));
            assert!(!search.limits.has_fixed_limit());
        }
    }

    #[test]
    fn an_increment_is_not_spent_before_it_is_earned() {
        let mut search = search("go wtime 200 btime 200 winc 5000 binc 5000 movestogo 1", 'w');
        // A millisecond is a hundred nodes, whatever the machine is busy with.
        search.limits.nodes_per_second = 100_000.try_into().ok();
        let report = lossage_core::Searcher::new(1).unwrap().search(&Game::default(), &search.limits.into(), |_| {});
        assert!((1000..18_000).contains(&report.nodes), "{}", report.nodes);
    }

    #[test]
    fn useless_limits_ask_for_a_move_at_once() {
        for line in ["go wtime 600000", "go depth 0", "go depth -1", "go mate 0", "go nodes", "go movetime 0"] {
            assert_eq!(search(line, 'b').limits, Limits::to_depth(Depth::new(1)), "{line}");
        }
        assert!(!search("go", 'b').is_limited());
        assert!(!search("go infinite btime 5", 'b').is_limited());
    }
}
