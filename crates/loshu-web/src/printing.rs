//! The pages of a sheet, with a key that passes for the only answer only if it is.

use loshu::{BookPlan, Count, Error, Monitor, PageSize, Puzzle, Result, Sheet, Solution};
use serde_json::{Value, json};

use crate::puzzles::{book, order, seed};
use crate::reporter::Limited;
use crate::state::{State, chosen, set, whole};
use crate::steps::is_only;

/// A print waits about half a second for the number of solutions, and then a few seconds for any second one.
const LOOKS_TO_COUNT: usize = 500;
const LOOKS_FOR_ANOTHER: usize = 3_000;

/// What the key must say, unless `solution` is shown to be the only one.
fn caveat(puzzle: &Puzzle, solution: &Solution) -> Option<String> {
    let shown = "The key shows one solution.";
    // An error here means that the search was cut short, or cannot tell.
    match puzzle.search().monitor(&Limited::new(LOOKS_TO_COUNT)).count() {
        Ok(Count::Exact(count)) if count == 1u32.into() => return None,
        Ok(Count::Exact(count)) => return Some(format!("{shown} There are others, since the puzzle has {count}.")),
        Ok(Count::Infinite) => return Some(format!("{shown} There are infinitely many others.")),
        _ => {}
    }
    match is_only(puzzle, solution, LOOKS_FOR_ANOTHER) {
        Some(true) => None,
        Some(false) => Some(format!("{shown} There are others.")),
        None => Some(format!("{shown} It is not known whether there are others.")),
    }
}

/// The plan that `book` would take for `number` puzzles, with any figure standing in for the page's.
fn plan(state: &State, number: usize) -> Result<String> {
    let is_on = |field: &str| set(field).is_some();
    let mut rows = vec![format!("name_and_date = {}", is_on(&state.name_and_date))];
    // A JSON string is also a TOML one.
    rows.extend(set(&state.paper).map(|paper| format!("paper = {}", json!(paper))));
    rows.push(format!("[[section]]\npuzzle = 'square:4'\nnumber = {number}"));
    rows.extend(set(&state.sheet_title).map(|title| format!("title = {}", json!(title))));
    rows.extend(set(&state.difficulty).map(|difficulty| format!("difficulty = {}", json!(difficulty))));
    let per_page: Option<usize> = whole(&state.per_page, "the number on a page")?;
    rows.extend(per_page.map(|per_page| format!("per_page = {per_page}")));
    let switches = [("symmetric", &state.symmetric), ("bank", &state.bank), ("worked", &state.worked)];
    rows.extend(switches.map(|(key, field)| format!("{key} = {}", is_on(field))));
    Ok(rows.join("\n"))
}

fn worksheet(state: &State, number: usize, monitor: &dyn Monitor) -> Result<Sheet> {
    let (figure, seed) = (state.figure()?, seed(state)?);
    let order = order(state)?.number(number).bank(set(&state.bank).is_some());
    let plan = BookPlan::read("plan", plan(state, number)?.as_bytes(), &|_| Ok(None));
    match plan.and_then(|plan| plan.page_on(&figure).make_watched(seed, None, monitor)) {
        Ok(edition) => Ok(edition.sheet()),
        // That error speaks of a plan, which nobody has seen. If the set is at fault, it says so by itself.
        Err(error) => Err(book(&figure, &order, monitor).err().unwrap_or_else(|| {
            Error::new(error.message()).with_help("put fewer on a page or on the sheet, or choose larger paper")
        })),
    }
}

/// The puzzle at hand or, with a number, a worksheet of that many new ones.
pub fn print(state: &State, monitor: &dyn Monitor) -> Result<Value> {
    let paper: PageSize = chosen(&state.paper)?.unwrap_or_default();
    let (sheet, caveat) = match whole(&state.number, "the number of puzzles")? {
        Some(number) => (worksheet(state, number, monitor)?, None),
        None => {
            let puzzle = state.puzzle()?;
            let solution = puzzle.search().monitor(monitor).solve()?.ok_or_else(|| {
                Error::new("there is no solution to print as the key").with_advice("<?explain> says why")
            })?;
            let (caveat, is_for_pupil) = (caveat(&puzzle, &solution), set(&state.name_and_date).is_some());
            let sheet = puzzle.page_worksheet(&solution, caveat.as_deref(), set(&state.sheet_title), is_for_pupil);
            (sheet.page_size(paper), caveat)
        }
    };
    Ok(json!({"pages": sheet.pages().collect::<Vec<_>>(), "caveat": caveat}))
}
