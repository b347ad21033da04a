//! The moves that a player overlooks.

use fastrand::Rng;

use super::skill::Skill;
use crate::PieceKind::{Knight, Pawn, Queen};
use crate::board::see::Material;
use crate::depth::Ply;
use crate::{Move, Position};

/// Factors on the odds that a move is overlooked.
mod odds {
    pub const CAPTURE: f32 = 0.3;
    pub const CHECK: f32 = 0.4;
    /// A capture of the man that has just moved, on which the eye still rests.
    pub const OF_LAST_MOVER: f32 = 0.3;
    /// And next to it: nobody is slow to see that a pawn or a king guards the square that they go to.
    pub const OF_NEIGHBOUR: f32 = 0.1;
    /// A capture by the man that this side moved last, whose threat is fresh.
    pub const FRESH_THREAT: f32 = 0.4;
    /// There are few answers to a check, and people go through them.
    pub const IN_CHECK: f32 = 0.1;
    pub const SACRIFICE: f32 = 4.0;
    pub const BACKWARD: f32 = 2.0;
    pub const SIDEWAYS: f32 = 1.3;
    pub const PAWN: f32 = 0.6;
    /// Added for each square after the first.
    pub const PER_SQUARE: f32 = 0.25;
    /// For the player's own move now, and added for each ply after it.
    pub const AT_ROOT: f32 = 0.4;
    pub const PER_PLY: f32 = 0.6;
}

/// A man that steps within this many squares of one that can take it is seen to be in danger.
const NEAR: i32 = 3;

/// A move in the mind's eye.
pub(super) struct Glimpse<'a> {
    pub(super) ply: Ply,
    /// The move before this one, and the one before that.
    pub(super) earlier: [Option<Move>; 2],
    pub(super) before: &'a Position,
    pub(super) mv: Move,
    pub(super) after: &'a Position,
}

/// The blind spots of one turn. A move that is missed in one line is missed in all like it, and in all deeper ones.
pub(super) struct Sight {
    seed: u64,
    blindness: f32,
    carelessness: f32,
}

impl Sight {
    pub(super) fn new(skill: &Skill, seed: u64) -> Self {
        Self { seed, blindness: skill.blindness, carelessness: skill.carelessness }
    }

    pub(super) fn overlooks(&self, glimpse: &Glimpse) -> bool {
        let Glimpse { before, mv, .. } = *glimpse;
        if self.blindness == 0.0 || mv.castling().is_some() {
            return false;
        }
        let name = before.mover(mv).index() << 12 | mv.from().index() << 6 | mv.to().index();
        let luck = Rng::with_seed(self.seed ^ (name as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)).f32();
        let is_missed_at = |odds: f32| luck < odds / (1.0 + odds);
        let odds = self.blindness * glimpse.obscurity();
        is_missed_at(odds) && (is_missed_at(odds * self.carelessness) || !glimpse.is_obvious())
    }
}

impl Glimpse<'_> {
    /// How easily the move is missed, beside a short, quiet, forward reply of a piece.
    fn obscurity(&self) -> f32 {
        let Self { ply, earlier, before, mv, after } = *self;
        let (kind, side, squares) = (before.mover(mv).kind(), before.side_to_move(), self.length());
        let ranks = mv.to().rank().relative_to(side) as i32 - mv.from().rank().relative_to(side) as i32;
        let is_forcing = !mv.is_quiet() || after.in_check();
        let traits = [
            (!mv.is_quiet(), odds::CAPTURE),
            (after.in_check(), odds::CHECK),
            (self.takes_last_mover(), odds::OF_LAST_MOVER),
            (self.takes_last_mover() && squares == 1, odds::OF_NEIGHBOUR),
            (mv.is_capture() && earlier[1].is_some_and(|own| own.to() == mv.from()), odds::FRESH_THREAT),
            (before.in_check(), odds::IN_CHECK),
            (is_forcing && !before.see(mv, Material::EVEN), odds::SACRIFICE),
            (ranks < 0, odds::BACKWARD),
            (ranks == 0, odds::SIDEWAYS),
            (kind == Pawn, odds::PAWN),
            (kind != Pawn, 1.0 + odds::PER_SQUARE * (squares - 1) as f32),
        ];
        let remoteness = odds::AT_ROOT + odds::PER_PLY * ply.count() as f32;
        traits.into_iter().fold(remoteness, |odds, (applies, factor)| if applies { odds * factor } else { odds })
    }

    /// What anyone with some practice checks for, in the move and in the reply.
    fn is_obvious(&self) -> bool {
        let Self { ply, earlier, before, mv, after } = *self;
        if ply > Ply::ROOT.next() {
            return false;
        }
        let is_plain_capture = before.victim(mv).is_some_and(|victim| {
            let is_answer = self.length() <= NEAR || earlier[0].is_some_and(Move::is_capture);
            victim.kind() == Queen || before.mover(mv).kind() == Pawn || (self.takes_last_mover() && is_answer)
        });
        let flees = || ply == Ply::ROOT && (before.in_check() || before.exchange_threat(mv.from()) > 0);
        is_plain_capture || mv.promotion() == Some(Queen) || after.is_checkmate() || flees()
    }

    /// In squares. A knight's move counts as three.
    fn length(&self) -> i32 {
        let (from, to) = (self.mv.from(), self.mv.to());
        let (files, ranks) = (to.file() as i32 - from.file() as i32, to.rank() as i32 - from.rank() as i32);
        if self.before.mover(self.mv).kind() == Knight { 3 } else { files.abs().max(ranks.abs()) }
    }

    fn takes_last_mover(&self) -> bool {
        self.mv.is_capture() && self.earlier[0].is_some_and(|last| last.to() == self.mv.to())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Elo;

    /// In how many of 2,000 turns a move of White's queen is missed as a reply.
    fn misses(points: u16, text: &str) -> usize {
        let before: Position = "8/7k/8/2p5/3Q4/8/8/b3K3 w - -".parse().unwrap();
        let mv = before.parse_coordinates(text).unwrap();
        let glimpse =
            Glimpse { ply: Ply::ROOT.next(), earlier: [None; 2], before: &before, mv, after: &before.after(mv) };
        (0..2_000).filter(|&seed| Sight::new(&Skill::at(Elo::new(points)), seed).overlooks(&glimpse)).count()
    }

    #[test]
    fn long_backward_and_quiet_moves_are_missed_before_captures_and_checks() {
        let [quiet, long, backward] = ["d4d5", "d4d8", "d4e3"].map(|text| misses(1400, text));
        assert!(long > quiet && backward > quiet, "{quiet} {long} {backward}");
        let [capture, check, long_backward_capture] = ["d4c5", "d4e4", "d4a1"].map(|text| misses(1400, text));
        assert!(capture < quiet && check < quiet && capture < long_backward_capture);
        assert!(misses(800, "d4d5") > quiet && misses(2000, "d4d5") < quiet);
    }
}
