//! Where games start, and who has which colour.

use fastrand::Rng;
use lossage_core::{Color, Move, Position};

/// A game's place in a match, from zero. Two in a row make a pair, with one opening and the colours reversed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Round(pub usize);

impl Round {
    /// Its place from one.
    pub fn number(self) -> usize {
        self.0 + 1
    }

    /// The place of its pair, from zero.
    pub fn pair(self) -> usize {
        self.0 / 2
    }

    /// The colour of the first player.
    pub fn first_color(self) -> Color {
        Color::ALL[self.0 % 2]
    }

    /// Puts what belongs to the first and the second player in the order White, Black, or the other way round.
    pub fn seat<T>(self, [first, second]: [T; 2]) -> [T; 2] {
        if self.first_color() == Color::White { [first, second] } else { [second, first] }
    }
}

/// Given positions, such as those of a file, in a seeded order.
#[derive(Clone, Debug)]
pub struct Openings(Vec<Position>);

impl Openings {
    /// None if there is no position.
    pub fn shuffled(mut positions: Vec<Position>, seed: u64) -> Option<Self> {
        Rng::with_seed(seed).shuffle(&mut positions);
        (!positions.is_empty()).then_some(Self(positions))
    }

    /// The positions in their order.
    pub fn positions(&self) -> &[Position] {
        &self.0
    }

    /// The opening of a round. None comes again before all have been played.
    pub fn of(&self, round: Round) -> Position {
        self.0[round.pair() % self.0.len()]
    }
}

/// The position after so many moves, each drawn from the `candidates` of its position, unless they end the game. A
/// seed gives the same opening whatever order the candidates come in.
///
/// ```
/// use lossage_core::Position;
///
/// let mut random = fastrand::Rng::with_seed(1);
/// let opening = lossage_play::random_opening(Position::default(), 2, &mut random, |at| at.legal_moves().to_vec());
/// assert_eq!(opening.map(|position| position.fullmove_number()), Some(2));
/// ```
pub fn random_opening(
    start: Position,
    plies: usize,
    random: &mut Rng,
    mut candidates: impl FnMut(&Position) -> Vec<Move>,
) -> Option<Position> {
    let end = (0..plies).try_fold(start, |position, _| {
        let mut moves = candidates(&position);
        moves.sort_unstable_by_key(|mv| (mv.from(), mv.to(), mv.promotion()));
        random.choice(moves).map(|mv| position.after(mv))
    });
    end.filter(Position::has_legal_move)
}
