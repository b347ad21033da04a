//! A quick look for a mate in one.

use super::movegen::{MoveSink, Wanted};
use super::threats::Checks;
use super::{Bitboard, Move, Position, Square, attacks};
use crate::PieceKind::King;
use crate::board::packed_move::Flag;

/// Tries the checks as they are generated.
struct MateFinder<'a> {
    position: &'a Position,
    checks: Checks,
    /// The defenders that no move could pin, since they stand on no line with their king.
    unpinnable: Bitboard,
    found: bool,
}

impl MateFinder<'_> {
    /// Whether the man that gives the only check can surely be taken, which spares making the move.
    #[inline(always)]
    fn loses_checker(&self, mv: Move) -> bool {
        let is_only_check = !self.checks.screens.contains(mv.from()) && !mv.is_en_passant();
        let takers = self.position.attackers(mv.to(), self.position.occupied() ^ mv.from().bitboard());
        is_only_check && (takers & self.unpinnable).any()
    }
}

impl MoveSink for MateFinder<'_> {
    #[inline(always)]
    fn add(&mut self, mv: Move) {
        self.found = self.found
            || (self.checks.include(self.position, mv)
                && !self.loses_checker(mv)
                && self.position.after(mv).is_checkmate());
    }

    #[inline(always)]
    fn add_piece_moves(&mut self, from: Square, targets: Bitboard, enemies: Bitboard) {
        let Some(piece) = self.position.piece_at(from) else { return };
        let checking = if self.checks.screens.contains(from) { Bitboard::FULL } else { self.checks.by(piece.kind()) };
        for to in targets & checking {
            self.add(Move::new(from, to, Flag::plain(enemies.contains(to))));
        }
    }
}

impl Position {
    /// Whether one of the moves that [`Checks`] knows is mate.
    #[inline(never)]
    pub(crate) fn has_mating_move(&self) -> bool {
        let (them, king) = (!self.side_to_move, self.king(!self.side_to_move));
        let lines = attacks::diagonal_rays(king) | attacks::straight_rays(king);
        let unpinnable = self.by_color(them) & !lines & !self.by_kind(King);
        let mut finder = MateFinder { position: self, checks: Checks::by_side_to_move(self), unpinnable, found: false };
        self.generate(Wanted::All, &mut finder);
        finder.found
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing::random_positions;

    #[test]
    fn a_mate_is_told_from_a_check() {
        for (fen, is_mate) in [
            ("6k1/5p1p/5BpQ/8/8/8/8/6K1 w - -", true),
            ("4nrk1/5p1p/5BpQ/8/8/8/8/6K1 w - -", false),
            // The pawn that could take the knight is pinned.
            ("6rk/6pp/8/8/5N2/8/8/6KR w - -", true),
            // The knight could take the bishop, but the check is double.
            ("3rkr2/n4p2/8/8/8/8/4B3/4R1K1 w - -", true),
        ] {
            assert_eq!(fen.parse::<Position>().unwrap().has_mating_move(), is_mate, "{fen}");
        }
    }

    #[test]
    fn the_short_cuts_miss_no_mate() {
        let mut mates = 0;
        for position in random_positions(12, 200) {
            let checks = Checks::by_side_to_move(&position);
            let mates_by = |&mv: &Move| checks.include(&position, mv) && position.after(mv).is_checkmate();
            let is_mate = position.legal_moves().iter().any(mates_by);
            assert_eq!(position.has_mating_move(), is_mate, "{position}");
            mates += usize::from(is_mate);
        }
        assert!(mates > 100, "{mates}");
    }
}
