//! The cost of `convert` and `find` on the master games.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context as _, Result, ensure};

use super::Context;
use crate::corpus::pgn::{convert, join_masters, pgn_extract};
use crate::process::{Run, cpu_time_of_children};
use crate::usage;

const PATTERN: &str = "(InstVar $PMan0 IkMan (PasMover IsQRBN IsNotEnPrise IsTrapped))";
const LEAST_SPEEDUP: f64 = 3.0;
/// Allowed for the allocator's own bookkeeping.
const MEMORY_SLACK_KIB: u64 = 256;
const RUNS: u32 = 3;
/// Either is enough, as the first depends on the machine.
const LEAST_POSITIONS_PER_SECOND: f64 = 1e6;
const LEAST_SHARE_OF_READING_SPEED: f64 = 0.5;

pub(super) fn conversion(context: &Context) -> Result<String> {
    let masters = join_masters(context)?;
    let ours = cpu_seconds(&mut convert(context, &masters, "uci")?, RUNS)?;
    let theirs = cpu_seconds(&mut pgn_extract(&masters)?, RUNS)?;
    let (once, tenfold) = peak_memory(context, &fs::read(&masters)?)?;
    let summary = format!(
        "{ours:.2} s of CPU time against {theirs:.2} s, {:.1} times as fast; {once} KiB, and {tenfold} KiB on ten times the input",
        theirs / ours
    );
    ensure!(theirs >= LEAST_SPEEDUP * ours && tenfold <= once + MEMORY_SLACK_KIB, "{summary}");
    Ok(summary)
}

pub(super) fn find(context: &Context) -> Result<String> {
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

/// The mean of some runs, from what the system counts for this process's finished children.
fn cpu_seconds(command: &mut Command, runs: u32) -> Result<f64> {
    let so_far = || cpu_time_of_children().context("this measurement needs Unix");
    let before = so_far()?;
    for _ in 0..runs {
        command.stdout(Stdio::null()).text()?;
    }
    Ok(so_far()?.saturating_sub(before).as_secs_f64() / f64::from(runs))
}

/// The peak resident KiB of one process after it has been fed `games` once, and ten times.
fn peak_memory(context: &Context, games: &[u8]) -> Result<(u64, u64)> {
    let mut child = convert(context, Path::new("-"), "uci")?.stdin(Stdio::piped()).stdout(Stdio::null()).spawn()?;
    let mut input = child.stdin.take().context("no pipe")?;
    let mut peak_after = |copies| -> Result<u64> {
        (0..copies).try_for_each(|_| input.write_all(games))?;
        Ok((usage::peak_memory(child.id())? * 1024.0) as u64)
    };
    let peaks = (peak_after(1)?, peak_after(9)?);
    drop(input);
    ensure!(child.wait()?.success(), "the conversion of ten copies failed");
    Ok(peaks)
}
