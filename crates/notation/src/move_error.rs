//! Why a text names no single move, in words that a player can act on.

use std::fmt;

use lossage_core::{Bitboard, CastlingSide, Color, Move, PieceKind, Position, Rank, Square, attacks};

use crate::MoveText;
use crate::move_text::Spelling;
use crate::pattern::{Pattern, origins};

/// Why a text names no single move. The message reads on from the text: `Nd2 is ambiguous: Nbd2 or Nfd2`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// It does not have the shape of a move.
    #[error("not a move")]
    Malformed,
    /// No legal move fits it.
    #[error("illegal: {0}")]
    Illegal(Illegal),
    /// Several legal moves fit it.
    #[error("ambiguous: {0}")]
    Ambiguous(Candidates),
}

/// The moves that an ambiguous text may mean, shown as `Nbd2 or Nfd2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidates(Vec<(MoveText, Move)>);

impl Candidates {
    pub(crate) fn new(position: &Position, moves: impl IntoIterator<Item = Move>, spelling: &impl Spelling) -> Self {
        let mut named: Vec<_> = moves.into_iter().map(|mv| (spelling.spell(position, mv), mv)).collect();
        named.sort_by_key(|&(text, _)| text);
        named.dedup();
        Self(named)
    }

    /// The moves, in the order in which they are shown.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.0.iter().map(|&(_, mv)| mv)
    }
}

impl fmt::Display for Candidates {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(index, (text, _))| match index {
            0 => write!(formatter, "{text}"),
            _ if index + 1 == self.0.len() => write!(formatter, " or {text}"),
            _ => write!(formatter, ", {text}"),
        })
    }
}

/// Why a move is illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Illegal {
    #[error("{0} has no {1}")]
    NoSuchMan(Color, PieceKind),
    #[error("{0} has no {1} there")]
    NotThere(Color, PieceKind),
    #[error("{0} has no man on {1}")]
    NoManOn(Color, Square),
    #[error("no {0} can go there")]
    OutOfReach(PieceKind),
    #[error("no {0} can make that capture")]
    NoSuchCapture(PieceKind),
    #[error("there is nothing to capture on {0}")]
    NothingToCapture(Square),
    #[error("{0}'s own {1} stands on {2}")]
    OwnMan(Color, PieceKind, Square),
    #[error("the {kind} on {from} is blocked by the man on {by}")]
    Blocked { kind: PieceKind, from: Square, by: Square },
    #[error("the {kind} on {from} is pinned to the king")]
    Pinned { kind: PieceKind, from: Square },
    #[error("the king is in check from {0}")]
    InCheck(Square),
    #[error("the king would be in check on {0}")]
    IntoCheck(Square),
    #[error("only a pawn that reaches the last rank is promoted, to a queen, rook, bishop or knight")]
    Promotion,
    #[error("{0} has no castling right on that side")]
    NoCastlingRight(Color),
    #[error("castling is blocked by the man on {0}")]
    CastlingBlocked(Square),
    #[error("the king would pass through check on {0}")]
    ThroughCheck(Square),
}

impl Illegal {
    /// Explains a pattern that no legal move fits, by the man that comes nearest to making the move.
    pub(crate) fn of_pattern(position: &Position, pattern: &Pattern) -> Self {
        let (us, kind) = (position.side_to_move(), pattern.kind);
        let men = position.pieces(us, kind);
        if men.is_empty() {
            return Self::NoSuchMan(us, kind);
        }
        if (men & pattern.from).is_empty() && (kind != PieceKind::Pawn || pattern.from.len() == 1) {
            return Self::NotThere(us, kind);
        }
        let attempts = pattern.to.into_iter().flat_map(|to| {
            let able = men & pattern.from & origins(us, kind, to, Bitboard::EMPTY);
            able.into_iter().map(move |from| Self::of_attempt(position, pattern, from, to))
        });
        attempts.max_by_key(|reason| reason.nearness()).unwrap_or(Self::OutOfReach(kind))
    }

    fn of_attempt(position: &Position, pattern: &Pattern, from: Square, to: Square) -> Self {
        let (us, kind) = (position.side_to_move(), pattern.kind);
        let is_pawn = kind == PieceKind::Pawn;
        let is_push = is_pawn && from.file() == to.file();
        let between = attacks::between(from, to);
        if is_push && between.any() && from.rank() != Rank::Second.relative_to(us) {
            return Self::OutOfReach(kind);
        }
        let blockers = position.occupied() & if is_push { between | to.bitboard() } else { between };
        if let Some(by) = if from < to { blockers.first() } else { blockers.last() } {
            return Self::Blocked { kind, from, by };
        }
        match position.piece_at(to) {
            Some(man) if man.color() == us => Self::OwnMan(us, man.kind(), to),
            None if is_pawn && !is_push && position.en_passant() != Some(to) => Self::NothingToCapture(to),
            _ if pattern.promotion.is_some() && Pattern { promotion: None, ..*pattern }.is_possible(position) => {
                Self::Promotion
            }
            _ if kind == PieceKind::King => Self::IntoCheck(to),
            _ => match position.checkers().first() {
                Some(checker) if !position.pins(us).pinned.contains(from) => Self::InCheck(checker),
                _ => Self::Pinned { kind, from },
            },
        }
    }

    /// How close the move came to being legal.
    pub(crate) fn nearness(self) -> u8 {
        match self {
            Self::NoSuchMan(..) | Self::NotThere(..) | Self::NoManOn(..) | Self::OutOfReach(_) => 0,
            Self::NothingToCapture(_) => 1,
            Self::Blocked { .. } => 2,
            Self::OwnMan(..) => 3,
            _ => 4,
        }
    }

    /// Explains castling that is not legal.
    pub(crate) fn of_castling(position: &Position, side: CastlingSide) -> Self {
        let us = position.side_to_move();
        let Some(rook) = position.castling_rook(us, side) else { return Self::NoCastlingRight(us) };
        let king = position.king(us);
        let (king_to, rook_to) = (side.king_destination(king.rank()), side.rook_destination(king.rank()));
        let others = position.occupied() ^ king.bitboard() ^ rook.bitboard();
        let passed = attacks::between(king, king_to);
        let needed = passed | attacks::between(king, rook) | king_to.bitboard() | rook_to.bitboard();
        let is_attacked = |&square: &Square| (position.attackers(square, others) & position.by_color(!us)).any();
        ((needed & others).first().map(Self::CastlingBlocked))
            .or(position.checkers().first().map(Self::InCheck))
            .or(passed.into_iter().find(is_attacked).map(Self::ThroughCheck))
            .unwrap_or(Self::IntoCheck(king_to))
    }
}
