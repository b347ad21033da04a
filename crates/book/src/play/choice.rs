//! Choosing between the book's move and the search's, by checking searches: is a move nearly as good as the best?

use lossage_core::{Game, Limits, Move, Progress, Report, Request, Score, Searcher};

/// The short search has this part of the usual time, and no more than so many nodes.
const SHORT_PART: u32 = 4;
const SHORT_NODES: u64 = 150_000;
/// The second opinion has this part, so that all the searches together stay within the clock.
const SECOND_PART: u32 = 2;

/// How a move came to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Book,
    /// The book had no move, or was not asked.
    Search,
    /// The book's move failed its check.
    Refusal,
    /// The search was stopped early, so its move is not worth keeping.
    Haste,
}

/// A move to play, and the search behind it.
#[derive(Clone, Debug)]
pub struct Choice {
    /// Its best move is the one to play. Its nodes and time are those of all the searches that were made.
    pub report: Report,
    pub(crate) origin: Origin,
}

impl Choice {
    /// Whether the move is the book's.
    pub fn is_from_book(&self) -> bool {
        self.origin == Origin::Book
    }

    /// Plays the book's move if it has one that is no blunder, and else the search's.
    pub(crate) fn make(
        searcher: &mut Searcher,
        game: &Game,
        request: &Request,
        proposal: Option<(Move, Tolerance)>,
        observer: &mut dyn FnMut(Progress),
    ) -> Self {
        let mut choice = match proposal {
            None => Self { report: searcher.search(game, request, observer), origin: Origin::Search },
            Some((mv, tolerance)) => {
                let mut short = hurried(request, SHORT_PART);
                short.limits.nodes = Some(SHORT_NODES.min(request.limits.nodes.unwrap_or(u64::MAX)));
                let mut choice = Self::check(searcher, game, &short, mv, tolerance);
                // A longer search chose the move once, and a short one may just not see why.
                if !choice.is_from_book() && !request.signals.is_stopped() {
                    let second = Self::check(searcher, game, &hurried(request, SECOND_PART), mv, tolerance);
                    choice = Self { report: with_cost_of(second.report, &choice.report), ..second };
                }
                observer(Progress::Lines(choice.report.clone()));
                choice
            }
        };
        if request.signals.is_stopped() && !choice.is_from_book() {
            choice.origin = Origin::Haste;
        }
        choice
    }

    fn check(searcher: &mut Searcher, game: &Game, request: &Request, mv: Move, tolerance: Tolerance) -> Self {
        let best = searcher.search(game, request, |_| {});
        let lowest = tolerance.below(best.score());
        if best.best_move() == Some(mv) && passes(&best, lowest) {
            return Self { report: best, origin: Origin::Book };
        }
        let own = search_among(searcher, game, request, &best, &[mv]);
        if passes(&best, lowest) && passes(&own, lowest) && !request.signals.is_stopped() {
            Self { report: with_cost_of(own, &best), origin: Origin::Book }
        } else {
            Self { report: with_cost_of(best, &own), origin: Origin::Refusal }
        }
    }
}

/// The same request with a part of its time.
fn hurried(request: &Request, part: u32) -> Request {
    let mut request = request.clone();
    request.limits.move_overhead /= part;
    request.limits.move_time = request.limits.move_time.map(|time| time / part);
    if let Some(clock) = &mut request.limits.clock {
        clock.remaining /= part;
        clock.increment /= part;
    }
    request
}

fn with_cost_of(mut report: Report, other: &Report) -> Report {
    report.nodes += other.nodes;
    report.elapsed += other.elapsed;
    report
}

/// How many centipawns worse than the best move a move may be.
#[derive(Clone, Copy)]
pub(crate) struct Tolerance(i32);

impl Tolerance {
    /// For a move that is about to enter the book. It is strict, so that the move also passes when it comes to be played.
    pub(crate) const CANDIDATE: Self = Self(50);
    /// For a move that a byte names.
    pub(crate) const BYTE: Self = Self(100);
    /// A Polyglot book has no aliases, and its author may mean a gambit.
    pub(crate) const POLYGLOT: Self = Self(250);

    /// The lowest score that passes.
    pub(crate) fn below(self, best: Score) -> Score {
        if best.mate_moves().is_some() { best } else { Score::from_centipawns(best.centipawns() - self.0) }
    }
}

/// Searches `moves` alone, as deep as the search that found `best` and for hardly longer.
pub(crate) fn search_among(
    searcher: &mut Searcher,
    game: &Game,
    request: &Request,
    best: &Report,
    moves: &[Move],
) -> Report {
    const FEWEST_NODES: u64 = 500;
    const PART_OF_CLOCK: u32 = 8;
    const PART_OF_MOVE_TIME: u32 = 4;
    let Limits { clock, move_time, move_overhead, nodes_per_second, .. } = request.limits;
    let mut limits = Limits::to_nodes(best.nodes.max(FEWEST_NODES));
    limits.depth = best.lines.first().map(|line| line.depth);
    let part_of_clock = clock.map(|clock| clock.remaining.saturating_sub(move_overhead) / PART_OF_CLOCK);
    limits.move_time = part_of_clock.into_iter().chain(move_time.map(|time| time / PART_OF_MOVE_TIME)).min();
    limits.nodes_per_second = nodes_per_second;
    let mut request = request.clone();
    (request.limits, request.lines, request.root_moves) = (limits, 1, moves.to_vec());
    searcher.search(game, &request, |_| {})
}

/// Whether a search got far enough to mean something, and scores at least `lowest`.
pub(crate) fn passes(report: &Report, lowest: Score) -> bool {
    report.lines.first().is_some_and(|line| line.depth.plies() > 0 && line.score >= lowest)
}
