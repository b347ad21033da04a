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

pub(crate) fn processor_time(process_id: u32) -> Result<Duration> {
    user_and_system_time(process_id, 11)
}

/// That of the children that this process has waited for.
pub(crate) fn childrens_processor_time() -> Result<Duration> {
    user_and_system_time(std::process::id(), 13)
}

fn mebibytes(process_id: u32, name: &str) -> Result<f64> {
    let status = read(process_id, "status")?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix(name)?.strip_suffix("kB"));
    Ok(kibibytes.context("the process has ended")?.trim().parse::<f64>()? / 1024.0)
}

/// `field` counts from the one after the program's name.
fn user_and_system_time(process_id: u32, field: usize) -> Result<Duration> {
    const TICK: Duration = Duration::from_millis(10);
    let stat = read(process_id, "stat")?;
    let ticks = stat.rsplit(')').next().unwrap_or_default().split_whitespace().skip(field).take(2);
    Ok(TICK * ticks.map(str::parse::<u32>).sum::<Result<u32, _>>()?)
}

fn read(process_id: u32, file: &str) -> Result<String> {
    fs::read_to_string(format!("/proc/{process_id}/{file}")).context("this needs Linux's /proc")
}
