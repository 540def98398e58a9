//! What Hint says: the numbers that are wrong, or else the way to the next one. There is always a way on.

use loshu::{Answer, Error, Monitor, Number, Puzzle, Result, Solution};
use serde_json::{Value, json};

use crate::state::{State, is_open};
use crate::steps::is_only;

/// A hint waits about a second to learn whether there is a second solution.
const LOOKS_FOR_ANOTHER: usize = 1_000;

fn solve(puzzle: &Puzzle, monitor: &dyn Monitor) -> Result<Option<Solution>> {
    puzzle.search().monitor(monitor).solve()
}

/// The entries that must go. With one solution they are those that differ from it. With several, they are one that is
/// enough if there is any, and otherwise those that do not fit with the ones before them.
fn wrong(puzzle: &Puzzle, entries: &[Option<Number>], solution: &Solution, monitor: &dyn Monitor) -> Result<Value> {
    let filled: Vec<_> = (0..entries.len()).filter(|&cell| entries[cell].is_some()).collect();
    let answer = |cells: Vec<usize>, is_certain: bool| {
        let names: Vec<_> = cells.into_iter().map(|cell| &puzzle.cells()[cell]).collect();
        json!({"wrong": names, "is_certain": is_certain})
    };
    if is_only(puzzle, solution, LOOKS_FOR_ANOTHER) == Some(true) {
        let differs = |&cell: &usize| entries[cell].as_ref() != Some(&solution.values[cell]);
        return Ok(answer(filled.into_iter().filter(differs).collect(), true));
    }
    for &cell in filled.iter().rev() {
        let mut others = entries.to_vec();
        others[cell] = None;
        if solve(&puzzle.page_filled(&others), monitor)?.is_some() {
            return Ok(answer(vec![cell], false));
        }
    }
    let (mut kept, mut misfits) = (vec![None; entries.len()], Vec::new());
    for cell in filled {
        kept[cell].clone_from(&entries[cell]);
        if solve(&puzzle.page_filled(&kept), monitor)?.is_none() {
            kept[cell] = None;
            misfits.push(cell);
        }
    }
    Ok(answer(misfits, false))
}

/// A number from a solution, for the first cell that has none.
fn offer(filled: &Puzzle, solution: &Solution) -> Value {
    let Some(cell) = filled.page_givens().iter().position(|given| is_open(given.as_deref())) else {
        return Value::Null;
    };
    let (name, value) = (&filled.cells()[cell], filled.page_number(&solution.values[cell]));
    json!({"cell": name, "value": value, "is_choice": is_only(filled, solution, LOOKS_FOR_ANOTHER) == Some(false)})
}

pub fn hint(state: &State, monitor: &dyn Monitor) -> Result<Value> {
    let puzzle = state.puzzle()?;
    let entries = state.numbers(&puzzle)?;
    let filled = puzzle.page_filled(&entries);
    let Some(solution) = solve(&filled, monitor)? else {
        let solution = solve(&puzzle, monitor)?.ok_or_else(|| {
            Error::new("this puzzle has no solution, whatever you fill in").with_advice("<?explain> says why")
        })?;
        return wrong(&puzzle, &entries, &solution, monitor);
    };
    let hints = filled.search().monitor(monitor).hint()?;
    let mut answer: Value = serde_json::from_str(&hints.to_json()).expect("an answer is JSON");
    let (mut steps, mut places_cell) = (Vec::new(), false);
    let told = answer["steps"].as_array_mut().expect("hints have steps");
    for (mut step, marks) in std::mem::take(told).into_iter().zip(hints.page_marks()) {
        // What a step places is in every solution, and this is how the tray spells it.
        let placed = filled.cells().iter().zip(&solution.values).filter(|(cell, _)| step["place"].get(cell).is_some());
        let placed: Vec<_> = placed.map(|(cell, value)| (cell, filled.page_number(value))).collect();
        places_cell |= !placed.is_empty();
        (step["place"], step["marks"]) = (json!(placed), marks);
        steps.push(step);
    }
    Ok(json!({"steps": steps, "offer": if places_cell { Value::Null } else { offer(&filled, &solution) }}))
}
