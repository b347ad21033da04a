//! The ranker: the legal moves of a position in an order that never changes, the likely ones first.

use std::cmp::Reverse;
use std::fmt;

use lossage_core::{Bitboard, Color, Move, MoveList, Piece, PieceKind, Position, attacks};

use super::evaluation::{Evaluation, MATERIAL};

const CASTLING: i64 = 60;
const CHECK: i64 = 20;
/// The opponent has the move and can parry a threat, so it counts for no more than this.
const LARGEST_THREAT: i64 = 20;

/// The place of a move in the ranked list. It is shown from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MoveRank(pub(crate) usize);

impl MoveRank {
    /// The number of moves that stand before this one.
    pub const fn index(self) -> usize {
        self.0
    }
}

impl fmt::Display for MoveRank {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0 + 1).fmt(formatter)
    }
}

/// The legal moves of a position, best first.
pub(crate) struct Ranking(MoveList);

impl Ranking {
    pub(crate) fn of(position: &Position) -> Self {
        let mut moves = position.legal_moves();
        moves.sort_by_cached_key(|&mv| {
            (Reverse(promise(position, mv)), mv.from().index(), mv.to().index(), mv.promotion().map(PieceKind::index))
        });
        Self(moves)
    }

    pub(crate) fn moves(&self) -> &[Move] {
        &self.0
    }

    pub(crate) fn get(&self, rank: MoveRank) -> Option<Move> {
        self.0.get(rank.0).copied()
    }

    pub(crate) fn rank_of(&self, mv: Move) -> Option<MoveRank> {
        self.0.iter().position(|&ranked| ranked == mv).map(MoveRank)
    }
}

/// A look one ply ahead, in centipawns.
fn promise(position: &Position, mv: Move) -> i64 {
    let (us, after) = (position.side_to_move(), position.after(mv));
    let (ours, theirs) = (Reach::of(&after, us), Reach::of(&after, !us));
    Evaluation::of(&after).centipawns_for(us) - ours.largest_loss(&after, &theirs) * 7 / 8
        + (theirs.largest_loss(&after, &ours) / 8).min(LARGEST_THREAT)
        + CASTLING * i64::from(mv.castling().is_some())
        + CHECK * i64::from(after.in_check())
}

/// The squares that one side attacks.
struct Reach {
    side: Color,
    by_kind: [Bitboard; 6],
    all: Bitboard,
}

impl Reach {
    fn of(position: &Position, side: Color) -> Self {
        let union = |one, other| one | other;
        let by_kind = PieceKind::ALL.map(|kind| {
            let men = position.pieces(side, kind).into_iter();
            men.map(|from| attacks::of(Piece::new(side, kind), from, position.occupied())).fold(Bitboard::EMPTY, union)
        });
        Self { side, by_kind, all: by_kind.into_iter().fold(Bitboard::EMPTY, union) }
    }

    /// The most that this side loses by one capture and, if the man is defended, the recapture.
    fn largest_loss(&self, position: &Position, enemy: &Self) -> i64 {
        let mut largest = 0;
        for victim in PieceKind::ALL {
            let (targets, worth) = (position.pieces(self.side, victim) & enemy.all, MATERIAL[victim.index()]);
            let cheapest_attacker = (0..victim.index()).find(|&kind| (targets & enemy.by_kind[kind]).any());
            if (targets & !self.all).any() {
                largest = largest.max(worth);
            } else if let Some(attacker) = cheapest_attacker {
                largest = largest.max(worth - MATERIAL[attacker]);
            }
        }
        largest
    }
}
