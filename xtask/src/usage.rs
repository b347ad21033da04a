//! The memory that another process uses, in MiB.

use std::fs;

use anyhow::{Context as _, Result};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

pub(crate) fn resident_memory(process_id: u32) -> Result<f64> {
    let (mut system, id) = (System::new()?, Pid::from_u32(process_id));
    let figures = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, figures);
    Ok(system.process(id).context("the process has ended")?.memory() as f64 / f64::from(1 << 20))
}

/// sysinfo has no peak, and samples would miss a short one.
pub(crate) fn peak_memory(process_id: u32) -> Result<f64> {
    let status = fs::read_to_string(format!("/proc/{process_id}/status")).context("this needs Linux's /proc")?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    Ok(kibibytes.context("the process has ended")?.trim().parse::<f64>()? / 1024.0)
}
