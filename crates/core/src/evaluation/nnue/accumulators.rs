//! The hidden layer at each ply of a line, updated from its parent's only when an evaluation is asked for.

use bytemuck::Zeroable;

use super::contacts::Changes;
use super::layout::{Contacts, FEATURES, Men, Survey, View, bucket};
use super::network::{Row, Slice};
use super::relation_layer::RelationLayer;
use super::{KingAttack, Network};
use crate::evaluation::{dead_draws, endings};
use crate::simd::{Block, Simd};
use crate::value::Value;
use crate::{Color, Move, Piece, PieceKind, Position, Square};

/// What the network makes of a position.
#[derive(Clone, Copy, Default)]
pub(crate) struct RawEval {
    pub(crate) score: Value,
    /// The attack of the side to move on the enemy king, and the other side's.
    pub(crate) king_attacks: [KingAttack; 2],
}

#[derive(Default)]
pub(crate) struct Accumulators {
    /// For each slice of the network and each ply, White's row and Black's.
    slices: Vec<Vec<[Row; 2]>>,
    /// For each ply.
    contacts: Vec<Contacts>,
    /// Those of the step that is under way.
    changes: Changes,
    /// The move out of each ply; none for a pass.
    moves: Vec<Option<Move>>,
    /// The rows are up to date from the root to this ply.
    current: usize,
}

impl Accumulators {
    /// Starts a line of up to `plies` positions at `root`.
    #[inline(always)]
    pub(crate) fn reset(&mut self, simd: impl Simd, network: &Network, root: &Position, plies: usize) {
        self.slices.resize(network.slices.len(), Vec::new());
        self.moves.resize(plies, None);
        self.current = 0;
        self.slices.iter_mut().for_each(|rows| rows.resize(plies, Zeroable::zeroed()));
        self.contacts.resize(plies, Contacts::default());
        self.contacts[0] = contacts_of(root);
        for side in Color::ALL {
            self.refresh(simd, network, root, 0, side);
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
    pub(crate) fn evaluate<S: Simd>(&mut self, simd: S, network: &Network, line: &[Position]) -> RawEval {
        let last = line.len() - 1;
        let position = &line[last];
        if let Some(score) = endings::known(position) {
            return RawEval { score, ..RawEval::default() };
        }
        let (mut related, king_attacks) = if let Some(layer) = &network.relations {
            self.relate(simd, network, layer, line)
        } else {
            self.catch_up(simd, network, line);
            Default::default()
        };
        debug_assert!(!is_sampled(position) || self.equal_a_refresh(simd, network, position, last), "{position}");
        let (us, bucket) = (position.side_to_move(), bucket(position.occupied().len()));
        if let Some(bridge) = &network.bridge {
            let rows = &self.slices[0][last];
            related = simd.add(related, bridge.sums(simd, [&rows[us.index()], &rows[(!us).index()]]));
        }
        let mut sums = S::Sums::zeroed();
        for (slice, rows) in network.slices.iter().zip(&self.slices) {
            sums = slice.add_activations(simd, sums, bucket, [&rows[last][us.index()], &rows[last][(!us).index()]]);
        }
        RawEval { score: dead_draws::scale(position, network.output(simd, sums, bucket, related)), king_attacks }
    }

    /// Computes the rows up to the end of `line`, and gives what the relation layer finds there.
    ///
    /// The last move is taken in between the terms. They fill the waits for its changes, and then for its rows.
    #[inline(always)]
    fn relate(
        &mut self,
        simd: impl Simd,
        network: &Network,
        layer: &RelationLayer,
        line: &[Position],
    ) -> (Block, [KingAttack; 2]) {
        let last = line.len() - 1;
        if self.current + 1 < last {
            self.catch_up(simd, network, &line[..last]);
        }
        let (men, us, is_behind) = (Men::of(&line[last]), line[last].side_to_move(), self.current < last);
        let (survey, mut hidden) = (Survey::of(&men), layer.begin(simd, us));
        if is_behind {
            self.begin_step(simd, network, line, Contacts::new(&men, survey.attacks()));
        }
        survey.count_tactics(&mut hidden);
        if is_behind {
            self.end_step(simd, network, line);
        }
        survey.count_activity(&mut hidden);
        hidden.finish(us)
    }

    /// Computes the rows up to the end of `line`.
    #[inline(always)]
    fn catch_up(&mut self, simd: impl Simd, network: &Network, line: &[Position]) {
        simd.run(
            #[inline(always)]
            || {
                while let Some(next) = line.get(self.current + 1) {
                    self.begin_step(simd, network, line, contacts_of(next));
                    self.end_step(simd, network, line);
                }
            },
        );
    }

    /// Moves the men from the current ply to the next, which has these contacts.
    #[inline(always)]
    fn begin_step(&mut self, simd: impl Simd, network: &Network, line: &[Position], contacts: Contacts) {
        let ply = self.current;
        let (parent, child) = (&line[ply], &line[ply + 1]);
        self.contacts[ply + 1] = contacts;
        self.changes.find([&self.contacts[ply], &contacts], [parent, child]);
        for (slice, rows) in network.slices.iter().zip(&mut self.slices) {
            let (done, to_do) = rows.split_at_mut(ply + 1);
            match self.moves[ply] {
                Some(mv) => update(simd, slice, (parent, mv, child), &done[ply], &mut to_do[0]),
                None => to_do[0] = done[ply],
            }
        }
    }

    /// Completes the rows of the next ply, and makes it the current one.
    #[inline(always)]
    fn end_step(&mut self, simd: impl Simd, network: &Network, line: &[Position]) {
        let (parent, child) = (&line[self.current], &line[self.current + 1]);
        self.current += 1;
        if let Some(layer) = &network.contacts {
            layer.update(simd, &self.changes, [parent, child], &mut self.slices[0][self.current]);
        }
        let mover = parent.side_to_move();
        if View::new(mover, child.king(mover)) != View::new(mover, parent.king(mover)) {
            self.refresh(simd, network, child, self.current, mover);
        }
    }

    /// Computes one side's rows at `ply` from the position and its contacts.
    #[inline(always)]
    fn refresh(&mut self, simd: impl Simd, network: &Network, position: &Position, ply: usize, side: Color) {
        simd.run(
            #[inline(always)]
            || {
                let view = View::new(side, position.king(side));
                for (slice, rows) in network.slices.iter().zip(&mut self.slices) {
                    rows[ply][side.index()] = sum_of_men(simd, slice, position, view);
                }
                if let Some(layer) = &network.contacts {
                    layer.add(simd, &self.contacts[ply], position, view, &mut self.slices[0][ply][side.index()]);
                }
            },
        );
    }

    fn equal_a_refresh(&self, simd: impl Simd, network: &Network, position: &Position, ply: usize) -> bool {
        let mut fresh = Self::default();
        fresh.reset(simd, network, position, 1);
        fresh.slices.iter().zip(&self.slices).all(|(fresh, rows)| fresh[0] == rows[ply])
    }
}

#[inline(always)]
fn contacts_of(position: &Position) -> Contacts {
    let men = Men::of(position);
    Contacts::new(&men, Survey::of(&men).attacks())
}

/// A wrong row spoils every row after it, so one position in 64 shows it, and the tests stay quick.
fn is_sampled(position: &Position) -> bool {
    position.key().0.is_multiple_of(64)
}

#[inline(always)]
fn sum_of_men(simd: impl Simd, slice: &Slice, position: &Position, view: View) -> Row {
    let mut sums = slice.hidden[FEATURES];
    for square in position.occupied() {
        let Some(piece) = position.piece_at(square) else { continue };
        for (sum, &weights) in sums.iter_mut().zip(&slice.hidden[view.feature(piece, square)]) {
            *sum = simd.add(*sum, weights);
        }
    }
    sums
}

/// Moves the men in both rows, each in one pass.
#[inline(always)]
fn update(
    simd: impl Simd,
    slice: &Slice,
    (parent, mv, child): (&Position, Move, &Position),
    before: &[Row; 2],
    after: &mut [Row; 2],
) {
    let piece = parent.mover(mv);
    let views = Color::ALL.map(|side| View::new(side, parent.king(side)));
    let rows = |piece: Piece, square: Square| views.map(|view| &slice.hidden[view.feature(piece, square)]);
    let left = rows(piece, mv.from());
    if let Some(wing) = mv.castling() {
        let (rook, rank) = (Piece::new(piece.color(), PieceKind::Rook), mv.from().rank());
        let entered = [rows(piece, wing.king_destination(rank)), rows(rook, wing.rook_destination(rank))];
        combine(simd, before, entered, [left, rows(rook, mv.to())], after);
    } else {
        let entered = rows(child.piece_at(mv.to()).unwrap_or(piece), mv.to());
        match parent.victim(mv) {
            Some(victim) => combine(simd, before, [entered], [left, rows(victim, mv.victim_square())], after),
            None => combine(simd, before, [entered], [left], after),
        }
    }
}

#[inline(always)]
fn combine<const ADDED: usize, const REMOVED: usize>(
    simd: impl Simd,
    before: &[Row; 2],
    added: [[&Row; 2]; ADDED],
    removed: [[&Row; 2]; REMOVED],
    after: &mut [Row; 2],
) {
    // Both sides advance together, so that their cache misses overlap.
    for block in 0..before[0].len() {
        for side in 0..2 {
            let mut sum = before[side][block];
            for rows in added {
                sum = simd.add(sum, rows[side][block]);
            }
            for rows in removed {
                sum = simd.sub(sum, rows[side][block]);
            }
            after[side][block] = sum;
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
                        let updated = with_simd!(set, |simd| accumulators.evaluate(simd, &network, &line).score);
                        assert_eq!(updated, network.evaluate_unscaled(&child), "{set} {child}");
                    }
                }
            }
        }
    }
}
