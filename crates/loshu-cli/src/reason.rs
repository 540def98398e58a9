//! The `explain` and `hint` commands.

use loshu::{Answer, Format, Result, Search};

use crate::arguments::{Explain, Hint, One};
use crate::output::Output;
use crate::solve::note_doubts;
use crate::watch::Watch;
use crate::{Status, input};

fn answer<A: Answer>(
    one: &One,
    what: &str,
    ask: impl Fn(Search) -> Result<A>,
    has_none: fn(&A) -> bool,
) -> Result<Status> {
    let puzzle = input::puzzle(&one.puzzle, &one.shared.changes)?;
    let mut output = Output::open(&one.shared.destination, &[Format::Text, Format::Json], what)?;
    let answer = ask(Watch::new(&one.shared.effort).search(&puzzle))?;
    output.answer(&answer);
    output.close()?;
    if has_none(&answer) {
        note_doubts(&puzzle);
        return Ok(Status::No);
    }
    Ok(Status::Answered)
}

pub fn explain(arguments: &Explain) -> Result<Status> {
    let ask = |search: Search| search.explain(arguments.funnel.as_deref());
    answer(&arguments.one, "an explanation", ask, |explanation| explanation.is_solvable() == Some(false))
}

pub fn hint(arguments: &Hint) -> Result<Status> {
    let ask = |search: Search| if arguments.all { search.walk_through() } else { search.hint() };
    answer(&arguments.one, "a hint", ask, loshu::Hints::is_wrong)
}
