//! Tag pairs.

use std::fmt::{self, Write as _};

use crate::text::CURLY_QUOTES;

/// A game's tags, in the order in which they were given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    /// The value of a tag, whose name may be in any case. Of repeated tags the last counts.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().rev().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// Gives a tag a value, in the place of any that it had.
    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        match self.0.iter_mut().rev().find(|(own, _)| own.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = value.into(),
            None => self.push(name, value.into()),
        }
    }

    /// Every name and value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub(crate) fn push(&mut self, name: &str, value: String) {
        self.0.push((name.to_owned(), value));
    }
}

/// A tag as it stands in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RawTag<'a> {
    pub(crate) name: &'a str,
    escaped_value: &'a str,
}

impl<'a> RawTag<'a> {
    /// Reads `[Name "value"]` from the start of a text, and gives what follows. Quotation marks that were left
    /// unescaped are part of the value, which ends at the one before a bracket.
    pub(crate) fn read(text: &'a str) -> Option<(Self, &'a str)> {
        let text = text.strip_prefix('[')?.trim_ascii_start();
        let (name, rest) = text.split_at(text.bytes().position(|byte| !is_in_name(byte.into()))?);
        let rest = Some(rest.trim_ascii_start()).filter(|_| !name.is_empty())?;
        let Some(value) = rest.strip_prefix('"') else {
            return Self::typeset(name, rest.strip_prefix(CURLY_QUOTES)?);
        };
        let (mut is_escaped, mut last_resort) = (false, None);
        for (end, byte) in value.bytes().enumerate().take_while(|&(_, byte)| byte != b'\n') {
            if byte == b'"'
                && let Some(after) = value[end + 1..].trim_ascii_start().strip_prefix(']')
            {
                // Some programs do not escape the backslash that ends a path.
                last_resort = Some((Self { name, escaped_value: &value[..end] }, after));
                if !is_escaped {
                    break;
                }
            }
            is_escaped = byte == b'\\' && !is_escaped;
        }
        last_resort
    }

    fn typeset(name: &'a str, value: &'a str) -> Option<(Self, &'a str)> {
        value.match_indices([']', '\n']).take_while(|&(_, sign)| sign == "]").find_map(|(end, _)| {
            let escaped_value = value[..end].trim_ascii_end().strip_suffix(CURLY_QUOTES)?;
            Some((Self { name, escaped_value }, &value[end + 1..]))
        })
    }

    pub(crate) fn value(self) -> String {
        if !self.escaped_value.as_bytes().contains(&b'\\') {
            return self.escaped_value.to_owned();
        }
        let parts: Vec<String> = self.escaped_value.split(r"\\").map(|part| part.replace("\\\"", "\"")).collect();
        parts.join("\\")
    }
}

fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-' | '+' | '#' | '=' | ':')
}

/// Writes one tag on one line, whatever its name and value hold.
pub(super) fn write_tag(output: &mut fmt::Formatter<'_>, name: &str, value: &str) -> fmt::Result {
    output.write_char('[')?;
    let name = if name.is_empty() { "_" } else { name };
    name.chars().try_for_each(|letter| output.write_char(if is_in_name(letter) { letter } else { '_' }))?;
    output.write_str(" \"")?;
    value.chars().try_for_each(|letter| match letter {
        '"' | '\\' => write!(output, "\\{letter}"),
        _ if letter.is_control() || letter.is_whitespace() => output.write_char(' '),
        _ => output.write_char(letter),
    })?;
    output.write_str("\"]\n")
}
