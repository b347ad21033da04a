//! The lasting features of a position: its pawn structure, and what follows from that for squares and pieces.

use lossage_core::PieceKind::{Bishop, King, Pawn};
use lossage_core::{Bitboard, CastlingSide, Color, Position, Rank, Square, attacks};

use crate::geometry::{bearing_on, forward, union};

/// d4, e4, d5 and e5.
pub(crate) const CENTRE: Bitboard = Bitboard::from_bits(0x0000_0018_1800_0000);

/// The rank from 1 to 8, as `color` sees it.
pub(crate) fn advance(color: Color, square: Square) -> i32 {
    square.relative_to(color).rank().index() as i32 + 1
}

/// In steps of a king.
pub(crate) fn distance(one: Square, other: Square) -> i32 {
    one.file().index().abs_diff(other.file().index()).max(one.rank().index().abs_diff(other.rank().index())) as i32
}

/// From 0 in a corner to 6 in the centre.
pub(crate) fn centrality(square: Square) -> i32 {
    [square.file().index(), square.rank().index()].map(|index| index.min(7 - index) as i32).iter().sum()
}

/// The rest of the file, in the direction of `color`'s pawns.
pub(crate) fn front_span(color: Color, square: Square) -> Bitboard {
    (1..8).filter_map(|steps| square.offset(0, steps * forward(color))).collect()
}

fn beside(square: Square) -> impl Iterator<Item = Square> {
    [-1, 1].into_iter().filter_map(move |files| square.offset(files, 0))
}

/// The enemy pawns that attack a square, or could after advancing.
fn challengers(position: &Position, color: Color, square: Square) -> Bitboard {
    union(beside(square).map(|next| front_span(color, next))) & position.pieces(!color, Pawn)
}

fn neighbours(position: &Position, color: Color, square: Square) -> Bitboard {
    union(beside(square).map(|next| next.file().bitboard())) & position.pieces(color, Pawn)
}

/// The men of either side among `men` that pass a test.
fn men_where(position: &Position, men: Bitboard, test: impl Fn(Color, Square) -> bool) -> Bitboard {
    let passes = |&square: &Square| position.piece_at(square).is_some_and(|piece| test(piece.color(), square));
    men.into_iter().filter(passes).collect()
}

pub(crate) fn passed(position: &Position) -> Bitboard {
    let pawns = position.by_kind(Pawn);
    men_where(position, pawns, |color, pawn| {
        (front_span(color, pawn) & pawns | challengers(position, color, pawn)).is_empty()
    })
}

pub(crate) fn isolated(position: &Position) -> Bitboard {
    men_where(position, position.by_kind(Pawn), |color, pawn| neighbours(position, color, pawn).is_empty())
}

pub(crate) fn doubled(position: &Position) -> Bitboard {
    let is_doubled = |color, pawn: Square| (position.pieces(color, Pawn) & pawn.file().bitboard()).has_several();
    men_where(position, position.by_kind(Pawn), is_doubled)
}

/// Its neighbours have all gone ahead, and an enemy pawn guards the square in front of it.
pub(crate) fn backward(position: &Position) -> Bitboard {
    men_where(position, position.by_kind(Pawn), |color, pawn| {
        let (neighbours, stop) = (neighbours(position, color, pawn), pawn.offset(0, forward(color)));
        neighbours.any()
            && neighbours.into_iter().all(|other| advance(color, other) > advance(color, pawn))
            && stop.is_some_and(|stop| (attacks::pawn(color, stop) & position.pieces(!color, Pawn)).any())
    })
}

/// The passed pawns that outrun the enemy king, which has no piece to help it.
pub(crate) fn unstoppable(position: &Position) -> Bitboard {
    men_where(position, passed(position), |color, pawn| {
        let goal = Square::new(pawn.file(), (!color).back_rank());
        let steps = (8 - advance(color, pawn)).min(5) + i32::from(position.side_to_move() != color);
        position.by_color(!color) == position.pieces(!color, Pawn) | position.pieces(!color, King)
            && (front_span(color, pawn) & position.occupied()).is_empty()
            && distance(position.king(!color), goal) > steps
    })
}

/// Where the king of a lone pawn must get to in order to force its promotion.
pub(crate) fn key_squares(position: &Position, pawn: Square) -> Bitboard {
    let Some(color) = position.piece_at(pawn).filter(|man| man.kind() == Pawn).map(lossage_core::Piece::color) else {
        return Bitboard::EMPTY;
    };
    let on_ranks = |ranks: &[i32], files: Bitboard| -> Bitboard {
        files.into_iter().filter(|&square| ranks.contains(&advance(color, square))).collect()
    };
    let sides = union(beside(pawn).map(|next| next.file().bitboard()));
    let (files, rank) = (sides | pawn.file().bitboard(), advance(color, pawn));
    match rank {
        _ if beside(pawn).count() == 1 => on_ranks(&[7, 8], sides),
        ..=4 => on_ranks(&[rank + 2], files),
        5 | 6 => on_ranks(&[rank + 1, rank + 2], files),
        _ => on_ranks(&[7, 8], files) & !pawn.bitboard(),
    }
}

/// The squares from which a king faces the one on `king`, with one square between them.
pub(crate) fn opposing(king: Square) -> Bitboard {
    [(0, 2), (0, -2), (2, 0), (-2, 0)].into_iter().filter_map(|(files, ranks)| king.offset(files, ranks)).collect()
}

/// The files that have none of these pawns.
pub(crate) fn files_without(pawns: Bitboard) -> Bitboard {
    !union(pawns.into_iter().map(|pawn| pawn.file().bitboard()))
}

/// The men on a file that has only enemy pawns.
pub(crate) fn on_half_open_files(position: &Position) -> Bitboard {
    let of = |color| position.by_color(color) & files_without(position.pieces(color, Pawn));
    union(Color::ALL.into_iter().map(of)) & !files_without(position.by_kind(Pawn))
}

/// The squares on `color`'s fourth to sixth ranks, off the edge, that no enemy pawn can come to attack.
pub(crate) fn holes(position: &Position, color: Color) -> Bitboard {
    let ranks =
        union([Rank::Fourth, Rank::Fifth, Rank::Sixth].into_iter().map(|rank| rank.relative_to(color).bitboard()));
    let is_hole = |&square: &Square| beside(square).count() == 2 && challengers(position, color, square).is_empty();
    (ranks & !position.by_kind(Pawn)).into_iter().filter(is_hole).collect()
}

/// The holes that a pawn of `color` guards.
pub(crate) fn outposts(position: &Position, color: Color) -> Bitboard {
    holes(position, color) & union(position.pieces(color, Pawn).into_iter().map(|pawn| attacks::pawn(color, pawn)))
}

/// Four or more of its own pawns stand on its colour, two of them blocked by pawns, and it is behind those.
pub(crate) fn bad_bishops(position: &Position) -> Bitboard {
    men_where(position, position.by_kind(Bishop), |color, bishop| {
        let pawns = position.pieces(color, Pawn) & shade(bishop);
        let is_in_the_way = |pawn: &Square| {
            let stop = pawn.offset(0, forward(color));
            advance(color, *pawn) > advance(color, bishop)
                && stop.is_some_and(|stop| position.by_kind(Pawn).contains(stop))
        };
        pawns.len() >= 4 && pawns.into_iter().filter(is_in_the_way).count() >= 2
    })
}

/// All the squares of one square's colour.
pub(crate) fn shade(square: Square) -> Bitboard {
    if Bitboard::DARK_SQUARES.contains(square) { Bitboard::DARK_SQUARES } else { !Bitboard::DARK_SQUARES }
}

/// A man's own pawns on its file and the two next to it, one or two ranks ahead.
pub(crate) fn shield(position: &Position, king: Square) -> Bitboard {
    let Some(color) = position.piece_at(king).map(lossage_core::Piece::color) else { return Bitboard::EMPTY };
    let ahead = |square: Square| [1, 2].into_iter().filter_map(move |steps| square.offset(0, steps * forward(color)));
    beside(king).chain([king]).flat_map(ahead).collect::<Bitboard>() & position.pieces(color, Pawn)
}

/// The kings that have a right to castle.
pub(crate) fn may_castle(position: &Position) -> Bitboard {
    let has_right = |color, _| CastlingSide::ALL.into_iter().any(|side| position.castling_rook(color, side).is_some());
    men_where(position, position.by_kind(King), has_right)
}

/// How often the men of `color` bear on the squares of the centre, and how many of them its pawns hold.
pub(crate) fn central_control(position: &Position, color: Color) -> i32 {
    let bearing = CENTRE.into_iter().map(|square| (bearing_on(position, square) & position.by_color(color)).len());
    (bearing.sum::<usize>() + (position.pieces(color, Pawn) & CENTRE).len()) as i32
}
