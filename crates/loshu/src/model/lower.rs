//! Lowers a puzzle's conditions to whole numbers.

use std::sync::Arc;

use itertools::Itertools;

use super::amount::Amount;
use super::memberships::Membership;
use super::quantities::{Lowering, common_scale};
use super::scale::{Scale, int};
use super::{Definition, Model, Var};
use crate::algebra::{self, Budget, if_quick};
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::number::Number;
use crate::puzzle::{
    CellDomains, Clearing, Condition, Expression, Linear, Operation, Operator, Origin, Puzzle, Quantity, Relation,
    Rule, Values, conditions,
};
use crate::switches::uses;

/// The work that may go into solving the equations for short consequences: some milliseconds.
const CONSEQUENCES_BUDGET: usize = 200_000;
/// A consequence of this many cells is worth having even if every line is shorter.
const SHORT_CONSEQUENCE: usize = 3;
/// A greatest that stands beside more terms than this keeps its variable, so that the model does not grow by their product.
const LONGEST_REST: usize = 8;

impl Model {
    /// The model of a puzzle whose pool is finite. `forced_sum` is the only sum that its equations allow.
    pub fn new(puzzle: &Puzzle, forced_sum: Option<&Number>, monitor: &dyn Monitor) -> Result<Self> {
        let mut model = Self::as_written(puzzle)?;
        model.add_consequences(puzzle, forced_sum, monitor).map(|()| model)
    }

    /// The same without anything that merely follows, such as the pool's total.
    pub fn as_written(puzzle: &Puzzle) -> Result<Self> {
        let mut lowering = Lowering::of_cells(puzzle)?;
        let clearing = Clearing::of(puzzle);
        let conditions = conditions(puzzle);
        // The totals of the lines come first, in the order of the lines, and then the sum.
        let lines = conditions.iter().filter_map(|(origin, condition)| match origin {
            Origin::Line(index) => Some((*index, condition.expressions()[0])),
            _ => None,
        });
        let mut first_total = None;
        for (index, total) in lines.sorted_by_key(|&(index, _)| index) {
            let amount = lowering.amount(total)?;
            first_total = first_total.or(puzzle.lines[index].total.is_none().then_some(amount));
        }
        if let Some((sums, sum)) = puzzle.sums().zip(puzzle.sum_expression()) {
            let definition = first_total.map_or_else(|| lowering.amount(&sum), Ok)?;
            lowering.add_sum(&definition, sums)?;
        }
        for (origin, condition) in &conditions {
            let is_in_sums_domain = *origin == Origin::Goal && matches!(condition, Condition::In(..));
            if !is_in_sums_domain {
                lowering.require(&clearing.condition(condition))?;
            }
        }
        Ok(lowering.model)
    }

    /// The same model with some linear rules added.
    pub fn with_rules<'a>(&self, rules: impl IntoIterator<Item = &'a Rule>) -> Result<Self> {
        let mut model = self.clone();
        for rule in rules {
            let (difference, relation) =
                rule.against_zero().ok_or_else(|| Error::new("a case's rules must be linear"))?;
            model.require(model.amount(&difference), relation)?;
        }
        Ok(model)
    }

    fn add_consequences(&mut self, puzzle: &Puzzle, forced_sum: Option<&Number>, monitor: &dyn Monitor) -> Result<()> {
        if let Some(whole_pool) = algebra::equation(puzzle, algebra::Premise::WholePool) {
            self.require(self.amount(&whole_pool), Relation::Equal)?;
        }
        if let Some((sum, (least, most))) = self.sum.zip(algebra::lightest::sum_bounds(puzzle)) {
            let scale = &self.scales[sum];
            self.domains[sum].narrow(int(&scale.place(&least).ceil())?, int(&scale.place(&most).floor())?);
        }
        if let Some(sum) = forced_sum {
            self.require(self.amount(&Linear::common_sum()).minus(&Amount::constant(sum.clone())), Relation::Equal)?;
        }
        let longest = puzzle.lines.iter().map(|line| line.cells.terms.len()).fold(SHORT_CONSEQUENCE, usize::max);
        let Some(solved) = if_quick(algebra::solved(puzzle, Budget::new(CONSEQUENCES_BUDGET, monitor)))? else {
            return Ok(());
        };
        if solved.is_contradictory {
            self.require(Amount::constant(Number::ONE), Relation::Equal)?;
        }
        let short = solved.equations().filter(|row| row.terms.len() <= longest);
        self.implied = short.filter_map(|row| self.constraint(self.amount(row), Relation::Equal).ok()).collect();
        self.implied.retain(|implied| !self.constraints.contains(implied));
        Ok(())
    }
}

/// A bound from above on a greatest, or from below on a least, is a bound on each member. If that is the only quantity
/// of a comparison, these are the expressions that must then stand in `relation` to zero, with its members in its place.
fn bounded_members(lesser: &Expression, relation: Relation, greater: &Expression) -> Option<Vec<Expression>> {
    let is_linear = lesser.quantities.is_empty() && greater.quantities.is_empty();
    if is_linear || !matches!(relation, Relation::Less | Relation::AtMost) || !uses("bounds on members") {
        return None;
    }
    let mut rest = lesser.minus(greater);
    let Ok([(quantity, weight)]) = <[_; 1]>::try_from(std::mem::take(&mut rest.quantities)) else { return None };
    let is_bounded = match *quantity {
        Quantity::Applied(Operator::Greatest, _) => weight.is_positive(),
        Quantity::Applied(Operator::Least, _) => weight.is_negative(),
        _ => false,
    };
    let members = quantity.operands().into_iter().map(|member| member.times(&weight).plus(&rest));
    (is_bounded && rest.linear.terms.len() <= LONGEST_REST).then(|| members.collect())
}

impl Lowering {
    fn of_cells(puzzle: &Puzzle) -> Result<Self> {
        let CellDomains { pool, repeats, given } = CellDomains::of(puzzle);
        let ends = pool.lowest().cloned().zip(pool.highest().cloned());
        let ends =
            ends.ok_or_else(|| Error::new("the pool has no end").with_advice("give a range, as in <values=1..100>"))?;
        let scale = match puzzle.operation {
            // Factors count from zero, so the cells can serve as they are.
            Operation::Product => Scale::of_multiples(pool.step().gcd(&ends.0)),
            Operation::Sum | Operation::Difference => Scale::new(ends.0.clone(), pool.step()),
        };
        let mut lowering = Self::new(Model {
            cells: puzzle.cells.len(),
            domains: Vec::new(),
            pool: Arc::new(scale.ints(pool, &ends.0, &ends.1)?),
            repeats,
            values_differ: puzzle.values_differ(),
            whole_pool: puzzle.uses_whole_pool(),
            constraints: Vec::new(),
            implied: Vec::new(),
            definitions: Arc::default(),
            different: Vec::new(),
            sum: None,
            scales: Arc::default(),
        });
        for given in given {
            lowering.add_within(scale.clone(), &ends, given.as_ref())?;
        }
        Ok(lowering)
    }

    fn add_sum(&mut self, definition: &Amount, sums: &Values) -> Result<()> {
        let scale = Scale::new(definition.constant.clone(), definition.step());
        self.model.sum = Some(self.add_within(scale, &self.model.range(definition), Some(sums))?);
        self.model.define_latest(definition, true)
    }

    /// Adds a variable for the numbers of `scale` in `range`, or just for those among `within`.
    fn add_within(&mut self, scale: Scale, range: &(Number, Number), within: Option<&Values>) -> Result<Var> {
        let var = self.model.add_variable(scale.clone(), range)?;
        if let Some(set) = within.filter(|set| !set.any) {
            let membership = Membership { scale, range: range.clone(), is_inside: true, set: set.clone() };
            let domain = &mut self.model.domains[var];
            domain.restrict(self.memberships.allowed(membership)?);
            domain.within.take_if(|_| domain.low >= domain.high);
        }
        Ok(var)
    }

    fn amounts(&mut self, expressions: &[Expression]) -> Result<Vec<Amount>> {
        expressions.iter().map(|expression| self.amount(expression)).collect()
    }

    fn require(&mut self, condition: &Condition) -> Result<()> {
        match condition {
            Condition::Compare(left, relation, right) => {
                let (lesser, relation, greater) = relation.ascending(left, right);
                if let Some(members) = bounded_members(lesser, relation, greater) {
                    let mut members = members.iter();
                    return members
                        .try_for_each(|own| self.amount(own).and_then(|own| self.model.require(own, relation)));
                }
                let difference = self.amount(lesser)?.minus(&self.amount(greater)?);
                self.model.require(difference, relation)
            }
            Condition::In(value, set) => self.restrict(value, set, true),
            Condition::NotIn(value, set) => self.restrict(value, set, false),
            Condition::Equal(members) => {
                let members = self.amounts(members)?;
                let mut others = members.iter().skip(1);
                others.try_for_each(|other| self.model.require(other.minus(&members[0]), Relation::Equal))
            }
            Condition::Different(members) => {
                let cells: Option<Vec<Var>> = members.iter().map(|member| Some(member.as_cell()?.index())).collect();
                // A cell that stands twice never differs from itself, which only the general form can say.
                match cells.filter(|cells| cells.iter().all_unique()) {
                    Some(_) if self.model.values_differ => {}
                    Some(cells) => self.model.different.push(cells),
                    None => {
                        let totals = self.amounts(members)?;
                        self.add_different(&totals, &common_scale(&totals))?;
                    }
                }
                Ok(())
            }
            Condition::Consecutive(members) => {
                let totals = self.amounts(members)?;
                self.add_run(&totals)
            }
        }
    }

    /// Keeps `value` inside `set`, or outside it.
    fn restrict(&mut self, value: &Expression, set: &Values, is_inside: bool) -> Result<()> {
        if set.any {
            return if is_inside { Ok(()) } else { self.model.require(Amount::constant(Number::ONE), Relation::Equal) };
        }
        let amount = self.amount(value)?.tidied();
        let model = &mut self.model;
        let var = match amount.terms[..] {
            [(var, _)] if model.variable(var) == amount && model.domains[var].within.is_none() => var,
            _ => model.add_total(&amount, Scale::new(amount.constant.clone(), amount.step()))?,
        };
        let (scale, range) = (model.scales[var].clone(), model.range(&model.variable(var)));
        let allowed = self.memberships.allowed(Membership { scale, range, is_inside, set: set.clone() })?;
        model.domains[var].restrict(allowed);
        Ok(())
    }

    /// A variable of `scale` for each total, all different.
    fn add_different(&mut self, totals: &[Amount], scale: &Scale) -> Result<Vec<Var>> {
        let model = &mut self.model;
        let mut vars = Vec::new();
        for total in totals {
            let is_distance =
                |&var: &Var| var >= model.cells && matches!(model.definition(var), Definition::Absolute(_));
            let own = model.as_variable(total, scale).filter(is_distance);
            vars.push(own.map_or_else(|| model.add_total(total, scale.clone()), Ok)?);
        }
        model.different.extend((vars.len() > 1).then(|| vars.clone()));
        Ok(vars)
    }

    /// Different whole totals, and one more variable for the least of them.
    fn add_run(&mut self, totals: &[Amount]) -> Result<()> {
        let scale = Scale::of_multiples(Number::ONE);
        let vars = self.add_different(totals, &scale)?;
        let (model, Some(first)) = (&mut self.model, totals.first()) else { return Ok(()) };
        let (least, most) = model.range(first);
        let highest_rank = Amount::constant(Number::whole(vars.len() - 1));
        let start = model.add_variable(scale, &(least - &highest_rank.constant, most))?;
        let mut starts = Amount::constant(-Number::whole(vars.len() * (vars.len() - 1) / 2));
        for &var in &vars {
            let rank = model.variable(var).minus(&model.variable(start));
            starts = starts.plus(&Number::ONE, &model.variable(var));
            model.require(rank.negated(), Relation::AtMost)?;
            model.require(rank.minus(&highest_rank), Relation::AtMost)?;
        }
        let count = Number::whole(vars.len());
        model.define_latest(&starts.times(&(Number::ONE / &count)), true)?;
        model.require(starts.plus(&-count, &model.variable(start)), Relation::Equal)
    }
}
