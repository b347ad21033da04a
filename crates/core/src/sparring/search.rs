//! The levels' own search: a plain principal variation search with a frozen network. It starts each position from
//! nothing, so that the model is given the same scores in play as in training.

use std::sync::LazyLock;

use super::memory::{Entry, Memory, Order};
use crate::board::movegen::Wanted;
use crate::board::see::Material;
use crate::board::threats::Checks;
use crate::depth::Ply;
use crate::evaluation::{Accumulators, is_by_rule};
use crate::search::report::Pv;
use crate::search::time::Timer;
use crate::search::worker::{Searched, Stopped};
use crate::simd::{Simd, with_simd};
use crate::value::{Margin, Value, Window};
use crate::{Bound, Depth, InstructionSet, Move, MoveList, Network, Position};

static NETWORK: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("../../networks/sparring.nnue")).expect("a test reads it"));

const LONGEST_LINE: usize = 32;
/// Beyond this the network would give men away for a bare king, so only material counts on.
const LARGEST_OUTPUT: i32 = 2_500;
const MATERIAL_DIVISOR: i32 = 4;
/// An advantage fades to nothing as the halfmove clock nears this, so the side that has it gets on with the game.
const FADE_PLIES: i32 = 200;
/// Near the horizon, one ply is not expected to change the evaluation by more than this.
const SWING_PER_PLY: i32 = 75;
/// A move that loses more material than this for each ply that is left is not followed.
const LOSS_PER_PLY: i32 = 60;
const DEEPEST_PRUNING: Depth = Depth(5);
const NULL_MOVE_REDUCTION: i32 = 3;
/// This bounds the time of a move. Only the top levels, the hunt of a bare king and a board full of queens reach it.
const MOST_NODES: u64 = 100_000;
const NODES_BETWEEN_CHECKS: u64 = 64;

pub(super) const FULL_WINDOW: Window = Window { alpha: Value(-Value::INFINITE.0), beta: Value::INFINITE };

pub(super) struct Search {
    instruction_set: InstructionSet,
    accumulators: Accumulators,
    memory: Memory,
    /// The game since its last capture or pawn move, and after the root the line that is being searched.
    positions: Vec<Position>,
    root_index: usize,
    /// The best line from each ply.
    variations: Vec<Vec<Move>>,
    deepest: Ply,
    next_check: u64,
    pub(super) nodes: u64,
    pub(super) timer: Option<Timer>,
    /// The root is an ending that is scored by rule, in small steps of progress that must not be cut off.
    pub(super) is_drill: bool,
}

impl Search {
    /// The root is the last position of the game.
    pub(super) fn new(game: &[Position]) -> Self {
        let (root, instruction_set) = (&game[game.len() - 1], InstructionSet::best());
        let root_index = (game.len() - 1).min(root.halfmove_clock().into());
        let mut accumulators = Accumulators::default();
        with_simd!(instruction_set, |simd| simd.run(
            #[inline(always)]
            || accumulators.reset(simd, &NETWORK, root, LONGEST_LINE + 1)
        ));
        Self {
            instruction_set,
            accumulators,
            memory: Memory::new(),
            positions: game[game.len() - 1 - root_index..].to_vec(),
            root_index,
            variations: vec![Vec::new(); LONGEST_LINE + 1],
            deepest: Ply::ROOT,
            next_check: 0,
            nodes: 0,
            timer: None,
            is_drill: is_by_rule(root, NETWORK.evaluate_unscaled(root)),
        }
    }

    pub(super) fn root(&self) -> &Position {
        self.position(Ply::ROOT)
    }

    /// The score of a root move, which counts as one ply of the depth. Unless it is the first that is `tried`, a cheaper
    /// search must first show that it reaches the window.
    pub(super) fn score(&mut self, mv: Move, tried: usize, depth: Depth, window: Window) -> Searched {
        self.try_move(Ply::ROOT, mv, tried as i32, depth, window)
    }

    /// The line of the root move that was scored last.
    pub(super) fn line(&self, mv: Move, depth: Depth, score: Value) -> Pv {
        let moves = [&[mv], self.variations[1].as_slice()].concat();
        Pv { depth, selective_depth: Depth(self.deepest.count()), score, bound: Bound::Exact, moves }
    }

    /// How a root move looks with no thought of a reply: the evaluation after it, and the score of what it threatens.
    pub(super) fn glance(&mut self, mv: Move) -> Searched<[Value; 2]> {
        let (after, reply) = (self.root().after(mv), Ply::ROOT.next());
        self.enter(Ply::ROOT, Some(mv), &after)?;
        let eval = -self.evaluate(reply);
        let Some(passed) = after.after_pass() else { return Ok([eval; 2]) };
        let checks = Checks::by_side_to_move(&passed);
        if passed.legal_moves().iter().any(|&mv| checks.include_direct(&passed, mv) && passed.after(mv).is_checkmate())
        {
            return Ok([eval, Value::mate_in(3)]);
        }
        self.enter(reply, None, &passed)?;
        Ok([eval, self.quiescence(reply.next(), FULL_WINDOW)?])
    }

    fn position(&self, ply: Ply) -> &Position {
        &self.positions[self.root_index + ply.index()]
    }

    pub(super) fn evaluate(&mut self, ply: Ply) -> Value {
        let line = &self.positions[self.root_index..=self.root_index + ply.index()];
        let (position, is_drill) = (&line[ply.index()], self.is_drill);
        let eval = self.memory.evaluation(position, || {
            with_simd!(self.instruction_set, |simd| simd.run(
                #[inline(always)]
                || {
                    let (output, us) =
                        (self.accumulators.evaluate(simd, &NETWORK, line).score, position.side_to_move());
                    let lead = position.material(position.by_color(us)) - position.material(position.by_color(!us));
                    let tempered = output.0.clamp(-LARGEST_OUTPUT, LARGEST_OUTPUT) + lead / MATERIAL_DIVISOR;
                    if is_drill || output == Value::DRAW { output } else { Value::estimate(tempered) }
                }
            ))
        });
        let clock = if is_drill { 0 } else { i32::from(position.halfmove_clock().min(100)) };
        Value(eval.0 * (FADE_PLIES - clock) / FADE_PLIES)
    }

    fn enter(&mut self, ply: Ply, mv: Option<Move>, after: &Position) -> Searched<()> {
        if let Some(timer) = self.timer.as_mut().filter(|_| self.nodes >= self.next_check) {
            self.next_check = self.nodes + timer.allowance(self.nodes).ok_or(Stopped)?.min(NODES_BETWEEN_CHECKS);
        }
        if self.nodes >= MOST_NODES {
            return Err(Stopped);
        }
        self.nodes += 1;
        self.deepest = self.deepest.max(ply.next());
        self.positions.truncate(self.root_index + ply.next().index());
        self.positions.push(*after);
        self.accumulators.note_move(ply.index(), mv);
        Ok(())
    }

    fn try_move(&mut self, ply: Ply, mv: Move, tried: i32, depth: Depth, window: Window) -> Searched {
        let after = self.position(ply).after(mv);
        self.enter(ply, Some(mv), &after)?;
        let is_sound = || self.position(ply).see(mv, Material::EVEN);
        let is_reduced = depth.0 >= 3 && tried >= 2 && if mv.is_quiet() { !after.in_check() } else { !is_sound() };
        let (next, left) = (ply.next(), depth.minus(i32::from(!(after.in_check() && depth.0 > 1 && is_sound()))));
        if tried > 0 && depth > Depth::HORIZON {
            let scout = Window::reaching(-window.alpha);
            if is_reduced {
                let reduction = (1 + depth.0.ilog2() * tried.ilog2() / 3) as i32;
                let score = -self.node(next, left.minus(reduction).max(Depth(1)), scout)?;
                if score <= window.alpha {
                    return Ok(score);
                }
            }
            let score = -self.node(next, left, scout)?;
            if score <= window.alpha || !window.is_open() {
                return Ok(score);
            }
        }
        Ok(-self.node(next, left, window.flipped())?)
    }

    fn node(&mut self, ply: Ply, depth: Depth, window: Window) -> Searched {
        self.variations[ply.index()].clear();
        if self.is_draw(ply) || ply.index() == LONGEST_LINE {
            return Ok(Value::DRAW);
        }
        let position = *self.position(ply);
        if depth <= Depth::HORIZON && !position.in_check() {
            return self.quiescence(ply, window);
        }
        let known = self.memory.probe(&position, ply);
        let is_answer = |entry: &Entry| entry.depth >= depth && entry.bound.decides(entry.score, window.beta);
        if let Some(entry) = known.filter(|entry| !window.is_open() && is_answer(entry)) {
            return Ok(entry.score);
        }
        let eval = (!position.in_check()).then(|| self.evaluate(ply));
        if let Some(eval) = eval.filter(|_| !window.is_open())
            && self.is_clearly_enough(ply, depth, eval, window.beta)?
        {
            return Ok(window.beta.tempered(eval));
        }
        let mut moves = MoveList::default();
        position.generate(Wanted::All, &mut moves);
        if moves.is_empty() {
            return Ok(if position.in_check() { ply.mated() } else { Value::DRAW });
        }
        let entry = self.best_of(ply, (&moves, known.and_then(|entry| entry.mv)), depth, window, eval)?;
        self.memory.store(&position, ply, entry);
        Ok(entry.score)
    }

    /// Reverse futility and null move: whether the side to move reaches `beta` by a wide margin, or even if it passes.
    fn is_clearly_enough(&mut self, ply: Ply, depth: Depth, eval: Value, beta: Value) -> Searched<bool> {
        let position = self.position(ply);
        if eval < beta || beta.is_decisive() || !position.has_pieces(position.side_to_move()) {
            return Ok(false);
        }
        if depth <= DEEPEST_PRUNING && eval - Margin(SWING_PER_PLY * depth.0) >= beta {
            return Ok(true);
        }
        let Some(passed) = position.after_pass().filter(|_| depth.0 >= NULL_MOVE_REDUCTION) else { return Ok(false) };
        self.enter(ply, None, &passed)?;
        let left = depth.minus(NULL_MOVE_REDUCTION + depth.0 / 4);
        Ok(-self.node(ply.next(), left, Window::reaching(beta).flipped())? >= beta)
    }

    /// No move is pruned while all that were tried are mated, so a mate that is announced is real.
    fn best_of(
        &mut self,
        ply: Ply,
        (moves, favourite): (&[Move], Option<Move>),
        depth: Depth,
        mut window: Window,
        eval: Option<Value>,
    ) -> Searched<Entry> {
        let position = *self.position(ply);
        let (checks, mut tried) = (Checks::by_side_to_move(&position), 0);
        let is_calm = |mv: Move| mv.is_quiet() && !checks.include_direct(&position, mv);
        let is_exhaustive = self.is_drill && window.is_open();
        let futile = eval.filter(|&eval| !is_exhaustive && falls_short(eval, depth, window));
        let mut best = Entry { mv: None, score: futile.unwrap_or(-Value::INFINITE), bound: Bound::Upper, depth };
        let (mut order, moves) = (Order::default(), moves.iter().copied());
        self.memory.rank(&mut order, moves.filter(|&mv| futile.is_none() || !is_calm(mv)), &position, ply, favourite);
        while let Some(mv) = order.next() {
            let may_prune = !(best.score.is_loss() || is_exhaustive);
            if may_prune && is_late(depth, tried, eval) && is_calm(mv) {
                continue;
            }
            let is_looked_at = ply.count() == 1 && checks.include_direct(&position, mv);
            if may_prune && !is_looked_at && !position.see(mv, Material(-LOSS_PER_PLY * depth.0.max(0))) {
                continue;
            }
            let score = self.try_move(ply, mv, tried, depth, window)?;
            tried += 1;
            best.score = best.score.max(score);
            if score >= window.beta {
                self.memory.note_cutoff(&position, ply, depth, mv, &order);
                return Ok(Entry { mv: Some(mv), bound: Bound::Lower, ..best });
            }
            if score > window.alpha {
                (best.mv, best.bound, window.alpha) = (Some(mv), Bound::Exact, score);
                self.extend_line(ply, mv);
            }
        }
        Ok(best)
    }

    fn quiescence(&mut self, ply: Ply, mut window: Window) -> Searched {
        let mut best = self.evaluate(ply);
        if best >= window.beta {
            return Ok(best);
        }
        let (position, mut moves) = (*self.position(ply), MoveList::default());
        position.generate(Wanted::Noisy, &mut moves);
        let mut order = Order::default();
        self.memory.rank(&mut order, moves.iter().copied(), &position, ply, None);
        for mv in order.by_ref().take_while(|&mv| position.see(mv, Material::EVEN)) {
            window.alpha = window.alpha.max(best);
            let score = self.try_move(ply, mv, 0, Depth::HORIZON, window)?;
            best = best.max(score);
            if score >= window.beta {
                break;
            }
            if score > window.alpha {
                self.extend_line(ply, mv);
            }
        }
        Ok(best)
    }

    fn extend_line(&mut self, ply: Ply, mv: Move) {
        let (earlier, later) = self.variations.split_at_mut(ply.next().index());
        earlier[ply.index()].clear();
        earlier[ply.index()].extend([mv].iter().chain(&later[0]));
    }

    /// Any return to an earlier position counts, so that a player who is content does not shuffle.
    fn is_draw(&self, ply: Ply) -> bool {
        let position = self.position(ply);
        let earlier = self.positions[..self.root_index + ply.index()].iter().rev();
        let mut reachable = earlier.take(position.halfmove_clock().into()).skip(3).step_by(2);
        position.has_insufficient_material()
            || (position.halfmove_clock() >= 100 && !position.is_checkmate())
            || (self.is_drill && !position.in_check() && !position.has_legal_move())
            || reachable.any(|earlier| earlier.key() == position.key())
    }
}

/// Futility pruning: whether no quiet move could make up the distance to the window.
fn falls_short(eval: Value, depth: Depth, window: Window) -> bool {
    depth <= DEEPEST_PRUNING && eval + Margin(SWING_PER_PLY * (depth.0 + 1)) <= window.alpha
}

/// Late move pruning. There is no `eval` in check.
fn is_late(depth: Depth, tried: i32, eval: Option<Value>) -> bool {
    depth <= Depth::HORIZON || (depth <= DEEPEST_PRUNING && eval.is_some() && tried >= 3 + depth.0 * depth.0)
}
