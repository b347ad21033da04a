//! After the game: finding the move that lost it, and the move to try in its place.

use lossage_core::{Color, Game, Limits, Move, Position, Request, Score, Searcher};
use lossage_play::Ending;

use super::choice::{Tolerance, passes, search_among};
use super::record::{OwnMove, Record, Trace};
use crate::book::Edit;
use crate::{Book, MoveRank};

/// The evaluation has fallen when it is this many centipawns below equality, or below a worse start.
const FALL: i32 = 40;
/// Each checking search is this short, since an interface does not wait long after `quit`.
const CHECKING_NODES: u64 = 15_000;
/// Untold games: two last scores this bad mean a loss, and one this near zero a draw.
const LOST: i32 = -300;
const DRAWN: i32 = 30;
/// A draw after fewer own moves was agreed or broken off, unless the rules made it.
const PLAYED_OUT: usize = 20;

/// A byte that was stepped on.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Correction {
    /// Where the game went wrong.
    pub position: Position,
    /// The move that was played there.
    pub played: Move,
    /// The move to try next time.
    pub next: Move,
    pub(crate) edit: Edit,
}

/// What one side should change after this game, if anything. If nobody has told the ending, the last scores do.
pub(crate) fn correction(
    book: &Book,
    searcher: &mut Searcher,
    record: &Record,
    side: Color,
    ending: Option<Ending>,
) -> Option<Correction> {
    let turns = record.turns_of(side);
    let level = Score::from_centipawns(turns.first()?.score.min(Score::DRAW).centipawns() - FALL);
    // The next game cannot follow this one past a gap or a refusal, so a change there would change nothing.
    let barrier = turns.iter().position(|turn| matches!(turn.trace, Trace::Gap | Trace::Refused(_)));
    let reachable = &turns[..barrier.map_or(turns.len(), |barrier| barrier + 1)];
    let would_recur = reachable.iter().all(|turn| turn.trace != Trace::Differs);
    let mut corrector = Corrector { book, searcher, game: record.game() };
    let ending = Some(ending.unwrap_or_else(|| inferred(record.game(), &turns)));
    match ending.filter(|ending| ending.is_over_the_board())?.winner() {
        Some(winner) if winner != side => {
            let before_fall = turns.iter().rposition(|turn| turn.score >= level).unwrap_or(0);
            let correction = corrector.go_back(&reachable[..reachable.len().min(before_fall + 1)], Some(level));
            // With no good move left anywhere, a doubtful one is still better than the same loss again.
            correction.or_else(|| would_recur.then(|| corrector.go_back(reachable, None))?)
        }
        None if would_recur && is_known_draw(record.game(), &turns) => {
            let (peak, _) = reachable.iter().enumerate().max_by_key(|(_, turn)| turn.score)?;
            corrector.go_back(&reachable[..=peak], Some(level))
        }
        _ => None,
    }
}

/// The ending that the last scores of one side suggest.
fn inferred(game: &Game, turns: &[OwnMove]) -> Ending {
    let Some(last) = turns.last() else { return Ending::Abandoned };
    let is_lost = |turn: &OwnMove| turn.score.centipawns() <= LOST;
    if is_lost(last) && (last.score.mate_moves().is_some() || turns.iter().rev().take(2).all(is_lost)) {
        Ending::Adjudication(Some(!last.side))
    } else if last.score.centipawns().abs() <= DRAWN && is_played_out(game, turns) {
        Ending::Adjudication(None)
    } else {
        Ending::Abandoned
    }
}

/// Whether a drawn game only repeated one that the book knew. Left alone, it would be drawn that way for ever.
fn is_known_draw(game: &Game, turns: &[OwnMove]) -> bool {
    is_played_out(game, turns) && !turns.iter().any(|turn| matches!(turn.trace, Trace::Stored(_)))
}

/// The record ends before the last move or two, so a repetition shows as its second occurrence.
fn is_played_out(game: &Game, turns: &[OwnMove]) -> bool {
    turns.len() >= PLAYED_OUT || game.occurrences() > 1
}

struct Corrector<'a> {
    book: &'a Book,
    searcher: &'a mut Searcher,
    game: &'a Game,
}

impl Corrector<'_> {
    /// Steps the last of these turns that has a candidate left, which must not score below `floor`.
    fn go_back(&mut self, turns: &[OwnMove], floor: Option<Score>) -> Option<Correction> {
        let mut game = self.game.clone();
        for turn in turns.iter().rev() {
            let rank = match turn.trace {
                Trace::Stored(rank) | Trace::Known(rank) | Trace::Refused(rank) => rank,
                // The book already avoids this game.
                Trace::Differs => return None,
                Trace::Gap => continue,
            };
            while game.moves().len() > turn.ply {
                game.undo();
            }
            if let Some((next, edit)) = self.next_candidate(&game, rank, turn.mv, floor) {
                return Some(Correction { position: *game.position(), played: turn.mv, next, edit });
            }
        }
        None
    }

    fn next_candidate(
        &mut self,
        game: &Game,
        rank: MoveRank,
        played: Move,
        floor: Option<Score>,
    ) -> Option<(Move, Edit)> {
        let mut steps = self.book.steps(game.into(), rank);
        steps.retain(|&(mv, _)| mv != played);
        if steps.is_empty() {
            return None;
        }
        let request = Request::from(Limits::to_nodes(CHECKING_NODES));
        let best = self.searcher.search(game, &request, |_| {});
        let lowest = Tolerance::CANDIDATE.below(best.score());
        let lowest = floor.map_or(lowest, |floor| floor.max(lowest));
        let mut survivor_among = |moves: &[Move]| {
            let report = search_among(self.searcher, game, &request, &best, moves);
            report.best_move().filter(|_| passes(&report, lowest))
        };
        // One search of them all settles the common case, in which none survives.
        let strongest = survivor_among(&steps.iter().map(|&(mv, _)| mv).collect::<Vec<_>>())?;
        steps.into_iter().find(|&(mv, _)| mv == strongest || survivor_among(&[mv]).is_some())
    }
}
