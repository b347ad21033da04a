//! The tokens of one game's text.

use super::tags::RawTag;
use super::{GameResult, Nag};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Tag(RawTag<'a>),
    BadTag,
    Comment(&'a str),
    UnclosedComment,
    Open,
    Close,
    Nag(Nag),
    Result(GameResult),
    NullMove,
    /// A move, or else a mistake.
    Word(&'a str),
}

/// Yields tokens, and passes over blanks, move numbers and escaped lines.
pub(super) struct Lexer<'a> {
    text: &'a str,
    next: usize,
    /// The offset of the last token.
    pub(super) start: usize,
}

/// The bytes that end a word, as a table because every byte of every move is looked up.
pub(super) static ENDS_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] =
            matches!(byte as u8, 0..=b' ' | b'{' | b'}' | b'(' | b')' | b'[' | b';' | b'$' | b'!' | b'?' | b'*' | b',');
        byte += 1;
    }
    table
};

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, next: 0, start: 0 }
    }

    /// Lets the last token be read again.
    pub(super) fn step_back(&mut self) {
        self.next = self.start;
    }

    /// Extends the current token for as long as its bytes are `wanted`.
    #[inline]
    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a str {
        while self.text.as_bytes().get(self.next).is_some_and(|&byte| wanted(byte)) {
            self.next += 1;
        }
        &self.text[self.start..self.next]
    }

    fn tag(&mut self) -> Token<'a> {
        let Some((tag, rest)) = RawTag::read(&self.text[self.start..]) else { return Token::BadTag };
        self.next = self.text.len() - rest.len();
        Token::Tag(tag)
    }

    /// The standard's comments do not nest, but a brace that would be left over shows that this one does.
    fn comment(&mut self) -> Token<'a> {
        let rest = &self.text[self.next..];
        let Some(mut end) = memchr::memchr(b'}', rest.as_bytes()) else { return Token::UnclosedComment };
        for _ in memchr::memchr_iter(b'{', &rest.as_bytes()[..end]) {
            match memchr::memchr2(b'{', b'}', &rest.as_bytes()[end + 1..]).map(|gap| end + 1 + gap) {
                Some(brace) if rest.as_bytes()[brace] == b'}' => end = brace,
                _ => break,
            }
        }
        self.next += end + 1;
        Token::Comment(&rest[..end])
    }

    #[inline]
    fn word(&mut self) -> &'a str {
        self.take_while(|byte| !ENDS_WORD[usize::from(byte)])
    }

    #[inline]
    fn move_word(&mut self) -> Option<Token<'a>> {
        let word = self.word();
        if let [b'(', b'Q' | b'R' | b'B' | b'N', b')', ..] = self.text.as_bytes()[self.next..] {
            self.next += "(Q)".len();
            let word = self.word();
            return Some(self.without_sign(word));
        }
        (!matches!(word, "e.p." | "ep" | "e.p.+")).then(|| self.without_sign(word))
    }

    /// Leaves a sign that touches its move, as in `Nf3+=`, to be the next token.
    #[inline]
    fn without_sign(&mut self, word: &'a str) -> Token<'a> {
        if word.as_bytes().last().is_some_and(u8::is_ascii_alphanumeric) {
            return Token::Word(word);
        }
        self.next -= Nag::length_at_end(word);
        Token::Word(&self.text[self.start..self.next])
    }

    /// Whatever starts with a digit or a sign.
    fn other_word(&mut self) -> Option<Token<'a>> {
        let word = self.word();
        Some(match word {
            "--" | "Z0" | "0000" | "@@@@" => Token::NullMove,
            "+" | "#" | "N" | "TN" => return None,
            _ if word.bytes().all(|byte| byte.is_ascii_digit()) && !matches!(word, "00" | "000") => return None,
            _ => (GameResult::from_text(word).map(Token::Result))
                .or_else(|| Nag::from_text(word).map(Token::Nag))
                .unwrap_or_else(|| self.without_sign(word)),
        })
    }

    #[inline]
    fn number(&mut self) -> Option<Token<'a>> {
        self.take_while(|byte| byte.is_ascii_digit());
        let rest = &self.text.as_bytes()[self.next..];
        if rest.starts_with(b".") || rest.starts_with("…".as_bytes()) { None } else { self.other_word() }
    }

    fn glyph(&mut self, wanted: impl Fn(u8) -> bool) -> Token<'a> {
        let text = self.take_while(wanted);
        // `!!!` says no more than `!!`.
        let sign = if text.starts_with('$') { text } else { &text[..text.len().min(2)] };
        Nag::from_text(sign).map_or(Token::Word(text), Token::Nag)
    }

    fn beyond_ascii(&mut self) -> Option<Token<'a>> {
        let letter = self.text[self.start..].chars().next()?;
        self.next = self.start + letter.len_utf8();
        if letter == '…' { None } else { self.other_word() }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    #[inline]
    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            self.start = self.next;
            let &byte = self.text.as_bytes().get(self.start)?;
            self.next += 1;
            let token = match byte {
                0..=b' ' | b'.' | b',' => None,
                b'a'..=b'z' | b'A'..=b'M' | b'O'..=b'S' => self.move_word(),
                b'N' if self.text.as_bytes().get(self.next).is_some_and(u8::is_ascii_graphic) => self.move_word(),
                b'0'..=b'9' => self.number(),
                b'[' => Some(self.tag()),
                b'{' => Some(self.comment()),
                b';' => Some(Token::Comment(&self.take_while(|byte| byte != b'\n')[1..])),
                b'%' if self.start == 0 || self.text.as_bytes()[self.start - 1] == b'\n' => {
                    self.take_while(|byte| byte != b'\n');
                    None
                }
                b'(' => Some(Token::Open),
                b')' => Some(Token::Close),
                b'*' => Some(Token::Result(GameResult::Unknown)),
                b'$' => Some(self.glyph(|byte| byte.is_ascii_digit())),
                b'!' | b'?' => Some(self.glyph(|byte| matches!(byte, b'!' | b'?'))),
                0x80.. => self.beyond_ascii(),
                _ => self.other_word(),
            };
            if token.is_some() {
                return token;
            }
        }
    }
}
