//! Grows the tree of a proof, with answers that serve as many defences as they can.
//!
//! The solver finds the short answers. Beyond its horizon the engine proposes one, which is then proved like any other.

use std::cmp::Reverse;

use lossage_core::{Game, Limits, Line, Move, Outcome, Position, Request, Searcher};
use lossage_notation::san;

use super::Limit;
use super::material::{PAWN, taken_by};
use super::solver::{Budget, Goal, Solver};
use super::tree::{Defence, Proof, Sequel, is_same};

/// The moves that the solver looks ahead where the engine can take over.
const HORIZON: u8 = 3;
const ANSWER_NODES: u64 = 12_000;
const MATING_NODES: u64 = 40_000;
const LEAF_NODES: u64 = 1_500;
/// What a node of the engine costs, in positions of the solver.
const ENGINE_COST: u64 = 6;
/// When the engine has rejected so many of the solver's answers to a defence, it is asked for its own.
const TRIES: usize = 3;
/// An answer that serves so many defences is also given to those that have a shorter one.
const MANY: usize = 4;
/// With this score the engine may give material back, as it does to mate or to trade down.
pub(super) const WON: i32 = 300;

/// The engine, and the score below which it does not believe in a gain.
pub(super) struct Guide<'a> {
    pub(super) searcher: &'a mut Searcher,
    pub(super) floor: i32,
}

pub(super) struct Builder<'a> {
    pub(super) solver: &'a mut Solver,
    pub(super) guide: Option<Guide<'a>>,
    /// The game up to the node that is being built.
    pub(super) game: Game,
    /// The answers that may still be built.
    pub(super) room: Budget,
}

/// A defence that is still to be answered, and its shortest answers.
struct Open {
    mv: Move,
    after: Position,
    distance: u8,
    answers: Vec<Move>,
    tries: usize,
}

type Built = Result<Option<Proof>, Limit>;

impl Builder<'_> {
    /// The proof that `mv` reaches the goal in so many moves. It follows `model`, a sibling, wherever that works.
    pub(super) fn prove(&mut self, mv: Move, moves: u8, model: Option<&Proof>) -> Built {
        self.room.spend(1)?;
        let san = san::write(self.game.position(), mv);
        Ok(self.after(mv, |builder| builder.sequel(moves - 1, model))?.map(|sequel| Proof { mv, san, sequel }))
    }

    /// Builds something after a move, unless the move draws.
    fn after<T>(
        &mut self,
        mv: Move,
        build: impl FnOnce(&mut Self) -> Result<Option<T>, Limit>,
    ) -> Result<Option<T>, Limit> {
        if self.game.play(mv).is_err() {
            return Ok(None);
        }
        let draws = matches!(self.game.outcome(), Some(Outcome::Stalemate | Outcome::Repetition | Outcome::FiftyMoves));
        let result = if draws { Ok(None) } else { build(self) };
        self.game.undo();
        result
    }

    fn sequel(&mut self, moves: u8, model: Option<&Proof>) -> Result<Option<Sequel>, Limit> {
        let position = *self.game.position();
        if position.is_checkmate() {
            return Ok(Some(Sequel::Mate));
        }
        if let Goal::Gain(target) = self.solver.goal
            && self.solver.stands(&position)?
            && let least = self.solver.material().kept(&position)?
            && least.value() >= target
            && self.engine_agrees()?
        {
            let varies = least.value() < self.solver.material().after_exchange(&position);
            return Ok(Some(Sequel::Gain { least, varies }));
        }
        Ok(if moves == 0 { None } else { self.answer_all(moves, model)?.map(Sequel::Defences) })
    }

    /// Counting material is blind to attacks, perpetual checks, passed pawns and men that are slowly trapped.
    fn engine_agrees(&mut self) -> Result<bool, Limit> {
        let Some((line, floor)) = self.ask_engine(LEAF_NODES, Vec::new())? else { return Ok(true) };
        let score = -line.score.centipawns();
        let end = line.moves.iter().fold(*self.game.position(), |position, &mv| position.after(mv));
        Ok(score >= floor && (score >= WON || self.solver.material().after_captures(&end)? >= PAWN))
    }

    fn ask_engine(&mut self, nodes: u64, among: Vec<Move>) -> Result<Option<(Line, i32)>, Limit> {
        let Some(Guide { searcher, floor }) = &mut self.guide else { return Ok(None) };
        let mut request = Request::from(Limits::to_nodes(nodes));
        request.root_moves = among;
        let report = searcher.search(&self.game, &request, |_| {});
        self.solver.budget.spend(ENGINE_COST * report.nodes)?;
        Ok(report.lines.into_iter().next().map(|line| (line, *floor)))
    }

    fn answer_all(&mut self, moves: u8, model: Option<&Proof>) -> Result<Option<Vec<Defence>>, Limit> {
        let position = *self.game.position();
        let horizon = if self.guide.is_some() { moves.min(HORIZON) } else { moves };
        let (mut done, mut near, mut defences) = (Vec::new(), Vec::new(), position.legal_moves());
        // If the proof fails, it is most likely at the engine's own defence.
        if moves > horizon
            && defences.len() > 1
            && let Some((line, _)) = self.ask_engine(ANSWER_NODES, Vec::new())?
        {
            defences.sort_by_key(|mv| line.moves.first() != Some(mv));
        }
        for mv in defences {
            let after = position.after(mv);
            if let Some(answer) = self.follow(model, mv, horizon)? {
                done.push(Defence::new(&position, mv, answer));
            } else if let Some(distance) = self.solver.distance(&after, horizon)? {
                near.push(Open { mv, after, distance, answers: Vec::new(), tries: 0 });
            } else if moves == horizon || !self.answer_by_engine(&[mv], moves, &mut done)? {
                return Ok(None);
            }
        }
        let rejected = self.answer_by_solver(near, &mut done)?;
        if !self.answer_by_engine(&rejected, moves, &mut done)? {
            return Ok(None);
        }
        done.sort_by_key(|defence| (defence.mv.from().index(), defence.mv.to().index()));
        Ok(Some(done))
    }

    /// The model's answer to a defence, if it works here too.
    fn follow(&mut self, model: Option<&Proof>, defence: Move, horizon: u8) -> Built {
        let known = model.and_then(|model| model.defences().iter().find(|known| is_same(known.mv, defence)));
        let Some(Defence { answer, .. }) = known else { return Ok(None) };
        self.try_answer(defence, answer.mv, answer.length().min(horizon), Some(answer))
    }

    /// The proof for an answer, which may come from another position, if the solver finds that it works.
    fn try_answer(&mut self, defence: Move, answer: Move, moves: u8, model: Option<&Proof>) -> Built {
        self.after(defence, |builder| {
            let position = *builder.game.position();
            match position.legal_moves().into_iter().find(|&mv| is_same(mv, answer)) {
                Some(mv) if builder.solver.wins_with(&position, mv, moves)? => builder.prove(mv, moves, model),
                _ => Ok(None),
            }
        })
    }

    /// Whether the engine found an answer to each of the defences that could be proved.
    fn answer_by_engine(&mut self, defences: &[Move], moves: u8, done: &mut Vec<Defence>) -> Result<bool, Limit> {
        let needs_mate = self.solver.goal == Goal::Mate;
        for &defence in defences {
            let answer = self.after(defence, |builder| {
                let nodes = if needs_mate { MATING_NODES } else { ANSWER_NODES };
                let Some((line, floor)) = builder.ask_engine(nodes, Vec::new())? else { return Ok(None) };
                let Some(&mv) = line.moves.first().filter(|_| line.score.centipawns() >= floor) else {
                    return Ok(None);
                };
                builder.prove(mv, moves, done.iter().map(|other| &other.answer).find(|other| is_same(other.mv, mv)))
            })?;
            let Some(answer) = answer else { return Ok(false) };
            done.push(Defence::new(self.game.position(), defence, answer));
        }
        Ok(true)
    }

    /// A greedy set cover of the defences by their answers. Returns the defences whose answers were all rejected.
    fn answer_by_solver(&mut self, mut open: Vec<Open>, done: &mut Vec<Defence>) -> Result<Vec<Move>, Limit> {
        for defence in &mut open {
            defence.answers = self.solver.winners(&defence.after, defence.distance)?;
        }
        while let Some((answer, distance, served)) = self.best_answer(&open)? {
            let mut model: Option<Proof> = None;
            // Those that need the answer come first, and make the model for the others.
            open.sort_by_key(|defence| Reverse(defence.distance));
            for mut defence in std::mem::take(&mut open) {
                let own = defence.answers.iter().position(|&mv| defence.distance == distance && is_same(mv, answer));
                let may_join = defence.distance < distance && served >= MANY;
                let tried = if own.is_some() || may_join {
                    self.try_answer(defence.mv, answer, distance, model.as_ref())?
                } else {
                    None
                };
                let agrees = |proof: &Proof| model.as_ref().is_some_and(|model| model.agrees_with(proof));
                if let Some(proof) = tried.filter(|proof| own.is_some() || agrees(proof)) {
                    match &mut model {
                        Some(model) if model.agrees_with(&proof) => model.absorb(&proof),
                        Some(_) => {}
                        None => model = Some(proof.clone()),
                    }
                    done.push(Defence::new(self.game.position(), defence.mv, proof));
                    continue;
                }
                if let Some(own) = own {
                    defence.answers.remove(own);
                    defence.tries += 1;
                }
                if self.guide.is_some() && defence.tries >= TRIES {
                    defence.answers.clear();
                }
                open.push(defence);
            }
        }
        Ok(open.iter().map(|defence| defence.mv).collect())
    }

    /// The answer that serves most defences for the lines that it will take, its distance, and how many it serves.
    fn best_answer(&mut self, open: &[Open]) -> Result<Option<(Move, u8, usize)>, Limit> {
        let mut candidates: Vec<(Move, &Open, usize)> = Vec::new();
        for (defence, mv) in open.iter().flat_map(|defence| defence.answers.iter().map(move |&mv| (defence, mv))) {
            match candidates
                .iter_mut()
                .find(|(other, first, _)| is_same(mv, *other) && first.distance == defence.distance)
            {
                Some((.., served)) => *served += 1,
                None => candidates.push((mv, defence, 1)),
            }
        }
        let merit = |&(mv, first, served): &(Move, &Open, usize)| {
            let after = first.after.after(mv);
            let lines = 1 + usize::from(first.distance - 1) * after.legal_moves().len().min(8);
            (100 * served / lines, after.is_checkmate(), taken_by(&first.after, mv))
        };
        let Some(&best) = candidates.iter().max_by_key(|candidate| merit(candidate)) else { return Ok(None) };
        let (mut mv, first, served) = best;
        // Any of several moves may keep what is won, and the engine knows which of them looks sensible.
        let is_equal = |other: &&(Move, &Open, usize)| other.1.mv == first.mv && merit(other) == merit(&best);
        let equals: Vec<_> = candidates.iter().filter(is_equal).map(|other| other.0).collect();
        if equals.len() > 1 && self.solver.goal != Goal::Mate {
            let choice = self.after(first.mv, |builder| builder.ask_engine(LEAF_NODES, equals))?;
            mv = choice.and_then(|(line, _)| line.moves.first().copied()).unwrap_or(mv);
        }
        Ok(Some((mv, first.distance, served)))
    }
}
