//! Finds the puzzle that an argument names, and applies the flags that change it.

use std::io::Read;
use std::path::Path;

use loshu::{Error, MAX_INPUT_BYTES, Puzzle, PuzzleBuilder, Reader, Result};

use crate::arguments::Changes;

/// The bytes of a file or of standard input, up to just past the limit.
pub fn read(name: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let most = MAX_INPUT_BYTES as u64 + 1;
    let result = match name {
        "-" => std::io::stdin().take(most).read_to_end(&mut bytes),
        path => std::fs::File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)),
    };
    result.map(|_| bytes).map_err(|cause| Error::new(format!("cannot read `{name}`: {cause}")))
}

pub fn puzzles(name: &str, changes: &Changes) -> Result<Vec<Puzzle>> {
    let path = Path::new(name);
    let is_file =
        name == "-" || (path.exists() && !path.is_dir()) || (!name.contains(':') && name.contains(['.', '/', '\\']));
    let written = if is_file {
        let reader = Reader::default().notation(changes.from).labelling(changes.labelling).margins(changes.margins);
        let reader = changes.blank.iter().fold(reader, |reader, mark| reader.blank(mark));
        reader.read(if name == "-" { "<stdin>" } else { name }, &read(name)?)?
    } else {
        vec![PuzzleBuilder::builtin(name)?]
    };
    written.into_iter().map(|written| changed(written, changes)?.build()).collect()
}

pub fn puzzle(name: &str, changes: &Changes) -> Result<Puzzle> {
    let [puzzle] = <[Puzzle; 1]>::try_from(puzzles(name, changes)?).map_err(|puzzles| {
        Error::new(format!("`{name}` holds {} puzzles, and this command takes one", puzzles.len()))
            .with_help("`count` and `solve` take several")
    })?;
    Ok(puzzle)
}

fn changed(mut puzzle: PuzzleBuilder, changes: &Changes) -> Result<PuzzleBuilder> {
    puzzle = changes.title.iter().fold(puzzle, |puzzle, title| puzzle.title(title));
    puzzle = changes.values.iter().fold(puzzle, |puzzle, values| puzzle.values(values));
    puzzle = changes.sum.iter().fold(puzzle, PuzzleBuilder::sum);
    puzzle = changes.repeats.into_iter().fold(puzzle, PuzzleBuilder::repeats);
    puzzle = changes.rule.iter().fold(puzzle, |puzzle, rule| puzzle.rule(rule));
    changes.given.iter().try_fold(puzzle, |puzzle, givens| puzzle.givens(givens))
}
