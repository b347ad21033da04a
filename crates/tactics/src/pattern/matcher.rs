//! Finds the bindings that satisfy a production's clauses, by backtracking.

use std::cell::Cell;
use std::ops::ControlFlow::{self, Break, Continue};

use lossage_core::{Bitboard, Game, Move};

use super::program::{Clause, Formula, Moment, MoveAtom, MoveTest, Production, Reference};
use super::scene::{Attempt, Bindings, Instance, Scene};
use super::select::View;
use crate::{Sight, SourceError};

/// The most operations that one production may take on one position.
#[allow(unexpected_cfgs, reason = "`cargo fuzz` sets it, and would spend its time in loops")]
const MAX_STEPS: usize = if cfg!(fuzzing) { 50_000 } else { 5_000_000 };

/// A line of play, whose positions keep their attributes from one production to the next.
pub(crate) struct Line<'a> {
    pub(super) sights: Vec<Sight<'a>>,
    pub(super) moves: &'a [Move],
    /// The move that led to its start, if that is known.
    pub(super) previous: Option<Move>,
    /// The line that it is compared with, from the same position.
    pub(super) other: Option<Box<Self>>,
    /// What the search makes of it, in centipawns for the side that starts it.
    pub(super) score: Option<i32>,
    /// The points of chances that the move under judgement loses.
    pub(super) loss: i32,
    steps: Cell<usize>,
}

impl<'a> Line<'a> {
    pub(crate) fn new(game: &'a Game) -> Self {
        let sights = game.positions().iter().map(Sight::new).collect();
        Self { sights, moves: game.moves(), previous: None, other: None, score: None, loss: 0, steps: Cell::new(0) }
    }

    pub(crate) fn compared(game: &'a Game, other: Option<&'a Game>, score: i32, loss: i32) -> Self {
        Self { other: other.map(|other| Box::new(Self::new(other))), score: Some(score), loss, ..Self::new(game) }
    }

    pub(crate) fn after(self, previous: Option<Move>) -> Self {
        Self { previous, ..self }
    }

    /// The operations that all matching on this line has taken.
    pub(crate) fn steps(&self) -> usize {
        self.steps.get()
    }

    /// The plies at which the side that starts the line is to move.
    pub(super) fn our_turns(&self) -> impl Iterator<Item = usize> {
        (0..self.sights.len()).step_by(2)
    }

    /// Calls `found` with each match at the ply `anchor`, until it breaks. Gains are counted from the ply `start`.
    pub(super) fn each_match(
        &self,
        production: &Production,
        start: usize,
        anchor: usize,
        found: &mut Found,
    ) -> Result<(), SourceError> {
        let (us, steps) = (self.sights[anchor].position().side_to_move(), Cell::new(0));
        let attempt = Attempt { line: self, us, start, anchor, steps: &steps };
        let view = View { scene: &Scene::on_line(&attempt, anchor), bindings: &Bindings::default() };
        let _ = view.solve(&production.clauses, found);
        self.steps.update(|steps| steps.saturating_add(attempt.steps.get()));
        if attempt.steps.get() > MAX_STEPS {
            let message = format!("{} takes more than the limit of {MAX_STEPS} steps on one position", production.name);
            return Err(production.place.error(message));
        }
        Ok(())
    }
}

type Found<'f> = dyn FnMut(View) -> ControlFlow<()> + 'f;

impl View<'_> {
    fn solve(self, clauses: &[Clause], found: &mut Found) -> ControlFlow<()> {
        let (scene, bindings) = (self.scene, self.bindings);
        scene.attempt.steps.update(|steps| steps + 1);
        if scene.attempt.steps.get() > MAX_STEPS {
            return Break(());
        }
        let Some((clause, rest)) = clauses.split_first() else { return found(self) };
        let mut bind = |instance: Instance| View { scene, bindings: &bindings.with(&instance) }.solve(rest, found);
        match clause {
            Clause::BindMan(set) => {
                let men = self.select(set, scene.position().occupied());
                men.into_iter().filter_map(|square| scene.man(square)).try_for_each(bind)
            }
            Clause::BindSquare(set) => {
                self.select(set, Bitboard::FULL).into_iter().map(Instance::Square).try_for_each(bind)
            }
            Clause::BindMove(test) => {
                let mut consider =
                    |mv| if self.passes(test, mv) { bind(Instance::Move(mv, scene)) } else { Continue(()) };
                if wants_the_played_move(test) {
                    scene.played().map_or(Continue(()), consider)
                } else {
                    scene.position().legal_moves().iter().try_for_each(|&mv| consider(mv))
                }
            }
            _ => self.each_scene(clause, &mut |scene| View { scene, bindings }.solve(rest, found)),
        }
    }

    /// Calls `go_on` with each scene that a clause which binds nothing leads to: none if it fails.
    fn each_scene(self, clause: &Clause, go_on: &mut dyn FnMut(&Scene) -> ControlFlow<()>) -> ControlFlow<()> {
        let scene = self.scene;
        let flow = match *clause {
            Clause::After(slot) => self.bindings.get_move(slot).map(|(mv, before)| before.after(mv, go_on)),
            Clause::Before(slot) => self.bindings.get_move(slot).map(|(_, before)| go_on(before)),
            Clause::Pass => scene.position().after_pass().map(|passed| scene.branch(&passed, None, go_on)),
            Clause::Within(plies) => scene.ply().map(|ply| {
                let last = scene.attempt.line.moves.len().min(ply.saturating_add(plies));
                (ply..=last).try_for_each(|ply| go_on(&Scene::on_line(scene.attempt, ply)))
            }),
            _ => self.holds(clause).then(|| go_on(scene)),
        };
        flow.unwrap_or(Continue(()))
    }

    fn holds(self, clause: &Clause) -> bool {
        let is_solvable = |clauses: &Vec<Clause>| self.solve(clauses, &mut |_| Break(())).is_break();
        match clause {
            Clause::WhereSquare(slot, set) => self.has(set, self.square(Reference::Variable(*slot))),
            Clause::WhereMove(slot, test) => {
                self.bindings.get_move(*slot).is_some_and(|(mv, scene)| View { scene, ..self }.passes(test, mv))
            }
            Clause::Test(orderings, left, right) => self
                .number(left)
                .zip(self.number(right))
                .is_some_and(|(left, right)| orderings.contains(&left.cmp(&right))),
            Clause::Lasting(clauses) => {
                let holds = |scene: &Scene| View { scene, ..self }.solve(clauses, &mut |_| Break(())).is_break();
                let is_compared = self.scene.attempt.line.other.is_some();
                self.scene.at(Moment::End, holds) && !(is_compared && self.scene.at(Moment::OtherEnd, holds))
            }
            Clause::Unless(clauses) => !is_solvable(clauses),
            Clause::Either(groups) => groups.iter().any(is_solvable),
            _ => true,
        }
    }
}

/// Whether no other move can pass, so that none need be generated.
fn wants_the_played_move(test: &MoveTest) -> bool {
    match test {
        Formula::All(parts) => parts.iter().any(wants_the_played_move),
        other => matches!(other, Formula::Atom(MoveAtom::Played)),
    }
}
