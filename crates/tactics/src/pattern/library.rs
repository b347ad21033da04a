//! Named patterns: the built-in ones, and those that users load.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use lossage_core::Game;

use super::compile::{Compiler, Definitions};
use super::matcher::Line;
use super::program::{Production, Purpose, Weight};
use super::vocabulary::{PURPOSES, look_up};
use super::{Motif, Pattern};
use crate::SourceError;
use crate::source_error::Place;
use crate::syntax::{self, Datum};

/// A library of named patterns. The default holds the built-in motifs, plans and reasons.
///
/// ```
/// use lossage_core::Game;
/// use lossage_tactics::Patterns;
///
/// let mut patterns = Patterns::default();
/// patterns.load("mine", r#"(Production boxed (InstVar $R IkMan (IsRook IsTrapped)) (Say "$R is boxed in."))"#)?;
/// assert_eq!(patterns.motifs(&Game::default())?[0].text, "The rook on a1 is boxed in.");
/// # Ok::<(), lossage_tactics::SourceError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Patterns {
    /// The motifs and plans.
    named: Vec<Pattern>,
    /// The productions that give reasons, the weightiest first.
    reasons: Vec<Arc<Production>>,
    definitions: Definitions,
}

impl Default for Patterns {
    fn default() -> Self {
        Self::built_in().clone()
    }
}

impl Patterns {
    pub(crate) fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Patterns> = LazyLock::new(|| {
            let mut patterns = Patterns { named: Vec::new(), reasons: Vec::new(), definitions: Definitions::new() };
            patterns.load("motifs.lisp", include_str!("motifs.lisp")).expect("the built-in motifs compile");
            patterns.load("reasons.lisp", include_str!("reasons.lisp")).expect("the built-in reasons compile");
            patterns
        });
        &BUILT_IN
    }

    /// Adds the definitions in a text, which errors call `source`. They replace any earlier ones of the same names.
    ///
    /// # Errors
    /// The text has a fault or passes a limit. Nothing changes then.
    pub fn load(&mut self, source: &str, text: &str) -> Result<(), SourceError> {
        self.define(&syntax::read(text, Place::start_of(source, 1))?)
    }

    pub(crate) fn define(&mut self, data: &[Datum]) -> Result<(), SourceError> {
        let (definitions, new) = self.compile(data)?;
        self.definitions = definitions;
        let (mut reasons, others): (Vec<_>, Vec<_>) = new.into_iter().partition(|new| new.purpose.gives_reasons());
        let is_replaced =
            |old: &Production| reasons.iter().any(|new| new.purpose == old.purpose && new.is_called(&old.name));
        self.reasons.retain(|old| !is_replaced(old));
        reasons.append(&mut self.reasons);
        self.reasons = reasons;
        for (index, first) in others.iter().enumerate() {
            if others[..index].iter().any(|earlier| earlier.is_called(&first.name)) {
                continue;
            }
            let pattern = Pattern(others.iter().filter(|other| other.is_called(&first.name)).cloned().collect());
            match self.named.iter_mut().find(|old| old.is_called(pattern.name())) {
                Some(old) => *old = pattern,
                None => self.named.push(pattern),
            }
        }
        Ok(())
    }

    fn compile(&self, data: &[Datum]) -> Result<(Definitions, Vec<Arc<Production>>), SourceError> {
        let (mut definitions, mut productions) = (self.definitions.clone(), Vec::new());
        for datum in data {
            let (head, name, body) = definition(datum).ok_or_else(|| {
                datum.error("expected (Production NAME CLAUSE...), a Plan, Tactic, Merit or Fault of that form, or (Attribute NAME (...))")
            })?;
            let Some(purpose) = look_up(PURPOSES, &head) else {
                let attributes = body.first().and_then(Datum::list).filter(|_| body.len() == 1);
                let attributes = attributes.ok_or_else(|| datum.error("expected (Attribute NAME (ATTRIBUTE...))"))?;
                definitions.insert(name.to_lowercase(), attributes.into());
                continue;
            };
            // The name is stored in the comments of reviewed games.
            if purpose.gives_reasons() && !name.chars().all(char::is_alphanumeric) {
                return Err(datum.error("the name of a reason has only letters and digits"));
            }
            let production = Compiler::new(&definitions).production(name, &datum.place, body)?;
            productions.push(Arc::new(Production { purpose, ..production }));
        }
        Ok((definitions, productions))
    }

    /// The pattern that a text stands for: a name in this library, the clauses of a production, or whole productions.
    ///
    /// # Errors
    /// The name is unknown, or the text has a fault.
    pub fn pattern(&self, text: &str) -> Result<Pattern, SourceError> {
        let start = Place::start_of("pattern", 1);
        let data = syntax::read(text, start.clone())?;
        if let [datum] = data.as_slice()
            && let Some(name) = datum.name()
        {
            return self.named(name).map_err(|cause| datum.error(cause));
        }
        if data.first().and_then(definition).is_none() {
            return self.anonymous(&start, &data);
        }
        let (_, productions) = self.compile(&data)?;
        if productions.is_empty() { Err(start.error("there is no production here")) } else { Ok(Pattern(productions)) }
    }

    /// A motif goes before the reasons of its name.
    pub(crate) fn named(&self, name: &str) -> Result<Pattern, String> {
        let reasons = || Pattern(self.reasons.iter().filter(|reason| reason.is_called(name)).cloned().collect());
        let pattern = self.named.iter().find(|pattern| pattern.is_called(name)).cloned().unwrap_or_else(reasons);
        if pattern.0.is_empty() {
            return Err(format!(
                "no pattern is called {name}; there are {}",
                self.names().collect::<Vec<_>>().join(", ")
            ));
        }
        Ok(pattern)
    }

    pub(crate) fn anonymous(&self, place: &Place, clauses: &[Datum]) -> Result<Pattern, SourceError> {
        Ok(Pattern(vec![Arc::new(Compiler::new(&self.definitions).production("the pattern", place, clauses)?)]))
    }

    /// The name of every motif, plan and reason.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let mut seen = HashSet::new();
        let all = self.named.iter().map(Pattern::name).chain(self.reasons.iter().map(|reason| reason.name.as_str()));
        all.filter(move |name| seen.insert(name.to_lowercase()))
    }

    /// The matches of one kind of reason at a ply of a line, each with its place in the order of weight.
    pub(crate) fn reasons_at(&self, purpose: Purpose, line: &Line, anchor: usize) -> Result<Vec<Ranked>, SourceError> {
        let is_tried = |production: &Production| production.purpose == purpose && anchor < line.moves.len();
        let tried = self.reasons.iter().enumerate().filter(|(_, production)| is_tried(production));
        let found = tried.map(|(rank, production)| {
            let motif = production.first_match(line, 0, anchor)?;
            let Production { any_turn, weight, .. } = **production;
            let (is_last_resort, is_weighty) = (weight == Weight::LastResort, weight == Weight::Weighty);
            Ok(motif.map(|motif| Ranked { rank, any_turn, is_last_resort, is_weighty, motif }))
        });
        found.filter_map(Result::transpose).collect()
    }

    /// The earliest match of each motif in a line, for the side that is to move at its start, in the order of play.
    ///
    /// # Errors
    /// A production takes more than the limit of steps on one position.
    pub fn motifs(&self, line: &Game) -> Result<Vec<Motif>, SourceError> {
        self.motifs_in(&Line::new(line))
    }

    pub(crate) fn motifs_in(&self, line: &Line) -> Result<Vec<Motif>, SourceError> {
        let patterns = self.named.iter().filter(|pattern| pattern.0[0].purpose == Purpose::Motif);
        let motifs = patterns.filter_map(|pattern| pattern.earliest_match(line).transpose());
        let mut motifs = motifs.collect::<Result<Vec<_>, _>>()?;
        motifs.sort_by_key(|motif| motif.ply);
        Ok(motifs)
    }
}

impl Pattern {
    fn name(&self) -> &str {
        &self.0[0].name
    }

    fn is_called(&self, name: &str) -> bool {
        self.0[0].is_called(name)
    }
}

impl Production {
    fn is_called(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}

impl Purpose {
    const fn gives_reasons(self) -> bool {
        !matches!(self, Self::Motif | Self::Plan)
    }
}

/// A match of a reason.
pub(crate) struct Ranked {
    pub(crate) rank: usize,
    /// Whether it may be said of later moves of a line too.
    pub(crate) any_turn: bool,
    pub(crate) is_last_resort: bool,
    pub(crate) is_weighty: bool,
    pub(crate) motif: Motif,
}

/// The head, the name and the body of a definition.
fn definition(datum: &Datum) -> Option<(String, &str, &[Datum])> {
    let (head, rest) = datum.call().filter(|(head, _)| head == "attribute" || look_up(PURPOSES, head).is_some())?;
    let (name, body) = rest.split_first()?;
    Some((head, name.name()?, body))
}
