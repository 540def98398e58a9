//! Turns the written parts of a puzzle into a valid one, or says which part is at fault.

// Each module uses only those above it.
mod entries;

mod figure;

use itertools::Itertools;

use super::builder::{Combined, DefaultPool, Original, PuzzleBuilder, Task};
use super::condition::Written;
use super::lexicon::Listed;
use super::parser::as_exponent;
use super::syntax::Syntax;
use super::text::{blame, first};
use super::{Condition, Expression, Goal, Lexicon, Line, Operation, Puzzle, Rule, Text, Values, expand};
use crate::advice::Advice;
use crate::error::{Error, Result, quoted, suggestion};
use crate::limits::{self, MAX_BITS, MAX_EXPONENT, MAX_TERMS, MAX_VALUE};
use crate::number::Number;
use figure::Figure;

impl PuzzleBuilder {
    /// Checks everything and makes the puzzle.
    pub fn build(mut self) -> Result<Puzzle> {
        write_combined_cells(&mut self)?;
        let Figure { mut puzzle, mut names, lines, distinct, rules } = Figure::of(&self)?;
        if puzzle.reading.graph.is_some() {
            work_out_sets(&mut self, &puzzle)?;
        }
        let is_let = |name: &Text| self.lets.iter().any(|(own, _)| **own == **name);
        let mut listed = Listed::default();
        for (name, values) in self.given.iter().filter(|(name, _)| !is_let(name)) {
            let values_read = Values::parse(values)?;
            listed.add(&values_read, 1).map_err(|error| blame(values.first(), error))?;
            puzzle.given[names.known(name)?.index()] = (!values_read.any).then_some(values_read);
        }
        let mut places_of_lines = Vec::new();
        for entries in lines {
            places_of_lines = entries::set_lines(&mut puzzle, entries)?;
        }
        entries::set_distinct(&mut puzzle, &distinct, &mut names)?;
        if puzzle.cells.is_empty() {
            return Err(figure::empty(&self));
        }
        names.refuse_slips_of_case()?;
        if !names.closed {
            figure::sort_cells(&mut puzzle);
        }
        set_operation(&mut puzzle, &self, &places_of_lines)?;
        if let Some(why) = self.why_only_sums.filter(|_| !puzzle.adds() || puzzle.powers.len() > 1) {
            return Err(blame(self.operation.as_ref().or(first(&self.powers)), Error::new(why)));
        }
        set_rules(&mut puzzle, &self, &rules)?;
        set_goal(&mut puzzle, &self)?;
        check_powers(&puzzle, &self)?;
        super::pool::set_pool(&mut puzzle, &self)?;
        check_sizes(&puzzle, &self)?;
        let numbers = self.values.iter().chain(self.given.iter().map(|(_, values)| values)).flatten();
        puzzle.reading.decimals =
            numbers.into_iter().any(|text| text.replace("...", "").replace("..", "").contains('.'));
        puzzle.reading.plain_doubts = puzzle.reading.doubts.iter().map(Advice::plain).collect();
        if puzzle.reading.is_pool_guessed || self.rereading.is_some() {
            puzzle.reading.original = Some(Original(self.into()));
        }
        Ok(puzzle)
    }
}

/// Says by the first rules how cells are made of others, now that the operation is known.
fn write_combined_cells(written: &mut PuzzleBuilder) -> Result<()> {
    let Some(Combined { cells, words }) = written.combined.take() else { return Ok(()) };
    let operation = written.operation.as_ref().map_or(Ok(Operation::Sum), Operation::named)?;
    written.reading.usual.take_if(|_| operation != Operation::Sum);
    // The operation is then that of no line.
    written.operation.take_if(|_| written.lines.is_empty());
    let rules = cells.iter().map(|[made, left, right]| Text::new("rule", operation.rule(made, left, right)));
    written.rules.splice(..0, rules);
    written.reading.task = Some(Task { words: words.replace("{}", operation.name()), rules: cells.len() });
    // Only sums can be solved among all numbers.
    written.default_pool =
        if operation == Operation::Sum { DefaultPool::AnyNumbers } else { DefaultPool::WholeNumbers };
    Ok(())
}

/// Puts numbers for a graph's `n` and `m` in every set.
fn work_out_sets(written: &mut PuzzleBuilder, puzzle: &Puzzle) -> Result<()> {
    let mut lexicon = Lexicon::of(puzzle);
    let keys = [&mut written.values, &mut written.sum, &mut written.totals].into_iter().flatten();
    for texts in keys.chain(written.given.iter_mut().map(|(_, values)| values)) {
        *texts = texts.iter().map(|text| expand::items_of_set(text, &mut lexicon)).flatten_ok().try_collect()?;
    }
    Ok(())
}

fn set_rules(puzzle: &mut Puzzle, written: &PuzzleBuilder, syntaxes: &[Syntax]) -> Result<()> {
    let mut lexicon = Lexicon::of(puzzle);
    let (lets, mut rules, mut groups) = (lexicon.define(&written.lets, expand::named)?, Vec::new(), Vec::new());
    let (in_task, mut worded) = (puzzle.reading.task.as_ref().map_or(0, |task| task.rules), 0);
    for (index, syntax) in syntaxes.iter().enumerate() {
        let own = expand::rules(syntax, &mut lexicon)?;
        // Deductions know more of a group than of a rule that says the same.
        let as_group = |rule: &Rule| match &rule.condition {
            Condition::Different(members) => members
                .iter()
                .map(Expression::as_cell)
                .collect::<Option<Vec<_>>>()
                .filter(|cells| cells.iter().all_unique()),
            _ => None,
        };
        match own.iter().map(as_group).collect::<Option<Vec<_>>>() {
            Some(own) => groups.extend(own),
            None => rules.extend(own),
        }
        worded = if index < in_task { rules.len() } else { worded };
    }
    for named in &lets {
        if let Some((_, values)) = written.given.iter().rfind(|(name, _)| **name == *named.name) {
            let values = Values::parse(values)?;
            let written = Some(Written::alone(format!("{} in {}", named.name, puzzle.spell_values(&values))));
            rules.push(Rule { condition: Condition::In(named.expression.clone(), values), written });
        }
    }
    if let Some(task) = &mut puzzle.reading.task {
        task.rules = worded;
    }
    if !groups.is_empty() {
        (puzzle.reading.distinct_word, puzzle.reading.distinct_as_written) = (None, None);
        puzzle.distinct.extend(groups);
    }
    (puzzle.lets, puzzle.rules) = (lets, rules);
    Ok(())
}

fn set_goal(puzzle: &mut Puzzle, written: &PuzzleBuilder) -> Result<()> {
    puzzle.totals = written.totals.as_deref().map(Values::parse).transpose()?;
    // A graph without edges has no lines, and among many graphs that is no slip.
    let is_edgeless = puzzle.reading.graph.as_ref().is_some_and(|graph| graph.edges.is_empty());
    if is_edgeless && puzzle.lines.is_empty() && !puzzle.rules.iter().any(Rule::mentions_sum) {
        puzzle.totals = None;
        return Ok(());
    }
    if puzzle.totals.is_some() && puzzle.lines.is_empty() {
        return Err(blame(first(&written.totals), Error::new("there are no lines to have `totals`")));
    }
    if let Some(totals) = &puzzle.totals {
        Listed::default().add(totals, puzzle.lines.len()).map_err(|error| blame(first(&written.totals), error))?;
    }
    let rules_have_sum = puzzle.rules.iter().any(Rule::mentions_sum);
    puzzle.goal = match written.sum.as_deref() {
        None if puzzle.totals.is_some() => Goal::Free,
        None => Goal::Equal(Values::any()),
        Some([word]) if word.is("distinct") => Goal::Distinct,
        Some([word]) if word.is("consecutive") => Goal::Consecutive,
        Some(sums @ [word]) if word.trim().chars().all(char::is_alphabetic) && Values::parse(sums).is_err() => {
            let help = suggestion(word, &["any", "distinct", "consecutive", "primes", "a number", "a range"]);
            return Err(word.error(format!("{} is no sum", quoted(word))).with_help(help));
        }
        Some(sums) => Goal::Equal(Values::parse(sums)?),
    };
    let has_lines = puzzle.common_lines().next().is_some();
    let speaks_of_sum = rules_have_sum || puzzle.lets.iter().any(|named| named.expression.mentions_sum());
    let mut uses = written.rules.iter().chain(written.lets.iter().map(|(_, text)| text));
    let first_use = uses.find(|rule| rule.to_lowercase().contains("sum"));
    let (place, message, help) = match &puzzle.goal {
        Goal::Distinct | Goal::Consecutive | Goal::Free if speaks_of_sum => {
            (first_use, "a rule speaks of `sum`, but the lines have different totals", "name the cells in its place")
        }
        Goal::Equal(sums)
            if speaks_of_sum && puzzle.sum_definition().is_none() && !(rules_have_sum && sums.only().is_some()) =>
        {
            (first_use, "nothing says what `sum` is", "add `lines`, a rule such as `A + B = sum`, or state the `sum`")
        }
        Goal::Free => return Ok(()),
        goal if !has_lines && !rules_have_sum && *goal != Goal::Equal(Values::any()) => (
            first(&written.sum),
            "a sum is stated, but no line has the common total",
            if puzzle.reading.summary.is_some() && puzzle.reading.task.is_some() {
                "it was read as a pyramid; leave the sum out, or use <from=picture> if its sides are to have that sum"
            } else {
                "leave the sum out, or add a line without a total of its own"
            },
        ),
        _ => return Ok(()),
    };
    Err(blame(place, Error::new(message).with_advice(help)))
}

fn set_operation(puzzle: &mut Puzzle, written: &PuzzleBuilder, places_of_lines: &[Text]) -> Result<()> {
    if let Some(name) = &written.operation {
        puzzle.operation = Operation::named(name)?;
    }
    for (Line { cells: line, .. }, place) in puzzle.lines.iter().zip(places_of_lines) {
        let fault = match puzzle.operation {
            Operation::Product if !line.terms.iter().all(|(_, weight)| as_exponent(weight).is_some()) => {
                format!("in a product a weight is an exponent, so it must be a whole number from 1 to {MAX_EXPONENT}")
            }
            Operation::Difference if line.terms.len() != 2 => {
                format!("a difference is between two cells, but this line has {}", line.terms.len())
            }
            Operation::Sum | Operation::Product | Operation::Difference => continue,
        };
        return Err(place.error(fault));
    }
    if let Some(texts) = &written.powers {
        let listed = texts.iter().flat_map(Text::words).map(|word| Values::parse(&[word]));
        let powers = listed.map_ok(|own| own.list(MAX_EXPONENT as usize).unwrap_or(vec![Number::ZERO])).flatten_ok();
        let powers: Option<Vec<u32>> = powers.map_ok(|power| as_exponent(&power)).collect::<Result<_>>()?;
        let powers = powers.filter(|powers| !powers.is_empty() && powers.iter().all_unique());
        let error = Error::new(format!("`powers` must be different whole numbers from 1 to {MAX_EXPONENT}"));
        puzzle.powers = powers.ok_or_else(|| blame(texts.first(), error.with_help("write them as in `1, 2`")))?;
    }
    Ok(())
}

/// Refuses powers where they mean nothing.
fn check_powers(puzzle: &Puzzle, written: &PuzzleBuilder) -> Result<()> {
    let fault = if puzzle.powers == [1] {
        return Ok(());
    } else if puzzle.operation != Operation::Sum {
        format!("`powers` are added up, so they do not go with the operation `{}`", puzzle.operation.name())
    } else if puzzle.lines.is_empty() {
        "there are no lines to have `powers`".to_owned()
    } else if puzzle.powers.len() > 1
        && !(matches!(puzzle.goal, Goal::Equal(_)) && puzzle.common_lines().next().is_some())
    {
        "several `powers` are for lines that share a total, and these do not".to_owned()
    } else {
        return Ok(());
    };
    Err(blame(first(&written.powers), Error::new(fault)))
}

/// Whether the numbers stay within the limit when brought to a common denominator.
fn within_limit<'a>(numbers: impl IntoIterator<Item = &'a Number>) -> bool {
    let (mut step, mut largest) = (Number::ONE, Number::ONE);
    for number in numbers {
        step = step.gcd(number);
        largest = largest.max(number.abs());
        if step.bits() > MAX_BITS {
            return false;
        }
    }
    largest / step <= Number::from(MAX_VALUE)
}

fn check_sizes(puzzle: &Puzzle, written: &PuzzleBuilder) -> Result<()> {
    let sides = puzzle.rules.iter().flat_map(|rule| rule.condition.expressions()).flat_map(|side| side.parts());
    let expressions = puzzle.lines.iter().map(|line| &line.cells).chain(sides.map(|part| &part.linear));
    if expressions.clone().map(|linear| linear.terms.len()).sum::<usize>() > MAX_TERMS {
        return Err(blame(written.origin.as_ref(), limits::too_many_terms()));
    }
    let givens = puzzle.given.iter().flatten().flat_map(Values::written);
    let place = if !within_limit(puzzle.pool.written()) {
        first(&written.values)
    } else if !within_limit(givens) {
        let too_large = |values: &&Vec<Text>| Values::parse(values).is_ok_and(|values| !within_limit(values.written()));
        written.given.iter().map(|(_, values)| values).find(too_large).and_then(|values| values.first())
    } else if !expressions.into_iter().all(|linear| within_limit(linear.terms.iter().map(|(_, weight)| weight))) {
        written.origin.as_ref()
    } else {
        return Ok(());
    };
    Err(blame(place, limits::too_large()))
}
