//! Time won and lost: what checks and attacks achieve where they win nothing, and the moves that an error lets in.

use lossage_core::{Game, PieceKind};

use super::run::{PLIES_TO_A_POINT, Pressure, pauses};
use super::{Case, PAWN, Reason, Role, SHOWN_PLIES_OF_AN_ERROR, balance_by};
use crate::finding::{part, written};
use crate::geometry::{balance, destination, victim_square};
use crate::wording::man_on;

/// A side that stands worse than this is defending, whatever it attacks on the way.
const LEAST_FOR_INITIATIVE: i32 = -3 * PAWN;
/// A king is hunted if it gets so many checks within so many plies.
const HUNTING_CHECKS: usize = 3;
const HUNTING_PLIES: usize = 11;

/// A move that presses, and a later one too. One attack achieves nothing, since the man just moves away.
pub(super) fn initiative(case: &Case, role: Role) -> Option<Reason> {
    let (line, first) = case.line(role);
    if case.standing(role) < LEAST_FOR_INITIATIVE {
        return None;
    }
    let second_blow = |ply: usize| {
        let (mv, before) = (line.moves()[ply], &line.positions()[ply]);
        let is_shared = case.rival(role).moves().iter().take(ply + 3).any(|&other| other == mv);
        if ply == first || is_shared || pauses(line, first, ply) > 0 {
            return None;
        }
        let Some((_, opening)) = case.first_pressure(role, ply) else {
            // A trade has led up to it.
            return Pressure::of(line, ply)
                .filter(|next| ply == first + 2 && next.is_awkward())
                .map(|next| format!("{next}."));
        };
        if let Some(square) = victim_square(mv).filter(|_| before.exchange_value(mv) > 0) {
            // Half of a trade is no gain.
            let taker = before.side_to_move();
            let is_gain = balance_by(line, ply + 1, taker) > balance(&case.counted_from(role), taker);
            let is_recapture = line.moves()[ply - 1].is_capture() && line.moves()[ply - 1].to() == square;
            let check = if line.positions()[ply + 1].in_check() { " with check" } else { "" };
            let is_pawn_as_threatened = opening.attacks(square) && before.by_kind(PieceKind::Pawn).contains(square);
            return ((is_gain || is_pawn_as_threatened) && !is_recapture)
                .then(|| format!("takes {}{check}.", man_on(before, square)));
        }
        let is_flight = before.exchange_threat(mv.from()) > 0 || before.in_check();
        let is_idle =
            |next: &Pressure| is_flight && next.is_slight() || next.is_mere_check() && opening.is_mere_check();
        let next = Pressure::of(line, ply).filter(|next| !is_idle(next))?;
        Some(if next.gains_time() && opening.gains_time() {
            format!("{next}, again with gain of time.")
        } else {
            format!("{next}.")
        })
    };
    let mut turns = (first..line.moves().len().min(first + PLIES_TO_A_POINT + 1)).step_by(2);
    let (last, what) = turns.find_map(|ply| Some((ply, second_blow(ply)?)))?;
    let squares = [first, last].map(|ply| destination(line.moves()[ply]));
    Some(Reason { plies: last + 1, ..Reason::new("pieceActivity", role, case.run(role, last, &what), squares) })
}

/// One move that presses, if it is not met by just moving a man away, or if that man is the queen.
pub(super) fn blow(case: &Case, role: Role) -> Option<Reason> {
    let (line, ply) = case.line(role);
    let (pressure, &[first, reply, second]) = (Pressure::of(line, ply)?, line.moves().get(ply..ply + 3)?) else {
        return None;
    };
    let (subject, after) = (role.subject(line, ply), &line.positions()[ply + 1]);
    let is_gained = after.by_kind(PieceKind::Queen).contains(reply.from())
        && after.exchange_threat(reply.from()) > 0
        && !line.positions()[ply + 2].in_check()
        && second.from() != first.to()
        && !case.rival(role).moves().iter().take(SHOWN_PLIES_OF_AN_ERROR).any(|&mv| mv == second);
    let (text, plies) = if pressure.is_awkward() {
        (format!("{subject} {pressure}."), ply + 1)
    } else {
        let sequel = is_gained.then(|| written(&part(line, ply + 2, ply + 3), 1))?;
        (format!("{subject} {pressure}, and so gains the time for {sequel}."), ply + 3)
    };
    Some(Reason { plies, ..Reason::new(pressure.name(), role, text, [destination(first)]) })
}

/// The better move comes a turn later, when the opponent has got in a move that it has no time for otherwise.
pub(super) fn delay(case: &Case) -> Option<Reason> {
    let (&[played, reply, late, ..], &[better, ..]) = (case.played.moves(), case.other.moves()) else { return None };
    let is_played_anyway = case.other.moves().iter().skip(1).step_by(2).take(3).any(|&mv| mv == reply);
    let is_answer = case.played.positions()[1].in_check() || played.is_capture() && reply.to() == played.to();
    if late != better || is_played_anyway || is_answer {
        return None;
    }
    let [due, gained] = [part(&case.other, 0, 1), part(&case.played, 1, 2)].map(|line| written(&line, 1));
    let what = Pressure::of(&case.played, 1).map(|what| format!(", which {what}")).unwrap_or_default();
    let text = format!("This puts off {due}, and gives {} the time for {gained}{what}.", !case.before().side_to_move());
    Some(Reason { plies: 3, ..Reason::new("pieceActivity", Role::Allowed, text, [better, reply].map(destination)) })
}

/// The reply, if the better move blocks it or guards its square.
pub(super) fn prevented(case: &Case) -> Option<Reason> {
    let (&[played, reply, ..], &[better, ..]) = (case.played.moves(), case.other.moves()) else { return None };
    let (after, instead) = (&case.played.positions()[1], case.before().after(better));
    let is_ruled_out = !instead.is_legal(reply) || instead.exchange_value(reply) < after.exchange_value(reply).min(0);
    // What is said of a piece that is taken must be whether it is lost.
    let is_answer =
        after.material(reply.to().bitboard()) > PAWN && reply.is_capture() && after.exchange_value(reply) > 0
            || after.in_check()
            || instead.in_check()
            || reply.to() == destination(played);
    if !is_ruled_out || is_answer || better.to() == reply.from() {
        return None;
    }
    let name = match after.piece_at(reply.from())?.kind() {
        _ if reply.is_capture() && after.exchange_value(reply) > 0 => "material",
        _ if reply.is_capture() => "simplification",
        PieceKind::King => "kingActivity",
        PieceKind::Pawn => "pawnBreak",
        _ => "pieceActivity",
    };
    let [blow, defence] = [part(&case.played, 1, 2), part(&case.other, 0, 1)].map(|line| written(&line, 1));
    let text = match Pressure::of(&case.played, 1) {
        Some(pressure) => format!("This allows {blow}, which {pressure}; {defence} would have prevented it."),
        None => format!("This allows {blow}, which {defence} would have prevented."),
    };
    Some(Reason { plies: 2, ..Reason::new(name, Role::Allowed, text, [reply.to()]) })
}

/// A run of checks with the queen on the board, which the other line lacks; and whether it has no move without one.
pub(super) fn king_hunt(case: &Case, role: Role) -> Option<(Reason, bool)> {
    let ((line, first), rival) = (case.line(role), case.rival(role));
    let attacker = line.positions().get(first)?.side_to_move();
    let checks = |line: &Game| -> Vec<usize> {
        let turns = (first + 1..=line.moves().len().min(HUNTING_PLIES + first)).step_by(2);
        let has_queen =
            |plies: usize| line.positions()[line.moves().len().min(plies + 1)].pieces(attacker, PieceKind::Queen).any();
        let is_trade = |plies: usize| {
            let check = line.moves()[plies - 1];
            line.moves().get(plies).is_some_and(|reply| reply.to() == check.to())
                && line.positions()[plies - 1].exchange_value(check) == 0
        };
        turns.filter(|&plies| line.positions()[plies].in_check() && has_queen(plies) && !is_trade(plies)).collect()
    };
    let (own, others) = (checks(line), checks(rival));
    let &plies = own.get(HUNTING_CHECKS - 1).filter(|_| own.len() >= others.len() + 2 && own[0] <= first + 5)?;
    let moves = written(&part(line, first, plies), plies);
    let text = match role {
        Role::Missed => format!("This misses an attack on the king: {moves}."),
        _ => format!("This lets {attacker} attack the king: {moves}."),
    };
    let reason = Reason { plies, ..Reason::new("kingAttack", role, text, [line.start().king(!attacker)]) };
    Some((reason, plies - own[0] == 2 * (HUNTING_CHECKS - 1)))
}
