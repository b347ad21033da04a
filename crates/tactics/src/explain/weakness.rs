//! The men that hang, are pinned or are trapped, as seen without a search.

use lossage_core::{Bitboard, Color, PieceKind, Position, Square, attacks};

use crate::geometry::{bearing_on, is_loose, pinner};
use crate::wording::{and_list, the_man, whose_man};
use crate::{PinStatus, Sight};

/// What is wrong with a man.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum WeaknessKind {
    /// It is en prise.
    Hanging,
    /// It is pinned to its king.
    Pinned,
    /// It is a piece with no safe square. One that is pinned, or merely waits behind its own men, is not counted.
    Trapped,
}

/// One thing that is wrong with one man.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Weakness {
    /// Where the man stands.
    pub square: Square,
    /// What is wrong.
    pub kind: WeaknessKind,
    /// The same as a sentence.
    pub text: String,
}

/// The men of one side that hang, the costliest first, then those that are pinned, then those that are trapped.
///
/// ```
/// use lossage_core::Color;
///
/// let found = lossage_tactics::weaknesses(&"4k3/8/8/8/1b6/2N5/8/4K3 w - -".parse()?, Color::White);
/// assert_eq!(found[0].text, "White's knight on c3 hangs: it is attacked by the bishop on b4 and has no defender.");
/// assert_eq!(found[1].text, "White's knight on c3 is pinned to the king by the bishop on b4 and cannot move.");
/// # Ok::<(), lossage_core::FenError>(())
/// ```
pub fn weaknesses(position: &Position, color: Color) -> Vec<Weakness> {
    let (sight, men) = (Sight::new(position), position.by_color(color));
    let mut hanging: Vec<_> = sight.en_prise(men).into_iter().collect();
    hanging.sort_by_key(|&square| sight.lossage(square));
    let pieces = men & !(position.by_kind(PieceKind::Pawn) | position.by_kind(PieceKind::King) | sight.pinned());
    let is_undeveloped = |square: Square| {
        square.rank() == color.back_rank() && sight.destinations(square).is_empty() && sight.lossage(square) == 0
    };
    // A check takes away every move that does not answer it, which traps nothing.
    let is_in_check = position.in_check() && color == position.side_to_move();
    let trapped = sight.trapped(pieces).into_iter().filter(|&square| !is_in_check && !is_undeveloped(square));

    let hanging = hanging.into_iter().map(|square| (square, WeaknessKind::Hanging, hangs(&sight, square, color)));
    let pinned =
        (sight.pinned() & men).into_iter().map(|square| (square, WeaknessKind::Pinned, is_pinned(&sight, square)));
    let trapped = trapped.map(|square| (square, WeaknessKind::Trapped, "is trapped: it has no safe square".into()));
    let weakness =
        |(square, kind, what)| Weakness { square, kind, text: format!("{} {what}.", whose_man(position, square)) };
    hanging.chain(pinned).chain(trapped).map(weakness).collect()
}

fn hangs(sight: &Sight, square: Square, color: Color) -> String {
    let position = sight.position();
    let keeps_its_line = |from| attacks::line(from, square).contains(position.king(!color));
    let can_take = |from| {
        (!sight.pinned().contains(from) || keeps_its_line(from)) && position.exchange_value_between(from, square) > 0
    };
    let attackers = (bearing_on(position, square) & position.by_color(!color)).into_iter();
    let attackers: Bitboard = attackers.filter(|&from| can_take(from)).collect();
    let named = the_men(position, attackers);
    if attackers.is_empty() {
        "hangs: it can be taken en passant".into()
    } else if is_loose(position, square) {
        format!("hangs: it is attacked by {named} and has no defender")
    } else {
        format!("hangs: it is attacked by {named}, and the exchange loses material")
    }
}

fn is_pinned(sight: &Sight, square: Square) -> String {
    let freedom = match sight.pin_status(square) {
        PinStatus::Frozen => "cannot move",
        _ => "cannot leave that line",
    };
    format!("is pinned to the king by {} and {freedom}", the_men(sight.position(), pinner(sight.position(), square)))
}

fn the_men(position: &Position, squares: Bitboard) -> String {
    let named =
        squares.into_iter().filter_map(|square| Some(the_man(position.piece_at(square)?.kind(), square).to_string()));
    and_list(&named.collect::<Vec<_>>())
}
