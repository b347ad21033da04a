//! The memory of another process, as Linux reports it, in MiB.

use std::fs;

use anyhow::{Context as _, Result};

pub(crate) fn resident(process_id: u32) -> Result<f64> {
    status_field(process_id, "VmRSS:")
}

pub(crate) fn peak_resident(process_id: u32) -> Result<f64> {
    status_field(process_id, "VmHWM:")
}

fn status_field(process_id: u32, name: &str) -> Result<f64> {
    let status = fs::read_to_string(format!("/proc/{process_id}/status")).context("this needs Linux's /proc")?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix(name)?.strip_suffix("kB"));
    Ok(kibibytes.context("the process has ended")?.trim().parse::<f64>()? / 1024.0)
}
