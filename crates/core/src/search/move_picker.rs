//! Staged move ordering. Moves are generated and scored only when the earlier stages have not cut off.

use arrayvec::ArrayVec;

use super::history::{History, HistoryKeys, quiet_history};
use super::parameters::ordering as tuning;
use crate::board::movegen::{MAX_MOVES, MoveSink, Wanted};
use crate::board::packed_move::Flag;
use crate::board::see::Material;
use crate::board::threats::Threats;
use crate::simd::{BATCH, Simd};
use crate::{Bitboard, Move, Piece, PieceKind, Position, Square};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

/// Gives each legal move once: the table's move, good captures, the killer, quiet moves, and bad captures.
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
    bad_captures: ArrayVec<Move, MAX_MOVES>,
    resumed: usize,
}

impl<S: Simd> MovePicker<S> {
    #[inline(always)]
    pub(super) fn all(simd: S, tt_move: Option<Move>, killer: Option<Move>) -> Self {
        Self::new(simd, tt_move, killer.filter(|_| killer != tt_move), None)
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
        Move::from_bits(self.moves.best as u16)
    }

    /// Whether the last move came from the stage that tests exchanges, and passed.
    #[inline(always)]
    pub(super) fn gave_good_capture(&self) -> bool {
        self.stage == Stage::GoodNoisy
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
            self.stage = Stage::Killer;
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
                || add_quiets(self.simd, &mut self.moves, position, history, keys, threats),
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
            if mv != self.tt_move && mv != self.killer {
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

/// Scores quiet moves as they are generated: by their history, the threats that they meet or leave, and their checks.
struct QuietScoring<'a, S> {
    simd: S,
    moves: &'a mut ScoredMoves,
    position: &'a Position,
    history: &'a History,
    keys: HistoryKeys,
    threats: &'a Threats,
}

/// What a quiet move gains by fleeing a lesser man and by a check, and loses by walking into the attack of one.
#[inline(always)]
fn tactics(kind: PieceKind, flees: bool, [attacked, endangered, checks]: [bool; 3]) -> i32 {
    let (threat, check) =
        (tuning::THREAT[kind.index()], if attacked { tuning::contested_check() } else { tuning::safe_check() });
    (if flees { threat } else { 0 }) - (if endangered { threat } else { 0 }) + (if checks { check } else { 0 })
}

impl<S> QuietScoring<'_, S> {
    /// The squares that matter to [`tactics`].
    #[inline(always)]
    fn sets(&self, kind: PieceKind) -> [Bitboard; 3] {
        [self.keys.attacked, self.threats.to(kind), self.threats.checks.by(kind)]
    }

    #[inline(always)]
    fn add_one(&mut self, piece: Piece, mv: Move) {
        let (kind, within) = (piece.kind(), self.sets(piece.kind()).map(|set| set.contains(mv.to())));
        let tactics = tactics(kind, self.threats.to(kind).contains(mv.from()), within);
        self.moves.push(mv, self.history.of_quiet(&self.keys, piece, mv) + tactics);
    }
}

impl<S: Simd> MoveSink for QuietScoring<'_, S> {
    #[inline(always)]
    fn attacked(&self) -> Option<Bitboard> {
        Some(self.threats.all)
    }

    #[inline(always)]
    fn add(&mut self, mv: Move) {
        self.add_one(self.position.mover(mv), mv);
    }

    #[inline(always)]
    fn add_piece_moves(&mut self, from: Square, targets: Bitboard, _: Bitboard) {
        let Some(piece) = self.position.piece_at(from) else { return };
        let (kind, flees) = (piece.kind(), self.threats.to(piece.kind()).contains(from));
        self.simd.map_squares(
            targets,
            (self.history.of_man(&self.keys, piece, from), self.sets(kind)),
            &mut self.moves.keys,
            #[inline(always)]
            |to, [safe, attacked, one, two, four], within| {
                let history = quiet_history(if within[0] { attacked } else { safe }, [one, two, four]);
                sort_key(Move::new(from, to, Flag::QUIET), history + tactics(kind, flees, within))
            },
        );
    }

    #[inline(always)]
    fn add_pawn_moves(&mut self, targets: Bitboard, step: i8, flag: Flag) {
        let pawn = Piece::new(self.position.side_to_move(), PieceKind::Pawn);
        for to in targets {
            self.add_one(pawn, Move::new(to.shifted(-step), to, flag));
        }
    }
}

#[inline(always)]
fn add_noisy(moves: &mut ScoredMoves, position: &Position, history: &History) {
    position.generate(Wanted::Noisy, &mut NoisyScoring { moves, position, history });
    moves.close();
}

#[inline(always)]
fn add_quiets(
    simd: impl Simd,
    moves: &mut ScoredMoves,
    position: &Position,
    history: &History,
    keys: &HistoryKeys,
    threats: &Threats,
) {
    history.prefetch_quiets(keys, position.side_to_move());
    moves.clear();
    position.generate(Wanted::Quiet, &mut QuietScoring { simd, moves, position, history, keys: *keys, threats });
    moves.close();
    moves.find_best(u32::MAX);
}

/// The keys that one vector instruction compares.
const LANES: usize = BATCH;
/// A score loses this many bits, to share 32 with its move.
const DROPPED_BITS: u32 = 2;

/// A score beyond ±131,071 is misplaced.
#[inline(always)]
fn sort_key(mv: Move, score: i32) -> u32 {
    ((score >> DROPPED_BITS << 16) as u32 ^ 1 << 31) | u32::from(mv.bits())
}

/// Moves with their scores, given out best first without being sorted: most nodes want only a few.
struct ScoredMoves {
    /// A score above a move, so no two are equal. Zeros follow them.
    keys: ArrayVec<u32, { MAX_MOVES + LANES }>,
    /// The greatest key that has not been given out. It is found a turn early, when nothing waits for it.
    best: u32,
}

impl ScoredMoves {
    #[inline(always)]
    fn new() -> Self {
        Self { keys: ArrayVec::new(), best: 0 }
    }

    #[inline(always)]
    fn clear(&mut self) {
        self.keys.clear();
        self.best = 0;
    }

    #[inline(always)]
    fn push(&mut self, mv: Move, score: i32) {
        let key = sort_key(mv, score);
        self.keys.push(key);
        self.best = self.best.max(key);
    }

    /// Ends the adding of moves.
    #[inline(always)]
    fn close(&mut self) {
        let _ = self.keys.try_extend_from_slice(&[0; LANES]);
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<Move> {
        let mv = Move::from_bits(self.best as u16)?;
        self.find_best(self.best - 1);
        Some(mv)
    }

    #[inline(always)]
    fn find_best(&mut self, ceiling: u32) {
        // The gap to a key above the ceiling wraps, and so is never the least. That needs no branch.
        let mut gaps = [ceiling; LANES];
        for keys in self.keys.as_chunks::<LANES>().0 {
            for lane in 0..LANES {
                gaps[lane] = gaps[lane].min(ceiling.wrapping_sub(keys[lane]));
            }
            // With a known count of rounds the compiler would vectorise across them, which is slower.
            if keys[LANES - 1] == 0 {
                break;
            }
        }
        self.best = ceiling - gaps.into_iter().fold(u32::MAX, u32::min);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing::random_positions;
    use crate::search::history::PieceTo;

    #[test]
    fn each_legal_move_comes_once_whatever_the_table_and_the_killer_say() {
        let history = bytemuck::zeroed_box::<History>();
        let mut random = fastrand::Rng::with_seed(5);
        let positions = random_positions(5, 20);
        for (position, other) in positions.iter().zip(&positions[2..]) {
            let tt_move = random.choice(other.legal_moves());
            let killer = random.choice(other.legal_moves()).filter(|mv| mv.is_quiet());
            let threats = Threats::against_side_to_move(position);
            let keys = HistoryKeys { attacked: threats.all, earlier: [PieceTo::NONE; 3] };
            let mut picker = MovePicker::all(crate::simd::scalar::Scalar, tt_move, killer);
            let mut given: Vec<Move> =
                std::iter::from_fn(|| picker.next(position, &history, &keys, &threats)).collect();
            if tt_move.is_some_and(|mv| position.is_legal(mv)) {
                assert_eq!(given.first().copied(), tt_move);
            }
            let mut legal = position.legal_moves();
            given.sort_by_key(|mv| mv.bits());
            legal.sort_by_key(|mv| mv.bits());
            assert_eq!(given, *legal, "{position}");
        }
    }

    #[test]
    fn the_moves_come_best_first() {
        let mut random = fastrand::Rng::with_seed(9);
        for position in random_positions(9, 3) {
            let mut scored: Vec<_> =
                position.legal_moves().iter().map(|&mv| (4 * random.i32(-32_768..32_768), mv.bits(), mv)).collect();
            let mut ranking = ScoredMoves::new();
            for &(score, _, mv) in &scored {
                ranking.push(mv, score);
            }
            ranking.close();
            scored.sort_by_key(|&(score, bits, _)| (score, bits));
            assert!(std::iter::from_fn(|| ranking.take_best()).eq(scored.iter().rev().map(|scored| scored.2)));
            assert_eq!(ranking.take_best(), None);
        }
    }
}
