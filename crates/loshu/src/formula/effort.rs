//! What a formula may cost. Work is counted in steps and never by a clock, so every machine gives up alike.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::{Error, Result};
use crate::monitor::Monitor;

/// The steps between two looks at the monitor. A step takes about a nanosecond.
const BETWEEN_LOOKS: u64 = 1_000_000;

pub(crate) struct Effort<'a> {
    pub threads: usize,
    /// In bytes.
    pub memory: u64,
    pub monitor: &'a dyn Monitor,
    allowed: u64,
    spent: AtomicU64,
}

impl<'a> Effort<'a> {
    pub fn new(steps: u64, threads: usize, memory: u64, monitor: &'a dyn Monitor) -> Self {
        Self { threads, memory, monitor, allowed: steps, spent: AtomicU64::new(0) }
    }

    pub(super) fn spend(&self, steps: u64) -> Result<()> {
        let before = self.spent.fetch_add(steps, Ordering::Relaxed);
        if before % BETWEEN_LOOKS + steps >= BETWEEN_LOOKS {
            self.monitor.check()?;
        }
        if self.is_spent() { Err(too_large("it takes longer than a search")) } else { Ok(()) }
    }

    /// Gives up at once if about so many steps are still to come, and they are more than are allowed.
    pub(super) fn foresee(&self, steps: f64) -> Result<()> {
        if steps > self.allowed as f64 && self.allowed < u64::MAX { self.spend(self.allowed + 1) } else { Ok(()) }
    }

    pub fn is_spent(&self) -> bool {
        self.spent.load(Ordering::Relaxed) > self.allowed
    }

    /// Fails if `what` takes more bytes than there is room for.
    pub(super) fn require_room(&self, bytes: u64, what: &str) -> Result<()> {
        if bytes <= self.memory {
            return Ok(());
        }
        let why = format!("{what} need more than the {} MiB that are allowed", self.memory.div_ceil(1 << 20));
        Err(too_large(&why).with_advice("raise <memory>, or count one small <sum> at a time"))
    }
}

pub(crate) fn too_large(why: &str) -> Error {
    Error::new(format!("the formula is too large to find: {why}")).with_advice("count one small <sum> at a time")
}

pub(super) fn overflow() -> Error {
    too_large("its numbers outgrow the words that hold them")
}
