//! Watches a search: the time limit, Ctrl-C, and a progress bar on anything longer than a second.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use loshu::{Monitor, Puzzle, Search};

use crate::arguments::{Effort, Sameness};

const STEPS: f64 = 1e6;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

pub struct Watch<'a> {
    effort: &'a Effort,
    start: Instant,
    bar: OnceLock<ProgressBar>,
    /// The answer is being printed where the bar would be.
    hidden: AtomicBool,
}

impl<'a> Watch<'a> {
    pub fn new(effort: &'a Effort) -> Self {
        // The first Ctrl-C asks for what is known so far; a second does not wait for it.
        let _ = ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(crate::Status::Interrupted as i32);
            }
        });
        Self { effort, start: Instant::now(), bar: OnceLock::new(), hidden: AtomicBool::new(false) }
    }

    pub fn search<'s>(&'s self, puzzle: &'s Puzzle) -> Search<'s> {
        self.apply(puzzle.search())
    }

    pub fn apply<'s>(&'s self, search: Search<'s>) -> Search<'s> {
        search.engine(self.effort.engine).threads(self.effort.threads).memory(self.effort.memory).monitor(self)
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    pub fn search_up_to<'s>(&'s self, puzzle: &'s Puzzle, sameness: &Sameness) -> Search<'s> {
        self.search(puzzle).up_to(sameness.up_to).complement(sameness.complement)
    }

    /// Takes the bar off the screen for good.
    pub fn hide(&self) {
        if !self.hidden.swap(true, Ordering::Relaxed) {
            self.bar.get().inspect(|bar| bar.finish_and_clear());
        }
    }

    fn bar(&self) -> Option<&ProgressBar> {
        let is_due = self.start.elapsed() > Duration::from_secs(1) && !self.hidden.load(Ordering::Relaxed);
        is_due.then(|| {
            self.bar.get_or_init(|| {
                let bar = ProgressBar::no_length()
                    .with_elapsed(self.start.elapsed())
                    .with_style(style("{spinner} searching for {elapsed}"));
                bar.enable_steady_tick(Duration::from_millis(120));
                bar
            })
        })
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
}

impl Monitor for Watch<'_> {
    fn should_stop(&self) -> bool {
        self.bar();
        is_interrupted() || self.effort.time_limit.is_some_and(|limit| self.start.elapsed() >= limit)
    }

    fn progress(&self, done: f64) {
        let Some(bar) = self.bar().filter(|_| done > 0.0) else { return };
        if bar.length().is_none() {
            bar.set_length(STEPS as u64);
            bar.set_style(style("{wide_bar} {percent:>3}%  {eta} left"));
            bar.set_position((done * STEPS) as u64);
            bar.reset_eta();
        }
        bar.set_position((done * STEPS) as u64);
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        self.hide();
    }
}
