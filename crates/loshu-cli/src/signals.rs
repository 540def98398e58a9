//! Turns Ctrl-C, SIGTERM and a hang-up, or on Windows their like, into a request to stop.
//!
//! A signal only sets a flag, however often it comes: `timeout` and Slurm send theirs twice, and the second must not
//! cut the checkpoint short. Work that does not heed the flag is ended by the [watchdog](crate::watchdog).

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Listens for each signal but those that the caller has chosen to ignore, as `nohup` does with a hang-up.
#[cfg(unix)]
pub fn listen() {
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        if !is_ignored(signal) {
            signal_hook::flag::register(signal, INTERRUPTED.clone()).expect("these signals can be caught");
        }
    }
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe wrapper reads a signal's action without changing it")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills in the old one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Listens for Ctrl-C, Ctrl-Break and the closing of the console.
#[cfg(windows)]
#[expect(unsafe_code, reason = "the safe wrappers give no time to save when the console closes")]
pub fn listen() {
    use windows_sys::Win32::Foundation::TRUE;
    use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};
    use windows_sys::core::BOOL;

    /// Windows calls it on a thread of its own.
    extern "system" fn stop(event: u32) -> BOOL {
        INTERRUPTED.store(true, Ordering::Relaxed);
        if !matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) {
            // After these the process ends as soon as this returns, or else in some seconds.
            std::thread::sleep(std::time::Duration::MAX);
        }
        TRUE
    }

    // SAFETY: the handler lives as long as the program, and touches only an atomic flag.
    let is_set = unsafe { SetConsoleCtrlHandler(Some(stop), TRUE) };
    assert_ne!(is_set, 0, "a handler can always be added");
}
