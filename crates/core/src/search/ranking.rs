//! Moves with their ordering scores, given out best first without being sorted: most nodes want only a few.

use arrayvec::ArrayVec;

use crate::Move;
use crate::board::movegen::MAX_MOVES;

/// The keys that one vector instruction compares.
const LANES: usize = 8;
/// A score loses this many bits, to share 32 with its move.
const DROPPED_BITS: u32 = 2;

pub(super) struct Ranking {
    /// A score above a move, so no two are equal. Zeros follow them.
    keys: ArrayVec<u32, { MAX_MOVES + LANES }>,
    /// The greater keys have been given out.
    ceiling: u32,
}

impl Ranking {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { keys: ArrayVec::new(), ceiling: u32::MAX }
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.keys.clear();
        self.ceiling = u32::MAX;
    }

    /// A score beyond ±131,071 is misplaced.
    #[inline(always)]
    pub(super) fn push(&mut self, mv: Move, score: i32) {
        let rank = ((score >> DROPPED_BITS) as u16) ^ (1 << 15);
        self.keys.push(u32::from(rank) << 16 | u32::from(mv.bits()));
    }

    /// Ends the adding of moves.
    #[inline(always)]
    pub(super) fn close(&mut self) {
        let _ = self.keys.try_extend_from_slice(&[0; LANES]);
    }

    #[inline(always)]
    pub(super) fn take_best(&mut self) -> Option<Move> {
        // The gap to a key above the ceiling wraps, and so is never the least. That needs no branch.
        let mut gaps = [self.ceiling; LANES];
        for keys in self.keys.as_chunks::<LANES>().0 {
            for lane in 0..LANES {
                gaps[lane] = gaps[lane].min(self.ceiling.wrapping_sub(keys[lane]));
            }
            // With a known count of rounds the compiler would vectorise across them, which is slower.
            if keys[LANES - 1] == 0 {
                break;
            }
        }
        let best = self.ceiling - gaps.into_iter().fold(u32::MAX, u32::min);
        self.ceiling = best.saturating_sub(1);
        Move::from_bits(best as u16)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing::random_positions;

    #[test]
    fn the_moves_come_best_first() {
        let mut random = fastrand::Rng::with_seed(9);
        for position in random_positions(9, 3) {
            let mut scored: Vec<_> =
                position.legal_moves().iter().map(|&mv| (4 * random.i32(-32_768..32_768), mv.bits(), mv)).collect();
            let mut ranking = Ranking::new();
            for &(score, _, mv) in &scored {
                ranking.push(mv, score);
            }
            ranking.close();
            scored.sort_by_key(|&(score, bits, _)| (score, bits));
            assert!(std::iter::from_fn(|| ranking.take_best()).eq(scored.iter().rev().map(|scored| scored.2)));
            assert_eq!(ranking.take_best(), None);
        }
    }
}
