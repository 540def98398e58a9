//! Simulated annealing: swaps values, so that less and less is wrong.
//!
//! The best temperature differs from figure to figure by more than any one setting can bear: a large square needs none
//! at all, a honeycomb a good deal. So the search cools down again and again, more slowly each time.
//!
//! It has two settings. Where lines only add up to one sum, squared errors and moves that aim to mend a line find the
//! large figures. Any other condition gives a move nothing to aim at, and gets absolute errors and blind moves.

use super::contributions::{self, Contributions};
use super::errors::Penalty;
use super::filling::{Filling, LARGEST};
use super::placement::{Placement, Swap};
use super::temperature::Temperature;
use crate::model::{Constraint, Int, Model, Test, Var};
use crate::random::Random;
use crate::switches::uses;
use crate::walk::{Step, Walk, Work};

/// The temperatures of a cooling, each as the chance of accepting a rise of 1 in cost.
const SQUARE_COOLING: [f64; 6] = [0.40, 0.32, 0.24, 0.16, 0.08, 0.0];
const ABSOLUTE_COOLING: [f64; 7] = [0.6, 0.4, 0.25, 0.15, 0.08, 0.03, 0.005];
/// With more lines than this, warmth keeps too many of them off at once, so squared errors get lower temperatures.
const WARM_LINES: f64 = 64.0;
/// The moves at each temperature of the first cooling: for squared errors some for any figure, and more for each cell.
const AIMED_MOVES: usize = 20_000;
const AIMED_MOVES_A_CELL: usize = 8;
const BLIND_MOVES_A_CELL: usize = 40;
/// One blind move in this many is of a total that lines share.
const MOVES_A_TOTAL: usize = 16;
/// An aimed move looks for a line that is off among one in this many.
const LINES_A_LOOK: usize = 32;
/// Among powers, one move in this many is to a value that need not be near.
const MOVES_A_FAR_ONE: usize = 8;
const WORK_A_MOVE: Work = 8;

const MOST_VALUES: Int = 2_000_000;
/// What depends on each variable is listed, which for many quantities could take memory by their square.
const MOST_VARIABLES: usize = 20_000;

pub(crate) struct Anneal {
    filling: Filling,
    placement: Placement,
    /// The shared totals that are not given.
    totals: Vec<Var>,
    contributions: Option<Contributions>,
    /// For each constraint, its open cells, with their weights.
    cells_of: Vec<Vec<(Var, i64)>>,
    temperature: Temperature,
    /// How many temperatures have been visited, and the moves left at this one.
    stages: usize,
    moves_left: usize,
    random: Random,
}

/// Whether it has no quantity but the common sum, and only the pool keeps values apart.
pub(crate) fn has_plain_sums(model: &Model) -> bool {
    !model.repeats
        && model.different.is_empty()
        && model.quantities().all(|(var, _)| Some(var) == model.sum)
        && model.is_linear()
}

pub(crate) fn refusal(model: &Model) -> Option<&'static str> {
    // A swap is priced before it is known to fit, so any cell may hold any value of the pool for a moment.
    let ends = [model.pool.at_least(Int::MIN / 4), model.pool.at_most(Int::MAX / 4)];
    let of_pool = ends.into_iter().flatten().map(Int::abs).max().unwrap_or(0);
    let largest = |var: Var| model.domains[var].largest().max(if var < model.cells { of_pool } else { 1 });
    let reach = |own: &Constraint| {
        let terms = own.terms.iter().map(|&(var, weight)| weight.abs().saturating_mul(largest(var).max(1)));
        terms.fold(own.bound.abs(), Int::saturating_add)
    };
    let is_large = model.pool.size() > MOST_VALUES
        || (model.domains.len() > MOST_VARIABLES && !has_plain_sums(model))
        || model.constraints.iter().map(reach).chain((0..model.domains.len()).map(largest)).any(|size| size > LARGEST);
    is_large.then_some("the pool or the numbers are too large")
}

impl Anneal {
    /// The model must have been tightened. `None` if there is nothing to swap, or there are too few values.
    pub fn new(mut model: Model, penalty: Penalty, seed: u64) -> Option<Self> {
        model.constraints = model.constraints.iter().filter(|own| !model.is_pool_total(own)).cloned().collect();
        let is_open = |var: &Var| model.domains[*var].only().is_none();
        let mut random = Random::new(seed);
        let placement = Placement::new(&model, &mut random)?;
        let Placement { cells, pool, ranks, .. } = &placement;
        let open_cells = |own: &Constraint| {
            let terms = own.terms.iter().filter(|(var, _)| *var < model.cells && is_open(var));
            terms.map(|&(cell, weight)| (cell, weight as i64)).collect()
        };
        let totals = model.shared_totals().filter(is_open).collect();
        let cells_of = model.constraints.iter().map(open_cells).collect();
        let filling = Filling::new(model, penalty, cells.iter().map(|&cell| (cell, pool[ranks[cell]])));
        let are_known = contributions::are_known(&filling.model) && uses("contributions");
        Some(Self {
            contributions: are_known.then(|| Contributions::new(&filling.model, cells, pool, &filling.errors)),
            totals,
            cells_of,
            filling,
            placement,
            temperature: Temperature::new(0.0),
            stages: 0,
            moves_left: 0,
            random,
        })
    }

    fn is_aimed(&self) -> bool {
        self.filling.errors.penalty == Penalty::Square && !self.cells_of.is_empty()
    }

    fn cool(&mut self) {
        let (cooling, warmth, moves): (&[f64], _, _) = if self.is_aimed() {
            // Among mates half the lines follow from the others, and the equations of the pairs always hold.
            let lines = if self.placement.has_mates {
                (self.cells_of.len() - self.placement.cells.len() / 2) / 2
            } else {
                self.cells_of.len()
            };
            let warmth = (WARM_LINES / lines as f64).min(1.0).powi(2);
            (&SQUARE_COOLING, warmth, AIMED_MOVES + AIMED_MOVES_A_CELL * self.placement.cells.len())
        } else {
            (&ABSOLUTE_COOLING, 1.0, BLIND_MOVES_A_CELL * self.placement.cells.len())
        };
        let (stage, round) = (self.stages % cooling.len(), self.stages / cooling.len());
        if stage == 0 && self.is_aimed() {
            self.aim_the_sum(round);
        }
        self.temperature = Temperature::new(cooling[stage] * warmth);
        self.moves_left = moves * (round + 1);
        self.stages += 1;
    }

    /// Where the sum is free, sets it near what the lines have now, straying further as rounds go by.
    fn aim_the_sum(&mut self, round: usize) {
        let Filling { model, values, errors, .. } = &self.filling;
        let Some(sum) = model.sum else { return };
        // The change of the sum that leaves the least squared error is −pull ÷ mass.
        let (mut pull, mut mass): (Int, Int) = (0, 0);
        for &(line, weight) in errors.terms_of[sum].iter().filter(|term| errors.totals[term.0].test == Test::Equal) {
            pull += Int::from(errors.totals[line].excess) * Int::from(weight);
            mass += Int::from(weight).pow(2);
        }
        let (stray, domain) = (self.random.below(2 * round + 1) as Int - round as Int, &model.domains[sum]);
        let wanted = (values[sum] - pull / mass.max(1) + stray).clamp(domain.low, domain.high);
        let aimed = domain.within.as_ref().and_then(|within| within.at_least(wanted)).unwrap_or(wanted);
        self.filling.change(&[(sum, aimed as i64)]);
    }

    /// A cell and a rank near its own, each distance half as often as the one before.
    fn near_move(&mut self) -> (Var, usize) {
        let (cell, bits) = (self.placement.cells[self.random.below(self.placement.cells.len())], self.random.bits());
        let distance = 1 + (bits >> 1).trailing_zeros() as isize;
        (cell, self.placement.ranks[cell].wrapping_add_signed(if bits & 1 == 0 { distance } else { -distance }))
    }

    /// A cell takes a near value, or else any other: half the time, or seldom where the errors of powers would be vast.
    fn blind_move(&mut self) -> (Var, usize) {
        let (cell, near) = self.near_move();
        (
            cell,
            if self.random.below(if self.contributions.is_some() { MOVES_A_FAR_ONE } else { 2 }) > 0 {
                near
            } else {
                self.random.below(self.placement.pool.len())
            },
        )
    }

    /// Three times in four, a cell of a line that is off and the rank of a value that would mend it.
    fn aimed_move(&mut self) -> (Var, usize) {
        let totals = &self.filling.errors.totals;
        let looked_at = (self.random.below(totals.len())..totals.len()).take(1 + totals.len() / LINES_A_LOOK);
        let line = { looked_at }.find(|&line| totals[line].error() != 0 && !self.cells_of[line].is_empty());
        let Some(line) = line.filter(|_| self.random.below(4) > 0) else { return self.near_move() };
        let (cell, weight) = self.cells_of[line][self.random.below(self.cells_of[line].len())];
        // The cell makes up for all of the excess, or for a half, a third or a quarter.
        let (excess, span) =
            (totals[line].excess, self.placement.pool[self.placement.pool.len() - 1] - self.placement.pool[0]);
        let mut change = -excess / (weight * (1 + self.random.below(4) as i64));
        if change.abs() > span / 2 {
            change = change.signum() * self.random.exactly_below(span as u64 + 1) as i64;
        }
        let own = self.placement.ranks[cell];
        match self.placement.pool.partition_point(|&value| value < self.placement.pool[own] + change) {
            rank if rank != own => (cell, rank),
            _ if (excess > 0) == (weight > 0) => (cell, own.wrapping_sub(1)),
            _ => (cell, own + 1),
        }
    }

    /// Among mates, every error shows on two lines.
    fn accepts(&mut self, rise: i128) -> bool {
        self.temperature.accepts(if self.placement.has_mates { rise / 2 } else { rise }, &mut self.random)
    }

    /// Makes some changes, and keeps them if they raise the cost by no more than `allows`.
    fn try_changes(&mut self, changes: &[(Var, i64)], allows: impl FnOnce(&mut Self, i128) -> bool) -> bool {
        let rise = self.filling.change(changes);
        let is_kept = allows(self, rise);
        if !is_kept {
            self.filling.undo();
        }
        is_kept
    }

    /// Notes in the errors alone that a cell has gone from one rank to another, and gives the rise in cost.
    #[inline]
    fn shift(&mut self, cell: Var, from: usize, to: usize) -> i128 {
        match &self.contributions {
            Some(contributions) => contributions.shift(&mut self.filling.errors, cell, from, to),
            None => self.filling.errors.shift(cell, self.placement.pool[to] - self.placement.pool[from]),
        }
    }

    /// What a swap would add to the errors of the constraints alone.
    fn rise_on_lines(&mut self, swap: &Swap) -> i128 {
        let mut rise = 0;
        for &(cell, rank) in swap.moves() {
            rise += self.shift(cell, self.placement.ranks[cell], rank);
        }
        for &(cell, rank) in swap.moves() {
            self.shift(cell, rank, self.placement.ranks[cell]);
        }
        rise
    }

    /// Whether it is between two interchangeable cells, and so would change nothing.
    fn is_idle(&self, swap: &Swap) -> bool {
        match (&self.contributions, swap.moves()) {
            (Some(contributions), &[(a, _), (b, _)]) => contributions.are_alike(a, b) && self.filling.is_at_home(a),
            _ => false,
        }
    }

    /// True if it is kept. Where the lines' errors are plain, they alone refuse most swaps, in a fraction of the time.
    fn try_swap(&mut self, swap: &Swap) -> bool {
        let on_lines = (self.is_aimed() || self.contributions.is_some()).then(|| self.rise_on_lines(swap));
        if on_lines.is_some_and(|rise| !self.accepts(rise)) {
            return false;
        }
        let changes = swap.moves.map(|(cell, rank)| (cell, self.placement.pool[rank]));
        self.try_changes(&changes[..swap.moves().len()], |own, rise| match on_lines {
            Some(accepted) => rise <= accepted.max(0),
            None => own.accepts(rise),
        })
    }

    fn try_move(&mut self) {
        if !self.is_aimed() && !self.totals.is_empty() && self.random.below(MOVES_A_TOTAL) == 0 {
            let total = self.totals[self.random.below(self.totals.len())];
            let step = if self.random.below(2) == 0 { 1 } else { -1 };
            self.try_changes(&[(total, self.filling.values[total] as i64 + step)], Self::accepts);
            return;
        }
        let (cell, rank) = if self.is_aimed() { self.aimed_move() } else { self.blind_move() };
        if let Some(swap) = self.placement.swap(cell, rank)
            && !self.is_idle(&swap)
            && self.try_swap(&swap)
        {
            self.placement.make(&swap);
        }
    }
}

impl Walk for Anneal {
    fn advance(&mut self, budget: &mut Work) -> Step {
        while self.filling.cost != 0 {
            if *budget <= 0 {
                return Step::Paused;
            } else if self.moves_left == 0 {
                self.cool();
                continue;
            }
            self.moves_left -= 1;
            self.try_move();
            *budget -= WORK_A_MOVE + std::mem::take(&mut self.filling.work);
        }
        Step::Found
    }

    fn values(&self) -> &[Int] {
        &self.filling.values
    }
}
