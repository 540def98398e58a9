//! A model as propagators, and which of them must hear when a variable is narrowed. It is worked out once, and shared
//! by every search of the model.

use std::sync::Arc;

use itertools::Itertools;

use super::different::Different;
use super::linear::Linear;
use super::store::{Store, has_room_for_sets};
use crate::model::{Demands, Model, Var};

pub(crate) enum Propagator {
    Linear(Linear),
    /// A variable whose definition is not linear.
    Quantity(Var),
    Different(Different),
}

pub(crate) struct Network {
    pub model: Model,
    pub propagators: Vec<Propagator>,
    /// For each propagator, its variables.
    pub scopes: Vec<Vec<Var>>,
    /// For each variable, the propagators that speak of it.
    pub watchers: Vec<Vec<usize>>,
    /// The group of all cells, if their bounds step over held values by themselves. After its first turn it need
    /// only hear of a cell that is down to one value.
    pub(super) pool_by_bounds: Option<usize>,
    /// The domains before anything is narrowed.
    pub(super) start: Store,
}

impl Network {
    /// It narrows only bounds. That is cheap to set up, and visits many solutions 1.3 to 5 times as fast as sets do.
    pub fn new(model: Model) -> Arc<Self> {
        Self::of(model, false, false)
    }

    /// Where there is room for sets it removes values between the bounds too, which leaves a search for one solution fewer nodes.
    pub fn with_sets(model: Model) -> Arc<Self> {
        let has_sets = has_room_for_sets(&model);
        Self::of(model, has_sets, false)
    }

    /// The same for a search that learns.
    pub fn explained(model: Model) -> Arc<Self> {
        let has_sets = has_room_for_sets(&model);
        Self::of(model, has_sets, true)
    }

    fn of(model: Model, has_sets: bool, is_explained: bool) -> Arc<Self> {
        let start = Store::new(&model, has_sets, is_explained);
        // The store has the domains, and each definition gets a propagator below.
        let Demands { domains: _, definitions: _, constraints, different } = model.demands();
        let mut groups = different.iter().map(|group| Different::new(group.clone(), None, &start)).collect_vec();
        if model.values_differ || !model.repeats {
            let copies = (!model.values_differ).then(|| model.pool.clone());
            groups.insert(0, Different::new((0..model.cells).collect(), copies, &start));
        }
        let is_of_cells = |group: &&Different| group.has_sets && group.vars.iter().all(|&var| var < model.cells);
        let of_cells = groups.iter().filter(is_of_cells);
        let mut groups_of = vec![Vec::new(); model.domains.len()];
        for (index, group) in of_cells.enumerate() {
            for &cell in &group.vars {
                groups_of[cell].push(index);
            }
        }
        let linear = constraints.iter().chain(&model.implied).map(|own| Linear::new(own, &groups_of));
        let quantities = model.quantities().filter(|(_, definition)| !definition.is_linear());

        let mut propagators = linear.map(Propagator::Linear).collect_vec();
        propagators.extend(quantities.map(|(var, _)| Propagator::Quantity(var)));
        let pool_by_bounds = (start.avoiding_held > 0).then_some(propagators.len());
        propagators.extend(groups.into_iter().map(Propagator::Different));
        let mut watchers = vec![Vec::new(); model.domains.len()];
        let scopes = propagators.iter().map(|propagator| propagator.vars(&model)).collect_vec();
        for (index, scope) in scopes.iter().enumerate() {
            for &var in scope {
                watchers[var].push(index);
            }
        }
        Arc::new(Self { model, propagators, scopes, watchers, pool_by_bounds, start })
    }

    /// The groups that must differ and have sets.
    pub fn groups_with_sets(&self) -> impl Iterator<Item = &[Var]> {
        let groups = self.propagators.iter().rev().map_while(|propagator| match propagator {
            Propagator::Different(group) => Some(group),
            Propagator::Linear(_) | Propagator::Quantity(_) => None,
        });
        groups.filter(|group| group.has_sets).map(|group| &group.vars[..])
    }
}

impl Propagator {
    fn vars(&self, model: &Model) -> Vec<Var> {
        match self {
            Self::Linear(linear) => linear.terms.iter().map(|&(var, _)| var).collect(),
            Self::Quantity(var) => [model.definition(*var).operands(), vec![*var]].concat(),
            Self::Different(group) => group.vars.clone(),
        }
    }
}
