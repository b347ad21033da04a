//! What another process uses: its memory in MiB, and its processor time.

use std::fs;
use std::time::Duration;

use anyhow::{Context as _, Result};
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

pub(crate) fn resident_memory(process_id: u32) -> Result<f64> {
    Ok(measure(process_id, Process::memory)? as f64 / f64::from(1 << 20))
}

pub(crate) fn processor_time(process_id: u32) -> Result<Duration> {
    measure(process_id, Process::accumulated_cpu_time).map(Duration::from_millis)
}

fn measure(process_id: u32, figure: fn(&Process) -> u64) -> Result<u64> {
    let (mut system, id) = (System::new()?, Pid::from_u32(process_id));
    let figures = ProcessRefreshKind::nothing().without_tasks().with_memory().with_cpu();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, figures);
    system.process(id).map(figure).context("the process has ended")
}

/// sysinfo has no peak, and samples would miss a short one.
pub(crate) fn peak_memory(process_id: u32) -> Result<f64> {
    let status = fs::read_to_string(format!("/proc/{process_id}/status")).context("this needs Linux's /proc")?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    Ok(kibibytes.context("the process has ended")?.trim().parse::<f64>()? / 1024.0)
}
