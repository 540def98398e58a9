//! The `solve` and `check` commands.

use std::path::Path;

use loshu::front::{self, Question, Stage};
use loshu::{Error, ErrorKind, Format, MAX_INPUT_BYTES, Monitor, Outcome, Puzzle, Result, Search};

use crate::arguments::{Check, Pages, Solve};
use crate::count::note_not_begun;
use crate::input::Source;
use crate::output::{Output, note};
use crate::question::FLAGS;
use crate::watch::Watch;
use crate::{Status, contents, files, input};

pub const FORMATS: &[Format] =
    &[Format::Text, Format::Json, Format::Jsonl, Format::Csv, Format::Svg, Format::Png, Format::Pdf, Format::Tikz];

/// The most cells, over all the solutions, that are drawn.
const MOST_DRAWN: usize = 100_000;

pub fn solve(arguments: &Solve, question: &Question, watch: &Watch) -> Result<Status> {
    let inputs = input::files(&arguments.puzzles, &arguments.shared)?;
    let mut sources = input::sources(&arguments.puzzles, question)?;
    for source in &sources {
        question.search(&source.first, watch).validate()?;
    }
    let output = Output::open(&arguments.shared.destination, &inputs, FORMATS, "solutions")?;
    output.note_idle_pages(&arguments.pages);
    // Text and JSON name every puzzle, so they need not wait to see whether another follows.
    let are_rows_titled = !matches!(output.format, Format::Text | Format::Json) && input::are_several(&mut sources);
    if output.is_drawing() && are_rows_titled {
        return Err(Error::new("a drawing shows one puzzle, and the input holds several"));
    }
    if !matches!(output.format, Format::Text | Format::Json) {
        input::note_readings(&sources);
    }
    let mut solver = Solver { arguments, question, watch, output, are_rows_titled, solved: 0 };
    let status = solver.each(sources);
    solver.output.close_after(status, solver.solved > 0)
}

struct Solver<'a> {
    arguments: &'a Solve,
    question: &'a Question,
    watch: &'a Watch,
    output: Output,
    are_rows_titled: bool,
    solved: u64,
}

impl Solver<'_> {
    fn each(&mut self, sources: Vec<Source>) -> Result<Status> {
        let mut status = Status::Answered;
        for source in sources {
            let name = source.name;
            for (index, puzzle) in source.puzzles().enumerate() {
                if self.solved > 0 && self.watch.should_stop() {
                    self.watch.hide();
                    note_not_begun(name, index);
                    status = Status::stopped();
                    break;
                }
                status = status.max(self.one(&puzzle?)?);
                self.solved += 1;
                if !self.output.flush() {
                    return Ok(status);
                }
            }
        }
        Ok(status)
    }

    fn one(&mut self, puzzle: &Puzzle) -> Result<Status> {
        let (search, format) = (self.question.search(puzzle, self.watch).with_worded_aim(), self.output.format);
        let outcome = if self.output.is_drawing() {
            draw(puzzle, &search, &mut self.output, &self.arguments.pages, self.watch)?
        } else {
            self.write(&search)?
        };
        if outcome.was_stopped() {
            self.watch.hide();
            if format != Format::Text {
                note("note: the search was stopped, so the list is incomplete");
            }
            return Ok(Status::stopped());
        }
        if outcome.listed() > 0 {
            return Ok(Status::Answered);
        }
        if self.are_rows_titled {
            note(&format!("note: {} has no solution", puzzle.title().unwrap_or_default()));
        }
        // Text and JSON hold the other reading themselves.
        if let Some(otherwise) = outcome.otherwise().filter(|_| !matches!(format, Format::Text | Format::Json)) {
            note(&format!("note: {}", otherwise.in_words(FLAGS)));
        }
        note_doubts(puzzle);
        Ok(Status::No)
    }

    fn write(&mut self, search: &Search) -> Result<Outcome> {
        let (output, mut pieces) = (&mut self.output, 0u64);
        if self.solved > 0 && output.format == Format::Text {
            output.put("\n");
        }
        search.write(output.format, output.style.with_titles(self.are_rows_titled), |piece| {
            if output.is_terminal {
                self.watch.hide();
            }
            pieces += 1;
            // Early pieces go out at once, so that `| head` is answered and ends the search.
            output.put(piece) && (!pieces.is_power_of_two() || output.flush())
        })
    }
}

fn draw(puzzle: &Puzzle, search: &Search, output: &mut Output, pages: &Pages, watch: &Watch) -> Result<Outcome> {
    let (mut solutions, most) = (Vec::new(), MOST_DRAWN / puzzle.cells().len());
    let outcome = search.clone().sorted(false).list(|solution| {
        solutions.push(solution);
        solutions.len() <= most
    })?;
    if solutions.len() > most {
        return Err(
            Error::new(format!("there are more than {most} solutions to draw")).with_help("use `--limit` or `--up-to`")
        );
    }
    if solutions.is_empty() && outcome.is_complete() {
        let help =
            outcome.otherwise().map_or("`loshu explain` says why".to_owned(), |otherwise| otherwise.in_words(FLAGS));
        return Err(Error::new("there is no solution to draw").with_help(help).of_kind(ErrorKind::Unattainable));
    }
    solutions.sort();
    watch.stage(Stage::Drawing);
    output.sheet(puzzle.sheet(&solutions), pages).map(|_| outcome)
}

/// Suggests other readings of a puzzle that has no solution.
pub fn note_doubts(puzzle: &Puzzle) {
    for doubt in puzzle.doubts_in(FLAGS) {
        note(&format!("help: {doubt}"));
    }
}

pub fn check(arguments: &Check, question: &Question, watch: &Watch) -> Result<Status> {
    let (puzzle, mut output) =
        input::open(&arguments.puzzle, question, &arguments.shared, &[Format::Text, Format::Json], "a check")?;
    let entries = match arguments.answer.as_deref() {
        None => front::givens_as_answer(&puzzle, &puzzle)?,
        Some(name) if Path::new(name).is_file() || input::has_extension(name) => {
            files::spare(&[Path::new(name)], arguments.shared.destination.path())?;
            front::givens_as_answer(&puzzle, &question.read_filled(name, &contents::whole(name, MAX_INPUT_BYTES)?)?)?
        }
        Some(values) => puzzle.entries(values)?,
    };
    if arguments.answer.is_none() && entries.iter().all(Option::is_none) {
        return Err(
            Error::new("there is no answer to check").with_help("add its values, such as 8,1,_,11, or its file")
        );
    }
    let verdict = question.search(&puzzle, watch).check(&entries)?;
    watch.hide();
    output.answer(&verdict);
    output.close().map(|()| if verdict.is_valid() { Status::Answered } else { Status::No })
}
