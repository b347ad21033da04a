//! `lossage-train screen`. Its only state is the file of games, which serves for training too.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use lossage_core::Color;
use lossage_core::unstable::Parameter;

use crate::files::{self, Appender, Contents};
use crate::record::{GameId, Record};
use crate::screening::{Factor, Trial, estimate};
use crate::self_play::{self, Budget, Player};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The file to add games to; all its games must have been played with the same factors
    file: PathBuf,
    /// Two values of a parameter, as NAME=FIRST,SECOND [default: every parameter, below and above its value]
    factors: Vec<Factor>,
    /// Switch off each step that can be, as a factor
    #[arg(long, conflicts_with = "factors")]
    off: bool,
    /// Decides the openings and who gets which value; give each process its own
    #[arg(long)]
    seed: u64,
    /// Stop when the file has this many pairs of games of this seed, and report on all of its games
    #[arg(long, default_value_t = 5_000)]
    pairs: u32,
    /// The nodes that a clock gains with each move; it starts with a hundred times as many
    #[arg(long, default_value_t = 3_000)]
    increment: u32,
    /// The network to play with [default: the built-in one]
    #[arg(long)]
    network: Option<PathBuf>,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let factors = arguments.chosen_factors();
    ensure!(!factors.is_empty(), "only a build with `--features tune` can change the search's parameters");
    arguments.play(&factors)?;

    let trials = arguments.trials(&factors)?;
    let effects = estimate(&trials).context("there must be more pairs of games than factors")?;
    let mut ranked: Vec<_> = effects.elo.iter().zip(&factors).collect();
    ranked.sort_by(|one, other| other.0.total_cmp(one.0));
    let (mut output, games) = (io::stdout(), 2 * trials.len());
    writeln!(output, "The Elo of the second value over the first, each ±{:.1}, in {games} games:", effects.margin)?;
    Ok(ranked.into_iter().try_for_each(|(elo, factor)| writeln!(output, "{elo:+7.1} {factor}"))?)
}

impl Arguments {
    fn chosen_factors(&self) -> Vec<Factor> {
        match self.factors.as_slice() {
            [] if self.off => Parameter::all().iter().filter_map(Factor::switching_off).collect(),
            [] => Parameter::all().iter().map(Factor::around_default).collect(),
            given => given.to_vec(),
        }
    }

    /// On one thread, since a process has one set of parameters.
    fn play(&self, factors: &[Factor]) -> anyhow::Result<()> {
        let (network, budget) = (files::load_network(self.network.as_deref())?, Budget::Increment(self.increment));
        let (mut first, mut second) = (Player::new(&network, budget)?, Player::new(&network, budget)?);
        let (appender, present) = Appender::open(&self.file)?;
        let present: HashSet<GameId> = present.into_iter().collect();
        let bar = super::progress_bar(Some(self.pairs.into()))?;
        for pair in bar.wrap_iter(0..self.pairs).map(|number| GameId { seed: self.seed, number: number.into() }) {
            if Color::ALL.iter().all(|&color| present.contains(&pair.game_as(color))) {
                continue;
            }
            first.settings = factors.iter().map(|factor| factor.setting(pair, true)).collect();
            second.settings = factors.iter().map(|factor| factor.setting(pair, false)).collect();
            let games = self_play::play_pair(pair, &mut first, &mut second);
            games.iter().filter(|game| !present.contains(&game.id)).try_for_each(|game| appender.append(game))?;
        }
        Ok(())
    }

    fn trials(&self, factors: &[Factor]) -> anyhow::Result<Vec<Trial>> {
        let mut pairs = BTreeMap::<GameId, [Option<f64>; 2]>::new();
        for game in Contents::read(&self.file)?.records().filter_map(Record::from_bytes) {
            let (pair, color) = game.id.pair_and_color();
            pairs.entry(pair).or_default()[color.index()] = Some(game.points_of(color));
        }
        let trial = |(pair, [as_white, as_black]): (GameId, [Option<f64>; 2])| {
            let coins = factors.iter().map(|factor| factor.coin(pair)).collect();
            Some(Trial { coins, share: as_white?.midpoint(as_black?) })
        };
        Ok(pairs.into_iter().filter_map(trial).collect())
    }
}
