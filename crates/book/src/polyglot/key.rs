//! Positions and moves as Polyglot writes them.

use lossage_core::{CastlingSide, Color, Game, Move, Piece, PieceKind, Square, attacks};

use super::numbers::NUMBERS;
use crate::book::Visit;

const CASTLING: usize = 768;
const EN_PASSANT: usize = 772;
const WHITE_TO_MOVE: usize = 780;

/// The Polyglot key of the current position of a game.
///
/// ```
/// assert_eq!(lossage_book::polyglot_key(&lossage_core::Game::default()), 0x463b_9618_1691_fc9c);
/// ```
pub fn polyglot_key(game: &Game) -> u64 {
    key(game.into())
}

pub(super) fn key(visit: Visit) -> u64 {
    let position = visit.position;
    let men = position.occupied().into_iter().filter_map(|square| {
        let man = position.piece_at(square)?;
        Some(64 * (2 * man.kind().index() + usize::from(man.color() == Color::White)) + square.index())
    });
    let rights =
        Color::ALL.into_iter().flat_map(|side| CastlingSide::ALL.map(|wing| position.castling_rook(side, wing)));
    men.chain(rights.enumerate().filter_map(|(right, rook)| rook.map(|_| CASTLING + right)))
        .chain(en_passant(visit).map(|square| EN_PASSANT + square.file().index()))
        .chain((position.side_to_move() == Color::White).then_some(WHITE_TO_MOVE))
        .fold(0, |key, index| key ^ NUMBERS[index])
}

/// Polyglot counts a capture en passant even if it is illegal, which only the position before can tell.
fn en_passant(Visit { position, parent }: Visit) -> Option<Square> {
    let Some(parent) = parent else { return position.en_passant() };
    let mover = parent.side_to_move();
    let (before, after) = (parent.pieces(mover, PieceKind::Pawn), position.pieces(mover, PieceKind::Pawn));
    let passed = attacks::between((before & !after).first()?, (after & !before).first()?).first()?;
    let captors = attacks::of(Piece::new(mover, PieceKind::Pawn), passed, position.occupied());
    (captors & position.pieces(!mover, PieceKind::Pawn)).any().then_some(passed)
}

/// Castling goes to the rook's square, as it does in a [`Move`].
pub(super) fn encode(mv: Move) -> u16 {
    (mv.promotion().map_or(0, PieceKind::index) << 12 | mv.from().index() << 6 | mv.to().index()) as u16
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(fen: &str, moves: &str) -> Game {
        let mut game = if fen.is_empty() { Game::default() } else { Game::new(fen.parse().unwrap()) };
        for text in moves.split_whitespace() {
            game.play(game.position().parse_coordinates(text).unwrap()).unwrap();
        }
        game
    }

    #[test]
    fn the_keys_are_those_of_the_specification() {
        let cases = [
            ("e2e4", 0x823c_9b50_fd11_4196),
            ("e2e4 d7d5", 0x0756_b944_61c5_0fb0),
            ("e2e4 d7d5 e4e5 f7f5", 0x22a4_8b5a_8e47_ff78),
            ("e2e4 d7d5 e4e5 f7f5 e1e2 e8f7", 0x00fd_d303_c946_bdd9),
            ("a2a4 b7b5 h2h4 b5b4 c2c4", 0x3c81_23ea_7b06_7637),
            ("a2a4 b7b5 h2h4 b5b4 c2c4 b4c3 a1a3", 0x5c3f_9b82_9b27_9560),
        ];
        for (moves, key) in cases {
            let game = game("", moves);
            assert_eq!((polyglot_key(&game), polyglot_key(&Game::new(*game.position()))), (key, key), "{moves}");
        }
    }

    #[test]
    fn a_pinned_pawn_still_counts_for_en_passant() {
        let pushed = game("4r1k1/3p4/8/4P3/8/8/8/4K3 b - -", "d7d5");
        assert_eq!(polyglot_key(&pushed) ^ polyglot_key(&Game::new(*pushed.position())), NUMBERS[EN_PASSANT + 3]);
    }

    #[test]
    fn castling_takes_the_rook_and_promotions_count_from_the_knight() {
        let moves = game("r3k3/6P1/8/8/8/8/8/4K2R w Kq -", "e1g1 e8c8 g7g8n");
        assert_eq!(moves.moves().iter().map(|&mv| encode(mv)).collect::<Vec<_>>(), [0o407, 0o7470, 0o16676]);
    }
}
