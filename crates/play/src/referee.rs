//! The loop between two players, and ending it early where their scores agree on the result.

use std::time::Duration;

use lossage_core::{Color, Game, Move, PlayError, Position, Report, Score};

use crate::{Clock, Ending};

/// A move, with what it cost.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    /// The move.
    pub mv: Move,
    /// Its worth to the side that makes it, if the player says.
    pub score: Option<Score>,
    /// The time that it took.
    pub elapsed: Duration,
    /// The nodes that it took.
    pub nodes: u64,
}

impl Turn {
    /// The move that a search has found.
    pub fn of(report: &Report) -> Option<Self> {
        Some(Self {
            mv: report.best_move()?,
            score: Some(report.score()),
            elapsed: report.elapsed,
            nodes: report.nodes,
        })
    }
}

/// A move that costs nothing and has no score.
impl From<Move> for Turn {
    fn from(mv: Move) -> Self {
        Self { mv, score: None, elapsed: Duration::ZERO, nodes: 0 }
    }
}

/// Runs one game.
#[derive(Clone, Debug)]
pub struct Referee {
    /// The moves so far.
    pub game: Game,
    /// White's and Black's. No flag falls by itself, since only the caller knows what margin is fair.
    pub clocks: Option<[Clock; 2]>,
    /// When to end the game early.
    pub adjudication: Adjudication,
    scores: Vec<Option<Score>>,
}

impl Referee {
    /// A game from `start`, with no clocks and no adjudication.
    pub fn new(start: Position) -> Self {
        Self { game: Game::new(start), clocks: None, adjudication: Adjudication::default(), scores: Vec::new() }
    }

    /// Has `choose` move for the side to move until the game ends. Every draw that can be claimed is claimed. No move
    /// abandons the game, and an illegal one forfeits it.
    ///
    /// # Errors
    /// Those of `choose`.
    pub fn play<E>(
        &mut self,
        mut choose: impl FnMut(&Game, Option<&[Clock; 2]>) -> Result<Option<Turn>, E>,
    ) -> Result<Ending, E> {
        loop {
            if let Some(ending) = self.ending() {
                return Ok(ending);
            }
            let side = self.game.position().side_to_move();
            let Some(turn) = choose(&self.game, self.clocks.as_ref())? else { return Ok(Ending::Abandoned) };
            if let Some(clocks) = &mut self.clocks {
                clocks[side.index()].press(turn.elapsed, turn.nodes);
            }
            if self.record(turn.mv, turn.score).is_err() {
                return Ok(Ending::Forfeit(side));
            }
        }
    }

    /// How the game has ended, by the rules or by adjudication, if it has.
    pub fn ending(&self) -> Option<Ending> {
        let last_mover = !self.game.position().side_to_move();
        self.game.outcome().map(Ending::Rules).or(self.adjudication.verdict(&self.scores, last_mover))
    }

    /// Makes a move that its player gives this score. The clocks stay as they are.
    ///
    /// # Errors
    /// Those of [`Game::play`].
    pub fn record(&mut self, mv: Move, score: Option<Score>) -> Result<(), PlayError> {
        self.game.play(mv)?;
        self.scores.push(score);
        Ok(())
    }

    /// Takes back all but so many plies, and forgets their scores.
    pub fn truncate(&mut self, plies: usize) {
        let taken_back = self.game.ply().saturating_sub(plies);
        self.scores.truncate(self.scores.len().saturating_sub(taken_back));
        self.game.truncate(plies);
    }
}

/// A bound that the scores of both players must keep to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Streak {
    /// The bound.
    pub centipawns: i32,
    /// The plies in a row.
    pub plies: usize,
}

/// When a game is ended early. By default it never is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Adjudication {
    /// A side wins once it is ahead by at least so much.
    pub win: Option<Streak>,
    /// The game is drawn once neither side is ahead by more than so much.
    pub draw: Option<Streak>,
    /// The plies that are played before such a draw.
    pub earliest_draw: usize,
    /// The game is drawn after so many plies, whatever the scores.
    pub longest_game: Option<usize>,
}

impl Adjudication {
    /// The ending, if any, after plies with these scores, each for the side that made it.
    pub fn verdict(&self, scores: &[Option<Score>], last_mover: Color) -> Option<Ending> {
        let holds = |streak: Option<Streak>, test: fn(i32, i32) -> bool| {
            streak.is_some_and(|Streak { centipawns, plies }| {
                let mut latest = scores.iter().rev().zip([1, -1].into_iter().cycle()).take(plies);
                scores.len() >= plies
                    && latest
                        .all(|(score, sign)| score.is_some_and(|score| test(sign * score.centipawns(), centipawns)))
            })
        };
        if holds(self.win, |lead, least| lead >= least) {
            Some(Ending::Adjudication(Some(last_mover)))
        } else if holds(self.win, |lead, least| lead <= -least) {
            Some(Ending::Adjudication(Some(!last_mover)))
        } else {
            let is_dead = scores.len() >= self.earliest_draw && holds(self.draw, |lead, most| lead.abs() <= most);
            (is_dead || self.longest_game == Some(scores.len())).then_some(Ending::Adjudication(None))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The players push pawns with these scores, White first, and then give no move.
    fn ending(scores: &[Option<i32>]) -> Ending {
        let mut referee = Referee::new(Position::default());
        let [win, draw] = [500, 10].map(|centipawns| Some(Streak { centipawns, plies: 4 }));
        referee.adjudication = Adjudication { win, draw, earliest_draw: 5, longest_game: Some(7) };
        let mut turns = "a2a3 a7a6 b2b3 b7b6 c2c3 c7c6 d2d3".split(' ').zip(scores);
        let ending = referee.play(|game, _| {
            let Some((text, score)) = turns.next() else { return Ok(None) };
            let (score, elapsed) = (score.map(Score::from_centipawns), Duration::ZERO);
            game.position().parse_coordinates(text).map(|mv| Some(Turn { mv, score, elapsed, nodes: 0 }))
        });
        ending.unwrap()
    }

    #[test]
    fn a_win_needs_both_players_for_long_enough() {
        assert_eq!(ending(&[0, -800, 700, -600, 500].map(Some)), Ending::Adjudication(Some(Color::White)));
        assert_eq!(ending(&[800, -700, 600, -500].map(Some)), Ending::Adjudication(Some(Color::White)));
        assert_eq!(ending(&[-800, 700, -600, 500].map(Some)), Ending::Adjudication(Some(Color::Black)));
        assert_eq!(ending(&[700, -600, 500].map(Some)), Ending::Abandoned);
        assert_eq!(ending(&[800, -499, 600, -500].map(Some)), Ending::Abandoned);
        assert_eq!(ending(&[800, 700, 600, 500].map(Some)), Ending::Abandoned);
        assert_eq!(ending(&[Some(800), Some(-700), None, Some(-500), Some(500)]), Ending::Abandoned);
    }

    #[test]
    fn a_move_that_is_taken_back_no_longer_counts_towards_a_win() {
        let mut referee = Referee::new(Position::default());
        referee.adjudication.win = Some(Streak { centipawns: 500, plies: 2 });
        for centipawns in [0, -600, 600] {
            let mv = referee.game.position().legal_moves()[0];
            referee.record(mv, Some(Score::from_centipawns(centipawns))).unwrap();
        }
        assert_eq!(referee.ending(), Some(Ending::Adjudication(Some(Color::White))));
        referee.truncate(2);
        assert_eq!((referee.game.ply(), referee.ending()), (2, None));
    }

    #[test]
    fn a_draw_also_needs_a_long_game() {
        assert_eq!(ending(&[99, 10, -10, 0, 3].map(Some)), Ending::Adjudication(None));
        assert_eq!(ending(&[10, -10, 0, 3].map(Some)), Ending::Abandoned);
        assert_eq!(ending(&[0, 10, -11, 0, 3].map(Some)), Ending::Abandoned);
        assert_eq!(ending(&[None; 7]), Ending::Adjudication(None));
    }
}
