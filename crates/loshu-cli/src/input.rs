//! Finds the puzzle that an argument names, and applies the flags that change it.

use std::io::Read;
use std::path::Path;

use loshu::{Checkpoint, Error, MAX_INPUT_BYTES, Puzzle, PuzzleBuilder, Reader, Result};

use crate::arguments::Changes;

/// The first `most` bytes of a file or of standard input.
fn read(name: &str, most: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let result = match name {
        "-" => std::io::stdin().take(most).read_to_end(&mut bytes),
        path => std::fs::File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)),
    };
    result.map(|_| bytes).map_err(|cause| Error::new(format!("cannot read `{name}`: {cause}")))
}

/// A checkpoint holds its puzzle, and may be some times as large.
pub fn checkpoint(name: &str) -> Result<Checkpoint> {
    Checkpoint::read(name, &read(name, 16 * MAX_INPUT_BYTES as u64)?)
}

/// What `name` stands for, with `from_file` to read a file and `from_builtin` to wrap a built-in figure.
fn written<T>(
    name: &str,
    changes: &Changes,
    from_file: fn(&Reader, &str, &[u8]) -> Result<T>,
    from_builtin: fn(PuzzleBuilder) -> T,
) -> Result<T> {
    let path = Path::new(name);
    let is_file =
        name == "-" || (path.exists() && !path.is_dir()) || (!name.contains(':') && name.contains(['.', '/', '\\']));
    if !is_file {
        return PuzzleBuilder::builtin(name).map(from_builtin);
    }
    let reader = Reader::default().notation(changes.from).labelling(changes.labelling).margins(changes.margins);
    let reader = changes.blank.iter().fold(reader, |reader, mark| reader.blank(mark));
    from_file(&reader, if name == "-" { "<stdin>" } else { name }, &read(name, MAX_INPUT_BYTES as u64 + 1)?)
}

pub fn puzzles(name: &str, changes: &Changes) -> Result<Vec<Puzzle>> {
    let written = written(name, changes, Reader::read, |one| vec![one])?;
    written.into_iter().map(|written| changed(written, changes)?.build()).collect()
}

pub fn puzzle(name: &str, changes: &Changes) -> Result<Puzzle> {
    changed(written(name, changes, Reader::read_one, |one| one)?, changes)?.build()
}

fn changed(mut puzzle: PuzzleBuilder, changes: &Changes) -> Result<PuzzleBuilder> {
    puzzle = changes.title.iter().fold(puzzle, |puzzle, title| puzzle.title(title));
    puzzle = changes.values.iter().fold(puzzle, |puzzle, values| puzzle.values(values));
    puzzle = changes.sum.iter().fold(puzzle, PuzzleBuilder::sum);
    puzzle = changes.repeats.into_iter().fold(puzzle, PuzzleBuilder::repeats);
    puzzle = changes.rule.iter().fold(puzzle, |puzzle, rule| puzzle.rule(rule));
    changes.given.iter().try_fold(puzzle, |puzzle, givens| puzzle.givens(givens))
}
