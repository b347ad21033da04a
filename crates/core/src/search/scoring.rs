//! The scores that moves are ordered by.

use super::history::{Context, History};
use super::parameters::ordering as tuning;
use super::ranking::Ranking;
use super::threats::Threats;
use crate::board::movegen::{MoveSink, Wanted};
use crate::board::packed_move::Flag;
use crate::{Bitboard, Move, Piece, PieceKind, Position, Square};

/// Scores captures and promotions as they are generated: by what they win, and by their history.
struct NoisyScoring<'a> {
    moves: &'a mut Ranking,
    position: &'a Position,
    history: &'a History,
}

impl MoveSink for NoisyScoring<'_> {
    #[inline(always)]
    fn add(&mut self, mv: Move) {
        let taken = self.position.victim(mv).map_or(0, |victim| victim.kind().value());
        let gain = taken + mv.promotion().map_or(0, PieceKind::value);
        let score = tuning::per_centipawn_taken() * gain + self.history.of_noisy(self.position, mv) / 2;
        self.moves.push(mv, score);
    }
}

/// Scores quiet moves as they are generated: by their history, the threats that they meet or leave, and their checks.
struct QuietScoring<'a> {
    moves: &'a mut Ranking,
    position: &'a Position,
    history: &'a History,
    context: Context,
    threats: &'a Threats,
}

impl QuietScoring<'_> {
    /// Adds moves of one kind of man, so that what depends on the man is looked up once.
    #[inline(always)]
    fn add_all(&mut self, piece: Piece, moves: impl Iterator<Item = Move>) {
        let (kind, context) = (piece.kind().index(), self.context);
        let (danger, checks) = (self.threats.to(piece.kind()), self.threats.checks.by(piece.kind()));
        for mv in moves {
            let escape = i32::from(danger.contains(mv.from())) - i32::from(danger.contains(mv.to()));
            let check =
                if self.threats.all.contains(mv.to()) { tuning::contested_check() } else { tuning::safe_check() };
            let tactics = tuning::THREAT[kind] * escape + check * i32::from(checks.contains(mv.to()));
            self.moves.push(mv, self.history.of_quiet(&context, piece, mv) + tactics);
        }
    }
}

impl MoveSink for QuietScoring<'_> {
    #[inline(always)]
    fn attacked(&self) -> Option<Bitboard> {
        Some(self.threats.all)
    }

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
pub(super) fn add_noisy(moves: &mut Ranking, position: &Position, history: &History) {
    position.generate(Wanted::Noisy, &mut NoisyScoring { moves, position, history });
    moves.close();
}

#[inline(always)]
pub(super) fn add_quiets(
    moves: &mut Ranking,
    position: &Position,
    history: &History,
    context: &Context,
    threats: &Threats,
) {
    history.prefetch_quiets(context, position.side_to_move());
    moves.clear();
    position.generate(Wanted::Quiet, &mut QuietScoring { moves, position, history, context: *context, threats });
    moves.close();
}
