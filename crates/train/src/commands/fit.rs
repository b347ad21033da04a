//! `lossage-train fit`: the model behind `UCI_ShowWDL` and the scale of scores, by maximum likelihood.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;
use lossage_core::unstable::WinModel;

use crate::files::Contents;
use crate::record::Record;

/// Greater scores always win, and say nothing about the curve.
const DECIDED: i32 = 1_000;
const FIRST_STEP: f64 = 64.0;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Files of games, played by the built-in network at several thousand nodes a move
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

/// A score, and what came of it for the side that had it.
struct Observation {
    score: f64,
    fullness: f64,
    /// None for a draw.
    won: Option<bool>,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let mut observations = Vec::new();
    for path in &arguments.files {
        for record in Contents::read(path)?.records().filter_map(Record::from_bytes) {
            let open = record.plies().filter(|(.., score)| score.centipawns().abs() < DECIDED);
            observations.extend(open.map(|(position, _, score)| Observation {
                score: score.centipawns().into(),
                fullness: WinModel::fullness(&position),
                won: record.winner.map(|winner| winner == position.side_to_move()),
            }));
        }
    }
    ensure!(!observations.is_empty(), "the files hold no position to fit to");
    Ok(writeln!(io::stdout(), "{:?} from {} positions", fit(&observations), observations.len())?)
}

/// Moves each number in turn while that helps, in steps that halve.
fn fit(observations: &[Observation]) -> WinModel {
    let model = |[a, b, c, d]: [f64; 4]| WinModel { even_chance: [a, b], spread: [c, d] };
    let mut numbers = [200.0, 200.0, 100.0, 100.0];
    let (mut least, mut step) = (log_loss(&model(numbers), observations), FIRST_STEP);
    while step >= 1.0 {
        let before = least;
        for (index, change) in (0..numbers.len()).flat_map(|index| [(index, step), (index, -step)]) {
            let mut tried = numbers;
            tried[index] = (tried[index] + change).clamp(1.0, DECIDED.into());
            let found = log_loss(&model(tried), observations);
            if found < least {
                (numbers, least) = (tried, found);
            }
        }
        if least >= before {
            step /= 2.0;
        }
    }
    model(numbers)
}

/// The negative logarithm of the likelihood.
fn log_loss(model: &WinModel, observations: &[Observation]) -> f64 {
    let likelihood = |&Observation { score, fullness, won }: &Observation| {
        let [win, loss] = [score, -score].map(|score| model.win_chance(score, fullness));
        won.map_or(1.0 - win - loss, |won| if won { win } else { loss })
    };
    observations.iter().map(|observation| -likelihood(observation).max(1e-6).ln()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_finds_the_model_that_made_the_results() {
        let truth = WinModel { even_chance: [300.0, 120.0], spread: [60.0, 140.0] };
        let mut random = fastrand::Rng::with_seed(1);
        let observe = |_| {
            let (score, fullness, luck) = (1_000.0 * random.f64() - 500.0, random.f64(), random.f64());
            let [win, loss] = [score, -score].map(|score| truth.win_chance(score, fullness));
            Observation { score, fullness, won: (luck < win + loss).then_some(luck < win) }
        };
        let found = fit(&(0..20_000).map(observe).collect::<Vec<_>>());
        let numbers = |model: WinModel| [model.even_chance, model.spread].concat();
        assert!(
            numbers(found).iter().zip(numbers(truth)).all(|(found, truth)| (found - truth).abs() < 12.0),
            "{found:?}"
        );
    }
}
