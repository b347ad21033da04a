//! A parameter, and the two values of it that are compared.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, ensure};
use lossage_core::unstable::Parameter;

use crate::record::GameId;

/// A parameter is tried this part of its range to either side. Smaller steps drown in the noise of the games.
const RANGE_PARTS: i32 = 6;

#[derive(Clone, Copy)]
pub(crate) struct Factor {
    parameter: &'static Parameter,
    values: [i32; 2],
}

impl Factor {
    pub(crate) fn around_default(parameter: &'static Parameter) -> Self {
        let (&least, &greatest) = (parameter.range.start(), parameter.range.end());
        let step = ((greatest - least) / RANGE_PARTS).max(1);
        Self { parameter, values: [-step, step].map(|step| (parameter.default + step).clamp(least, greatest)) }
    }

    /// From the default to the value that switches the step off, if there is one.
    pub(crate) fn switching_off(parameter: &'static Parameter) -> Option<Self> {
        Some(Self { parameter, values: [parameter.default, parameter.off?] })
    }

    /// Whether the first player of a pair has the second value. It follows from the name, so a file needs no record of it.
    pub(crate) fn coin(&self, pair: GameId) -> bool {
        let salt = u64::from(crc32fast::hash(self.parameter.name.as_bytes()));
        fastrand::Rng::with_seed(pair.random().u64(..) ^ salt).fork().bool()
    }

    pub(crate) fn setting(&self, pair: GameId, is_first_player: bool) -> (&'static Parameter, i32) {
        (self.parameter, self.values[usize::from(self.coin(pair) == is_first_player)])
    }
}

impl FromStr for Factor {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let parts = text.split_once('=').and_then(|(name, values)| Some((name, values.split_once(',')?)));
        let (name, (first, second)) = parts.context("expected NAME=FIRST,SECOND")?;
        let parameter = Parameter::all().iter().find(|parameter| parameter.name == name);
        let parameter = parameter.context("no such parameter; a build with `--features tune` has them")?;
        let (values, limits) = ([first.parse()?, second.parse()?], parameter.limits());
        let is_allowed = values.iter().all(|value| limits.contains(value));
        ensure!(is_allowed, "the values must be from {} to {}", limits.start(), limits.end());
        Ok(Self { parameter, values })
    }
}

impl fmt::Display for Factor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}={},{}", self.parameter.name, self.values[0], self.values[1])
    }
}
