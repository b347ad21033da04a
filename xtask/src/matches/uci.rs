//! A game in UCI.

use std::fmt::Write as _;
use std::time::Duration;

use anyhow::{Context as _, Result};
use lossage_core::{Color, Game, Move, Position};
use lossage_notation::pgn::GameResult;
use lossage_play::Clock;

use super::player::{Entrant, Seat, Setting};
use super::rules::{Limit, Rules};
use crate::client::uci::Engine;
use crate::client::{Answer, Cancellation, NoAnswer};

pub(super) struct UciSeat {
    engine: Engine,
    name: Option<String>,
    rules: Rules,
    pondering_on: Option<Move>,
}

impl UciSeat {
    pub(super) fn start(entrant: &Entrant, rules: Rules, cancellation: Cancellation) -> Result<Self> {
        let mut engine = Engine::start(entrant.command(), cancellation)?;
        let identity = engine.introduce(rules.patience).context("no `uciok`")?;
        if let Some(own_book) = identity.option("OwnBook") {
            engine.set_option(own_book, Some("false"))?;
        }
        for (name, is_needed) in [("UCI_Chess960", rules.is_chess960), ("Ponder", rules.ponder)] {
            if is_needed {
                let option =
                    identity.option(name).with_context(|| format!("the match needs {name}, which it lacks"))?;
                engine.set_option(option, Some("true"))?;
            }
        }
        for Setting { name, value } in &entrant.settings {
            let option = identity.option(name).with_context(|| format!("the engine has no option {name:?}"))?;
            engine.set_option(option, value.as_deref())?;
        }
        engine.synchronise(rules.patience).context("no `readyok`")?;
        Ok(Self { engine, name: identity.name, rules, pondering_on: None })
    }

    fn position(&self, game: &Game, expected: Option<Move>) -> String {
        let mut line = format!("position fen {}", self.rules.fen(&game.positions()[0]));
        for (ply, mv) in game.moves().iter().chain(&expected).enumerate() {
            let _ = write!(line, "{} {}", if ply == 0 { " moves" } else { "" }, mv.coordinates(self.rules.style()));
        }
        line
    }
}

impl Seat for UciSeat {
    fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    fn process_id(&self) -> u32 {
        self.engine.process_id()
    }

    fn new_game(&mut self, _opening: &Position) -> Result<(), NoAnswer> {
        self.engine.new_game(self.rules.patience)
    }

    fn choose(&mut self, game: &Game, clocks: Option<&[Clock; 2]>, allowed: Duration) -> Result<Answer, NoAnswer> {
        // After a miss, the time that the engine takes to stop is its own.
        let stopping = match self.pondering_on.take() {
            Some(expected) if game.moves().last() == Some(&expected) => {
                let pondered_on = Some(expected.coordinates(self.rules.style()).to_string());
                return Ok(Answer { pondered_on, ..self.engine.ask("ponderhit", allowed)? });
            }
            Some(_) => self.engine.ask("stop", allowed)?.elapsed,
            None => Duration::ZERO,
        };
        let go = format!("go {}", limits(self.rules.limit, clocks, game.position().side_to_move()));
        let answer = self.engine.search(&self.position(game, None), &go, allowed.saturating_sub(stopping))?;
        Ok(Answer { elapsed: stopping + answer.elapsed, ..answer })
    }

    fn ponder(&mut self, game: &Game, clocks: Option<&[Clock; 2]>, answer: &Answer) -> Result<(), NoAnswer> {
        let position = game.position();
        let expected = answer.expected_reply.as_ref().and_then(|text| position.parse_coordinates(text).ok());
        self.pondering_on = expected.filter(|&mv| position.after(mv).has_legal_move());
        if self.pondering_on.is_none() {
            return Ok(());
        }
        let limits = limits(self.rules.limit, clocks, !position.side_to_move());
        self.engine.send(&format!("{}\ngo ponder {limits}", self.position(game, self.pondering_on)))
    }

    fn end_game(&mut self, _result: GameResult, _reason: &str) -> Result<(), NoAnswer> {
        self.pondering_on.take().map_or(Ok(()), |_| self.engine.ask("stop", self.rules.patience).map(drop))
    }
}

/// The words that follow `go`.
fn limits(limit: Limit, clocks: Option<&[Clock; 2]>, side: Color) -> String {
    let clocks = match limit {
        Limit::Clock(_) => clocks.expect("the referee keeps the clocks of the rules"),
        Limit::Nodes(nodes) => return format!("nodes {nodes}"),
    };
    // Some engines take a time of zero to mean that there is no clock.
    let [white, black] = clocks.map(|clock| clock.remaining.as_millis().max(1));
    let mut words = format!("wtime {white} btime {black}");
    let clock = &clocks[side.index()];
    if let increment @ 1.. = clock.control.increment.as_millis() {
        let _ = write!(words, " winc {increment} binc {increment}");
    }
    if let Some(moves) = clock.moves_to_go() {
        let _ = write!(words, " movestogo {moves}");
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn go_gives_both_clocks_and_the_movers_moves_to_go() {
        let go = |control: &str, side| {
            let mut clocks = [Clock::new(control.parse().unwrap()); 2];
            clocks[Color::White.index()].press(Duration::from_secs(1), 0);
            limits(Limit::Clock(clocks[0].control), Some(&clocks), side)
        };
        assert_eq!(go("8+0.08", Color::Black), "wtime 7080 btime 8000 winc 80 binc 80");
        assert_eq!(go("40/10", Color::Black), "wtime 9000 btime 10000 movestogo 40");
        assert_eq!(go("40/10", Color::White), "wtime 9000 btime 10000 movestogo 39");
        assert_eq!(go("1", Color::White), "wtime 1 btime 1000");
    }
}
