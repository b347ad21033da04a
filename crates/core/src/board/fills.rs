//! The attacks from a whole set of squares at once, with no loop over its men. Sets are plain bits, which vectorise.

/// Files to the right, and ranks up.
pub(super) type Step = (i32, i32);

pub(super) const DIAGONAL_STEPS: [Step; 4] = [(1, 1), (-1, 1), (1, -1), (-1, -1)];
pub(super) const STRAIGHT_STEPS: [Step; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

#[inline(always)]
fn shift(squares: u64, (files, ranks): Step, times: i32) -> u64 {
    let distance = (files + 8 * ranks) * times;
    if distance > 0 { squares << distance } else { squares >> -distance }
}

/// The squares that a step can end on without having crossed the edge of the board.
#[inline(always)]
fn landings((files, _): Step) -> u64 {
    let rank: u8 = if files > 0 { 0xff << files } else { 0xff >> -files };
    u64::from_ne_bytes([rank; 8])
}

/// The squares that lie so many files to either side.
#[inline(always)]
fn beside(squares: u64, files: i32) -> u64 {
    squares << files & landings((files, 0)) | squares >> files & landings((-files, 0))
}

#[inline(always)]
pub(crate) fn knight_leaps(from: u64) -> u64 {
    let (near, far) = (beside(from, 1), beside(from, 2));
    near << 16 | near >> 16 | far << 8 | far >> 8
}

#[inline(always)]
pub(super) fn king_steps(from: u64) -> u64 {
    let near = beside(from, 1);
    near | (near | from) << 8 | (near | from) >> 8
}

/// Each set with the empty squares that sliders reach from it, by a Kogge-Stone fill.
#[inline(always)]
pub(super) fn slides(from: [u64; 4], empty: u64, steps: [Step; 4]) -> [u64; 4] {
    let mut reached = from;
    for step in steps {
        let (mut filled, mut open) = (from, empty & landings(step));
        for times in [1, 2, 4] {
            for squares in &mut filled {
                *squares |= shift(*squares, step, times) & open;
            }
            open &= shift(open, step, times);
        }
        for set in 0..from.len() {
            reached[set] |= filled[set];
        }
    }
    reached
}

/// What `diagonal` attacks along either diagonal, and `straight` along ranks and along files.
#[inline(always)]
pub(crate) fn attacks_by_line(diagonal: u64, straight: u64, empty: u64) -> [u64; 4] {
    [
        ray(diagonal, empty, (1, 1)) | ray(diagonal, empty, (-1, -1)),
        ray(diagonal, empty, (-1, 1)) | ray(diagonal, empty, (1, -1)),
        ray(straight, empty, (1, 0)) | ray(straight, empty, (-1, 0)),
        ray(straight, empty, (0, 1)) | ray(straight, empty, (0, -1)),
    ]
}

/// The squares that sliders attack in one direction.
#[inline(always)]
fn ray(from: u64, empty: u64, step: Step) -> u64 {
    let near = empty & landings(step);
    let further = near & shift(near, step, 1);
    let far = further & shift(further, step, 2);
    let from = from | shift(from, step, 1) & near;
    let from = from | shift(from, step, 2) & further;
    shift(from | shift(from, step, 4) & far, step, 1) & landings(step)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Bitboard, Square, attacks};

    #[test]
    fn a_fill_is_the_union_of_the_attacks_from_its_squares() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..500 {
            let occupied = random.u64(..) & random.u64(..);
            let sets = [(); 4].map(|()| occupied & random.u64(..) & random.u64(..));
            let union = |set: u64, reach: &dyn Fn(Square) -> Bitboard| {
                Bitboard::from_bits(set).into_iter().fold(0, |all, from| all | reach(from).bits())
            };
            assert_eq!(knight_leaps(sets[0]), union(sets[0], &attacks::knight));
            assert_eq!(king_steps(sets[0]), union(sets[0], &attacks::king));
            let blockers = Bitboard::from_bits(occupied);
            let diagonal = sets.map(|set| set | union(set, &|from| attacks::bishop(from, blockers)) & !occupied);
            let straight = sets.map(|set| set | union(set, &|from| attacks::rook(from, blockers)) & !occupied);
            let [rising, falling, ranks, files] = attacks_by_line(sets[0], sets[1], !occupied);
            assert_eq!(rising | falling, union(sets[0], &|from| attacks::bishop(from, blockers)));
            assert_eq!(ranks | files, union(sets[1], &|from| attacks::rook(from, blockers)));
            assert_eq!(slides(sets, !occupied, DIAGONAL_STEPS), diagonal);
            assert_eq!(slides(sets, !occupied, STRAIGHT_STEPS), straight);
        }
    }
}
