//! The merit of a quiet move: its history, its logit in the policy, and what it attacks, guards, saves and gives away.
//!
//! Merit is proportional to the logarithm of the odds that the move raises alpha. It orders the moves, and decides which
//! are reduced and pruned.

use std::hint::select_unpredictable;
use std::sync::LazyLock;

use super::history::{History, HistoryKeys, PieceTo, QuietRecords, quiet_history};
use super::parameters::{ordering as tuning, policy};
use super::policy::{Adviser, UNIT};
use super::scored_moves::{ScoredMoves, score_of, sort_key};
use crate::board::movegen::{MoveSink, Wanted};
use crate::board::packed_move::Flag;
use crate::board::prospects::Prospects;
use crate::board::threats::Threats;
use crate::simd::Simd;
use crate::simd::scalar::Scalar;
use crate::{Bitboard, Move, Piece, PieceKind, Position, Square, attacks};

#[inline(always)]
pub(super) fn add_quiets(
    simd: impl Simd,
    moves: &mut ScoredMoves,
    position: &Position,
    (history, keys): (&History, &HistoryKeys),
    threats: &Threats,
    killer: Option<Move>,
    adviser: Option<&mut Adviser>,
) {
    let records = history.of_quiets(keys, position.side_to_move());
    records.prefetch(position.side_to_move());
    let prospects = &Prospects::of_side_to_move(position, threats);
    let neglect = PieceKind::ALL[1..].iter().fold(0, |worst, &kind| {
        let endangered = position.pieces(position.side_to_move(), kind) & (threats.to(kind) | prospects.hanging);
        worst.max(when(endangered.any(), tuning::FLEEING[kind.index()]))
    });
    let killer = killer.map_or([Bitboard::EMPTY; 2], |mv| [mv.from(), mv.to()].map(Square::bitboard));
    moves.clear();
    position
        .generate(Wanted::Quiet, &mut Scoring { simd, moves, position, records, threats, prospects, killer, neglect });
    moves.close();
    if let Some(adviser) = adviser {
        let advice = adviser.advise(simd, position);
        moves.adjust(
            #[inline(always)]
            |keys| advice.logits(simd, keys).map(|logit| (logit * policy::weight()) >> (UNIT * UNIT / 256).ilog2()),
            |mean, top| mean + (top - mean) * policy::top_sixteenths() / 16 - policy::base(),
        );
    }
    moves.find_best(u32::MAX);
}

/// The quiet moves, each with the merit that it has with no history and no policy. The policy learns what that misses.
pub fn plain_merits(position: &Position) -> impl Iterator<Item = (Move, i32)> + use<> {
    static BLANK: LazyLock<Box<History>> = LazyLock::new(bytemuck::zeroed_box);
    let (mut moves, threats) = (ScoredMoves::new(), Threats::against_side_to_move(position));
    let keys = HistoryKeys::new(position, threats.all, [PieceTo::NONE; 3]);
    add_quiets(Scalar, &mut moves, position, (&BLANK, &keys), &threats, None, None);
    moves.keys.into_iter().filter_map(|key| Some((Move::from_bits(key as u16)?, score_of(key))))
}

/// Scores the moves as they are generated.
struct Scoring<'a, S> {
    simd: S,
    moves: &'a mut ScoredMoves,
    position: &'a Position,
    records: QuietRecords<'a>,
    threats: &'a Threats,
    prospects: &'a Prospects,
    /// The square that the killer leaves, and the one that it enters.
    killer: [Bitboard; 2],
    /// What a move loses by leaving the greatest piece that is in danger where it is.
    neglect: i32,
}

#[inline(always)]
fn when(condition: bool, amount: i32) -> i32 {
    select_unpredictable(condition, amount, 0)
}

/// The part of the merit that depends on the square that is entered. `within` are the [`Scoring::sets`] that hold it.
#[inline(always)]
fn of_arrival(kind: PieceKind, [safe, contested, records @ ..]: [i16; 6], within: [bool; 7]) -> i32 {
    let [attacked, losing, threatening, pressing, guarding, checks, killer] = within;
    quiet_history(if attacked { contested } else { safe }, records)
        + when(losing, tuning::LOSING[kind.index()])
        + when(threatening, tuning::threatening())
        + when(pressing, tuning::pressing())
        + when(guarding, tuning::guarding())
        + when(checks, tuning::check())
        + when(killer, tuning::killer())
}

impl<S> Scoring<'_, S> {
    /// The part of the merit that all the moves of a man share.
    #[inline(always)]
    fn of_departure(&self, kind: PieceKind, from: Square) -> i32 {
        let flees = (self.threats.to(kind) | self.prospects.hanging).contains(from);
        when(flees, tuning::FLEEING[kind.index()]) + when(kind == PieceKind::Pawn, tuning::pawn_move()) - self.neglect
    }

    #[inline(always)]
    fn sets(&self, kind: PieceKind, from: Square) -> [Bitboard; 7] {
        let to = &self.prospects.by_kind[kind.index()];
        let killer = select_unpredictable(self.killer[0].contains(from), self.killer[1], Bitboard::EMPTY);
        // A man that uncovers a check goes where it likes.
        let line = attacks::line(self.position.king(!self.position.side_to_move()), from);
        let uncovers = select_unpredictable(self.threats.checks.screens.contains(from), !line, Bitboard::EMPTY);
        let checks = self.threats.checks.by(kind) | uncovers;
        [self.threats.all, to.losing & !uncovers, to.threatening, to.pressing, to.guarding, checks, killer]
    }

    #[inline(always)]
    fn add_one(&mut self, piece: Piece, mv: Move) {
        let (kind, from, to) = (piece.kind(), mv.from(), mv.to());
        let records = self.records.of_man(piece, from).map(|row| row[to.index()]);
        let within = self.sets(kind, from).map(|set| set.contains(to));
        self.moves.push(mv, self.of_departure(kind, from) + of_arrival(kind, records, within));
    }
}

impl<S: Simd> MoveSink for Scoring<'_, S> {
    #[inline(always)]
    fn attacked(&self) -> Option<Bitboard> {
        Some(self.threats.all)
    }

    #[inline(always)]
    fn add(&mut self, mv: Move) {
        self.add_one(self.position.mover(mv), mv);
    }

    #[inline(always)]
    fn add_piece_moves(&mut self, from: Square, targets: Bitboard, _: Bitboard) {
        let Some(piece) = self.position.piece_at(from) else { return };
        let (kind, departure) = (piece.kind(), self.of_departure(piece.kind(), from));
        self.simd.map_squares(
            targets,
            (self.records.of_man(piece, from), self.sets(kind, from)),
            &mut self.moves.keys,
            #[inline(always)]
            |to, records, within| {
                sort_key(Move::new(from, to, Flag::QUIET), departure + of_arrival(kind, records, within))
            },
        );
    }

    #[inline(always)]
    fn add_pawn_moves(&mut self, targets: Bitboard, step: i8, flag: Flag) {
        let pawn = Piece::new(self.position.side_to_move(), PieceKind::Pawn);
        for to in targets {
            self.add_one(pawn, Move::new(to.shifted(-step), to, flag));
        }
    }
}
