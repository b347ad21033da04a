//! Refereeing one game.

use std::time::Duration;

use lossage_core::{Color, Game, Position};
use lossage_notation::pgn::GameResult;

use super::ending::{Ending, Offence};
use super::player::Player;
use super::rules::{Budget, Rules};
use super::usage::{MemorySample, TimeUse};
use crate::client::{Answer, NoAnswer};

/// A finished game.
pub(super) struct Record {
    pub(super) game: Game,
    /// One for each move of the game.
    pub(super) answers: Vec<Answer>,
    pub(super) ending: Ending,
    /// White's and Black's.
    pub(super) time: [TimeUse; 2],
    pub(super) memory: [Option<MemorySample>; 2],
}

impl Record {
    pub(super) fn result(&self) -> GameResult {
        self.ending.result(self.game.position())
    }
}

/// Plays a game between White and Black, unless the match is cancelled first.
pub(super) fn play(rules: &Rules, opening: Position, mut players: [&mut Player<'_>; 2]) -> Option<Record> {
    let mut referee = Referee::new(rules, opening);
    let ending = match referee.conduct(&mut players) {
        Ok(ending) => ending,
        Err((_, NoAnswer::Cancelled)) => return None,
        Err((side, NoAnswer::Resigned)) => Ending::Resignation(side),
        Err((side, NoAnswer::Exited)) => Ending::Forfeit(side, Offence::Crash),
        Err((side, NoAnswer::Silent)) => Ending::Forfeit(side, Offence::Hang),
    };
    if let Ending::Forfeit(offender, _) = ending {
        players[offender.index()].dismiss();
    }
    let Referee { game, answers, budget, mut time, .. } = referee;
    if let Budget::Clocks(clocks) = budget {
        time.iter_mut().zip(clocks).for_each(|(time, clock)| time.unused = clock.remaining());
    }
    for player in &mut players {
        player.end_game(ending.result(game.position()), &ending.to_string());
    }
    Some(Record { game, answers, ending, time, memory: players.map(|player| player.memory()) })
}

struct Referee<'a> {
    rules: &'a Rules,
    game: Game,
    answers: Vec<Answer>,
    budget: Budget,
    time: [TimeUse; 2],
}

impl<'a> Referee<'a> {
    fn new(rules: &'a Rules, opening: Position) -> Self {
        Self {
            rules,
            game: Game::new(opening),
            answers: Vec::new(),
            budget: rules.limit.into(),
            time: Default::default(),
        }
    }

    fn conduct(&mut self, [white, black]: &mut [&mut Player<'_>; 2]) -> Result<Ending, (Color, NoAnswer)> {
        let seats = [
            white.new_game(self.game.position()).map_err(|fault| (Color::White, fault))?,
            black.new_game(self.game.position()).map_err(|fault| (Color::Black, fault))?,
        ];
        loop {
            let side = self.game.position().side_to_move();
            let (seat, blame) = (&mut *seats[side.index()], |fault| (side, fault));
            let answer = seat.choose(&self.game, &self.budget, self.time_allowed(side)).map_err(blame)?;
            if let Err(offence) = self.accept(&answer, side) {
                return Ok(Ending::Forfeit(side, offence));
            }
            if let Some(ending) = self.ending() {
                return Ok(ending);
            }
            if self.rules.ponder {
                seat.ponder(&self.game, &self.budget, &answer).map_err(blame)?;
            }
        }
    }

    fn ending(&self) -> Option<Ending> {
        let scores = self.answers.iter().rev().map(|answer| Some(answer.opinion?.score));
        let adjudicated = || self.rules.adjudication.verdict(self.game.position(), &scores).map(Ending::Adjudicated);
        self.game.outcome().map(Ending::Rule).or_else(adjudicated)
    }

    fn time_allowed(&self, side: Color) -> Duration {
        match &self.budget {
            Budget::Clocks(clocks) => clocks[side.index()].remaining() + self.rules.margin,
            Budget::Nodes(_) => self.rules.patience,
        }
    }

    fn accept(&mut self, answer: &Answer, side: Color) -> Result<(), Offence> {
        let allowed = self.time_allowed(side);
        self.charge(answer, side);
        if let Some(late) = answer.elapsed.checked_sub(allowed) {
            return Err(Offence::Time(late));
        }
        let legal = self.game.position().parse_coordinates(&answer.text).ok();
        legal.and_then(|mv| self.game.play(mv).ok()).ok_or_else(|| Offence::IllegalMove(answer.text.clone()))?;
        self.answers.push(answer.clone());
        Ok(())
    }

    fn charge(&mut self, answer: &Answer, side: Color) {
        let last_move = self.game.moves().last().map(|mv| mv.coordinates(self.rules.style()).to_string());
        let ponder_hits = u32::from(answer.pondered_on.is_some() && answer.pondered_on == last_move);
        let mut time = TimeUse { moves: 1, ponder_hits, used: answer.elapsed, ..TimeUse::default() };
        if let Budget::Clocks(clocks) = &mut self.budget {
            let clock = &mut clocks[side.index()];
            time.lowest_clock = Some(clock.remaining().saturating_sub(answer.elapsed));
            clock.press(answer.elapsed);
        }
        self.time[side.index()] += time;
    }
}
