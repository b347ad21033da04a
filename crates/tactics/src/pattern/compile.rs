//! Compiles productions and their clauses, and resolves variables.

use std::cmp::Ordering::{Equal, Greater};
use std::collections::HashMap;
use std::sync::Arc;

use super::attributes::Attribute;
use super::program::{Clause, Formula, Moment, MoveAtom, Number, Production, Purpose, Slot, Weight};
use super::sentence::Sentence;
use super::vocabulary::{COMPARISONS, look_up};
use crate::SourceError;
use crate::source_error::Place;
use crate::syntax::{Datum, Form, MAX_NESTING};

const MAX_CLAUSES: usize = 100;
/// Counted after named attributes are written out, which could otherwise double a production at each level.
const MAX_OPERATIONS: usize = 10_000;

/// The attributes that have been given names, by those names in lower case.
pub(super) type Definitions = HashMap<String, Arc<[Datum]>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Man,
    Square,
    Move,
}

pub(super) struct Compiler<'a> {
    pub(super) definitions: &'a Definitions,
    pub(super) needs_line: bool,
    /// The variables in scope, in lower case, by slot.
    variables: Vec<(String, Kind)>,
    clauses: usize,
    operations: usize,
    depth: usize,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(definitions: &'a Definitions) -> Self {
        Self { definitions, needs_line: false, variables: Vec::new(), clauses: 0, operations: 0, depth: 0 }
    }

    pub(super) fn production(mut self, name: &str, place: &Place, body: &[Datum]) -> Result<Production, SourceError> {
        let (mut clauses, mut any_turn, mut weight, mut say) = (Vec::new(), false, Weight::Ordinary, None);
        for datum in body {
            let (head, arguments) = datum.call().unwrap_or_default();
            match (head.as_str(), arguments) {
                ("anyturn", []) => any_turn = true,
                ("lastresort", []) => weight = Weight::LastResort,
                ("weighty", []) => weight = Weight::Weighty,
                ("say", [Datum { form: Form::Text(text), place }]) if say.is_none() => say = Some((text, place)),
                _ => self.clause(datum, &mut clauses)?,
            }
        }
        if clauses.is_empty() {
            return Err(place.error("a pattern needs at least one clause"));
        }
        let sentence = match say {
            Some((text, place)) => Sentence::parse(text, |name| self.slot(name)).map_err(|cause| place.error(cause))?,
            None => Sentence::listing(self.variables.len()),
        };
        let Self { needs_line, .. } = self;
        Ok(Production {
            name: name.into(),
            place: place.clone(),
            purpose: Purpose::Motif,
            any_turn,
            weight,
            needs_line,
            clauses,
            sentence,
        })
    }

    fn clause(&mut self, datum: &Datum, clauses: &mut Vec<Clause>) -> Result<(), SourceError> {
        self.clauses += 1;
        if self.clauses > MAX_CLAUSES {
            return Err(datum.error(format!("a production has more than the limit of {MAX_CLAUSES} clauses")));
        }
        let (head, arguments) = datum.call().unwrap_or_default();
        let clause = match (head.as_str(), arguments) {
            ("instvar", [variable, kind, attributes]) => self.instance(variable, kind, attributes)?,
            ("play", [variable, attributes]) => {
                let test = Formula::All(vec![Formula::Atom(MoveAtom::Played), self.attributes(attributes)?]);
                clauses.push(Clause::BindMove(test));
                self.needs_line = true;
                Clause::After(self.declare(variable, Kind::Move)?)
            }
            ("where", [variable, attributes]) => match self.variable(variable)? {
                (slot, Kind::Move) => Clause::WhereMove(slot, self.attributes(attributes)?),
                (slot, _) => Clause::WhereSquare(slot, self.attributes(attributes)?),
            },
            ("after", [variable]) => Clause::After(self.move_variable(variable)?),
            ("before", [variable]) => Clause::Before(self.move_variable(variable)?),
            ("pass", []) => Clause::Pass,
            ("within", &[Datum { form: Form::Integer(plies @ 0..), .. }]) => {
                self.needs_line = true;
                Clause::Within(usize::try_from(plies).unwrap_or(usize::MAX))
            }
            ("test", [comparison]) => self.comparison(comparison)?,
            ("gains" | "loses", [number, margin @ ..]) if margin.len() <= 1 => {
                let margin = margin.first().map_or(Ok(Number::Constant(1)), |margin| self.number(margin))?;
                let number = self.number(number)?;
                let number = if head == "gains" { number } else { Number::Negated(Box::new(number)) };
                let at = |moment| Number::At(moment, Box::new(number.clone()));
                let exceeds = |moment| {
                    Clause::Test(&[Equal, Greater], at(Moment::End), Number::Sum(vec![at(moment), margin.clone()]))
                };
                clauses.push(exceeds(Moment::Start));
                self.needs_line = true;
                exceeds(Moment::OtherEnd)
            }
            ("lasting", group) => {
                self.needs_line = true;
                Clause::Lasting(self.group(group)?)
            }
            ("exists", group) => Clause::Either(vec![self.group(group)?]),
            ("unless", group) => Clause::Unless(self.group(group)?),
            ("either", choices) => {
                Clause::Either(choices.chunks(1).map(|one| self.group(one)).collect::<Result<_, _>>()?)
            }
            _ => return Err(datum.error(usage(&head))),
        };
        clauses.push(clause);
        Ok(())
    }

    /// Clauses whose variables are their own.
    fn group(&mut self, data: &[Datum]) -> Result<Vec<Clause>, SourceError> {
        let (outer, mut clauses) = (self.variables.len(), Vec::new());
        data.iter().try_for_each(|datum| self.clause(datum, &mut clauses))?;
        self.variables.truncate(outer);
        Ok(clauses)
    }

    fn instance(&mut self, variable: &Datum, kind: &Datum, attributes: &Datum) -> Result<Clause, SourceError> {
        let (kind, clause) = match kind.name().map(str::to_lowercase).as_deref() {
            Some("ikman") => (Kind::Man, Clause::BindMan(self.attributes(attributes)?)),
            Some("iksquare") => (Kind::Square, Clause::BindSquare(self.attributes(attributes)?)),
            Some("ikmove") => (Kind::Move, Clause::BindMove(self.attributes(attributes)?)),
            _ => return Err(kind.error("expected IkMan, IkSquare or IkMove")),
        };
        self.declare(variable, kind)?;
        Ok(clause)
    }

    fn attributes<A: Attribute>(&mut self, list: &Datum) -> Result<Formula<A>, SourceError> {
        self.all(list.list().ok_or_else(|| list.error("expected a list of attributes"))?)
    }

    fn comparison(&mut self, datum: &Datum) -> Result<Clause, SourceError> {
        match datum.call().and_then(|(head, arguments)| Some((look_up(COMPARISONS, &head)?, arguments))) {
            Some((orderings, [left, right])) => Ok(Clause::Test(orderings, self.number(left)?, self.number(right)?)),
            _ => Err(datum.error("expected a comparison of two numbers, such as (>= Gain 200)")),
        }
    }

    fn declare(&mut self, datum: &Datum, kind: Kind) -> Result<Slot, SourceError> {
        let name = datum.name().filter(|name| Sentence::is_variable(name));
        let name =
            name.ok_or_else(|| datum.error("expected a variable: $ and then letters or digits, not $Us or $Them"))?;
        if self.slot(name).is_some() {
            return Err(datum.error(format!("{name} is bound already")));
        }
        self.variables.push((name.to_lowercase(), kind));
        Ok(self.variables.len() - 1)
    }

    fn slot(&self, name: &str) -> Option<Slot> {
        let name = name.to_lowercase();
        self.variables.iter().position(|(known, _)| *known == name)
    }

    pub(super) fn variable(&self, datum: &Datum) -> Result<(Slot, Kind), SourceError> {
        let name = datum.name().ok_or_else(|| datum.error("expected a variable"))?;
        let slot = self.slot(name).ok_or_else(|| datum.error(format!("no earlier clause binds {name}")))?;
        Ok((slot, self.variables[slot].1))
    }

    pub(super) fn move_variable(&self, datum: &Datum) -> Result<Slot, SourceError> {
        let (slot, kind) = self.variable(datum)?;
        if kind == Kind::Move { Ok(slot) } else { Err(datum.error("expected a variable of the kind IkMove")) }
    }

    /// Compiles one operation, within the limits of size and depth.
    pub(super) fn nested<T>(
        &mut self,
        datum: &Datum,
        compile: impl FnOnce(&mut Self) -> Result<T, SourceError>,
    ) -> Result<T, SourceError> {
        self.operations += 1;
        if self.operations > MAX_OPERATIONS {
            return Err(datum.error(format!("a production has more than the limit of {MAX_OPERATIONS} attributes")));
        }
        if self.depth >= MAX_NESTING {
            return Err(
                datum.error(format!("attributes nest deeper than the limit of {MAX_NESTING}; is one circular?"))
            );
        }
        self.depth += 1;
        let compiled = compile(self);
        self.depth -= 1;
        compiled
    }
}

fn usage(head: &str) -> String {
    let form = match head {
        "instvar" => "(InstVar $Name KIND (ATTRIBUTE...))",
        "play" => "(Play $Name (ATTRIBUTE...))",
        "where" => "(Where $Name (ATTRIBUTE...))",
        "after" => "(After $Move)",
        "before" => "(Before $Move)",
        "pass" => "(Pass)",
        "within" => "(Within PLIES)",
        "test" => "(Test COMPARISON)",
        "gains" => "(Gains NUMBER [MARGIN])",
        "loses" => "(Loses NUMBER [MARGIN])",
        "anyturn" => "(AnyTurn), directly inside the production",
        "lastresort" => "(LastResort), directly inside the production",
        "weighty" => "(Weighty), directly inside the production",
        "say" => "(Say \"SENTENCE\"), once and directly inside the production",
        _ => {
            "a clause: InstVar, Play, Where, After, Before, Pass, Within, Test, Exists, Unless, Either, Lasting, \
             Gains, Loses, AnyTurn, LastResort, Weighty or Say"
        }
    };
    format!("expected {form}")
}
