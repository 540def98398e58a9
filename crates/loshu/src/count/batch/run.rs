//! Drives the kernel through a whole tree, always at the deepest level that has a full batch.

use std::sync::Arc;

use fearless_simd::dispatch;

use super::double::Double;
use super::kernel::{self, CANDIDATES, FIELDS, Move, Stack};
use super::passes::{Setting, Spare};
use super::program::{Program, Reckoning};
use super::shifts::shifts_of;
use super::slots::{RankTables, ValueSet};
use super::word::{BATCH, Word};
use crate::count::general::General;
use crate::model::{Int, Var};
use crate::random::Random;
use crate::switches::uses;
use crate::walk::{Probe, Step, Walk, Work};

/// What it costs to make a root into a node, and to take a step besides the candidates that it tries.
const WORK_A_ROOT: Work = 50;
const WORK_A_STEP: Work = 20;
/// The work that a probe spends on listing roots. Few puzzles have more than one for each sum.
const PROBED_ROOTS: Work = 3_000_000;
/// Where that is not enough, a guess at how many more there are.
const UNSEEN_ROOTS: f64 = 20.0;
const NANOSECONDS_A_ROOT_WORK: f64 = 3.0;
/// A candidate counts as one step of work for each so many nanoseconds of its price, or part of them.
const NANOSECONDS_A_WORK: f64 = 8.0;

/// The nanoseconds for one candidate in narrow lanes: to choose it, for each column, and for each simple pass.
const PER_CHOICE: f64 = 1.0;
const PER_COLUMN: f64 = 0.35;
const PER_PASS: f64 = 0.25;
/// How many simple passes the other tests are worth.
const PASSES_A_CLAIM: usize = 2;
const PASSES_A_TABLE: usize = 3;
const PASSES_A_FORMULA: usize = 6;
const PASSES_A_LEAF: usize = 8;
/// Among ranks, a choice and each pass reads a table, which vectors do not speed up.
const PER_LOOK_UP: f64 = 0.5;
/// Lanes of 64 bits are half as many, and those of 128 take two such lanes and carries between them.
const WIDE_SLOWDOWN: f64 = 2.5;
const WIDEST_SLOWDOWN: f64 = 10.0;

/// A search in progress, whatever the width of its lanes.
pub(crate) trait BatchWalk: Walk {
    /// Starts again, with other values for the variables that each run fixes.
    fn restart(&mut self, fixed: &[(Var, Int)]);

    /// Searches on, and adds the solutions to `count`. True once it is done.
    fn count(&mut self, budget: &mut Work, count: &mut u64) -> bool;

    /// Sends a sample of at most `size` nodes down the tree.
    fn probe(&mut self, size: usize, random: &mut Random) -> Probe;

    /// Searches on no deeper than `depth`, and hands `each` the rows of some nodes there.
    fn nodes_at(&mut self, depth: usize, budget: &mut Work, each: &mut dyn FnMut(&[ValueSet])) -> Step;

    /// Makes a search that has just started visit only what lies under one of those nodes.
    fn narrow_to(&mut self, depth: usize, rows: &[ValueSet]);

    /// For each cell, the values that it may take in this run.
    fn allowed(&self) -> Vec<ValueSet>;
}

pub(crate) fn start(program: &Arc<Program>, fixed: &[(Var, Int)]) -> Box<dyn BatchWalk> {
    match program.width {
        32 => Box::new(Descent::<u32>::new(program, fixed)),
        64 => Box::new(Descent::<u64>::new(program, fixed)),
        _ => Box::new(Descent::<Double>::new(program, fixed)),
    }
}

pub(super) struct Descent<W> {
    program: Arc<Program>,
    pub vectors: fearless_simd::Level,
    setting: Setting<W>,
    roots: General,
    roots_are_over: bool,
    /// One for each level, then the leaves.
    stacks: Vec<Stack<W>>,
    /// Only the number of the leaves is wanted.
    is_counting: bool,
    /// For each level.
    work_a_choice: Vec<Work>,
    spare: Box<Spare<W>>,
    values: Vec<Int>,
}

impl<W: Word> Descent<W> {
    pub fn new(program: &Arc<Program>, fixed: &[(Var, Int)]) -> Self {
        let model = &program.net.model;
        let mut search = Self {
            program: program.clone(),
            vectors: if uses("vectors") { fearless_simd::Level::new() } else { fearless_simd::Level::baseline() },
            setting: Setting {
                allowed: vec![W::ZERO; model.cells],
                consumed: if model.repeats { W::ZERO } else { W::MAX },
                makes_pairs: !model.repeats && !program.slots.are_ranks && uses("pairs of children"),
                shifts: vec![Vec::new(); program.levels.len()],
                ranks: program.slots.are_ranks.then(|| RankTables::new(&program.slots, W::cut)),
            },
            roots: General::over(&program.net, fixed, program.roots.clone()),
            roots_are_over: false,
            stacks: (0..=program.levels.len())
                .map(|depth| Stack::new(program.columns_at(depth.saturating_sub(1))))
                .collect(),
            is_counting: false,
            work_a_choice: Vec::new(),
            spare: Box::new(Spare::new()),
            values: Vec::new(),
        };
        let work = |depth: usize| (search.price(depth) / NANOSECONDS_A_WORK).ceil() as Work;
        search.work_a_choice = (0..program.levels.len()).map(work).collect();
        search.allow();
        search
    }

    fn allow(&mut self) {
        let Some(bounds) = self.roots.bounds() else { return };
        let Program { slots, within, .. } = &*self.program;
        let allowed = |cell: Var| W::cut(slots.between(bounds.low[cell], bounds.high[cell]) & within[cell]);
        self.setting.allowed = (0..within.len()).map(allowed).collect();
        if !slots.are_ranks {
            self.setting.shifts =
                self.program.levels.iter().map(|level| shifts_of(level, &self.setting.allowed)).collect();
        }
    }

    /// The next root as a node.
    fn next_root(&mut self, budget: &mut Work) -> Option<Vec<W>> {
        let step = self.roots.advance(budget);
        self.roots_are_over = step == Step::Done;
        if step != Step::Found {
            return None;
        }
        *budget -= WORK_A_ROOT;
        Some(self.program.root(self.roots.values()).map(W::cut).collect())
    }

    fn push(&mut self, depth: usize, node: &[W]) {
        let stack = &mut self.stacks[depth];
        for (row, &word) in stack.rows.iter_mut().zip(node) {
            row.0[stack.len] = word;
        }
        stack.len += 1;
    }

    fn open(&mut self) {
        if let Some(level) = self.program.levels.first()
            && self.stacks[0].len > 0
        {
            dispatch!(self.vectors, simd => kernel::open(simd, &self.setting, level, &mut self.stacks[0], &mut self.spare));
        }
    }

    fn expand(&mut self, depth: usize) -> usize {
        let [parents, children, ..] = &mut self.stacks[depth..] else { unreachable!("the leaves are never expanded") };
        let levels = &self.program.levels;
        let next = levels.get(depth + 1);
        let rows = match next {
            Some(next) => FIELDS + next.gains.len(),
            None if self.is_counting => CANDIDATES + 1,
            None => FIELDS + self.program.columns_at(depth + 1),
        };
        let next = next.map(|next| (next, &self.setting.shifts[depth + 1][..]));
        let step = Move { setting: &self.setting, level: &levels[depth], next, rows };
        dispatch!(self.vectors, simd => kernel::expand(simd, step, parents, children, &mut self.spare))
    }

    /// Works until there are nodes at the depth `goal`. With `one_root`, they all come from the root that `self.roots`
    /// stands at.
    fn grow_to(&mut self, goal: usize, budget: &mut Work, one_root: bool) -> Step {
        while self.stacks[goal].len == 0 {
            if *budget <= 0 {
                return Step::Paused;
            }
            let waiting = &self.stacks[..goal];
            let full = waiting.iter().rposition(|stack| stack.len >= BATCH);
            let shallowest = waiting.iter().position(|stack| stack.len > 0);
            let wants_roots = !self.roots_are_over && shallowest.is_none_or(|depth| depth > 0 && !one_root);
            match full.or(shallowest.filter(|_| !wants_roots)) {
                Some(depth) => *budget -= WORK_A_STEP + self.expand(depth) as Work * self.work_a_choice[depth],
                None if self.roots_are_over => return Step::Done,
                None => {
                    let wanted = if one_root { 1 } else { BATCH };
                    while self.stacks[0].len < wanted {
                        let Some(root) = self.next_root(budget) else { break };
                        self.push(0, &root);
                    }
                    self.open();
                }
            }
        }
        Step::Found
    }

    /// Moves the nodes at `depth` to the ends of `rows`.
    fn take(&mut self, depth: usize, rows: &mut [Vec<W>]) {
        let stack = &mut self.stacks[depth];
        for (row, own) in rows.iter_mut().zip(&stack.rows) {
            row.extend_from_slice(&own.0[..stack.len]);
        }
        stack.len = 0;
    }
}

impl<W: Word> Walk for Descent<W> {
    fn advance(&mut self, budget: &mut Work) -> Step {
        let step = self.grow_to(self.program.levels.len(), budget, true);
        if let (Step::Found, Some(leaves)) = (step, self.stacks.last_mut()) {
            leaves.len -= 1;
            let forms = &self.program.forms;
            self.values.clear();
            self.values.extend(self.roots.values());
            for (&cell, field) in forms.branches.iter().zip(&self.program.kept) {
                let word = leaves.rows[FIELDS + field.column].0[leaves.len].low_bits();
                self.values[cell] = ((word >> field.shift & field.mask) as i64 + field.low).into();
            }
            for Reckoning { cell, terms, constant, divisor } in &self.program.reckonings {
                let terms = terms.iter().map(|&(var, weight)| weight.wrapping_mul(self.values[var] as i64));
                let times = terms.fold(*constant, i64::wrapping_add);
                self.values[*cell] = if *divisor == 1 { times } else { times / divisor }.into();
            }
            if self.program.has_computed {
                assert!(self.program.model().compute(&mut self.values), "the kernel has tested every quantity");
            }
        }
        step
    }

    fn values(&self) -> &[Int] {
        &self.values
    }
}

impl<W: Word> BatchWalk for Descent<W> {
    fn restart(&mut self, fixed: &[(Var, Int)]) {
        self.roots = General::over(&self.program.net, fixed, self.program.roots.clone());
        self.roots_are_over = false;
        for stack in &mut self.stacks {
            stack.len = 0;
        }
        self.allow();
    }

    fn count(&mut self, budget: &mut Work, count: &mut u64) -> bool {
        self.is_counting = true;
        let leaves = self.program.levels.len();
        loop {
            match self.grow_to(leaves, budget, false) {
                Step::Found => *count = count.strict_add(std::mem::take(&mut self.stacks[leaves].len) as u64),
                step => return step == Step::Done,
            }
        }
    }

    fn nodes_at(&mut self, depth: usize, budget: &mut Work, each: &mut dyn FnMut(&[ValueSet])) -> Step {
        let step = self.grow_to(depth, budget, false);
        let (stack, mut node) = (&mut self.stacks[depth], vec![0; FIELDS + self.program.columns_at(depth)]);
        for lane in 0..std::mem::take(&mut stack.len) {
            for (word, row) in node.iter_mut().zip(&stack.rows) {
                *word = row.0[lane].whole();
            }
            each(&node);
        }
        step
    }

    fn narrow_to(&mut self, depth: usize, rows: &[ValueSet]) {
        self.roots_are_over = true;
        self.push(depth, &rows.iter().copied().map(W::cut).collect::<Vec<_>>());
    }

    fn allowed(&self) -> Vec<ValueSet> {
        self.setting.allowed.iter().copied().map(W::whole).collect()
    }

    fn probe(&mut self, size: usize, random: &mut Random) -> Probe {
        let mut probe = Probe::default();
        let (mut nodes, mut budget) = (vec![Vec::new(); self.stacks[0].rows.len()], PROBED_ROOTS);
        let mut parents = nodes.clone();
        while let Some(root) = self.next_root(&mut budget) {
            for (row, word) in nodes.iter_mut().zip(root) {
                row.push(word);
            }
        }
        probe.is_unbiased = self.roots_are_over;
        let mut weight = if self.roots_are_over { 1.0 } else { UNSEEN_ROOTS };
        probe.nanoseconds = weight * NANOSECONDS_A_ROOT_WORK * (PROBED_ROOTS - budget) as f64;
        probe.effort = probe.nanoseconds / weight;
        for depth in 0..=self.program.levels.len() {
            std::mem::swap(&mut parents, &mut nodes);
            nodes.iter_mut().for_each(Vec::clear);
            let count = parents[CANDIDATES].len();
            if depth == self.program.levels.len() {
                probe.solutions = weight * count as f64;
                break;
            }
            // Evenly spaced picks from a random start give every node the same chance.
            let stride = (count as f64 / size as f64).max(1.0);
            let start = random.fraction() * stride;
            let picks: Vec<usize> =
                (0..size).map(|pick| (start + pick as f64 * stride) as usize).filter(|&node| node < count).collect();
            weight *= stride;
            let price = self.price(depth);
            for batch in picks.chunks(BATCH) {
                for (own, row) in self.stacks[depth].rows.iter_mut().zip(&parents) {
                    for (lane, &node) in own.0.iter_mut().zip(batch) {
                        *lane = row[node];
                    }
                }
                self.stacks[depth].len = batch.len();
                if depth == 0 {
                    self.open();
                }
                while self.stacks[depth].len > 0 {
                    let tried = self.expand(depth) as f64;
                    probe.nanoseconds += weight * tried * price;
                    probe.effort += tried * price;
                    self.take(depth + 1, &mut nodes);
                }
            }
        }
        probe
    }
}

impl<W: Word> Descent<W> {
    /// About how many nanoseconds it takes to try one candidate at `depth`, as measured with 256-bit vectors.
    fn price(&self, depth: usize) -> f64 {
        let (level, next) = (&self.program.levels[depth], self.program.levels.get(depth + 1));
        let sieves = next.map_or(0, |next| {
            next.sieves.len() + PASSES_A_CLAIM * next.claims.len() + PASSES_A_TABLE * next.tables.len()
        });
        let formulas: usize =
            level.formulas.iter().map(|(formula, _)| PASSES_A_FORMULA + PASSES_A_LEAF * formula.leaves().len()).sum();
        let passes = level.forced.len() + level.checks.len() + PASSES_A_CLAIM * level.claims.len() + formulas + sieves;
        let bounds: f64 = next.iter().flat_map(|next| &next.reaches).map(|(_, reach)| reach.price()).sum();
        let narrow = PER_CHOICE + PER_COLUMN * level.gains.len() as f64 + PER_PASS * passes as f64 + bounds;
        let look_ups = if self.setting.ranks.is_some() { 1 + level.forced.len() + sieves } else { 0 };
        let slowdown = match W::BITS {
            32 => 1.0,
            64 => WIDE_SLOWDOWN,
            _ => WIDEST_SLOWDOWN,
        };
        narrow * slowdown + PER_LOOK_UP * look_ups as f64
    }
}

const _: () = assert!(CANDIDATES == 0, "squeezing keeps the lanes whose first row is not zero");
