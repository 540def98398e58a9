//! The number of all solutions, from which the rest of a count is made.

use num_bigint::BigUint;

use crate::analysis::{Analysis, UsablePool};
use crate::count::by_formula::{ByFormula, Formulas};
use crate::count::select::{Choice, Purpose, Selector, unless_refused};
use crate::count::trial;
use crate::count::workers::Workers;
use crate::engine::Engine;
use crate::error::{ErrorKind, Result};
use crate::monitor::Stage;
use crate::puzzle::{Puzzle, Relation};
use crate::walk::Tally;

/// The number of all solutions, and who counted them.
pub(crate) struct Total {
    pub tally: Tally,
    pub engine: Option<Engine>,
}

/// The pool must be finite. `formulas` has what earlier counts of the same question have found.
pub(crate) fn total(selector: Selector, workers: Workers, formulas: &Formulas) -> Result<Total> {
    match unstopped_total(selector, workers, formulas) {
        Err(error) if error.kind() == ErrorKind::Stopped => {
            Ok(Total { tally: Tally { count: 0u32.into(), complete: false }, engine: selector.forced })
        }
        outcome => outcome,
    }
}

fn unstopped_total(selector: Selector, workers: Workers, formulas: &Formulas) -> Result<Total> {
    let Selector { analysis, forced, monitor, .. } = selector;
    let read_off = |formula: &ByFormula, steps: f64| {
        let count = formula.count(formulas, steps, workers)?;
        monitor.note(&|| "`formula` counts".to_owned());
        Ok(Total { tally: Tally::exactly(count), engine: Some(Engine::Formula) })
    };
    // An engine that was asked for by name does its own work.
    match forced {
        Some(Engine::Formula) => return read_off(&ByFormula::new(&analysis.puzzle)?, f64::INFINITY),
        Some(_) => return searched(selector, selector.count(Purpose::Count)?, workers),
        None => {}
    }
    let formula = ByFormula::new(&analysis.puzzle).ok();
    let trial = |steps: f64| formula.as_ref().map_or(Ok(None), |formula| unless_refused(read_off(formula, steps)));
    if let Some(total) = trial(formula.as_ref().map_or(0.0, |formula| formula.before_planning(formulas)))? {
        return Ok(total);
    }
    let narrowed = match analysis.usable_pool(monitor) {
        Ok(UsablePool::None) => return Ok(Total { tally: Tally::exactly(0u32), engine: None }),
        Ok(UsablePool::Fewer(pool)) => Some(Puzzle { pool: pool.clone(), ..analysis.puzzle.clone() }),
        // A stop is met again below.
        _ => None,
    };
    // A narrower pool may take narrower words, but it must not cost the count its complement.
    let narrowed = narrowed.map(Analysis::new).filter(|own| own.complement().is_ok() || analysis.complement().is_err());
    let selector = Selector::new(narrowed.as_ref().unwrap_or(analysis), None, monitor);
    let choice = selector.count(Purpose::Count)?;
    trial(ByFormula::against(choice.cost()))?.map_or_else(|| searched(selector, choice, workers), Ok)
}

fn searched(selector: Selector, choice: Choice, workers: Workers) -> Result<Total> {
    let Selector { analysis, forced, monitor, .. } = selector;
    let mut seen = BigUint::ZERO;
    if let Some(budget) = choice.trial_budget().filter(|_| forced.is_none()) {
        monitor.stage(Stage::Counting);
        let group = analysis.free_group(monitor)?;
        let classes =
            trial::count(&analysis.model(monitor)?.with_rules(&group.breakers(Relation::Less))?, budget, monitor);
        seen = classes.count * group.order();
        monitor
            .note(&|| format!("`learning` tried first, and {}", if classes.complete { "finished" } else { "gave up" }));
        if classes.complete {
            return Ok(Total { tally: Tally::exactly(seen), engine: Some(Engine::Learning) });
        }
    }
    let Tally { count, complete } = workers.count_cases(choice.cases)?;
    Ok(Total {
        tally: Tally { count: if complete { count } else { count.max(seen) }, complete },
        engine: Some(choice.engine),
    })
}
