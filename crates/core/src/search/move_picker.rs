//! Staged move ordering. Moves are generated and scored only when the earlier stages have not cut off.

use arrayvec::ArrayVec;

use super::history::{History, HistoryKeys};
use super::parameters::ordering as tuning;
use super::policy::Adviser;
use super::quiet_order::add_quiets;
use super::scored_moves::ScoredMoves;
use crate::board::movegen::{MAX_MOVES, MoveSink, Wanted};
use crate::board::see::Material;
use crate::board::threats::Threats;
use crate::simd::Simd;
use crate::{Move, PieceKind, Position};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

/// Gives each legal move once: the table's move, good captures, quiet moves, and bad captures.
pub(super) struct MovePicker<S> {
    simd: S,
    stage: Stage,
    tt_move: Option<Move>,
    killer: Option<Move>,
    /// Set where only captures are wanted, to what their exchange must win.
    see_threshold: Option<Material>,
    skip_quiets: bool,
    /// The moves of the current stage.
    moves: ScoredMoves,
    /// The score that the last move was ordered by.
    score: i32,
    bad_captures: ArrayVec<Move, MAX_MOVES>,
    resumed: usize,
}

impl<S: Simd> MovePicker<S> {
    #[inline(always)]
    pub(super) fn all(simd: S, tt_move: Option<Move>, killer: Option<Move>) -> Self {
        Self::new(simd, tt_move, killer, None)
    }

    /// Only the captures and queen promotions whose exchange wins `see_threshold`.
    #[inline(always)]
    pub(super) fn noisy(simd: S, tt_move: Option<Move>, see_threshold: Material) -> Self {
        Self::new(simd, tt_move.filter(|mv| !mv.is_quiet()), None, Some(see_threshold))
    }

    #[inline(always)]
    fn new(simd: S, tt_move: Option<Move>, killer: Option<Move>, see_threshold: Option<Material>) -> Self {
        Self {
            simd,
            stage: Stage::TtMove,
            tt_move,
            killer,
            see_threshold,
            skip_quiets: false,
            moves: ScoredMoves::new(),
            score: 0,
            bad_captures: ArrayVec::new(),
            resumed: 0,
        }
    }

    #[inline(always)]
    pub(super) fn skip_quiets(&mut self) {
        self.skip_quiets = true;
    }

    /// The move that is likely to come next.
    #[inline(always)]
    pub(super) fn upcoming(&self) -> Option<Move> {
        self.moves.best_move()
    }

    /// How good the last move looks: a capture's history, or a quiet move's merit. That is zero for the table's move.
    #[inline(always)]
    pub(super) fn merit(&self, position: &Position, history: &History, mv: Move) -> i32 {
        if mv.is_quiet() { self.score } else { history.of_noisy(position, mv) }
    }

    /// The next capture or promotion before the quiet moves.
    #[inline(always)]
    pub(super) fn next_noisy(&mut self, position: &Position, history: &History) -> Option<Move> {
        if self.stage == Stage::TtMove {
            self.stage = Stage::GenerateNoisy;
            if let Some(mv) = self.tt_move
                && position.is_legal(mv)
                && self.see_threshold.is_none_or(|least| position.see(mv, least))
            {
                return Some(mv);
            }
        }
        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::GoodNoisy;
            self.simd.run(
                #[inline(always)]
                || add_noisy(&mut self.moves, position, history),
            );
        }
        if self.stage == Stage::GoodNoisy {
            while let Some(mv) = self.take_best() {
                let allowance = history.of_noisy(position, mv) / tuning::see_divisor();
                let least = self.see_threshold.unwrap_or(Material(tuning::see_base() - allowance));
                if mv.promotion().is_none_or(|kind| kind == PieceKind::Queen) && position.see(mv, least) {
                    return Some(mv);
                }
                self.bad_captures.push(mv);
            }
            self.stage = Stage::GenerateQuiet;
        }
        None
    }

    #[inline(always)]
    pub(super) fn next(
        &mut self,
        position: &Position,
        history: &History,
        keys: &HistoryKeys,
        threats: &Threats,
        adviser: Option<&mut Adviser>,
    ) -> Option<Move> {
        if let Some(mv) = self.next_noisy(position, history) {
            return Some(mv);
        }
        if self.skip_quiets {
            self.stage = Stage::BadNoisy;
        }
        if self.stage == Stage::GenerateQuiet {
            self.stage = Stage::Quiet;
            self.simd.run(
                #[inline(always)]
                || add_quiets(self.simd, &mut self.moves, position, (history, keys), threats, self.killer, adviser),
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
            self.score = self.moves.best_score();
            let mv = Some(self.moves.take_best()?);
            if mv != self.tt_move {
                return mv;
            }
        }
    }
}

/// Scores captures and promotions as they are generated: by what they win, and by their history.
struct NoisyScoring<'a> {
    moves: &'a mut ScoredMoves,
    position: &'a Position,
    history: &'a History,
}

impl MoveSink for NoisyScoring<'_> {
    #[inline(always)]
    fn add(&mut self, mv: Move) {
        let taken = self.position.victim(mv).map_or(0, |victim| victim.kind().value());
        let gain = taken + mv.promotion().map_or(0, PieceKind::value);
        let score = tuning::per_centipawn_taken() * gain + self.history.of_noisy(self.position, mv) / 2;
        self.moves.push(mv, score);
    }
}

#[inline(always)]
fn add_noisy(moves: &mut ScoredMoves, position: &Position, history: &History) {
    position.generate(Wanted::Noisy, &mut NoisyScoring { moves, position, history });
    moves.close();
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing::random_positions;
    use crate::search::history::PieceTo;

    #[test]
    fn each_legal_move_comes_once_whatever_the_table_and_the_killer_say() {
        let history = bytemuck::zeroed_box::<History>();
        let (mut random, mut adviser) = (fastrand::Rng::with_seed(5), Adviser::new());
        let positions = random_positions(5, 20);
        for (position, other) in positions.iter().zip(&positions[2..]) {
            let tt_move = random.choice(other.legal_moves());
            let killer = random.choice(other.legal_moves()).filter(|mv| mv.is_quiet());
            let threats = Threats::against_side_to_move(position);
            let keys = HistoryKeys::new(position, threats.all, [PieceTo::NONE; 3]);
            let mut picker = MovePicker::all(crate::simd::scalar::Scalar, tt_move, killer);
            let mut given: Vec<Move> =
                std::iter::from_fn(|| picker.next(position, &history, &keys, &threats, Some(&mut adviser))).collect();
            if tt_move.is_some_and(|mv| position.is_legal(mv)) {
                assert_eq!(given.first().copied(), tt_move);
            }
            let mut legal = position.legal_moves();
            given.sort_by_key(|mv| mv.bits());
            legal.sort_by_key(|mv| mv.bits());
            assert_eq!(given, *legal, "{position}");
        }
    }
}
