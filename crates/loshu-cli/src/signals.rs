//! Turns Ctrl-C, SIGTERM, a hang-up and the Ctrl-Break of Windows into a request to stop.
//!
//! A signal only sets a flag, however often it comes: `timeout` and Slurm send theirs twice, and the second must not
//! cut the checkpoint short. Work that does not heed the flag is ended by the [watchdog](crate::watchdog).

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::signal;

#[cfg(unix)]
const STOPPING: &[c_int] = &[signal::SIGINT, signal::SIGTERM, signal::SIGHUP];
#[cfg(windows)]
const STOPPING: &[c_int] = &[signal::SIGINT, signal::SIGBREAK];

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Listens for each signal but those that the caller has chosen to ignore, as `nohup` does with a hang-up.
pub fn listen() {
    for &signal in STOPPING {
        if !is_ignored(signal) {
            signal_hook::flag::register(signal, INTERRUPTED.clone()).expect("these signals can be caught");
        }
    }
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe wrapper reads a signal's action without changing it")]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills in the old one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_signal: c_int) -> bool {
    false
}
