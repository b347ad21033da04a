//! The policy: a small network that says which quiet moves suit a position, before any history is known.
//!
//! The men feed one hidden layer, as the side to move sees them. A move's logit is the product of that layer with two
//! rows: one for the square that its kind leaves, and one for the square that it enters. The policy does not depend on
//! the evaluation's network.

use std::hint::black_box;

use bytemuck::{Pod, Zeroable, must_cast, must_cast_ref};

use crate::evaluation::layout::{FEATURES, View};
use crate::simd::{BATCH, Block, DOT_WIDTH, Simd};
use crate::{Bitboard, Color, Move, Piece, PieceKind, Position, Square};

/// The neurons of the hidden layer.
pub const WIDTH: usize = DOT_WIDTH;
/// What 1.0 becomes in a weight and in a neuron.
pub const UNIT: i32 = 64;
/// The greatest neuron, and the greatest weight of a man.
pub const MAX_NEURON: i8 = i8::MAX;
/// The greatest weight of a move. The sum of two fits a byte.
pub const MAX_MOVE_WEIGHT: i8 = i8::MAX / 2;
/// Room for eight kinds of man, which spares the bounds checks.
pub const MOVE_ROWS: usize = 8 * 2 * 64;
const BLOCKS: usize = WIDTH / Block::LANES;

/// The weights, as their file holds them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Policy {
    /// By [`View::feature`].
    pub men: [[i8; WIDTH]; FEATURES],
    /// By [`MoveRows`].
    pub moves: [[i8; WIDTH]; MOVE_ROWS],
}

static BUILT_IN: Policy = must_cast(*include_bytes!("../../networks/default.policy"));

/// How the side to move sees the board.
#[inline(always)]
pub fn view(position: &Position) -> View {
    View::new(position.side_to_move(), position.king(position.side_to_move()))
}

/// Finds the rows of the moves of one position, without a branch or a table, so that it vectorises.
#[derive(Clone, Copy)]
pub struct MoveRows {
    /// For each bit of a kind's number, the men that have it.
    kind_bits: [u64; 3],
    flip: u32,
}

impl MoveRows {
    /// For the moves of the side to move.
    #[inline(always)]
    pub fn new(position: &Position) -> Self {
        let [_, knights, bishops, rooks, queens, kings] = PieceKind::ALL.map(|kind| position.by_kind(kind).bits());
        let kind_bits = [knights | rooks | kings, bishops | rooks, queens | kings];
        Self { kind_bits, flip: view(position).square(Square::A1) as u32 }
    }

    /// The rows of a move's departure and arrival.
    pub fn of(self, mv: Move) -> [usize; 2] {
        self.of_bits(mv.bits().into()).map(|row| row as usize)
    }

    #[inline(always)]
    fn of_bits(self, mv: u32) -> [u32; 2] {
        let (from, to) = (mv % 64, mv / 64 % 64);
        let [one, two, four] = self.kind_bits.map(|men| (men >> from) as u32 & 1);
        let first = 128 * (one + 2 * two + 4 * four);
        [first + 64 + (from ^ self.flip), first + (to ^ self.flip)]
    }
}

/// The hidden layer for one position.
pub(super) struct Advice {
    rows: MoveRows,
    neurons: [u8; WIDTH],
}

impl Advice {
    /// Those of the moves in the low bits of some numbers, in units of `UNIT²`. Only their differences mean anything.
    #[inline(always)]
    pub(super) fn logits(&self, simd: impl Simd, moves: &[u32; BATCH]) -> [i32; BATCH] {
        let mut rows = [[0; BATCH]; 2];
        for place in 0..BATCH {
            [rows[0][place], rows[1][place]] = self.rows.of_bits(moves[place]);
        }
        // Or each number would be picked out of its register, which is slower than a load.
        let rows = black_box(&rows);
        simd.dots(
            &self.neurons,
            #[inline(always)]
            |place| [0, 1].map(|end| &BUILT_IN.moves[rows[end][place] as usize % MOVE_ROWS]),
        )
    }
}

/// Some men, and the sum of their rows.
#[derive(Clone, Copy)]
struct Summed {
    sums: [Block; BLOCKS],
    men: [Option<Piece>; 64],
    kinds: [Bitboard; 6],
    colors: [Bitboard; 2],
}

/// The last position that was seen in each view. The next one differs by a few men, wherever it is in the tree.
pub(super) struct Adviser([Summed; View::COUNT]);

impl Adviser {
    pub(super) fn new() -> Self {
        let (kinds, colors) = ([Bitboard::EMPTY; 6], [Bitboard::EMPTY; 2]);
        Self([Summed { sums: Zeroable::zeroed(), men: [None; 64], kinds, colors }; View::COUNT])
    }

    #[inline(always)]
    pub(super) fn advise(&mut self, simd: impl Simd, position: &Position) -> Advice {
        let view = view(position);
        let last = &mut self.0[view.number()];
        let kinds = PieceKind::ALL.map(|kind| position.by_kind(kind));
        let colors = Color::ALL.map(|color| position.by_color(color));
        let mut changed = (colors[0] ^ last.colors[0]) | (colors[1] ^ last.colors[1]);
        for (now, before) in kinds.into_iter().zip(last.kinds) {
            changed |= now ^ before;
        }
        let mut sums = last.sums;
        let occupied = last.colors[0] | last.colors[1];
        add_men(simd, &mut sums, view, (&last.men, changed & occupied), -1);
        add_men(simd, &mut sums, view, (position.board(), changed & position.occupied()), 1);
        *last = Summed { sums, men: *position.board(), kinds, colors };

        let mut neurons = [0; WIDTH];
        for (neuron, &sum) in neurons.iter_mut().zip(must_cast_ref::<_, [i16; WIDTH]>(&sums)) {
            *neuron = sum.clamp(0, MAX_NEURON.into()) as u8;
        }
        Advice { rows: MoveRows::new(position), neurons }
    }
}

#[inline(always)]
fn add_men(
    simd: impl Simd,
    sums: &mut [Block; BLOCKS],
    view: View,
    (men, squares): (&[Option<Piece>; 64], Bitboard),
    sign: i16,
) {
    for square in squares {
        let Some(piece) = men[square.index()] else { continue };
        for (sum, weights) in sums.iter_mut().zip(BUILT_IN.men[view.feature(piece, square)].as_chunks().0) {
            *sum = simd.add_bytes(*sum, weights, sign);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing::random_positions;
    use crate::simd::scalar::Scalar;
    use crate::simd::{InstructionSet, with_simd};

    fn logit(position: &Position, mv: Move) -> i32 {
        Adviser::new().advise(Scalar, position).logits(Scalar, &[mv.bits().into(); BATCH])[0]
    }

    #[test]
    fn the_weights_of_a_move_can_be_added_in_a_byte() {
        let allowed = -MAX_MOVE_WEIGHT..=MAX_MOVE_WEIGHT;
        assert!(BUILT_IN.moves.as_flattened().iter().all(|weight| allowed.contains(weight)));
    }

    #[test]
    fn earlier_positions_and_the_instruction_set_change_no_logit() {
        let positions = random_positions(3, 4);
        for set in InstructionSet::available() {
            let (mut adviser, mut random) = (Adviser::new(), fastrand::Rng::with_seed(3));
            for near in 0..positions.len() {
                let position = &positions[if random.bool() { near } else { random.usize(..positions.len()) }];
                let legal = position.legal_moves();
                if legal.is_empty() {
                    continue;
                }
                let moves: [Move; BATCH] = std::array::from_fn(|_| legal[random.usize(..legal.len())]);
                let bits = moves.map(|mv| mv.bits().into());
                let found = with_simd!(set, |simd| adviser.advise(simd, position).logits(simd, &bits));
                assert_eq!(found, moves.map(|mv| logit(position, mv)), "{set} {position}");
            }
        }
    }

    #[test]
    fn either_colour_would_rather_develop_a_knight_than_put_it_on_the_rim() {
        let start = Position::default();
        let reply = start.after(start.parse_coordinates("d2d4").unwrap());
        for (position, moves) in [(start, ["g1f3", "g1h3"]), (reply, ["g8f6", "g8h6"])] {
            let [central, rim] = moves.map(|mv| logit(&position, position.parse_coordinates(mv).unwrap()));
            assert!(central > rim + UNIT * UNIT, "{central} {rim}");
        }
    }
}
