//! Endgame tables in the search: at the root they rank the moves, and in the tree they end lines.

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::Request;
use super::node::{Call, NodeType};
use super::tt::TtEntry;
use super::worker::{Searched, Worker};
use crate::search::report::Pv;
use crate::simd::Simd;
use crate::syzygy::TbRank;
use crate::value::{Margin, Value, Window};
use crate::{Bound, Depth, Game, Move, Tablebases, Wdl};

/// A probe may have to wait for a disk, so its result is remembered as if it came from a deeper search.
const EXTRA_STORED_PLIES: i32 = 6;

/// The tables, as one search uses them.
pub(super) struct Probing {
    tables: Arc<Tablebases>,
    /// The root moves, best first, if the tables know them all.
    ranks: Vec<(Move, TbRank)>,
    /// Whether the ranks take the halfmove clock into account.
    is_exact: bool,
    /// Positions in the tree are probed if they have no more men than this.
    max_men: usize,
    /// Those with just so many need this depth.
    min_depth: Depth,
    hits: AtomicU64,
}

impl Probing {
    /// Also sorts the root moves by their rank.
    pub(super) fn new(tables: &Arc<Tablebases>, game: &Game, request: &Request, root_moves: &mut [Move]) -> Self {
        let max_men = tables.max_men().min(request.syzygy_probe_limit.into());
        let is_allowed = game.position().occupied().len() <= request.syzygy_probe_limit.into();
        let exact = is_allowed.then(|| tables.ranks(game, root_moves)).flatten();
        let is_exact = exact.is_some();
        let ranks = exact.or_else(|| is_allowed.then(|| tables.rough_ranks(game, root_moves))?).unwrap_or_default();
        let mut ranks: Vec<_> = root_moves.iter().copied().zip(ranks).collect();
        ranks.sort_by_key(|&(_, rank)| Reverse(rank));
        root_moves.iter_mut().zip(&ranks).for_each(|(slot, &(mv, _))| *slot = mv);
        // Once the result is safe, a search without tables is what finds mates and sets traps. But a win without
        // distances is safe only if the search heads for the captures and pawn moves that keep it.
        let is_safe = ranks.first().is_some_and(|(_, best)| is_exact || best.result() != Wdl::Win);
        Self {
            tables: Arc::clone(tables),
            is_exact: is_exact || game.position().halfmove_clock() == 0,
            max_men: if is_safe { 0 } else { max_men },
            min_depth: Depth::new(request.syzygy_probe_depth.into()),
            hits: (ranks.len() as u64).into(),
            ranks,
        }
    }

    pub(super) fn rank(&self, mv: Move) -> Option<TbRank> {
        self.ranks.iter().find(|&&(ranked, _)| ranked == mv).map(|&(_, rank)| rank)
    }

    pub(super) fn hits(&self) -> u64 {
        self.hits.load(Relaxed)
    }

    /// Gives lines the scores that the user sees: a mate if the search found one, or else what the tables say.
    pub(super) fn rescore(&self, lines: &mut [Pv]) {
        for line in lines.iter_mut().filter(|line| line.score.mate_moves().is_none()) {
            let result = line.moves.first().and_then(|&mv| self.rank(mv)).map(TbRank::result);
            if let Some(result) = result.filter(|result| self.is_exact || !matches!(result, Wdl::Win | Wdl::Loss)) {
                (line.score, line.bound) = (score_of(result, Value::table_win_in(0), Value::DRAW), Bound::Exact);
            }
        }
        lines.sort_by_key(|line| -line.score);
    }
}

/// A win that the fifty-move rule spoils is a little better than a draw, since the opponent may err.
fn score_of(result: Wdl, win: Value, draw: Value) -> Value {
    match result {
        Wdl::Win => win,
        Wdl::Loss => -win,
        _ => draw + Margin(result as i32),
    }
}

impl<S: Simd> Worker<'_, S> {
    /// The score of a position that the tables know. They hold for a halfmove clock of zero, which it has wherever a
    /// line enters them.
    #[inline(always)]
    pub(super) fn settled_by_tablebases<K: NodeType>(&mut self, call: &Call) -> Searched<Option<Value>> {
        let position = self.position(call.ply);
        if K::ROOT
            || position.occupied().len() > self.job.probing.max_men
            || position.halfmove_clock() > 0
            || call.excluded.is_some()
        {
            return Ok(None);
        }
        // A plain copy of the call would load at once what was just stored in parts, which stalls every node.
        self.probe_tablebases::<K>(Call { excluded: None, ..*call })
    }

    #[cold]
    fn probe_tablebases<K: NodeType>(&mut self, call: Call) -> Searched<Option<Value>> {
        let Call { ply, window, .. } = call;
        let Probing { max_men, min_depth, .. } = self.job.probing;
        if self.probed_ply == Some(ply) || (self.position(ply).occupied().len() == max_men && call.depth < min_depth) {
            return Ok(None);
        }
        let Some(result) = self.job.probing.tables.wdl(self.position(ply)) else { return Ok(None) };
        self.job.probing.hits.fetch_add(1, Relaxed);
        let known = score_of(result, Value::table_win_in(ply.count()), self.draw_score(ply));

        // A mate counts for more than a win in the tables, so it is looked for where the window can tell them apart.
        let (bound, mates) = match result {
            Wdl::Win => (Bound::Lower, Window { alpha: window.alpha.max(known), ..window }),
            Wdl::Loss => (Bound::Upper, Window { beta: window.beta.min(known), ..window }),
            _ => (Bound::Exact, Window { alpha: known, beta: known }),
        };
        if mates.alpha < mates.beta {
            let outer = self.probed_ply.replace(ply);
            let searched = self.search::<K>(Call { window: mates, ..call });
            self.probed_ply = outer;
            if let Some(mate) = Some(searched?).filter(|score| score.mate_moves().is_some()) {
                return Ok(Some(if result == Wdl::Win { mate.max(known) } else { mate.min(known) }));
            }
            self.pvs[ply.index()].clear();
        }
        let depth = call.depth.plus(EXTRA_STORED_PLIES).min(Depth::MAX);
        self.tt.store(self.position(ply).key(), ply, TtEntry { mv: None, score: known, bound, depth, tt_pv: K::PV });
        Ok(Some(known))
    }
}

#[cfg(test)]
mod tests {
    use crate::syzygy::testing::queen_tables;
    use crate::{CastlingStyle, Limits, Report, Searcher};

    use super::*;

    fn search(fen: &str, lines: usize) -> Report {
        let (folder, mut searcher) = (queen_tables(), Searcher::new(1).unwrap());
        searcher.set_tablebases(Tablebases::open([&folder]).0);
        let mut request = Request::from(Limits::to_depth(Depth::new(5)));
        (request.lines, request.unscaled) = (lines, true);
        searcher.search(&Game::new(fen.parse().unwrap()), &request, |_| {})
    }

    #[test]
    fn a_capture_into_the_tables_is_a_win_and_a_mate_beyond_it_is_still_found() {
        let won = search("8/8/8/4k3/8/8/1r6/KQ6 w - -", 1);
        assert!(won.best_move().unwrap().is_capture() && won.tablebase_hits > 0);
        assert_eq!((won.score().mate_moves(), (-won.score()).to_string().as_str()), (None, "-199.99"));
        let mate = search("7k/8/6K1/8/8/Q5r1/8/8 w - -", 1);
        assert_eq!((mate.score().mate_moves(), mate.lines[0].moves.len()), (Some(2), 3));
    }

    #[test]
    fn the_limit_and_the_depth_hold_probes_back() {
        let (folder, mut searcher) = (queen_tables(), Searcher::new(1).unwrap());
        searcher.set_tablebases(Tablebases::open([&folder]).0);
        let mut hits = |fen: &str, limit, depth| {
            let mut request = Request::from(Limits::to_depth(Depth::new(5)));
            (request.syzygy_probe_limit, request.syzygy_probe_depth) = (limit, depth);
            searcher.clear();
            searcher.search(&Game::new(fen.parse().unwrap()), &request, |_| {}).tablebase_hits
        };
        let (before, inside) = ("8/8/8/4k3/8/8/1r6/KQ6 w - -", "8/8/8/4k3/8/8/8/KQ6 w - -");
        assert!(hits(before, 3, 1) > 0 && hits(inside, 3, 100) > 0);
        assert_eq!([hits(before, 2, 1), hits(inside, 2, 1), hits(before, 3, 100)], [0; 3]);
    }

    #[test]
    fn every_root_move_gets_the_score_of_the_tables_and_the_clock() {
        let scores = |clock| {
            let report = search(&format!("8/8/8/4k3/8/8/8/KQ6 w - - {clock} 90"), 256);
            let last = report.lines.last().unwrap().moves[0].coordinates(CastlingStyle::Standard).to_string();
            assert!(["b1e4", "b1f5"].contains(&last.as_str()), "{last} does not give the queen away");
            let mut scores: Vec<_> = report.lines.iter().map(|line| line.score.centipawns()).collect();
            scores.dedup();
            scores
        };
        assert_eq!((scores(0), scores(99)), (vec![20_000, 0], vec![1, 0]));
    }
}
