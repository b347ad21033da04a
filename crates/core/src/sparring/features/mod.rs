//! What a person sees of a position and of each move in it, as rows of the model's table. Squares and colours are those
//! of the side to move. The order of the features is the layout of the model's file.

mod candidate;

use candidate::Candidate;

use super::model::{DENSE_ROWS, ROWS, Row};
use super::scores::Scored;
use crate::PieceKind::{King, Pawn};
use crate::value::Value;
use crate::{Bitboard, CastlingSide, Color, Move, Piece, Position, Square, attacks};

const KINDS: usize = 6;
/// The values of [`amount`], and of [`size`].
const AMOUNTS: usize = 6;
const SIZES: usize = 20;
/// The moves of the game that the model looks back on.
pub const MEMORY_PLIES: usize = 6;

/// The rows of a position, and of each of its moves.
pub struct Features {
    rows: Vec<Row>,
    /// Where each move's rows begin, and the last one's end.
    bounds: Vec<usize>,
    /// The first row of the next feature.
    base: usize,
}

impl Features {
    /// For the last of `positions`. They and the moves that were `played` end together, and may start anywhere.
    #[inline(always)]
    pub fn new(positions: &[Position], played: &[Move], moves: &[Scored]) -> Self {
        let scene = Scene::new(positions, played, moves);
        let (rows, bounds) = (Vec::with_capacity(64 * (moves.len() + 1)), Vec::with_capacity(moves.len() + 1));
        let mut features = Self { rows, bounds, base: DENSE_ROWS };
        scene.describe(&mut features);
        let base = features.base;
        for scored in moves {
            features.bounds.push(features.rows.len());
            features.base = base;
            Candidate::new(&scene, scored).describe(&mut features);
            debug_assert_eq!(features.base, ROWS);
        }
        features.bounds.push(features.rows.len());
        features
    }

    /// Those of the position.
    pub fn of_position(&self) -> &[Row] {
        &self.rows[..self.bounds[0]]
    }

    /// Those of each move, in the order that they were given.
    pub fn of_moves(&self) -> impl Iterator<Item = &[Row]> {
        self.bounds.windows(2).map(|bounds| &self.rows[bounds[0]..bounds[1]])
    }

    /// A feature with a row for each combination of some values. One that reaches its count is taken as the highest.
    #[inline(always)]
    fn each<const N: usize>(&mut self, counts: [usize; N], combinations: impl IntoIterator<Item = [usize; N]>) {
        for values in combinations {
            let offset = (0..N).fold(0, |offset, index| offset * counts[index] + values[index].min(counts[index] - 1));
            self.rows.push(Row((self.base + offset) as u16));
        }
        self.base += counts.iter().product::<usize>();
    }

    #[inline(always)]
    fn one<const N: usize>(&mut self, counts: [usize; N], values: [usize; N]) {
        self.each(counts, [values]);
    }
}

/// The men of one side that an exchange would win something on.
#[derive(Clone, Copy)]
struct Exposure {
    attacked: Bitboard,
    hanging: Bitboard,
    /// The largest [`amount`] at stake.
    worst: usize,
}

impl Exposure {
    #[inline(always)]
    fn of(position: &Position, side: Color) -> Self {
        let mut attacked = attacks::pawns(!side, position.pieces(!side, Pawn));
        for square in position.by_color(!side) & !position.by_kind(Pawn) {
            attacked |= reach(position, square);
        }
        let mut exposure = Self { attacked, hanging: Bitboard::EMPTY, worst: 0 };
        for square in attacked & position.by_color(side) {
            let stake = amount(position.exchange_threat(square));
            exposure.hanging |= if stake > 0 { square.bitboard() } else { Bitboard::EMPTY };
            exposure.worst = exposure.worst.max(stake);
        }
        exposure
    }

    /// 0 for a safe square, 1 for one that is attacked, 2 for a man that hangs.
    #[inline(always)]
    fn at(&self, square: Square) -> usize {
        usize::from(self.attacked.contains(square)) + usize::from(self.hanging.contains(square))
    }
}

/// What all the moves of a position have in common.
struct Scene<'a> {
    position: &'a Position,
    us: Color,
    /// The latest first, so the opponent's are at the even places.
    played: [Option<Move>; MEMORY_PLIES],
    /// The position at the player's last turn, and the player's men that hung then.
    last_turn: Option<(&'a Position, Bitboard)>,
    /// What the man that the opponent has just moved attacks.
    fresh_attacks: Bitboard,
    ours: Exposure,
    theirs: Exposure,
    moves: &'a [Scored],
    best: [Option<Value>; Scored::LOOKS],
    /// From 0 for far behind in material to 6 for far ahead.
    lead: usize,
}

impl<'a> Scene<'a> {
    #[inline(always)]
    fn new(positions: &'a [Position], played: &[Move], moves: &'a [Scored]) -> Self {
        let position = &positions[positions.len() - 1];
        let (us, played) =
            (position.side_to_move(), std::array::from_fn(|back| played.iter().rev().nth(back).copied()));
        let last_turn = played[1].map(|_| &positions[positions.len() - 3]);
        let lead = position.material(position.by_color(us)) - position.material(position.by_color(!us));
        Self {
            position,
            us,
            played,
            last_turn: last_turn.map(|earlier| (earlier, Exposure::of(earlier, us).hanging)),
            fresh_attacks: played[0].map_or(Bitboard::EMPTY, |last| reach(position, last.to())),
            ours: Exposure::of(position, us),
            theirs: Exposure::of(position, !us),
            moves,
            best: std::array::from_fn(|look| moves.iter().filter_map(|scored| scored.score(look)).max()),
            lead: [-500, -200, -50, 50, 200, 500].partition_point(|&step| step < lead),
        }
    }

    #[inline(always)]
    fn square(&self, square: Square) -> usize {
        square.relative_to(self.us).index()
    }

    /// Our kinds, and then theirs.
    #[inline(always)]
    fn man(&self, piece: Piece) -> usize {
        piece.kind().index() + if piece.color() == self.us { 0 } else { KINDS }
    }

    #[inline(always)]
    fn describe(&self, features: &mut Features) {
        let &Self { position, us, played, .. } = self;
        let men = position.occupied().into_iter();
        features.each([2 * KINDS, 64], men.filter_map(|at| Some([self.man(position.piece_at(at)?), self.square(at)])));
        features.each([KINDS, 64], played[0].map(|last| [kind_at(position, last.to()), self.square(last.to())]));
        for square in [played[0].map(Move::from), played[1].map(Move::to)] {
            features.each([64], square.map(|square| [self.square(square)]));
        }
        features.one([3, 3, 2], {
            let [last, own] = [played[0], played[1]].map(|mv| mv.map_or(0, |mv| 1 + usize::from(mv.is_capture())));
            [last, own, position.in_check().into()]
        });
        features.one([13], [(position.fullmove_number() as usize).isqrt()]);
        features.one([8], [usize::from(position.halfmove_clock()).isqrt()]);
        features.one([7, 8], [self.lead, (position.occupied() & !position.by_kind(Pawn)).len() / 2 - 1]);
        features.one([AMOUNTS, AMOUNTS], [self.ours.worst, self.theirs.worst]);
        let may_castle = |side| CastlingSide::ALL.iter().any(|&wing| position.castling_rook(side, wing).is_some());
        features.one([2, 2], [may_castle(us).into(), may_castle(!us).into()]);
        let [_, shallow, .., deep] = self.best.map(Option::unwrap_or_default);
        features.one([2, SIZES], [(deep.0 > 0).into(), size(deep.0.abs() / 2)]);
        features.one([2, SIZES / 2], [(deep > shallow).into(), size((deep - shallow).0.abs()) / 2]);
    }
}

#[inline(always)]
fn reach(position: &Position, square: Square) -> Bitboard {
    position.piece_at(square).map_or(Bitboard::EMPTY, |man| attacks::of(man, square, position.occupied()))
}

/// The square that castling names is empty afterwards, and counts for the king.
#[inline(always)]
fn kind_at(position: &Position, square: Square) -> usize {
    position.piece_at(square).map_or(King, Piece::kind).index()
}

/// Nothing, a pawn, two, a piece, a rook or a queen.
#[inline(always)]
fn amount(material: i32) -> usize {
    [0, 100, 200, 400, 700].iter().filter(|&&step| step < material).count()
}

/// A difference of scores, in steps that grow with it.
#[inline(always)]
fn size(units: i32) -> usize {
    (units.unsigned_abs().isqrt().div_ceil(2) as usize).min(SIZES - 1)
}
