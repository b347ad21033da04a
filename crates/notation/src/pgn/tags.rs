//! Tag pairs.

use std::borrow::Cow;
use std::fmt::{self, Write as _};

use lossage_core::Color;

use lossage_core::Position;

use crate::text::CURLY_QUOTES;

/// Outside a game's other tags, only these are taken for tags without their quotation marks.
const WELL_KNOWN: [&str; 16] = [
    "Event",
    "Site",
    "Date",
    "Round",
    "White",
    "Black",
    "Result",
    "FEN",
    "SetUp",
    "Variant",
    "WhiteElo",
    "BlackElo",
    "ECO",
    "Opening",
    "Annotator",
    "TimeControl",
];

/// A game's tags, in the order in which they were given.
///
/// ```
/// let mut game: lossage_notation::pgn::PgnGame = "[WhiteElo 1500]\n1. e4 *".parse()?;
/// game.tags.set("Annotator", "me");
/// assert_eq!(game.tags.get("whiteelo"), Some("1500"));
/// assert!(game.to_string().contains("[Result \"*\"]\n[Annotator \"me\"]\n[WhiteElo \"1500\"]"));
/// # Ok::<(), lossage_notation::InputError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(Cow<'static, str>, String)>);

impl Tags {
    /// The value of a tag, whose name may be in any case. Of repeated tags the last counts.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().rev().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// What a tag says, without the question marks that stand for what is not known.
    pub fn known(&self, name: &str) -> Option<&str> {
        let value = self.get(name)?.trim().trim_end_matches(".??");
        Some(value).filter(|value| !value.chars().all(|letter| matches!(letter, '?' | '-' | '.')))
    }

    /// A side's rating.
    pub fn rating(&self, side: Color) -> Option<u16> {
        self.get(&format!("{side}Elo"))?.trim().parse().ok().filter(|&rating| rating > 0)
    }

    /// The numbers of the date and the time, as far as they are known. Games sort by them.
    ///
    /// ```
    /// let game: lossage_notation::pgn::PgnGame = "[Date \"2024.3.09\"] [UTCTime \"18:05:00\"] 1. e4 *".parse()?;
    /// assert_eq!(game.tags.moment(), [2024, 3, 9, 18, 5, 0]);
    /// # Ok::<(), lossage_notation::InputError>(())
    /// ```
    pub fn moment(&self) -> Vec<u16> {
        let parts = [["UTCDate", "Date"], ["UTCTime", "Time"]].into_iter();
        let texts = parts.map_while(|names| names.into_iter().find_map(|name| self.known(name)));
        texts.flat_map(|text| text.split(['.', '-', '/', ':'])).map_while(|number| number.parse().ok()).collect()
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
        self.0.iter().map(|(name, value)| (name.as_ref(), value.as_str()))
    }

    pub(crate) fn push(&mut self, name: &str, value: String) {
        let known = WELL_KNOWN.into_iter().find(|&known| known == name);
        self.0.push((known.map_or_else(|| name.to_owned().into(), Cow::Borrowed), value));
    }
}

/// A tag as it stands in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RawTag<'a> {
    pub(crate) name: &'a str,
    escaped_value: &'a str,
}

impl<'a> RawTag<'a> {
    /// Reads `[Name "value"]` from the start of a text, and gives what follows. Quotation marks or the last bracket may
    /// be missing where it is evidently a tag.
    pub(crate) fn read(text: &'a str, is_among_tags: bool) -> Option<(Self, &'a str)> {
        let text = text.strip_prefix('[')?.trim_start_matches([' ', '\t']);
        let (name, rest) = text.split_at(text.bytes().position(|byte| !is_in_name(byte.into())).unwrap_or(text.len()));
        let rest = Some(rest.trim_start_matches([' ', '\t', '='])).filter(|_| !name.is_empty())?;
        let name = Some(name.trim_end_matches([':', '='])).filter(|name| !name.is_empty()).unwrap_or(name);
        if let Some(tag) = rest.strip_prefix('"').and_then(|value| Self::quoted(name, value)) {
            return Some(tag);
        }
        // As in `[White Elo "1500"]`.
        if let Some((word, _)) = rest[..rest.floor_char_boundary(20)].split_once(" \"")
            && let Some(&joined) = WELL_KNOWN.iter().find(|known| known.strip_prefix(name) == Some(word))
            && let Some(tag) = Self::quoted(joined, &rest[word.len() + 2..])
        {
            return Some(tag);
        }
        let is_quote = |sign| matches!(sign, '"' | '\'' | '‘' | '’') || CURLY_QUOTES.contains(&sign);
        // The value ends at the bracket that closes the tag, or else at a comment or the end of the line.
        let (line, mut depth) = (rest[..rest.floor_char_boundary(1024)].split(['\n', '{']).next()?, 1);
        let end = line.bytes().position(|byte| {
            depth += i32::from(byte == b'[') - i32::from(byte == b']');
            depth == 0
        });
        let end = end.or(line.rfind(']'));
        let value = line[..end.unwrap_or(line.len())].trim();
        let escaped_value = match value.strip_prefix(is_quote) {
            Some(inner) => inner.strip_suffix(is_quote).unwrap_or(inner),
            None => value.strip_suffix('"').filter(|inner| !inner.contains('"')).unwrap_or(value),
        };
        let tag = Self { name, escaped_value };
        let is_remark =
            value.is_empty() || ["resign", "win", "to ", "has ", "is "].iter().any(|verb| value.starts_with(verb));
        let is_evident =
            (value.starts_with(is_quote) && !value.starts_with('\'')) || (tag.well_known().is_some() && !is_remark);
        ((is_among_tags || is_evident) && name.starts_with(char::is_alphabetic))
            .then(|| (tag, &rest[end.map_or(line.len(), |end| end + 1)..]))
    }

    /// Quotation marks that were left unescaped are part of the value, which ends at the one before a bracket.
    fn quoted(name: &'a str, value: &'a str) -> Option<(Self, &'a str)> {
        // Without a limit, a line of unclosed tags would take quadratic time.
        const MOST_UNESCAPED: usize = 64;
        let (mut is_escaped, mut last_resort, mut unescaped) = (false, None, 0);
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
            if byte == b'"' && !is_escaped {
                let before_name = value[..end].trim_end().trim_end_matches(is_in_name);
                let is_next_tags = before_name.strip_suffix('[').is_some_and(|before| before.trim_end().ends_with(']'));
                unescaped += 1;
                if is_next_tags || unescaped > MOST_UNESCAPED {
                    return None;
                }
            }
            is_escaped = byte == b'\\' && !is_escaped;
        }
        last_resort
    }

    /// Its place among the tags that every program knows.
    pub(super) fn well_known(self) -> Option<usize> {
        WELL_KNOWN.iter().position(|name| name.eq_ignore_ascii_case(self.name))
    }

    /// Control characters become blanks, since a value goes on to terminals, pages and JSON.
    pub(crate) fn value(self) -> String {
        if self.escaped_value.bytes().all(is_plain) {
            return self.escaped_value.to_owned();
        }
        let parts: Vec<String> = self.escaped_value.split(r"\\").map(|part| part.replace("\\\"", "\"")).collect();
        parts.join("\\").replace(char::is_control, " ")
    }
}

/// The tag that a line stands for if it is a FEN, perhaps after that word.
pub(crate) fn bare_fen_as_tag(line: &str) -> Option<String> {
    let fen = line.strip_prefix("FEN").unwrap_or(line).trim_matches([' ', '\t', ':', '"', ']']);
    (fen.contains('/') && fen.parse::<Position>().is_ok()).then(|| format!("[FEN \"{fen}\"]"))
}

fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-' | '+' | '#' | '=' | ':')
}

fn is_plain(byte: u8) -> bool {
    matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\')
}

/// Writes one tag on one line, whatever its name and value hold.
pub(super) fn write_tag(output: &mut fmt::Formatter<'_>, name: &str, value: &str) -> fmt::Result {
    if !name.is_empty() && name.chars().all(is_in_name) && value.bytes().all(is_plain) {
        return ["[", name, " \"", value, "\"]\n"].into_iter().try_for_each(|part| output.write_str(part));
    }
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
