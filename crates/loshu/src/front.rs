//! What the command, the Python package, the page and `loshu-gpu` share. It is no part of the public API, and may change.

use std::collections::HashMap;

pub use crate::advice::{Dialect, Mention};
pub use crate::api::question::Question;
pub use crate::count::batch::exported as device;
use crate::error::{Error, Result, printable};
pub use crate::formats::graphs::graph6::{code_in, is_text};
pub use crate::formats::graphs::{ENDS, SimpleGraph};
pub use crate::formats::{Opened, opened};
pub use crate::monitor::{Stage, Whereabouts};
use crate::number::Number;
use crate::puzzle::{Puzzle, Text};
pub use crate::report::CountsTable;
pub use crate::search::Options;

use crate::formats::graphs::{graph6, named};
/// The graph in graph6 or sparse6 that is row `number`, from 1, of the file called `name`.
pub fn graph_at(name: &str, number: usize, code: String) -> Result<SimpleGraph> {
    graph6::at(Text::from_row(name, number, code))
}

/// The row of graph6 or sparse6 that a puzzle was read from.
pub fn graph_code(puzzle: &Puzzle) -> Option<&str> {
    puzzle.title().filter(|_| puzzle.reading.is_one_row)
}

/// Whether its solutions have a sum.
pub fn has_sum(puzzle: &Puzzle) -> bool {
    puzzle.sums().is_some()
}

/// The givens of `filled`, as an answer to `puzzle`. Cells are matched by name, since their orders may differ.
pub fn givens_as_answer(puzzle: &Puzzle, filled: &Puzzle) -> Result<Vec<Option<Number>>> {
    let givens: HashMap<_, _> = filled.cell_ids().map(|cell| (filled.name(cell), filled.given_value(cell))).collect();
    let entries: Option<Vec<_>> = puzzle.cells.iter().map(|name| Some(givens.get(name.as_str())?.cloned())).collect();
    entries.filter(|entries| entries.len() == givens.len()).ok_or_else(|| {
        Error::new("the answer does not have the cells of the puzzle")
            .with_help("fill in a copy of the puzzle's file, or list the values in cell order")
    })
}

/// The puzzle with `name` as its title, unless it has one.
pub fn titled(mut puzzle: Puzzle, name: &str) -> Puzzle {
    puzzle.title.get_or_insert_with(|| printable(name));
    puzzle
}

/// The graph that has a name such as `cycle:7`, by which it then goes. None for any other kind of name.
pub fn graph_named(name: &str) -> Option<Result<SimpleGraph>> {
    let titled = |graph| SimpleGraph { title: Some(name.to_owned()), ..graph };
    named::is_known(name).then(|| named::graph(name).map(titled))
}

/// Whether a puzzle's words ask for its greatest or least sum.
pub fn seeks_best(puzzle: &Puzzle) -> bool {
    puzzle.reading.seeks_greatest.is_some()
}
