//! Makes the puzzles of a plan.

use super::answers::History;
use super::generate::Book;
use super::plan::BookPlan;
use crate::error::{ErrorKind, Result};
use crate::monitor::{Monitor, Share};
use crate::puzzle::Puzzle;
use crate::random::Random;

/// Whether an answer to the one would be known again in the other, whatever their pools, sums and givens.
fn is_same_figure(a: &Puzzle, b: &Puzzle) -> bool {
    a.cells.len() == b.cells.len()
        && a.layout.as_ref().map(|own| &own.points) == b.layout.as_ref().map(|own| &own.points)
}

impl BookPlan {
    /// A set for each section. Sections on the same figure share no puzzle, and no answer while it has others.
    pub(crate) fn sets(&self, seed: u64, threads: Option<usize>, monitor: &dyn Monitor) -> Result<Vec<Book>> {
        let (mut seeds, mut sets) = (Random::new(seed), Vec::new());
        let mut histories: Vec<(&Puzzle, History)> = Vec::new();
        for (at, section) in self.sections.iter().enumerate() {
            let known =
                histories.iter().position(|(figure, _)| is_same_figure(figure, &section.puzzle)).unwrap_or_else(|| {
                    histories.push((&section.puzzle, History::default()));
                    histories.len() - 1
                });
            let alike = self.sections.iter().position(|own| own.puzzle == section.puzzle);
            histories[known].1.conditions = alike.expect("it is like itself");
            let order = section.order.clone().seed(section.seed.unwrap_or(seeds.bits()));
            let share = Share::nth(monitor, at, self.sections.len());
            let search = section.puzzle.search().monitor(&share).threads(threads);
            match search.up_to(section.up_to).complement(section.complement).make_after(&order, &mut histories[known].1)
            {
                Err(error) if error.kind() != ErrorKind::Stopped => return Err(section.blame(error)),
                set => sets.push(set?),
            }
        }
        Ok(sets)
    }
}
