//! Refereeing one game.

use std::fmt::{self, Write as _};
use std::num::NonZeroU64;
use std::time::Duration;

use lossage_core::{CastlingStyle, Color, Game, Position};
use lossage_notation::pgn::GameResult;

use super::adjudication::Adjudication;
use super::ending::{Ending, Offence};
use super::player::Player;
use crate::time_control::{Clock, TimeControl};
use crate::uci::{Answer, Engine, NoAnswer};

/// What holds for every game of a match.
pub(super) struct Rules {
    pub(super) limit: Limit,
    /// How far a move may overstep the clock.
    pub(super) margin: Duration,
    /// How long to wait for an answer where no clock runs.
    pub(super) patience: Duration,
    pub(super) adjudication: Adjudication,
    pub(super) is_chess960: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Limit {
    Clock(TimeControl),
    Nodes(NonZeroU64),
}

impl fmt::Display for Limit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clock(control) => control.fmt(formatter),
            Self::Nodes(nodes) => write!(formatter, "{nodes} nodes a move"),
        }
    }
}

/// A finished game.
pub(super) struct Record {
    pub(super) game: Game,
    /// One for each move of the game.
    pub(super) answers: Vec<Answer>,
    pub(super) ending: Ending,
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
        Err((side, NoAnswer::Exited)) => Ending::Forfeit(side, Offence::Crash),
        Err((side, NoAnswer::Silent)) => Ending::Forfeit(side, Offence::Hang),
    };
    if let Ending::Forfeit(offender, _) = ending {
        players[offender.index()].dismiss();
    }
    Some(Record { game: referee.game, answers: referee.answers, ending })
}

struct Referee<'a> {
    rules: &'a Rules,
    game: Game,
    answers: Vec<Answer>,
    budget: Budget,
    /// Grows by a move at a time.
    position_command: String,
}

/// What the players have left to think with.
enum Budget {
    Clocks([Clock; 2]),
    Nodes(NonZeroU64),
}

impl<'a> Referee<'a> {
    fn new(rules: &'a Rules, opening: Position) -> Self {
        let budget = match rules.limit {
            Limit::Clock(control) => Budget::Clocks([Clock::new(control); 2]),
            Limit::Nodes(nodes) => Budget::Nodes(nodes),
        };
        let fen = if rules.is_chess960 { opening.shredder_fen() } else { opening.to_string() };
        let position_command = format!("position fen {fen}");
        Self { rules, game: Game::new(opening), answers: Vec::new(), budget, position_command }
    }

    fn conduct(&mut self, [white, black]: &mut [&mut Player<'_>; 2]) -> Result<Ending, (Color, NoAnswer)> {
        let engines = [
            white.new_game(self.rules).map_err(|fault| (Color::White, fault))?,
            black.new_game(self.rules).map_err(|fault| (Color::Black, fault))?,
        ];
        loop {
            if let Some(ending) = self.ending() {
                return Ok(ending);
            }
            let side = self.game.position().side_to_move();
            let answer = self.ask(engines[side.index()], side).map_err(|fault| (side, fault))?;
            if let Err(offence) = self.accept(answer, side) {
                return Ok(Ending::Forfeit(side, offence));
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

    fn ask(&self, engine: &mut Engine, side: Color) -> Result<Answer, NoAnswer> {
        let go = match &self.budget {
            Budget::Clocks(clocks) => go_with_clocks(clocks, side),
            Budget::Nodes(nodes) => format!("go nodes {nodes}"),
        };
        engine.search(&self.position_command, &go, self.time_allowed(side))
    }

    fn accept(&mut self, answer: Answer, side: Color) -> Result<(), Offence> {
        if let Some(late) = answer.elapsed.checked_sub(self.time_allowed(side)) {
            return Err(Offence::Time(late));
        }
        let legal = self.game.position().parse_coordinates(&answer.text).ok();
        let Some(mv) = legal.filter(|&mv| self.game.play(mv).is_ok()) else {
            return Err(Offence::IllegalMove(answer.text));
        };
        if let Budget::Clocks(clocks) = &mut self.budget {
            clocks[side.index()].press(answer.elapsed);
        }
        let style = if self.rules.is_chess960 { CastlingStyle::Chess960 } else { CastlingStyle::Standard };
        let separator = if self.answers.is_empty() { " moves " } else { " " };
        let _ = write!(self.position_command, "{separator}{}", mv.coordinates(style));
        self.answers.push(answer);
        Ok(())
    }
}

fn go_with_clocks(clocks: &[Clock; 2], side: Color) -> String {
    // Some engines take a time of zero to mean that there is no clock.
    let [white, black] = clocks.map(|clock| clock.remaining().as_millis().max(1));
    let mut go = format!("go wtime {white} btime {black}");
    let clock = &clocks[side.index()];
    if let increment @ 1.. = clock.increment().as_millis() {
        let _ = write!(go, " winc {increment} binc {increment}");
    }
    if let Some(moves) = clock.moves_to_go() {
        let _ = write!(go, " movestogo {moves}");
    }
    go
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn go_gives_both_clocks_and_the_movers_moves_to_go() {
        let go = |control: &str, side| {
            let mut clocks = [Clock::new(control.parse().unwrap()); 2];
            clocks[Color::White.index()].press(Duration::from_secs(1));
            go_with_clocks(&clocks, side)
        };
        assert_eq!(go("8+0.08", Color::Black), "go wtime 7080 btime 8000 winc 80 binc 80");
        assert_eq!(go("40/10", Color::Black), "go wtime 9000 btime 10000 movestogo 40");
        assert_eq!(go("40/10", Color::White), "go wtime 9000 btime 10000 movestogo 39");
        assert_eq!(go("1", Color::White), "go wtime 1 btime 1000");
    }
}
