//! The command line of a match.

use std::ffi::OsString;
use std::num::{NonZeroU16, NonZeroU64};
use std::path::PathBuf;
use std::time::Duration;

use lossage_play::{Hypotheses, Sprt, TimeControl, parse_seconds};

use super::player::{Entrant, Protocol, Setting};
use super::rules::{Adjudication, Limit, Rules};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("limit").required(true))]
pub(crate) struct Arguments {
    /// The engine whose results are reported
    first: PathBuf,
    /// Its opponent
    second: PathBuf,
    /// The start positions, in EPD or FEN; each is played once with either colour
    #[arg(long, value_name = "FILE")]
    pub(super) openings: PathBuf,
    /// Chooses the openings and their order
    #[arg(long, default_value_t = 1)]
    pub(super) seed: u64,
    /// An even number of games [default: 100, or with --sprt until the test ends]
    #[arg(long, value_name = "N", value_parser = even)]
    games: Option<usize>,
    /// The games in progress at a time
    #[arg(long, value_name = "N", default_value = "2")]
    pub(super) concurrency: NonZeroU16,
    /// Append each game to this file as it ends, and go on from those of the same match that it holds
    #[arg(long, value_name = "FILE")]
    pub(super) pgn: Option<PathBuf>,
    /// Fail if an engine forfeits a game, or if its memory grows by more than 2 MiB after a warm-up
    #[arg(long)]
    pub(super) strict: bool,

    /// The clock, as [MOVES/]SECONDS[+INCREMENT]: 8+0.08, 40/10 or 60
    #[arg(long, value_name = "CLOCK", group = "limit", help_heading = "Limits")]
    tc: Option<TimeControl>,
    /// The nodes for each move, in place of a clock
    #[arg(long, value_name = "N", group = "limit", help_heading = "Limits")]
    nodes: Option<NonZeroU64>,
    /// Let both engines think on the opponent's time, so that a game needs twice the cores
    #[arg(long, conflicts_with = "nodes", help_heading = "Limits")]
    ponder: bool,
    /// How far a move may overstep the clock
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, default_value = "0", help_heading = "Limits")]
    margin: Duration,
    /// How long an engine may take to get ready, or over a move under --nodes
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, default_value = "30", help_heading = "Limits")]
    timeout: Duration,

    /// An option for both engines
    #[arg(long, value_name = "NAME=VALUE", help_heading = "Engines")]
    option: Vec<Setting>,
    /// An option for the first engine
    #[arg(long, value_name = "NAME=VALUE", help_heading = "Engines")]
    first_option: Vec<Setting>,
    /// An option for the second engine
    #[arg(long, value_name = "NAME=VALUE", help_heading = "Engines")]
    second_option: Vec<Setting>,
    /// What the first engine is spoken to in
    #[arg(long, value_name = "PROTOCOL", default_value = "uci", help_heading = "Engines")]
    first_protocol: Protocol,
    /// What the second engine is spoken to in
    #[arg(long, value_name = "PROTOCOL", default_value = "uci", help_heading = "Engines")]
    second_protocol: Protocol,
    /// An argument for the first program
    #[arg(long, value_name = "WORD", allow_hyphen_values = true, help_heading = "Engines")]
    first_arg: Vec<OsString>,
    /// An argument for the second program
    #[arg(long, value_name = "WORD", allow_hyphen_values = true, help_heading = "Engines")]
    second_arg: Vec<OsString>,
    /// The first engine's name [default: the one that it gives]
    #[arg(long, value_name = "NAME", help_heading = "Engines")]
    first_name: Option<String>,
    /// The second engine's name [default: the one that it gives]
    #[arg(long, value_name = "NAME", help_heading = "Engines")]
    second_name: Option<String>,

    /// End the match once a sequential test tells these two Elo differences apart, such as 0,5
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, help_heading = "SPRT")]
    sprt: Option<Hypotheses>,
    /// The chance of accepting ELO1 when ELO0 is true
    #[arg(long, default_value_t = 0.05, value_parser = error_rate, requires = "sprt", help_heading = "SPRT")]
    alpha: f64,
    /// The chance of accepting ELO0 when ELO1 is true
    #[arg(long, default_value_t = 0.05, value_parser = error_rate, requires = "sprt", help_heading = "SPRT")]
    beta: f64,

    #[command(flatten, next_help_heading = "Adjudication")]
    adjudication: Adjudication,
}

impl Arguments {
    /// The length of the match, unless only the SPRT ends it.
    pub(super) fn games(&self) -> Option<usize> {
        self.games.or(self.sprt.is_none().then_some(100))
    }

    pub(super) fn sprt(&self) -> Option<Sprt> {
        self.sprt.map(|hypotheses| Sprt::new(hypotheses, self.alpha, self.beta))
    }

    pub(super) fn rules(&self, is_chess960: bool) -> Rules {
        let limit = self.tc.map(Limit::Clock).or(self.nodes.map(Limit::Nodes)).expect("the group is required");
        let Self { margin, timeout: patience, adjudication, ponder, .. } = *self;
        Rules { limit, margin, patience, adjudication, is_chess960, ponder }
    }

    pub(super) fn entrants(&self) -> [Entrant; 2] {
        [
            (&self.first, &self.first_arg, self.first_protocol, &self.first_name, &self.first_option),
            (&self.second, &self.second_arg, self.second_protocol, &self.second_name, &self.second_option),
        ]
        .map(|(program, arguments, protocol, name, own_settings)| Entrant {
            program: program.clone(),
            arguments: arguments.clone(),
            protocol,
            name: name.clone(),
            settings: self.option.iter().chain(own_settings).cloned().collect(),
        })
    }
}

fn even(text: &str) -> Result<usize, &'static str> {
    let games = text.parse().ok().filter(|games: &usize| *games > 0 && games.is_multiple_of(2));
    games.ok_or("games are played in pairs, so an even number is needed")
}

fn error_rate(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&rate| rate > 0.0 && rate < 0.5).ok_or("expected a chance between 0 and 0.5")
}
