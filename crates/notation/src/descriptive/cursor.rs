//! A place in a text, with the small steps that a grammar is made of.

/// The text that is still to be read. Letters match in either case.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a>(pub(super) &'a str);

impl Cursor<'_> {
    /// Moves on only if `read` succeeds.
    pub(super) fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut trial = *self;
        read(&mut trial).inspect(|_| *self = trial)
    }

    /// The same after one optional blank. A tab or a wider gap parts two moves.
    pub(super) fn after_gap<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.attempt(|cursor| {
            cursor.any(&[" ", "\n"]);
            read(cursor)
        })
    }

    pub(super) fn take(&mut self, word: &str) -> Option<()> {
        let (head, rest) = self.0.split_at_checked(word.len())?;
        head.eq_ignore_ascii_case(word).then(|| self.0 = rest)
    }

    pub(super) fn letter(&mut self) -> Option<char> {
        let mut letters = self.0.chars();
        letters.next().inspect(|_| self.0 = letters.as_str())
    }

    pub(super) fn any(&mut self, words: &[&str]) -> Option<()> {
        words.iter().find_map(|word| self.take(word))
    }

    /// One of `words` as a whole word, after an optional blank.
    pub(super) fn word(&mut self, words: &[&str]) -> Option<()> {
        words.iter().find_map(|word| self.after_gap(|cursor| cursor.take(word).filter(|()| cursor.is_at_boundary())))
    }

    pub(super) fn skip_blanks(&mut self) {
        self.0 = self.0.trim_ascii_start();
    }

    pub(super) fn is_at_boundary(self) -> bool {
        !self.0.starts_with(char::is_alphanumeric)
    }
}
