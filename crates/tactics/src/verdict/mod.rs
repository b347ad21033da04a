//! All that is said about one move: its mark or its praise, its reasons and its lines.

mod chances;
mod defence;
mod difficulty;
mod marks;

use std::fmt;

use lossage_core::{Color, Game, Move, Position, Score};
use lossage_notation::pgn::Nag;
use lossage_notation::san;

use crate::finding::{continued, other_moves};
use crate::reasons::Case;
use crate::wording::man_on;
use crate::{Analyst, Finding, Reason, Role, SourceError};
pub(crate) use chances::centipawns;
pub use chances::{Scale, chances};
pub use difficulty::{Difficulty, puzzle_rating};
pub use marks::{Mark, Praise};

/// A move that loses less than this, in points of chances, is as good as the best.
pub(crate) const NEGLIGIBLE_LOSS: f64 = 3.0;
/// A line that the search leaves shorter than this is searched on from its end.
const LEAST_PLIES: usize = 8;
const LEAST_PLIES_OF_AN_ERROR: usize = 14;

/// A move judged. It is displayed as a paragraph: the move, its mark, its reasons, and under them the lines.
///
/// ```
/// use lossage_core::{Game, Searcher};
/// use lossage_tactics::{Analyst, Mark};
///
/// let mut game = Game::new("4r1k1/8/8/8/8/8/5PPP/R5K1 w - -".parse()?);
/// game.play(game.position().parse_coordinates("a1a7")?)?;
/// let verdict = Analyst::new(&mut Searcher::new(1)?, 10_000).verdict(&game)?.expect("a move was played");
/// assert_eq!((verdict.mark, verdict.reasons[0].name.as_str()), (Some(Mark::Blunder), "backRankMate"));
/// assert_eq!(verdict.reasons[0].text, "This allows a back-rank mate in 1: 1... Re1#.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// The position in which the move was played.
    pub before: Position,
    /// The move, and best play after it until what the reasons claim stands on the board.
    pub played: Finding,
    /// The best of the other moves, likewise. There is none if the move was forced.
    pub alternative: Option<Finding>,
    /// How bad the move is.
    pub mark: Option<Mark>,
    /// What is fine about it.
    pub praise: Option<Praise>,
    /// The weightiest comes first. There is none if nothing true can be said.
    pub reasons: Vec<Reason>,
    /// Whether few or most players find the right move, if the rating is known and either is so.
    pub difficulty: Option<Difficulty>,
}

impl Verdict {
    /// The mover's chances with the best move, from 0 to 100.
    pub fn best_chances(&self) -> f64 {
        chances(self.played.score, &self.before) + self.loss()
    }

    /// The points of chances that the move gives up.
    pub fn loss(&self) -> f64 {
        let of = |line: &Finding| chances(line.score, &self.before);
        self.alternative.as_ref().map_or(0.0, |other| (of(other) - of(&self.played)).max(0.0))
    }

    /// The alternative, if it is better by enough to matter.
    pub fn better(&self) -> Option<&Finding> {
        self.alternative
            .as_ref()
            .filter(|line| !line.moves.is_empty() && (self.mark.is_some() || self.loss() >= NEGLIGIBLE_LOSS))
    }

    /// The glyph of its mark or its praise.
    pub fn nag(&self) -> Option<Nag> {
        self.mark.and_then(Mark::nag).or(self.praise.map(Praise::nag))
    }

    /// Its mark or its praise in words, such as `Blunder`.
    pub fn label(&self) -> Option<String> {
        self.mark.map(|mark| mark.to_string()).or(self.praise.map(|praise| praise.to_string()))
    }

    /// The move with its number and its glyph: `3... Nf6??`.
    pub fn name(&self) -> String {
        self.first_move(&self.played) + self.nag().and_then(Nag::sign).unwrap_or_default()
    }

    /// One for each reason, then the better move unless one of them names it, then the difficulty.
    pub fn sentences(&self) -> Vec<String> {
        let joined = |(index, reason): (usize, &Reason)| match reason.text.strip_prefix("This ") {
            Some(rest) if index > 0 => format!("It also {rest}"),
            _ => reason.text.clone(),
        };
        let is_named = self.reasons.iter().any(|reason| reason.role == Role::Missed);
        let opening = if self.mark.is_some() { "Better was" } else { "A little better was" };
        let better = self.better().filter(|_| !is_named).map(|line| format!("{opening} {}.", self.first_move(line)));
        let difficulty = self.difficulty.zip(self.right_line());
        let difficulty = difficulty.map(|(difficulty, line)| format!("{difficulty} {}.", self.first_move(line)));
        self.reasons.iter().enumerate().map(joined).chain(better).chain(difficulty).collect()
    }

    /// Steps toward the move, each giving away more: its theme if it has one, and then the man that moves.
    pub fn hints(&self) -> Vec<String> {
        let theme = self.reasons.first().map(|reason| {
            let is_defence = reason.text.starts_with("This meets the threat");
            if is_defence {
                format!("{} has a threat.", !self.before.side_to_move())
            } else {
                format!("Think of the theme: {}.", reason.theme())
            }
        });
        let man = self.played.moves.first().map(|mv| format!("Move {}.", man_on(&self.before, mv.from())));
        theme.into_iter().chain(man).collect()
    }

    /// What there was to find: the better line after a marked move, and that of a praised move itself.
    fn right_line(&self) -> Option<&Finding> {
        if self.mark.is_some() { self.better() } else { self.praise.map(|_| &self.played) }
    }

    fn first_move(&self, line: &Finding) -> String {
        san::line(&self.before, line.moves.get(..1).unwrap_or_default())
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = self.label().map(|label| label + ".");
        let name = self.name() + if label.is_some() { "" } else { "." };
        let words: Vec<_> = [name].into_iter().chain(label).chain(self.sentences()).collect();
        formatter.write_str(&words.join(" "))?;
        let heading = if self.mark.is_some() { "Refutation" } else { "Line" };
        for (heading, line) in
            [(heading, Some(&self.played).filter(|line| line.moves.len() > 1)), ("Better", self.better())]
        {
            let Some(Finding { score, moves }) = line else { continue };
            let score = if self.before.side_to_move() == Color::White { *score } else { -*score };
            write!(formatter, "\n  {heading}: {} ({score})", san::line(&self.before, moves))?;
        }
        Ok(())
    }
}

impl Analyst<'_> {
    /// The verdict on a move in the current position of a game, as text. A move that is not legal is said to be so.
    ///
    /// # Errors
    /// One of the patterns passes the limit of steps.
    pub fn why(&mut self, game: &Game, mv: Move) -> Result<String, SourceError> {
        let mut after = game.clone();
        match after.play(mv) {
            Ok(()) => Ok(self.verdict(&after)?.map(|verdict| verdict.to_string()).unwrap_or_default()),
            Err(error) => Ok(error.to_string()),
        }
    }

    /// Searches the last move of a game and the best of the others, and judges it. There is none without a move.
    ///
    /// # Errors
    /// As for [`Self::why`].
    pub fn verdict(&mut self, game: &Game) -> Result<Option<Verdict>, SourceError> {
        let mut before = game.clone();
        let Some(mv) = before.undo() else { return Ok(None) };
        let played = self.find(&before, self.nodes, vec![mv]);
        let alternative = self.alternative(&before, &played);
        self.judge(&before, &played, alternative.as_ref()).map(Some)
    }

    /// The verdict on the first move of a line that a search has found best in the current position of a game. That
    /// search is trusted, so no other move counts as better.
    ///
    /// # Errors
    /// As for [`Self::why`].
    pub fn verdict_on_line(&mut self, game: &Game, line: &Finding) -> Result<Verdict, SourceError> {
        let alternative =
            self.alternative(game, line).map(|other| Finding { score: other.score.min(line.score), ..other });
        self.judge(game, line, alternative.as_ref())
    }

    fn alternative(&mut self, game: &Game, line: &Finding) -> Option<Finding> {
        other_moves(game, line.moves.get(..1).unwrap_or_default()).map(|others| self.find(game, self.nodes, others))
    }

    /// Judges a move by its line and that of the best other move, both from the current position of a game. Every
    /// mark and every reason comes from here.
    ///
    /// # Errors
    /// As for [`Self::why`].
    pub fn judge(
        &mut self,
        game: &Game,
        played: &Finding,
        alternative: Option<&Finding>,
    ) -> Result<Verdict, SourceError> {
        let (before, played, alternative) = (*game.position(), played.clone(), alternative.cloned());
        let mut verdict =
            Verdict { before, played, alternative, mark: None, praise: None, reasons: Vec::new(), difficulty: None };
        if !verdict.played.moves.first().is_some_and(|&mv| before.is_legal(mv)) {
            return Ok(verdict);
        }
        let (loss, no_choice) = (verdict.loss(), Finding { score: verdict.played.score, moves: Vec::new() });
        let (mark, other) = (Mark::of(loss), verdict.alternative.as_ref().unwrap_or(&no_choice));
        let least = if mark.is_some() { LEAST_PLIES_OF_AN_ERROR } else { LEAST_PLIES };
        let mut case = Case {
            history: game,
            played: self.lengthened(game, &verdict.played, least),
            played_score: verdict.played.score,
            other: self.lengthened(game, other, least),
            other_score: other.score,
            loss,
            is_error: mark.is_some(),
        };
        verdict.reasons = self.tested_reasons(&mut case)?;
        verdict.mark =
            mark.or(verdict.reasons.iter().any(|reason| reason.role != Role::Achieved).then_some(Mark::Oversight));
        verdict.praise = if verdict.mark.is_none() { self.praise(&case, &verdict.reasons) } else { None };
        verdict.played.moves = case.played.moves().to_vec();
        if let Some(alternative) = &mut verdict.alternative {
            alternative.moves = case.other.moves().to_vec();
        }
        Ok(verdict)
    }

    /// A line that is long enough to count material in, and that gets to its mate if it has one.
    fn lengthened(&mut self, game: &Game, line: &Finding, least: usize) -> Game {
        /// More than it takes, unless the search gives a move at a time.
        const MOST_SEARCHES: usize = 4;
        let (mut moves, is_mate) = (line.moves.clone(), line.score.mate_moves().is_some());
        for _ in 0..MOST_SEARCHES {
            let end = continued(game.clone(), &moves);
            if moves.is_empty() || moves.len() >= least && !is_mate || end.outcome().is_some() {
                break;
            }
            let more = self.probe(&end, Vec::new());
            // A mate that the deeper search did not see comes from an error in the uncertain end of its line.
            if more.score.mate_moves().is_some() != is_mate {
                break;
            }
            moves.extend(more.moves);
        }
        let whole = continued(Game::new(*game.position()), &moves);
        let is_unproven = whole.position().is_checkmate() && !is_mate && line.score != Score::DRAW;
        if is_unproven { crate::finding::part(&whole, 0, (moves.len() - 1).max(1)) } else { whole }
    }
}
