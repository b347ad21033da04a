//! The tokens of one game's text.

use super::tags::RawTag;
use super::{GameResult, Nag};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Tag(RawTag<'a>),
    /// Anything else in square brackets, or a glyph past the last.
    Aside(&'a str),
    Comment(&'a str),
    UnclosedComment(&'a str),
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
    /// Where the last move number starts and ends.
    number: (usize, usize),
    in_variation: usize,
    has_moves: bool,
}

/// The bytes that end a word.
pub(super) static ENDS_WORD: [bool; 256] = {
    let mut table = byte_table(b"{}()[;$!?*,");
    *table.first_chunk_mut().unwrap() = [true; b' ' as usize + 1];
    table
};

/// A set of bytes as a table, because every byte of every move is looked up.
pub(super) const fn byte_table(mut bytes: &[u8]) -> [bool; 256] {
    let mut table = [false; 256];
    while let [byte, rest @ ..] = bytes {
        (table[*byte as usize], bytes) = (true, rest);
    }
    table
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, next: 0, start: 0, number: (0, 0), in_variation: 0, has_moves: false }
    }

    /// Lets the last token be read again.
    pub(super) fn step_back(&mut self) {
        match self.since(self.start) {
            "(" => self.in_variation -= 1,
            ")" => self.in_variation += 1,
            _ => {}
        }
        self.next = self.start;
    }

    pub(super) fn skip_to(&mut self, offset: usize) {
        self.next = self.next.max(offset);
    }

    /// The text from an offset to the end of the last token.
    pub(super) fn since(&self, offset: usize) -> &'a str {
        &self.text[offset..self.next]
    }

    pub(super) fn has_numbers(&self) -> bool {
        self.number.1 > 0
    }

    /// The offset of the last token, or of the move number just before it.
    pub(super) fn numbered_start(&self) -> usize {
        let gap = self.text.get(self.number.1..self.start).filter(|_| self.has_numbers());
        if gap.is_some_and(|gap| gap.trim_start_matches(['.', '…', ' ', '\t', '\n']).is_empty()) {
            self.number.0
        } else {
            self.start
        }
    }

    /// Whether the last token stands after the number of a move or touches it, as in `∆Nf3`.
    pub(super) fn leads_move(&self) -> bool {
        self.numbered_start() < self.start || self.text[self.next..].starts_with(char::is_alphanumeric)
    }

    /// The last word of the text outside comments, and its offset. It may be all of `phrase`, or come before a `*`.
    pub(super) fn last_word(&self, phrase: &str) -> (usize, &'a str) {
        let mut text = self.text.trim_ascii_end();
        while let Some((before, _)) = match text.strip_suffix('}') {
            Some(text) => text.rsplit_once('{'),
            None => text.rsplit_once([';', '\n', '}', ']']).filter(|(before, _)| text[before.len()..].starts_with(';')),
        } {
            text = before.trim_ascii_end();
        }
        text = text.strip_suffix(" *").filter(|text| text.ends_with("0-0")).unwrap_or(text);
        let end = text.strip_suffix(phrase).filter(|_| phrase.contains(' ')).unwrap_or(text).len();
        let start = text[..end]
            .bytes()
            .rposition(|byte| matches!(byte, 0..=b' ' | b'}' | b']' | b')'))
            .map_or(0, |end| end + 1);
        (start, &text[start..])
    }

    /// The text from the last token on.
    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.start..]
    }

    /// Extends the current token for as long as its bytes are `wanted`.
    #[inline]
    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a str {
        while self.text.as_bytes().get(self.next).is_some_and(|&byte| wanted(byte)) {
            self.next += 1;
        }
        self.since(self.start)
    }

    fn tag(&mut self) -> Token<'a> {
        if let Some((tag, rest)) = RawTag::read(self.rest(), !self.has_moves) {
            self.next = self.text.len() - rest.len();
            return Token::Tag(tag);
        }
        self.sign().unwrap_or_else(|| {
            self.take_while(|byte| !matches!(byte, b']' | b'[' | b'\n'));
            self.next += usize::from(self.text[self.next..].starts_with(']'));
            Token::Aside(self.since(self.start))
        })
    }

    /// The standard's comments do not nest, but a brace that would be left over shows that this one does.
    fn comment(&mut self) -> Token<'a> {
        let rest = &self.text[self.next..];
        let Some(mut end) = memchr::memchr(b'}', rest.as_bytes()) else {
            let (offset, word) = self.last_word("");
            self.next =
                if offset > self.start && GameResult::from_text(word).is_some() { offset } else { self.text.len() };
            return Token::UnclosedComment(self.since(self.start + 1));
        };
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
    fn word(&mut self) -> Option<Token<'a>> {
        let mut word = self.take_while(|byte| !ENDS_WORD[usize::from(byte)]);
        self.has_moves = true;
        if let [b'(', b'A'..=b'Z', b')', ..] = self.text.as_bytes()[self.next..]
            && matches!(word.as_bytes(), [b'a'..=b'h', .., b'1' | b'8'])
        {
            self.next += "(Q)".len();
            word = self.take_while(|byte| !ENDS_WORD[usize::from(byte)]);
        }
        if let [.., b'a'..=b'h', b'1'..=b'8'] | [.., b'1'..=b'8', b'+'] | b"O-O" = word.as_bytes() {
            return Some(Token::Word(word));
        }
        match word {
            "e.p." | "e.p" | "ep" | "e.p.+" | "+" | "++" | "#" | "†" | "‡" | "ch" | "mate" | "checkmate" => None,
            "--" | "Z0" | "0000" | "@@@@" | "<>" | "null" | "pass" => Some(Token::NullMove),
            _ if word.bytes().all(|byte| byte.is_ascii_digit()) && !matches!(word, "00" | "000") => {
                // Some write `1) e4`.
                self.next += usize::from(self.in_variation == 0 && self.text[self.next..].starts_with(')'));
                self.number = (self.start, self.next);
                None
            }
            _ => Some(Nag::from_text(word).map_or_else(|| self.without_signs(word), Token::Nag)),
        }
    }

    /// Leaves the signs that touch a move, as in `Nf3+=`, to be the next tokens.
    fn without_signs(&mut self, mut word: &'a str) -> Token<'a> {
        while let length @ 1.. = Nag::length_at_end(word) {
            word = &word[..word.len() - length];
        }
        self.next = self.start + word.len();
        // A full stop may end the sentence.
        Token::Word(
            word.strip_suffix('.')
                .filter(|word| word.ends_with(|last| matches!(last, '1'..='8' | '#')))
                .unwrap_or(word),
        )
    }

    /// A glyph may stand in parentheses, as in `(!)`.
    fn parenthesis(&mut self) -> Token<'a> {
        let length = self.rest().bytes().take(6).position(|byte| byte == b')');
        let glyph =
            length.and_then(|end| Nag::from_text(&self.rest()[1..end]).or(Nag::from_text(&self.rest()[..=end])));
        self.next += glyph.and(length).unwrap_or(0);
        self.in_variation += usize::from(glyph.is_none());
        glyph.map_or(Token::Open, Token::Nag)
    }

    fn sign(&mut self) -> Option<Token<'a>> {
        let (nag, length) = Nag::at_start(self.rest())?;
        self.next = self.start + length;
        Some(Token::Nag(nag))
    }

    fn result(&mut self) -> Option<Token<'a>> {
        let (result, length) = GameResult::at_start(self.rest())?;
        self.next = self.start + length;
        Some(Token::Result(result))
    }

    #[inline]
    fn number(&mut self) -> Option<Token<'a>> {
        let digits = self.take_while(|byte| byte.is_ascii_digit());
        let rest = &self.text.as_bytes()[self.next..];
        if (rest.starts_with(b".") && digits != "0") || rest.starts_with("…".as_bytes()) {
            (self.number, self.has_moves) = ((self.start, self.next), true);
            return None;
        }
        self.result().or_else(|| self.word())
    }

    fn glyph(&mut self, wanted: impl Fn(u8) -> bool) -> Token<'a> {
        let text = self.take_while(wanted);
        // `!!!` says no more than `!!`.
        let sign = if text.starts_with('$') { text } else { &text[..text.len().min(2)] };
        Nag::from_text(sign).map_or(Token::Aside(text), Token::Nag)
    }

    fn other(&mut self) -> Option<Token<'a>> {
        let letter = self.text[self.start..].chars().next()?;
        self.next = self.start + letter.len_utf8();
        match letter {
            '…' => None,
            '@' if self.text[self.start..].starts_with("@@@@") => self.word(),
            _ => self.result().or_else(|| self.sign()).or_else(|| self.word()),
        }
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
                b'a'..=b'z' | b'A'..=b'Z' => self.word(),
                b'0'..=b'9' => self.number(),
                b'[' => Some(self.tag()),
                b'{' => Some(self.comment()),
                b';' => Some(Token::Comment(&self.take_while(|byte| byte != b'\n')[1..])),
                b'%' if self.start == 0 || self.text.as_bytes()[self.start - 1] == b'\n' => {
                    self.take_while(|byte| byte != b'\n');
                    None
                }
                b'(' => Some(self.parenthesis()),
                b'}' => Some(Token::Aside("}")),
                b')' => {
                    self.in_variation = self.in_variation.saturating_sub(1);
                    Some(Token::Close)
                }
                b'*' => Some(Token::Result(GameResult::Unknown)),
                b'$' => Some(self.glyph(|byte| byte.is_ascii_digit())),
                b'!' | b'?' => Some(self.glyph(|byte| matches!(byte, b'!' | b'?'))),
                _ => self.other(),
            };
            if token.is_some() {
                return token;
            }
        }
    }
}
