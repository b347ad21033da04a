//! Strictly legal move generation. Free men move anywhere that answers a check, restricted men stay on the line of
//! their pin, and frozen men are never looked at.

use super::packed_move::Flag;
use super::{Bitboard, File, Move, MoveList, PieceKind, Position, Rank, Square, attacks};

/// Room for fifteen unobstructed queens and a king: more than any accepted position can need.
pub(crate) const MAX_MOVES: usize = 15 * 27 + 8;

const PROMOTIONS: [PieceKind; 4] = [PieceKind::Queen, PieceKind::Knight, PieceKind::Rook, PieceKind::Bishop];

/// Receives moves a set at a time, so that they can be counted without being listed.
pub(crate) trait MoveSink {
    fn add(&mut self, mv: Move);

    /// The squares that the opponent attacks, if they are known already. In check this is not asked.
    #[inline(always)]
    fn attacked(&self) -> Option<Bitboard> {
        None
    }

    #[inline(always)]
    fn add_piece_moves(&mut self, from: Square, targets: Bitboard, enemies: Bitboard) {
        for to in targets {
            self.add(Move::new(from, to, Flag::plain(enemies.contains(to))));
        }
    }

    #[inline(always)]
    fn add_pawn_moves(&mut self, targets: Bitboard, step: i8, flag: Flag) {
        for to in targets {
            self.add(Move::new(to.shifted(-step), to, flag));
        }
    }
}

struct Counter(usize);

impl MoveSink for Counter {
    #[inline(always)]
    fn add(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn add_piece_moves(&mut self, _: Square, targets: Bitboard, _: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn add_pawn_moves(&mut self, targets: Bitboard, _: i8, _: Flag) {
        self.0 += targets.len();
    }
}

/// Which moves to generate. Always a constant, so each use is compiled for its own case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    /// Captures and promotions.
    Noisy,
    Quiet,
    All,
}

impl Position {
    /// Every legal move.
    ///
    /// ```
    /// assert_eq!(lossage_core::Position::default().legal_moves().len(), 20);
    /// ```
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::default();
        self.generate(Wanted::All, &mut moves);
        moves
    }

    /// Whether the side to move is neither mated nor stalemated.
    pub fn has_legal_move(&self) -> bool {
        self.count_moves() > 0
    }

    /// Whether the side to move is mated.
    pub fn is_checkmate(&self) -> bool {
        self.in_check() && !self.has_legal_move()
    }

    #[inline(always)]
    pub(crate) fn count_moves(&self) -> usize {
        let mut counter = Counter(0);
        self.generate(Wanted::All, &mut counter);
        counter.0
    }

    #[inline(always)]
    pub(crate) fn generate(&self, wanted: Wanted, sink: &mut impl MoveSink) {
        let us = self.side_to_move;
        let king = self.king(us);
        let (enemies, targets) = match wanted {
            Wanted::Noisy => (Bitboard::FULL, self.by_color(!us)),
            Wanted::Quiet => (Bitboard::EMPTY, !self.occupied()),
            Wanted::All => (self.by_color(!us), !self.by_color(us)),
        };
        if !self.checkers.has_several() {
            let answers = self.check_answers(king);
            let free = self.by_color(us) & !self.pinned;
            self.pawn_moves(wanted, free, answers, sink);
            for from in free & self.by_kind(PieceKind::Knight) {
                sink.add_piece_moves(from, attacks::knight(from) & targets & answers, enemies);
            }
            self.slider_moves(free, targets & answers, enemies, sink);
            if self.pinned.any() && !self.in_check() {
                for from in self.pins(us).restricted {
                    let line = attacks::line(king, from);
                    self.pawn_moves(wanted, from.bitboard(), line, sink);
                    self.slider_moves(from.bitboard(), targets & line, enemies, sink);
                }
            }
            if let Some(square) = self.en_passant.filter(|_| wanted != Wanted::Quiet) {
                for from in self.en_passant_capturers(square) {
                    sink.add(Move::new(from, square, Flag::EN_PASSANT));
                }
            }
        }
        self.king_moves(wanted, king, attacks::king(king) & targets, enemies, sink);
    }

    #[inline(always)]
    fn king_moves(&self, wanted: Wanted, king: Square, steps: Bitboard, enemies: Bitboard, sink: &mut impl MoveSink) {
        // The opponent's attacks are found only if they matter, and castling reuses those found for the steps.
        let mut safe = if self.in_check() { None } else { sink.attacked().map(|attacked| !attacked) };
        if steps.any() {
            let squares = if let Some(safe) = safe { safe } else { *safe.insert(self.safe_for_king(king)) };
            sink.add_piece_moves(king, steps & squares, enemies);
        }
        if wanted != Wanted::Noisy {
            for rook in self.castling_rooks & self.by_color(self.side_to_move) {
                if self.may_castle(king, rook, safe) {
                    sink.add(Move::new(king, rook, Flag::CASTLING));
                }
            }
        }
    }

    #[inline(always)]
    fn slider_moves(&self, men: Bitboard, targets: Bitboard, enemies: Bitboard, sink: &mut impl MoveSink) {
        for from in men & self.diagonal_sliders() {
            sink.add_piece_moves(from, attacks::bishop(from, self.occupied()) & targets, enemies);
        }
        for from in men & self.straight_sliders() {
            sink.add_piece_moves(from, attacks::rook(from, self.occupied()) & targets, enemies);
        }
    }

    #[inline(always)]
    fn pawn_moves(&self, wanted: Wanted, men: Bitboard, allowed: Bitboard, sink: &mut impl MoveSink) {
        let us = self.side_to_move;
        let (pawns, forward, vacant) = (men & self.by_kind(PieceKind::Pawn), us.forward(), !self.occupied());
        let pushes = pawns.shifted(forward) & vacant;
        if wanted != Wanted::Noisy {
            let doubles = (pushes & Rank::Third.relative_to(us).bitboard()).shifted(forward) & vacant;
            sink.add_pawn_moves(pushes & allowed & !Bitboard::BACK_RANKS, forward, Flag::QUIET);
            sink.add_pawn_moves(doubles & allowed, 2 * forward, Flag::DOUBLE_PUSH);
        }
        if wanted != Wanted::Quiet {
            let victims = self.by_color(!us) & allowed;
            let west = (pawns & !File::A.bitboard()).shifted(forward - 1) & victims;
            let east = (pawns & !File::H.bitboard()).shifted(forward + 1) & victims;
            sink.add_pawn_moves(west & !Bitboard::BACK_RANKS, forward - 1, Flag::CAPTURE);
            sink.add_pawn_moves(east & !Bitboard::BACK_RANKS, forward + 1, Flag::CAPTURE);
            if ((pushes | west | east) & Bitboard::BACK_RANKS).any() {
                for (targets, step) in [(west, forward - 1), (east, forward + 1), (pushes & allowed, forward)] {
                    for kind in PROMOTIONS {
                        let flag = Flag::promotion(kind, step != forward);
                        sink.add_pawn_moves(targets & Bitboard::BACK_RANKS, step, flag);
                    }
                }
            }
        }
    }
}
