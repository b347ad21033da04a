//! The speed of `find` on the master games.

use anyhow::{Result, ensure};

use super::Context;
use super::pgn::{convert, cpu_seconds, join_masters};
use crate::process::Run;

const PATTERN: &str = "(InstVar $PMan0 IkMan (PasMover IsQRBN IsNotEnPrise IsTrapped))";
const RUNS: u32 = 3;
/// Either is enough, as the first depends on the machine.
const LEAST_POSITIONS_PER_SECOND: f64 = 1e6;
const LEAST_SHARE_OF_READING_SPEED: f64 = 0.5;

pub(super) fn check(context: &Context) -> Result<String> {
    let masters = join_masters(context)?;
    let games = convert(context, &masters, "uci")?.text()?;
    let positions: usize =
        games.lines().map(|game| 1 + game.split_once(" moves ").map_or(0, |(_, moves)| moves.split(' ').count())).sum();
    let mut find = context.lossage()?;
    let matches = find.args(["find", PATTERN]).arg(&masters).text()?.lines().count();
    ensure!(0 < matches && matches < positions, "{matches} of {positions} positions match");

    let finding = cpu_seconds(&mut find, RUNS)?;
    let reading = cpu_seconds(&mut convert(context, &masters, "uci")?, RUNS)?;
    let (rate, share) = (positions as f64 / finding, reading / finding);
    let summary = format!(
        "{matches} of {positions} positions match; {rate:.0} a second of CPU time, {share:.2} of the speed of convert"
    );
    ensure!(rate >= LEAST_POSITIONS_PER_SECOND || share >= LEAST_SHARE_OF_READING_SPEED, "{summary}");
    Ok(summary)
}
