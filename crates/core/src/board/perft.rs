//! Counting the leaves of the move tree, to test and time move generation.

use super::movegen::Wanted;
use super::{MoveList, Position};
use crate::simd::{InstructionSet, Simd, with_simd};

/// The number of lines of exactly `depth` legal moves. It uses one thread and no hash.
///
/// ```
/// assert_eq!(lossage_core::perft(&Default::default(), 3), 8_902);
/// ```
pub fn perft(position: &Position, depth: u8) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_moves() as u64,
        _ => with_simd!(InstructionSet::best(), |simd| leaves(simd, position, depth)),
    }
}

fn leaves(simd: impl Simd, position: &Position, depth: u8) -> u64 {
    simd.run(
        #[inline(always)]
        || {
            let mut moves = MoveList::default();
            position.generate(Wanted::All, &mut moves);
            let mut count = 0;
            for &mv in moves.iter() {
                let mut child = *position;
                child.make(mv);
                count += if depth == 2 { child.count_moves() as u64 } else { leaves(simd, &child, depth - 1) };
            }
            count
        },
    )
}
