//! A complete search for puzzles whose lines are pairs of cells that must all be different distances apart.
//!
//! The scarcest thing there is not a cell but the greatest distance still missing, which only the few values at the two
//! ends of the pool can make. So the search places the distances from the greatest down. Cells with the same
//! neighbours can stand in for each other, so only one of them is tried; and the complement halves what is left.

use bnum::Uint;
use itertools::Itertools;
use num_traits::{PrimInt, WrappingSub};

use crate::bits::members;
use crate::model::Int;
use crate::number::Number;
use crate::puzzle::{Goal, Line, Operation, Puzzle, Values};
use crate::random::Random;
use crate::walk::{Step, Walk, Work, luby};

/// Sets of cells and of values are as wide as need be, up to this.
const MOST_VALUES: usize = 2_048;
/// Where the nodes that wait come to more bytes than this, the search gives up.
const MOST_BYTES: usize = 32 << 20;
/// The work of the shortest run between two restarts, for each line.
const SHORTEST_RUN: Work = 100;
const WORK_A_NODE: Work = 6;
const WORK_A_WORD: Work = 3;

/// Cells, the pairs of them that are lines, and the values from 0 to `highest`.
pub(crate) struct Graph {
    cells: usize,
    pairs: Vec<(usize, usize)>,
    highest: usize,
}

trait Set: PrimInt + WrappingSub + Send + 'static {
    fn of(member: usize) -> Self {
        Self::one() << member
    }

    fn up_to(member: usize) -> Self {
        Self::of(member) | (Self::of(member) - Self::one())
    }

    fn has(self, member: usize) -> bool {
        !(self & Self::of(member)).is_zero()
    }

    fn greatest(self) -> usize {
        (Self::zero().count_zeros() - 1 - self.leading_zeros()) as usize
    }
}

impl<S: PrimInt + WrappingSub + Send + 'static> Set for S {}

/// Some cells with their values.
#[derive(Clone, Copy)]
struct Placing<S> {
    placed: S,
    used: S,
    /// The distances that are neither made nor given up.
    missing: S,
    /// How many more distances may be given up.
    spare: u16,
    /// The cells that were placed last, with their values.
    latest: [(u16, u16); 2],
    /// Where the greatest distance is still to be tried between two new cells: their lower value.
    fresh_from: Option<u16>,
}

struct Distances<S> {
    neighbours: Vec<S>,
    /// For each cell, the earlier ones that have the same neighbours.
    twins: Vec<S>,
    highest: usize,
    /// There is none if the lines outnumber the distances.
    root: Option<Placing<S>>,
    stack: Vec<Placing<S>>,
    /// Valid for the cells and values of the node at hand, since those below it change only others.
    value_of: Vec<u16>,
    cell_of: Vec<u16>,
    /// Set if the search shuffles its choices and restarts.
    random: Option<Random>,
    runs: u64,
    work_left: Work,
    /// How many cells have been tried for a value since this was last counted as work.
    tries: Work,
    has_given_up: bool,
    lines: Work,
    values: Vec<Int>,
}

impl Graph {
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        // It says "none" without the model, so it must have a view on every key.
        let Puzzle {
            operation: Operation::Difference,
            goal: Goal::Distinct,
            totals: None,
            repeats: false,
            pool: Values { runs, singles, endless, any: false },
            cells,
            lines,
            powers,
            rules,
            given,
            lets,
            // Without repeats, the cells of these groups differ anyway.
            distinct: _,
            title: _,
            layout: _,
            reading: _,
        } = puzzle
        else {
            return None;
        };
        let is_bare = *powers == [1] && rules.is_empty() && lets.is_empty() && given.iter().all(Option::is_none);
        let ([run], [], [], true) = (&runs[..], &singles[..], &endless[..], is_bare) else { return None };
        let highest = ((run.last.as_ref()? - &run.first) / &run.step).to_i64()?.try_into().ok()?;
        let mut pairs = Vec::new();
        for Line { cells, total, is_clue: _ } in lines {
            let [(a, of_a), (b, of_b)] = &cells.terms[..] else { return None };
            if total.is_some() || *of_a != Number::ONE || *of_b != Number::ONE {
                return None;
            }
            pairs.push((a.index(), b.index()));
        }
        Self::new(cells.len(), pairs, highest)
    }

    /// There must be enough values for the cells.
    pub fn new(cells: usize, pairs: Vec<(usize, usize)>, highest: usize) -> Option<Self> {
        let edges = pairs.iter().map(|&(a, b)| (a.min(b), a.max(b))).filter(|(a, b)| a != b).sorted_unstable().dedup();
        (cells.max(highest + 1) <= MOST_VALUES && edges.count() == pairs.len()).then_some(Self {
            cells,
            pairs,
            highest,
        })
    }

    /// Its solutions give each cell the rank of its value. With a seed it shuffles its choices and restarts, and so
    /// finds sooner and proves later.
    pub fn search(&self, seed: Option<u64>) -> Box<dyn Walk> {
        match self.cells.max(self.highest + 1) {
            ..=64 => Box::new(Distances::<u64>::new(self, seed)),
            65..=128 => Box::new(Distances::<u128>::new(self, seed)),
            129..=512 => Box::new(Distances::<Uint<{ 512 / 8 }>>::new(self, seed)),
            _ => Box::new(Distances::<Uint<{ MOST_VALUES / 8 }>>::new(self, seed)),
        }
    }
}

impl<S: Set> Distances<S> {
    fn new(&Graph { cells, ref pairs, highest }: &Graph, seed: Option<u64>) -> Self {
        let (mut neighbours, none) = (vec![S::zero(); cells], S::zero());
        for &(a, b) in pairs {
            neighbours[a] = neighbours[a] | S::of(b);
            neighbours[b] = neighbours[b] | S::of(a);
        }
        // Twins have a neighbour in common, or are each other's only one, or have none.
        let near = |a: usize| match members(neighbours[a]).next() {
            Some(first) => neighbours[first] | S::of(first),
            None => S::up_to(a),
        };
        let are_twins = |a: usize, b: usize| ((neighbours[a] ^ neighbours[b]) & !(S::of(a) | S::of(b))).is_zero();
        let twins_of =
            |a: usize| members(near(a)).filter(|&b| b < a && are_twins(a, b)).fold(none, |all, b| all | S::of(b));
        let twins = (0..cells).map(twins_of).collect();
        let root = highest.checked_sub(pairs.len()).map(|spare| Placing {
            placed: none,
            used: none,
            missing: S::up_to(highest) ^ S::of(0),
            spare: spare as u16,
            latest: Default::default(),
            fresh_from: None,
        });
        Self {
            neighbours,
            twins,
            highest,
            root,
            stack: Vec::from_iter(root),
            value_of: vec![0; cells],
            cell_of: vec![0; highest + 1],
            random: seed.map(Random::new),
            runs: 0,
            tries: 0,
            has_given_up: false,
            work_left: SHORTEST_RUN * pairs.len() as Work,
            lines: pairs.len() as Work,
            values: Vec::new(),
        }
    }

    /// The node with one more cell placed, unless that repeats a distance or a twin could stand for the cell.
    fn with(&mut self, node: Placing<S>, cell: usize, value: usize) -> Option<Placing<S>> {
        self.tries += 1;
        if !(self.twins[cell] & !node.placed).is_zero() {
            return None;
        }
        let mut missing = node.missing;
        for other in members(self.neighbours[cell] & node.placed) {
            let distance = value.abs_diff(self.value_of[other].into());
            if !missing.has(distance) {
                return None;
            }
            missing = missing ^ S::of(distance);
        }
        Some(Placing {
            placed: node.placed | S::of(cell),
            used: node.used | S::of(value),
            missing,
            spare: node.spare,
            latest: [node.latest[1], (cell as u16, value as u16)],
            fresh_from: None,
        })
    }

    fn shuffle_from(&mut self, start: usize) {
        if let Some(random) = &mut self.random {
            random.shuffle(&mut self.stack[start..]);
        }
    }

    /// Pushes the ways to make `distance`. Those that extend what is placed come out first.
    fn branch(&mut self, node: Placing<S>, distance: usize) {
        let (lows, is_used, is_high_used) = (S::up_to(self.highest - distance), node.used, node.used >> distance);
        if node.spare > 0 {
            self.stack.push(Placing { missing: node.missing ^ S::of(distance), spare: node.spare - 1, ..node });
        }
        let start = self.stack.len();
        for low in members(lows & !is_used & !is_high_used) {
            self.stack.push(Placing { fresh_from: Some(low as u16), ..node });
        }
        self.shuffle_from(start);
        let start = self.stack.len();
        // With only the two ends placed, the complement turns one choice into the other.
        let is_mirrored = distance + 1 == self.highest && is_used == S::of(0) | S::of(self.highest);
        for low in members(if is_mirrored { S::of(0) } else { lows } & (is_used ^ is_high_used)) {
            let (old, new) = if is_used.has(low) { (low, low + distance) } else { (low + distance, low) };
            for cell in members(self.neighbours[usize::from(self.cell_of[old])] & !node.placed) {
                let child = self.with(node, cell, new);
                self.stack.extend(child);
            }
        }
        self.shuffle_from(start);
    }

    fn branch_afresh(&mut self, node: Placing<S>, low: usize, distance: usize) {
        let start = self.stack.len();
        for cell in members(S::up_to(self.neighbours.len() - 1) & !node.placed) {
            let Some(half) = self.with(node, cell, low) else { continue };
            self.value_of[cell] = low as u16;
            for other in members(self.neighbours[cell] & !node.placed) {
                let child = self.with(half, other, low + distance);
                self.stack.extend(child);
            }
        }
        self.shuffle_from(start);
    }

    /// Cells on no line take what is left.
    fn complete(&mut self, node: Placing<S>) {
        let mut free = members(!node.used);
        let value = |cell: usize| if node.placed.has(cell) { Some(self.value_of[cell].into()) } else { free.next() };
        self.values = (0..self.neighbours.len()).filter_map(value).map(|value| value as Int).collect();
    }
}

impl<S: Set> Walk for Distances<S> {
    fn advance(&mut self, budget: &mut Work) -> Step {
        while *budget > 0 && !self.has_given_up {
            if self.work_left < 0 && self.random.is_some() && !self.stack.is_empty() {
                self.runs += 1;
                (self.stack, self.work_left) =
                    (Vec::from_iter(self.root), SHORTEST_RUN * self.lines * luby(self.runs) as Work);
            }
            let Some(node) = self.stack.pop() else { return Step::Done };
            for (cell, value) in node.latest.into_iter().filter(|_| !node.placed.is_zero()) {
                (self.value_of[usize::from(cell)], self.cell_of[usize::from(value)]) = (value, cell);
            }
            if node.missing.count_ones() == u32::from(node.spare) {
                self.complete(node);
                return Step::Found;
            }
            let (before, distance) = (self.stack.len(), node.missing.greatest());
            match node.fresh_from {
                Some(low) => self.branch_afresh(node, low.into(), distance),
                None => self.branch(node, distance),
            }
            let work = WORK_A_NODE + 2 * (self.stack.len() - before) as Work;
            self.work_left -= work;
            // Sets wider than the machine's own take time for every try, though a run between restarts needs as many nodes.
            let (extra_words, tries) =
                ((size_of::<S>() / size_of::<u64>()).saturating_sub(2), std::mem::take(&mut self.tries));
            *budget -= work + (work + WORK_A_WORD * tries) * extra_words as Work;
            if size_of_val(&self.stack[..]) > MOST_BYTES {
                (self.has_given_up, self.stack) = (true, Vec::new());
            }
        }
        Step::Paused
    }

    fn values(&self) -> &[Int] {
        &self.values
    }
}
