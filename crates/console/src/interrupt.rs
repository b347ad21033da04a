//! Ctrl-C, which stops a search and not the game.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

pub(crate) struct Interrupt {
    is_pressed: Arc<AtomicBool>,
    is_fatal: Arc<AtomicBool>,
}

/// While this lives, Ctrl-C is only noted.
pub(crate) struct Watch {
    is_pressed: Arc<AtomicBool>,
    is_fatal: Arc<AtomicBool>,
    was_fatal: bool,
}

impl Interrupt {
    /// `is_fatal` says whether Ctrl-C ends the program when nothing watches for it.
    pub(crate) fn install(is_fatal: bool) -> io::Result<Self> {
        let interrupt = Self { is_pressed: Arc::default(), is_fatal: Arc::new(is_fatal.into()) };
        flag::register_conditional_default(SIGINT, Arc::clone(&interrupt.is_fatal))?;
        flag::register(SIGINT, Arc::clone(&interrupt.is_pressed))?;
        Ok(interrupt)
    }

    pub(crate) fn watch(&self) -> Watch {
        self.is_pressed.store(false, SeqCst);
        let was_fatal = self.is_fatal.swap(false, SeqCst);
        Watch { is_pressed: Arc::clone(&self.is_pressed), is_fatal: Arc::clone(&self.is_fatal), was_fatal }
    }
}

impl Watch {
    pub(crate) fn is_pressed(&self) -> bool {
        self.is_pressed.load(SeqCst)
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.is_fatal.store(self.was_fatal, SeqCst);
    }
}
