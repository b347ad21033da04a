//! Arithmetic on 64-bit integers.

use super::{ANY, Arguments, Builtin, quick};
use crate::lisp::value::{Outcome, Value};

pub(super) const ALL: &[Builtin] = &[
    quick("+", 0, ANY, |arguments| combine(arguments, 0, i64::checked_add)),
    quick("-", 1, ANY, |arguments| combine(arguments, 0, i64::checked_sub)),
    quick("*", 0, ANY, |arguments| combine(arguments, 1, i64::checked_mul)),
    quick("/", 2, ANY, |arguments| divide(arguments, i64::checked_div)),
    quick("remainder", 2, 2, |arguments| divide(arguments, i64::checked_rem)),
    quick("modulo", 2, 2, |arguments| divide(arguments, |a, b| a.checked_rem(b)?.checked_add(b)?.checked_rem(b))),
    quick("abs", 1, 1, |arguments| combine(arguments, 0, |_, number| number.checked_abs())),
    quick("min", 1, ANY, |arguments| Ok(arguments.each(Arguments::integer)?.into_iter().min().into())),
    quick("max", 1, ANY, |arguments| Ok(arguments.each(Arguments::integer)?.into_iter().max().into())),
    quick("=", 2, ANY, |arguments| compare(arguments, i64::eq)),
    quick("/=", 2, 2, |arguments| compare(arguments, i64::ne)),
    quick("<", 2, ANY, |arguments| compare(arguments, i64::lt)),
    quick("<=", 2, ANY, |arguments| compare(arguments, i64::le)),
    quick(">", 2, ANY, |arguments| compare(arguments, i64::gt)),
    quick(">=", 2, ANY, |arguments| compare(arguments, i64::ge)),
    quick("number?", 1, 1, |arguments| Ok(matches!(arguments.0[0], Value::Integer(_)).into())),
];

/// Folds from the left. A lone number is combined with `identity`, which is how `(- 3)` negates.
fn combine(arguments: Arguments, identity: i64, operation: fn(i64, i64) -> Option<i64>) -> Outcome {
    let numbers = arguments.each(Arguments::integer)?;
    let (first, rest) = if numbers.len() < 2 { (identity, &numbers[..]) } else { (numbers[0], &numbers[1..]) };
    let result = rest.iter().copied().try_fold(first, operation);
    result.map(Value::Integer).ok_or_else(|| "the result does not fit in 64 bits".into())
}

fn divide(arguments: Arguments, operation: fn(i64, i64) -> Option<i64>) -> Outcome {
    if arguments.0[1..].contains(&Value::Integer(0)) {
        return Err("division by zero".into());
    }
    combine(arguments, 1, operation)
}

fn compare(arguments: Arguments, holds: fn(&i64, &i64) -> bool) -> Outcome {
    Ok(arguments.each(Arguments::integer)?.is_sorted_by(holds).into())
}
