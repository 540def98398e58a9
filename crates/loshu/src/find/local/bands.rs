//! A model as linear totals that must each stay within a band of values.
//!
//! The totals are of its *coordinates*: the cells, the totals that lines share, and each greatest. A greatest is only
//! held to be at least its items, which is all that a bound from above asks of it.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::model::{Constraint, Definition, Demands, Domain, Int, Model, Test, Var};

/// Every number in a band is smaller, so that a total of many fits a machine word.
const LARGEST: Int = 1 << 24;

type Terms = Vec<(Var, Int)>;
/// A total of coordinates, and a constant.
type Form = (Terms, Int);

pub(super) struct Band {
    pub terms: Terms,
    pub low: Int,
    pub high: Int,
    /// The variable that it is, less this constant, if its values may have gaps or must differ from others.
    pub var: Option<(Var, Int)>,
}

/// Each variable as a total of coordinates and a constant, unless one is neither.
fn forms(model: &Model) -> Option<Vec<Form>> {
    let mut forms = (0..model.cells).map(|cell| (vec![(cell, 1)], 0)).collect_vec();
    for (var, definition) in model.quantities() {
        forms.push(match definition {
            Definition::Total(total) if total.divisor == 1 => written_out(&forms, &total.terms, total.constant)?,
            Definition::Shared(_) | Definition::Total(_) | Definition::Greatest(_) | Definition::Absolute(_) => {
                (vec![(var, 1)], 0)
            }
            Definition::Product(_) | Definition::Floor(..) | Definition::Within(..) | Definition::Applied(..) => {
                return None;
            }
        });
    }
    Some(forms)
}

fn written_out(forms: &[Form], terms: &[(Var, Int)], mut constant: Int) -> Option<Form> {
    let mut weights = BTreeMap::<Var, Int>::new();
    for &(var, weight) in terms {
        if weight.abs() >= LARGEST {
            return None;
        }
        constant += weight * forms[var].1;
        for &(coordinate, own) in &forms[var].0 {
            *weights.entry(coordinate).or_default() += weight * own;
        }
    }
    let is_small = weights.values().chain([&constant]).all(|number| number.abs() < LARGEST);
    is_small.then(|| (weights.into_iter().filter(|&(_, weight)| weight != 0).collect(), constant))
}

/// Whether a quantity may have every value that its operands can give it.
fn is_unbound(model: &Model, var: Var) -> bool {
    let (domain, ends) = (&model.domains[var], |var: Var| (model.domains[var].low, model.domains[var].high));
    domain.within.is_none()
        && !model.different.iter().any(|group| group.contains(&var))
        && model.definition(var).range(ends) == ends(var)
}

/// The variables, each with its sign, of which a quantity is the greatest.
fn items(definition: &Definition) -> Terms {
    match definition {
        &Definition::Absolute(inner) => vec![(inner, 1), (inner, -1)],
        _ => definition.operands().into_iter().map(|item| (item, 1)).collect(),
    }
}

fn is_greatest(model: &Model, var: Var) -> bool {
    var >= model.cells && !model.definition(var).is_linear()
}

/// The forms that must not be positive, and for each variable whether it is a greatest that none of them needs. `None` if
/// a greatest is bounded from below.
fn inequalities(model: &Model, constraints: &[Constraint], forms: &[Form]) -> Option<(Vec<Form>, Vec<bool>)> {
    let is_relaxed = |var: Var| is_greatest(model, var);
    let mut not_positive = Vec::new();
    for Constraint { terms, test, bound } in constraints.iter().filter(|own| own.test != Test::Unequal) {
        let (terms, constant) = written_out(forms, terms, -bound)?;
        let is_bound_from_below = |&(var, weight): &(Var, Int)| is_relaxed(var) && (weight < 0 || *test == Test::Equal);
        if terms.iter().any(is_bound_from_below) {
            return None;
        }
        if *test == Test::Equal {
            not_positive.push((terms.iter().map(|&(var, weight)| (var, -weight)).collect(), -constant));
        }
        // A bound on two greatests together is a bound on each item of the first, with the second.
        match terms.iter().positions(|&(var, _)| is_relaxed(var)).collect_vec()[..] {
            [first, _] => {
                let (var, weight) = terms[first];
                for (item, sign) in items(model.definition(var)) {
                    let own = [&terms[..first], &[(item, sign * weight)], &terms[first + 1..]].concat();
                    not_positive.push(written_out(forms, &own, constant)?);
                }
            }
            _ => not_positive.push((terms, constant)),
        }
    }
    let mut is_idle = vec![false; model.domains.len()];
    for (var, definition) in model.quantities().filter(|&(var, _)| is_relaxed(var)).collect_vec().into_iter().rev() {
        is_idle[var] =
            is_unbound(model, var) && !not_positive.iter().any(|(terms, _)| terms.iter().any(|term| term.0 == var));
        for item in items(definition).into_iter().filter(|_| !is_idle[var]) {
            not_positive.push(written_out(forms, &[item, (var, -1)], 0)?);
        }
    }

    Some((not_positive, is_idle))
}

/// Inequalities on the same total make one band, which otherwise ends where the domains do.
fn paired(not_positive: Vec<Form>, domains: &[Domain]) -> Vec<Band> {
    let mut ends = BTreeMap::<Terms, (Int, Int)>::new();
    for (terms, constant) in not_positive.into_iter().filter(|(terms, _)| !terms.is_empty()) {
        let sign = terms[0].1.signum();
        let terms = terms.into_iter().map(|(var, weight)| (var, sign * weight)).collect_vec();
        let corners = terms.iter().map(|&(var, weight)| (weight * domains[var].low, weight * domains[var].high));
        let reach = corners.fold((0, 0), |(least, most), (a, b)| (least + a.min(b), most + a.max(b)));
        let (low, high) = ends.entry(terms).or_insert(reach);
        if sign > 0 { *high = (-constant).min(*high) } else { *low = constant.max(*low) }
    }
    ends.into_iter().map(|(terms, (low, high))| Band { terms, low, high, var: None }).collect()
}

/// The bands of a model, unless it has other quantities or large numbers. Rules that say `!=` are left out.
pub(super) fn bands(model: &Model) -> Option<Vec<Band>> {
    let (Demands { domains, definitions: _, constraints, different }, forms) = (model.demands(), forms(model)?);
    if !domains.iter().all(|domain| domain.largest() < LARGEST) {
        return None;
    }
    let (not_positive, is_idle) = inequalities(model, constraints, &forms)?;
    let mut bands = paired(not_positive, domains);
    for (var, ((terms, constant), domain)) in forms.into_iter().zip(domains).enumerate() {
        let has_gaps = domain.within.is_some() || different.iter().any(|group| group.contains(&var));
        if has_gaps && terms.iter().any(|&(coordinate, _)| is_greatest(model, coordinate)) {
            return None;
        }
        if !is_idle[var] && (terms == [(var, 1)] || !is_unbound(model, var)) {
            bands.push(Band {
                terms,
                low: domain.low - constant,
                high: domain.high - constant,
                var: Some((var, constant)),
            });
        }
    }
    bands.iter().all(|band| band.low <= band.high).then_some(bands)
}
