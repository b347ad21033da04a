//! Turns what was read into expressions, so that the special forms are checked once and not at every evaluation.

use std::rc::Rc;

use super::value::{Name, Value};
use crate::SourceError;
use crate::source_error::Place;
use crate::syntax::{Datum, Form};

/// Each name nests the expression one level deeper.
const MAX_SEQUENTIAL_NAMES: usize = 64;

type Parsed<T = Expression> = Result<T, SourceError>;

#[derive(Clone)]
pub(super) enum Expression {
    Constant(Value),
    Variable(Name, Rc<Place>),
    Lambda(Rc<Lambda>),
    Assign(Rc<Assignment>),
    Series(Series, Rc<[Expression]>),
    /// Each test, and what follows if it holds. Without that, the test's own value is the result.
    Cond(Rc<[(Expression, Option<Expression>)]>),
    Call(Rc<Call>),
    /// A line of a production, which is matched against `position`.
    InstVar(Rc<Datum>),
    /// A definition in the pattern language.
    Pattern(Rc<Datum>),
}

pub(super) struct Lambda {
    pub(super) name: Name,
    pub(super) parameters: Vec<Name>,
    /// The parameter that takes any further arguments as a list.
    pub(super) rest: Option<Name>,
    pub(super) body: Expression,
}

pub(super) struct Assignment {
    pub(super) name: Name,
    pub(super) value: Expression,
    pub(super) is_new: bool,
    pub(super) place: Place,
}

pub(super) struct Call {
    /// The function, then its arguments.
    pub(super) parts: Vec<Expression>,
    pub(super) place: Place,
}

#[derive(Clone, Copy)]
pub(super) enum Series {
    Begin,
    And,
    Or,
}

impl Expression {
    pub(super) fn parse(datum: &Datum) -> Parsed {
        let (head, rest) = datum.call().unwrap_or_default();
        match &datum.form {
            Form::Name(name) if !name.starts_with('#') => {
                Ok(Self::Variable(name.to_lowercase().into(), Rc::new(datum.place.clone())))
            }
            Form::List(items) if !items.is_empty() => match usage(&head) {
                Some(usage) => {
                    Self::special(datum, &head, rest)?.ok_or_else(|| datum.error(format!("expected {usage}")))
                }
                None => Ok(Self::call(datum, Self::each(items)?)),
            },
            _ => Self::quoted(datum),
        }
    }

    pub(super) fn begin(data: &[Datum]) -> Parsed {
        if let [only] = data { Self::parse(only) } else { Ok(Self::Series(Series::Begin, Self::each(data)?.into())) }
    }

    fn each(data: &[Datum]) -> Parsed<Vec<Self>> {
        data.iter().map(Self::parse).collect()
    }

    fn quoted(datum: &Datum) -> Parsed {
        Value::quoted(datum).map(Self::Constant).map_err(|cause| datum.error(cause))
    }

    fn call(datum: &Datum, parts: Vec<Self>) -> Self {
        Self::Call(Rc::new(Call { parts, place: datum.place.clone() }))
    }

    /// A special form, unless it has the wrong shape.
    fn special(datum: &Datum, head: &str, rest: &[Datum]) -> Parsed<Option<Self>> {
        Ok(Some(match (head, rest) {
            ("quote", [quoted]) => Self::quoted(quoted)?,
            ("begin", _) => Self::begin(rest)?,
            ("and", _) => Self::Series(Series::And, Self::each(rest)?.into()),
            ("or", _) => Self::Series(Series::Or, Self::each(rest)?.into()),
            ("if", [test, then, otherwise @ ..]) if otherwise.len() <= 1 => {
                let otherwise =
                    otherwise.iter().map(|datum| Ok((Self::Constant(true.into()), Some(Self::parse(datum)?))));
                let then = Ok((Self::parse(test)?, Some(Self::parse(then)?)));
                Self::Cond([then].into_iter().chain(otherwise).collect::<Parsed<_>>()?)
            }
            ("when", [test, body @ ..]) => Self::Cond([(Self::parse(test)?, Some(Self::begin(body)?))].into()),
            ("cond", _) => Self::Cond(rest.iter().map(Self::cond_clause).collect::<Parsed<_>>()?),
            ("lambda", [parameters, body @ ..]) if !body.is_empty() => {
                let Some(parameters) = parameters.list() else { return Ok(None) };
                Self::lambda("lambda".into(), parameters, Self::begin(body)?)?
            }
            ("define", [Datum { form: Form::List(signature), .. }, body @ ..]) if !body.is_empty() => {
                let Some((function, parameters)) = signature.split_first() else { return Ok(None) };
                Self::assign(function, Self::lambda(name(function)?, parameters, Self::begin(body)?)?, true)?
            }
            ("define" | "set!", [variable, value]) => Self::assign(variable, Self::parse(value)?, head == "define")?,
            ("let", [label @ Datum { form: Form::Name(_), .. }, list, body @ ..]) if !body.is_empty() => {
                Self::parallel_let(datum, Some(label), list, body)?
            }
            ("let", [list, body @ ..]) if !body.is_empty() => Self::parallel_let(datum, None, list, body)?,
            ("let*", [list, body @ ..]) if !body.is_empty() => Self::sequential_let(datum, list, body)?,
            ("instvar", _) => Self::InstVar(Rc::new(datum.clone())),
            ("production" | "plan" | "attribute", _) | ("tactic" | "merit" | "fault", [_, _, ..]) => {
                Self::Pattern(Rc::new(datum.clone()))
            }
            _ => return Ok(None),
        }))
    }

    fn cond_clause(clause: &Datum) -> Parsed<(Self, Option<Self>)> {
        let parts = clause.list().and_then(<[Datum]>::split_first);
        let (test, body) = parts.ok_or_else(|| clause.error("expected (TEST BODY...)"))?;
        let is_else = test.name().is_some_and(|name| name.eq_ignore_ascii_case("else"));
        let test = if is_else { Self::Constant(true.into()) } else { Self::parse(test)? };
        Ok((test, (!body.is_empty()).then(|| Self::begin(body)).transpose()?))
    }

    fn lambda(label: Name, parameters: &[Datum], body: Self) -> Parsed {
        let (fixed, rest) = match parameters {
            [fixed @ .., dot, rest] if dot.name() == Some(".") => (fixed, Some(name(rest)?)),
            _ => (parameters, None),
        };
        let parameters = fixed.iter().map(name).collect::<Parsed<_>>()?;
        Ok(Self::Lambda(Rc::new(Lambda { name: label, parameters, rest, body })))
    }

    fn assign(variable: &Datum, value: Self, is_new: bool) -> Parsed {
        Ok(Self::Assign(Rc::new(Assignment { name: name(variable)?, value, is_new, place: variable.place.clone() })))
    }

    /// Evaluates `steps` in a scope of their own.
    fn block(datum: &Datum, steps: Rc<[Self]>) -> Parsed {
        Ok(Self::call(datum, vec![Self::lambda("let".into(), &[], Self::Series(Series::Begin, steps))?]))
    }

    /// A `let*` is a `let` for each name, one inside the other.
    fn sequential_let(datum: &Datum, list: &Datum, body: &[Datum]) -> Parsed {
        let bindings = bindings(list)?;
        if bindings.len() > MAX_SEQUENTIAL_NAMES {
            return Err(list.error(format!("let* binds more than the limit of {MAX_SEQUENTIAL_NAMES} names")));
        }
        bindings.into_iter().try_rfold(Self::block(datum, Self::each(body)?.into())?, |inner, (name, value)| {
            Ok(Self::call(
                datum,
                vec![Self::lambda("let*".into(), std::slice::from_ref(name), inner)?, Self::parse(value)?],
            ))
        })
    }

    /// A `let` is a call of its body. With a label, the body can call itself by that name.
    fn parallel_let(datum: &Datum, label: Option<&Datum>, list: &Datum, body: &[Datum]) -> Parsed {
        let (names, values): (Vec<_>, Vec<_>) =
            bindings(list)?.into_iter().map(|(name, value)| (name.clone(), value)).unzip();
        let mut function = Self::lambda(label.map_or(Ok("let".into()), name)?, &names, Self::begin(body)?)?;
        if let Some(label) = label {
            function = Self::block(datum, [Self::assign(label, function, true)?, Self::parse(label)?].into())?;
        }
        Ok(Self::call(
            datum,
            [Ok(function)].into_iter().chain(values.into_iter().map(Self::parse)).collect::<Parsed<_>>()?,
        ))
    }
}

fn name(datum: &Datum) -> Parsed<Name> {
    let name = datum.name().filter(|name| !name.starts_with('#')).ok_or_else(|| datum.error("expected a name"))?;
    Ok(name.to_lowercase().into())
}

fn bindings(list: &Datum) -> Parsed<Vec<(&Datum, &Datum)>> {
    let pairs = list.list().ok_or_else(|| list.error("expected ((NAME VALUE)...)"))?.iter();
    pairs
        .map(|pair| match pair.list() {
            Some([name, value]) => Ok((name, value)),
            _ => Err(pair.error("expected (NAME VALUE)")),
        })
        .collect()
}

/// How a special form is written, if `head` names one.
fn usage(head: &str) -> Option<&'static str> {
    Some(match head {
        "quote" => "(quote DATUM)",
        "if" => "(if TEST THEN [ELSE])",
        "when" => "(when TEST BODY...)",
        "lambda" => "(lambda (NAME...) BODY...)",
        "define" => "(define NAME VALUE) or (define (NAME PARAMETER...) BODY...)",
        "set!" => "(set! NAME VALUE)",
        "let" | "let*" => "(let ((NAME VALUE)...) BODY...)",
        "begin" | "and" | "or" | "cond" | "instvar" | "production" | "plan" | "attribute" => "any arguments",
        _ => return None,
    })
}
