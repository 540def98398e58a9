//! Turns the written parts of a puzzle into a valid one, or says which part is at fault.

use itertools::Itertools;

use super::builder::{DefaultPool, Placement, PuzzleBuilder};
use super::geometry::Point;
use super::names::{Names, natural_key};
use super::{CellId, Goal, Layout, Line, Linear, Puzzle, Relation, Rule, Text, Values, expression, layout, straight};
use crate::error::{Error, Result, printable, quoted, suggestion};
use crate::limits::{self, MAX_BITS, MAX_TERMS, MAX_VALUE};
use crate::number::{Number, grouped};

pub(super) fn puzzle(written: PuzzleBuilder) -> Result<Puzzle> {
    let mut names = Names::default();
    for name in written.cells.iter().flat_map(Text::words) {
        if names.find(&name).is_some() {
            return Err(name.error(format!("cell {} is listed twice", quoted(&name))).with_help("remove one"));
        }
        names.mention(&name)?;
    }
    names.closed = written.cells.is_some();
    let mut puzzle = figure(&written, &mut names)?;
    for (name, values) in &written.given {
        let values_read = Values::parse(values)?;
        puzzle.given[names.known(name)?.index()] = (!values_read.any).then_some(values_read);
    }
    for group in &written.distinct {
        if group.is("lines") && names.find(group.trim()).is_none() {
            puzzle.distinct.extend(puzzle.lines.iter().map(|line| line.cells.cells().unique().collect()));
        } else {
            puzzle
                .distinct
                .push(group.words().map(|name| names.known(&name)).process_results(|cells| cells.unique().collect())?);
        }
    }
    names.refuse_slips_of_case()?;
    if !names.closed {
        sort_cells(&mut puzzle);
    }
    set_goal(&mut puzzle, &written)?;
    set_operation(&mut puzzle, &written)?;
    set_pool(&mut puzzle, &written)?;
    check_sizes(&puzzle, &written)?;
    let numbers = written.values.iter().chain(written.given.iter().map(|(_, values)| values)).flatten();
    puzzle.reading.decimals = numbers.into_iter().any(|text| text.replace("..", "").contains('.'));
    Ok(puzzle)
}

fn blame(place: Option<&Text>, error: Error) -> Error {
    place.map_or(error.clone(), |place| place.blame(error))
}

fn first(texts: &Option<Vec<Text>>) -> Option<&Text> {
    texts.as_ref()?.first()
}

/// The cells, lines, rules and layout, with cells numbered as they were met.
fn figure(written: &PuzzleBuilder, names: &mut Names) -> Result<Puzzle> {
    let straight = written.lines.iter().find(|line| line.is("straight"));
    let (mut lines, mut rules) = (Vec::new(), Vec::new());
    for text in written.lines.iter().filter(|line| !line.is("straight")) {
        let (cells, total) = expression::line(text, &mut |name| names.mention(name))?;
        lines.push(Line { cells, total });
    }
    for text in &written.rules {
        rules.extend(expression::rules(text, &mut |name| names.mention(name))?);
    }
    let layout = written.placement.as_ref().map(|placement| place(placement, names, straight.is_some())).transpose()?;
    if let Some(straight) = straight {
        let no_layout = || straight.error("straight lines need a layout").with_help("add a `picture` or `positions`");
        let runs = straight::runs(layout.as_ref().ok_or_else(no_layout)?);
        if runs.is_empty() {
            return Err(straight
                .error("no three cells of the layout stand in a straight run")
                .with_help("list the `lines`"));
        }
        lines.extend(runs.into_iter().map(|run| Line { cells: Linear::total_of(run), total: None }));
    }
    if names.first_mentions.is_empty() || (lines.is_empty() && rules.is_empty()) {
        let error = Error::new("the puzzle is empty: it has no `lines` and no `rules` about cells");
        return Err(blame(written.origin.as_ref(), error.with_help("start with `lines = [\"A B C\", \"C D E\"]`")));
    }
    let mut reading = written.reading.clone();
    reading.inferred |= straight.is_some();
    Ok(Puzzle {
        title: written.title.as_deref().map(|title| printable(title.trim())).filter(|title| !title.is_empty()),
        cells: names.first_mentions.iter().map(|name| name.to_string()).collect(),
        pool: Values::default(),
        repeats: written.repeats.unwrap_or(false),
        lines,
        goal: Goal::Equal(Values::any()),
        product: false,
        rules,
        distinct: Vec::new(),
        given: vec![None; names.first_mentions.len()],
        layout,
        reading,
    })
}

fn place(placement: &Placement, names: &mut Names, names_are_new: bool) -> Result<Layout> {
    let (spots, picture, within): (Vec<(Text, Point)>, _, _) = match placement {
        Placement::Picture(text) => {
            let spots = layout::named_spots(text).take(limits::MAX_CELLS + 1).map(|spot| (spot.word, spot.point));
            (spots.collect(), Some(layout::tidy_picture(text)), "the picture")
        }
        Placement::Positions(positions) => (positions.clone(), None, "`positions`"),
    };
    if names_are_new {
        spots.iter().try_for_each(|(name, _)| names.mention(name).map(drop))?;
    }
    let mut points = vec![None; names.first_mentions.len()];
    let mut strangers = Vec::new();
    let mut taken = std::collections::HashSet::new();
    for (name, point) in &spots {
        let Ok(cell) = names.find(name).ok_or(()).and_then(|_| names.known(name).map_err(drop)) else {
            strangers.push(name);
            continue;
        };
        if points[cell.index()].replace(*point).is_some() {
            return Err(name.error(format!("cell {} stands twice in {within}", quoted(name))).with_help("rename one"));
        }
        if !point.iter().all(|x| x.abs() <= MAX_VALUE as f64) || !taken.insert(point.map(|x| (x + 0.0).to_bits())) {
            let error = name.error(format!("cell {} has no place of its own", quoted(name)));
            return Err(error.with_help("give every cell a different position, within 10^15 of the origin"));
        }
    }
    let missing = points.iter().position(Option::is_none).map(|index| &names.first_mentions[index]);
    match (strangers.first(), missing) {
        (Some(name), missing) => Err(name
            .error(format!("cell {} is in {within} but on no line", quoted(name)))
            .with_help(missing.map_or("put it on a line, or list it under `cells`".to_owned(), |missing| {
                format!("{0} is on a line but not in {within}; did you mean {0}?", quoted(missing))
            }))),
        (None, Some(name)) => Err(name
            .error(format!("cell {} is not in {within}", quoted(name)))
            .with_help("a layout must place every cell")),
        (None, None) => Ok(Layout { points: points.into_iter().flatten().collect(), picture }),
    }
}

/// Renumbers the cells in the natural order of their names.
fn sort_cells(puzzle: &mut Puzzle) {
    let order = (0..puzzle.cells.len()).sorted_by_cached_key(|&old| natural_key(&puzzle.cells[old])).collect_vec();
    let mut new = vec![CellId::new(0); order.len()];
    order.iter().enumerate().for_each(|(place, &old)| new[old] = CellId::new(place));
    let sides = puzzle.rules.iter_mut().flat_map(|rule| [&mut rule.left, &mut rule.right]);
    let terms = puzzle.lines.iter_mut().map(|line| &mut line.cells).chain(sides).flat_map(|linear| &mut linear.terms);
    for cell in terms.map(|(cell, _)| cell).chain(puzzle.distinct.iter_mut().flatten()) {
        *cell = new[cell.index()];
    }
    puzzle.cells = order.iter().map(|&old| std::mem::take(&mut puzzle.cells[old])).collect();
    puzzle.given = order.iter().map(|&old| puzzle.given[old].take()).collect();
    if let Some(layout) = &mut puzzle.layout {
        layout.points = order.iter().map(|&old| layout.points[old]).collect();
    }
}

fn set_goal(puzzle: &mut Puzzle, written: &PuzzleBuilder) -> Result<()> {
    puzzle.goal = match written.sum.as_deref() {
        None => Goal::Equal(Values::any()),
        Some([word]) if word.is("distinct") => Goal::Distinct,
        Some([word]) if word.is("consecutive") => Goal::Consecutive,
        Some([word]) if word.trim().chars().all(char::is_alphabetic) && !word.is("any") => {
            let help = suggestion(word, &["any", "distinct", "consecutive", "a number", "a range"]);
            return Err(word.error(format!("{} is no sum", quoted(word))).with_help(help));
        }
        Some(sums) => Goal::Equal(Values::parse(sums)?),
    };
    let has_lines = puzzle.common_lines().next().is_some();
    let in_rules = puzzle.rules.iter().filter(|rule| rule.mentions_sum()).map(|rule| rule.relation).collect_vec();
    let first_use = written.rules.iter().find(|rule| rule.to_lowercase().contains("sum"));
    let (place, message, help) = match &puzzle.goal {
        Goal::Distinct | Goal::Consecutive if !in_rules.is_empty() => {
            (first_use, "a rule speaks of `sum`, but the lines have different totals", "name the cells in its place")
        }
        Goal::Equal(sums)
            if !has_lines && sums.only().is_none() && !in_rules.is_empty() && !in_rules.contains(&Relation::Equal) =>
        {
            (first_use, "nothing says what `sum` is", "add `lines`, a rule such as `A + B = sum`, or state the `sum`")
        }
        goal if !has_lines && in_rules.is_empty() && *goal != Goal::Equal(Values::any()) => (
            first(&written.sum),
            "a sum is stated, but no line has the common total",
            "leave the sum out, or add a line without a total of its own",
        ),
        _ => return Ok(()),
    };
    Err(blame(place, Error::new(message).with_help(help)))
}

fn set_operation(puzzle: &mut Puzzle, written: &PuzzleBuilder) -> Result<()> {
    let Some(operation) = written.operation.as_ref().filter(|operation| !operation.is("sum")) else { return Ok(()) };
    if !operation.is("product") {
        let error = operation.error(format!("there is no operation {}", quoted(operation)));
        return Err(error.with_help(suggestion(operation, &["sum", "product"])));
    }
    puzzle.product = true;
    let is_exponent = |(_, weight): &(CellId, Number)| matches!(weight.to_i64(), Some(1..=64));
    match puzzle.lines.iter().position(|line| !line.cells.terms.iter().all(is_exponent)) {
        None => Ok(()),
        Some(index) => {
            let error = Error::new("in a product a weight is an exponent, so it must be a whole number from 1 to 64");
            Err(blame(written.lines.get(index), error))
        }
    }
}

fn set_pool(puzzle: &mut Puzzle, written: &PuzzleBuilder) -> Result<()> {
    let cells = puzzle.cells.len();
    puzzle.pool = written.values.as_deref().map_or_else(|| Ok(Values::one_to(cells)), Values::parse)?;
    if let (None, DefaultPool::Guess { forced_sum, totals_fit }) = (&written.values, &written.default_pool) {
        let sum_fits = puzzle.sums().zip(forced_sum.as_ref()).is_none_or(|(sums, forced)| sums.contains(forced));
        guess_pool(puzzle, sum_fits && *totals_fit, written.repeats);
    }
    let needed = if puzzle.repeats { 1 } else { cells };
    let Some(size) = puzzle.pool.size().filter(|size| *size < Number::whole(needed)) else { return Ok(()) };
    let lone = puzzle.common_lines().find(|line| line.terms.len() == 1).map(|line| puzzle.name(line.terms[0].0));
    let help = match lone {
        Some(name) => format!("`{name}` counts as a cell; if it names the common total, write `sum` in its place"),
        None => "add values, or allow repeats".to_owned(),
    };
    let error = Error::new(format!("the pool has {} values, too few for {} cells", grouped(size), grouped(cells)));
    Err(blame(first(&written.values), error.with_help(help)))
}

fn guess_pool(puzzle: &mut Puzzle, sum_fits: bool, repeats: Option<bool>) {
    let usual = format!("1..{}", puzzle.cells.len());
    let givens = puzzle.cell_ids().filter_map(|cell| puzzle.given_value(cell)).collect_vec();

    if sum_fits && givens.iter().all_unique() && givens.iter().all(|value| puzzle.pool.contains(value)) {
        puzzle.reading.notes.push(format!("No values were named, so the usual {usual} is assumed."));
        puzzle.reading.doubts.push(format!("if the values need not be {usual}, add `--values any`"));
    } else {
        let misfit = if sum_fits { "the numbers given do" } else { "the totals do" };
        puzzle
            .reading
            .notes
            .push(format!("No values were named and {misfit} not fit {usual}, so any numbers will do."));
        puzzle.pool = Values::any();
        puzzle.repeats = repeats.unwrap_or(true);
    }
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
    let sides = puzzle.rules.iter().flat_map(|Rule { left, right, .. }| [left, right]);
    let expressions = puzzle.lines.iter().map(|line| &line.cells).chain(sides);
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
