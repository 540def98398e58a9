//! Gives each quantity of an expression a variable of the model.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use itertools::Itertools;

use super::amount::Amount;
use super::memberships::{Membership, Memberships};
use super::scale::{ROOM, Scale, int, too_large};
use super::{Definition, Domain, Int, Ints, Model, Progression, Var};
use crate::error::{Error, Result};
use crate::limits::MAX_FACTORS;
use crate::number::Number;
use crate::puzzle::{Expression, Operator, Quantity, Relation, Test};

/// A model that is being made, with the variables that need not be made again.
pub(super) struct Lowering {
    pub model: Model,
    pub memberships: Memberships,
    /// By the address of the quantity, which is kept so that no other can take its place.
    quantities: HashMap<*const Quantity, (Arc<Quantity>, Amount)>,
    operands: BTreeMap<(Amount, Number), Var>,
    powers: BTreeMap<(Amount, u32), Amount>,
    /// The variable of each total that is tested, and the truth of each test of one.
    tested: BTreeMap<Amount, Var>,
    truths: BTreeMap<(Var, Arc<Ints>), Amount>,
}

impl Lowering {
    pub fn new(model: Model) -> Self {
        let (quantities, operands, powers, tested, truths) = Default::default();
        Self { model, memberships: Memberships::default(), quantities, operands, powers, tested, truths }
    }

    /// The expression must divide only where that leaves a whole number.
    pub fn amount(&mut self, expression: &Expression) -> Result<Amount> {
        let mut total = self.model.amount(&expression.linear);
        for (quantity, weight) in &expression.quantities {
            let address = Arc::as_ptr(quantity);
            if !self.quantities.contains_key(&address) {
                let amount = self.quantity(quantity)?;
                self.quantities.insert(address, (quantity.clone(), amount));
            }
            total = total.plus(weight, &self.quantities[&address].1);
        }
        Ok(total)
    }

    fn quantity(&mut self, quantity: &Quantity) -> Result<Amount> {
        let operands: Vec<_> = quantity.operands().into_iter().map(|operand| self.amount(operand)).try_collect()?;
        match quantity {
            Quantity::Product(factors) if factors.len() == 1 && factors[0].1 > 1 => {
                // Each line has a power of its own for a cell that others have too.
                let key = (operands[0].clone(), factors[0].1);
                let known = self.powers.get(&key).cloned();
                let power = known.map_or_else(|| self.product(&[(&key.0, key.1 as usize)]), Ok)?;
                Ok(self.powers.entry(key).or_insert(power).clone())
            }
            Quantity::Product(factors) => {
                let factors = operands.iter().zip(factors).map(|(factor, (_, power))| (factor, *power as usize));
                self.product(&factors.collect_vec())
            }
            Quantity::Quotient(..) => self.floor(&operands),
            Quantity::Truth(test) => self.truth(test, &operands),
            Quantity::Applied(Operator::Greatest, _) => self.greatest(&operands),
            Quantity::Applied(Operator::Least, _) => {
                Ok(self.greatest(&operands.iter().map(Amount::negated).collect_vec())?.negated())
            }
            Quantity::Applied(Operator::Remainder, _) => {
                let times = self.floor(&operands)?;
                let multiple = match operands[1].terms.is_empty() {
                    true => times.times(&operands[1].constant),
                    false => self.product(&[(&times, 1), (&operands[1], 1)])?,
                };
                // A variable of its own has the narrow range that the terms do not show.
                let (vars, step) = self.on_one_scale(&[operands[0].minus(&multiple)])?;
                let modulus = int(&(self.model.range(&operands[1]).1 / step).ceil())?;
                self.model.domains[vars[0]].narrow(0, modulus - 1);
                Ok(self.model.variable(vars[0]))
            }
            &Quantity::Applied(operator, _) => {
                let (vars, step) = self.on_one_scale(&operands)?;
                let is_distance = operator == Operator::Absolute;
                let definition =
                    if is_distance { Definition::Absolute(vars[0]) } else { Definition::Applied(operator, vars) };
                self.model.add_quantity(definition, step)
            }
        }
    }

    fn truth(&mut self, test: &Test, sides: &[Amount]) -> Result<Amount> {
        let value = sides.get(1).map_or_else(|| sides[0].clone().tidied(), |right| sides[0].minus(right));
        let Some((var, scale)) = self.tested(&value)? else {
            // Its cells cancel out.
            let holds = match test {
                Test::Compare(_, relation, _) => Some(relation.holds(value.constant.cmp(&Number::ZERO))),
                Test::In(..) | Test::NotIn(..) => test.holds(|_| Some(value.constant.clone())),
            };
            return Ok(Amount::constant(i64::from(holds.ok_or_else(too_large)?).into()));
        };
        let Domain { low, high, .. } = self.model.domains[var];
        let zero = scale.place(&Number::ZERO).clamp(Number::whole(low.min(high) - 1), Number::whole(high.max(low) + 1));
        let stretch = |first: &Number, last: &Number| {
            let run = Progression { first: int(first)?, step: 1, last: int(last)? };
            Ok::<_, Error>(Arc::new(Ints { singles: Vec::new(), runs: Vec::from_iter((first <= last).then_some(run)) }))
        };
        // A test and its opposite share one variable.
        let (set, is_inside) = match test {
            Test::Compare(_, relation, _) => match (relation, scale.step.is_positive()) {
                (Relation::Equal | Relation::Unequal, _) => {
                    (stretch(&zero.ceil(), &zero.floor())?, *relation == Relation::Equal)
                }
                (Relation::AtMost | Relation::Greater, true) | (Relation::AtLeast | Relation::Less, false) => {
                    (stretch(&Number::whole(low), &zero.floor())?, relation.holds(Ordering::Equal))
                }
                _ => (stretch(&Number::whole(low), &(zero.ceil() - Number::ONE))?, !relation.holds(Ordering::Equal)),
            },
            Test::In(_, set) | Test::NotIn(_, set) => {
                let is_inside = matches!(test, Test::In(..));
                if set.any {
                    return Ok(Amount::constant(i64::from(is_inside).into()));
                }
                let membership =
                    Membership { scale, range: self.model.range(&value), is_inside: true, set: set.clone() };
                (self.memberships.allowed(membership)?, is_inside)
            }
        };
        let known = self.truths.get(&(var, set.clone())).cloned();
        let within =
            known.map_or_else(|| self.model.add_quantity(Definition::Within(var, set.clone()), Number::ONE), Ok)?;
        self.truths.insert((var, set), within.clone());
        Ok(if is_inside { within } else { Amount::constant(Number::ONE).minus(&within) })
    }

    /// A variable for a tidied amount, and the scale on which it is that. Its step is negative where it falls as the
    /// amount rises, so that `A - B` and `B - A` share one. A constant has none.
    fn tested(&mut self, value: &Amount) -> Result<Option<(Var, Scale)>> {
        let Some((first, weight)) = value.terms.first() else { return Ok(None) };
        let step = if weight.is_negative() { -value.step() } else { value.step() };
        let total = Amount { constant: Number::ZERO, ..value.times(&(Number::ONE / &step)) };
        let known = if total.terms.len() == 1 { Some(*first) } else { self.tested.get(&total).copied() };
        let var = known.map_or_else(|| self.model.add_total(&total, Scale::of_multiples(Number::ONE)), Ok)?;
        self.tested.insert(total, var);
        Ok(Some((var, Scale { offset: value.constant.clone(), step })))
    }

    /// A variable for each amount, all counting from zero in one step, which is also given.
    fn on_one_scale(&mut self, amounts: &[Amount]) -> Result<(Vec<Var>, Number)> {
        let scale = common_scale(amounts);
        let mut vars = Vec::new();
        for amount in amounts {
            let amount = amount.clone().tidied();
            let known = self.model.as_variable(&amount, &scale);
            let known = known.or_else(|| self.operands.get(&(amount.clone(), scale.step.clone())).copied());
            let var = known.map_or_else(|| self.model.add_total(&amount, scale.clone()), Ok)?;
            self.operands.insert((amount, scale.step.clone()), var);
            vars.push(var);
        }
        Ok((vars, scale.step))
    }

    /// Each factor comes with how often it is taken.
    fn product(&mut self, powers: &[(&Amount, usize)]) -> Result<Amount> {
        let (mut factors, mut step) = (Vec::new(), Number::ONE);
        for &(factor, times) in powers {
            if factors.len() + times > MAX_FACTORS {
                return Err(too_large());
            }
            let (vars, own_step) = self.on_one_scale(std::slice::from_ref(factor))?;
            factors.extend(std::iter::repeat_n(vars[0], times));
            step = step * own_step.pow(times as u32);
        }
        // Even where one factor is zero, the others must not overflow on the way.
        let mut sizes = factors.iter().map(|&var| self.model.domains[var].largest().max(1));
        sizes.try_fold(1, Int::checked_mul).filter(|&most| most <= ROOM).ok_or_else(too_large)?;
        self.model.add_quantity(Definition::Product(factors), step)
    }

    fn greatest(&mut self, items: &[Amount]) -> Result<Amount> {
        // Counted from the first one's constant, plain cells need no variables of their own.
        let base = Amount::constant(items[0].constant.clone());
        let scale = Scale { offset: base.constant.clone(), step: items[0].step() };
        let plain = items.iter().map(|item| self.model.as_variable(&item.clone().tidied(), &scale)).collect();
        let (vars, step) = match plain {
            Some(vars) => (vars, scale.step),
            None => self.on_one_scale(&items.iter().map(|item| item.minus(&base)).collect_vec())?,
        };
        Ok(self.model.add_quantity(Definition::Greatest(vars), step)?.plus(&Number::ONE, &base))
    }

    /// The first of two amounts divided by the second, rounded down.
    fn floor(&mut self, operands: &[Amount]) -> Result<Amount> {
        let (vars, _) = self.on_one_scale(operands)?;
        self.model.add_quantity(Definition::Floor(vars[0], vars[1]), Number::ONE)
    }
}

/// The coarsest scale from zero that has every value of the amounts.
pub(super) fn common_scale(amounts: &[Amount]) -> Scale {
    Scale::of_multiples(amounts.iter().fold(Number::ZERO, |step, own| step.gcd(&own.step()).gcd(&own.constant)))
}

/// The values that an expression may have: `most`, and below it at whole steps.
pub(crate) struct Ceiling {
    pub most: Number,
    pub step: Number,
}

impl Model {
    /// The same model with one more variable, which rises with an expression that divides by nothing.
    pub fn with_variable_for(&self, expression: &Expression) -> Result<(Self, Var)> {
        let mut lowering = Lowering::new(self.clone());
        let amount = lowering.amount(expression)?.tidied();
        let var = lowering.model.add_total(&amount, Scale::new(amount.constant.clone(), amount.step()))?;
        Ok((lowering.model, var))
    }

    /// The values of an expression that divides by nothing, within the domains as they stand.
    pub fn ceiling_of(&self, expression: &Expression) -> Result<Ceiling> {
        let mut lowering = Lowering::new(self.clone());
        let amount = lowering.amount(expression)?.tidied();
        Ok(Ceiling { most: lowering.model.range(&amount).1, step: amount.step().or_one() })
    }
}
