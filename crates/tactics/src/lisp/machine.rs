//! The evaluator. It keeps its own stack, so tail calls take no room and no program can overflow the real one.

use std::io::Write;
use std::rc::Rc;

use lossage_core::Game;

use super::builtins::{Arguments, Body, Builtin};
use super::expression::{Assignment, Call, Expression, Lambda, Series};
use super::scope::Scope;
use super::value::{Outcome, Value};
use super::{Lisp, PRELUDE};
use crate::pattern::Line;
use crate::source_error::Place;
use crate::syntax::Datum;
use crate::{Patterns, SourceError};

const MAX_DEPTH: usize = 100_000;
/// What it counts for to compile a pattern or to set about matching one.
pub(super) const STEPS_PER_PATTERN: usize = 20;
const OPERATIONS_PER_STEP: usize = 10;
/// Without this, a loop would run the longer the more it holds besides calls.
const EXPRESSIONS_PER_STEP: usize = 32;

/// What is waiting for a value.
enum Frame {
    Assign(Rc<Assignment>),
    /// The value is that of the item before this index.
    Series(Series, Rc<[Expression]>, usize),
    /// The value is that of the test at this index.
    Cond(Rc<[(Expression, Option<Expression>)]>, usize),
    Call(Rc<Call>, Vec<Value>),
}

pub(super) enum Next {
    Evaluate(Expression, Scope),
    Return(Value),
    Apply(Vec<Value>),
}

type Step = Result<Next, SourceError>;

pub(super) struct Machine<'a> {
    pub(super) lisp: &'a mut Lisp,
    pub(super) output: &'a mut dyn Write,
    stack: Vec<(Frame, Scope)>,
    steps: usize,
    expressions: usize,
    /// The latest call outside the prelude, which is where errors are reported.
    call: Rc<Call>,
}

impl<'a> Machine<'a> {
    pub(super) fn run(lisp: &'a mut Lisp, datum: &Datum, output: &'a mut dyn Write) -> Result<Value, SourceError> {
        let call = Rc::new(Call { parts: Vec::new(), place: datum.place.clone() });
        let mut machine = Self { lisp, output, stack: Vec::new(), steps: 0, expressions: 0, call };
        let mut next = Next::Evaluate(Expression::parse(datum)?, Scope::default());
        loop {
            next = match next {
                Next::Evaluate(expression, scope) => machine.evaluate(expression, scope)?,
                Next::Apply(parts) => machine.apply(parts)?,
                Next::Return(value) => match machine.stack.pop() {
                    Some((frame, scope)) => machine.resume(frame, scope, value)?,
                    None => return Ok(value),
                },
            };
        }
    }

    pub(super) fn place(&self) -> &Place {
        &self.call.place
    }

    /// Counts work toward the limit that stops a runaway loop.
    pub(super) fn charge(&mut self, steps: usize) -> Outcome<()> {
        self.steps = self.steps.saturating_add(steps);
        let limit = self.lisp.max_steps;
        if self.steps > limit { Err(format!("stopped at the limit of {limit} steps")) } else { Ok(()) }
    }

    /// Counts the work of going through values before it is done, since one long list may be given many times.
    pub(super) fn charge_for(&mut self, values: &[Value]) -> Outcome<()> {
        self.charge(values.iter().map(Value::weight).fold(0, usize::saturating_add))
    }

    /// Matches patterns against a line, and counts the work.
    pub(super) fn matching<T>(
        &mut self,
        game: &Game,
        find: impl FnOnce(&Patterns, &Line) -> Result<T, SourceError>,
    ) -> Outcome<T> {
        let line = Line::new(game);
        let found = find(&self.lisp.patterns, &line).map_err(|error| error.to_string())?;
        self.charge(STEPS_PER_PATTERN + line.steps() / OPERATIONS_PER_STEP)?;
        Ok(found)
    }

    fn evaluate(&mut self, expression: Expression, scope: Scope) -> Step {
        match expression {
            Expression::Constant(value) => Ok(Next::Return(value)),
            Expression::Variable(name, place) => self.look_up(&name, &scope, &place).map(Next::Return),
            Expression::Lambda(lambda) => Ok(Next::Return(Value::Closure(lambda, scope))),
            Expression::Assign(assignment) => self.wait(assignment.value.clone(), Frame::Assign(assignment), scope),
            Expression::Series(series, items) => self.series(series, items, 0, scope),
            Expression::Cond(clauses) => self.cond(clauses, 0, scope),
            Expression::Call(call) => {
                let values = Vec::with_capacity(call.parts.len());
                self.gather(call, values, scope)
            }
            Expression::InstVar(datum) => self.instances(&datum, &scope).map(Next::Return),
            Expression::Pattern(datum) => {
                self.charge(STEPS_PER_PATTERN).map_err(|cause| datum.error(cause))?;
                self.lisp.patterns.define(std::slice::from_ref(&datum))?;
                Ok(Next::Return(Value::Nothing))
            }
        }
    }

    fn look_up(&self, name: &str, scope: &Scope, place: &Place) -> Result<Value, SourceError> {
        let value = scope.get(name).or_else(|| self.lisp.globals.get(name).cloned());
        let square = || lossage_core::Square::from_name(name).map(Value::Square);
        value.or_else(square).ok_or_else(|| place.error(format!("{name} is not defined")))
    }

    fn wait(&mut self, expression: Expression, frame: Frame, scope: Scope) -> Step {
        if self.stack.len() >= MAX_DEPTH {
            return Err(self.place().error(format!("recursion is deeper than the limit of {MAX_DEPTH}")));
        }
        self.expressions += 1;
        if self.expressions.is_multiple_of(EXPRESSIONS_PER_STEP) {
            self.charge(1).map_err(|cause| self.place().error(cause))?;
        }
        self.stack.push((frame, scope.clone()));
        Ok(Next::Evaluate(expression, scope))
    }

    fn resume(&mut self, frame: Frame, scope: Scope, value: Value) -> Step {
        match frame {
            Frame::Assign(assignment) => self.assign(&assignment, &scope, value),
            Frame::Series(Series::And, ..) if !value.is_true() => Ok(Next::Return(value)),
            Frame::Series(Series::Or, ..) if value.is_true() => Ok(Next::Return(value)),
            Frame::Series(series, items, index) => self.series(series, items, index, scope),
            Frame::Cond(clauses, index) if value.is_true() => {
                Ok(clauses[index].1.clone().map_or(Next::Return(value), |body| Next::Evaluate(body, scope)))
            }
            Frame::Cond(clauses, index) => self.cond(clauses, index + 1, scope),
            Frame::Call(call, mut values) => {
                values.push(value);
                self.gather(call, values, scope)
            }
        }
    }

    fn series(&mut self, series: Series, items: Rc<[Expression]>, index: usize, scope: Scope) -> Step {
        match (&items[index..], series) {
            ([], Series::Begin) => Ok(Next::Return(Value::Nothing)),
            ([], _) => Ok(Next::Return(matches!(series, Series::And).into())),
            ([last], _) => Ok(Next::Evaluate(last.clone(), scope)),
            ([item, ..], _) => self.wait(item.clone(), Frame::Series(series, items, index + 1), scope),
        }
    }

    fn cond(&mut self, clauses: Rc<[(Expression, Option<Expression>)]>, index: usize, scope: Scope) -> Step {
        let Some((test, _)) = clauses.get(index) else { return Ok(Next::Return(false.into())) };
        self.wait(test.clone(), Frame::Cond(clauses, index), scope)
    }

    fn assign(&mut self, assignment: &Assignment, scope: &Scope, value: Value) -> Step {
        let Assignment { name, is_new, place, .. } = assignment;
        if *is_new {
            self.lisp.globals.extend(scope.define(name.clone(), value));
        } else if !scope.set(name, value.clone()) {
            *self.lisp.globals.get_mut(name).ok_or_else(|| place.error(format!("{name} is not defined")))? = value;
        }
        Ok(Next::Return(Value::Nothing))
    }

    /// Evaluates the next part of a call, or makes the call once all are known.
    fn gather(&mut self, call: Rc<Call>, values: Vec<Value>, scope: Scope) -> Step {
        if let Some(part) = call.parts.get(values.len()) {
            return self.wait(part.clone(), Frame::Call(call, values), scope);
        }
        if *call.place.source != *PRELUDE {
            self.call = call;
        }
        Ok(Next::Apply(values))
    }

    fn apply(&mut self, mut parts: Vec<Value>) -> Step {
        self.charge(1).map_err(|cause| self.place().error(cause))?;
        match parts.remove(0) {
            Value::Closure(lambda, scope) => enter(&lambda, &scope, parts).map_err(|cause| self.place().error(cause)),
            Value::Builtin(builtin) => self.builtin(builtin, Arguments(&parts)),
            other => Err(self.place().error(other.mismatch("a function"))),
        }
    }

    fn builtin(&mut self, builtin: &Builtin, arguments: Arguments) -> Step {
        let Builtin { name, least, most, body } = *builtin;
        check_count(name, least, most, arguments.0.len()).map_err(|cause| self.place().error(cause))?;
        let result = match body {
            Body::Quick(function) => function(arguments),
            Body::Thorough(function) => self.charge_for(arguments.0).and_then(|()| {
                let value = function(arguments)?;
                self.charge(value.weight()).map(|()| value)
            }),
            Body::Stateful(function) => function(self, arguments),
            Body::Control(function) => return function(self, arguments),
        };
        result.map(Next::Return).map_err(|cause| self.place().error(format!("{name}: {cause}")))
    }

    /// The instances that one line of a production matches in `position`.
    fn instances(&mut self, line: &Datum, scope: &Scope) -> Result<Value, SourceError> {
        let position = self.look_up("position", scope, &line.place)?;
        let position = Arguments(&[position]).position(0).map_err(|cause| line.error(cause))?;
        let pattern = self.lisp.patterns.anonymous(&line.place, std::slice::from_ref(line))?;
        let matches = self.matching(&Game::new(position), |_, line| pattern.bindings(line));
        matches.and_then(|matches| Value::list(matches.into_iter().flatten())).map_err(|cause| line.error(cause))
    }
}

fn enter(lambda: &Lambda, scope: &Scope, mut arguments: Vec<Value>) -> Outcome<Next> {
    let count = lambda.parameters.len();
    check_count(&lambda.name, count, if lambda.rest.is_some() { usize::MAX } else { count }, arguments.len())?;
    if lambda.rest.is_some() {
        let rest = Value::list(arguments.drain(count..))?;
        arguments.push(rest);
    }
    let names = lambda.parameters.iter().chain(&lambda.rest).cloned();
    Ok(Next::Evaluate(lambda.body.clone(), scope.inside(names.zip(arguments))))
}

fn check_count(name: &str, least: usize, most: usize, count: usize) -> Outcome<()> {
    let wanted = match most {
        _ if (least..=most).contains(&count) => return Ok(()),
        _ if most == least => least.to_string(),
        usize::MAX => format!("{least} or more"),
        _ => format!("{least} to {most}"),
    };
    Err(format!("{name} takes {wanted} argument{}, not {count}", if most == 1 && least == 1 { "" } else { "s" }))
}
