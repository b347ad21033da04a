//! Where the games of self-play and of duels begin.

use std::ops::RangeInclusive;

use fastrand::Rng;
use lossage_core::{Move, Position};
use lossage_play::random_opening;

use crate::record::GameId;
use crate::self_play::Player;

/// The games that share a stem, which costs about as much as one of them.
pub(crate) const FAMILY: u64 = 12;
/// One family in so many starts with random moves instead, since a search meets odd positions too.
const ODD_FAMILIES: u64 = 4;

const RANDOM_PLIES: RangeInclusive<usize> = 8..=9;
/// An opening that favours one side by more centipawns than this teaches little.
const LOPSIDED: i32 = 500;

const PLAUSIBLE_PLIES: RangeInclusive<usize> = 6..=13;
/// A plausible move is among so many best at one ply, and within so many centipawns of the first.
const PLAUSIBLE_MOVES: usize = 6;
const PLAUSIBLE_LOSS: i32 = 70;

const STEM_PLIES: RangeInclusive<usize> = 10..=16;
const BRANCH_PLIES: RangeInclusive<usize> = 3..=4;
/// A sound move is among so many best at this depth. With five, the games taught less.
const SOUND_MOVES: usize = 12;
const SOUND_DEPTH: u32 = 5;
/// A move that is worse by so many centipawns is e times less likely.
const TEMPERATURE: f64 = 25.0;

/// Games with consecutive numbers, whose openings branch off one line of sound moves.
pub(crate) struct Family {
    stem: Option<Position>,
}

impl Family {
    /// The family whose first game is `first`.
    pub(crate) fn new(first: GameId, player: &mut Player) -> Self {
        let is_odd = first.number / FAMILY % ODD_FAMILIES == ODD_FAMILIES - 1;
        Self { stem: (!is_odd).then(|| stem(first, player)).flatten() }
    }

    pub(crate) fn opening(&self, id: GameId, player: &mut Player) -> Position {
        let Some(stem) = self.stem else {
            return balanced(id, player, RANDOM_PLIES, |_, position| position.legal_moves().to_vec());
        };
        let mut random = id.random();
        player.forget();
        random_opening(stem, random.usize(BRANCH_PLIES), &mut random, |at| plausible_moves(player, at)).unwrap_or(stem)
    }
}

/// An opening that shares nothing with those of other games, as a duel needs.
pub(crate) fn plausible(id: GameId, player: &mut Player) -> Position {
    balanced(id, player, PLAUSIBLE_PLIES, plausible_moves)
}

fn balanced(
    id: GameId,
    player: &mut Player,
    plies: RangeInclusive<usize>,
    candidates: fn(&mut Player, &Position) -> Vec<Move>,
) -> Position {
    let mut random = id.random();
    player.forget();
    loop {
        let plies = random.usize(plies.clone());
        if let Some(opening) = random_opening(Position::default(), plies, &mut random, |at| candidates(player, at))
            && player.score(opening).centipawns().abs() <= LOPSIDED
        {
            return opening;
        }
    }
}

fn plausible_moves(player: &mut Player, position: &Position) -> Vec<Move> {
    let ranked = player.best_moves(*position, 1, PLAUSIBLE_MOVES);
    let least = ranked.first().map_or(0, |(_, best)| best.centipawns() - PLAUSIBLE_LOSS);
    ranked.into_iter().filter(|(_, score)| score.centipawns() >= least).map(|(mv, _)| mv).collect()
}

fn stem(first: GameId, player: &mut Player) -> Option<Position> {
    let mut random = first.random().fork();
    player.forget();
    // The drawn move is the only candidate, so the opening's own generator decides nothing.
    random_opening(Position::default(), random.usize(STEM_PLIES), &mut first.random(), |position| {
        let ranked = player.best_moves(*position, SOUND_DEPTH, SOUND_MOVES);
        let scored = ranked.into_iter().map(|(mv, score)| (mv, score.centipawns()));
        Vec::from_iter(softmax_choice(scored, &mut random))
    })
}

/// By Gumbel's trick, which needs no exponent of a mate's score.
fn softmax_choice<T>(scored: impl Iterator<Item = (T, i32)>, random: &mut Rng) -> Option<T> {
    let noisy = scored.map(|(choice, score)| (choice, f64::from(score) / TEMPERATURE - (-random.f64().ln()).ln()));
    noisy.max_by(|one, other| one.1.total_cmp(&other.1)).map(|(choice, _)| choice)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use lossage_core::Network;

    use super::*;
    use crate::self_play::Budget;

    #[test]
    fn a_move_that_is_worse_by_the_temperature_is_e_times_rarer() {
        let (mut random, mut counts) = (Rng::with_seed(1), [0.0_f64; 3]);
        for _ in 0..20_000 {
            counts[softmax_choice([40, 15, -30_000].into_iter().enumerate(), &mut random).unwrap()] += 1.0;
        }
        assert!((2.6..2.85).contains(&(counts[0] / counts[1])) && counts[2] < 1.0, "{counts:?}");
    }

    #[test]
    fn the_games_of_a_family_differ_and_each_depends_on_its_number_alone() {
        let mut player = Player::new(&Network::default(), Budget::PerMove(700)).unwrap();
        let id = |number| GameId { seed: 1, number };
        for (first, least_moves) in [(0, 7), ((ODD_FAMILIES - 1) * FAMILY, 5)] {
            let family = Family::new(id(first), &mut player);
            let openings: Vec<_> = (first..first + FAMILY).map(|game| family.opening(id(game), &mut player)).collect();
            assert!(openings.iter().map(Position::key).collect::<HashSet<_>>().len() > 9);
            assert!(openings.iter().all(|opening| opening.fullmove_number() >= least_moves));
            assert_eq!(Family::new(id(first), &mut player).opening(id(first + 5), &mut player), openings[5]);
        }
    }
}
