//! Finds the puzzles that an argument names.

use std::path::Path;

use loshu::front::Question;
use loshu::{Checkpoint, Error, Format, MAX_INPUT_BYTES, Puzzle, Result};

use crate::arguments::Shared;
use crate::contents::{self, Contents, shown};
use crate::output::{Output, note_reading};
use crate::question::require_no_reading;

/// A checkpoint holds its puzzle, and may be some times as large.
const MOST_CHECKPOINT_BYTES: usize = 16 * MAX_INPUT_BYTES;

const LONGEST_EXTENSION: usize = 7;
const MOST_WORDS_OF_NAME: usize = 3;
/// What messages call a puzzle that is typed as an argument.
const ARGUMENT: &str = "<argument>";

/// The puzzles of one argument, each made only when it is asked for.
type Puzzles<'a> = std::iter::Peekable<Box<dyn Iterator<Item = Result<Puzzle>> + 'a>>;

/// One argument. Its first puzzle has been read, so that a slip in any argument shows before the work starts.
pub struct Source<'a> {
    pub name: &'a str,
    pub first: Puzzle,
    pub rest: Puzzles<'a>,
}

impl<'a> Source<'a> {
    pub fn puzzles(self) -> impl Iterator<Item = Result<Puzzle>> + 'a {
        std::iter::once(Ok(self.first)).chain(self.rest)
    }
}

pub fn checkpoint(name: &str) -> Result<Checkpoint> {
    let bytes = contents::whole(name, MOST_CHECKPOINT_BYTES)?;
    if bytes.len() > MOST_CHECKPOINT_BYTES {
        let limit = MOST_CHECKPOINT_BYTES >> 20;
        return Err(Error::new(format!("`{name}` is larger than the limit of {limit} MiB for a checkpoint")));
    }
    Checkpoint::read(name, &bytes)
}

/// Whether an argument names a file or standard input, and not a built-in figure.
pub fn is_file(name: &str) -> bool {
    let path = Path::new(name);
    name == "-" || (path.exists() && !path.is_dir()) || looks_like_file(name)
}

/// Whether it is meant for a file, even if there is none.
pub fn looks_like_file(name: &str) -> bool {
    // A colon sets off the size of a figure, but on Windows also a drive.
    let has_size = name.contains(':') && !name.contains(' ') && !Path::new(name).is_absolute();
    !has_size && name.contains(['.', '/', '\\']) && !is_text(name)
}

/// The arguments with each `shards/*.json` written out, since the shells of Windows do not do that.
pub fn without_wildcards(arguments: &[String]) -> Vec<String> {
    let as_in_a_shell = glob::MatchOptions { require_literal_leading_dot: true, ..glob::MatchOptions::new() };
    let mut names = Vec::new();
    for name in arguments {
        let is_pattern = name.contains(['*', '?']) && looks_like_file(name) && !Path::new(name).exists();
        // As on Windows, a bracket is part of a name: `class [3b]` is not `class 3`.
        let pattern = name.replace('[', "[[]");
        let paths = is_pattern.then(|| glob::glob_with(&pattern, as_in_a_shell).ok()).flatten().into_iter().flatten();
        // One that cannot be read stays among them, to be refused by name.
        let matches = paths.map(|path| path.unwrap_or_else(|error| error.path().to_owned()));
        let before = names.len();
        names.extend(matches.map(|path| path.to_string_lossy().into_owned()));
        if names.len() == before {
            names.push(name.clone());
        }
    }
    names
}

pub fn has_extension(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, end)| {
        end.len() <= LONGEST_EXTENSION && end.starts_with(char::is_alphabetic) && end.chars().all(char::is_alphanumeric)
    })
}

/// Whether an argument is the puzzle itself. With an extension or a folder that is there, it is a file that is missing.
fn is_text(name: &str) -> bool {
    let path = Path::new(name);
    let has_folder = path.parent().is_some_and(Path::is_dir);
    name.trim().contains(char::is_whitespace)
        && !path.exists()
        && (name.contains('\n') || !(has_extension(name) || has_folder))
}

/// The puzzle of an argument that is no file.
fn named(name: &str, question: &Question) -> Result<Puzzle> {
    if !is_text(name) {
        return question.builtin(name);
    }
    // "magic square" and "star 5" are slips for a name.
    let is_short = name.split_whitespace().count() <= MOST_WORDS_OF_NAME && !name.contains(['=', '\n']);
    question.read(ARGUMENT, name.as_bytes()).or_else(|error| if is_short { question.builtin(name) } else { Err(error) })
}

/// The files among the arguments `names`. Fails if a flag says how to read a file, and there is none.
pub fn files<'a>(names: &'a [String], shared: &Shared) -> Result<Vec<&'a Path>> {
    let files: Vec<&Path> = names.iter().filter(|name| is_file(name)).map(Path::new).collect();
    if files.is_empty() && !names.iter().any(|name| is_text(name)) {
        require_no_reading(&shared.changes)?;
    }
    Ok(files)
}

/// Where there are several arguments, a puzzle without a title gets the name of its file.
pub fn sources<'a>(names: &'a [String], question: &'a Question) -> Result<Vec<Source<'a>>> {
    let mut sources = Vec::new();
    for name in names {
        let mut rest = puzzles(name, question)?.peekable();
        let first = rest.next().expect("every input holds a puzzle")?;
        let first = if names.len() > 1 { loshu::front::titled(first, shown(name)) } else { first };
        sources.push(Source { name, first, rest });
    }
    Ok(sources)
}

/// Tells how each argument was read, for an answer that has no place for that.
pub fn note_readings(sources: &[Source]) {
    sources.iter().for_each(|source| note_reading(&source.first));
}

/// It waits for a second graph, where they come through a pipe.
pub fn are_several(sources: &mut [Source]) -> bool {
    sources.len() > 1 || sources[0].rest.peek().is_some()
}

fn puzzles<'a>(name: &str, question: &'a Question) -> Result<Box<dyn Iterator<Item = Result<Puzzle>> + 'a>> {
    if !is_file(name) {
        return Ok(Box::new(std::iter::once(named(name, question))));
    }
    Ok(match contents::open(name, question)? {
        Contents::Whole(bytes) => {
            Box::new(question.reader.each(shown(name), &bytes)?.map(|written| question.changed(written?)))
        }
        Contents::Rows(rows) => Box::new(rows.map(|row| question.labelled(&row?.graph()?))),
    })
}

/// Reads the one puzzle of a command, and opens the output for `what` is to be said of it.
pub fn open(
    name: &String,
    question: &Question,
    shared: &Shared,
    allowed: &[Format],
    what: &str,
) -> Result<(Puzzle, Output)> {
    let inputs = files(std::slice::from_ref(name), shared)?;
    let puzzle = if is_file(name) {
        question.read(shown(name), &contents::whole(name, MAX_INPUT_BYTES)?)
    } else {
        named(name, question)
    };
    let (puzzle, output) = (puzzle?, Output::open(&shared.destination, &inputs, allowed, what)?);
    if output.format != Format::Text {
        note_reading(&puzzle);
    }
    Ok((puzzle, output))
}
