//! Staged move ordering. Moves are generated and scored only when the earlier stages have not cut off.

use arrayvec::ArrayVec;

use super::history::{Context, History};
use super::parameters::ordering as tuning;
use super::ranking::Ranking;
use super::scoring;
use super::threats::Threats;
use crate::board::movegen::MAX_MOVES;
use crate::simd::Simd;
use crate::{Move, PieceKind, Position};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

/// Gives each legal move once: the table's move, good captures, the killer, quiet moves, and bad captures.
pub(super) struct Picker<S> {
    simd: S,
    stage: Stage,
    table_move: Option<Move>,
    killer: Option<Move>,
    /// Set where only captures are wanted, to what their exchange must win.
    least_exchange: Option<i32>,
    skip_quiets: bool,
    /// The moves of the current stage.
    moves: Ranking,
    bad_captures: ArrayVec<Move, MAX_MOVES>,
    resumed: usize,
}

impl<S: Simd> Picker<S> {
    #[inline(always)]
    pub(super) fn all(simd: S, table_move: Option<Move>, killer: Option<Move>) -> Self {
        Self::new(simd, table_move, killer.filter(|_| killer != table_move), None)
    }

    /// Only the captures and queen promotions whose exchange wins `least_exchange`.
    #[inline(always)]
    pub(super) fn noisy(simd: S, table_move: Option<Move>, least_exchange: i32) -> Self {
        Self::new(simd, table_move.filter(|mv| !mv.is_quiet()), None, Some(least_exchange))
    }

    #[inline(always)]
    fn new(simd: S, table_move: Option<Move>, killer: Option<Move>, least_exchange: Option<i32>) -> Self {
        Self {
            simd,
            stage: Stage::TableMove,
            table_move,
            killer,
            least_exchange,
            skip_quiets: false,
            moves: Ranking::new(),
            bad_captures: ArrayVec::new(),
            resumed: 0,
        }
    }

    #[inline(always)]
    pub(super) fn skip_quiets(&mut self) {
        self.skip_quiets = true;
    }

    /// Whether the last move came from the stage that tests exchanges, and passed.
    #[inline(always)]
    pub(super) fn gave_good_capture(&self) -> bool {
        self.stage == Stage::GoodNoisy
    }

    /// The next capture or promotion before the quiet moves.
    #[inline(always)]
    pub(super) fn next_noisy(&mut self, position: &Position, history: &History) -> Option<Move> {
        if self.stage == Stage::TableMove {
            self.stage = Stage::GenerateNoisy;
            if let Some(mv) = self.table_move
                && position.is_legal(mv)
                && self.least_exchange.is_none_or(|least| position.exchange_reaches(mv, least))
            {
                return Some(mv);
            }
        }
        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::GoodNoisy;
            self.simd.run(
                #[inline(always)]
                || scoring::add_noisy(&mut self.moves, position, history),
            );
        }
        if self.stage == Stage::GoodNoisy {
            while let Some(mv) = self.take_best() {
                let allowance = history.of_noisy(position, mv) / tuning::exchange_divisor();
                let least = self.least_exchange.unwrap_or(tuning::exchange_base() - allowance);
                if mv.promotion().is_none_or(|kind| kind == PieceKind::Queen) && position.exchange_reaches(mv, least) {
                    return Some(mv);
                }
                self.bad_captures.push(mv);
            }
            self.stage = Stage::Killer;
        }
        None
    }

    #[inline(always)]
    pub(super) fn next(
        &mut self,
        position: &Position,
        history: &History,
        context: &Context,
        threats: &Threats,
    ) -> Option<Move> {
        if let Some(mv) = self.next_noisy(position, history) {
            return Some(mv);
        }
        if self.skip_quiets {
            self.stage = Stage::BadNoisy;
        }
        if self.stage == Stage::Killer {
            self.stage = Stage::GenerateQuiet;
            if let Some(killer) = self.killer
                && position.is_legal(killer)
            {
                return Some(killer);
            }
        }
        if self.stage == Stage::GenerateQuiet {
            self.stage = Stage::Quiet;
            self.simd.run(
                #[inline(always)]
                || scoring::add_quiets(&mut self.moves, position, history, context, threats),
            );
        }
        if self.stage == Stage::Quiet {
            if let Some(mv) = self.take_best() {
                return Some(mv);
            }
            self.stage = Stage::BadNoisy;
        }
        self.resumed += 1;
        self.bad_captures.get(self.resumed - 1).copied()
    }

    /// Removes the best move of the current stage that an earlier stage has not given.
    #[inline(always)]
    fn take_best(&mut self) -> Option<Move> {
        loop {
            let mv = Some(self.moves.take_best()?);
            if mv != self.table_move && mv != self.killer {
                return mv;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing::random_positions;
    use crate::search::history::Arrival;

    #[test]
    fn each_legal_move_comes_once_whatever_the_table_and_the_killer_say() {
        let history = bytemuck::zeroed_box::<History>();
        let mut random = fastrand::Rng::with_seed(5);
        let positions = random_positions(5, 20);
        for (position, other) in positions.iter().zip(&positions[2..]) {
            let table_move = random.choice(other.legal_moves());
            let killer = random.choice(other.legal_moves()).filter(|mv| mv.is_quiet());
            let threats = Threats::against_side_to_move(position);
            let context = Context { attacked: threats.all, earlier: [Arrival::NONE; 3] };
            let mut picker = Picker::all(crate::simd::scalar::Scalar, table_move, killer);
            let mut given: Vec<Move> =
                std::iter::from_fn(|| picker.next(position, &history, &context, &threats)).collect();
            if table_move.is_some_and(|mv| position.is_legal(mv)) {
                assert_eq!(given.first().copied(), table_move);
            }
            let mut legal = position.legal_moves();
            given.sort_by_key(|mv| mv.bits());
            legal.sort_by_key(|mv| mv.bits());
            assert_eq!(given, *legal, "{position}");
        }
    }
}
