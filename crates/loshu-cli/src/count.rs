//! The `count` command.

use loshu::{Count, Counts, Format, Natural, Result, Symmetry};

use crate::arguments;
use crate::output::Output;
use crate::solve::note_doubts;
use crate::watch::Watch;
use crate::{Status, input};

pub const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Jsonl, Format::Csv];

pub fn count(arguments: &arguments::Count) -> Result<Status> {
    let shared = &arguments.shared;
    let mut puzzles = Vec::new();
    for name in &arguments.puzzles {
        let found = input::puzzles(name, &shared.changes)?;
        let is_alone = found.len() == 1;
        puzzles.extend(
            found.into_iter().map(|puzzle| (puzzle.title().filter(|_| !is_alone).unwrap_or(name).to_owned(), puzzle)),
        );
    }
    let mut output = Output::open(&shared.destination, FORMATS, "a count")?;
    let watch = Watch::new(&shared.effort);
    let searches = puzzles.iter().map(|(_, puzzle)| {
        let search =
            arguments.by.iter().fold(watch.search_up_to(puzzle, &arguments.sameness), |search, by| search.by(by));
        search.validate().map(|()| search)
    });
    let mut rows = Vec::new();
    for (search, (name, _)) in searches.collect::<Result<Vec<_>>>()?.iter().zip(&puzzles) {
        rows.push((name.clone(), search.counts()?));
    }
    watch.hide();
    if let ([(_, puzzle)], Some(Count::Exact(count))) = (&puzzles[..], rows[0].1.up_to(Symmetry::None))
        && *count == Natural::default()
    {
        note_doubts(puzzle);
    }
    print(&mut output, &rows);
    output.close().map(|()| {
        if rows.iter().all(|(_, counts)| counts.is_complete()) { Status::Answered } else { Status::stopped() }
    })
}

pub fn print(output: &mut Output, rows: &[(String, Counts)]) {
    if output.format == Format::Text && rows.len() > 1 && rows.iter().all(|(_, counts)| counts.rows().is_empty()) {
        output.put(loshu::counts_table(rows));
        return;
    }
    for (index, (_, counts)) in rows.iter().enumerate() {
        match output.format {
            Format::Csv => output.put(counts.to_csv(index == 0)),
            Format::Text if index > 0 => output.put("\n") && output.answer(counts),
            _ => output.answer(counts),
        };
    }
}
