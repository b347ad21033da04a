//! From a position to its place in a list of values.
//!
//! The men form groups, and the place is a number with one digit for each group. The first group is mirrored into a
//! corner or onto a wing, so that positions that are images of each other share a value.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::MAX_MEN;
use super::material::Material;
use super::squares::{
    KING_PAIRS, LARGE_TRIANGLE, SMALL_TRIANGLE, combinations, files_from_edge, height, king_pair, pawn_number,
    place_in_triangle,
};
use crate::PieceKind::Pawn;
use crate::{Bitboard, Color, File, Piece, Position, Rank, Square};

/// Three different men, by which of them is the first that is off the diagonal: the first, second, third or none.
const TRIOS: [u64; 4] = [SMALL_TRIANGLE * 63 * 62, 4 * LARGE_TRIANGLE * 62, 4 * 7 * LARGE_TRIANGLE, 4 * 7 * 6];

/// A position as a table sees it: perhaps upside down, with the colours exchanged.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub(super) position: &'a Position,
    /// The side that is White in the table.
    pub(super) white: Color,
}

impl View<'_> {
    fn squares(self, piece: Piece) -> impl Iterator<Item = Square> {
        let color = if piece.color() == Color::White { self.white } else { !self.white };
        self.position.pieces(color, piece.kind()).into_iter().map(move |square| square.relative_to(self.white))
    }
}

/// What the first group is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Leaders {
    /// All pawns of one side.
    Pawns,
    Trio,
    Kings,
}

#[derive(Clone, Copy)]
struct Group {
    men: usize,
    /// What a step of its digit adds to the place.
    weight: u64,
}

/// How one list numbers its positions.
pub(super) struct Numbering {
    men: ArrayVec<Piece, MAX_MEN>,
    leaders: Leaders,
    groups: ArrayVec<Group, MAX_MEN>,
    /// The length of the list.
    pub(super) size: u64,
}

impl Numbering {
    /// `digits` says which digit, from the lowest, belongs to the first group, and which to the other side's pawns if
    /// both have some. `file` is that of the leading pawn. Nothing comes of what does not fit the material.
    pub(super) fn new(material: Material, men: ArrayVec<Piece, MAX_MEN>, digits: &[u8], file: File) -> Option<Self> {
        let runs: ArrayVec<&[Piece], MAX_MEN> = men.chunk_by(|one, other| one == other).collect();
        let is_whole = |run: &&[Piece]| run.len() == material.count(run[0].color(), run[0].kind());
        let pawns_lead = runs.iter().take(material.sides_with_pawns()).all(|run| run[0].kind() == Pawn);
        if men.iter().copied().collect::<Material>() != material || !runs.iter().all(is_whole) || !pawns_lead {
            return None;
        }
        let (leaders, leading, leading_ways) = if material.sides_with_pawns() > 0 {
            (Leaders::Pawns, runs[0].len(), leading_pawns_below(file, Rank::Eighth, runs[0].len()))
        } else if material.has_single_man() {
            (Leaders::Trio, 3, TRIOS.iter().sum())
        } else {
            (Leaders::Kings, 2, KING_PAIRS)
        };
        drop(runs);

        let mut groups = ArrayVec::from_iter([Group { men: leading, weight: 0 }]);
        let (mut ways, mut placed) = (vec![leading_ways], leading);
        for run in men[leading..].chunk_by(|one, other| one == other) {
            ways.push(combinations(if run[0].kind() == Pawn { 48 } else { 64 } - placed, run.len()));
            groups.push(Group { men: run.len(), weight: 0 });
            placed += run.len();
        }
        let (mut others, mut size) = (digits.len()..groups.len(), 1);
        for digit in 0..groups.len() {
            let group = digits.iter().position(|&own| usize::from(own) == digit).or_else(|| others.next())?;
            groups[group].weight = size;
            size *= ways[group];
        }
        Some(Self { men, leaders, groups, size })
    }

    /// With pawns there is a list for each file of the leading pawn, counted from the edge.
    pub(super) fn leading_file(&self, view: View) -> usize {
        if self.leaders == Leaders::Pawns {
            view.squares(self.men[0]).map(files_from_edge).min().unwrap_or(0)
        } else {
            0
        }
    }

    /// The place of a position that has the table's material.
    pub(super) fn index(&self, view: View) -> u64 {
        let mut squares: ArrayVec<Square, MAX_MEN> =
            self.men.chunk_by(|one, other| one == other).flat_map(|run| view.squares(run[0])).collect();
        let mut placed = self.groups[0].men;
        self.mirror(&mut squares);
        let leading_digit = match self.leaders {
            Leaders::Pawns => leading_pawns(&squares[..placed]),
            Leaders::Trio => trio([squares[0], squares[1], squares[2]]),
            Leaders::Kings => king_pair(squares[0], squares[1]),
        };
        let mut index = leading_digit * self.groups[0].weight;
        for group in &self.groups[1..] {
            let (earlier, own) = squares[..placed + group.men].split_at(placed);
            let closed_rank = if self.men[placed].kind() == Pawn { 8 } else { 0 };
            let ascending = own.iter().copied().collect::<Bitboard>().into_iter();
            index += group.weight * set_number(ascending.map(|square| free_below(square, earlier) - closed_rank));
            placed += group.men;
        }
        index
    }

    /// Brings the first man onto the queen's wing. Without pawns it goes into the quarter at a1, and the first leader
    /// that is off the diagonal goes below it.
    fn mirror(&self, squares: &mut [Square]) {
        let leading = self.groups[0].men;
        let map = |squares: &mut [Square], image: fn(usize) -> usize| {
            for square in squares {
                *square = Square::wrapping(image(square.index()));
            }
        };
        if self.leaders == Leaders::Pawns {
            squares[..leading].sort_unstable_by_key(|&square| Reverse(pawn_number(square)));
        }
        if squares[0].file() > File::D {
            map(squares, |index| index ^ 0o07);
        }
        if self.leaders == Leaders::Pawns {
            return squares[1..leading].sort_unstable_by_key(|&square| pawn_number(square));
        }
        if squares[0].rank() > Rank::Fourth {
            map(squares, |index| index ^ 0o70);
        }
        if squares[..leading].iter().map(|&square| height(square)).find(|&height| height != 0) > Some(0) {
            map(squares, |index| index % 8 * 8 + index / 8);
        }
    }
}

/// The squares before `square` that are not taken.
fn free_below(square: Square, taken: &[Square]) -> usize {
    square.index() - taken.iter().filter(|&&other| other < square).count()
}

/// The place of a set of numbers among all sets of its size.
fn set_number(ascending: impl Iterator<Item = usize>) -> u64 {
    ascending.zip(1..).map(|(number, chosen)| combinations(number, chosen)).sum()
}

/// The ways to place so many pawns with the leading one on `file` and below `rank`.
fn leading_pawns_below(file: File, rank: Rank, pawns: usize) -> u64 {
    let with_leader_on = |&rank: &Rank| combinations(pawn_number(Square::new(file, rank)), pawns - 1);
    Rank::ALL[1..rank.index()].iter().map(with_leader_on).sum()
}

fn leading_pawns(pawns: &[Square]) -> u64 {
    leading_pawns_below(pawns[0].file(), pawns[0].rank(), pawns.len())
        + set_number(pawns[1..].iter().map(|&square| pawn_number(square)))
}

fn trio(men: [Square; 3]) -> u64 {
    let anywhere = |man: usize| free_below(men[man], &men[..man]) as u64;
    let on_diagonal = |man: usize| men[man].rank() as u64 - (men[man].index() as u64 - anywhere(man));
    let case = men.iter().take_while(|&&square| height(square) == 0).count();
    let place = match case {
        0 => (place_in_triangle(men[0], 4) * 63 + anywhere(1)) * 62 + anywhere(2),
        1 => (on_diagonal(0) * LARGE_TRIANGLE + place_in_triangle(men[1], 8)) * 62 + anywhere(2),
        2 => (on_diagonal(0) * 7 + on_diagonal(1)) * LARGE_TRIANGLE + place_in_triangle(men[2], 8),
        _ => (on_diagonal(0) * 7 + on_diagonal(1)) * 6 + on_diagonal(2),
    };
    TRIOS[..case].iter().sum::<u64>() + place
}
