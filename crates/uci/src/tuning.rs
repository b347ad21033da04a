//! The search's parameters as options. Only a tuning build has any.

use lossage_core::unstable::Parameter;
use lossage_engine::{Kind, OptionError, excerpt};

pub(crate) fn kind(parameter: &Parameter) -> Kind {
    Kind::Number { default: parameter.default, min: *parameter.limits().start(), max: *parameter.limits().end() }
}

/// None if no parameter has this name.
pub(crate) fn set(name: &str, text: &str) -> Option<Result<(), OptionError>> {
    let parameter = Parameter::all().iter().find(|parameter| parameter.name.eq_ignore_ascii_case(name))?;
    let refusal = || OptionError::BadValue { name: parameter.name, kind: kind(parameter), text: excerpt(text) };
    Some(text.trim().parse().is_ok_and(|value| parameter.set(value)).then_some(()).ok_or_else(refusal))
}
