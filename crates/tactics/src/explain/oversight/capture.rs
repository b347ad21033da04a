//! Sentences on a man that can simply be taken.

use lossage_core::{Move, PieceKind, Position, Square};

use super::Theme;
use super::win::Win;
use crate::Sight;
use crate::geometry::{bearing_on, destination, friends, is_loose, reach, victim_square};
use crate::wording::{man_on, so_many};

/// How `mv`, played in `before`, gives away the man that `win` takes at once.
pub(super) fn allowed(before: &Position, mv: Move, win: &Win) -> Option<(Theme, String)> {
    let (after, capture) = (win.start(), *win.line().moves().first()?);
    let square = victim_square(capture)?;
    let (kind, man) = (after.piece_at(square)?.kind(), man_on(after, square));
    let (reply, spoils) = (win.first_move(), win.spoils()?);
    let has_moved = square == destination(mv);
    if has_moved && win.repays_a_capture() {
        let taken = man_on(before, victim_square(mv)?);
        return Some((theme(kind), format!("This overlooks that {taken} is defended; {reply} wins {spoils}.")));
    }
    let was_safe = !has_moved && Sight::new(before).lossage(square) == 0;
    let cause = if has_moved && !mv.is_capture() {
        format!("puts {man} where it can be taken")
    } else if was_safe && !reach(before, capture.from()).contains(square) {
        format!("exposes {man} to {}", man_on(after, capture.from()))
    } else if was_safe && reach(before, mv.from()).contains(square) && !reach(after, destination(mv)).contains(square) {
        format!("takes a defender away from {man}")
    } else {
        format!("leaves {man} {}", plight(after, square, capture.from())?)
    };
    Some((theme(kind), format!("This {cause}; {reply} wins {}.", spoils.or_it(kind))))
}

/// The capture that `win` consists of, as something that was not played.
pub(super) fn missed(win: &Win, is_recapture: bool) -> Option<(Theme, String)> {
    let (position, capture) = (win.start(), win.first_move());
    let square = victim_square(*win.line().moves().first()?)?;
    let kind = position.piece_at(square)?.kind();
    let text = if is_recapture {
        format!("This misses the recapture {capture}.")
    } else if is_loose(position, square) {
        format!("This misses {capture}, which takes the undefended {kind} on {square}.")
    } else {
        format!("This misses {capture}, which wins {}.", win.spoils()?)
    };
    Some((theme(kind), text))
}

fn theme(kind: PieceKind) -> Theme {
    if kind == PieceKind::Pawn { Theme::HangingPawn } else { Theme::HangingPiece }
}

/// Why the man on `square` is lost to the one on `attacker`.
fn plight(position: &Position, square: Square, attacker: Square) -> Option<String> {
    let (kind, attacker) = (position.piece_at(square)?.kind(), position.piece_at(attacker)?.kind());
    let (bearing, friends) = (bearing_on(position, square), friends(position, square));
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
        "short of defenders".to_owned()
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
