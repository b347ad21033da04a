//! What a search is asked to do, and how it is told to stop.

use std::num::{NonZeroU32, NonZeroU64};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::{Depth, Move, Position};

/// The game clock of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    /// The time that is left.
    pub remaining: Duration,
    /// The time that each move adds.
    pub increment: Duration,
    /// The moves to make before more time is given, if it ever is.
    pub moves_to_go: Option<NonZeroU32>,
}

/// When a search ends: at the first of these that is reached. The default has no limit.
///
/// ```
/// use std::time::Duration;
///
/// use lossage_core::{Clock, Depth, Game, Limits, Searcher};
///
/// let mut limits = Limits::to_depth(Depth::new(3));
/// limits.clock = Some(Clock { remaining: Duration::from_secs(3_600), increment: Duration::ZERO, moves_to_go: None });
/// let report = Searcher::new(1)?.search(&Game::default(), &limits.into(), |_| {});
/// assert_eq!(report.lines[0].depth.plies(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Stop when this depth is finished.
    pub depth: Option<Depth>,
    /// Stop at this many nodes. The first ply may run a little over.
    pub nodes: Option<u64>,
    /// Start no new depth after this many nodes.
    pub soft_nodes: Option<u64>,
    /// Stop when a mate in so many moves or fewer is found.
    pub mate: Option<u32>,
    /// Stop after this time.
    pub move_time: Option<Duration>,
    /// Spend a fair share of this clock.
    pub clock: Option<Clock>,
    /// Count time in nodes at this rate, so that a timed search repeats exactly.
    pub nodes_per_second: Option<NonZeroU64>,
    /// The time that each move on a clock loses outside the search.
    pub move_overhead: Duration,
}

impl Limits {
    /// A limit on depth alone.
    pub fn to_depth(depth: Depth) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// A limit on nodes alone.
    pub fn to_nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// A limit on time alone.
    pub fn to_time(time: Duration) -> Self {
        Self { move_time: Some(time), ..Self::default() }
    }

    /// Whether there is any limit besides the game clock.
    pub fn has_fixed_limit(&self) -> bool {
        let Self { depth, nodes, soft_nodes, mate, move_time, .. } = self;
        depth.is_some() || nodes.is_some() || soft_nodes.is_some() || mate.is_some() || move_time.is_some()
    }
}

/// Stops one search, or ends its pondering, from any thread. Clones control the same search.
#[derive(Clone, Debug, Default)]
pub struct Signals(Arc<Flags>);

#[derive(Debug, Default)]
struct Flags {
    stopped: AtomicBool,
    pondering: AtomicBool,
}

impl Signals {
    /// Signals for a search on the opponent's time: its limits on time wait for [`Self::ponder_hit`].
    pub fn pondering() -> Self {
        Self(Arc::new(Flags { stopped: false.into(), pondering: true.into() }))
    }

    /// Ends the search, even one that has not begun. It still gives a move.
    pub fn stop(&self) {
        self.0.stopped.store(true, Ordering::Relaxed);
    }

    /// Says that the expected move was played, and that the clock now runs.
    pub fn ponder_hit(&self) {
        self.0.pondering.store(false, Ordering::Relaxed);
    }

    /// Whether [`Self::stop`] was called.
    pub fn is_stopped(&self) -> bool {
        self.0.stopped.load(Ordering::Relaxed)
    }

    /// Whether the search is still on the opponent's time.
    pub fn is_pondering(&self) -> bool {
        self.0.pondering.load(Ordering::Relaxed)
    }
}

/// One search to make. Start from [`Limits`], with `into`, and set what differs.
///
/// ```
/// use lossage_core::{Game, Limits, Request, Searcher};
///
/// let mut request = Request::from(Limits::to_nodes(5_000));
/// request.lines = 3;
/// let report = Searcher::new(1)?.search(&Game::default(), &request, |_| {});
/// assert_eq!(report.lines.len(), 3);
/// assert_eq!(report.best_move(), Some(report.lines[0].moves[0]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// When to stop.
    pub limits: Limits,
    /// The moves to choose from. If none of them is legal, all legal moves are searched.
    pub root_moves: Vec<Move>,
    /// How many best lines to find; 0 counts as 1.
    pub lines: usize,
    /// The centipawns by which the side to move dislikes a draw in the opening. It fades to zero in the endgame.
    pub contempt: i16,
    /// Whether the side that is ahead in material prefers exchanges of pieces, and the other avoids them.
    pub trade_down: bool,
    /// Positions with more men than this are not looked up in the endgame tables. The default is 7.
    pub syzygy_probe_limit: u8,
    /// Positions with the most men that are looked up need this much depth left, to spare a slow disk. The default is 1.
    pub syzygy_probe_depth: u8,
    /// Keep a clone of these to control the search.
    pub signals: Signals,
    /// Whether scores are reported in the network's own units.
    pub(crate) unscaled: bool,
    /// Whether the search is one of the tiny ones of self-play.
    pub(crate) hasty: bool,
}

impl Default for Request {
    fn default() -> Self {
        Limits::default().into()
    }
}

impl Request {
    pub(crate) fn moves_to_search(&self, position: &Position) -> Vec<Move> {
        let mut moves = position.legal_moves().to_vec();
        if moves.iter().any(|mv| self.root_moves.contains(mv)) {
            moves.retain(|mv| self.root_moves.contains(mv));
        }
        moves
    }
}

impl From<Limits> for Request {
    fn from(limits: Limits) -> Self {
        Self {
            limits,
            root_moves: Vec::new(),
            lines: 0,
            contempt: 0,
            trade_down: false,
            syzygy_probe_limit: 7,
            syzygy_probe_depth: 1,
            signals: Signals::default(),
            unscaled: false,
            hasty: false,
        }
    }
}
