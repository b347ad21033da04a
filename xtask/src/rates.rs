//! How often players of each rating err, and for what reasons: the table that `lossage insights` compares with.
//!
//! Lichess's evaluations tell which moves are mistakes or blunders, so only a sample of those is searched for its reason.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::{fs, thread};

use anyhow::{Result, ensure};
use lossage_core::{Color, Position, Score};
use lossage_notation::pgn::PgnGame;
use lossage_notation::{GameReader, san};
use lossage_tactics::{Mark, Scale};
use serde_json::{Value, json};

use crate::coach::evaluation;
use crate::context::{Context, Locations, scratch};
use crate::process::Run;
use crate::workspace;

const TABLE: &str = "crates/review/src/insights/rates.jsonl";
/// The ratings at which one band ends and the next begins.
const BOUNDS: [u16; 4] = [1_100, 1_400, 1_700, 2_000];
/// By Lichess's rule a game is blitz if 40 moves have less than so many seconds.
const RAPID: u32 = 480;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The errors to judge in each band of ratings
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..))]
    errors: u32,
    /// The nodes for each search of a verdict
    #[arg(long, value_name = "N", default_value_t = 75_000)]
    nodes: u64,
    #[command(flatten)]
    locations: Locations,
}

#[derive(Default)]
struct Band {
    moves: u64,
    /// The sum of the mover's rating over those moves.
    ratings: u64,
    /// As `lossage why` takes them.
    errors: Vec<String>,
}

pub(crate) fn run(arguments: Arguments) -> Result<()> {
    let (context, mut bands) =
        (Context::new(arguments.locations, ()), [(); BOUNDS.len() + 1].map(|()| Band::default()));
    for read in GameReader::open(context.data("pgn/amateurs/analysed.pgn")?, None)? {
        count(&read?.game, &mut bands);
    }
    let (folder, mut runs) = (scratch("rates")?, Vec::new());
    for (index, Band { errors, .. }) in bands.iter().enumerate() {
        let (input, size) = (folder.join(format!("{index}.txt")), errors.len().min(arguments.errors as usize));
        fs::write(&input, (0..size).map(|index| errors[index * errors.len() / size].as_str()).collect::<String>())?;
        let mut why = context.lossage()?;
        why.args(["why", "-", "--json", "--nodes", &arguments.nodes.to_string()]).stdin(fs::File::open(&input)?);
        runs.push(thread::spawn(move || why.text()));
    }
    let mut table = String::new();
    for (band, run) in bands.iter().zip(runs) {
        table += &row(band, &run.join().expect("running a program does not panic")?)?;
    }
    Ok(fs::write(workspace::root().join(TABLE), table)?)
}

/// A band's line of the table, from the verdicts on its sample.
fn row(Band { moves, ratings, errors }: &Band, verdicts: &str) -> Result<String> {
    let (mut judged, mut reasons) = (0, BTreeMap::<_, u32>::new());
    for line in verdicts.lines() {
        let verdict: Value = serde_json::from_str(line)?;
        // A review counts by its own marks, so the shares are among the moves that it finds as bad.
        if verdict["mark"] == "mistake" || verdict["mark"] == "blunder" {
            judged += 1;
            if let [Some(role), Some(name)] = ["role", "name"].map(|field| verdict["reasons"][0][field].as_str()) {
                *reasons.entry(format!("{role} {name}")).or_default() += 1;
            }
        }
    }
    ensure!(judged > 0, "a band of ratings has no error");
    let (rating, errors, size) = (ratings / moves, errors.len(), verdicts.lines().count());
    let rate = 100.0 * errors as f64 / *moves as f64;
    writeln!(io::stdout(), "{rating}: {rate:.1} errors in 100 of {moves} moves; {judged} of {size} confirmed")?;
    let row = json!({ "rating": rating, "moves": moves, "errors": errors, "judged": judged, "reasons": reasons });
    Ok(format!("{row}\n"))
}

fn count(game: &PgnGame, bands: &mut [Band]) {
    let control = game.tags.get("TimeControl").and_then(|control| control.split_once('+'));
    let seconds = control.and_then(|(start, step)| Some(start.parse::<u32>().ok()? + 40 * step.parse::<u32>().ok()?));
    if seconds.is_none_or(|seconds| seconds < RAPID) {
        return;
    }
    let mut previous = Some(Score::DRAW);
    // A recapture is known only by the moves before it.
    let mut played = format!("{} moves", game.start());
    for (before, ply) in game.walk() {
        played.extend(ply.mv.map(|mv| format!(" {}", san::write(&before, mv))));
        let (side, after) = (before.side_to_move(), evaluation(ply));
        let scores = std::mem::replace(&mut previous, after).zip(after);
        let Some((rating, mv)) = game.tags.rating(side).zip(ply.mv) else { continue };
        // A mate has no evaluation after it, and is no error.
        let loss = if before.after(mv).is_checkmate() { Some(0.0) } else { scores.map(|scores| loss(&before, scores)) };
        let Some(loss) = loss else { continue };
        let band = &mut bands[BOUNDS.partition_point(|&bound| bound <= rating)];
        (band.moves, band.ratings) = (band.moves + 1, band.ratings + u64::from(rating));
        if Mark::of(loss) >= Some(Mark::Mistake) {
            band.errors.push(format!("{played}\n"));
        }
    }
}

fn loss(position: &Position, (before, after): (Score, Score)) -> f64 {
    let for_white = Scale::chances(before.centipawns()) - Scale::chances(after.centipawns());
    if position.side_to_move() == Color::White { for_white } else { -for_white }
}
