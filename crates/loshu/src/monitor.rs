//! How a caller watches and stops long work. The library itself reads no clock.

use crate::error::{Error, Result};

/// Watches a search. Its methods are called from every thread, up to some thousand times a second.
///
/// ```
/// use loshu::{Count, Monitor, Puzzle};
/// use std::time::{Duration, Instant};
///
/// struct Deadline(Instant);
///
/// impl Monitor for Deadline {
///     fn should_stop(&self) -> bool {
///         Instant::now() > self.0
///     }
/// }
///
/// let deadline = Deadline(Instant::now() + Duration::from_millis(200));
/// let count = Puzzle::builtin("square:6")?.search().monitor(&deadline).count()?;
/// assert!(matches!(count, Count::AtLeast(_)));
/// # Ok::<(), loshu::Error>(())
/// ```
pub trait Monitor: Sync {
    /// Whether to stop and report what is known. Once true it must stay true.
    fn should_stop(&self) -> bool {
        false
    }

    /// Reports the share of the work that is done, from 0 to 1.
    fn progress(&self, _done: f64) {}
}

impl dyn Monitor + '_ {
    /// Fails if the work is to stop.
    pub(crate) fn check(&self) -> Result<()> {
        if self.should_stop() { Err(Error::stopped()) } else { Ok(()) }
    }
}

/// The monitor of a caller that gave none.
pub(crate) struct Unwatched;

impl Monitor for Unwatched {}

/// Shows one part of a job as a share of the whole.
pub(crate) struct Part<'a> {
    pub whole: &'a dyn Monitor,
    pub start: f64,
    pub share: f64,
}

impl<'a> Part<'a> {
    /// Part `index` of `parts` equal ones.
    pub fn nth(whole: &'a dyn Monitor, index: usize, parts: usize) -> Self {
        Self { whole, start: index as f64 / parts as f64, share: 1.0 / parts as f64 }
    }
}

impl Monitor for Part<'_> {
    fn should_stop(&self) -> bool {
        self.whole.should_stop()
    }

    fn progress(&self, done: f64) {
        self.whole.progress(self.start + self.share * done);
    }
}

/// Passes on a stop but no progress, for work that is a small step of something else.
pub(crate) struct Quiet<'a>(pub &'a dyn Monitor);

impl Monitor for Quiet<'_> {
    fn should_stop(&self) -> bool {
        self.0.should_stop()
    }
}
