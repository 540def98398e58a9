//! The number of all solutions, from which the rest of a count is made.

use num_bigint::BigUint;

use crate::analysis::{Analysis, UsablePool};
use crate::count::select::{Purpose, Selector};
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

/// The pool must be finite.
pub(crate) fn total(selector: Selector, workers: Workers) -> Result<Total> {
    let Selector { analysis, forced, monitor, .. } = selector;
    // An engine that was asked for by name does its own work. A stop is met again below.
    let narrowed = match forced.is_none().then(|| analysis.usable_pool(monitor)) {
        Some(Ok(UsablePool::None)) => return Ok(Total { tally: Tally::exactly(0u32), engine: None }),
        Some(Ok(UsablePool::Fewer(pool))) => Some(Puzzle { pool: pool.clone(), ..analysis.puzzle.clone() }),
        _ => None,
    };
    // A narrower pool may take narrower words, but it must not cost the count its complement.
    let narrowed = narrowed.map(Analysis::new).filter(|own| own.complement().is_ok() || analysis.complement().is_err());
    match counted(Selector::new(narrowed.as_ref().unwrap_or(analysis), forced, monitor), workers) {
        Err(error) if error.kind() == ErrorKind::Stopped => {
            Ok(Total { tally: Tally { count: 0u32.into(), complete: false }, engine: forced })
        }
        outcome => outcome,
    }
}

fn counted(selector: Selector, workers: Workers) -> Result<Total> {
    let Selector { analysis, forced, monitor, .. } = selector;
    let (choice, mut seen) = (selector.count(Purpose::Count)?, BigUint::ZERO);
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
