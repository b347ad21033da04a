//! The shapes of an algebraic move, apart from any position.

use std::borrow::Cow;

use lossage_core::{Bitboard, CastlingSide, File, PieceKind, Rank, Square};

/// The parts of a move other than castling.
#[derive(Clone, Copy)]
pub(super) struct Parts {
    pub(super) kind: Option<PieceKind>,
    pub(super) from_file: Option<File>,
    pub(super) from_rank: Option<Rank>,
    pub(super) captures: bool,
    pub(super) to_file: File,
    /// Left out in a pawn's capture such as `ed`.
    pub(super) to_rank: Option<Rank>,
    pub(super) promotion: Option<PieceKind>,
}

impl Parts {
    /// Reads from the right, where a move is least abbreviated. `rest` is what follows the man's letter.
    #[inline]
    pub(super) fn read(kind: Option<PieceKind>, mut rest: &[u8]) -> Option<Self> {
        let promotion = take_promotion(&mut rest);
        let to_rank = take_last(&mut rest, rank);
        let to_file = take_last(&mut rest, file)?;
        let link = take_last(&mut rest, |byte| matches!(byte, b'x' | b'X' | b':' | b'-').then_some(byte));
        let from_rank = take_last(&mut rest, rank);
        let from_file = take_last(&mut rest, file);
        let captures = link.is_some_and(|link| link != b'-');
        let is_whole = match (kind, from_file, from_rank) {
            (None | Some(PieceKind::Pawn), Some(from), None) => from.index().abs_diff(to_file.index()) == 1,
            (None, None, Some(_)) => false,
            _ => to_rank.is_some(),
        };
        (rest.is_empty() && is_whole).then_some(Self {
            kind,
            from_file,
            from_rank,
            captures,
            to_file,
            to_rank,
            promotion,
        })
    }

    pub(super) fn origin(self) -> Option<Square> {
        Some(Square::new(self.from_file?, self.from_rank?))
    }

    pub(super) fn origins(self) -> Bitboard {
        self.from_file.map_or(Bitboard::FULL, File::bitboard) & self.from_rank.map_or(Bitboard::FULL, Rank::bitboard)
    }

    pub(super) fn destinations(self) -> Bitboard {
        self.to_file.bitboard() & self.to_rank.map_or(Bitboard::FULL, Rank::bitboard)
    }
}

/// `e4`, `Nf3` or `Nxf3`, which are most moves, with the least work.
#[inline]
pub(super) fn commonest_reading(text: &[u8]) -> Option<Parts> {
    let (kind, to_file, to_rank) = match *text {
        [to_file @ b'a'..=b'h', to_rank] => (None, to_file, to_rank),
        [man @ b'B'..=b'R', to_file, to_rank] | [man @ b'B'..=b'R', b'x', to_file, to_rank] => {
            (Some(PieceKind::from_letter(man.into())?), to_file, to_rank)
        }
        _ => return None,
    };
    let (to_file, to_rank, captures) = (file(to_file)?, Some(rank(to_rank)?), text.len() == 4);
    Some(Parts { kind, from_file: None, from_rank: None, captures, to_file, to_rank, promotion: None })
}

/// The likeliest reading. `b` is a file before it is a bishop, and `B` a bishop before it is a file.
#[inline]
pub(super) fn first_reading(text: &[u8]) -> Option<Parts> {
    match text.first()? {
        b'a'..=b'h' => Parts::read(None, text).or_else(|| with_letter(text)),
        _ => with_letter(text).or_else(|| Parts::read(None, text)),
    }
}

/// The other meaning of a first letter `b`, where the case of the text does not rule it out.
pub(super) fn second_reading(text: &[u8]) -> Option<Parts> {
    match text {
        [b'b', next, ..] if !next.is_ascii_digit() => with_letter(text),
        [b'B', ..] if !text.iter().any(u8::is_ascii_lowercase) => Parts::read(None, text),
        _ => None,
    }
}

#[inline]
fn with_letter(text: &[u8]) -> Option<Parts> {
    let (&letter, rest) = text.split_first()?;
    Parts::read(Some(PieceKind::from_letter(letter.into())?), rest)
}

/// Whether a text has the shape of a move.
pub(crate) fn is_move(text: &str) -> bool {
    let text = in_ascii(text);
    let text = without_suffixes(text.as_bytes());
    castling_side(text).is_some() || first_reading(text).is_some_and(|parts| parts.to_rank.is_some())
}

/// Reads `O-O` and `O-O-O`, in either case, with zeros, or without hyphens.
#[inline]
pub(super) fn castling_side(text: &[u8]) -> Option<CastlingSide> {
    if !text.iter().all(|byte| matches!(byte, b'O' | b'o' | b'0' | b'-')) {
        return None;
    }
    match text.iter().filter(|&&byte| byte != b'-').count() {
        2 => Some(CastlingSide::Kingside),
        3 => Some(CastlingSide::Queenside),
        _ => None,
    }
}

/// Turns figurines and typographic signs into their letters, and drops blanks.
pub(super) fn in_ascii(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte.is_ascii_graphic()) {
        return text.into();
    }
    let plain = |letter: char| match letter {
        '♔'..='♟' => b"KQRBNP"[(letter as usize - '♔' as usize) % 6].into(),
        '‐'..='―' | '−' => '-',
        '×' => 'x',
        '†' | '‡' => '+',
        _ => letter,
    };
    text.chars().filter(|letter| !letter.is_whitespace()).map(plain).collect()
}

#[inline]
pub(super) fn without_suffixes(mut text: &[u8]) -> &[u8] {
    while let [rest @ .., b'+' | b'#' | b'!' | b'?'] | [rest @ .., b'e', b'.', b'p', b'.'] | [rest @ .., b'e', b'p'] =
        text
    {
        text = rest;
    }
    text
}

/// Takes `Q`, `=Q`, `/Q` or `(Q)` from the end.
#[inline]
fn take_promotion(text: &mut &[u8]) -> Option<PieceKind> {
    let (rest, letter) = match *text {
        [.., b'1'..=b'8'] => return None,
        [rest @ .., b'(', letter, b')'] | [rest @ .., b'=' | b'/', letter] => (rest, letter),
        [.., b'1'..=b'8', letter] => (&text[..text.len() - 1], letter),
        _ => return None,
    };
    let kind = PieceKind::from_letter((*letter).into())?;
    *text = rest;
    Some(kind)
}

#[inline]
fn take_last<T>(text: &mut &[u8], read: impl FnOnce(u8) -> Option<T>) -> Option<T> {
    let (&last, rest) = text.split_last()?;
    let value = read(last)?;
    *text = rest;
    Some(value)
}

fn file(byte: u8) -> Option<File> {
    File::from_letter(byte.to_ascii_lowercase().into())
}

fn rank(byte: u8) -> Option<Rank> {
    Rank::from_digit(byte.into())
}
