//! Ctrl-C, which stops a search and not the game.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

/// The exit code that shells give to a program that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

// A process has one handler, which outlives the console.
static IS_PRESSED: AtomicBool = AtomicBool::new(false);
static IS_FATAL: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C does not end the program, whether or not the console has run.
///
/// # Errors
/// The system refuses the handler.
pub fn survive_ctrl_c() -> io::Result<()> {
    Interrupt::install(false).map(|_| ())
}

pub(crate) struct Interrupt {
    is_fatal: bool,
}

/// While this lives, Ctrl-C is only noted.
pub(crate) struct Watch {
    is_fatal_after: bool,
}

impl Interrupt {
    /// `is_fatal` says whether Ctrl-C ends the program when nothing watches for it.
    pub(crate) fn install(is_fatal: bool) -> io::Result<Self> {
        IS_FATAL.store(is_fatal, SeqCst);
        let handler =
            || if IS_FATAL.load(SeqCst) { std::process::exit(INTERRUPTED) } else { IS_PRESSED.store(true, SeqCst) };
        match ctrlc::set_handler(handler) {
            Ok(()) | Err(ctrlc::Error::MultipleHandlers) => Ok(Self { is_fatal }),
            Err(error) => Err(io::Error::other(error)),
        }
    }

    pub(crate) fn watch(&self) -> Watch {
        IS_PRESSED.store(false, SeqCst);
        IS_FATAL.store(false, SeqCst);
        Watch { is_fatal_after: self.is_fatal }
    }
}

impl Watch {
    #[allow(clippy::unused_self, reason = "only a watch makes the answer mean something")]
    pub(crate) fn is_pressed(&self) -> bool {
        IS_PRESSED.load(SeqCst)
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        IS_FATAL.store(self.is_fatal_after, SeqCst);
    }
}
