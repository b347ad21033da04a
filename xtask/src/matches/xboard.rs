//! A game in xboard's protocol. An engine ponders by itself there, once it has been told `hard`.

use std::num::NonZeroU32;
use std::time::Duration;

use anyhow::{Context as _, Result, ensure};
use lossage_core::{CastlingSide, CastlingStyle, Game, Move, Position};
use lossage_notation::pgn::GameResult;
use lossage_notation::san;
use lossage_play::Clock;

use super::player::{Entrant, Seat, Setting};
use super::rules::{Limit, Rules};
use crate::client::xboard::{Engine, Features};
use crate::client::{Answer, Cancellation, NoAnswer};

pub(super) struct XboardSeat {
    engine: Engine,
    features: Features,
    rules: Rules,
}

impl XboardSeat {
    pub(super) fn start(entrant: &Entrant, rules: Rules, cancellation: Cancellation) -> Result<Self> {
        let mut engine = Engine::start(entrant.command(), cancellation)?;
        let features = engine.introduce(rules.patience).context("no `feature done=1`")?;
        let variants = features.get("variants").unwrap_or_default();
        for (name, is_met) in [
            ("ping", features.has("ping")),
            ("setboard", features.has("setboard")),
            ("nps", features.has("nps") || matches!(rules.limit, Limit::Clock(_))),
            ("fischerandom", variants.contains("fischerandom") || !rules.is_chess960),
        ] {
            ensure!(is_met, "the match needs {name}, which it lacks");
        }
        if let Some(command) = features.option_command("OwnBook", Some("false")) {
            engine.send(&command)?;
        }
        for Setting { name, value } in &entrant.settings {
            let command = features.option_command(name, value.as_deref());
            engine.send(&command.with_context(|| format!("the engine has no option {name:?}"))?)?;
        }
        engine.synchronise(rules.patience).context("no `pong`")?;
        Ok(Self { engine, features, rules })
    }

    fn written(&self, mv: Move) -> String {
        match mv.castling().filter(|_| self.rules.is_chess960) {
            Some(CastlingSide::Kingside) => "O-O".to_owned(),
            Some(CastlingSide::Queenside) => "O-O-O".to_owned(),
            None => mv.coordinates(CastlingStyle::Standard).to_string(),
        }
    }
}

impl Seat for XboardSeat {
    fn name(&self) -> Option<&str> {
        self.features.get("myname")
    }

    fn process_id(&self) -> u32 {
        self.engine.process_id()
    }

    fn new_game(&mut self, opening: &Position) -> Result<(), NoAnswer> {
        let variant = if self.rules.is_chess960 { "\nvariant fischerandom" } else { "" };
        let pondering = if self.rules.ponder { "hard" } else { "easy" };
        let (fen, level) = (self.rules.fen(opening), level(self.rules.limit));
        self.engine.send(&format!("new{variant}\nforce\nsetboard {fen}\n{level}\npost\n{pondering}"))?;
        self.engine.synchronise(self.rules.patience)
    }

    fn choose(&mut self, game: &Game, clocks: Option<&[Clock; 2]>, allowed: Duration) -> Result<Answer, NoAnswer> {
        let (position, mut lines) = (game.position(), Vec::new());
        if let Some(clocks) = clocks {
            for (word, side) in [("time", position.side_to_move()), ("otim", !position.side_to_move())] {
                lines.push(format!("{word} {}", clocks[side.index()].remaining.as_millis() / 10));
            }
        }
        let last_move = game.moves().last().map(|&mv| self.written(mv));
        let prefix = if self.features.has("usermove") { "usermove " } else { "" };
        lines.extend(last_move.iter().map(|text| format!("{prefix}{text}")));
        // The engine leaves force mode on its first turn.
        lines.extend((game.moves().len() < 2).then(|| "go".to_owned()));

        let mut answer = self.engine.ask(&lines.join("\n"), allowed)?;
        // The protocol lets an engine answer in algebraic notation.
        if let (Err(_), Ok(mv)) = (position.parse_coordinates(&answer.text), san::parse(position, &answer.text)) {
            answer.text = mv.coordinates(self.rules.style()).to_string();
        }
        Ok(answer)
    }

    fn end_game(&mut self, result: GameResult, reason: &str) -> Result<(), NoAnswer> {
        self.engine.send(&format!("result {result} {{{reason}}}\nforce"))
    }
}

fn level(limit: Limit) -> String {
    match limit {
        Limit::Clock(control) => {
            // The base is in whole seconds here, and `time` gives it exactly.
            let (moves, base) = (control.moves.map_or(0, NonZeroU32::get), control.base.as_millis().div_ceil(1000));
            format!("level {moves} {}:{:02} {}", base / 60, base % 60, control.increment.as_secs_f64())
        }
        Limit::Nodes(nodes) => format!("nps {nodes}\nst 1"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_clock_has_its_level() {
        for (control, line) in
            [("1+0.01", "level 0 0:01 0.01"), ("40/10", "level 40 0:10 0"), ("89.5", "level 0 1:30 0")]
        {
            assert_eq!(level(Limit::Clock(control.parse().unwrap())), line);
        }
    }
}
