//! The count for every sum at once.

use std::sync::Arc;

use num_bigint::BigUint;

use super::burnside::{conjugacy_classes, fixed_puzzle, is_listable};
use crate::analysis::Analysis;
use crate::count::offload;
use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::formula::{Effort, Mean, Series, System, too_large};
use crate::monitor::{Share, Stage};
use crate::number::{Natural, Number, grouped};
use crate::search::Search;
use crate::symmetry::Symmetry;

/// The number of solutions for each whole sum from 0 up, as a generating function.
///
/// The count for the sum s is the coefficient of x^s in the [numerator](Self::numerator) divided by the product of
/// 1 − x^d for each d of the [denominator](Self::denominator). It prints itself through [`Answer`](crate::Answer).
#[derive(Clone, Debug)]
pub struct Formula {
    pub(crate) analysis: Arc<Analysis>,
    pub(crate) up_to: Symmetry,
    pub(crate) series: Series,
}

impl Formula {
    /// The count for one sum, in time that grows only with its digits.
    pub fn count(&self, sum: impl Into<Natural>) -> Natural {
        Natural(self.series.term(&sum.into().0).try_into().expect("no count is negative"))
    }

    /// The whole coefficients of the numerator, from the constant up. There are none if no sum has a solution.
    pub fn numerator(&self) -> Vec<Number> {
        self.series.numerator.iter().cloned().map(Number::whole).collect()
    }

    /// The d of each factor 1 − x^d, ascending.
    pub fn denominator(&self) -> &[usize] {
        &self.series.denominator
    }

    /// The degree of the polynomials in the sum that give the counts, unless every large sum has none.
    pub fn degree(&self) -> Option<usize> {
        self.series.degree()
    }

    /// The least period with which those polynomials take turns.
    pub fn period(&self) -> Natural {
        Natural(self.series.period())
    }
}

impl Search<'_> {
    /// The count for every whole sum at once, under [`Self::up_to`]. The conditions must be linear, the pool evenly spaced
    /// and without end, and the sum free. It is computed from the figure, and never fitted to counts.
    ///
    /// ```
    /// let square = loshu::PuzzleBuilder::builtin("square:3")?.values("1..").build()?;
    /// let formula = square.search().formula()?;
    /// assert_eq!((formula.degree(), formula.period()), (Some(2), 18u32.into()));
    /// assert_eq!(formula.count(15u32), 8u32.into());
    /// # Ok::<(), loshu::Error>(())
    /// ```
    pub fn formula(&self) -> Result<Formula> {
        let (puzzle, up_to) = (self.puzzle(), self.options.up_to);
        let whole = System::of(puzzle, self.monitor)?;
        self.validate()?;
        if self.options.by.is_some() {
            return Err(Error::new("a formula is by the sum alone").with_advice("leave out <by>"));
        }
        if let Some(engine) = self.options.engine.filter(|&engine| engine != Engine::Formula) {
            return Err(engine.refuses("it counts one sum at a time"));
        }
        if self.options.device.is_some() {
            offload::stays_on_cpu(self.monitor, "a formula needs no search");
        }
        let group = self.analysis.group(up_to, self.monitor)?;
        let order: BigUint = group.order();
        // Where values differ, only the identity fixes a solution.
        let others = match puzzle.values_differ() {
            true => Vec::new(),
            false if is_listable(group) => conjugacy_classes(group).split_off(1),
            false => {
                let why =
                    format!("with repeats, the classes under {} symmetries are too many to sort", grouped(&order));
                return Err(too_large(&why).with_advice("choose a smaller symmetry with <up_to>"));
            }
        };
        self.monitor.stage(Stage::Counting);
        let effort = |monitor| Effort::new(u64::MAX, self.thread_count(), self.bytes(), monitor);
        let mut mean = Mean::default();
        // A symmetry ties cells together, so all the others take less than the identity.
        mean.add(&whole, &self.analysis, 1, &effort(self.monitor))?;
        let rest = Share { whole: self.monitor, start: 1.0, share: 0.0 };
        for (image, size) in others {
            let fixed = Analysis::new(fixed_puzzle(puzzle, &image, None));
            mean.add(&System::of(&fixed.puzzle, self.monitor)?, &fixed, size, &effort(&rest))?;
        }
        Ok(Formula { analysis: self.analysis.clone(), up_to, series: mean.over(&order, &effort(self.monitor))? })
    }
}
