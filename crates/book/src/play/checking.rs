//! Checking searches: is a move nearly as good as the best?

use lossage_core::{Game, Limits, Move, Report, Request, Score, Searcher};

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
