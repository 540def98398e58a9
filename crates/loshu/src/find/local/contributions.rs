//! What each value in each cell adds to each constraint, where every quantity depends on a single cell.
//!
//! Powers are of this kind. A swap is then priced by a few look-ups, and cells with the same tables are interchangeable,
//! so that a swap between them need not be tried at all.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::errors::Errors;
use crate::model::{Definition, Int, Model, Var};

/// Making tables with so many entries takes some hundredths of a second.
const MOST_ENTRIES: usize = 1 << 20;

pub(super) struct Contributions {
    /// For each cell, its kind. Interchangeable cells are of one.
    kind_of: Vec<usize>,
    kinds: Vec<Kind>,
}

/// The constraints that a cell bears on, each with what the cell adds to it for each rank of the pool.
type Kind = Vec<(usize, Vec<i64>)>;

/// For each variable, the one cell that it depends on. A shared total has none, and no other may depend on several.
fn cells_behind(model: &Model) -> Option<Vec<Option<Var>>> {
    let mut behind = (0..model.cells).map(Some).collect_vec();
    for (_, definition) in model.quantities() {
        behind.push(match definition {
            Definition::Shared(_) => None,
            _ => Some(definition.operands().into_iter().map(|var| behind[var]).all_equal_value().ok()??),
        });
    }
    Some(behind)
}

/// Whether the model has such quantities, and no others.
pub(crate) fn are_known(model: &Model) -> bool {
    let entries = model.pool.size().saturating_mul(model.domains.len() as Int);
    !model.is_linear() && model.different.is_empty() && entries <= MOST_ENTRIES as Int && cells_behind(model).is_some()
}

impl Contributions {
    /// For a model of which they [`are_known`], and whose numbers fit a word. Only the `cells` may change.
    pub fn new(model: &Model, cells: &[Var], pool: &[i64], errors: &Errors) -> Self {
        let behind = cells_behind(model).expect("every quantity depends on one cell");
        let vars_of = (0..behind.len()).filter_map(|var| Some((behind[var]?, var))).into_group_map();
        let (mut kind_of, mut kinds) = (vec![0; model.cells], FxHashMap::<Kind, usize>::default());
        let mut values = vec![0; model.domains.len()];
        for &cell in cells {
            let constraints = vars_of[&cell].iter().flat_map(|&var| &errors.terms_of[var]).map(|term| term.0);
            let mut kind: Kind = constraints.sorted().dedup().map(|index| (index, vec![0; pool.len()])).collect();
            for (rank, &value) in pool.iter().enumerate() {
                for &var in &vars_of[&cell] {
                    let own = if var == cell { Some(value.into()) } else { model.definition(var).value(&values) };
                    values[var] = own.unwrap_or(0).clamp(model.domains[var].low, model.domains[var].high);
                    for &(index, weight) in &errors.terms_of[var] {
                        let (_, table) = kind.iter_mut().find(|own| own.0 == index).expect("it was listed above");
                        table[rank] += weight * values[var] as i64;
                    }
                }
            }
            // The equations that define its own quantities hold whatever its value.
            kind.retain(|(_, table)| !table.iter().all_equal());
            let fresh = kinds.len();
            kind_of[cell] = *kinds.entry(kind).or_insert(fresh);
        }
        Self { kind_of, kinds: kinds.into_iter().sorted_by_key(|own| own.1).map(|own| own.0).collect() }
    }

    pub fn are_alike(&self, a: Var, b: Var) -> bool {
        self.kind_of[a] == self.kind_of[b]
    }

    /// Notes that `cell` has gone from the value with one rank to that with another, and gives the rise in cost.
    pub fn shift(&self, errors: &mut Errors, cell: Var, from: usize, to: usize) -> i128 {
        self.kinds[self.kind_of[cell]].iter().map(|(index, table)| errors.add(*index, table[to] - table[from])).sum()
    }
}
