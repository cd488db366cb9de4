//! Ctrl+C. It ends a command at once, unless the command has work to write first.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::cancel::Cancel;

pub const EXIT_STATUS: u8 = 130;

static ENDS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
static HAS_COME: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn listen() {
    // The handlers run in this order, so a deferred Ctrl+C sets the flag that lets the next one end
    // the program. If they cannot be set up, the first Ctrl+C ends it.
    flag::register_conditional_shutdown(SIGINT, EXIT_STATUS.into(), Arc::clone(&ENDS_AT_ONCE))
        .and_then(|_| flag::register(SIGINT, Arc::clone(&ENDS_AT_ONCE)))
        .and_then(|_| flag::register(SIGINT, Arc::clone(&HAS_COME)))
        .ok();
}

/// From now on the first Ctrl+C only cancels the [`token`], and a second ends the program.
pub fn defer() {
    ENDS_AT_ONCE.store(false, SeqCst);
}

/// While `wait` runs, Ctrl+C ends the program.
pub fn while_waiting<T>(wait: impl FnOnce() -> T) -> T {
    let before = ENDS_AT_ONCE.swap(true, SeqCst);
    let result = wait();
    ENDS_AT_ONCE.store(before, SeqCst);
    result
}

pub fn token() -> Cancel {
    Arc::clone(&HAS_COME).into()
}

pub fn has_come() -> bool {
    HAS_COME.load(SeqCst)
}
