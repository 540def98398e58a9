//! Ends the program when a stop is due and the work does not heed it.
//!
//! The library asks whether to stop about a thousand times a second, and then reports what it knows. But nobody asks
//! while input is awaited or parsed, or a picture is rendered. Those stages have no part of an answer to give, so
//! nothing is lost by ending them from outside.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::signals::is_interrupted;
use crate::watch::Watch;

pub const TICK: Duration = Duration::from_millis(20);
/// How long the work may stay silent once a stop is due. With the ticks, this keeps within half a second.
const GRACE: Duration = Duration::from_millis(380);

static IS_WINDING_DOWN: AtomicBool = AtomicBool::new(false);
static IS_WRITING: AtomicBool = AtomicBool::new(false);
static HAS_GIVEN_UP: AtomicBool = AtomicBool::new(false);
static UNSAVED_WORK: Mutex<()> = Mutex::new(());

/// Tells that the work has just heard of the stop, and is on its way to an answer.
pub fn heeded() {
    IS_WINDING_DOWN.store(true, Ordering::Relaxed);
}

/// Runs `write`. A time limit lets it wait for a slow reader, who would otherwise get half an answer.
pub fn writing<T>(write: impl FnOnce() -> T) -> T {
    IS_WRITING.store(true, Ordering::Relaxed);
    let outcome = write();
    heeded();
    IS_WRITING.store(false, Ordering::Relaxed);
    outcome
}

/// Keeps the program alive for as long as it is held. Its holder must save and let go once [`has_given_up`].
pub fn hold_for_saving() -> MutexGuard<'static, ()> {
    UNSAVED_WORK.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn has_given_up() -> bool {
    HAS_GIVEN_UP.load(Ordering::Relaxed)
}

/// Runs `work` with the watchdog beside it.
pub fn guard<T>(watch: &Watch, work: impl FnOnce() -> T) -> T {
    let (working, work_ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut last_heard = Instant::now();
            while work_ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                let awaits_reader = IS_WRITING.load(Ordering::Relaxed) && !is_interrupted();
                if IS_WINDING_DOWN.swap(false, Ordering::Relaxed) || awaits_reader || !watch.is_due() {
                    last_heard = Instant::now();
                }
                if last_heard.elapsed() > GRACE {
                    give_up(watch);
                }
            }
        });
        let _working = working;
        work()
    })
}

fn give_up(watch: &Watch) -> ! {
    HAS_GIVEN_UP.store(true, Ordering::Relaxed);
    let _saved = hold_for_saving();
    watch.hide();
    leave(crate::fail(&watch.stopped()) as u8)
}

/// Ends the process without its exit handlers. Those of a GPU's driver would crash a thread that still compiles in it.
pub fn leave(status: u8) -> ! {
    signal_hook::low_level::exit(status.into())
}
