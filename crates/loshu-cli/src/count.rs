//! The `count` command.

use loshu::{Count, Counts, Error, Format, Natural, Result, Search, Symmetry};

use crate::arguments;
use crate::output::Output;
use crate::solve::note_doubts;
use crate::watch::Watch;
use crate::{Status, input, long};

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
    let watch = Watch::new(&shared.effort);
    let searches = puzzles.iter().map(|(_, puzzle)| {
        let search =
            arguments.by.iter().fold(watch.search_up_to(puzzle, &arguments.sameness), |search, by| search.by(by));
        search.validate().map(|()| search)
    });
    let searches = searches.collect::<Result<Vec<_>>>()?;
    match (arguments.checkpoint.is_some() || arguments.shard.is_some(), &searches[..]) {
        _ if arguments.estimate => return estimate(arguments, &searches, &watch),
        (true, [search]) => return long::count(arguments, search, &watch),
        (true, _) => {
            return Err(Error::new(format!(
                "a checkpoint or a shard is of one puzzle, and here are {}",
                searches.len()
            ))
            .with_help("count them one by one"));
        }
        (false, _) => {}
    }
    let mut output = Output::open(&shared.destination, FORMATS, "a count")?;
    let mut rows = Vec::new();
    for (search, (name, _)) in searches.iter().zip(&puzzles) {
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

fn estimate(arguments: &arguments::Count, searches: &[Search], watch: &Watch) -> Result<Status> {
    let mut output = Output::open(&arguments.shared.destination, &FORMATS[..3], "an estimate")?;
    let estimates = searches.iter().map(|search| search.estimate(arguments.seed.unwrap_or(0), || watch.elapsed()));
    let estimates = estimates.collect::<Result<Vec<_>>>()?;
    watch.hide();
    for (index, estimate) in estimates.iter().enumerate() {
        output.put(if index > 0 && output.format == Format::Text { "\n" } else { "" });
        output.answer(estimate);
    }
    output.close().map(|()| Status::Answered)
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
