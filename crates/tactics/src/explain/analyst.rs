//! Puts what can be seen on the board to the test of a search.

use lossage_core::{Game, Limits, Move, Position, Request, Score, Searcher, Square};

use super::{Explanation, Variation, Weakness, WeaknessKind};
use crate::geometry::{destination, victim_square};
use crate::wording::whose_man;
use crate::{Finding, Patterns, Role, SourceError, TrapAttack, trap_attacks};

/// A move within so many centipawns of the best is as good.
const MARGIN: i32 = 60;
/// Each search besides the main one gets this fraction of its nodes.
const SIDE_SEARCH_DIVISOR: u64 = 4;
const PROBE_DIVISOR: u64 = 16;
/// A win of material that takes longer is a prospect, not a threat.
const THREAT_PLIES: usize = 5;

/// Explains positions and judges moves with the help of a search, and says nothing that the search contradicts.
///
/// ```
/// use lossage_core::{Game, Searcher};
/// use lossage_tactics::Analyst;
///
/// let game = Game::new("6k1/5ppp/8/8/8/8/8/R3K3 w - -".parse()?);
/// let best = Analyst::new(&mut Searcher::new(1)?, 10_000).best_line(&game)?;
/// assert_eq!(best.motifs()[0].name, "backRankMate");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Analyst<'a> {
    searcher: &'a mut Searcher,
    pub(crate) nodes: u64,
    pub(crate) patterns: &'a Patterns,
}

impl<'a> Analyst<'a> {
    /// The nodes with which a verdict comes at once: in about a fifth of a second.
    pub const QUICK_NODES: u64 = 80_000;

    /// An analyst that spends so many nodes on the best line, and a quarter of that on each other question.
    pub fn new(searcher: &'a mut Searcher, nodes: u64) -> Self {
        Self { searcher, nodes, patterns: Patterns::built_in() }
    }

    /// Looks for these patterns instead of the built-in ones.
    pub fn with_patterns(self, patterns: &'a Patterns) -> Self {
        Self { patterns, ..self }
    }

    /// The best line from the current position of a game, with its motifs.
    ///
    /// # Errors
    /// One of the patterns passes the limit of steps.
    pub fn best_line(&mut self, game: &Game) -> Result<Variation, SourceError> {
        self.search(game, self.nodes, Vec::new()).with_motifs(self.patterns)
    }

    /// All that there is to say about the current position of a game.
    ///
    /// # Errors
    /// As for [`Self::best_line`].
    pub fn explain(&mut self, game: &Game) -> Result<Explanation, SourceError> {
        let found = self.find(game, self.nodes, Vec::new());
        let best = Variation::searched(game.position(), &found.moves, found.score).with_motifs(self.patterns)?;
        let theirs = self.after_pass(game.position());
        let mut explanation = Explanation::from(best.clone());

        for weakness in std::mem::take(&mut explanation.weaknesses) {
            let is_ours = game.position().by_color(game.position().side_to_move()).contains(weakness.square);
            let outcome = match (weakness.kind, &theirs) {
                (WeaknessKind::Hanging, _) if !is_ours => self.judge_capture(game, &best, weakness.square),
                (WeaknessKind::Hanging, Some((best, passed))) => self.judge_capture(passed, best, weakness.square),
                (WeaknessKind::Hanging, None) => Outcome::from(is_taken(&best, weakness.square)),
                (WeaknessKind::Trapped, _) => Outcome::from(!gets_away(&best, weakness.square)),
                (WeaknessKind::Pinned, _) => Outcome::Confirmed,
            };
            explanation.record(weakness, outcome);
        }
        for (attack, line) in self.test_trap_attacks(game, &best) {
            let man = whose_man(game.position(), attack.target);
            explanation.remarks.push(format!("{man} can be attacked and won: {}.", line.notation()));
        }
        let threat = theirs.map(|(line, _)| line).filter(is_threat);
        explanation.threat = threat.map(|line| line.with_motifs(Patterns::built_in())).transpose()?;
        // A line that wins something is told by its motifs.
        if best.achievement.is_none() && !found.moves.is_empty() {
            let reasons = self.verdict_on_line(game, &found)?.reasons.into_iter();
            explanation.reasons = reasons.filter(|reason| reason.role == Role::Achieved).collect();
        }
        Ok(explanation)
    }

    /// Those of the [`trap_attacks`] after which the search does win the piece: the best one against each.
    pub fn confirmed_trap_attacks(&mut self, game: &Game) -> Vec<TrapAttack> {
        let best = self.search(game, self.nodes, Vec::new());
        self.test_trap_attacks(game, &best).into_iter().map(|(attack, _)| attack).collect()
    }

    /// The best line of the waiting side if it were given the move, and the game in which it has it.
    fn after_pass(&mut self, position: &Position) -> Option<(Variation, Game)> {
        let passed = Game::new(position.after_pass().filter(|_| position.has_legal_move())?);
        Some((self.side_search(&passed, Vec::new()), passed))
    }

    fn test_trap_attacks(&mut self, game: &Game, best: &Variation) -> Vec<(TrapAttack, Variation)> {
        let suggested = trap_attacks(game.position());
        let tested = suggested.chunk_by(|one, next| one.target == next.target).filter_map(|attacks| {
            let line = self.best_among(game, best, attacks.iter().map(|attack| attack.mv).collect());
            let attack = *attacks.iter().find(|attack| line.line().moves().first() == Some(&attack.mv))?;
            let works = line.achievement.is_some() && is_taken(&line, attack.target) && is_sound(&line, best);
            works.then_some((attack, line))
        });
        tested.collect()
    }

    /// Whether the side to move does well to take the man on `square`.
    fn judge_capture(&mut self, game: &Game, best: &Variation, square: Square) -> Outcome {
        let captures = game.position().legal_moves().into_iter().filter(|&mv| victim_square(mv) == Some(square));
        let captures: Vec<_> = captures.collect();
        if captures.is_empty() {
            return Outcome::Doubtful;
        }
        let line = self.best_among(game, best, captures);
        if is_sound(&line, best) { Outcome::Confirmed } else { Outcome::Refuted(line) }
    }

    fn best_among(&mut self, game: &Game, best: &Variation, moves: Vec<Move>) -> Variation {
        let includes_the_best = best.line().moves().first().is_some_and(|mv| moves.contains(mv));
        if includes_the_best { best.clone() } else { self.side_search(game, moves) }
    }

    fn side_search(&mut self, game: &Game, root_moves: Vec<Move>) -> Variation {
        self.search(game, self.nodes / SIDE_SEARCH_DIVISOR, root_moves)
    }

    fn search(&mut self, game: &Game, nodes: u64, root_moves: Vec<Move>) -> Variation {
        let Finding { score, moves } = self.find(game, nodes, root_moves);
        Variation::searched(game.position(), &moves, score)
    }

    pub(crate) fn side_finding(&mut self, game: &Game, root_moves: Vec<Move>) -> Finding {
        self.find(game, self.nodes / SIDE_SEARCH_DIVISOR, root_moves)
    }

    /// A glance, for what a few moves show.
    pub(crate) fn probe(&mut self, game: &Game, root_moves: Vec<Move>) -> Finding {
        self.find(game, self.nodes / PROBE_DIVISOR, root_moves)
    }

    pub(crate) fn find(&mut self, game: &Game, nodes: u64, root_moves: Vec<Move>) -> Finding {
        let mut request = Request::from(Limits::to_nodes(nodes.max(1)));
        request.root_moves = root_moves;
        Finding::search(self.searcher, game, &request)
    }
}

/// What the search makes of a weakness.
enum Outcome {
    Confirmed,
    Doubtful,
    /// Taking the man leads to this.
    Refuted(Variation),
}

impl From<bool> for Outcome {
    fn from(is_confirmed: bool) -> Self {
        if is_confirmed { Self::Confirmed } else { Self::Doubtful }
    }
}

impl Explanation {
    fn record(&mut self, weakness: Weakness, outcome: Outcome) {
        match outcome {
            Outcome::Confirmed => self.weaknesses.push(weakness),
            Outcome::Doubtful => {}
            Outcome::Refuted(line) => {
                let man = whose_man(line.start(), weakness.square);
                self.remarks.push(format!("{man} can be taken, but that is not best: {}.", line.notation()));
            }
        }
    }
}

/// Whether a line is about as good as the best. One that wins something need only keep half of the advantage, or lose
/// nothing if the best wins something too.
fn is_sound(line: &Variation, best: &Variation) -> bool {
    let [score, best_score] = [line, best].map(|line| line.score().map_or(0, Score::centipawns));
    let needed = match (&line.achievement, &best.achievement) {
        (None, _) => best_score,
        (Some(_), None) => best_score / 2,
        (Some(_), Some(_)) => 0,
    };
    score + MARGIN >= needed.min(best_score)
}

fn is_threat(line: &Variation) -> bool {
    line.mates() || (line.achievement.is_some() && line.line().moves().len() <= THREAT_PLIES)
}

/// Whether the man on `square` is taken in a line, wherever it runs.
fn is_taken(line: &Variation, square: Square) -> bool {
    let follow = |at: Square, &mv: &Move| match at {
        _ if victim_square(mv) == Some(at) => None,
        _ if mv.from() == at => Some(destination(mv)),
        _ => Some(at),
    };
    line.line().moves().iter().try_fold(square, follow).is_none()
}

/// Whether a line starts by moving the man on `square`, and does not lose it.
fn gets_away(line: &Variation, square: Square) -> bool {
    line.line().moves().iter().take(2).any(|mv| mv.from() == square) && !is_taken(line, square)
}
