//! Named patterns: the built-in ones, and those that users load.

use std::sync::{Arc, LazyLock};

use lossage_core::Game;

use super::compile::{Compiler, Definitions};
use super::matcher::Line;
use super::program::Production;
use super::{Motif, Pattern};
use crate::SourceError;
use crate::source_error::Place;
use crate::syntax::{self, Datum};

/// A library of named patterns. The default holds the built-in motifs and plans.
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
    named: Vec<Pattern>,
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
            let mut patterns = Patterns { named: Vec::new(), definitions: Definitions::new() };
            patterns.load("motifs.lisp", include_str!("motifs.lisp")).expect("the built-in motifs compile");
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
        for pattern in new {
            match self.named.iter_mut().find(|old| old.is_called(pattern.name())) {
                Some(old) => *old = pattern,
                None => self.named.push(pattern),
            }
        }
        Ok(())
    }

    fn compile(&self, data: &[Datum]) -> Result<(Definitions, Vec<Pattern>), SourceError> {
        let (mut definitions, mut patterns) = (self.definitions.clone(), Vec::<Pattern>::new());
        for datum in data {
            let (head, name, body) = definition(datum).ok_or_else(|| {
                datum.error("expected (Production NAME CLAUSE...), (Plan NAME CLAUSE...) or (Attribute NAME (...))")
            })?;
            if head == "attribute" {
                let attributes = body.first().and_then(Datum::list).filter(|_| body.len() == 1);
                let attributes = attributes.ok_or_else(|| datum.error("expected (Attribute NAME (ATTRIBUTE...))"))?;
                definitions.insert(name.to_lowercase(), attributes.into());
                continue;
            }
            let production = Compiler::new(&definitions).production(name, &datum.place, body)?;
            let production = Arc::new(Production { is_plan: head == "plan", ..production });
            match patterns.iter_mut().find(|pattern| pattern.is_called(name)) {
                Some(pattern) => pattern.0.push(production),
                None => patterns.push(Pattern(vec![production])),
            }
        }
        Ok((definitions, patterns))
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
            return self.named(name).cloned().map_err(|cause| datum.error(cause));
        }
        if data.first().and_then(definition).is_none() {
            return self.anonymous(&start, &data);
        }
        let productions: Vec<_> = self.compile(&data)?.1.into_iter().flat_map(|pattern| pattern.0).collect();
        if productions.is_empty() { Err(start.error("there is no production here")) } else { Ok(Pattern(productions)) }
    }

    pub(crate) fn named(&self, name: &str) -> Result<&Pattern, String> {
        self.named.iter().find(|pattern| pattern.is_called(name)).ok_or_else(|| {
            format!("no pattern is called {name}; there are {}", self.names().collect::<Vec<_>>().join(", "))
        })
    }

    pub(crate) fn anonymous(&self, place: &Place, clauses: &[Datum]) -> Result<Pattern, SourceError> {
        Ok(Pattern(vec![Arc::new(Compiler::new(&self.definitions).production("the pattern", place, clauses)?)]))
    }

    /// The name of every motif and plan.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.named.iter().map(Pattern::name)
    }

    /// The earliest match of each motif in a line, for the side that is to move at its start, in the order of play.
    ///
    /// # Errors
    /// A production takes more than the limit of steps on one position.
    pub fn motifs(&self, line: &Game) -> Result<Vec<Motif>, SourceError> {
        self.motifs_in(&Line::new(line))
    }

    pub(crate) fn motifs_in(&self, line: &Line) -> Result<Vec<Motif>, SourceError> {
        let patterns = self.named.iter().filter(|pattern| !pattern.0[0].is_plan);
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
        self.name().eq_ignore_ascii_case(name)
    }
}

/// The head, the name and the body of a definition.
fn definition(datum: &Datum) -> Option<(String, &str, &[Datum])> {
    let (head, rest) = datum.call().filter(|(head, _)| matches!(head.as_str(), "production" | "plan" | "attribute"))?;
    let (name, body) = rest.split_first()?;
    Some((head, name.name()?, body))
}
