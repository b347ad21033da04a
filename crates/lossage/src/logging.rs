//! Logs. They go to a file or to standard error, and never to standard output, which belongs to the protocol.

use std::env;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Mutex;

use lossage_files::{Appender, printable};
use tracing::Level;
use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::LevelFilter;

/// Starts to log if `file` or `RUST_LOG` asks for it. A file gets everything unless `RUST_LOG` says otherwise.
pub(crate) fn start(file: Option<&Path>) -> anyhow::Result<()> {
    let directives = env::var(EnvFilter::DEFAULT_ENV).unwrap_or_default();
    let writer = match file {
        Some(path) => Log::File(Appender::open(path, "a log", is_log)?.apart_from(Path::new("-"))?),
        None if directives.is_empty() => return Ok(()),
        None => Log::StandardError,
    };
    let parsed = EnvFilter::builder().with_default_directive(LevelFilter::DEBUG.into()).parse(&directives);
    let (filter, complaint) = match parsed {
        Ok(filter) => (filter, None),
        Err(error) => (EnvFilter::new("warn"), Some(error)),
    };
    // A log that cannot be written must not spill onto standard error without its prefix.
    tracing_subscriber::fmt().with_env_filter(filter).with_writer(Mutex::new(writer)).log_internal_errors(false).init();
    if let Some(error) = complaint {
        tracing::warn!("RUST_LOG is ignored: {error}");
    }
    Ok(())
}

/// A record begins with the time, the level and one of our modules.
fn is_log(start: &[u8]) -> bool {
    let start = String::from_utf8_lossy(start);
    let words: Vec<_> = start.split_whitespace().take(3).collect();
    matches!(words[..], [time, level, module]
        if time.ends_with('Z') && level.parse::<Level>().is_ok() && module.starts_with("lossage"))
}

enum Log {
    File(Appender),
    /// xboard reads this as the engine's output, and skips only the lines that begin with `#`.
    StandardError,
}

impl Write for Log {
    /// Each call brings one whole record, which becomes one line whatever it quotes.
    fn write(&mut self, record: &[u8]) -> io::Result<usize> {
        let line = printable(String::from_utf8_lossy(record).trim_end()) + "\n";
        match self {
            Self::File(file) => file.append(line.as_bytes()).map_err(io::Error::other)?,
            Self::StandardError => io::stderr().write_all(format!("# {line}").as_bytes())?,
        }
        Ok(record.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
