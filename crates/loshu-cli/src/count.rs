//! The `count` command.

use loshu::front::{self, CountsTable, Question, Stage};
use loshu::{Answer, BFile, Count, Counts, Error, Format, Monitor, Natural, Puzzle, Result, Symmetry};

use crate::arguments;
use crate::input::Source;
use crate::output::{Output, note, note_idle};
use crate::solve::note_doubts;
use crate::watch::Watch;
use crate::{Status, contents, input, long, series};

pub const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Jsonl, Format::Csv, Format::Bfile];
const DRAWINGS: &[Format] = &[Format::Svg, Format::Png, Format::Pdf, Format::Tikz];
const TEXT_AND_JSON: &[Format] = &[Format::Text, Format::Json, Format::Jsonl];

pub fn count(arguments: &arguments::Count, question: &Question, watch: &Watch) -> Result<Status> {
    let shared = &arguments.shared;
    let mut inputs = input::files(&arguments.puzzles, &arguments.shared)?;
    let mut sources = input::sources(&arguments.puzzles, question)?;
    for source in &sources {
        question.search(&source.first, watch).validate()?;
    }
    if arguments.estimate || arguments.formula {
        let what = if arguments.formula { "a formula" } else { "an estimate" };
        let output = Output::open(&shared.destination, &inputs, TEXT_AND_JSON, what)?;
        note_idle_offset(arguments.offset, &output);
        if arguments.formula {
            return answer_each(sources, output, watch, |puzzle| question.search(puzzle, watch).formula());
        }
        let seed = arguments.seed.unwrap_or(0);
        return answer_each(sources, output, watch, |puzzle| {
            question.search(puzzle, watch).estimate(seed, || watch.elapsed())
        });
    }
    if arguments.checkpoint.is_none() && arguments.shard.is_none() {
        let output = Output::open(&shared.destination, &inputs, &[FORMATS, DRAWINGS].concat(), "a count")?;
        note_idle_offset(arguments.offset, &output);
        if !matches!(output.format, Format::Text | Format::Json | Format::Jsonl) {
            input::note_readings(&sources);
        }
        if output.is_drawing() {
            return heat_map(arguments, question, sources, output, watch);
        }
        let mut printer = Printer::new(output);
        if printer.output.format == Format::Bfile {
            if arguments.by.is_some() && input::are_several(&mut sources) {
                return Err(Error::new("a b-file has a row for each puzzle or for each value, and not for both"));
            }
            let are_graphs = sources.iter().any(|source| front::graph_code(&source.first).is_some());
            printer.bfile = match arguments.offset {
                Some(offset) => BFile::with_offset(offset),
                None if are_graphs => BFile::new(1),
                None => series::bfile(None, series::first_term(&arguments.puzzles)?, arguments.by.is_some()),
            };
        }
        if printer.output.format == Format::Text && arguments.by.is_none() && input::are_several(&mut sources) {
            input::note_readings(&sources);
            let names = sources.iter().map(|source| row_name(source.name, &source.first));
            printer.table = Some(CountsTable::new(names));
        }
        let status = count_each(question, sources, &mut printer, watch);
        return printer.finish(status);
    }
    if input::are_several(&mut sources) {
        return Err(Error::new("a checkpoint or a shard is of one puzzle, and here are several")
            .with_help("count them one by one"));
    }
    if let Some(checkpoint) = arguments.checkpoint.as_deref() {
        crate::files::spare(&inputs, Some(checkpoint))?;
        inputs.push(checkpoint);
    }
    if arguments.shard.is_some() {
        input::note_readings(&sources);
    }
    long::count(arguments, &inputs, &question.search(&sources[0].first, watch), watch)
}

pub fn note_idle_offset(offset: Option<i64>, output: &Output) {
    if offset.is_some() && output.format != Format::Bfile {
        note_idle("--offset", "only the rows of a b-file are numbered");
    }
}

fn heat_map(
    arguments: &arguments::Count,
    question: &Question,
    mut sources: Vec<Source>,
    mut output: Output,
    watch: &Watch,
) -> Result<Status> {
    if !arguments.by.as_ref().is_some_and(|by| by.trim().eq_ignore_ascii_case("cells"))
        || input::are_several(&mut sources)
    {
        return Err(Error::new(format!("a count cannot be written as {}", output.format))
            .with_help("only `--by cells` of one puzzle can be drawn"));
    }
    let counts = question.search(&sources[0].first, watch).counts()?;
    watch.hide();
    if !counts.is_complete() && counts.by_cell().is_some_and(|cells| cells.iter().all(Vec::is_empty)) {
        return Err(watch.stopped());
    }
    watch.stage(Stage::Drawing);
    output.put(counts.heat_map()?.render(output.format)?);
    output.close_as(if counts.is_complete() { Status::Answered } else { Status::stopped() })
}

/// A graph in a table goes by its code, and any other puzzle by the argument that named it.
fn row_name<'a>(argument: &'a str, puzzle: &'a Puzzle) -> &'a str {
    front::graph_code(puzzle).unwrap_or(argument)
}

fn count_each(question: &Question, sources: Vec<Source>, printer: &mut Printer, watch: &Watch) -> Result<Status> {
    let (is_one_argument, mut status) = (sources.len() == 1, Status::Answered);
    for source in sources {
        let name = source.name;
        for (index, puzzle) in source.puzzles().enumerate() {
            let puzzle = puzzle?;
            let search = question.search(&puzzle, watch);
            let is_too_late = printer.written > 0 && watch.should_stop();
            if is_too_late && front::graph_code(&puzzle).is_some() {
                watch.hide();
                note_not_begun(name, index);
                status = Status::stopped();
                break;
            }
            let counts = if is_too_late { search.not_begun()? } else { search.counts()? };
            if !counts.is_complete() {
                status = Status::stopped();
            }
            if is_one_argument && counts.up_to(Symmetry::None) == Some(&Count::Exact(Natural::default())) {
                watch.beside(true, || note_doubts(&puzzle));
            }
            if !watch.beside(printer.output.is_terminal, || printer.add(row_name(name, &puzzle), &counts))? {
                return Ok(status);
            }
        }
    }
    watch.hide();
    Ok(status)
}

/// Says that the work was stopped after `begun` of the puzzles in the input called `name`.
pub fn note_not_begun(name: &str, begun: usize) {
    note(&format!(
        "note: stopped; the puzzles of `{}` from number {} on were not begun",
        contents::shown(name),
        begun + 1
    ));
}

fn answer_each<A: Answer>(
    sources: Vec<Source>,
    output: Output,
    watch: &Watch,
    ask: impl Fn(&Puzzle) -> Result<A>,
) -> Result<Status> {
    let mut printer = Printer::new(output);
    let mut puzzles = sources.into_iter().flat_map(Source::puzzles);
    let mut each = || {
        for puzzle in &mut puzzles {
            let answer = ask(&puzzle?)?;
            if !watch.beside(printer.output.is_terminal, || printer.add_answer(&answer)) {
                break;
            }
        }
        Ok(Status::Answered)
    };
    let status = each();
    printer.finish(status)
}

/// Writes counts as they come.
struct Printer {
    output: Output,
    /// Set where several counts as text make one table.
    table: Option<CountsTable>,
    bfile: BFile,
    written: usize,
}

impl Printer {
    fn new(output: Output) -> Self {
        Self { output, table: None, bfile: BFile::new(1), written: 0 }
    }

    /// Says whether anyone still reads.
    fn add(&mut self, name: &str, counts: &Counts) -> Result<bool> {
        let is_first = self.begin_next();
        let is_read = match &mut self.table {
            Some(table) => self.output.put(table.row(name, counts)),
            None => self.output.counts(counts, is_first, &mut self.bfile)?,
        };
        Ok(is_read && self.output.flush())
    }

    fn add_answer(&mut self, answer: &impl Answer) -> bool {
        self.begin_next();
        self.output.answer(answer) && self.output.flush()
    }

    /// Says whether it is the first.
    fn begin_next(&mut self) -> bool {
        if self.written > 0 && self.output.format == Format::Text && self.table.is_none() {
            self.output.put("\n");
        }
        self.written += 1;
        self.written == 1
    }

    /// What was written is kept even if the work then failed.
    fn finish(mut self, status: Result<Status>) -> Result<Status> {
        if let Some(table) = &self.table {
            self.output.put(table.ending());
        }
        self.output.close_after(status, self.written > 0)
    }
}
