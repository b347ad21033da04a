//! The errors that make puzzles: those at which one move was clearly best, or that one move clearly punishes.

use lossage_core::{Color, Game, Move, Position, Searcher, Signals};
use lossage_notation::pgn::{Line, PgnGame, Tags};
use lossage_tactics::{Finding, Mark, Role, Verdict, chances, puzzle_rating};

use super::{GLANCE_IN_A_PUZZLE, Question, is_forcing, objection};
use crate::{Review, Reviewer};

/// Each search of a turn, as a multiple of the average effort, with the points of chances by which the best move must
/// then lead the next. Most positions fail the cheap one. The lead that is promised is 10, and the rest is for error.
const CHECKS: [(f64, f64); 2] = [(0.33, 11.0), (4.0, 16.0)];
/// The best way to lose teaches little.
const LEAST_CHANCES: f64 = 25.0;
const MOST_TURNS: usize = 5;
/// A move that is missed again within so many plies makes no second puzzle.
const REPEAT_PLIES: usize = 8;
/// The tags of a game that its puzzles keep.
const KEPT_TAGS: [&str; 9] = ["Site", "Date", "Round", "White", "Black", "WhiteElo", "BlackElo", "Link", "Variant"];

/// A position from a game, with one clearly best move at each turn of the solver.
#[derive(Clone, Debug)]
pub struct Puzzle {
    /// The tags of its game.
    pub(crate) tags: Tags,
    /// The place of its game in the input, and of the error in the game, both from 1.
    pub(crate) game: usize,
    pub(crate) ply: usize,
    pub(crate) error: Verdict,
    /// The move before it, if there is one.
    pub(crate) lead_in: Game,
    /// At least one. The first two moves of each one's solution lead to the next.
    pub(crate) questions: Vec<Question>,
    rating: u16,
}

impl Puzzle {
    /// Where it starts.
    pub fn position(&self) -> &Position {
        self.questions[0].game.position()
    }

    /// How hard it is, on the scale of Lichess's puzzles.
    pub const fn rating(&self) -> u16 {
        self.rating
    }

    /// The solver's moves, and the replies between them.
    fn solution(&self) -> Vec<Move> {
        let last = &self.questions[self.questions.len() - 1];
        last.game.moves().iter().copied().chain([last.key()]).collect()
    }

    /// Its name, such as `backRankMate`, and the same in words.
    pub(crate) fn theme(&self) -> (&str, &str) {
        self.questions[0].theme()
    }

    /// The error's name, if the solver has the opponent's men and is to punish it.
    pub(crate) fn refuted(&self) -> Option<String> {
        self.questions[0].error.is_none().then(|| self.error.name())
    }

    /// A game that starts from the position, and whose main line is the solution. An error that was played in its place
    /// is a variation.
    pub fn to_pgn(&self) -> PgnGame {
        let first = &self.questions[0];
        let (mut pgn, side) = (PgnGame::new(*self.position()), self.position().side_to_move());
        pgn.tags.set("Event", format!("Puzzle from game {}, move {}", self.game, pgn.start().fullmove_number()));
        for (name, value) in KEPT_TAGS.into_iter().filter_map(|name| Some((name, self.tags.get(name)?))) {
            pgn.tags.set(name, value);
        }
        pgn.tags.set("Annotator", "Lossage");
        pgn.tags.set("Orientation", side.to_string().to_lowercase());
        pgn.tags.set("Theme", self.theme().0);
        pgn.tags.set("PuzzleRating", self.rating.to_string());
        pgn.tags.set("SourceGame", self.game.to_string());
        pgn.tags.set("SourcePly", self.ply.to_string());
        pgn.line = self.solution().into_iter().collect();
        pgn.result = pgn.to_game().outcome().map(Into::into).unwrap_or_default();
        if let Some(error) = self.refuted() {
            pgn.line.comments.push(format!("{side} to move, and punish {error}"));
            pgn.tags.set("Refutes", error);
        } else {
            pgn.line.comments.push(format!("{side} to move."));
        }
        pgn.line.plies[0].comments.push(first.solution().text);
        if let Some(error) = &first.error {
            let mut played: Line = error.played.moves.iter().copied().collect();
            played.plies[0].nags.extend(error.nag());
            played.plies[0].comments.push(format!("Played in the game. {}", objection(error)));
            pgn.line.plies[0].variations.push(played);
        }
        pgn
    }
}

impl Reviewer {
    /// The puzzles among one side's errors, in the order of the game, which is the `number`th of its input. If there is
    /// none, the refutation of one of these errors may make one. Those that are not checked when `signals` is stopped
    /// are left out.
    pub fn puzzles(&self, review: &Review, number: usize, side: Color, signals: &Signals) -> Vec<Puzzle> {
        let own = review.turns.iter().enumerate().filter(|(_, turn)| turn.before.side_to_move() == side);
        let errors = own.filter_map(|(index, turn)| Some((index, turn.error()?)));
        // The lead of the best move is at most what the error lost.
        let mut errors: Vec<_> = errors.filter(|(_, error)| error.mark >= Some(Mark::Mistake)).collect();
        let game = review.game.to_game();
        let compose = |searcher: &mut _, &(index, error): &(usize, &Verdict), is_refutation: bool| {
            let start = index + usize::from(is_refutation);
            let mut questions = self.questions(searcher, game.position_at(start), signals)?;
            (!signals.is_stopped() && game.move_at(index) != Some(questions[0].key())).then_some(())?;
            questions[0].error = (!is_refutation).then(|| error.clone());
            let mut lead_in = Game::new(*game.position_at(start.saturating_sub(1)));
            if let Some(previous) = start.checked_sub(1) {
                lead_in.play_or_pass(game.move_at(previous)).ok()?;
            }
            let (tags, error) = (review.game.tags.clone(), error.clone());
            let puzzle = Puzzle { tags, game: number, ply: index + 1, error, lead_in, questions, rating: 0 };
            Some(Puzzle { rating: puzzle_rating(&puzzle.lead_in, &puzzle.solution()), ..puzzle })
        };
        let mut puzzles = Vec::new();
        self.pool.run(&errors, |searcher, error| compose(searcher, error, false), |_, puzzle| puzzles.push(puzzle));
        puzzles.sort_by_key(|puzzle| puzzle.ply);
        puzzles.dedup_by(|later, earlier| {
            later.ply - earlier.ply <= REPEAT_PLIES && later.questions[0].key() == earlier.questions[0].key()
        });
        if puzzles.is_empty() {
            errors.retain(|(_, error)| error.reasons.iter().any(|it| it.role == Role::Allowed && is_forcing(it)));
            // To take the man that has just moved is the least to find, so it comes last.
            let is_plain = |error: &Verdict| matches!(error.played.moves[..], [mv, reply, ..] if mv.to() == reply.to());
            errors.sort_by(|(_, a), (_, b)| is_plain(a).cmp(&is_plain(b)).then(b.loss().total_cmp(&a.loss())));
            puzzles.extend(self.alone(|searcher| errors.iter().find_map(|error| compose(searcher, error, true))));
        }
        puzzles
    }

    /// Judges every legal move at each turn of these puzzles, as a [`PuzzlePage`](crate::PuzzlePage) needs.
    pub fn prepare_puzzles(&self, puzzles: &mut [Puzzle]) {
        let questions: Vec<_> = puzzles.iter().flat_map(|puzzle| &puzzle.questions).enumerate().collect();
        let mut answers = vec![Vec::new(); questions.len()];
        let prepare = |searcher: &mut _, &(_, question): &(usize, &Question)| {
            self.answers(searcher, question, GLANCE_IN_A_PUZZLE, &Signals::default())
        };
        self.pool.run(&questions, prepare, |&(index, _), found| answers[index] = found);
        for (question, answers) in puzzles.iter_mut().flat_map(|puzzle| &mut puzzle.questions).zip(answers) {
            question.answers = answers;
        }
    }

    /// The turns of a puzzle. It goes on until its point is made, as long as one move is clearly best.
    fn questions(&self, searcher: &mut Searcher, start: &Position, signals: &Signals) -> Option<Vec<Question>> {
        // A puzzle has no past, so a repetition of the game's positions must not count.
        let mut game = Game::new(*start);
        let first = self.clear_question(searcher, &game, signals)?;
        let Verdict { played: best, reasons, .. } = &first.solution;
        if chances(best.score, start) < LEAST_CHANCES {
            return None;
        }
        let is_mate = best.score.mate_moves().is_some();
        let point = reasons.iter().filter(|reason| is_forcing(reason)).map(|reason| reason.plies).max().unwrap_or(1);
        let mut questions = vec![first];
        while questions.len() < MOST_TURNS
            && let [key, reply, ..] = questions[questions.len() - 1].solution.played.moves[..]
            && (is_mate || game.ply() + 2 < point)
        {
            game.play(key).and_then(|()| game.play(reply)).ok()?;
            let Some(next) = self.clear_question(searcher, &game, signals) else { break };
            questions.push(next);
        }
        Some(questions)
    }

    /// Asks for the best move, if it is clearly best. At the end of a combination a mate is, even if there are others.
    fn clear_question(&self, searcher: &mut Searcher, game: &Game, signals: &Signals) -> Option<Question> {
        let is_under_way = game.ply() > 0;
        let mut found: Option<(Finding, Option<Finding>)> = None;
        (game.outcome().is_none() && !signals.is_stopped()).then_some(())?;
        for (share, least_lead) in CHECKS {
            let best = self.search(searcher, game, Vec::new(), share, signals);
            let next = self.next_best(searcher, game, *best.moves.first()?, share, signals);
            let lead = |next: &Finding| chances(best.score, game.position()) - chances(next.score, game.position());
            let is_last = is_under_way && best.score.mate_moves() == Some(1);
            (is_last || next.as_ref().map_or(is_under_way, |next| lead(next) >= least_lead)).then_some(())?;
            found = Some((best, next));
        }
        let (best, next) = found?;
        let solution = self.judge(searcher, game, &best, next.as_ref(), 0.5)?;
        let ceiling = next.map(|next| next.score);
        Some(Question { ceiling, ..Question::new(game.clone(), solution) })
    }
}
