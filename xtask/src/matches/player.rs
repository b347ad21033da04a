//! An engine with its options, restarted whenever it has failed.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::str::FromStr;

use anyhow::{Context as _, Result};

use super::game::Rules;
use crate::uci::{Cancellation, Engine, NoAnswer};

/// `NAME=VALUE`, or the name of a button.
#[derive(Clone)]
pub(super) struct Setting {
    name: String,
    value: Option<String>,
}

impl FromStr for Setting {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.contains(char::is_control) {
            return Err("an option cannot hold a line break or another control character");
        }
        let (name, value) = text.split_once('=').map_or((text, None), |(name, value)| (name, Some(value)));
        Ok(Self { name: name.trim().to_owned(), value: value.map(|value| value.trim().to_owned()) })
    }
}

/// One side of a match, as the command line gives it.
pub(super) struct Entrant {
    pub(super) program: PathBuf,
    pub(super) arguments: Vec<OsString>,
    pub(super) name: Option<String>,
    pub(super) settings: Vec<Setting>,
}

impl Entrant {
    /// A ready engine, and the name to show for it.
    fn start(&self, rules: &Rules, cancellation: &Cancellation) -> Result<(Engine, String)> {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        let mut engine = Engine::start(command, cancellation.clone())?;
        let identity = engine.introduce(rules.patience).context("no `uciok`")?;
        // The openings are given, so an engine's own book is off unless a setting turns it on again.
        if let Some(own_book) = identity.option("OwnBook") {
            engine.set_option(own_book, Some("false"))?;
        }
        if rules.is_chess960 {
            let option = identity.option("UCI_Chess960").context("the openings need Chess960, which it lacks")?;
            engine.set_option(option, Some("true"))?;
        }
        for Setting { name, value } in &self.settings {
            let option = identity.option(name).with_context(|| format!("the engine has no option {name:?}"))?;
            engine.set_option(option, value.as_deref())?;
        }
        engine.synchronise(rules.patience).context("no `readyok`")?;
        let name = self.name.clone().or(identity.name).unwrap_or_else(|| self.program.display().to_string());
        Ok((engine, name))
    }
}

/// An entrant at one board.
pub(super) struct Player<'a> {
    pub(super) name: String,
    entrant: &'a Entrant,
    cancellation: Cancellation,
    engine: Option<Engine>,
}

impl<'a> Player<'a> {
    /// An engine that fails here has been named or set up wrongly, which is an error and not a lost game.
    pub(super) fn start(entrant: &'a Entrant, rules: &Rules, cancellation: Cancellation) -> Result<Self> {
        let (engine, name) = entrant.start(rules, &cancellation).context(entrant.program.display().to_string())?;
        Ok(Self { name, entrant, cancellation, engine: Some(engine) })
    }

    /// The engine, ready for a new game.
    pub(super) fn new_game(&mut self, rules: &Rules) -> Result<&mut Engine, NoAnswer> {
        let mut engine = match self.engine.take() {
            Some(engine) => engine,
            None => self.restart(rules)?,
        };
        engine.send("ucinewgame")?;
        engine.synchronise(rules.patience)?;
        Ok(self.engine.insert(engine))
    }

    /// Ends an engine that has failed, so that the next game gets a fresh one.
    pub(super) fn dismiss(&mut self) {
        self.engine = None;
    }

    fn restart(&self, rules: &Rules) -> Result<Engine, NoAnswer> {
        let started = self.entrant.start(rules, &self.cancellation);
        started.map(|(engine, _)| engine).map_err(|error| error.downcast().unwrap_or(NoAnswer::Exited))
    }
}
