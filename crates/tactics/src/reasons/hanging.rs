//! How a move gives away a man that is taken at once.

use lossage_core::{Bitboard, Move, PieceKind, Position, Square};

use super::win::Win;
use crate::Sight;
use crate::finding::written;
use crate::geometry::{bearing_on, destination, friends, is_loose, reach, victim_square};
use crate::spoils::Spoils;
use crate::wording::{man_on, so_many};

/// `14... Rxc3 wins it`. An exchange of more than two moves is spelt out.
pub(super) fn outcome(win: &Win, spoils: Spoils, victim: PieceKind) -> String {
    format!("{} wins {}", written(&win.line, if win.plies() > 2 { win.plies() } else { 1 }), spoils.or_it(victim))
}

/// How `mv`, played in `before`, gives away the man that `capture` takes.
pub(super) fn given_away(
    before: &Position,
    mv: Move,
    capture: Move,
    is_repaid: bool,
    outcome: impl Fn(PieceKind) -> String,
) -> Option<String> {
    let (after, square) = (before.after(mv), victim_square(capture)?);
    let (kind, man) = (after.piece_at(square)?.kind(), man_on(&after, square));
    let has_moved = square == destination(mv);
    if has_moved && is_repaid {
        let taken = man_on(before, victim_square(mv)?);
        return Some(format!("This overlooks that {taken} is defended; {}.", outcome(PieceKind::King)));
    }
    let was_safe = !has_moved && Sight::new(before).lossage(square) == 0;
    let cause = if has_moved {
        format!("puts {man} where it can be taken")
    } else if !is_loose(&after, square) && (after.after(capture).checkers() & !capture.to().bitboard()).any() {
        format!("leaves {man} open to a capture with discovered check")
    } else if was_safe && !reach(before, capture.from()).contains(square) {
        format!("exposes {man} to {}", man_on(&after, capture.from()))
    } else if was_safe && reach(before, mv.from()).contains(square) && !reach(&after, destination(mv)).contains(square)
    {
        format!("takes {} away from the defence of {man}", man_on(before, mv.from()))
    } else {
        format!("leaves {man} {}", plight(&after, square, capture.from())?)
    };
    Some(format!("This {cause}; {}.", outcome(kind)))
}

/// The men that bear on `square`, with those that stand behind them in a battery.
fn batteries_on(position: &Position, square: Square) -> Bitboard {
    let (mut men, kings) = (bearing_on(position, square), position.by_kind(PieceKind::King));
    loop {
        let more = position.attackers(square, position.occupied() ^ (men & !kings)) & !men;
        if more.is_empty() {
            return men;
        }
        men |= more;
    }
}

/// Why the man on `square` is lost to the one on `attacker`, if a look at that square shows it.
fn plight(position: &Position, square: Square, attacker: Square) -> Option<String> {
    let (kind, attacker) = (position.piece_at(square)?.kind(), position.piece_at(attacker)?.kind());
    let (bearing, friends) = (batteries_on(position, square), friends(position, square));
    let (attacks, defences) = ((bearing & !friends).len(), (bearing & friends).len());
    let is_pinned = Sight::new(position).pinned().contains(square);
    let plight = if is_loose(position, square) {
        "hanging".to_owned()
    } else if attacker != PieceKind::King && attacker.value() < kind.value() {
        format!("attacked by {}", so_many(1, attacker))
    } else if attacks > defences && defences > 0 {
        let count = format!("attacked {}", times(attacks));
        if is_pinned { count } else { format!("{count} and defended only {}", times(defences)) }
    } else {
        return None;
    };
    Some(if is_pinned { format!("pinned and {plight}") } else { plight })
}

fn times(count: usize) -> String {
    match count {
        1 => "once".into(),
        2 => "twice".into(),
        _ => so_many(count, "time"),
    }
}
