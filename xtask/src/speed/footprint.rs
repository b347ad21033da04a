//! What the engine costs a GUI before and beside its search.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Context, judge};
use crate::client::uci::Engine;
use crate::procfs;

const STARTUP_TARGET: Duration = Duration::from_millis(50);
const PATIENCE: Duration = Duration::from_secs(30);
/// Large enough for a second copy of the table, however short-lived, to miss the target.
const HASH_MEBIBYTES: f64 = 256.0;
const OVERHEAD_TARGET_MEBIBYTES: f64 = 64.0;

pub(super) fn startup(context: &Context) -> Result<String> {
    let mut times = Vec::new();
    for _ in 0..context.options.rounds.get() {
        let (command, start) = (context.lossage()?, Instant::now());
        let mut engine = Engine::start(command, crossbeam_channel::never())?;
        engine.introduce(PATIENCE)?;
        engine.synchronise(PATIENCE)?;
        times.push(start.elapsed());
    }
    times.sort();
    let (best, worst) = (times[0], times[times.len() - 1]);
    judge(format!("best {best:.1?}, worst {worst:.1?}, target {STARTUP_TARGET:?}"), best < STARTUP_TARGET)
}

pub(super) fn memory(context: &Context) -> Result<String> {
    let mut engine = Engine::start(context.lossage()?, crossbeam_channel::never())?;
    engine.introduce(PATIENCE)?;
    engine.set_option("Hash", Some(&HASH_MEBIBYTES.to_string()))?;
    engine.send("ucinewgame")?;
    engine.synchronise(PATIENCE)?;
    engine.search("position startpos", "go nodes 3000000", PATIENCE)?;
    let peak = procfs::peak_memory(engine.process_id())?;
    let overhead = peak - HASH_MEBIBYTES;
    let figures = format!("{peak:.1} MiB with Hash {HASH_MEBIBYTES}: {overhead:.1} beyond it");
    judge(format!("{figures}, target {OVERHEAD_TARGET_MEBIBYTES}"), overhead <= OVERHEAD_TARGET_MEBIBYTES)
}
