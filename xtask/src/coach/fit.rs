//! `cargo xtask fit`: fits the map from our scores to Lichess's centipawns.

use std::fs;
use std::io::{self, Write};

use anyhow::Result;
use lossage_tactics::Scale;

use super::{Context, Options, analysed_moves, for_mover, score};
use crate::context::{Locations, scratch};
use crate::workspace;

const FILE: &str = "crates/tactics/src/verdict/scale.txt";
/// The errors of two searches add up in a loss, so the moves that pass a mark's limit mostly lose less than they seem to.
/// The fitted map is made this much flatter to allow for that.
const SHRINKAGE: f64 = 0.88;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The number of games, from the half that the coach is developed on
    #[arg(long, value_name = "N", default_value_t = 70, value_parser = clap::value_parser!(u16).range(1..))]
    games: u16,
    /// The nodes for each position of their review
    #[arg(long, value_name = "N", default_value_t = 60_000)]
    nodes: u64,
    #[command(flatten)]
    locations: Locations,
}

/// Least squares on the chances, one number at a time, in ever smaller steps.
pub(crate) fn run(Arguments { games, nodes, locations }: Arguments) -> Result<()> {
    let context = Context::new(locations, Options { games, nodes: Some(nodes), development_half: true });
    let moves = analysed_moves(&context, true, &scratch("fit")?)?;
    let scored = moves.iter().filter_map(|mv| Some((mv, for_mover(score(mv.entry.score.as_deref()?)?, &mv.before))));
    let scored: Vec<_> = scored.collect();
    let error = |&[ending, opening, power]: &[f64; 3]| {
        let squares = scored.iter().map(|&(mv, ours)| {
            let ours = Scale { ending, opening, power }.centipawns(ours, &mv.before);
            (Scale::chances(ours) - Scale::chances(mv.lichess[1])).powi(2)
        });
        (squares.sum::<f64>() / scored.len() as f64).sqrt()
    };
    let (mut best, mut step) = ([1.0; 3], 0.25);
    while step > 0.001 {
        let stepped =
            |(index, change): (usize, f64)| std::array::from_fn(|at| best[at] + if at == index { change } else { 0.0 });
        let neighbours = (0..3).flat_map(|index| [(index, step), (index, -step)]).map(stepped);
        match neighbours
            .min_by(|one, other| error(one).total_cmp(&error(other)))
            .filter(|next| error(next) < error(&best))
        {
            Some(next) => best = next,
            None => step /= 2.0,
        }
    }
    let best = [best[0] * SHRINKAGE, best[1] * SHRINKAGE, best[2]];
    let numbers = best.map(|number| format!("{number:.3}")).join(" ");
    fs::write(workspace::root().join(FILE), format!("{numbers}\n"))?;
    let (before, after) = (error(&[1.0; 3]), error(&best));
    Ok(writeln!(
        io::stdout(),
        "{FILE}: {numbers}\n{} moves: the chances are off by {after:.2} points, and by {before:.2} with no map",
        scored.len()
    )?)
}
