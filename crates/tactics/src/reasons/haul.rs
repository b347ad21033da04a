//! The material that a run of forcing moves takes, where no search proves the loss forced.

use lossage_core::{Game, Square};

use super::run::{PLIES_TO_A_POINT, PLIES_TO_LAST, pauses};
use super::win::{balance_by, is_offer, throws_in_a_piece};
use super::{Case, PAWN, Reason, Role};
use crate::finding::{part, written};
use crate::geometry::{balance, destination, step_back, victim_square};
use crate::spoils::Spoils;
use crate::wording::man_on;

/// The last capture comes within so many plies of the run's first move.
const PLIES_TO_TAKE: usize = 8;
/// A haul may be worth so many times the centipawns that the error loses. A larger one is paid for somehow.
const MOST_MATERIAL_PER_GAP: i32 = 3;

/// A series of captures on one square of a line.
#[derive(Clone, Copy)]
struct Exchange {
    /// The plies of the line before it, before the winner's last capture in it, and to its end.
    start: usize,
    blow: usize,
    end: usize,
}

impl Exchange {
    /// The one in which a side's last capture is at this ply, if the line goes on after it.
    fn ending_with(line: &Game, blow: usize) -> Option<Self> {
        let (moves, square) = (line.moves(), line.moves().get(blow).filter(|mv| mv.is_capture())?.to());
        let is_part = |&ply: &usize| moves[ply].is_capture() && moves[ply].to() == square;
        let (start, end) =
            ((0..=blow).rev().take_while(is_part).last()?, (blow..moves.len()).find(|ply| !is_part(ply))?);
        (end <= blow + 2).then_some(Self { start, blow, end })
    }
}

/// Where the man that is taken at one ply of a line stood at its start.
fn victim(line: &Game, ply: usize) -> Option<Square> {
    Some(line.moves()[..ply].iter().copied().rev().fold(victim_square(line.moves()[ply])?, step_back))
}

impl Case<'_> {
    /// The material that a run takes and keeps, and that the other line does not give up.
    pub(super) fn haul(&self, role: Role) -> Option<Reason> {
        let ((line, first), rival) = (self.line(role), self.rival(role));
        let (moves, taker) = (line.moves(), line.positions().get(first)?.side_to_move());
        let start = self.counted_from(role);
        let gain = |plies: usize| balance(&line.positions()[plies], taker) - balance(&start, taker);
        let spoils = |it: Exchange| Spoils::between(&start, &line.positions()[it.end], taker);
        let is_kept = |&it: &Exchange| {
            let holds = |later: usize| {
                let lead = balance_by(line, it.end + later, taker);
                2 * (lead - balance(&start, taker)) >= gain(it.end)
                    && lead - balance_by(rival, it.end.max(PLIES_TO_LAST) + later, taker) >= PAWN.max(gain(it.end) / 3)
            };
            (PAWN..=MOST_MATERIAL_PER_GAP * self.gap()).contains(&gain(it.end))
                && gain(it.end) > gain(it.start)
                && holds(0)
                && balance_by(line, it.end, taker) >= balance(&line.positions()[it.end], taker) - PAWN
                && (!spoils(it).are_pawns() || holds(2))
        };
        let is_its_doing = |&it: &Exchange| {
            let is_lost = |ply: usize| {
                let is_traded = Exchange::ending_with(rival, ply).is_none_or(|same| same.end - same.start > 1);
                victim(rival, ply) == victim(line, it.blow) && !is_traded
            };
            let falls_anyway = (0..rival.moves().len().min(it.blow + PLIES_TO_LAST)).any(is_lost);
            let may_pause = it.blow <= first + PLIES_TO_A_POINT
                || it.blow < first + PLIES_TO_TAKE && pauses(line, first, first + 1) == 0;
            let is_taken_too =
                role == Role::Missed && gain(it.end) <= PAWN && victim(rival, 0) == victim(line, it.blow);
            let is_pushed_in =
                it.blow > first && moves[it.blow - 1].to() == moves[it.blow].to() && is_offer(line, it.blow - 1);
            !(is_taken_too || is_pushed_in || falls_anyway && spoils(it).is_outright())
                && pauses(line, first, it.blow) <= usize::from(may_pause)
                && moves[..it.end].iter().all(|mv| mv.promotion().is_none())
                && !(first + 1..it.blow).step_by(2).any(|ply| throws_in_a_piece(line, ply))
        };
        let exchanges = (first..=first + PLIES_TO_TAKE).step_by(2).filter_map(|ply| Exchange::ending_with(line, ply));
        let wins: Vec<_> = exchanges.filter(is_kept).filter(is_its_doing).collect();
        let most = wins.iter().map(|it| gain(it.end)).max()?;
        let win = wins.into_iter().find(|it| 2 * gain(it.end) >= most)?;
        let squares = [first, win.blow].map(|ply| destination(moves[ply]));
        let reason = Reason::new("material", role, self.told_haul(role, win, spoils(win))?, squares);
        Some(reason.of_material(win.end, gain(win.end)))
    }

    fn told_haul(&self, role: Role, win: Exchange, spoils: Spoils) -> Option<String> {
        let (line, first) = self.line(role);
        let (before, square) = (&line.positions()[win.blow], victim_square(line.moves()[win.blow])?);
        let is_all = win.blow == first || spoils.or_it(before.piece_at(square)?.kind()) == "it";
        if win.end == win.start + 1 && is_all {
            return Some(self.run(role, win.blow, &format!("takes {}.", man_on(before, square))));
        }
        let (taker, rest) = (before.side_to_move(), |from| written(&part(line, from, win.end), win.end));
        Some(match self.first_pressure(role, win.blow) {
            Some((ply, pressure)) => {
                format!("{} {pressure}; after {}, {taker} has won {spoils}.", role.subject(line, ply), rest(ply + 1))
            }
            None => format!("This {} {}, after which {taker} has won {spoils}.", role.verb(), rest(first)),
        })
    }
}
