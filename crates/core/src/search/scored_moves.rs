//! A list of moves that gives out the best first.

use std::hint::{black_box, select_unpredictable};

use arrayvec::ArrayVec;

use crate::Move;
use crate::board::movegen::MAX_MOVES;
use crate::simd::BATCH;

/// The keys that one vector instruction compares.
const LANES: usize = BATCH;
/// A score loses this many bits, to share 32 with its move.
const DROPPED_BITS: u32 = 3;

/// A score beyond ±262,143 is misplaced.
#[inline(always)]
pub(super) fn sort_key(mv: Move, score: i32) -> u32 {
    ((score >> DROPPED_BITS << 16) as u32 ^ 1 << 31) | u32::from(mv.bits())
}

#[inline(always)]
pub(super) fn score_of(key: u32) -> i32 {
    (key ^ 1 << 31) as i32 >> 16 << DROPPED_BITS
}

/// Moves with their scores, given out best first without being sorted: most nodes want only a few.
pub(super) struct ScoredMoves {
    /// A score above a move, so no two are equal. Zeros follow them.
    pub(super) keys: ArrayVec<u32, { MAX_MOVES + LANES }>,
    /// The greatest key that has not been given out. It is found a turn early, when nothing waits for it.
    best: u32,
    /// What every key overstates its score by.
    level: i32,
}

impl ScoredMoves {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { keys: ArrayVec::new(), best: 0, level: 0 }
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.keys.clear();
        (self.best, self.level) = (0, 0);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, mv: Move, score: i32) {
        let key = sort_key(mv, score);
        self.keys.push(key);
        self.best = self.best.max(key);
    }

    /// Ends the adding of moves.
    #[inline(always)]
    pub(super) fn close(&mut self) {
        let _ = self.keys.try_extend_from_slice(&[0; LANES]);
    }

    /// Raises the scores of a closed list by the `bonuses` of their moves, and then lowers all by what `level` makes of
    /// the mean and the greatest bonus. [`Self::find_best`] must follow.
    #[inline(always)]
    pub(super) fn adjust(&mut self, bonuses: impl Fn(&[u32; LANES]) -> [i32; LANES], level: impl Fn(i32, i32) -> i32) {
        let count = self.keys.len().saturating_sub(LANES);
        let (mut totals, mut greatest) = ([0; LANES], [i32::MIN; LANES]);
        for keys in &mut self.keys.as_chunks_mut::<LANES>().0[..count.div_ceil(LANES)] {
            let amounts = bonuses(keys);
            for lane in 0..LANES {
                let is_move = keys[lane] != 0;
                let amount = select_unpredictable(is_move, amounts[lane], 0);
                totals[lane] += amount;
                greatest[lane] = greatest[lane].max(select_unpredictable(is_move, amount, i32::MIN));
                keys[lane] = keys[lane].wrapping_add_signed(amount >> DROPPED_BITS << 16);
            }
        }
        // Without the barriers the compiler takes the lanes one by one.
        if let Some(mean) = black_box(totals).into_iter().sum::<i32>().checked_div(count as i32) {
            self.level = level(mean, black_box(greatest).into_iter().fold(i32::MIN, i32::max));
        }
    }

    #[inline(always)]
    pub(super) fn best_move(&self) -> Option<Move> {
        Move::from_bits(self.best as u16)
    }

    #[inline(always)]
    pub(super) fn best_score(&self) -> i32 {
        score_of(self.best) - self.level
    }

    #[inline(always)]
    pub(super) fn take_best(&mut self) -> Option<Move> {
        let mv = self.best_move()?;
        self.find_best(self.best - 1);
        Some(mv)
    }

    #[inline(always)]
    pub(super) fn find_best(&mut self, ceiling: u32) {
        // The gap to a key above the ceiling wraps, and so is never the least. That needs no branch.
        let mut gaps = [ceiling; LANES];
        for keys in self.keys.as_chunks::<LANES>().0 {
            for lane in 0..LANES {
                gaps[lane] = gaps[lane].min(ceiling.wrapping_sub(keys[lane]));
            }
            // With a known count of rounds the compiler would vectorise across them, which is slower.
            if keys[LANES - 1] == 0 {
                break;
            }
        }
        self.best = ceiling - gaps.into_iter().fold(u32::MAX, u32::min);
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
                position.legal_moves().iter().map(|&mv| (8 * random.i32(-32_768..32_768), mv.bits(), mv)).collect();
            let mut ranking = ScoredMoves::new();
            for &(score, _, mv) in &scored {
                ranking.push(mv, score);
            }
            ranking.close();
            scored.sort_by_key(|&(score, bits, _)| (score, bits));
            assert!(std::iter::from_fn(|| ranking.take_best()).eq(scored.iter().rev().map(|scored| scored.2)));
            assert_eq!(ranking.take_best(), None);
        }
    }

    #[test]
    fn an_adjustment_counts_only_the_moves_and_not_the_zeros_after_them() {
        let bonus = |bits: u32| -8 * (bits as i32 % 4_096) - 80;
        for position in random_positions(10, 2) {
            let (moves, mut ranking) = (position.legal_moves(), ScoredMoves::new());
            moves.iter().for_each(|&mv| ranking.push(mv, 800));
            ranking.close();
            ranking.adjust(|keys| keys.map(|key| bonus(key % 65_536)), |mean, greatest| mean + 2 * greatest);
            ranking.find_best(u32::MAX);

            let mut bonuses: Vec<i32> = moves.iter().map(|mv| bonus(mv.bits().into())).collect();
            bonuses.sort_by_key(|bonus| -bonus);
            for amount in &bonuses {
                let level = bonuses.iter().sum::<i32>() / bonuses.len() as i32 + 2 * bonuses[0];
                assert_eq!(ranking.best_score(), 800 + amount - level, "{position}");
                ranking.take_best();
            }
            assert_eq!(ranking.take_best(), None);
        }
    }
}
