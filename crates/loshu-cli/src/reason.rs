//! The `explain`, `hint` and `grade` commands.

use loshu::front::Question;
use loshu::{Answer, Format, Result, Search};

use crate::arguments::{Explain, Hint, One};
use crate::output::note;
use crate::question::FLAGS;
use crate::solve::note_doubts;
use crate::watch::Watch;
use crate::{Status, input};

fn answer<A: Answer>(
    one: &One,
    question: &Question,
    watch: &Watch,
    what: &str,
    ask: impl Fn(Search) -> Result<A>,
    has_none: fn(&A) -> bool,
) -> Result<Status> {
    let (puzzle, mut output) = input::open(&one.puzzle, question, &one.shared, &[Format::Text, Format::Json], what)?;
    let answer = ask(question.search(&puzzle, watch))?;
    watch.hide();
    output.answer(&answer);
    output.close()?;
    if has_none(&answer) {
        if let Some(otherwise) = question.search(&puzzle, watch).otherwise() {
            note(&format!("note: {}", otherwise.in_words(FLAGS)));
        }
        note_doubts(&puzzle);
        return Ok(Status::No);
    }
    Ok(Status::Answered)
}

pub fn explain(arguments: &Explain, question: &Question, watch: &Watch) -> Result<Status> {
    let ask = |search: Search| search.explain(arguments.funnel.as_deref());
    answer(&arguments.one, question, watch, "an explanation", ask, |explanation| {
        explanation.is_solvable() == Some(false)
    })
}

pub fn hint(arguments: &Hint, question: &Question, watch: &Watch) -> Result<Status> {
    let ask = |search: Search| if arguments.all { search.walk_through() } else { search.hint() };
    answer(&arguments.one, question, watch, "a hint", ask, loshu::Hints::is_wrong)
}

pub fn grade(one: &One, question: &Question, watch: &Watch) -> Result<Status> {
    answer(one, question, watch, "a grade", |search| search.grade(), |grade| grade.solutions().is_empty())
}
