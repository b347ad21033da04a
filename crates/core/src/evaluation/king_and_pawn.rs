//! King and pawn against king, which the build script has solved.

use crate::{Color, File, Position, Square};

/// A bit for each file of the pawn on the queen's wing, its rank, the side to move, its king and the other king.
static WINS: &[u8; 4 * 6 * 2 * 64 * 8] = include_bytes!(concat!(env!("OUT_DIR"), "/king_and_pawn.bin"));

/// Whether the only man besides the kings, a pawn of `owner`, wins.
pub(super) fn wins(position: &Position, owner: Color, pawn: Square) -> bool {
    let mirror = if pawn.file() > File::D { 7 } else { 0 };
    let [pawn, own_king, other_king] =
        [pawn, position.king(owner), position.king(!owner)].map(|square| square.relative_to(owner).index() ^ mirror);
    let case = (pawn % 8 * 6 + pawn / 8 - 1) * 2 + usize::from(position.side_to_move() != owner);
    WINS[(case * 64 + own_king) * 8 + other_king / 8] >> (other_king % 8) & 1 != 0
}
