//! Makes new puzzles, each with all that its one solution rests on.

use loshu::{Book, Difficulty, Error, Monitor, Order, Puzzle, Result, Symmetry};
use serde_json::{Value, json};

use crate::state::{NO_GIVEN, State, set, whole};

pub fn seed(state: &State) -> Result<u64> {
    Ok(whole(&state.seed, "the seed")?.unwrap_or(0))
}

/// The grade or the range of grades that is asked for.
pub fn order(state: &State) -> Result<Order> {
    let order = set(&state.difficulty).map_or(Ok(Order::new(Difficulty::Medium)), Order::graded)?;
    if order.is_open() {
        return Err(Error::new("this page makes only puzzles that have one solution")
            .with_advice("choose another <difficulty>"));
    }
    Ok(order.seed(seed(state)?).symmetric(set(&state.symmetric).is_some()))
}

pub fn book(figure: &Puzzle, order: &Order, monitor: &dyn Monitor) -> Result<Book> {
    figure.search().monitor(monitor).up_to(Symmetry::visible_in(figure)).make(order)
}

/// The keys of the page's state that make `made` of its figure, whose common total is `sum`.
pub fn keys_of(state: &State, made: &Puzzle, sum: Option<String>) -> Result<Value> {
    let mut next = state.clone();
    let givens = made.cells().iter().zip(made.page_givens());
    // What took a given of the figure away stays, unless the cell has a new one.
    next.givens.retain(|(_, value)| value == NO_GIVEN);
    next.givens.extend(givens.filter_map(|(cell, given)| Some((cell.clone(), given?))));
    next.puzzle_sum = sum.unwrap_or_default();
    (next.puzzle_values, next.puzzle_repeats) = Default::default();
    // A pool without end was cut off, and one that a reader guesses depends on the givens.
    let pool = made.page_pool();
    if next.puzzle()?.page_pool() != pool {
        let (values, repeats) = pool;
        next.puzzle_values = values;
        next.puzzle_repeats = if repeats { "1" } else { "" }.to_owned();
    }
    Ok(json!({
        "givens": next.givens,
        "puzzle_sum": next.puzzle_sum,
        "puzzle_values": next.puzzle_values,
        "puzzle_repeats": next.puzzle_repeats,
    }))
}

/// One new puzzle on the figure.
pub fn generate(state: &State, monitor: &dyn Monitor) -> Result<Value> {
    let figure = state.figure()?;
    let book = book(&figure, &order(state)?.number(1), monitor)?;
    let exercise = &book.exercises()[0];
    let made = book.puzzle(exercise);
    let mut keys = keys_of(state, &made, exercise.solution.sum.as_ref().map(|sum| made.page_number(sum)))?;
    keys["puzzle_totals"] = figure.page_chosen_totals(&exercise.totals).into();
    keys["grade"] = exercise.difficulty.to_string().into();
    Ok(keys)
}
