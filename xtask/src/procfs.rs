//! What Linux reports about a process: its memory in MiB, and its processor time.

use std::fs;
use std::time::Duration;

use anyhow::{Context as _, Result};

pub(crate) fn resident_memory(process_id: u32) -> Result<f64> {
    mebibytes(process_id, "VmRSS:")
}

pub(crate) fn peak_memory(process_id: u32) -> Result<f64> {
    mebibytes(process_id, "VmHWM:")
}

fn mebibytes(process_id: u32, name: &str) -> Result<f64> {
    let status = read(process_id, "status")?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix(name)?.strip_suffix("kB"));
    Ok(kibibytes.context("the process has ended")?.trim().parse::<f64>()? / 1024.0)
}

pub(crate) fn processor_time(process_id: u32) -> Result<Duration> {
    const TICK: Duration = Duration::from_millis(10);
    let stat = read(process_id, "stat")?;
    // The user's and the system's ticks are the 12th and 13th fields after the name.
    let ticks = stat.rsplit(')').next().unwrap_or_default().split_whitespace().skip(11).take(2);
    Ok(TICK * ticks.map(str::parse::<u32>).sum::<Result<u32, _>>()?)
}

fn read(process_id: u32, file: &str) -> Result<String> {
    fs::read_to_string(format!("/proc/{process_id}/{file}")).context("this needs Linux's /proc")
}
