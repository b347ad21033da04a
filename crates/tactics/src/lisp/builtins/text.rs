//! Strings and symbols.

use super::{ANY, Arguments, Builtin, quick, thorough};
use crate::lisp::value::{Outcome, Value};
use crate::syntax::MAX_SOURCE_BYTES;

pub(super) const ALL: &[Builtin] = &[
    quick("string?", 1, 1, |arguments| Ok(matches!(arguments.0[0], Value::Text(_)).into())),
    quick("symbol?", 1, 1, |arguments| Ok(matches!(arguments.0[0], Value::Symbol(_)).into())),
    thorough("string", 0, ANY, |arguments| concatenate(arguments.0.iter().map(Value::displayed))),
    thorough("string-append", 0, ANY, |arguments| concatenate(arguments.each(Arguments::text)?)),
    thorough("string-length", 1, 1, |arguments| Ok(arguments.text(0)?.chars().count().into())),
    thorough("string=?", 2, 2, |arguments| Ok((arguments.text(0)? == arguments.text(1)?).into())),
    thorough("string<?", 2, 2, |arguments| Ok((arguments.text(0)? < arguments.text(1)?).into())),
    thorough("string->number", 1, 1, |arguments| Ok(arguments.text(0)?.parse::<i64>().ok().into())),
    thorough("string->symbol", 1, 1, |arguments| Ok(Value::from_name(arguments.text(0)?))),
    quick("number->string", 1, 1, |arguments| Ok(arguments.integer(0)?.to_string().into())),
    thorough("substring", 2, 3, |arguments| {
        let (text, start) = (arguments.text(0)?, arguments.count(1)?);
        let length = text.chars().count();
        let end = arguments.optional(2, Arguments::count)?.unwrap_or(length);
        if start > end || end > length {
            return Err(format!("{start} to {end} is not within the {length} characters of the string"));
        }
        Ok(text.chars().take(end).skip(start).collect::<String>().into())
    }),
];

fn concatenate(parts: impl IntoIterator<Item = impl AsRef<str>>) -> Outcome {
    let mut text = String::new();
    for part in parts {
        text += part.as_ref();
        if text.len() > MAX_SOURCE_BYTES {
            return Err("the string is longer than the limit of 1 MiB".into());
        }
    }
    Ok(text.into())
}
