//! What a setter does by hand: adds and takes away givens, thins out a solution, and asks how the puzzle stands.

use std::hash::{DefaultHasher, Hash, Hasher};

use loshu::{Difficulty, Error, Monitor, Number, Puzzle, Result};
use serde_json::{Value, json};

use crate::puzzles::{keys_of, seed};
use crate::state::{NO_GIVEN, State, chosen};

/// Fails if `wanted` would clash with the other givens, or with the rules.
fn require_fitting(cleared: &Puzzle, wanted: &[Option<Number>]) -> Result<()> {
    let before = cleared.page_problems(&vec![None; wanted.len()]);
    match cleared.page_problems(wanted).into_iter().find(|problem| !before.contains(problem)) {
        Some(problem) => Err(Error::new(problem)),
        None => Ok(()),
    }
}

/// The page's givens with the changes that are wanted.
pub fn givens(state: &State) -> Result<Value> {
    let (figure, mut next) = (state.figure()?, state.clone());
    let is_wanted = |cell: &String| state.wanted.iter().any(|(own, _)| own == cell);
    next.givens.retain(|(cell, _)| !is_wanted(cell));
    for (cell, given) in figure.cells().iter().zip(figure.page_givens()) {
        if given.is_some() && is_wanted(cell) {
            next.givens.push((cell.clone(), NO_GIVEN.to_owned()));
        }
    }
    next.entries.clone_from(&state.wanted);
    let cleared = next.puzzle()?;
    let wanted = next.numbers(&cleared)?;
    if state.is_strict {
        require_fitting(&cleared, &wanted)?;
    }
    for (cell, value) in cleared.cells().iter().zip(&wanted) {
        next.givens.extend(value.as_ref().map(|value| (cell.clone(), cleared.page_number(value))));
    }
    // A number can be too large for the puzzle.
    next.puzzle()?;
    Ok(json!(next.givens))
}

/// None, the one or two of several solutions; and with one, the grade and the givens that could go.
pub fn grade(state: &State, monitor: &dyn Monitor) -> Result<Value> {
    let puzzle = state.puzzle()?;
    let grade = puzzle.search().monitor(monitor).grade()?;
    let spelled = |values: &[Number]| values.iter().map(|value| puzzle.page_number(value)).collect::<Vec<_>>();
    Ok(json!({
        "solutions": grade.solutions().iter().map(|solution| spelled(&solution.values)).collect::<Vec<_>>(),
        "difficulty": grade.difficulty().map(|difficulty| difficulty.to_string()),
        "needless": grade.needless(),
    }))
}

/// The hardest grade that is asked for.
fn ceiling(state: &State) -> Result<Difficulty> {
    Ok(chosen(state.difficulty.rsplit("..").next().unwrap_or_default())?.unwrap_or(Difficulty::Medium))
}

/// Gives every cell of the solution on show, and rubs out as many as the hints can put back. The givens that there
/// were stay.
pub fn thinned(state: &State, monitor: &dyn Monitor) -> Result<Value> {
    let (filled, ceiling, seed) = (state.filled()?, ceiling(state)?, seed(state)?);
    let solution =
        filled.search().monitor(monitor).solve()?.ok_or_else(|| Error::new("there is no solution to thin out"))?;
    let sum = solution.sum.as_ref().map(|sum| filled.page_number(sum));
    let mut with_sum = state.clone();
    with_sum.puzzle_sum = sum.clone().unwrap_or_default();
    let puzzle = with_sum.puzzle()?;
    let mut kept: Vec<_> = solution.values.iter().cloned().map(Some).collect();
    let mut order: Vec<_> = (0..kept.len()).collect();
    order.sort_by_cached_key(|cell| {
        let mut hasher = DefaultHasher::new();
        (seed, cell).hash(&mut hasher);
        hasher.finish()
    });
    for (done, &cell) in order.iter().enumerate() {
        monitor.progress(done as f64 / order.len() as f64);
        let value = kept[cell].take();
        let grade = puzzle.page_filled(&kept).search().walk_through()?.difficulty();
        if grade.is_none_or(|grade| grade > ceiling) {
            kept[cell] = value;
        }
    }
    keys_of(state, &puzzle.page_filled(&kept), sum)
}
