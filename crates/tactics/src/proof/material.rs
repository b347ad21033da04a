//! What has been won since the start of a proof, and how much of it stands.

use std::cmp::Reverse;

use lossage_core::{Color, Move, PieceKind, Position};

use super::Limit;
use super::solver::{Budget, Checks};
use crate::geometry::balance;
use crate::spoils::Spoils;

pub(super) const PAWN: i32 = PieceKind::Pawn.value();
const MATE: i32 = 100_000;
/// The defender may try any move against a gain, and the attacker any reply. Captures follow.
const FREE_PLIES: i32 = 2;
/// So many checks among those plies earn the defender another try.
const EXTENSIONS: u8 = 2;
/// Beyond so many plies of captures, a check is no reason to search on.
const CHECKING_PLIES: i32 = 6;

/// The positions that are spent on refuting one of the [`keeping_moves`].
const REFUTING_POSITIONS: Limit = Limit::Positions(20_000);

/// What the side to move at `start` has won by `end`.
pub(super) fn gain(start: &Position, end: &Position) -> Spoils {
    Spoils::between(start, end, start.side_to_move())
}

/// What a move takes, and adds by promotion.
pub(super) fn taken_by(position: &Position, mv: Move) -> i32 {
    let victim = position.piece_at(mv.to()).map_or(PAWN, |piece| piece.kind().value());
    mv.promotion().map_or(0, |kind| kind.value() - PAWN) + if mv.is_capture() { victim } else { 0 }
}

/// The moves after which the side to move is `lead` ahead in material or more, as far as three more plies and the
/// captures after them show. A move that takes too long to refute is among them.
pub(crate) fn keeping_moves(position: &Position, lead: i32) -> impl Iterator<Item = Move> {
    let mut killers = Killers::default();
    position.legal_moves().into_iter().filter(move |&mv| {
        let (start, budget) = (&position.after(mv), &mut Budget::new(REFUTING_POSITIONS));
        let spare = balance(start, position.side_to_move()) - lead;
        let mut search = MaterialSearch { start, budget, killers: &mut killers };
        (1..=FREE_PLIES + 1)
            .all(|plies| !search.search(start, plies, EXTENSIONS, spare, spare + 1).is_ok_and(|(lost, _)| lost > spare))
    })
}

/// The quiet move that last caused a cutoff, by the free plies that are left.
pub(super) type Killers = [Option<Move>; 2 * FREE_PLIES as usize + 1];

/// An alpha-beta search that counts material alone, from where a line of a proof might end.
pub(super) struct MaterialSearch<'a> {
    pub(super) start: &'a Position,
    pub(super) budget: &'a mut Budget,
    pub(super) killers: &'a mut Killers,
}

impl MaterialSearch<'_> {
    /// Whether `target` is won and stands, with the defender to move.
    pub(super) fn stands(&mut self, position: &Position, target: i32) -> Result<bool, Limit> {
        if self.after_exchange(position) < target {
            return Ok(false);
        }
        for plies in [0, FREE_PLIES] {
            if self.search(position, plies, EXTENSIONS, -target, 1 - target)?.0 > -target {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The gain on the board, less the best exchange of the defender, who is to move.
    pub(super) fn after_exchange(&self, position: &Position) -> i32 {
        let captures = position.legal_moves().into_iter().filter(|mv| !mv.is_quiet());
        gain(self.start, position).value() - captures.map(|mv| position.exchange_value(mv)).fold(0, i32::max)
    }

    /// What is left of the gain on the board when the defender has taken back what it can; nothing, if it mates.
    /// This looks a move further than [`Self::stands`], since it is asked only where a line of the tree is to end.
    pub(super) fn kept(&mut self, position: &Position) -> Result<Spoils, Limit> {
        let mut least = gain(self.start, position);
        for plies in [0, FREE_PLIES, 2 * FREE_PLIES] {
            let (value, gain) = self.search(position, plies, EXTENSIONS, -least.value(), 0)?;
            if value >= 0 {
                return Ok(Spoils::default());
            } else if -value < least.value() {
                least = gain;
            }
        }
        Ok(least)
    }

    /// The attacker's gain when the captures are over, whoever is to move.
    pub(super) fn after_captures(&mut self, position: &Position) -> Result<i32, Limit> {
        Ok(self.sign(position.side_to_move()) * self.search(position, 0, 0, -MATE, MATE)?.0)
    }

    fn sign(&self, side: Color) -> i32 {
        if side == self.start.side_to_move() { 1 } else { -1 }
    }

    /// The value for the side to move, and the gain where its line ends.
    fn search(
        &mut self,
        position: &Position,
        plies: i32,
        extensions: u8,
        mut alpha: i32,
        beta: i32,
    ) -> Result<(i32, Spoils), Limit> {
        self.budget.spend(1)?;
        let (gain, sign) = (gain(self.start, position), self.sign(position.side_to_move()));
        let (here, minds_checks) = (sign * gain.value(), plies > -CHECKING_PLIES);
        let must_move = plies > 0 || (position.in_check() && minds_checks);
        let mut best = (if must_move { -MATE } else { here }, gain);
        if best.0 >= beta {
            return Ok(best);
        }
        let moves = position.legal_moves();
        if moves.is_empty() {
            // A stalemate spoils the proof, whoever suffers it.
            return Ok((if position.in_check() { -MATE } else { -sign * MATE }, gain));
        }
        let worth = |mv: Move| position.piece_at(mv.from()).map_or(0, |piece| piece.kind().value());
        let slot = plies.max(0) as usize;
        let killer = self.killers[slot];
        let merit = |mv: Move| match taken_by(position, mv) {
            0 => i32::from(Some(mv) == killer),
            taken if must_move && taken < worth(mv) && position.exchange_value(mv) < 0 => -1,
            taken => 16 * taken - worth(mv),
        };
        let mut moves: Vec<_> =
            moves.into_iter().filter(|mv| must_move || !mv.is_quiet()).map(|mv| (merit(mv), mv)).collect();
        moves.sort_unstable_by_key(|&(merit, _)| Reverse(merit));
        let extends = plies == 1 && extensions > 0 && position.in_check();
        let (plies, extensions) = if extends { (FREE_PLIES, extensions - 1) } else { (plies - 1, extensions) };
        let checks = Checks::new(position);
        for (_, mv) in moves {
            alpha = alpha.max(best.0);
            if must_move || here + taken_by(position, mv) > alpha || (minds_checks && checks.may_give(position, mv)) {
                let (value, gain) = self.search(&position.after(mv), plies, extensions, -beta, -alpha)?;
                if -value > best.0 {
                    best = (-value, gain);
                }
                if best.0 >= beta {
                    if mv.is_quiet() {
                        self.killers[slot] = Some(mv);
                    }
                    break;
                }
            }
        }
        Ok(best)
    }
}
