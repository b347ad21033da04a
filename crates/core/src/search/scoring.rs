//! The scores that moves are ordered by.

use arrayvec::ArrayVec;

use super::history::{Context, History};
use super::parameters::ordering as tuning;
use super::threats::{Threats, checking_squares};
use crate::board::movegen::{MAX_MOVES, MoveSink, Wanted};
use crate::board::packed_move::Flag;
use crate::{Bitboard, Move, Piece, PieceKind, Position, Square};

/// A move below its ordering score, so that the greater number is the better move. The low bits are left for an index.
#[derive(Clone, Copy)]
pub(super) struct ScoredMove(pub(super) i64);

impl ScoredMove {
    #[inline(always)]
    pub(super) fn new(mv: Move, score: i32) -> Self {
        Self(i64::from(score) << 32 | i64::from(mv.bits()) << 16)
    }

    #[inline(always)]
    pub(super) fn mv(self) -> Move {
        Move::from_bits((self.0 >> 16) as u16).unwrap_or(Move::PLACEHOLDER)
    }
}

pub(super) type Moves = ArrayVec<ScoredMove, MAX_MOVES>;

/// Scores captures and promotions as they are generated: by what they win, and by their history.
struct NoisyScoring<'a> {
    moves: &'a mut Moves,
    position: &'a Position,
    history: &'a History,
}

impl MoveSink for NoisyScoring<'_> {
    #[inline(always)]
    fn add(&mut self, mv: Move) {
        let taken = self.position.victim(mv).map_or(0, |victim| victim.kind().value());
        let gain = taken + mv.promotion().map_or(0, PieceKind::value);
        let score = tuning::per_centipawn_taken() * gain + self.history.of_noisy(self.position, mv) / 2;
        self.moves.push(ScoredMove::new(mv, score));
    }
}

/// Scores quiet moves as they are generated: by their history, the threats that they meet or leave, and their checks.
struct QuietScoring<'a> {
    moves: &'a mut Moves,
    position: &'a Position,
    history: &'a History,
    context: Context,
    threats: &'a Threats,
    checks: [Bitboard; 6],
}

impl QuietScoring<'_> {
    /// Adds moves of one kind of man, so that what depends on the man is looked up once.
    #[inline(always)]
    fn add_all(&mut self, piece: Piece, moves: impl Iterator<Item = Move>) {
        let (kind, context) = (piece.kind().index(), self.context);
        let (danger, checks) = (self.threats.to(piece.kind()), self.checks[kind]);
        for mv in moves {
            let escape = i32::from(danger.contains(mv.from())) - i32::from(danger.contains(mv.to()));
            let check =
                if self.threats.all.contains(mv.to()) { tuning::contested_check() } else { tuning::safe_check() };
            let tactics = tuning::THREAT[kind] * escape + check * i32::from(checks.contains(mv.to()));
            self.moves.push(ScoredMove::new(mv, self.history.of_quiet(&context, piece, mv) + tactics));
        }
    }
}

impl MoveSink for QuietScoring<'_> {
    #[inline(always)]
    fn add(&mut self, mv: Move) {
        self.add_all(self.position.mover(mv), std::iter::once(mv));
    }

    #[inline(always)]
    fn add_piece_moves(&mut self, from: Square, targets: Bitboard, _: Bitboard) {
        if let Some(piece) = self.position.piece_at(from) {
            self.add_all(piece, targets.into_iter().map(|to| Move::new(from, to, Flag::QUIET)));
        }
    }

    #[inline(always)]
    fn add_pawn_moves(&mut self, targets: Bitboard, step: i8, flag: Flag) {
        let pawn = Piece::new(self.position.side_to_move(), PieceKind::Pawn);
        self.add_all(pawn, targets.into_iter().map(|to| Move::new(to.shifted(-step), to, flag)));
    }
}

#[inline(always)]
pub(super) fn add_noisy(moves: &mut Moves, position: &Position, history: &History) {
    position.generate(Wanted::Noisy, &mut NoisyScoring { moves, position, history });
}

#[inline(always)]
pub(super) fn add_quiets(
    moves: &mut Moves,
    position: &Position,
    history: &History,
    context: &Context,
    threats: &Threats,
) {
    history.prefetch_quiets(context, position.side_to_move());
    let checks = checking_squares(position);
    position
        .generate(Wanted::Quiet, &mut QuietScoring { moves, position, history, context: *context, threats, checks });
}
