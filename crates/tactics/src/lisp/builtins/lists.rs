//! Lists, equality and truth.

use super::{ANY, Arguments, Builtin, quick, thorough};
use crate::lisp::list::{List, MAX_ITEMS, too_long};
use crate::lisp::value::{Outcome, Value};

pub(super) const ALL: &[Builtin] = &[
    quick("cons", 2, 2, |arguments| arguments.list(1)?.clone().cons(arguments.0[0].clone()).map(Value::List)),
    quick("car", 1, 1, |arguments| Ok(split(arguments)?.0.clone())),
    quick("cdr", 1, 1, |arguments| Ok(split(arguments)?.1.clone().into())),
    quick("list", 0, ANY, |arguments| Value::list(arguments.0.iter().cloned())),
    quick("null?", 1, 1, |arguments| Ok(matches!(&arguments.0[0], Value::List(list) if list.is_empty()).into())),
    quick("pair?", 1, 1, |arguments| Ok(matches!(&arguments.0[0], Value::List(list) if !list.is_empty()).into())),
    quick("list?", 1, 1, |arguments| Ok(matches!(arguments.0[0], Value::List(_)).into())),
    quick("not", 1, 1, |arguments| Ok((!arguments.0[0].is_true()).into())),
    thorough("equal?", 2, 2, |arguments| Ok((arguments.0[0] == arguments.0[1]).into())),
    thorough("length", 1, 1, |arguments| Ok(arguments.list(0)?.iter().count().into())),
    thorough("reverse", 1, 1, |arguments| Value::list(arguments.items(0)?.into_iter().rev())),
    thorough("append", 0, ANY, append),
    thorough("nth", 2, 2, |arguments| {
        let index = arguments.count(0)?;
        arguments.list(1)?.iter().nth(index).cloned().ok_or_else(|| format!("the list has no item {index}"))
    }),
    thorough("take", 2, 2, |arguments| Value::list(arguments.list(1)?.iter().take(arguments.count(0)?).cloned())),
    thorough("drop", 2, 2, |arguments| Value::list(arguments.list(1)?.iter().skip(arguments.count(0)?).cloned())),
    thorough("member", 2, 2, |arguments| {
        let rest: Vec<_> = arguments.list(1)?.iter().skip_while(|&item| *item != arguments.0[0]).cloned().collect();
        if rest.is_empty() { Ok(false.into()) } else { Value::list(rest) }
    }),
    thorough("zip", 1, ANY, zip),
    thorough("range", 1, 2, |arguments| {
        let bounds = arguments.each(Arguments::integer)?;
        let (start, end) = if let [start, end] = bounds[..] { (start, end) } else { (0, bounds[0]) };
        if end.saturating_sub(start) > MAX_ITEMS as i64 { Err(too_long()) } else { Value::list(start..end) }
    }),
];

fn split(arguments: Arguments<'_>) -> Outcome<(&Value, &List)> {
    arguments.list(0)?.split().ok_or_else(|| "the list is empty".into())
}

fn append(arguments: Arguments) -> Outcome {
    let mut lists = arguments.each(Arguments::list)?.into_iter().rev();
    let last = lists.next().cloned().unwrap_or_default();
    lists.try_fold(last, |rest, list| rest.after(list.iter().cloned().collect())).map(Value::List)
}

fn zip(arguments: Arguments) -> Outcome {
    let mut columns: Vec<_> = arguments.each(Arguments::list)?.into_iter().map(List::iter).collect();
    let rows =
        std::iter::from_fn(|| columns.iter_mut().map(|column| column.next().cloned()).collect::<Option<Vec<_>>>());
    Value::list(rows.map(Value::list).collect::<Outcome<Vec<_>>>()?)
}
