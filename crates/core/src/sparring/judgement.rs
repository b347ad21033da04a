//! How a player judges a position: by material, by part of what the network knows, and by whim.

use fastrand::Rng;

use super::skill::Skill;
use crate::depth::Ply;
use crate::evaluation::{Accumulators, is_by_rule};
use crate::simd::{Simd, with_simd};
use crate::value::Value;
use crate::{Color, InstructionSet, Move, Network, Piece, PieceKind, Position};

/// No line is followed further.
pub(super) const LONGEST_LINE: usize = 48;
/// The network's centipawns are smaller than those of a count of material.
const NETWORK_SCALE: f32 = 0.75;
/// Beyond this the network would give men away for a bare king, or for an ending that it happens to know.
const LARGEST_OPINION: i32 = 2_000;
/// An advantage fades to nothing as the halfmove clock nears this, so the side that has it gets on with the game.
const FADE_PLIES: i32 = 200;

pub(super) struct Judgement<'a> {
    network: &'a Network,
    instruction_set: InstructionSet,
    accumulators: Accumulators,
    network_weight: f32,
    /// What each man on each square is worth to White, besides the network's opinion.
    worth: [[i16; 64]; 12],
    /// The whims about the men at the root. They are taken off again, so that they bend choices and not the score.
    root_whims: i32,
    /// The root is an ending that is scored by rule, in small steps of progress that must not be cut off.
    is_drill: bool,
}

impl<'a> Judgement<'a> {
    /// Each of `sources` gives half of every whim.
    pub(super) fn new(network: &'a Network, root: &Position, skill: &Skill, mut sources: [Rng; 2]) -> Self {
        let (mut worth, mut root_whims) = ([[0; 64]; 12], 0);
        for piece in Color::ALL.into_iter().flat_map(|side| PieceKind::ALL.map(|kind| Piece::new(side, kind))) {
            let material = for_side(piece.color(), (piece.kind().value() as f32 * (1.0 - skill.insight)) as i32);
            let at_root = root.pieces(piece.color(), piece.kind()).bits();
            for (square, worth) in worth[piece.index()].iter_mut().enumerate() {
                let whim = ((sources[0].f32() - sources[1].f32()) * skill.noise) as i32;
                *worth = (material + whim) as i16;
                root_whims += if at_root >> square & 1 == 1 { whim } else { 0 };
            }
        }
        let (instruction_set, mut accumulators) = (InstructionSet::best(), Accumulators::default());
        with_simd!(instruction_set, |simd| simd.run(
            #[inline(always)]
            || accumulators.reset(simd, network, root, LONGEST_LINE + 1)
        ));
        let (network_weight, is_drill) =
            (NETWORK_SCALE * skill.insight, is_by_rule(root, network.evaluate_unscaled(root)));
        Self { network, instruction_set, accumulators, network_weight, worth, root_whims, is_drill }
    }

    pub(super) fn note_move(&mut self, ply: Ply, mv: Option<Move>) {
        self.accumulators.note_move(ply.index(), mv);
    }

    /// The worth of the last position of `line`, which starts at the root.
    pub(super) fn of(&mut self, line: &[Position]) -> Value {
        let position = &line[line.len() - 1];
        let opinion = with_simd!(self.instruction_set, |simd| simd.run(
            #[inline(always)]
            || self.accumulators.evaluate(simd, self.network, line).score
        ));
        let worth = |square| position.piece_at(square).map_or(0, |piece| self.worth[piece.index()][square.index()]);
        let men: i32 = position.occupied().into_iter().map(|square| i32::from(worth(square))).sum();
        let count = for_side(position.side_to_move(), men - self.root_whims);
        if self.is_drill {
            return Value::estimate(opinion.0 + count);
        }
        let total = count + (opinion.0.clamp(-LARGEST_OPINION, LARGEST_OPINION) as f32 * self.network_weight) as i32;
        Value::estimate(total * (FADE_PLIES - i32::from(position.halfmove_clock().min(100))) / FADE_PLIES)
    }
}

fn for_side(side: Color, for_white: i32) -> i32 {
    if side == Color::White { for_white } else { -for_white }
}
