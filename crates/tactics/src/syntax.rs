//! The reader of the parenthesised text that ChessLisp and patterns are written in.

use std::iter::Peekable;
use std::path::Path;
use std::str::Chars;

use lossage_notation::{InputError, TextReader};

use crate::source_error::{Place, SourceError};

pub(crate) const MAX_NESTING: usize = 256;
pub(crate) const MAX_SOURCE_BYTES: usize = 1 << 20;
const TOO_LONG: &str = "the text is longer than the limit of 1 MiB";

/// One atom or list, as it was written.
#[derive(Clone, Debug)]
pub(crate) struct Datum {
    pub(crate) form: Form,
    pub(crate) place: Place,
}

#[derive(Clone, Debug)]
pub(crate) enum Form {
    Integer(i64),
    Text(String),
    Name(String),
    List(Vec<Datum>),
}

impl Datum {
    pub(crate) fn error(&self, message: impl Into<String>) -> SourceError {
        self.place.error(message)
    }

    pub(crate) fn name(&self) -> Option<&str> {
        if let Form::Name(name) = &self.form { Some(name) } else { None }
    }

    pub(crate) fn list(&self) -> Option<&[Self]> {
        if let Form::List(items) = &self.form { Some(items) } else { None }
    }

    /// The name that heads a list, in lower case, and the items after it.
    pub(crate) fn call(&self) -> Option<(String, &[Self])> {
        let (head, rest) = self.list()?.split_first()?;
        Some((head.name()?.to_lowercase(), rest))
    }
}

/// The text of a file of ChessLisp or patterns, in any encoding. `-` is standard input.
///
/// # Errors
/// The file cannot be read, or is longer than 1 MiB.
pub fn read_source(path: &Path) -> Result<String, InputError> {
    let (mut reader, mut text) = (TextReader::open(path)?, String::new());
    while let Some(line) = reader.next_line()? {
        text.extend([line, "\n"]);
        if text.len() > MAX_SOURCE_BYTES {
            return Err(reader.error(TOO_LONG));
        }
    }
    Ok(text)
}

/// Reads every datum of a text that begins at `start`.
pub(crate) fn read(text: &str, start: Place) -> Result<Vec<Datum>, SourceError> {
    if text.len() > MAX_SOURCE_BYTES {
        return Err(start.error(TOO_LONG));
    }
    let mut reader = Reader { characters: text.chars().peekable(), place: start };
    let mut data = Vec::new();
    while reader.peek_past_blanks().is_some() {
        data.push(reader.datum(0)?);
    }
    Ok(data)
}

struct Reader<'a> {
    characters: Peekable<Chars<'a>>,
    place: Place,
}

impl Reader<'_> {
    fn take_if(&mut self, wanted: impl Fn(char) -> bool) -> Option<char> {
        let character = self.characters.next_if(|&character| wanted(character))?;
        let Place { line, column, .. } = self.place;
        (self.place.line, self.place.column) = if character == '\n' { (line + 1, 1) } else { (line, column + 1) };
        Some(character)
    }

    fn take(&mut self) -> Option<char> {
        self.take_if(|_| true)
    }

    fn peek_past_blanks(&mut self) -> Option<char> {
        while let Some(blank) = self.take_if(|next| next.is_whitespace() || matches!(next, ';' | '\u{feff}')) {
            while blank == ';' && self.take_if(|next| !matches!(next, '\n' | '\r')).is_some() {}
        }
        self.characters.peek().copied()
    }

    fn datum(&mut self, depth: usize) -> Result<Datum, SourceError> {
        let place = self.place.clone();
        let form = match self.take() {
            Some('(' | '\'') if depth >= MAX_NESTING => {
                return Err(place.error(format!("parentheses nest deeper than the limit of {MAX_NESTING}")));
            }
            Some('(') => Form::List(self.items(&place, depth + 1)?),
            Some('\'') if self.peek_past_blanks().is_some() => {
                let quote = Datum { form: Form::Name("quote".into()), place: place.clone() };
                Form::List(vec![quote, self.datum(depth + 1)?])
            }
            Some('\'') | None => return Err(place.unfinished("nothing follows this quote")),
            Some(')') => return Err(place.error("this parenthesis closes nothing")),
            Some('"') => Form::Text(self.text(&place)?),
            Some('“' | '”' | '„' | '‘' | '’') => {
                return Err(place.error("this quotation mark is a curly one; type \" or ' in its place"));
            }
            Some(first) => self.atom(first, &place)?,
        };
        Ok(Datum { form, place })
    }

    fn items(&mut self, opening: &Place, depth: usize) -> Result<Vec<Datum>, SourceError> {
        let mut items = Vec::new();
        while self.peek_past_blanks().ok_or_else(|| opening.unfinished("this parenthesis is never closed"))? != ')' {
            items.push(self.datum(depth)?);
        }
        self.take();
        Ok(items)
    }

    fn text(&mut self, opening: &Place) -> Result<String, SourceError> {
        let mut text = String::new();
        loop {
            match self.take().ok_or_else(|| opening.unfinished("this string is never closed"))? {
                '"' => return Ok(text),
                '\\' => text.push(match self.take_if(|next| matches!(next, 'n' | 't' | '"' | '\\')) {
                    Some('n') => '\n',
                    Some('t') => '\t',
                    Some(itself) => itself,
                    None => '\\',
                }),
                '\r' => {}
                character => text.push(character),
            }
        }
    }

    fn atom(&mut self, first: char, place: &Place) -> Result<Form, SourceError> {
        let mut word = String::from(first);
        word.extend(std::iter::from_fn(|| self.take_if(|next| !next.is_whitespace() && !"()'\";".contains(next))));
        let digits = word.strip_prefix(['+', '-']).unwrap_or(&word);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Ok(Form::Name(word));
        }
        word.parse().map(Form::Integer).map_err(|_| place.error("this number does not fit in 64 bits"))
    }
}
