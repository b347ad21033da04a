//! The shapes of a descriptive move, with or without blanks inside it.

use arrayvec::ArrayVec;
use lossage_core::{PieceKind, Rank};

use super::phrase::{Action, Check, FileName, Man, Phrase, Place, Wing};

/// `KBP` is the longest name.
type Names = ArrayVec<PieceKind, 3>;

const STEP_LINKS: [&str; 7] = ["--", "-", "–", "—", "−", "‐", "to"];
const CAPTURE_LINKS: [&str; 6] = ["x", "*", "×", ":", "takes", "tks"];
const CIRCLES: [&str; 2] = ["o", "0"];
const CHECK_KINDS: [&str; 6] = ["discovered", "disc", "dis", "double", "dble", "dbl"];

/// The phrases that a text may begin with, each with its length, the longest first. There are several where a blank
/// may be inside a move or between two, as in `Q x Q R P x Q`.
pub(super) fn phrases(text: &str) -> ArrayVec<(Phrase, usize), 3> {
    let mut found = ArrayVec::new();
    let mut finish = |action, mut cursor: Cursor| {
        let phrase = cursor.suffixes(Phrase::new(action));
        if cursor.is_at_boundary() {
            found.push((phrase, text.len() - cursor.0.len()));
        }
    };
    let mut cursor = Cursor(text);
    if let Some(action) = cursor.attempt(Cursor::castling_or_pass) {
        finish(action, cursor);
    } else if let Some(man) = cursor.mover() {
        cursor.skip_blanks();
        let Some(captures) = cursor.link() else { return found };
        for most in (1..=3).rev() {
            let mut rest = cursor;
            let names = rest.names(most);
            let action = match captures {
                _ if names.len() < most => None,
                true => rest.victim(&names, man).map(|victim| Action::Take(man, victim)),
                false => rest.destination(&names).map(|place| Action::Go(man, place)),
            };
            if let Some(action) = action {
                finish(action, rest);
            }
        }
    }
    found
}

/// Whether a text begins as a move does, with a man and a sign.
pub(super) fn begins_like_move(text: &str) -> bool {
    let mut cursor = Cursor(text);
    text.starts_with(|letter: char| letter.is_ascii_uppercase()) && cursor.mover().is_some() && {
        cursor.skip_blanks();
        !cursor.0.starts_with(['t', ':']) && cursor.link().is_some()
    }
}

impl Cursor<'_> {
    fn castling_or_pass(&mut self) -> Option<Action> {
        if self.take(Phrase::PASS).is_some() {
            return Some(Action::Pass);
        }
        if self.any(&["castles", "castle"]).is_some() {
            return Some(Action::Castle(self.after_gap(Self::castling_wing)));
        }
        let next_circle = |cursor: &mut Self| {
            cursor.any(&STEP_LINKS)?;
            cursor.after_gap(|cursor| cursor.any(&CIRCLES))
        };
        self.any(&CIRCLES)?;
        self.after_gap(next_circle)?;
        Some(Action::Castle(Some(self.after_gap(next_circle).map_or(Wing::Kingside, |()| Wing::Queenside))))
    }

    /// `KR`, `(Q)`, `K side`, `queen's side`, `long`.
    fn castling_wing(&mut self) -> Option<Wing> {
        let is_bracketed = self.take("(").is_some();
        let wing = (self.any(&["king", "k", "short"]).map(|()| Wing::Kingside))
            .or_else(|| self.any(&["queen", "q", "long"]).map(|()| Wing::Queenside))?;
        self.take("'s");
        let is_whole = self.word(&["r", "side", "-side"]).is_some();
        if is_bracketed {
            self.take(")")?;
        }
        // In `Castles K R - K 1` the letters begin the reply.
        let mut longer = *self;
        longer.after_gap(Self::name);
        let is_reply = self.goes_on_as_move() || (!is_whole && longer.goes_on_as_move());
        (self.is_at_boundary() && (is_bracketed || !is_reply)).then_some(wing)
    }

    fn name(&mut self) -> Option<PieceKind> {
        let letter = self.take("kt").map(|()| 'N').or_else(|| self.letter())?;
        let kind = PieceKind::from_letter(letter)?;
        self.any(&["'s", "’s"]);
        Some(kind)
    }

    fn names(&mut self, most: usize) -> Names {
        let mut names = Names::from_iter(self.attempt(Self::name));
        while (1..most).contains(&names.len()) {
            let Some(name) = self.after_gap(Self::name) else { break };
            names.push(name);
        }
        names
    }

    /// Whether the link is a capture's.
    fn link(&mut self) -> Option<bool> {
        let captures = self.any(&CAPTURE_LINKS).map(|()| true).or_else(|| self.any(&STEP_LINKS).map(|()| false))?;
        self.skip_blanks();
        Some(captures)
    }

    /// Whether the names before this point must be those of the next move's man.
    fn goes_on_as_move(mut self) -> bool {
        self.after_gap(Self::place);
        self.skip_blanks();
        self.link().is_some() && self.name().is_some()
    }

    fn mover(&mut self) -> Option<Man> {
        let man = man_named(&self.names(3))?;
        let bare_rank = |cursor: &mut Self| cursor.rank().map(|rank| Place { file: None, rank: Some(rank) });
        let place = self.after_gap(Self::place).or_else(|| self.attempt(bare_rank));
        Some(Man { place: place.unwrap_or_default(), ..man })
    }

    fn victim(&mut self, names: &[PieceKind], captor: Man) -> Option<Man> {
        let man = man_named(names).filter(|_| !self.goes_on_as_move())?;
        // The letter in `PxR(Q)` is a promotion, not a file.
        let may_promote = captor.kind == PieceKind::Pawn && man.kind != PieceKind::Pawn;
        let place = self.after_gap(|cursor| cursor.place().filter(|place| place.rank.is_some() || !may_promote));
        Some(Man { place: place.unwrap_or_default(), ..man })
    }

    /// A file with no rank, as in `R-Q` or `R-Q sq`, is on the first.
    fn destination(&mut self, names: &[PieceKind]) -> Option<Place> {
        let file = Some(file_named(names)?);
        let is_move_number = matches!(self.0.as_bytes(), [b'\n', _, b'.', ..]);
        let rank = if is_move_number { None } else { self.after_gap(Self::rank) };
        if rank.is_some() {
            self.any(&["st", "nd", "rd", "th"]);
        } else if self.word(&["square", "sq.", "sq"]).is_none() && (self.goes_on_as_move() || self.is_before_name()) {
            return None;
        }
        Some(Place { file, rank: rank.or(Some(Rank::First)) })
    }

    /// Whether the file's name goes on, as after the `K` of `P - K B 4`.
    fn is_before_name(mut self) -> bool {
        self.after_gap(Self::name).is_some() && self.after_gap(Self::rank).is_some()
    }

    fn rank(&mut self) -> Option<Rank> {
        let rank = Rank::from_digit(self.letter()?)?;
        (!self.0.starts_with(|next: char| next.is_ascii_digit())).then_some(rank)
    }

    /// `(K5)`, `(1)`, `(Q)` or `/K5`.
    fn place(&mut self) -> Option<Place> {
        let is_bracketed = self.take("(").is_some();
        if !is_bracketed {
            self.take("/")?;
        }
        let names = self.names(2);
        let file = if names.is_empty() { None } else { Some(file_named(&names)?) };
        let rank = self.after_gap(Self::rank).or_else(|| self.word(&["sq.", "sq"]).map(|()| Rank::First));
        if is_bracketed {
            self.take(")")?;
        }
        (file.is_some() || rank.is_some()).then_some(Place { file, rank })
    }

    fn suffixes(&mut self, mut phrase: Phrase) -> Phrase {
        if matches!(phrase.action, Action::Go(man, _) | Action::Take(man, _) if man.kind == PieceKind::Pawn) {
            phrase.promotion = self.attempt(Self::promotion);
        }
        loop {
            if self.after_gap(|cursor| cursor.any(&["e.p.", "e. p.", "(e.p.)"])).is_some()
                || self.word(&["e.p", "ep", "en passant"]).is_some()
            {
                phrase.en_passant = true;
            } else if let Some(check) = self.attempt(Self::check) {
                phrase.check = phrase.check.max(Some(check));
            } else {
                return phrase;
            }
        }
    }

    /// `=Q`, `(Q)`, `/Q`, `Q` or `queens`.
    fn promotion(&mut self) -> Option<PieceKind> {
        if self.word(&["queens"]).is_some() {
            return Some(PieceKind::Queen);
        }
        let is_bracketed = self.after_gap(|cursor| cursor.take("(")).is_some();
        if self.after_gap(|cursor| cursor.any(&["=", "/"])).is_some() {
            self.take(" ");
        }
        let kind = self.name()?;
        if is_bracketed {
            self.take(")")?;
        }
        Some(kind)
    }

    fn check(&mut self) -> Option<Check> {
        if self.word(&["checkmate", "mate", "(mate)"]).or_else(|| self.take("#")).is_some() {
            return Some(Check::Mate);
        }
        if self.after_gap(|cursor| cursor.any(&CHECK_KINDS)).is_some() {
            self.take(".");
        }
        let sign =
            |cursor: &mut Self| cursor.any(&["++", "+", "†"]).filter(|()| !cursor.0.starts_with(['-', '/', '=']));
        self.word(&["check", "ch.", "ch", "(ch.)", "(ch)"]).or_else(|| self.after_gap(sign)).map(|()| Check::Plain)
    }
}

fn file_named(names: &[PieceKind]) -> Option<FileName> {
    use PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
    match *names {
        [piece] if piece != Pawn => Some(FileName { wing: None, piece }),
        [King, piece @ (Rook | Knight | Bishop)] => Some(FileName { wing: Some(Wing::Kingside), piece }),
        [Queen, piece @ (Rook | Knight | Bishop)] => Some(FileName { wing: Some(Wing::Queenside), piece }),
        _ => None,
    }
}

fn man_named(names: &[PieceKind]) -> Option<Man> {
    let (&kind, prefix) = names.split_last()?;
    let prefix = match (prefix, kind) {
        ([], _) => None,
        (_, PieceKind::Pawn) => Some(file_named(prefix)?),
        _ => Some(FileName::of_wing(file_named(names)?.wing?)),
    };
    Some(Man { prefix, ..Man::plain(kind) })
}

/// The text that is still to be read. Letters match in either case.
#[derive(Clone, Copy)]
struct Cursor<'a>(&'a str);

impl Cursor<'_> {
    /// Moves on only if `read` succeeds.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut trial = *self;
        read(&mut trial).inspect(|_| *self = trial)
    }

    /// The same after one optional blank. A tab or a wider gap parts two moves.
    fn after_gap<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.attempt(|cursor| {
            cursor.any(&[" ", "\n"]);
            read(cursor)
        })
    }

    fn take(&mut self, word: &str) -> Option<()> {
        let (head, rest) = self.0.split_at_checked(word.len())?;
        head.eq_ignore_ascii_case(word).then(|| self.0 = rest)
    }

    fn letter(&mut self) -> Option<char> {
        let mut letters = self.0.chars();
        letters.next().inspect(|_| self.0 = letters.as_str())
    }

    fn any(&mut self, words: &[&str]) -> Option<()> {
        words.iter().find_map(|word| self.take(word))
    }

    /// One of `words` as a whole word, after an optional blank.
    fn word(&mut self, words: &[&str]) -> Option<()> {
        words.iter().find_map(|word| self.after_gap(|cursor| cursor.take(word).filter(|()| cursor.is_at_boundary())))
    }

    fn skip_blanks(&mut self) {
        self.0 = self.0.trim_ascii_start();
    }

    fn is_at_boundary(self) -> bool {
        !self.0.starts_with(char::is_alphanumeric)
    }
}
