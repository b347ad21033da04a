//! What a quiet move would attack, guard or give away, for all the moves of a position at once.

use super::fills::{DIAGONAL_STEPS, STRAIGHT_STEPS, king_steps, knight_leaps, slides};
use super::threats::Threats;
use crate::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::{Bitboard, PieceKind, Position, Rank, attacks};

/// What one kind of man would find on each square. Attacks that its kind has already are left out, where that is cheap.
#[derive(Clone, Copy, Default)]
pub(crate) struct Destinations {
    /// A lesser man could take it there, or any man could and none would take back.
    pub(crate) losing: Bitboard,
    /// It would attack a greater piece, or an undefended man.
    pub(crate) threatening: Bitboard,
    /// It would attack some other piece, or join a fight for a man of either side.
    pub(crate) pressing: Bitboard,
    /// It would defend a man that hangs.
    pub(crate) guarding: Bitboard,
}

pub(crate) struct Prospects {
    /// For each kind of the side to move.
    pub(crate) by_kind: [Destinations; 6],
    /// The men of the side to move that are attacked and not defended.
    pub(crate) hanging: Bitboard,
}

/// The squares that the side to move attacks. A slider sees through those that move as it does, so a battery counts twice.
#[derive(Default)]
struct Cover {
    by_kind: [Bitboard; 6],
    once: Bitboard,
    twice: Bitboard,
}

impl Cover {
    #[inline(always)]
    fn of(position: &Position) -> Self {
        let (us, mut cover) = (position.side_to_move(), Self::default());
        let mut add = |kind: PieceKind, squares: Bitboard| {
            cover.by_kind[kind.index()] |= squares;
            cover.twice |= cover.once & squares;
            cover.once |= squares;
        };
        let [diagonal, straight] = [position.diagonal_sliders(), position.straight_sliders()]
            .map(|sliders| position.occupied() & !(sliders & position.by_color(us)));
        add(Pawn, attacks::pawns(us, position.pieces(us, Pawn)));
        add(King, attacks::king(position.king(us)));
        for from in position.pieces(us, Knight) {
            add(Knight, attacks::knight(from));
        }
        for from in position.pieces(us, Bishop) {
            add(Bishop, attacks::bishop(from, diagonal));
        }
        for from in position.pieces(us, Rook) {
            add(Rook, attacks::rook(from, straight));
        }
        for from in position.pieces(us, Queen) {
            add(Queen, attacks::bishop(from, diagonal) | attacks::rook(from, straight));
        }
        cover
    }
}

impl Prospects {
    #[inline(always)]
    pub(crate) fn of_side_to_move(position: &Position, threats: &Threats) -> Self {
        let (us, cover) = (position.side_to_move(), Cover::of(position));
        let [ours, theirs] = [us, !us].map(|side| position.by_color(side) & !position.by_kind(King));
        let (pieces, queens) = (theirs & !position.by_kind(Pawn), position.pieces(!us, Queen));
        let majors = queens | position.pieces(!us, Rook);
        let hanging = ours & threats.all & !cover.once;
        let (loose, contested) = (theirs & !threats.all, pieces | ours & threats.all | theirs & cover.once);
        let fresh = |kind: PieceKind, men: Bitboard| (men & !cover.by_kind[kind.index()]).bits();
        let targets = |kind, greater| [fresh(kind, loose | greater), fresh(kind, contested), hanging.bits()];

        // A man attacks a target from the squares that it would attack from the target.
        let empty = !position.occupied().bits();
        let with_queens =
            |[threatened, pressed, guarded]: [u64; 3]| [threatened, pressed, guarded, fresh(Queen, loose)];
        let diagonal = slides(with_queens(targets(Bishop, majors)), empty, DIAGONAL_STEPS);
        let straight = slides(with_queens(targets(Rook, queens)), empty, STRAIGHT_STEPS);
        let pawn_targets =
            targets(Pawn, pieces).map(|men| Bitboard::from_bits(men) & !Rank::ALL[0].relative_to(us).bitboard());
        let reached = [
            pawn_targets.map(|men| attacks::pawns(!us, men).bits()),
            targets(Knight, majors).map(knight_leaps),
            [diagonal[0], diagonal[1], diagonal[2]],
            [straight[0], straight[1], straight[2]],
            [3, 1, 2].map(|set| diagonal[set] | straight[set]),
            targets(King, Bitboard::EMPTY).map(king_steps),
        ];
        let mut by_kind = [Destinations::default(); 6];
        for kind in PieceKind::ALL {
            // A piece is itself one of those that cover the square that it goes to.
            let supported = if kind == Pawn { cover.once } else { cover.twice };
            let losing = threats.to(kind) | threats.all & !supported;
            let [threatening, pressing, guarding] =
                reached[kind.index()].map(|squares| Bitboard::from_bits(squares) & !losing);
            by_kind[kind.index()] = Destinations { losing, threatening, pressing, guarding };
        }
        Self { by_kind, hanging }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn facts(fen: &str, mv: &str) -> [bool; 4] {
        let position: Position = fen.parse().unwrap();
        let mv = position.parse_coordinates(mv).unwrap();
        let prospects = Prospects::of_side_to_move(&position, &Threats::against_side_to_move(&position));
        let to = prospects.by_kind[position.mover(mv).kind().index()];
        [to.losing, to.threatening, to.pressing, to.guarding].map(|set| set.contains(mv.to()))
    }

    #[test]
    fn a_square_is_losing_without_support_and_a_battery_supports() {
        assert!(facts("r3k3/8/8/8/8/8/3R4/4K3 w - -", "d2d8")[0]);
        assert!(!facts("r3k3/8/8/8/8/8/3R4/3RK3 w - -", "d2d8")[0]);
        assert!(facts("4k3/8/2p5/8/8/8/3R4/3RK3 w - -", "d2d5")[0]);
    }

    #[test]
    fn threats_and_guards_are_seen_for_either_colour() {
        assert_eq!(facts("r3k3/8/8/3N4/8/8/8/4K3 w - -", "d5b6"), [false, true, true, false]);
        assert_eq!(facts("4k3/8/8/8/3n4/8/8/R3K3 b - -", "d4b3"), [false, true, true, false]);
        assert_eq!(facts("4k3/8/8/3N4/8/8/8/4K3 w - -", "d5b6"), [false; 4]);
        assert_eq!(facts("3rk3/8/8/3N4/8/8/4P3/4K3 w - -", "e2e4"), [false, false, true, true]);
    }
}
