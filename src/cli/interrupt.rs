//! Ctrl+C, SIGTERM and SIGHUP. They end a command at once, unless it has work to write first.

use std::ffi::c_int;
use std::io;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::cancel::Cancel;

/// What a shell adds to the number of the signal that a program has died by.
const SIGNAL_STATUS: c_int = 128;

static ENDS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
static HAS_COME: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

pub fn listen() {
    // A signal whose handlers cannot be set up simply ends the program.
    [SIGINT, SIGTERM].into_iter().chain(hangup()).for_each(|signal| drop(listen_for(signal)));
}

/// The handlers run in the order in which they are registered.
fn listen_for(signal: c_int) -> io::Result<()> {
    let end_if = |flag: &Arc<AtomicBool>| match cfg!(unix) {
        true => flag::register_conditional_default(signal, Arc::clone(flag)),
        false => {
            flag::register_conditional_shutdown(signal, SIGNAL_STATUS + signal, Arc::clone(flag))
        }
    };
    end_if(&ENDS_AT_ONCE)?;
    // Only a second Ctrl+C is meant as haste. `timeout` and a closing terminal send theirs twice.
    if signal == SIGINT {
        end_if(&HAS_COME)?;
    }
    flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize)?;
    flag::register(signal, Arc::clone(&HAS_COME)).map(drop)
}

/// SIGHUP, if it is known not to be ignored. A handler would undo `nohup`.
fn hangup() -> Option<c_int> {
    const SIGHUP: c_int = 1;
    let status = std::fs::read_to_string("/proc/self/status").ok().filter(|_| cfg!(unix))?;
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    let mask = u128::from_str_radix(ignored.trim(), 16).ok()?;
    (mask >> (SIGHUP - 1) & 1 == 0).then_some(SIGHUP)
}

/// From now on a signal only cancels the [`token`].
pub fn defer() {
    ENDS_AT_ONCE.store(false, SeqCst);
}

/// While `wait` runs, a signal ends the program.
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

/// Dies by the signal that was deferred, if one was, since only that stops a shell's loop. Windows
/// gets the exit status that stands for it.
pub fn pass_on() -> Option<ExitCode> {
    let signal = has_come().then(|| SIGNAL.load(SeqCst) as c_int)?;
    if cfg!(unix) {
        signal_hook::low_level::emulate_default_handler(signal).ok();
    }
    Some(ExitCode::from((SIGNAL_STATUS + signal) as u8))
}
