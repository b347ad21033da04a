//! The hidden layer at each ply of a line, updated from its parent's only when an evaluation is asked for.

use super::layout::{FEATURES, View};
use super::{Network, dead_draws, endings};
use crate::simd::{Block, Simd};
use crate::{Color, Move, Piece, PieceKind, Position, Score};

#[derive(Default)]
pub(crate) struct Accumulators {
    /// For each ply, White's row and then Black's.
    rows: Vec<Block>,
    /// The move out of each ply; none for a pass.
    moves: Vec<Option<Move>>,
    /// The rows are up to date from the root to this ply.
    current: usize,
}

impl Accumulators {
    /// Starts a line of up to `plies` positions at `root`.
    #[inline(always)]
    pub(crate) fn reset(&mut self, simd: impl Simd, network: &Network, root: &Position, plies: usize) {
        self.rows.resize(plies * 2 * network.blocks, Block::default());
        self.moves.resize(plies, None);
        self.current = 0;
        for (side, row) in Color::ALL.into_iter().zip(self.rows.chunks_exact_mut(network.blocks)) {
            refresh(simd, network, root, side, row);
        }
    }

    /// Notes the move that is made at `ply`.
    #[inline(always)]
    pub(crate) fn note_move(&mut self, ply: usize, mv: Option<Move>) {
        self.moves[ply] = mv;
        self.current = self.current.min(ply);
    }

    /// Evaluates the last position of `line`, which starts at the root.
    #[inline(always)]
    pub(crate) fn evaluate(&mut self, simd: impl Simd, network: &Network, line: &[Position]) -> Score {
        let (ply, blocks) = (line.len() - 1, network.blocks);
        let position = &line[ply];
        if let Some(score) = endings::known(position) {
            return score;
        }
        while self.current < ply {
            let (parents, children) = self.rows[self.current * 2 * blocks..].split_at_mut(2 * blocks);
            let (parent, mv, child) = (&line[self.current], self.moves[self.current], &line[self.current + 1]);
            let step = Step { network, parent, mv, child };
            step.apply(simd, Color::White, &parents[..blocks], &mut children[..blocks]);
            step.apply(simd, Color::Black, &parents[blocks..], &mut children[blocks..2 * blocks]);
            self.current += 1;
        }
        let us = position.side_to_move();
        let row = |side: Color| &self.rows[(ply * 2 + side.index()) * blocks..];
        dead_draws::scale(position, network.output(simd, row(us), row(!us), position))
    }
}

#[inline(always)]
fn refresh(simd: impl Simd, network: &Network, position: &Position, side: Color, row: &mut [Block]) {
    let view = View::new(side, position.king(side));
    row.copy_from_slice(network.row(FEATURES));
    for square in position.occupied() {
        let Some(piece) = position.piece_at(square) else { continue };
        for (sum, &weights) in row.iter_mut().zip(network.row(view.feature(piece, square))) {
            *sum = simd.add(*sum, weights);
        }
    }
}

/// One move of a line.
struct Step<'a> {
    network: &'a Network,
    parent: &'a Position,
    mv: Option<Move>,
    child: &'a Position,
}

impl Step<'_> {
    /// Computes the row of `side` after the move from its row before, in one pass.
    #[inline(always)]
    fn apply(&self, simd: impl Simd, side: Color, before: &[Block], after: &mut [Block]) {
        let Self { network, parent, child, .. } = *self;
        let Some(mv) = self.mv else { return after.copy_from_slice(before) };
        let view = View::new(side, child.king(side));
        if view != View::new(side, parent.king(side)) {
            return refresh(simd, network, child, side, after);
        }
        let (piece, blocks) = (parent.mover(mv), network.blocks);
        let (before, after) = (&before[..blocks], &mut after[..blocks]);
        let arrived = mv.promotion().map_or(piece, |kind| Piece::new(piece.color(), kind));
        let destination = mv.castling().map_or(mv.to(), |wing| wing.king_destination(mv.from().rank()));
        let (left, entered) =
            (network.row(view.feature(piece, mv.from())), network.row(view.feature(arrived, destination)));
        if let Some(victim) = parent.victim(mv) {
            let taken = network.row(view.feature(victim, mv.victim_square()));
            for block in 0..blocks {
                after[block] = simd.sub(simd.add(before[block], entered[block]), simd.add(left[block], taken[block]));
            }
            return;
        }
        for block in 0..blocks {
            after[block] = simd.sub(simd.add(before[block], entered[block]), left[block]);
        }
        if let Some(wing) = mv.castling() {
            let rook = Piece::new(piece.color(), PieceKind::Rook);
            let left = network.row(view.feature(rook, mv.to()));
            let entered = network.row(view.feature(rook, wing.rook_destination(mv.from().rank())));
            for block in 0..blocks {
                after[block] = simd.sub(simd.add(after[block], entered[block]), left[block]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::{InstructionSet, with_simd};

    #[test]
    fn lazy_updates_on_every_instruction_set_equal_a_full_refresh() {
        let network = Network::default();
        for set in InstructionSet::available() {
            let mut random = fastrand::Rng::with_seed(4);
            for _ in 0..60 {
                let mut line = vec![Position::chess960(random.u16(..960)).unwrap()];
                let mut accumulators = Accumulators::default();
                with_simd!(set, |simd| accumulators.reset(simd, &network, &line[0], 301));
                for _ in 0..300 {
                    if line.len() > 1 && random.u8(..8) == 0 {
                        line.pop();
                    }
                    let parent = line[line.len() - 1];
                    let moves = parent.legal_moves();
                    let special = moves.iter().copied().find(|mv| mv.castling().is_some() || mv.is_en_passant());
                    let mv = special.or(random.choice(moves)).filter(|_| random.u8(..20) > 0);
                    let Some(child) = mv.map(|mv| parent.after(mv)).or(parent.after_pass()) else { continue };
                    accumulators.note_move(line.len() - 1, mv);
                    line.push(child);
                    if random.bool() {
                        let updated = with_simd!(set, |simd| accumulators.evaluate(simd, &network, &line));
                        assert_eq!(updated, network.evaluate_unscaled(&child), "{set} {child}");
                    }
                }
            }
        }
    }
}
