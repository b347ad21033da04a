//! What checks and attacks achieve where they win nothing.

use lossage_core::{Game, PieceKind, Square};

use super::{Case, PAWN, Reason, Role, SHOWN_PLIES_OF_AN_ERROR};
use crate::finding::{part, written};
use crate::geometry::{destination, reach};
use crate::wording::man_on;

/// A king is hunted if it gets so many checks within so many plies.
const HUNTING_CHECKS: usize = 3;
const HUNTING_PLIES: usize = 11;

/// `gives check` or `attacks the rook on a1`, if the move at one ply of a line does so and is not taken.
pub(super) fn forcing_blow(line: &Game, ply: usize) -> Option<String> {
    let (&mv, before, after) = (line.moves().get(ply)?, &line.positions()[ply], &line.positions()[ply + 1]);
    if before.in_check() || line.moves().get(ply + 1)?.is_capture() {
        return None;
    }
    let is_hit = |&square: &Square| {
        after.material(square.bitboard()) > PAWN
            && after.exchange_threat(square) > before.exchange_threat(square).max(0)
    };
    let target = (reach(after, destination(mv)) & after.by_color(after.side_to_move())).into_iter().find(is_hit);
    if after.in_check() {
        return Some("gives check".to_owned());
    }
    target.map(|target| format!("attacks {}", man_on(after, target)))
}

/// A check or an attack achieves nothing in itself, so it is told with the move that it gains the time for. That must
/// be a second one, unless it drives off the queen and the loss is `all_its_doing`.
pub(super) fn tempo(case: &Case, role: Role, all_its_doing: bool) -> Option<Reason> {
    let (line, ply) = case.line(role);
    let (blow, &[first, reply, second]) = (forcing_blow(line, ply)?, line.moves().get(ply..ply + 3)?) else {
        return None;
    };
    let [answer, sequel] = [ply + 1, ply + 2].map(|ply| written(&part(line, ply, ply + 1), 1));
    let (subject, after) = (role.subject(line, ply), &line.positions()[ply + 1]);
    let is_queens_flight = !after.in_check() && after.by_kind(PieceKind::Queen).contains(reply.from());
    let text = match forcing_blow(line, ply + 2) {
        _ if case.rival(role).moves().iter().take(SHOWN_PLIES_OF_AN_ERROR).any(|&mv| mv == second) => return None,
        Some(next) => format!("{subject} {blow}; after {answer}, {sequel} {next} and keeps the initiative."),
        None if all_its_doing && is_queens_flight && second.from() != first.to() => {
            format!("{subject} {blow}, and so gains the time for {sequel}.")
        }
        None => return None,
    };
    Some(Reason { plies: ply + 3, ..Reason::new("pieceActivity", role, text, [first.to(), second.to()]) })
}

/// A run of checks with the queen on the board, which the other line lacks.
pub(super) fn king_hunt(case: &Case, role: Role) -> Option<Reason> {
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
    Some(Reason { plies, ..Reason::new("kingAttack", role, text, [line.start().king(!attacker)]) })
}
