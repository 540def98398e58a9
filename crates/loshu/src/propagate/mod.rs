//! One store of domains, the propagators that narrow it, and the backtracking that every complete search on a model
//! shares. A search adds only its way of branching.

mod history;
mod places;
mod trail;

mod store;
mod windows;

mod different;
mod linear;
mod quantities;

mod network;

pub(crate) mod aim;

mod clause;
mod facts;
mod nogoods;
mod reasons;

mod conflict;
mod queue;

mod tree;

use std::sync::Arc;

pub(crate) use different::Occurrences;
pub(crate) use history::Cause;
pub(crate) use network::{Network, Propagator};
pub(crate) use store::{Store, has_room_for_sets};
pub(crate) use trail::Choice;
pub(crate) use tree::Tree;

use crate::model::Model;

/// The model with its bounds narrowed, unless that shows it to have no solution.
pub(crate) fn tightened(model: Model) -> Option<Model> {
    let Tree { net, store, is_dead_end: false, .. } = Tree::new(&Network::new(model), &[]) else { return None };
    let mut model = Arc::into_inner(net).expect("only the tree had it").model;
    for (var, domain) in model.domains.iter_mut().enumerate() {
        domain.narrow(store.low[var], store.high[var]);
    }
    Some(model)
}
