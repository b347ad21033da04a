//! The shape of the network, shared with the trainer.
//!
//! Each side sees the men as 768 features, from its own end of the board and mirrored so that its king is on the
//! queenside. One hidden layer is computed for each side, clipped to 0..1 and squared. Its first neurons also see
//! the men's contacts. A third, small layer sees the relations between the men and, over a bridge, those first
//! neurons. The number of men chooses the output neuron that weighs all three. The third also gives a gain, which says
//! how much an advantage counts in such a position.

pub use super::contacts::{CONTACTS, Contact, Contacts};
pub use super::relations::{Attacks, Men, NO_MAN, RELATION_INPUTS, Survey, Term, Terms, relation_input};
use crate::simd::{QUADS, WEIGH_SHIFT};
use crate::{Color, File, Piece, Square};

/// The number of inputs: own or enemy, six kinds, 64 squares.
pub const FEATURES: usize = 768;
/// The width of the hidden layer is a multiple of this.
pub(super) const WIDTH_STEP: usize = crate::simd::Block::LANES;
/// The widest hidden layer.
pub const MAX_WIDTH: usize = 2048;
/// The neurons that see the contacts. Twice as many would gain an eighth more, and cost twice as much.
pub const CONTACT_WIDTH: usize = 128;
/// The neurons of each side that the relation layer sees, over the bridge.
pub const BRIDGE_WIDTH: usize = 2 * QUADS;
/// The bits that the square of a neuron loses to fit a signed byte.
pub(super) const SQUARE_SHIFT: u32 = 9;
/// What 1.0 becomes in a weight of the bridge: a little over 128.
pub const BRIDGE_UNIT: f32 =
    (RELATION_UNIT << (SQUARE_SHIFT + WEIGH_SHIFT)) as f32 / (HIDDEN_UNIT * HIDDEN_UNIT) as f32;
/// The number of output neurons.
pub const BUCKETS: usize = 8;
/// The width of the relation layer.
pub const RELATION_WIDTH: usize = WIDTH_STEP;
/// What 1.0 becomes in the relation layer. Its many small rows need finer steps than the hidden layer's.
pub const RELATION_UNIT: i32 = 8 * HIDDEN_UNIT;
/// Where the output weights begin among the relation layer's rows.
pub const RELATION_OUTPUT_ROWS: usize = RELATION_INPUTS + 1;
/// The row whose weights give the gain: the output is multiplied by one plus their sum.
pub const RELATION_GAIN_ROW: usize = RELATION_OUTPUT_ROWS + BUCKETS;
/// The rows of the relation layer.
pub const RELATION_ROWS: usize = RELATION_GAIN_ROW + 1;
/// The output is never multiplied by less than one over this, so that it keeps its sign.
pub const LEAST_GAIN_DIVISOR: i32 = 8;
/// What 1.0 becomes in the hidden layer.
pub const HIDDEN_UNIT: i32 = crate::simd::ACTIVATION_MAX as i32;
/// What 1.0 becomes in an output weight.
pub const OUTPUT_UNIT: i32 = 64;
/// The largest output weight whose product with an activation fits 16 bits.
pub const MAX_OUTPUT_WEIGHT: i16 = 127;
/// The units of the search in an output of 1.0.
pub const SCALE: i32 = 400;

/// A quantised network as plain numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// A row as wide as the hidden layer for each feature, and a last row of biases.
    pub hidden: Vec<i16>,
    /// For each bucket, a row for the side to move and a row for the other side.
    pub output: Vec<i16>,
    /// For each bucket, in units of `HIDDEN_UNIT × OUTPUT_UNIT`.
    pub output_biases: [i32; BUCKETS],
    /// The relation layer, or nothing: a row for each input, the biases, a row of output weights for each bucket, and
    /// the gain's.
    pub relations: Vec<i16>,
    /// Nothing, or a row for each contact, as wide as [`contact_width`]. It needs `relations`.
    pub contacts: Vec<i8>,
    /// Nothing, or for the side to move and then for the other, a row of the relation layer for each of
    /// [`bridge_width`] neurons. It needs `contacts`.
    pub bridge: Vec<i8>,
}

/// How one side sees the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct View {
    side: Color,
    flip: usize,
}

impl View {
    pub(crate) const COUNT: usize = 4;

    /// The view of `side`, whose king stands on `king`.
    #[inline(always)]
    pub fn new(side: Color, king: Square) -> Self {
        Self { side, flip: side.index() * 56 + usize::from(king.file() >= File::E) * 7 }
    }

    /// The input that a man switches on.
    #[inline(always)]
    pub fn feature(self, piece: Piece, square: Square) -> usize {
        (piece.index() ^ self.side.index()) * 64 + self.square(square)
    }

    #[inline(always)]
    pub(crate) fn square(self, square: Square) -> usize {
        square.index() ^ self.flip
    }

    /// Twice the side, and one more if the board is mirrored.
    #[inline(always)]
    pub(crate) fn number(self) -> usize {
        self.flip / 4 % Self::COUNT
    }
}

/// The neurons that see the contacts in a hidden layer of this width.
pub const fn contact_width(width: usize) -> usize {
    if width < CONTACT_WIDTH { width } else { CONTACT_WIDTH }
}

/// The neurons of each side that the bridge starts from in a hidden layer of this width.
pub const fn bridge_width(width: usize) -> usize {
    if width < BRIDGE_WIDTH { width } else { BRIDGE_WIDTH }
}

/// The output neuron for a position with 2 to 32 men.
#[inline(always)]
pub const fn bucket(men: usize) -> usize {
    (men - 1) / 4 % BUCKETS
}
