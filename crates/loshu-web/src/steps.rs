//! Finds the solution with a given number, so that the page can step through them and keep nothing.

use loshu::{Answer, Monitor, Puzzle, Result, Search, Solution};
use serde_json::{Value, json};

use crate::reporter::Limited;
use crate::state::State;
use crate::words::{LABELS, narrow};

/// If there are no more than this, and they are found within so many looks at the monitor, they come sorted.
const FEW: usize = 2_000;
const LOOKS: usize = 60;

fn few(search: &Search) -> Option<Vec<Solution>> {
    let (mut solutions, brief) = (search.solutions().ok()?, Limited::new(LOOKS));
    let mut all: Vec<_> = std::iter::from_fn(|| solutions.next_watched(&brief)).take(FEW + 1).collect();
    all.sort();
    solutions.is_done().then_some(all)
}

/// The first `wanted` solutions in an order that is always the same, or all of them; and whether that is all.
fn first(search: &Search, wanted: usize, seeks_best: bool) -> Result<(Vec<Solution>, bool)> {
    if let Some(all) = few(search).filter(|_| !seeks_best) {
        return Ok((all, true));
    }
    // `solve` comes first because it alone finds a solution of a large figure.
    let mut some = Vec::from_iter(search.solve()?);
    if wanted > 1 && !some.is_empty() {
        search.clone().sorted(false).limit(wanted).list(|solution| {
            some.extend((!some.contains(&solution)).then_some(solution));
            some.len() < wanted
        })?;
    }
    let is_all = some.len() < wanted;
    Ok((some, is_all))
}

/// Whether `solution` is the only one, if that is found out within so many looks at the monitor.
pub fn is_only(puzzle: &Puzzle, solution: &Solution, looks: usize) -> Option<bool> {
    let (brief, mut has_others) = (Limited::new(looks), false);
    let outcome = puzzle.search().monitor(&brief).sorted(false).limit(2).list(|found| {
        has_others = found != *solution;
        !has_others
    });
    let is_complete = outcome.is_ok_and(|outcome| outcome.is_complete());
    (has_others || is_complete).then_some(!has_others)
}

fn numbered(state: &State, puzzle: &Puzzle, monitor: &dyn Monitor) -> Result<Value> {
    let search = state.search(puzzle, monitor)?.with_worded_aim();
    search.validate()?;
    let (solutions, is_all) = first(&search, state.index.saturating_add(1), loshu::front::seeks_best(puzzle))?;
    let index = state.index.min(solutions.len().saturating_sub(1));
    let Some(solution) = solutions.get(index) else {
        let outcome = search.limit(1).list(|_| false)?;
        let otherwise = outcome.otherwise().map(|otherwise| otherwise.to_text(narrow()));
        let (reason, doubts) = (puzzle.page_reason(&outcome, LABELS), puzzle.doubts_in(LABELS));
        return Ok(json!({"values": null, "reason": reason, "otherwise": otherwise, "doubts": doubts}));
    };
    let values: Vec<_> = solution.values.iter().map(|value| puzzle.page_number(value)).collect();
    Ok(json!({"values": values, "index": index, "total": is_all.then_some(solutions.len())}))
}

/// A solution with the player's numbers or, if there is none, without them.
pub fn solution(state: &State, monitor: &dyn Monitor) -> Result<Value> {
    let puzzle = state.puzzle()?;
    let entries = state.numbers(&puzzle)?;
    let mut answer = numbered(state, &puzzle.page_filled(&entries), monitor)?;
    if answer["values"].is_null() && entries.iter().any(Option::is_some) {
        answer = numbered(state, &puzzle, monitor)?;
        answer["is_without_entries"] = true.into();
    }
    Ok(answer)
}
