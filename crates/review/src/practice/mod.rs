//! Positions to be solved: an error that is tried again, and the turns of a puzzle.

mod puzzle;

use lossage_core::{Game, Move, Request, Score, Searcher, Signals};
use lossage_notation::san;
use lossage_tactics::{Analyst, Finding, Reason, Role, Verdict, chances, other_moves};

use crate::analysis::game_at;
use crate::{Review, Reviewer};
pub use puzzle::Puzzle;

/// A move that loses less than this, in points of chances, is as good as the solution.
const NEGLIGIBLE_LOSS: f64 = 3.0;
/// A move that seems to lose less than this at a glance is searched again before it is accepted or refused.
const DOUBTFUL_LOSS: f64 = 9.0;
/// As multiples of the average effort: the glance at each legal move of an error, which must not slow a review, and of
/// a puzzle; and the second searches of one position together.
const GLANCE_IN_A_REVIEW: f64 = 1.0 / 128.0;
const GLANCE_IN_A_PUZZLE: f64 = 1.0 / 16.0;
const SECOND_SEARCHES: f64 = 0.375;

/// A position in which the solver is to find a move.
///
/// ```
/// use std::num::NonZeroUsize;
///
/// use lossage_core::Signals;
/// use lossage_review::{Effort, Grade, Reviewer};
///
/// let reviewer = Reviewer::new(Effort::Nodes(5_000), NonZeroUsize::MIN)?;
/// let game = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#".parse()?;
/// let review = reviewer.review(game, &Signals::default(), |_| {}).expect("nobody stopped it");
/// let question = reviewer.retry(&review, 5).expect("3... Nf6 is an error");
/// let answer = reviewer.answer(&question, question.game().position().parse_coordinates("d7d6")?).expect("it is legal");
/// assert!(answer.grade == Grade::Wrong && answer.text.contains("4. Qxf7#"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Question {
    game: Game,
    /// On the move that is asked for. Its line has that move at least.
    solution: Verdict,
    /// On the move of the game, which is always wrong.
    error: Option<Verdict>,
    /// What the next best move is worth, if that is known.
    ceiling: Option<Score>,
    /// A theme that was given with the puzzle.
    theme: Option<Reason>,
    /// To every legal move, the solution first. Only a page needs them beforehand.
    pub(crate) answers: Vec<Answer>,
}

/// What the solver is told about a try.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Answer {
    /// Whether it is accepted.
    pub grade: Grade,
    /// The try and what follows it, which for a wrong one is its refutation.
    pub line: Vec<Move>,
    /// The solver's chances after it, from 0 to 100.
    pub chances: f64,
    /// The reasons. Those of a wrong try do not give the solution away.
    pub text: String,
}

/// How a try compares with the solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// It is the move that was asked for.
    Solution,
    /// It is as good.
    Equal,
    /// It is worse.
    Wrong,
}

impl Question {
    fn new(game: Game, solution: Verdict) -> Self {
        Self { game, solution, error: None, ceiling: None, theme: None, answers: Vec::new() }
    }

    /// Gives it the theme of this name, as a puzzle's `Theme` tag has it, in the place of the one that it would find.
    pub fn with_theme(self, name: Option<&str>) -> Self {
        Self { theme: name.map(|name| Reason::new(name, Role::Achieved, String::new(), [])), ..self }
    }

    /// The moves that lead to the position.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What the solution is answered with.
    pub fn solution(&self) -> Answer {
        let Verdict { played, before, reasons, .. } = &self.solution;
        let reasons = sentences(reasons.iter().filter(|reason| reason.role == Role::Achieved));
        let lesson = self.error.as_ref().filter(|_| reasons.is_empty() || self.theme().0 == DEFENCE.0);
        let avoided = lesson.and_then(|error| Some((error.name(), allowed(error).next()?.text.strip_prefix("This")?)));
        let avoided = avoided.map(|(name, what)| format!("The move of the game, {name},{what}"));
        let text = [reasons, avoided.unwrap_or_default()].join(" ").trim().to_owned();
        let text = if text.is_empty() { "This is the strongest move.".to_owned() } else { text };
        Answer { grade: Grade::Solution, line: played.moves.clone(), chances: chances(played.score, before), text }
    }

    /// The theme, the man that moves, and the move.
    pub fn hints(&self) -> [String; 3] {
        let theme = match self.theme() {
            ADVANTAGE => "Look for the move that improves your position most.".to_owned(),
            (_, words) => format!("Think of the theme: {words}."),
        };
        let man = self.solution.hints().pop().unwrap_or_default();
        [theme, man, format!("Play {}.", san::line(self.game.position(), &[self.key()]))]
    }

    /// Its name, such as `backRankMate`, and the same in words.
    pub fn theme(&self) -> (&str, &str) {
        if let Some(given) = &self.theme {
            let plain = [DEFENCE, ADVANTAGE].into_iter().find(|&(name, _)| name == given.name);
            return plain.unwrap_or((&given.name, given.theme()));
        }
        let achieved = self.solution.reasons.first().filter(|reason| reason.role == Role::Achieved);
        let chief = self.error.as_ref().and_then(|error| error.reasons.first());
        let is_missed = |reason: &&Reason| {
            let better = self.error.as_ref().and_then(Verdict::better);
            reason.role == Role::Missed && better.is_some_and(|line| line.moves.first() == Some(&self.key()))
        };
        let is_parry = achieved.is_some_and(|reason| reason.text.starts_with("This meets the threat"));
        let is_defence = is_parry || chief.is_some_and(|reason| reason.role == Role::Allowed && is_forcing(reason));
        // A defence that also threatens something is still a defence.
        let wins = |reason: &Reason| reason.material.is_some() || self.solution.played.score.mate_moves() > Some(0);
        let tactic = achieved.filter(|reason| is_forcing(reason) && (wins(reason) || !is_defence));
        let tactic = tactic.or(chief.filter(is_missed));
        match tactic.or(achieved.filter(|_| !is_defence)) {
            Some(reason) => (&reason.name, reason.theme()),
            None if is_defence => DEFENCE,
            None => ADVANTAGE,
        }
    }

    fn key(&self) -> Move {
        self.solution.played.moves[0]
    }

    /// The move of the game and its line, as the review found them.
    fn error_with(&self, mv: Move) -> Option<&Verdict> {
        self.error.as_ref().filter(|error| error.played.moves.first() == Some(&mv))
    }

    fn loss(&self, line: &Finding) -> f64 {
        let of = |score| chances(score, self.game.position());
        of(self.solution.played.score) - of(line.score)
    }
}

/// Lichess's names for the puzzles that have no motif.
const DEFENCE: (&str, &str) = ("defensiveMove", "defence");
const ADVANTAGE: (&str, &str) = ("advantage", "the strongest move");

impl Reviewer {
    /// Asks for a better move than that of a turn of the review. There is no question unless the move has a mark.
    pub fn retry(&self, review: &Review, turn: usize) -> Option<Question> {
        let game = review.game.to_game();
        self.alone(|searcher| self.question_on(searcher, &game, turn, review.turns.get(turn)?.error()?))
    }

    /// Asks for a given move in the current position of a game, if it is legal.
    pub fn question(&self, game: &Game, solution: Move) -> Option<Question> {
        game.position().is_legal(solution).then_some(())?;
        self.alone(|searcher| {
            let best = self.search(searcher, game, vec![solution], 1.0, &Signals::default());
            let next = self.next_best(searcher, game, solution, 0.5, &Signals::default());
            // Whoever set the puzzle has the last word, so the solution gets no mark.
            let next = next.map(|line| Finding { score: line.score.min(best.score), ..line });
            let solution = self.judge(searcher, game, &best, next.as_ref(), 0.5)?;
            Some(Question::new(game.clone(), solution))
        })
    }

    /// Searches a try and judges it, if it is legal.
    pub fn answer(&self, question: &Question, mv: Move) -> Option<Answer> {
        question.game.position().is_legal(mv).then_some(())?;
        self.alone(|searcher| {
            let line = self.search(searcher, &question.game, vec![mv], 1.0, &Signals::default());
            self.answer_to(searcher, question, line, 0.5)
        })
    }

    /// Judges every legal move at each error of a review, so that an [`HtmlReport`](crate::HtmlReport) can offer to
    /// try them again. The errors that are not done when `signals` is stopped are only explained.
    pub fn prepare_retries(&self, review: &mut Review, signals: &Signals) {
        let game = review.game.to_game();
        let errors = review.turns.iter().enumerate().filter_map(|(index, turn)| Some((index, turn.error()?)));
        let prepare = |searcher: &mut _, &(index, error): &_| {
            let question = self.question_on(searcher, &game, index, error)?;
            let answers = self.answers(searcher, &question, GLANCE_IN_A_REVIEW, signals)?;
            Some(Question { answers, ..question })
        };
        let mut retries = std::collections::BTreeMap::new();
        self.pool.run(&errors.collect::<Vec<_>>(), prepare, |&(index, _), it| drop(retries.insert(index, it)));
        review.retries = retries;
    }

    fn question_on(&self, searcher: &mut Searcher, game: &Game, turn: usize, error: &Verdict) -> Option<Question> {
        let game = game_at(game, turn);
        let solution = self.judge(searcher, &game, error.better()?, Some(&error.played), GLANCE_IN_A_PUZZLE)?;
        Some(Question { error: Some(error.clone()), ..Question::new(game, solution) })
    }

    /// The searches share the table, so each builds on those before it. There are none if `signals` is stopped.
    fn answers(
        &self,
        searcher: &mut Searcher,
        question: &Question,
        glance: f64,
        signals: &Signals,
    ) -> Option<Vec<Answer>> {
        let others = question.game.position().legal_moves().into_iter().filter(|&mv| mv != question.key());
        let mut search = |mv, share| self.search(searcher, &question.game, vec![mv], share, signals);
        let mut lines: Vec<_> = others.map(|mv| (mv, search(mv, glance))).collect();
        let is_doubtful = |(mv, line): &&mut (Move, Finding)| {
            question.loss(line) < DOUBTFUL_LOSS && question.error_with(*mv).is_none()
        };
        let doubtful: Vec<_> = lines.iter_mut().filter(is_doubtful).collect();
        let share = SECOND_SEARCHES / doubtful.len().max(3) as f64 + glance;
        for (mv, line) in doubtful {
            *line = search(*mv, share);
        }
        let answers = lines.into_iter().map(|(_, line)| {
            (!signals.is_stopped()).then(|| self.answer_to(searcher, question, line, 2.0 * glance)).flatten()
        });
        [Some(question.solution())].into_iter().chain(answers).collect()
    }

    fn answer_to(&self, searcher: &mut Searcher, question: &Question, mut line: Finding, share: f64) -> Option<Answer> {
        let (&mv, best) = (line.moves.first()?, &question.solution.played);
        if mv == question.key() {
            return Some(question.solution());
        }
        // A short search may overrate a move, but the long one has shown what the best of them is worth.
        line.score = line.score.min(question.ceiling.unwrap_or(best.score));
        let error = question.error_with(mv);
        let verdict = error.cloned().or_else(|| self.judge(searcher, &question.game, &line, Some(best), share))?;
        let Verdict { played, before, .. } = &verdict;
        let is_equal = error.is_none() && verdict.mark.is_none() && verdict.loss() < NEGLIGIBLE_LOSS;
        let (grade, text, plies) = if is_equal {
            let key = format!("The engine's choice was {}.", san::line(before, &[question.key()]));
            (Grade::Equal, format!("{} {key}", sentences(verdict.reasons.iter())), played.moves.len())
        } else {
            let again = if error.is_some() { "You have repeated the move of the game." } else { "" };
            let plies = allowed(&verdict).map(|reason| reason.plies).fold(2, usize::max);
            let plies = if error.is_some() { played.moves.len() } else { plies };
            (Grade::Wrong, format!("{again} {}", objection(&verdict)), plies)
        };
        let line = played.moves.iter().copied().take(plies).collect();
        Some(Answer { grade, line, chances: chances(played.score, before), text: text.trim().to_owned() })
    }

    /// `share` is a multiple of the average effort, here and below.
    fn search(&self, searcher: &mut Searcher, game: &Game, among: Vec<Move>, share: f64, signals: &Signals) -> Finding {
        let mut request = Request::from(self.effort.limits(share));
        (request.root_moves, request.signals) = (among, signals.clone());
        Finding::search(searcher, game, &request)
    }

    /// There is none if `best` is forced.
    fn next_best(
        &self,
        searcher: &mut Searcher,
        game: &Game,
        best: Move,
        share: f64,
        signals: &Signals,
    ) -> Option<Finding> {
        other_moves(game, &[best]).map(|others| self.search(searcher, game, others, share, signals))
    }

    /// It uses the built-in patterns, which cannot fail.
    fn judge(
        &self,
        searcher: &mut Searcher,
        game: &Game,
        line: &Finding,
        other: Option<&Finding>,
        share: f64,
    ) -> Option<Verdict> {
        let nodes = (self.effort.nodes() as f64 * share) as u64;
        Analyst::new(searcher, nodes).judge(game, line, other).ok().filter(|verdict| !verdict.played.moves.is_empty())
    }

    fn alone<Output: Send>(&self, work: impl Fn(&mut Searcher) -> Option<Output> + Sync) -> Option<Output> {
        let mut result = None;
        self.pool.run(&[()], |searcher, ()| work(searcher), |(), output| result = Some(output));
        result
    }
}

/// What is wrong with a move, in words that do not name a better one.
pub(crate) fn objection(verdict: &Verdict) -> String {
    let allowed = sentences(allowed(verdict));
    let is_mating = |line: &Finding| line.score.mate_moves().is_some_and(|moves| moves > 0);
    if !allowed.is_empty() {
        allowed
    } else if is_mating(&verdict.played) {
        "This wins too, but there is a quicker way.".to_owned()
    } else if verdict.reasons.first().is_some_and(is_forcing) {
        "This lets a chance go by.".to_owned()
    } else {
        "There is a stronger move.".to_owned()
    }
}

/// What a move concedes. Beside a tactic that it misses, only another tactic is worth telling.
fn allowed(verdict: &Verdict) -> impl Iterator<Item = &Reason> {
    let misses_tactic = verdict.reasons.first().is_some_and(|chief| chief.role == Role::Missed && is_forcing(chief));
    verdict.reasons.iter().filter(move |reason| reason.role == Role::Allowed && (!misses_tactic || is_forcing(reason)))
}

/// Whether a reason is a mate or a win of material. It goes by the name, which is all that reviewed PGN keeps.
fn is_forcing(reason: &Reason) -> bool {
    const NAMES: &str = "mate backRankMate smotheredMate hangingPiece material recapture fork pin skewer \
                         discoveredAttack doubleCheck trappedPiece capturingDefender deflection attraction greekGift";
    NAMES.split(' ').any(|name| name == reason.name)
}

fn sentences<'a>(reasons: impl Iterator<Item = &'a Reason>) -> String {
    let joined = |(index, reason): (usize, &Reason)| match reason.text.strip_prefix("This ") {
        Some(rest) if index > 0 => format!("It also {rest}"),
        _ => reason.text.clone(),
    };
    reasons.enumerate().map(joined).collect::<Vec<_>>().join(" ")
}
