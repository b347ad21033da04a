//! The owner of everything that outlives one search.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Instant;

use super::eval::TradeDown;
use super::report::Pv;
use super::tablebases::Probing;
use super::threads::{Helper, Job};
use super::time::Timer;
use super::tt::TranspositionTable;
use super::worker::{MainThread, ThreadData};
use super::{Limits, Progress, Report, Request, deepening};
use crate::value::{Margin, Value};
use crate::{Bound, Color, Game, InstructionSet, Move, Network, Position, Setup, Tablebases};

/// The system refused what was asked of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum ResourceError {
    #[error("there is not enough memory for a table of {0} MiB")]
    Memory(usize),
    #[error("the system cannot start {0} threads")]
    Threads(usize),
}

/// Finds the best move. It owns a transposition table, a network and its helper threads, and shares nothing.
///
/// With one thread and no real clock, the same calls always give the same results.
///
/// ```
/// use lossage_core::{Depth, Game, Limits, Searcher};
///
/// let game = Game::new("6k1/5ppp/8/8/8/8/8/R3K3 w - -".parse()?);
/// let report = Searcher::new(1)?.search(&game, &Limits::to_depth(Depth::new(4)).into(), |_| {});
/// assert_eq!(report.score().mate_moves(), Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Searcher {
    tt: Arc<TranspositionTable>,
    network: Arc<Network>,
    tablebases: Arc<Tablebases>,
    instruction_set: InstructionSet,
    data: ThreadData,
    helpers: Vec<Helper>,
    /// The side that was last searched for, and its score.
    last_score: Option<(Color, Value)>,
}

impl Searcher {
    /// Far more than the longest line needs; only the pages that are used cost memory.
    pub(super) const STACK_BYTES: usize = 16 << 20;

    /// A searcher with the built-in network, one thread, and a table of so many MiB (at least one).
    ///
    /// # Errors
    /// There is no memory for the table.
    pub fn new(table_mebibytes: usize) -> Result<Self, ResourceError> {
        Ok(Self {
            tt: new_table(table_mebibytes, 1)?,
            network: Arc::default(),
            tablebases: Arc::default(),
            instruction_set: InstructionSet::best(),
            data: ThreadData::new().map_err(|_| ResourceError::Memory(table_mebibytes))?,
            helpers: Vec::new(),
            last_score: None,
        })
    }

    /// A builder for a thread whose stack has room for any search.
    pub fn thread(name: &str) -> thread::Builder {
        thread::Builder::new().name(name.into()).stack_size(Self::STACK_BYTES)
    }

    /// Replaces the table with an empty one of so many MiB.
    ///
    /// # Errors
    /// There is no memory for it. The old table stays.
    pub fn resize_table(&mut self, mebibytes: usize) -> Result<(), ResourceError> {
        self.tt = new_table(mebibytes, self.helpers.len() + 1)?;
        Ok(())
    }

    /// Sets the number of searching threads, the caller's included.
    ///
    /// # Errors
    /// The threads cannot be started. The old number stays.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), ResourceError> {
        let wanted = threads.saturating_sub(1);
        let added: Result<Vec<_>, _> = (self.helpers.len()..wanted).map(|_| Helper::spawn()).collect();
        let added = added.map_err(|_| ResourceError::Threads(threads))?;
        self.helpers.extend(added.into_iter().map(|(helper, _reserve)| helper));
        self.helpers.truncate(wanted);
        Ok(())
    }

    /// The network in use.
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// Evaluates with another network, and forgets what was found with the old one.
    pub fn set_network(&mut self, network: Network) {
        self.network = Arc::new(network);
        self.clear();
    }

    /// The endgame tables in use. There are none at first.
    pub fn tablebases(&self) -> &Tablebases {
        &self.tablebases
    }

    /// Probes other endgame tables, and forgets what was found with the old ones.
    pub fn set_tablebases(&mut self, tablebases: Tablebases) {
        if self.tablebases.max_men() > 0 || tablebases.max_men() > 0 {
            self.tablebases = Arc::new(tablebases);
            self.clear();
        }
    }

    /// Uses another instruction set than the fastest. Only the speed changes.
    pub fn set_instruction_set(&mut self, instruction_set: InstructionSet) {
        self.instruction_set = instruction_set;
    }

    /// Forgets everything that earlier searches found, as for a new game.
    pub fn clear(&mut self) {
        self.helpers.iter().for_each(Helper::clear);
        self.tt.clear(self.helpers.len() + 1);
        self.data.clear();
        self.last_score = None;
        self.helpers.iter().map(Helper::collect).for_each(drop);
    }

    /// Searches the current position of `game` on the calling thread, which needs 2 MiB of stack, and on the helpers.
    ///
    /// It returns at a limit, on [`Signals::stop`](super::Signals::stop), or when no depth is left to search; a caller
    /// that must hold the move back until it is asked for does so itself.
    pub fn search(&mut self, game: &Game, request: &Request, mut observer: impl FnMut(Progress)) -> Report {
        self.search_with(game, request, &mut observer)
    }

    /// Not generic, so that the search is compiled once and not for each caller.
    fn search_with(&mut self, game: &Game, request: &Request, observer: &mut dyn FnMut(Progress)) -> Report {
        let started = Instant::now();
        self.tt.new_search();
        let job = Arc::new(self.job(game, request));
        let lines = if job.root_moves.is_empty() {
            vec![Pv::game_over(game.position())]
        } else {
            let is_forced = job.root_moves.len() == 1;
            let timer = Timer::start(request.limits, request.signals.clone(), game.position(), is_forced);
            self.helpers.iter().for_each(|helper| helper.start(&job));
            let lines = deepening::run(&job, &mut self.data, Some(MainThread { timer, observer }));
            job.finished.store(true, Relaxed);
            let results = self.helpers.iter().filter_map(Helper::collect);
            // A fixed depth asks for that depth's answer, not a deeper one.
            results.filter(|_| request.limits.depth.is_none()).fold(lines, more_convincing)
        };
        self.last_score = Some((game.position().side_to_move(), lines[0].score));
        let report = job.report(lines, job.nodes.load(Relaxed), started.elapsed());
        observer(Progress::Lines(report.clone()));
        report
    }

    fn job(&mut self, game: &Game, request: &Request) -> Job {
        let mut root_moves = request.moves_to_search(game.position());
        if request.lines <= 1 {
            self.keep_best_fiftieth_move(game.position(), &mut root_moves);
        }
        Job {
            positions: game.positions().to_vec(),
            lines: request.lines.min(root_moves.len()).max(1),
            probing: Probing::new(&self.tablebases, game, request, &mut root_moves),
            last_score: self
                .last_score
                .filter(|&(side, _)| side == game.position().side_to_move())
                .map(|(_, score)| score),
            root_moves,
            contempt: Margin::from_centipawns(request.contempt.into(), game.position()),
            trade_down: request.trade_down.then(|| TradeDown::from_root(game.position())),
            unscaled: request.unscaled,
            hasty: request.hasty && request.lines <= 1,
            tt: Arc::clone(&self.tt),
            network: Arc::clone(&self.network),
            instruction_set: self.instruction_set,
            finished: false.into(),
            nodes: 0.into(),
        }
    }
}

fn new_table(mebibytes: usize, threads: usize) -> Result<Arc<TranspositionTable>, ResourceError> {
    TranspositionTable::new(mebibytes, threads).map(Arc::new).map_err(|_| ResourceError::Memory(mebibytes))
}

/// A helper's result replaces the main thread's if it scores higher and is as deep, or is a quicker mate.
fn more_convincing(ours: Vec<Pv>, theirs: Vec<Pv>) -> Vec<Pv> {
    match (ours.as_slice(), theirs.as_slice()) {
        ([our], [their])
            if their.score > our.score
                && their.bound == Bound::Exact
                && (their.depth >= our.depth || their.score.is_win()) =>
        {
            theirs
        }
        _ => ours,
    }
}

impl Searcher {
    /// Leaves only the best of the moves that complete the fifty, and all the others. Each of them scores as a draw, but
    /// the game goes on if nobody claims it, so they are told apart by a short search with a fresh clock.
    fn keep_best_fiftieth_move(&mut self, position: &Position, moves: &mut Vec<Move>) {
        /// Enough to see a fork or a short mate, in about a millisecond.
        const NODES: u64 = 2_000;
        if position.halfmove_clock() < 99 {
            return;
        }
        let completes = |mv: Move| {
            let after = position.after(mv);
            after.halfmove_clock() > 0 && !after.is_checkmate()
        };
        let root_moves: Vec<Move> = moves.iter().copied().filter(|&mv| completes(mv)).collect();
        if root_moves.len() > 1
            && let Ok(fresh) = Position::try_from(Setup { halfmove_clock: 0, ..Setup::from(*position) })
        {
            let request = Request { root_moves, ..Limits::to_nodes(NODES).into() };
            let best = self.search(&Game::new(fresh), &request, |_| {}).best_move();
            moves.retain(|&mv| Some(mv) == best || !completes(mv));
        }
    }
}
