//! Finds the magic multipliers for sliding attacks, and lays out their table.

use std::fmt::Write as _;

type Directions = [(i32, i32); 4];

const BISHOP: Directions = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
const ROOK: Directions = [(1, 0), (-1, 0), (0, 1), (0, -1)];

fn ray(square: i32, (file_step, rank_step): (i32, i32)) -> Vec<u64> {
    (1..8)
        .map(|distance| (square % 8 + file_step * distance, square / 8 + rank_step * distance))
        .take_while(|(file, rank)| (0..8).contains(file) && (0..8).contains(rank))
        .map(|(file, rank)| 1 << (rank * 8 + file))
        .collect()
}

fn attacks(rays: &[Vec<u64>], occupied: u64) -> u64 {
    let reach = |ray: &Vec<u64>| ray.iter().position(|bit| bit & occupied != 0).map_or(ray.len(), |hit| hit + 1);
    rays.iter().flat_map(|ray| &ray[..reach(ray)]).sum()
}

/// Every subset of `mask`, with the attacks that it allows.
fn cases(rays: &[Vec<u64>], mask: u64) -> Vec<(u64, u64)> {
    std::iter::successors(Some(mask), |&subset| subset.checked_sub(1).map(|lower| lower & mask))
        .map(|subset| (subset, attacks(rays, subset)))
        .collect()
}

/// Tries sparse multipliers until one sends no two different attack sets to the same slot.
fn find_multiplier(mask: u64, cases: &[(u64, u64)], random: &mut fastrand::Rng) -> (u64, Vec<u64>) {
    let shift = 64 - mask.count_ones();
    'candidates: loop {
        let multiplier = random.u64(..) & random.u64(..) & random.u64(..);
        if (mask.wrapping_mul(multiplier) >> 56).count_ones() < 6 {
            continue;
        }
        let mut slots = vec![0; cases.len()];
        for &(occupied, attacks) in cases {
            let slot = &mut slots[(occupied.wrapping_mul(multiplier) >> shift) as usize];
            if *slot != 0 && *slot != attacks {
                continue 'candidates;
            }
            *slot = attacks;
        }
        return (multiplier, slots);
    }
}

/// The Rust source of the multipliers, and the attack sets that they index.
pub(crate) fn find() -> (String, Vec<u64>) {
    let mut random = fastrand::Rng::with_seed(1968);
    let mut table: Vec<u64> = Vec::new();
    let mut source = String::new();
    for (name, directions) in [("BISHOP_MAGICS", BISHOP), ("ROOK_MAGICS", ROOK)] {
        let _ = writeln!(source, "#[allow(clippy::unreadable_literal)]\nstatic {name}: [Magic; 64] = [");
        for square in 0..64 {
            let rays = directions.map(|direction| ray(square, direction));
            // A man on the last square of a ray blocks nothing.
            let mask: u64 = rays.iter().flat_map(|ray| ray.iter().rev().skip(1)).sum();
            let (multiplier, slots) = find_multiplier(mask, &cases(&rays, mask), &mut random);
            let (offset, shift) = (table.len(), 64 - mask.count_ones());
            let _ = writeln!(
                source,
                "Magic {{ mask: {mask}, multiplier: {multiplier}, offset: {offset}, shift: {shift} }},"
            );
            table.extend(slots);
        }
        source.push_str("];\n");
    }
    (source, table)
}
