//! The types of options, and their values as text.

use std::fmt;
use std::path::PathBuf;

/// The type of an option. It displays as what the option takes, such as `true or false`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the fields are what they say")]
#[non_exhaustive]
pub enum Kind {
    /// On or off.
    Switch { default: bool },
    /// A whole number within a range that includes its ends.
    Number { default: i32, min: i32, max: i32 },
    /// The name of a file, or none, which is the default.
    File,
    /// An action, which has no value.
    Button,
}

/// The value of an option, of the matching [`Kind`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "see `Kind`")]
#[non_exhaustive]
pub enum Value {
    Switch(bool),
    Number(i32),
    File(Option<PathBuf>),
    Button,
}

impl Kind {
    pub(super) fn default_value(self) -> Value {
        match self {
            Self::Switch { default } => Value::Switch(default),
            Self::Number { default, .. } => Value::Number(default),
            Self::File => Value::File(None),
            Self::Button => Value::Button,
        }
    }

    pub(super) fn parse(self, text: &str) -> Option<Value> {
        let text = text.trim();
        match self {
            Self::Switch { .. } => match text.to_ascii_lowercase().as_str() {
                "true" | "on" | "yes" | "1" => Some(Value::Switch(true)),
                "false" | "off" | "no" | "0" => Some(Value::Switch(false)),
                _ => None,
            },
            Self::Number { min, max, .. } => {
                text.parse().ok().filter(|number| (min..=max).contains(number)).map(Value::Number)
            }
            Self::File => {
                // Windows puts quotes around a path that is copied.
                let path = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text);
                Some(Value::File((!matches!(path, "" | "<empty>")).then(|| path.into())))
            }
            Self::Button => Some(Value::Button),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Switch { .. } => formatter.write_str("true or false"),
            Self::Number { min, max, .. } => write!(formatter, "a whole number from {min} to {max}"),
            Self::File => formatter.write_str("the name of a file"),
            Self::Button => formatter.write_str("no value"),
        }
    }
}

/// The text that would set this value: nothing for a button, or where there is no file.
impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Switch(on) => on.fmt(formatter),
            Self::Number(number) => number.fmt(formatter),
            Self::File(Some(path)) => path.display().fmt(formatter),
            Self::File(None) | Self::Button => formatter.pad(""),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_read_as_interfaces_write_them() {
        let (switch, number) = (Kind::Switch { default: false }, Kind::Number { default: 0, min: -1, max: 64 });
        assert_eq!(switch.parse("True"), Some(Value::Switch(true)));
        assert_eq!(switch.parse("0"), Some(Value::Switch(false)));
        assert_eq!(number.parse("64 "), Some(Value::Number(64)));
        assert_eq!(Kind::File.parse("<empty>"), Some(Value::File(None)));
        assert_eq!(Kind::File.parse("\"my  net\""), Some(Value::File(Some("my  net".into()))));
        for text in ["", "65", "-2", "1.5", "99999999999999999999", "many"] {
            assert_eq!((switch.parse(text), number.parse(text)), (None, None), "{text}");
        }
    }
}
