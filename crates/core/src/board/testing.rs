//! Seeded random positions for property tests.

use super::Position;

/// Every position of some random games, half of them Chess960.
pub(crate) fn random_positions(seed: u64, games: usize) -> Vec<Position> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut positions = Vec::new();
    for game in 0..games {
        let start = if game % 2 == 0 { Some(Position::default()) } else { Position::chess960(random.u16(..960)) };
        let next = |position: &Position| random.choice(position.legal_moves()).map(|mv| position.after(mv));
        positions.extend(std::iter::successors(start, next).take(160));
    }
    positions
}
