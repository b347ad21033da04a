//! Looking ahead: a plain principal variation search over the moves that are seen.

use super::judgement::{Judgement, LONGEST_LINE};
use super::notes::{Finding, Notes};
use super::sight::{Glimpse, Sight};
use crate::board::movegen::Wanted;
use crate::board::see::Material;
use crate::board::threats::Checks;
use crate::depth::Ply;
use crate::search::time::Timer;
use crate::search::worker::{Searched, Stopped};
use crate::value::{Margin, Value, Window};
use crate::{Bound, Depth, Game, Move, MoveList, Position};

/// A partner is there to play, so it avoids a draw unless it stands worse than this.
const DRAW_DISLIKE: i32 = 30;
/// Near the horizon, one ply is not expected to change the judgement by more than this.
const SWING_PER_PLY: i32 = 55;
/// A move that loses more material than this for each ply that is left is not followed.
const LOSS_PER_PLY: i32 = 60;
const DEEPEST_GUESS: Depth = Depth(5);
const NULL_MOVE_REDUCTION: i32 = 3;
const NODES_BETWEEN_CHECKS: u64 = 64;
/// No limit of the request is so tight that the first ply goes without these nodes.
const FIRST_CHECK: u64 = 512;

pub(super) struct Calculation<'a> {
    judgement: Judgement<'a>,
    sight: Sight,
    pub(super) timer: Timer,
    pub(super) notes: &'a mut Notes,
    /// The game since its last capture or pawn move, and after the root the line that is being looked at.
    positions: Vec<Position>,
    root_index: usize,
    /// The move that led to each ply; none for a pass.
    arrivals: [Option<Move>; Ply::SLOTS],
    /// The best line from each ply.
    variations: Vec<Vec<Move>>,
    pub(super) deepest: Ply,
    pub(super) nodes: u64,
    /// The level's own limit on the nodes.
    pub(super) stamina: u64,
    next_check: u64,
}

impl<'a> Calculation<'a> {
    pub(super) fn new(game: &Game, judgement: Judgement<'a>, sight: Sight, notes: &'a mut Notes, timer: Timer) -> Self {
        notes.begin_turn();
        let root_index = game.moves().len().min(game.position().halfmove_clock().into());
        let mut arrivals = [None; Ply::SLOTS];
        for (plies, &mv) in (0..2).zip(game.moves().iter().rev()) {
            arrivals[Ply::ROOT.back(plies).index()] = Some(mv);
        }
        Self {
            judgement,
            sight,
            timer,
            notes,
            positions: game.positions()[game.moves().len() - root_index..].to_vec(),
            root_index,
            arrivals,
            variations: vec![Vec::new(); LONGEST_LINE + 1],
            deepest: Ply::ROOT,
            nodes: 0,
            stamina: u64::MAX,
            next_check: FIRST_CHECK,
        }
    }

    pub(super) fn position(&self, ply: Ply) -> &Position {
        &self.positions[self.root_index + ply.index()]
    }

    pub(super) fn judge(&mut self, ply: Ply) -> Value {
        self.judgement.of(&self.positions[self.root_index..=self.root_index + ply.index()])
    }

    pub(super) fn overlooks(&self, ply: Ply, mv: Move, after: &Position) -> bool {
        let earlier = [ply, ply.back(1)].map(|ply| self.arrivals[ply.index()]);
        self.sight.overlooks(&Glimpse { ply, earlier, before: self.position(ply), mv, after })
    }

    /// The move that was just searched from `ply`, and the best line after it.
    pub(super) fn line_after(&self, ply: Ply, mv: Move) -> Vec<Move> {
        [&[mv], self.variations[ply.next().index()].as_slice()].concat()
    }

    /// The worth of `mv`, which leads to `after`. Unless it is the first that is `tried`, a cheaper search must first
    /// show that it could be best.
    pub(super) fn try_move(
        &mut self,
        (ply, mv, after): (Ply, Move, &Position),
        tried: i32,
        depth: Depth,
        window: Window,
    ) -> Searched {
        self.enter(ply, Some(mv), after)?;
        let is_sound = || self.position(ply).see(mv, Material::EVEN);
        let is_late = depth.0 >= 3 && tried >= 2 && if mv.is_quiet() { !after.in_check() } else { !is_sound() };
        let (next, left) = (ply.next(), depth.minus(i32::from(!(after.in_check() && depth.0 > 1 && is_sound()))));
        if tried > 0 && depth > Depth::HORIZON {
            let scout = Window::reaching(-window.alpha);
            if is_late {
                let reduction = (1 + depth.0.ilog2() * tried.ilog2() / 3) as i32;
                let score = -self.search(next, left.minus(reduction).max(Depth(1)), scout)?;
                if score <= window.alpha {
                    return Ok(score);
                }
            }
            let score = -self.search(next, left, scout)?;
            if score <= window.alpha || !window.is_open() {
                return Ok(score);
            }
        }
        Ok(-self.search(next, left, window.flipped())?)
    }

    fn enter(&mut self, ply: Ply, mv: Option<Move>, after: &Position) -> Searched<()> {
        if self.nodes >= self.next_check {
            self.next_check = self.nodes + self.timer.allowance(self.nodes).ok_or(Stopped)?.min(NODES_BETWEEN_CHECKS);
        }
        if self.nodes >= self.stamina {
            return Err(Stopped);
        }
        self.nodes += 1;
        self.deepest = self.deepest.max(ply.next());
        self.positions.truncate(self.root_index + ply.next().index());
        self.positions.push(*after);
        self.arrivals[ply.next().index()] = mv;
        self.judgement.note_move(ply, mv);
        Ok(())
    }

    fn search(&mut self, ply: Ply, depth: Depth, window: Window) -> Searched {
        self.variations[ply.index()].clear();
        let position = *self.position(ply);
        if self.is_draw(ply) || ply.index() == LONGEST_LINE {
            return Ok(draw_score(ply));
        }
        if depth <= Depth::HORIZON && !position.in_check() {
            return self.count_exchanges(ply, &position, window);
        }
        let recalled = self.notes.recall(&position, ply);
        let eval = (!position.in_check()).then(|| self.judge(ply));
        if !window.is_open() {
            // A reply is seen more clearly than the same move deeper in a line, so it is always looked at afresh.
            let is_answer = |found: &Finding| found.depth >= depth && found.bound.decides(found.score, window.beta);
            if let Some(found) = recalled.filter(|found| ply.count() > 1 && is_answer(found)) {
                return Ok(found.score);
            }
            if let Some(eval) = eval
                && self.is_clearly_enough(ply, depth, eval, window.beta)?
            {
                return Ok(window.beta.tempered(eval));
            }
        }
        let mut moves = position.legal_moves();
        if moves.is_empty() {
            return Ok(if position.in_check() { ply.mated() } else { draw_score(ply) });
        }
        let favourite = recalled.and_then(|found| found.mv);
        self.notes.sort(&mut moves, &position, ply, favourite);
        // With no move to start from, a shallower look finds one more cheaply.
        let depth = depth.minus(i32::from(favourite.is_none() && depth.0 >= 4));
        let finding = self.best_of(ply, &moves, depth, window, eval)?;
        self.notes.record(&position, ply, finding);
        Ok(finding.score)
    }

    /// Whether the side to move stands so well that it reaches `beta` by a wide margin, or even if it passes.
    fn is_clearly_enough(&mut self, ply: Ply, depth: Depth, eval: Value, beta: Value) -> Searched<bool> {
        let position = self.position(ply);
        if eval < beta || beta.is_decisive() || !position.has_pieces(position.side_to_move()) {
            return Ok(false);
        }
        if depth <= DEEPEST_GUESS && eval - Margin(SWING_PER_PLY * depth.0) >= beta {
            return Ok(true);
        }
        let may_pass = depth.0 >= NULL_MOVE_REDUCTION && self.arrivals[ply.index()].is_some();
        let Some(passed) = position.after_pass().filter(|_| may_pass) else { return Ok(false) };
        self.enter(ply, None, &passed)?;
        let left = depth.minus(NULL_MOVE_REDUCTION + depth.0 / 4);
        Ok(-self.search(ply.next(), left, Window::reaching(beta).flipped())? >= beta)
    }

    /// Tries the moves that are seen. The others get a second look only if all of those are mated, so a mate that is
    /// announced is real.
    fn best_of(
        &mut self,
        ply: Ply,
        moves: &[Move],
        depth: Depth,
        mut window: Window,
        eval: Option<Value>,
    ) -> Searched<Finding> {
        let position = *self.position(ply);
        let mut best = Finding { mv: None, score: -Value::INFINITE, bound: Bound::Upper, depth };
        let mut tried = 0;
        for is_second_look in [false, true] {
            for (index, &mv) in moves.iter().enumerate() {
                if is_second_look && !best.score.is_loss() {
                    break;
                }
                let may_skip = !best.score.is_loss() && (!window.is_open() || depth <= Depth::HORIZON);
                if may_skip && mv.is_quiet() && is_futile(depth, tried, eval, window) {
                    best.score = best.score.max(eval.unwrap_or(best.score).min(window.alpha));
                    if !checks(&position, ply, mv) {
                        continue;
                    }
                }
                let after = position.after(mv);
                if (may_skip && ply.count() > 1 && !position.see(mv, Material(-LOSS_PER_PLY * depth.0)))
                    || self.overlooks(ply, mv, &after) != is_second_look
                {
                    continue;
                }
                let score = self.try_move((ply, mv, &after), tried, depth, window)?;
                tried += 1;
                best.score = best.score.max(score);
                if score >= window.beta {
                    if mv.is_quiet() {
                        self.notes.learn(&position, ply, depth, mv, &moves[..index]);
                    }
                    return Ok(Finding { mv: Some(mv), bound: Bound::Lower, ..best });
                }
                if score > window.alpha {
                    (best.mv, best.bound, window.alpha) = (Some(mv), Bound::Exact, score);
                    self.variations[ply.index()] = self.line_after(ply, mv);
                }
            }
        }
        Ok(best)
    }

    /// Past the horizon only captures that lose nothing are followed, and only those that are seen.
    fn count_exchanges(&mut self, ply: Ply, position: &Position, mut window: Window) -> Searched {
        let mut best = self.judge(ply);
        if best >= window.beta {
            return Ok(best);
        }
        let mut moves = MoveList::default();
        position.generate(Wanted::Noisy, &mut moves);
        self.notes.sort(&mut moves, position, ply, None);
        for &mv in moves.iter().take_while(|&&mv| position.see(mv, Material::EVEN)) {
            let after = position.after(mv);
            if self.overlooks(ply, mv, &after) {
                continue;
            }
            window.alpha = window.alpha.max(best);
            let score = self.try_move((ply, mv, &after), 0, Depth::HORIZON, window)?;
            best = best.max(score);
            if score >= window.beta {
                break;
            }
            if score > window.alpha {
                self.variations[ply.index()] = self.line_after(ply, mv);
            }
        }
        Ok(best)
    }

    /// Any return to an earlier position counts, so that a player who is content does not shuffle.
    fn is_draw(&self, ply: Ply) -> bool {
        let position = self.position(ply);
        let earlier = self.positions[..self.root_index + ply.index()].iter().rev();
        let mut reachable = earlier.take(position.halfmove_clock().into()).skip(3).step_by(2);
        position.has_insufficient_material()
            || (position.halfmove_clock() >= 100 && !position.is_checkmate())
            || reachable.any(|earlier| earlier.key() == position.key())
    }
}

/// Whether a quiet move comes too late in the order, or could not make up the distance to the window.
fn is_futile(depth: Depth, tried: i32, eval: Option<Value>, window: Window) -> bool {
    let falls_short = |eval: Value| eval + Margin(SWING_PER_PLY * (depth.0 + 1)) <= window.alpha;
    let is_late = tried >= 3 + depth.0 * depth.0;
    depth <= Depth::HORIZON || (depth <= DEEPEST_GUESS && eval.is_some_and(|eval| is_late || falls_short(eval)))
}

/// Only among the replies is it worth the time to find discovered checks too, since none of their mates may be missed.
fn checks(position: &Position, ply: Ply, mv: Move) -> bool {
    if ply.count() > 1 {
        Checks::by_side_to_move(position).include(position, mv)
    } else {
        position.after(mv).in_check()
    }
}

fn draw_score(ply: Ply) -> Value {
    Value::estimate(if ply.index().is_multiple_of(2) { -DRAW_DISLIKE } else { DRAW_DISLIKE })
}
