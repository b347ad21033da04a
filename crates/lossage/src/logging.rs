//! Logs. They go to a file or to standard error, and never to standard output, which belongs to the protocol.

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Mutex;
use std::{env, fmt::Write as _};

use anyhow::Context;
use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::LevelFilter;
use tracing_subscriber::fmt::writer::BoxMakeWriter;

/// Starts to log if `file` or `RUST_LOG` asks for it. A file gets everything unless `RUST_LOG` says otherwise.
pub(crate) fn start(file: Option<&Path>) -> anyhow::Result<()> {
    let directives = env::var(EnvFilter::DEFAULT_ENV).unwrap_or_default();
    let writer = match file {
        Some(path) => {
            // Appending lets two engines share a log, and overwrites nothing.
            let file = OpenOptions::new().create(true).append(true).open(path);
            BoxMakeWriter::new(Mutex::new(file.with_context(|| format!("cannot open the log {}", path.display()))?))
        }
        None if directives.is_empty() => return Ok(()),
        None => BoxMakeWriter::new(|| Comments(io::stderr())),
    };
    let parsed = EnvFilter::builder().with_default_directive(LevelFilter::DEBUG.into()).parse(&directives);
    let (filter, complaint) = match parsed {
        Ok(filter) => (filter, None),
        Err(error) => (EnvFilter::new("warn"), Some(error)),
    };
    // A log that cannot be written must not spill onto standard error without its prefix.
    tracing_subscriber::fmt().with_env_filter(filter).with_writer(writer).log_internal_errors(false).init();
    if let Some(error) = complaint {
        tracing::warn!("RUST_LOG is ignored: {error}");
    }
    Ok(())
}

/// Begins each line with `# `. xboard reads standard error as the engine's output, and skips only such lines.
struct Comments<W>(W);

impl<W: Write> Write for Comments<W> {
    /// Each call brings one whole record.
    fn write(&mut self, record: &[u8]) -> io::Result<usize> {
        let mut commented = String::new();
        for line in String::from_utf8_lossy(record).lines() {
            let _ = writeln!(commented, "# {line}");
        }
        self.0.write_all(commented.as_bytes())?;
        Ok(record.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
