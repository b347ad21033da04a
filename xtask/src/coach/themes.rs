//! The reasons for the best moves of the Strategic Test Suite, whose fifteen parts each have a theme.

use std::fmt::Write as _;
use std::fs::{self, File};

use anyhow::{Context as _, Result, ensure};

use super::{Context, Entry};
use crate::context::scratch;
use crate::process::Run;

const POSITIONS_PER_SUITE: usize = 100;
/// Each suite in the file's order, the reasons that name its theme, and whether the first of them has a target. The
/// positions come with no earlier move, so no recapture can be known as one.
const SUITES: [(&str, &[&str], bool); 15] = [
    ("undermining", &["pawnBreak"], false),
    ("open files and diagonals", &["openFile"], true),
    ("knight outposts", &["outpost"], true),
    ("square vacancy", &["pieceActivity"], false),
    ("bishop against knight", &["bishopPair", "badBishop", "simplification"], false),
    ("recapturing", &["recapture"], false),
    ("offer of simplification", &["simplification"], false),
    ("advance of kingside pawns", &["space", "pawnBreak"], false),
    ("advance of queenside pawns", &["space", "pawnBreak"], false),
    ("simplification", &["simplification"], true),
    ("king activity", &["kingActivity"], true),
    ("control of the centre", &["centre"], true),
    ("pawn play in the centre", &["centre", "pawnBreak"], false),
    ("seventh rank", &["seventhRank"], true),
    ("avoiding pointless exchanges", &["pieceActivity"], false),
];

pub(super) fn check(context: &Context) -> Result<String> {
    let suite = fs::read_to_string(context.data("tactics/STS1-STS15_LAN_v3.epd")?)?;
    let half = suite.lines().skip(usize::from(!context.options.development_half)).step_by(2);
    let folder = scratch("coach-themes")?;
    fs::write(
        folder.join("moves.txt"),
        half.map(best_move).collect::<Option<String>>().context("a record has no c9")?,
    )?;
    let output = context.lossage()?.args(["why", "-", "--json"]).stdin(File::open(folder.join("moves.txt"))?).text()?;
    fs::write(folder.join("why.jsonl"), &output)?;
    let entries = output.lines().map(serde_json::from_str).collect::<Result<Vec<Entry>, _>>()?;
    let parts: Vec<_> = entries.chunks(POSITIONS_PER_SUITE / 2).collect();
    ensure!(2 * entries.len() == SUITES.len() * POSITIONS_PER_SUITE, "{} answers", entries.len());

    let mut report = format!(
        "{} positions of each suite\n{:<29} {:<15} here  in unrelated suites\n",
        parts[0].len(),
        "suite",
        "reason"
    );
    let mut is_met = true;
    for ((title, names, has_target), own) in SUITES.into_iter().zip(&parts) {
        let percent = |entries: &[&Entry]| {
            let is_named = |entry: &&&Entry| entry.reasons.iter().any(|reason| reason.name == names[0]);
            100.0 * entries.iter().filter(is_named).count() as f64 / entries.len() as f64
        };
        let unrelated = SUITES.iter().zip(&parts).filter(|(suite, _)| !suite.1.contains(&names[0]));
        let here = percent(&own.iter().collect::<Vec<_>>());
        let elsewhere = percent(&unrelated.flat_map(|(_, part)| *part).collect::<Vec<_>>());
        let is_missed = has_target && (here <= 50.0 || 3.0 * elsewhere > here);
        writeln!(
            report,
            "{title:<29} {:<15} {here:>3.0}% {elsewhere:>4.0}%{}",
            names[0],
            if is_missed { "  below its target" } else { "" }
        )?;
        is_met &= !is_missed;
    }
    ensure!(is_met, "{report}the target is over half, and three times as often as in unrelated suites");
    Ok(report)
}

/// The position and its best move, as `why` reads them. `c9` lists the moves in coordinates, the best first.
fn best_move(record: &str) -> Option<String> {
    let (fen, moves) = (record.split_once(" bm ")?.0, record.split_once("c9 \"")?.1);
    Some(format!("{fen} moves {}\n", moves.split([' ', '"']).next()?))
}
