//! Compiles an order of cells into the steps that the kernel takes at each level.

use std::sync::Arc;

use itertools::Itertools;

use super::fields::{self, Column, Field, Need, Ranges};
use super::forms::Forms;
use super::reach::{Reach, Total};
use crate::bits::set_of;
use crate::engines::general::Network;
use crate::engines::switches::uses;
use crate::model::{Constraint, Int, Model, Test, Var};

/// More columns than this would be slower than the general engine.
const MAX_COLUMNS: usize = 24;

/// A cell that is its field divided by `divisor`, and must be a free value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Forced<F = Field> {
    pub cell: Var,
    pub field: F,
    pub divisor: i64,
}

/// A test of the field `k`, made as soon as it is final.
#[derive(Clone, Copy, Debug)]
pub(super) enum Check {
    AtMost(i64),
    Not(i64),
    /// Two open cells are bound by `b = k + a`, or if `mirrored` by `b = k − a`: some two free values must fit.
    Pair {
        a: Var,
        b: Var,
        mirrored: bool,
    },
}

/// What the field `k` says about the next branch `x`, which strikes out many candidates at once.
#[derive(Clone, Copy, Debug)]
pub(super) enum Sieve {
    /// `k + x`, or if `mirrored` `k − x`, must be free for `cell`.
    Free { cell: Var, mirrored: bool },
    /// `k + x`, or if `mirrored` `k − x`, must be at most `bound`.
    AtMost { bound: i64, mirrored: bool },
}

/// What happens on choosing one branch.
#[derive(Clone, Debug, Default)]
pub(super) struct Level<F = Field> {
    pub cell: Var,
    /// Applied before the choice.
    pub sieves: Vec<(F, Sieve)>,
    pub reaches: Vec<(F, Reach)>,
    /// What each column that is still needed gains for each unit of the value chosen.
    pub gains: Vec<u64>,
    pub forced: Vec<Forced<F>>,
    pub checks: Vec<(F, Check)>,
}

pub(crate) struct Program {
    /// The model with the equations among the root's variables spelled out.
    pub(super) net: Arc<Network>,
    pub(super) forms: Forms,
    pub(super) roots: Vec<Var>,
    pub(super) columns: Vec<Column>,
    pub(super) levels: Vec<Level>,
    /// Where a leaf keeps the value of each branch, if it does.
    pub(super) kept: Vec<Field>,
    pub(super) pool: u64,
    pub(super) is_wide: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    /// Leaves keep their values, to be listed.
    pub listing: bool,
    /// Pairs are looked ahead at once no more than this many cells are open.
    pub lookahead: usize,
    /// The totals that are held within what the free values can reach.
    pub bounds: Vec<Total>,
}

struct Compiler<'a> {
    model: &'a Model,
    forms: &'a Forms,
    ranges: Ranges<'a>,
    needs: Vec<Need>,
    levels: Vec<Level<usize>>,
}

impl Program {
    /// Every run must fix the variables `first`. Fails if the numbers do not fit the kernel.
    pub fn new(model: &Model, first: &[Var], order: &[Var], options: &Options) -> Option<Self> {
        let compiled = |bounds| Self::compiled(model, first, order, options, bounds);
        match compiled(&options.bounds) {
            // Bounds only save time, so they give way if their fields are what does not fit.
            None if !options.bounds.is_empty() => compiled(&[]),
            program => program,
        }
    }

    fn compiled(model: &Model, first: &[Var], order: &[Var], options: &Options, bounds: &[Total]) -> Option<Self> {
        let is_fixed = |var: &Var| first.contains(var) || model.domains[*var].only().is_some();
        let forms = Forms::new(model, &order.iter().copied().filter(|cell| !is_fixed(cell)).collect_vec())?;
        let levels = forms.branches.iter().map(|&cell| Level { cell, ..Level::default() }).collect();
        let mut compiler =
            Compiler { model, forms: &forms, ranges: Ranges::new(model, &forms), needs: Vec::new(), levels };
        for cell in forms.order().into_iter().filter(|cell| !forms.branches.contains(cell)) {
            compiler.force(cell)?;
        }
        let pairs = model.different.iter().flat_map(|group| group.iter().copied().tuple_combinations());
        let pairs = pairs.map(|(a, b)| Constraint { terms: vec![(a, 1), (b, -1)], test: Test::Unequal, bound: 0 });
        let mut conditions = forms.conditions.clone();
        for rule in model.constraints.iter().filter(|constraint| constraint.test != Test::Equal).cloned().chain(pairs) {
            // A bound on one cell reaches the kernel through the values that the cell may take.
            let is_bound = rule.test == Test::AtMost && rule.vars().filter(|var| !is_fixed(var)).count() <= 1;
            if !is_bound && rule.vars().any(|var| forms.level[var] > 0) {
                conditions.extend(compiler.check(&rule)?);
            }
        }
        compiler.look_ahead(options.lookahead)?;
        bounds.iter().try_for_each(|total| compiler.bound(total))?;
        let leaf = forms.branches.len() + 1;
        let kept: Vec<usize> = forms
            .branches
            .iter()
            .filter(|_| options.listing)
            .map(|&cell| compiler.need(&[(cell, 1)], leaf))
            .collect::<Option<_>>()?;

        let Compiler { needs, levels, .. } = compiler;
        let narrow = fields::pack(&needs, 32).filter(|_| model.span() <= 32 && uses("narrow lanes"));
        let is_wide = narrow.is_none();
        let (fields, columns) =
            narrow.or_else(|| fields::pack(&needs, 64)).filter(|(_, columns)| columns.len() <= MAX_COLUMNS)?;
        let levels = levels.into_iter().zip(1..).map(|(level, number)| Level {
            cell: level.cell,
            sieves: level.sieves.into_iter().map(|(need, sieve)| (fields[need], sieve)).collect(),
            reaches: level.reaches.into_iter().map(|(need, reach)| (fields[need], reach)).collect(),
            gains: columns
                .iter()
                .filter(|column| column.last_use >= number)
                .map(|column| column.weights[level.cell])
                .collect(),
            forced: level
                .forced
                .iter()
                .map(|&Forced { cell, field, divisor }| Forced { cell, field: fields[field], divisor })
                .collect(),
            checks: level.checks.into_iter().map(|(need, check)| (fields[need], check)).collect(),
        });
        let mut model = model.clone();
        model.implied.extend(conditions);
        Some(Self {
            roots: (0..model.domains.len()).filter(|&var| forms.level[var] == 0).collect(),
            pool: set_of(model.pool.iter()),
            net: Network::new(model),
            levels: levels.collect(),
            kept: kept.into_iter().map(|need| fields[need]).collect(),
            forms,
            columns,
            is_wide,
        })
    }

    pub fn branches(&self) -> &[Var] {
        &self.forms.branches
    }

    /// How many columns the nodes that have chosen `depth` branches carry.
    pub(super) fn columns_at(&self, depth: usize) -> usize {
        self.columns.iter().filter(|column| column.last_use > depth).count()
    }
}

impl Compiler<'_> {
    fn need(&mut self, terms: &[(Var, Int)], last_use: usize) -> Option<usize> {
        self.needs.push(self.ranges.need(terms, last_use)?);
        (self.needs.len() <= 12 * MAX_COLUMNS).then(|| self.needs.len() - 1)
    }

    /// The level of a need, and if its branch has weight ±1 there, whether that is −1.
    fn slope(&self, need: usize) -> (usize, Option<bool>) {
        let Need { form, final_at, .. } = &self.needs[need];
        let weight = form.weights[self.forms.branches[final_at - 1]];
        (final_at - 1, (weight.abs() == 1).then_some(weight < 0))
    }

    fn force(&mut self, cell: Var) -> Option<()> {
        let field = self.need(&[(cell, 1)], 0)?;
        let ((level, slope), divisor) = (self.slope(field), self.needs[field].form.divisor);
        self.levels[level]
            .sieves
            .extend(slope.filter(|_| divisor == 1).map(|mirrored| (field, Sieve::Free { cell, mirrored })));
        self.levels[level].forced.push(Forced { cell, field, divisor });
        (divisor < 1 << 16).then_some(())
    }

    /// Adds the test of a rule, or gives it back in terms of the root if no branch bears on it.
    fn check(&mut self, rule: &Constraint) -> Option<Option<Constraint>> {
        let form = self.forms.of_terms(&rule.terms)?;
        let bound = i64::try_from(rule.bound).ok().filter(|bound| bound.abs() < 1 << 32)? * form.divisor;
        if self.forms.level_of(&form) == 0 {
            let terms =
                form.weights.iter().map(|&weight| Int::from(weight)).enumerate().filter(|term| term.1 != 0).collect();
            return Some(Some(Constraint { terms, test: rule.test, bound: (bound - form.constant).into() }));
        }
        let field = self.need(&rule.terms, 0)?;
        let (low, high) = self.needs[field].range;
        let bound = bound.clamp(low - 1, high + 1);
        match (self.slope(field), rule.test) {
            ((level, Some(mirrored)), Test::AtMost) => {
                self.sieves_only(field);
                self.levels[level].sieves.push((field, Sieve::AtMost { bound, mirrored }))
            }
            ((level, None), Test::AtMost) => self.levels[level].checks.push((field, Check::AtMost(bound))),
            ((level, _), _) => self.levels[level].checks.push((field, Check::Not(bound))),
        }
        Some(None)
    }

    /// A sieve reads its field before the choice, so a field with no other use can be dropped a level early.
    fn sieves_only(&mut self, need: usize) {
        self.needs[need].last_use = (self.needs[need].final_at - 1).max(1);
    }

    /// Adds the bound on a total, unless the root has settled it.
    fn bound(&mut self, total: &Total) -> Option<()> {
        if let Some((reach, _)) = Reach::new(self.forms, total) {
            let field = self.need(total, 0)?;
            self.sieves_only(field);
            self.levels[self.needs[field].final_at - 1].reaches.push((field, reach));
        }
        Some(())
    }

    /// Tests the pairs of cells that are bound to each other some levels before either is chosen.
    fn look_ahead(&mut self, open_at_most: usize) -> Option<()> {
        let (forms, order) = (self.forms, self.forms.order());
        let open_after = |level: usize| order.iter().filter(|&&cell| forms.level[cell] > level).count();
        for (a, b) in order.iter().copied().tuple_combinations().filter(|&(a, b)| forms.level[a] == forms.level[b]) {
            for (mirrored, weight) in [(false, -1), (true, 1)] {
                let terms = [(a, weight), (b, 1)];
                let form = forms.of_terms(&terms)?;
                let last = forms.level[a].saturating_sub(2);
                let levels = (forms.level_of(&form).max(1)..=last)
                    .filter(|&level| open_after(level) <= open_at_most)
                    .collect_vec();
                if form.divisor == 1 && !levels.is_empty() && !self.model.repeats {
                    let field = self.need(&terms, last)?;
                    levels
                        .iter()
                        .for_each(|level| self.levels[level - 1].checks.push((field, Check::Pair { a, b, mirrored })));
                }
            }
        }
        Some(())
    }
}
