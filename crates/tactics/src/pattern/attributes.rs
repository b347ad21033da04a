//! Compiles attributes, relations and numbers.

use std::ops::RangeInclusive;

use lossage_core::{File, Rank, Square};

use super::compile::{Compiler, Kind};
use super::program::{Cost, Formula, MoveAtom, MoveTest, Number, Reference, Set, SetAtom};
use super::vocabulary::{
    ALIGNMENTS, MAN_MEASURES, MASKS, MEASURES, MOMENTS, MOVE_PROPERTIES, PARTS, RELATIONS, SIEVES, THREADS, WORTHS,
    look_up, occupied,
};
use crate::SourceError;
use crate::syntax::{Datum, Form};

type Compiled<T> = Result<T, SourceError>;

/// The attributes of one kind of instance.
pub(super) trait Attribute: Cost + Sized {
    const OWNER: &str;

    fn word(compiler: &mut Compiler, datum: &Datum, word: &str) -> Compiled<Option<Formula<Self>>>;

    fn call(compiler: &mut Compiler, datum: &Datum, head: &str, arguments: &[Datum])
    -> Compiled<Option<Formula<Self>>>;
}

impl Compiler<'_> {
    /// A list of attributes that must all hold, the cheapest first.
    pub(super) fn all<A: Attribute>(&mut self, attributes: &[Datum]) -> Compiled<Formula<A>> {
        let mut parts = self.each(attributes)?;
        parts.sort_by_key(Cost::cost);
        Ok(if parts.len() == 1 { parts.remove(0) } else { Formula::All(parts) })
    }

    fn each<A: Attribute>(&mut self, attributes: &[Datum]) -> Compiled<Vec<Formula<A>>> {
        attributes.iter().map(|datum| self.nested(datum, |compiler| compiler.attribute(datum))).collect()
    }

    fn attribute<A: Attribute>(&mut self, datum: &Datum) -> Compiled<Formula<A>> {
        let formula = match (datum.name(), datum.call()) {
            (Some(word), _) => self.word(datum, &word.to_lowercase())?,
            (_, Some((head, arguments))) => match head.as_str() {
                "and" => Some(self.all(arguments)?),
                "or" => Some(Formula::Any(self.each(arguments)?)),
                "not" => Some(Formula::Not(Box::new(self.all(arguments)?))),
                _ => A::call(self, datum, &head, arguments)?,
            },
            _ => None,
        };
        formula.ok_or_else(|| {
            let name = datum.list().and_then(<[Datum]>::first).unwrap_or(datum).name().unwrap_or("this");
            datum.error(format!("{name} is not an attribute of {}", A::OWNER))
        })
    }

    /// A built-in word or one that was defined. Each `IsX` has an `IsNotX`.
    fn word<A: Attribute>(&mut self, datum: &Datum, word: &str) -> Compiled<Option<Formula<A>>> {
        let mut meaning = |word: &str| match self.definitions.get(word) {
            Some(attributes) => self.all(attributes).map(Some),
            None => A::word(self, datum, word),
        };
        match (meaning(word)?, word.strip_prefix("isnot")) {
            (None, Some(rest)) => Ok(meaning(&format!("is{rest}"))?.map(|formula| Formula::Not(Box::new(formula)))),
            (formula, _) => Ok(formula),
        }
    }

    fn reference(&self, datum: &Datum) -> Compiled<Reference> {
        match datum.call().and_then(|(head, arguments)| Some((look_up(PARTS, &head)?, arguments))) {
            Some((part, [variable])) => Ok(Reference::PartOf(part, self.move_variable(variable)?)),
            Some(_) => Err(datum.error("expected one move variable here")),
            None => match self.variable(datum)? {
                (_, Kind::Move) => Err(datum.error("this is a move: use MoverOf, VictimOf, OriginOf or TargetOf")),
                (slot, _) => Ok(Reference::Variable(slot)),
            },
        }
    }

    pub(super) fn number(&mut self, datum: &Datum) -> Compiled<Number> {
        if let Form::Integer(constant) = datum.form {
            return Ok(Number::Constant(constant));
        }
        if let Some(measure) = datum.name().and_then(|name| look_up(MEASURES, name)) {
            return Ok(Number::Measure(measure));
        }
        let (head, arguments) = datum.call().unwrap_or_default();
        self.nested(datum, |compiler| {
            Ok(match (head.as_str(), arguments) {
                (_, [man]) if let Some(measure) = look_up(MAN_MEASURES, &head) => {
                    Number::OfMan(measure, compiler.reference(man)?)
                }
                (_, [number]) if let Some(moment) = look_up(MOMENTS, &head) => {
                    compiler.needs_line = true;
                    Number::At(moment, Box::new(compiler.number(number)?))
                }
                ("distance", [one, other]) => Number::Distance(compiler.reference(one)?, compiler.reference(other)?),
                ("lossage", [man]) => Number::Lossage(compiler.reference(man)?),
                ("swapper", [mv]) => Number::Swapper(compiler.move_variable(mv)?),
                ("count", attributes) => Number::Count(compiler.all(attributes)?),
                ("+", terms) => Number::Sum(terms.iter().map(|term| compiler.number(term)).collect::<Compiled<_>>()?),
                ("-", [left, right]) => {
                    Number::Sum(vec![compiler.number(left)?, Number::Negated(Box::new(compiler.number(right)?))])
                }
                _ => Number::Worth(compiler.reference(datum)?),
            })
        })
    }
}

impl Attribute for SetAtom {
    const OWNER: &str = "a man or a square";

    fn word(compiler: &mut Compiler, datum: &Datum, word: &str) -> Compiled<Option<Set>> {
        if word.starts_with('$') {
            return Ok(Some(Formula::Atom(Self::Instance(compiler.reference(datum)?))));
        }
        let fixed = || {
            let file = || Some(File::from_letter(word.strip_prefix("file")?.parse().ok()?)?.bitboard());
            let rank = || Some(Rank::from_digit(word.strip_prefix("rank")?.parse().ok()?)?.bitboard());
            Square::from_name(word).map(Square::bitboard).or_else(file).or_else(rank).map(Self::Fixed)
        };
        let our_rank = || Some(Self::OurRank(Rank::from_digit(word.strip_prefix("ourrank")?.parse().ok()?)?));
        let atom = look_up(MASKS, word)
            .map(Self::Mask)
            .or(look_up(SIEVES, word).map(Self::Sieve))
            .or_else(fixed)
            .or_else(our_rank);
        Ok(atom.map(Formula::Atom))
    }

    fn call(compiler: &mut Compiler, datum: &Datum, head: &str, arguments: &[Datum]) -> Compiled<Option<Set>> {
        let atom = if let Some(relation) = look_up(RELATIONS, head) {
            expect(datum, arguments, 1..=usize::MAX, "attributes of the other man or square")?;
            Self::Related(relation, Box::new(compiler.all(arguments)?))
        } else if let Some(alignment) = look_up(ALIGNMENTS, head) {
            expect(datum, arguments, 2..=2, "two men or squares")?;
            Self::Aligned(alignment, Box::new([compiler.all(&arguments[..1])?, compiler.all(&arguments[1..])?]))
        } else if let Some(ordering) = look_up(WORTHS, head) {
            expect(datum, arguments, 1..=1, "one man or number")?;
            Self::Worth(ordering, Box::new(compiler.number(&arguments[0])?))
        } else if look_up(PARTS, head).is_some() {
            Self::Instance(compiler.reference(datum)?)
        } else if head == "man" {
            return Ok(Some(Formula::All(vec![Formula::Atom(Self::Mask(occupied)), compiler.all(arguments)?])));
        } else {
            return Ok(None);
        };
        Ok(Some(Formula::Atom(atom)))
    }
}

impl Attribute for MoveAtom {
    const OWNER: &str = "a move (those of its men go inside Mover or Victim)";

    fn word(compiler: &mut Compiler, datum: &Datum, word: &str) -> Compiled<Option<MoveTest>> {
        compiler.needs_line |= matches!(word, "isplayed" | "islast" | "isdecisive");
        let atom = match word {
            "isplayed" => Some(Self::Played),
            _ if word.starts_with('$') => Some(Self::Instance(compiler.move_variable(datum)?)),
            _ => look_up(MOVE_PROPERTIES, word).map(Self::Property),
        };
        Ok(atom.map(Formula::Atom))
    }

    fn call(compiler: &mut Compiler, _: &Datum, head: &str, arguments: &[Datum]) -> Compiled<Option<MoveTest>> {
        Ok(match look_up(THREADS, head) {
            Some(part) => Some(Formula::Atom(Self::Thread(part, compiler.all(arguments)?))),
            None if head == "then" => Some(Formula::Atom(Self::Then(compiler.all(arguments)?))),
            None => None,
        })
    }
}

fn expect(datum: &Datum, arguments: &[Datum], count: RangeInclusive<usize>, what: &str) -> Compiled<()> {
    if count.contains(&arguments.len()) { Ok(()) } else { Err(datum.error(format!("this relation takes {what}"))) }
}
