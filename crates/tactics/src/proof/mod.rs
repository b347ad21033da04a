//! Proofs of combinations, as trees that a person can read: each defence, and its answer.

mod builder;
mod material;
mod solver;
mod text;
mod tree;

use lossage_core::{Game, Limits, Move, Outcome, Position, Request, Score, Searcher};

use builder::{Builder, Guide, WON};
use material::PAWN;
pub(crate) use material::keeping_moves;
use solver::{Budget, Goal, Solver};
pub use tree::Proof;

/// The limits of an exhaustive search for mate.
const MAX_POSITIONS: Limit = Limit::Positions(100_000_000);
const MAX_ANSWERS: Limit = Limit::Answers(200_000);
const MAX_MOVES: u8 = 30;
/// The limits of a proof that the engine guides.
const GUIDED_POSITIONS: Limit = Limit::Positions(10_000_000);
const GUIDED_ANSWERS: Limit = Limit::Answers(20_000);
const GUIDED_MOVES: u8 = 9;
/// The positions that are spent on proving that a combination wins more than was first proved.
const IMPROVING_POSITIONS: Limit = Limit::Positions(3_000_000);
/// The lines by which a tree may grow in order to prove twice the gain.
const LINES_TO_DOUBLE: i32 = 16;
/// The search for the key, and the longer one that follows if that key cannot be proved.
const KEY_NODES: u64 = 100_000;
const DEEP_KEY_NODES: u64 = 500_000;
/// Every position is searched for mates this short, and one move further if a mate is likely or nothing else is found.
const SHORT_MATE: u8 = 3;
const MATE_IS_LIKELY: i32 = 600;

/// The limit at which a search for a proof stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// On the positions visited.
    Positions(u64),
    /// On the answers in the tree.
    Answers(u64),
    /// On the length of a mate.
    Moves(u64),
}

/// What a search for a proof found. It displays as the text for a person: the idea, then the tree.
///
/// ```
/// use lossage_core::Game;
/// use lossage_tactics::Solution;
///
/// let solution = Solution::mate_in(&Game::new("kbK5/pp6/1P6/8/8/8/8/R7 w - -".parse()?), 2);
/// assert_eq!(solution.keys().len(), 1);
/// assert!(solution.to_string().ends_with("any bishop move: 2. Rxa7#\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solution {
    start: Position,
    outcome: Option<Outcome>,
    /// What the opponent's last move took, which is won back and not won.
    just_lost: i32,
    /// The length of mate that was asked for.
    stipulation: Option<u32>,
    keys: Vec<Move>,
    proof: Option<Proof>,
    /// The proof is of a mate, and there is no shorter one.
    is_shortest: bool,
    /// What the attacker could do if the defender passed; none if that is not known.
    threats: Option<Vec<Move>>,
    /// The length of a mate that the engine sees.
    engines_mate: Option<u8>,
    limit: Option<Limit>,
}

impl Solution {
    /// Solves a problem: finds every move that forces mate in so many moves or fewer, and proves the quickest.
    pub fn mate_in(game: &Game, moves: u32) -> Self {
        let mut solution = Self { stipulation: Some(moves), ..Self::new(game) };
        if solution.outcome.is_none() {
            solution.find_mates(game, moves.min(MAX_MOVES.into()) as u8, MAX_POSITIONS);
            solution.limit = solution.limit.or((moves > MAX_MOVES.into()).then_some(Limit::Moves(MAX_MOVES.into())));
        }
        solution
    }

    /// Proves a mate for the side to move, or else a win of material. The searcher is cleared, so that a position
    /// always gets the same answer from a searcher with one thread.
    pub fn combination(game: &Game, searcher: &mut Searcher) -> Self {
        let mut solution = Self::new(game);
        if solution.outcome.is_some() || solution.find_mates(game, SHORT_MATE, MAX_POSITIONS) {
            return solution;
        }
        searcher.clear();
        let Some((key, score)) = best_move(game, searcher, Vec::new(), KEY_NODES) else { return solution };
        let mate_is_likely = score.centipawns() >= MATE_IS_LIKELY;
        let _found = (mate_is_likely && solution.find_mates(game, SHORT_MATE + 1, MAX_POSITIONS))
            || solution.prove_key(game, searcher, key, score)
            || best_move(game, searcher, Vec::new(), DEEP_KEY_NODES)
                .filter(|&(deep, seen)| deep != key || seen.mate_moves() != score.mate_moves())
                .is_some_and(|(key, score)| solution.prove_key(game, searcher, key, score))
            || (!mate_is_likely && solution.find_mates(game, SHORT_MATE + 1, GUIDED_POSITIONS))
            || solution.prove_second_best(game, searcher, key, score);
        solution
    }

    /// The position that was asked about.
    pub fn position(&self) -> &Position {
        &self.start
    }

    /// The moves that were proved to work, that of the proof first.
    pub fn keys(&self) -> &[Move] {
        &self.keys
    }

    /// The tree for the first key.
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }

    /// The limit that cut the search short, so that a proof or further keys may have been missed.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }

    fn new(game: &Game) -> Self {
        let last = game.history().rev().find_map(|(before, mv)| Some((before, mv?)));
        Self {
            start: *game.position(),
            outcome: game.automatic_outcome(),
            just_lost: last.map_or(0, |(before, mv)| material::taken_by(before, mv)),
            stipulation: None,
            keys: Vec::new(),
            proof: None,
            is_shortest: false,
            threats: None,
            engines_mate: None,
            limit: None,
        }
    }

    /// Whether the exhaustive search found a key.
    fn find_mates(&mut self, game: &Game, most: u8, positions: Limit) -> bool {
        let (mut solver, mut keys) = (Solver::new(game, Goal::Mate, Budget::new(positions)), Vec::new());
        let stopped = self.find_keys(&mut solver, most, &mut keys).err();
        self.limit = self.limit.or(stopped);
        // The most forcing of the quickest keys is likely to have the smallest tree.
        keys.sort_by_key(|&(moves, mv)| (moves, self.start.after(mv).legal_moves().len()));
        let Some(&(moves, key)) = keys.first() else { return false };
        solver.budget = Budget::new(MAX_POSITIONS);
        let room = Budget::new(MAX_ANSWERS);
        let built = Builder { solver: &mut solver, guide: None, game: game.clone(), room }.prove(key, moves, None);
        self.keys = keys.into_iter().map(|(_, mv)| mv).collect();
        self.limit = built.as_ref().err().copied().or(stopped.filter(|_| self.stipulation.is_some()));
        (self.proof, self.is_shortest) = (built.unwrap_or_default(), true);
        self.threats = threats(&mut solver, &self.start.after(key), moves - 1);
        true
    }

    /// Collects the keys, each with the length of its mate. Those found before a limit are kept.
    fn find_keys(&self, solver: &mut Solver, most: u8, keys: &mut Vec<(u8, Move)>) -> Result<(), Limit> {
        for moves in 1..=most {
            for mv in self.start.legal_moves() {
                if keys.iter().all(|&(_, key)| key != mv) && solver.wins_with(&self.start, mv, moves)? {
                    keys.push((moves, mv));
                }
            }
            if !keys.is_empty() && self.stipulation.is_none() {
                break;
            }
        }
        Ok(())
    }

    fn prove_key(&mut self, game: &Game, searcher: &mut Searcher, key: Move, score: Score) -> bool {
        self.prove_long_mate(game, searcher, key, score) || self.prove_gain(game, searcher, key, score)
    }

    fn prove_long_mate(&mut self, game: &Game, searcher: &mut Searcher, key: Move, score: Score) -> bool {
        let Some(moves) = score.mate_moves().and_then(|moves| u8::try_from(moves).ok()) else { return false };
        self.engines_mate = Some(moves);
        if self.find_mates(game, moves.min(MAX_MOVES), GUIDED_POSITIONS) {
            return true;
        }
        let mut solver = Solver::new(game, Goal::Mate, Budget::new(GUIDED_POSITIONS));
        // The engine's answers to the lesser defences need not be the quickest.
        let moves = moves.saturating_add(2).min(MAX_MOVES);
        let built = guided(game, &mut solver, Guide { searcher, floor: WON }, key, moves);
        self.accept(built, &mut solver)
    }

    /// Proves that a move wins a pawn's worth, and then as much more as is worth the longer tree.
    fn prove_gain(&mut self, game: &Game, searcher: &mut Searcher, key: Move, score: Score) -> bool {
        let floor = floor(score);
        let mut solver = Solver::new(game, Goal::Gain(PAWN), Budget::new(GUIDED_POSITIONS));
        let built = guided(game, &mut solver, Guide { searcher, floor }, key, GUIDED_MOVES);
        if !self.accept(built, &mut solver) {
            return false;
        }
        let mut budget = Budget::new(IMPROVING_POSITIONS);
        while let Some((gain, lines)) = self.proof.as_ref().and_then(|proof| Some((proof.gain()?, proof.lines()))) {
            let mut solver = Solver::new(game, Goal::Gain(gain + PAWN), budget);
            let Ok(Some(more)) = guided(game, &mut solver, Guide { searcher, floor }, key, GUIDED_MOVES) else { break };
            let earned = more.gain().map_or(i32::MAX, |more| LINES_TO_DOUBLE * (more - gain) / gain);
            if more.lines().saturating_sub(lines) > earned as usize {
                break;
            }
            self.accept(Ok(Some(more)), &mut solver);
            budget = solver.budget;
        }
        true
    }

    /// The engine may prefer a slow move where a forcing one wins nearly as well.
    fn prove_second_best(&mut self, game: &Game, searcher: &mut Searcher, best: Move, score: Score) -> bool {
        let is_forcing = |&mv: &Move| mv != best && (!mv.is_quiet() || self.start.after(mv).in_check());
        let forcing: Vec<_> = self.start.legal_moves().into_iter().filter(is_forcing).collect();
        let second = if forcing.is_empty() { None } else { best_move(game, searcher, forcing, KEY_NODES) };
        let second = second.filter(|(_, second)| second.centipawns() >= floor(score).max(PAWN));
        second.is_some_and(|(key, score)| self.prove_gain(game, searcher, key, score))
    }

    fn accept(&mut self, built: Result<Option<Proof>, Limit>, solver: &mut Solver) -> bool {
        let Ok(Some(proof)) = built else {
            self.limit = self.limit.or(built.err());
            return false;
        };
        let moves = (proof.length() - 1).min(SHORT_MATE);
        self.threats = threats(solver, &self.start.after(proof.mv), moves).filter(|threats| !threats.is_empty());
        (self.keys, self.proof, self.limit) = (vec![proof.mv], Some(proof), None);
        true
    }
}

fn guided(game: &Game, solver: &mut Solver, guide: Guide, key: Move, moves: u8) -> Result<Option<Proof>, Limit> {
    let guide = Some(guide);
    Builder { solver, guide, game: game.clone(), room: Budget::new(GUIDED_ANSWERS) }.prove(key, moves, None)
}

fn best_move(game: &Game, searcher: &mut Searcher, among: Vec<Move>, nodes: u64) -> Option<(Move, Score)> {
    let mut request = Request::from(Limits::to_nodes(nodes));
    request.root_moves = among;
    let report = searcher.search(game, &request, |_| {});
    Some((report.best_move()?, report.score()))
}

/// The score that every line must keep, given that of the key. Short searches of the lines see less than the key's.
fn floor(score: Score) -> i32 {
    let score = score.centipawns();
    (score - PAWN).min(score / 2).min(WON)
}

/// The quickest ways to the goal, within so many moves, if the defender could pass.
fn threats(solver: &mut Solver, after_key: &Position, most: u8) -> Option<Vec<Move>> {
    let passed = after_key.after_pass().filter(|_| most > 0)?;
    match solver.distance(&passed, most).ok()? {
        Some(moves) => solver.winners(&passed, moves).ok(),
        None => Some(Vec::new()),
    }
}
