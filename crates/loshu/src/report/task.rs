//! What a puzzle asks, in words: for the heading of an answer, and for someone who sees only a drawing.

use itertools::{Itertools, chain};

use super::words::{abridged, capitalised, listed};
use crate::analysis::Analysis;
use crate::draw::draws_as_graph;
use crate::draw::scene::{Scene, TotalsAt};
use crate::formats::wording;
use crate::number::Number;
use crate::puzzle::groups::Groups;
use crate::puzzle::groups::words::GroupWord;
use crate::puzzle::verify::fault_of_full_figure;
use crate::puzzle::{CellId, Goal, Operation, Puzzle, Sequence, Values, as_written};

const CAGES: &str = "the numbers in every cage make its clue by the operation shown, with the larger first for − and ÷";
const SIGNS: &str = "every sign between two cells points to the smaller number";
/// A pool with steps is written out on a sheet, up to so many values.
const MOST_LISTED: usize = 25;

/// "a prime", "7" or "one of 3..5".
pub(super) fn one_of(puzzle: &Puzzle, set: &Values) -> String {
    let spelled = puzzle.spell_values(set);
    match Sequence::ALL.into_iter().find(|sequence| sequence.word() == spelled) {
        Some(Sequence::Integers) => "a whole number".to_owned(),
        Some(Sequence::Odd) => "an odd number".to_owned(),
        Some(Sequence::Even) => "an even number".to_owned(),
        Some(Sequence::Primes) => "a prime".to_owned(),
        Some(Sequence::Squares) => "a square".to_owned(),
        Some(Sequence::Cubes) => "a cube".to_owned(),
        Some(Sequence::Triangular) => "a triangular number".to_owned(),
        _ if set.any => "any number".to_owned(),
        _ if set.only().is_some() => spelled,
        _ if set.is_empty() => "one of no numbers at all".to_owned(),
        _ if spelled.starts_with("multiples of") && !spelled.contains(',') => {
            spelled.replace("multiples", "a multiple")
        }
        _ => match spelled.strip_suffix("..").filter(|first| !first.contains(',')) {
            Some(first) => format!("a whole number from {first} up"),
            None => format!("one of {}", abridged(spelled)),
        },
    }
}

fn powers_called(power: u32) -> String {
    match power {
        1 => "numbers".to_owned(),
        2 => "squares".to_owned(),
        3 => "cubes".to_owned(),
        _ => {
            let endings = ["th", "st", "nd", "rd"];
            let ending = endings.get(power as usize % 10).filter(|_| power / 10 != 1).unwrap_or(&endings[0]);
            format!("{power}{ending} powers")
        }
    }
}

/// What is said of a line before its total, as in "adds up to".
fn verb(puzzle: &Puzzle) -> String {
    match puzzle.operation {
        Operation::Sum if puzzle.powers[0] > 1 => format!("has {} that add up to", powers_called(puzzle.powers[0])),
        Operation::Sum => wording::ADDS.to_owned(),
        Operation::Product => wording::MULTIPLIES.to_owned(),
        Operation::Difference => wording::DIFFERS.to_owned(),
    }
}

/// What is asked of the lines beside their goal. `line` is what a line is called.
fn further_clauses(puzzle: &Puzzle, line: &str) -> impl Iterator<Item = String> + use<> {
    let totals =
        puzzle.totals.as_ref().map(|totals| format!("each {line} {} {}", verb(puzzle), one_of(puzzle, totals)));
    let powers = listed(puzzle.powers[1..].iter().map(|&power| format!("their {}", powers_called(power))), "and");
    let powers = (!powers.is_empty()).then(|| format!("the lines also agree in the totals of {powers}"));
    chain!(totals, powers)
}

/// The sentences about the lines that the heading of an answer needs. A plain common sum goes without saying.
pub(super) fn in_heading(analysis: &Analysis) -> Vec<String> {
    let puzzle = &analysis.puzzle;
    let (word, is_raised) = (puzzle.total_word(), puzzle.powers[0] > 1);
    let of = if is_raised { format!(" of the {}", powers_called(puzzle.powers[0])) } else { String::new() };
    let is_on_grid =
        |sum: &Number| sum.is_whole() || !puzzle.pool.is_finite() || !puzzle.pool.written().all(Number::is_whole);
    // A wrong number in a full figure forces a sum that nobody meant.
    let forced = analysis.known_forced_sum().filter(|_| fault_of_full_figure(puzzle).is_none());
    let goal = match (&puzzle.goal, puzzle.sums().filter(|sums| !sums.any), forced) {
        (Goal::Free, ..) => None,
        (Goal::Distinct, ..) => Some(format!("The lines' {word}s{of} must all differ.")),
        (Goal::Consecutive, ..) => Some(format!("The lines' {word}s{of} must form a run of whole numbers.")),
        (_, Some(sums), _) if sums.only().is_some() => Some(format!("The {word}{of} is {}.", one_of(puzzle, sums))),
        (_, Some(sums), forced) if forced.is_none_or(|sum| !sums.contains(sum)) => {
            Some(format!("All lines share one {word}{of}, which is {}.", one_of(puzzle, sums)))
        }
        (_, _, Some(sum)) if is_on_grid(sum) => Some(format!("The {word} can only be {}.", puzzle.spell(sum))),
        (_, _, Some(sum)) => Some(format!("The {word} would have to be {sum}.")),
        _ if puzzle.common_lines().next().is_some() && (!puzzle.adds() || puzzle.totals.is_some()) => {
            Some(format!("The lines' {word}s{of} must be equal."))
        }
        _ if !puzzle.lines.is_empty() && !puzzle.adds() => Some(format!("Each total is a {word}{of}.")),
        _ => None,
    };
    let line = puzzle.reading.line_word.as_deref().unwrap_or("line");
    let lines = (puzzle.reading.names_lines && puzzle.totals.is_none()).then(|| format!("Each {line} is a line."));
    let differing = puzzle.reading.distinct_word.as_ref().map(|group| format!("No value stands twice in one {group}."));
    let further = further_clauses(puzzle, line).map(|clause| capitalised(&clause) + ".");
    let task = puzzle.reading.task.as_ref().map(|task| match puzzle.reading.usual {
        Some(_) => capitalised(&task.words) + ".",
        None => format!("The rules say that {}.", task.words),
    });
    chain!(lines, goal, further, task, differing).collect()
}

fn pool_to_fill_in(puzzle: &Puzzle) -> String {
    let spelled = puzzle.spell_values(&puzzle.pool);
    let item = |item: &str| match item.split_once("..") {
        Some((first, rest)) if rest.contains(" x") => format!("{first} to {} times", rest.replace(" x", " listed ")),
        Some((first, rest)) if rest.is_empty() || rest.starts_with(' ') => format!("{first} and up{rest}"),
        Some((first, last)) => format!("{first} to {last}"),
        None => item.to_owned(),
    };
    let stepped = puzzle.pool.list(MOST_LISTED).filter(|_| spelled.contains("step"));
    let spelled = stepped.map_or(spelled, |values| values.iter().map(|value| puzzle.spell(value)).join(", "));
    let values = match &*spelled {
        "any" => wording::ANY_NUMBERS.to_owned(),
        "odd" | "even" | "triangular" => format!("{spelled} numbers"),
        "integers" | "primes" | "squares" | "cubes" => spelled.clone(),
        _ => format!("the numbers {}", spelled.split(", ").map(item).join(", ")),
    };
    let usage = match (puzzle.repeats, puzzle.uses_whole_pool(), puzzle.values_differ()) {
        (true, ..) => wording::FREELY,
        (_, true, true) => wording::EACH_ONCE,
        (_, false, true) => wording::NONE_TWICE,
        (.., false) => wording::AS_LISTED,
    };
    format!("{values}, {usage}")
}

/// The task, for someone who sees only the drawing.
pub(super) struct Instruction {
    /// The numbers to fill in, and what must then hold.
    pub pool: String,
    pub clauses: Vec<String>,
    /// A further clause on numbers that must differ.
    pub differing: Option<String>,
    /// What the drawing cannot show.
    pub by_name: Vec<String>,
    pub ending: String,
}

impl Instruction {
    /// `sum` words the common total.
    pub fn of(puzzle: &Puzzle, scene: &Scene, sum: Option<String>) -> Self {
        let (mut clauses, group) = clauses(puzzle, scene, sum);
        let differing = distinct_word(puzzle).map(|words| words.replace("line", &group));
        let mut differing = differing.or(lines_differ(puzzle).then_some(group));
        if clauses.is_empty() {
            clauses.extend(differing.take().map(|group| format!("no number stands twice in one {group}")));
        }
        let differing = differing.map(|group| format!("no number twice in one {group}"));
        Self {
            pool: pool_to_fill_in(puzzle),
            clauses,
            differing,
            by_name: by_name(puzzle, scene),
            ending: String::new(),
        }
    }

    fn worded(&self, extras: &[String]) -> String {
        let extras = chain!(extras, &self.differing).join("; ");
        let Self { pool, clauses, ending, .. } = self;
        match (clauses.join(", and ").as_str(), extras.as_str()) {
            ("", "") => format!("Fill in {pool}.{ending}"),
            ("", extras) => format!("Fill in {pool}, so that these hold: {extras}.{ending}"),
            (clauses, "") => format!("Fill in {pool}, so that {clauses}.{ending}"),
            (clauses, extras) => format!("Fill in {pool}, so that {clauses}. Also: {extras}.{ending}"),
        }
    }

    /// All of it in one paragraph.
    pub fn whole(&self) -> String {
        self.worded(&self.by_name)
    }

    /// The part that stands above a figure, which has the rest under it.
    pub fn above_figure(&self) -> String {
        self.worded(&[])
    }
}

/// What the lines and the drawn rules ask, and one word for all the lines.
fn clauses(puzzle: &Puzzle, scene: &Scene, sum: Option<String>) -> (Vec<String>, String) {
    let named = Some(listed(scene.line_names.iter().map(|name| &name.1), "and")).filter(|names| !names.is_empty());
    let lines = puzzle.reading.line_word.clone().or(named).unwrap_or("line".to_owned());
    let (verb, common) = (verb(puzzle), puzzle.common_lines().count());
    let total = if puzzle.operation == Operation::Difference { "amount" } else { "total" };
    // A row of a crossword holds several runs, each with its total before it, and a number may stand in each.
    let (place, group) = match scene.totals.iter().map(|total| total.place).all_equal_value() {
        _ if !scene.blocks.is_empty() => ("at its start", "run"),
        Ok(TotalsAt::Corner) => ("in its corner", "cage"),
        Ok(TotalsAt::Centre) => ("in the middle of it", "block"),
        Ok(TotalsAt::End) | Err(None) => (wording::AT_ITS_END, "line"),
        Err(Some(_)) => ("that goes with it", "line"),
    };
    let own = match scene.drawn_totals.len() {
        _ if scene.has_operations && scene.totals.iter().all(|total| total.place == TotalsAt::Corner) => None,
        0 => None,
        drawn if drawn == puzzle.lines.len() && !scene.has_free_runs => {
            Some(format!("every {lines} {verb} the number {place}"))
        }
        _ => Some(format!("every {group} with a number {place} {verb} that number")),
    };
    let each = if common < puzzle.lines.len() {
        format!("every {lines} that has no total of its own")
    } else {
        format!("every {lines}")
    };
    let goal = match (&puzzle.goal, sum) {
        _ if common == 0 => None,
        (Goal::Free, _) => None,
        (Goal::Distinct, _) => Some(format!("{each} {verb} a different {total}")),
        (Goal::Consecutive, _) => Some(format!("the {}s of {each} form a run of whole numbers", puzzle.total_word())),
        (Goal::Equal(_), Some(sum)) => Some(format!("{each} {verb} {sum}")),
        (Goal::Equal(sums), None) if sums.any => Some(format!("{each} {verb} the same {total}")),
        (Goal::Equal(sums), None) => Some(format!("{each} {verb} the same {total}, which is {}", one_of(puzzle, sums))),
    };
    let task = puzzle.reading.task.as_ref().map(|task| task.words.clone());
    let cages = scene.has_operations.then(|| CAGES.to_owned());
    let signs = (!scene.signs.is_empty()).then(|| SIGNS.to_owned());
    let is_uniform = scene.totals.iter().map(|total| total.place).all_equal();
    let group = match scene.drawn_totals.len() {
        _ if common == puzzle.lines.len() => "line".to_owned(),
        drawn if drawn < puzzle.lines.len() || !is_uniform => puzzle.total_word().to_owned(),
        _ if scene.has_free_runs => format!("{group} that has a total"),
        _ => group.to_owned(),
    };
    (chain!(own, goal, further_clauses(puzzle, &lines), task, cages, signs).collect(), group)
}

/// What the groups that must differ are called, if they are families. Rows and columns that were listed are too.
fn distinct_word(puzzle: &Puzzle) -> Option<String> {
    let are_rows_and_columns = || {
        let families = [GroupWord::Rows, GroupWord::Columns].map(|word| Groups::of(puzzle).family(word, None).ok());
        let sorted = |group: &Vec<CellId>| group.iter().copied().sorted().collect_vec();
        let all = families.iter().flatten().flatten().map(sorted).sorted().collect_vec();
        all.iter().map(Vec::len).sum::<usize>() == 2 * puzzle.cells.len()
            && puzzle.distinct.iter().map(sorted).sorted().eq(all)
    };
    let is_listed = !puzzle.distinct.is_empty() && !lines_differ(puzzle);
    puzzle
        .reading
        .distinct_word
        .clone()
        .or_else(|| (is_listed && are_rows_and_columns()).then(|| "row or column".to_owned()))
}

/// Whether the groups of cells that must differ are just the lines.
fn lines_differ(puzzle: &Puzzle) -> bool {
    let lines = puzzle.lines.iter().map(|line| line.cells.cells().collect_vec());
    !puzzle.distinct.is_empty() && puzzle.distinct.iter().cloned().eq(lines)
}

/// What a drawing cannot show, so that the instruction must speak of cells by their names.
pub(super) fn by_name(puzzle: &Puzzle, scene: &Scene) -> Vec<String> {
    let mut extras = Vec::new();
    let lists_lines = puzzle.layout.is_none() && !puzzle.lines.is_empty() && !draws_as_graph(puzzle);
    if lists_lines {
        let lines = listed(puzzle.lines.iter().map(|line| puzzle.spell_line(line)), "and");
        extras.push(format!("the lines are {lines}"));
    }
    for (at, line) in puzzle.lines.iter().enumerate() {
        match puzzle.spell_own_total(line).filter(|_| !lists_lines && !scene.drawn_totals.contains(&at)) {
            Some(total) => extras.push(format!("{} makes {total}", puzzle.spell_total(&line.cells))),
            None if line.is_unweighted() => {}
            None => extras.push(format!("one line counts as {}", puzzle.spell_total(&line.cells))),
        }
    }
    extras.extend(puzzle.lets.iter().map(|named| format!("{} stands for {}", named.name, named.written)));
    let worded = puzzle.reading.task.as_ref().map_or(0, |task| task.rules);
    let mut first = worded;
    for together in as_written(puzzle.rules.get(worded..).unwrap_or_default()) {
        if !(first..first + together.len()).all(|rule| scene.drawn_rules.contains(&rule)) {
            extras.extend(puzzle.spell_rules(together));
        }
        first += together.len();
    }
    for (cell, given) in puzzle.cells.iter().zip(&puzzle.given) {
        if let Some(choices) = given.as_ref().filter(|given| given.only().is_none()) {
            extras.push(format!("{cell} is {}", one_of(puzzle, choices)));
        }
    }
    let groups = if lines_differ(puzzle) || distinct_word(puzzle).is_some() { &[] } else { &puzzle.distinct[..] };
    extras.extend(groups.iter().map(|group| format!("{} all differ", puzzle.spell_cells(group.iter().copied()))));
    extras
}
