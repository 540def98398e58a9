//! Finds out which cells there are, from every part that names one, and where they stand.

use std::collections::HashSet;

use itertools::Itertools;

use super::entries::{Entry, Sorter};
use crate::error::{Error, Result, nearest, printable, quoted};
use crate::limits;
use crate::puzzle::builder::{Placement, PuzzleBuilder};
use crate::puzzle::geometry::Point;
use crate::puzzle::groups::words::GroupWord;
use crate::puzzle::names::{Names, natural_key};
use crate::puzzle::scanner::is_name;
use crate::puzzle::syntax::Syntax;
use crate::puzzle::text::blame;
use crate::puzzle::{CellId, Goal, Layout, Line, Operation, Puzzle, Text, Values, layout, parser};

/// A puzzle that has only its cells, numbered as they were met, and its layout; and the parts that had to be read for that.
pub(super) struct Figure {
    pub puzzle: Puzzle,
    pub names: Names,
    /// The lines as they were first listed, and then each time that they were replaced.
    pub lines: Vec<Vec<Entry<Line>>>,
    pub distinct: Vec<Entry<()>>,
    pub rules: Vec<Syntax>,
}

/// The names of a layout with their places.
struct Spots {
    spots: Vec<(Text, Point)>,
    picture: Option<String>,
    /// What the layout is called.
    within: &'static str,
}

impl Spots {
    fn of(placement: &Placement) -> Self {
        match placement {
            Placement::Picture(text) => {
                let spots = layout::named_spots(text).take(limits::MAX_CELLS + 1).map(|spot| (spot.word, spot.point));
                Self { spots: spots.collect(), picture: Some(layout::tidy_picture(text)), within: "the picture" }
            }
            Placement::Positions(positions) => Self { spots: positions.clone(), picture: None, within: "`positions`" },
        }
    }
}

impl Figure {
    pub fn of(written: &PuzzleBuilder) -> Result<Self> {
        let mut names = listed_cells(written)?;
        let spots = written.placement.as_ref().map(Spots::of);
        let rules: Vec<_> = written.rules.iter().map(parser::rule).try_collect()?;
        let lets: Vec<_> = written.lets.iter().map(|(_, text)| parser::expression(text)).try_collect()?;
        let operands = operands(written, lets.iter().chain(&rules));
        let placed = spots.iter().flat_map(|own| &own.spots).map(|(name, _)| name);
        let sorter = Sorter::new(written, names.first_mentions.iter().chain(placed), &operands);
        let read_line = |names: &mut Names, text: &Text| parser::line(text, &mut |name| names.mention(name));
        let layers = written.former_lines.iter().chain([&written.lines]);
        let first = layers.clone().position(|layer| !layer.is_empty());
        let lines: Vec<_> = layers
            .enumerate()
            .map(|(index, layer)| sorter.sorted(layer, Some(index) == first, |text| read_line(&mut names, text)))
            .try_collect()?;
        let distinct = sorter.sorted(&written.distinct, false, |_| Ok(()))?;

        require_free_names(written, &names)?;
        operands.iter().try_for_each(|name| names.mention(name).map(drop))?;
        let has_lines = lines.iter().any(|layer| !layer.is_empty());
        if !has_lines {
            names.admit(distinct.iter().filter(|entry| entry.listed.is_some()).flat_map(|entry| entry.text.words()))?;
        }
        let named_before = names.first_mentions.len();
        let has_families = lines.iter().flatten().any(|entry| entry.listed.is_none());
        let layout = spots.map(|spots| place(spots, &mut names, has_families)).transpose()?;
        let says_nothing =
            !has_lines && rules.is_empty() && written.distinct.iter().all(|own| own.words().next().is_none());
        let names_families = has_families || distinct.iter().any(|entry| entry.listed.is_none());
        if says_nothing || (names.first_mentions.is_empty() && !names_families) {
            return Err(empty(written));
        }

        let mut reading = written.reading.clone();
        reading.usual.take_if(|lines| *lines != written.lines.len() || !written.former_lines.is_empty());
        let may_speak_of_all = names_families || lets.iter().chain(&rules).any(Syntax::speaks_of_groups);
        let unbound = &names.first_mentions[named_before..];
        if !may_speak_of_all && !unbound.is_empty() {
            let (names, verb) =
                (unbound.iter().map(|name| &**name).join(", "), if unbound.len() == 1 { "stands" } else { "stand" });
            reading.notes.push(format!("{names} {verb} in the layout, but in no line or rule."));
        }
        let puzzle = Puzzle {
            title: written.title.as_deref().map(|title| printable(title.trim())).filter(|title| !title.is_empty()),
            cells: names.first_mentions.iter().map(|name| name.to_string()).collect(),
            pool: Values::default(),
            repeats: written.repeats.unwrap_or(false),
            lines: Vec::new(),
            goal: Goal::Equal(Values::any()),
            totals: None,
            operation: Operation::Sum,
            powers: vec![1],
            rules: Vec::new(),
            lets: Vec::new(),
            distinct: Vec::new(),
            given: vec![None; names.first_mentions.len()],
            layout,
            reading,
        };
        Ok(Self { puzzle, names, lines, distinct, rules })
    }
}

pub(super) fn empty(written: &PuzzleBuilder) -> Error {
    let error = Error::new("the puzzle is empty: it has no `lines` and no `rules` about cells");
    let example = if written.placement.is_some() { "\"straight\"" } else { "[\"A B C\", \"C D E\"]" };
    blame(written.origin.as_ref(), error.with_help(format!("start with `lines = {example}`")))
}

fn listed_cells(written: &PuzzleBuilder) -> Result<Names> {
    let mut names = Names::default();
    for name in written.cells.iter().flat_map(Text::words) {
        if names.find(&name).is_some() {
            return Err(name.error(format!("cell {} is listed twice", quoted(&name))).with_help("remove one"));
        }
        names.mention(&name)?;
    }
    names.closed = written.cells.is_some();
    Ok(names)
}

/// The names in some expressions that can only be cells.
fn operands<'a>(written: &PuzzleBuilder, syntaxes: impl Iterator<Item = &'a Syntax>) -> Vec<Text> {
    let lets: HashSet<&str> = written.lets.iter().map(|(name, _)| &**name).collect();
    let is_size = |name: &Text| written.reading.graph.as_ref().is_some_and(|graph| graph.size_called(name).is_some());
    syntaxes
        .flat_map(Syntax::operands)
        .filter(|name| !(name.is("sum") || lets.contains(&**name) || is_size(name)))
        .collect()
}

fn require_free_names(written: &PuzzleBuilder, names: &Names) -> Result<()> {
    for (name, _) in &written.lets {
        let why = if names.find(name).is_some() {
            "it is a cell"
        } else if !is_name(name) || name.is("sum") {
            "a name is a letter, then letters, digits or `_`, and is not `sum`"
        } else {
            continue;
        };
        return Err(name.error(format!("{} cannot name an expression: {why}", quoted(name))).with_help("rename it"));
    }
    Ok(())
}

fn place(Spots { spots, picture, within }: Spots, names: &mut Names, names_are_new: bool) -> Result<Layout> {
    if names_are_new {
        spots.iter().try_for_each(|(name, _)| names.mention(name).map(drop))?;
    }
    // A cell may stand in the layout alone. If the layout also lacks a cell, though, one name is a slip for the other.
    let placed: HashSet<&str> = spots.iter().map(|(name, _)| &**name).collect();
    if !names.closed && names.first_mentions.iter().all(|name| placed.contains(&**name)) {
        names.admit(spots.iter().map(|(name, _)| name.clone()))?;
    }
    let mut points = vec![None; names.first_mentions.len()];
    let mut strangers = Vec::new();
    let mut taken = HashSet::new();
    for (name, point) in &spots {
        if names.find(name).is_none() {
            strangers.push(name);
            continue;
        }
        let cell = names.known(name)?;
        if points[cell.index()].replace(*point).is_some() {
            return Err(name.error(format!("cell {} stands twice in {within}", quoted(name))).with_help("rename one"));
        }
        if !point.iter().all(|x| x.abs() <= limits::MAX_VALUE as f64)
            || !taken.insert(point.map(|x| (x + 0.0).to_bits()))
        {
            let error = name.error(format!("cell {} has no place of its own", quoted(name)));
            return Err(error.with_help("give every cell a different position, within 10^15 of the origin"));
        }
    }
    let missing = points.iter().position(Option::is_none).map(|index| &names.first_mentions[index]);
    // One name that the layout lacks explains why many of its cells are on no line.
    match (strangers.first().filter(|_| strangers.len() == 1 || missing.is_none()), missing) {
        (Some(name), missing) => Err(name
            .error(format!("cell {} is in {within} but on no line", quoted(name)))
            .with_help(missing.map_or("put it on a line, or list it under `cells`".to_owned(), |missing| {
                format!("{0} is on a line but not in {within}; did you mean {0}?", quoted(missing))
            }))),
        (None, Some(name)) => {
            let meant = nearest(name, spots.iter().map(|(own, _)| &**own).chain(GroupWord::names()));
            let help =
                meant.map_or("a layout must place every cell".to_owned(), |own| format!("did you mean `{own}`?"));
            Err(name.error(format!("cell {} is not in {within}", quoted(name))).with_help(help))
        }
        (None, None) => Ok(Layout { points: points.into_iter().flatten().collect(), picture }),
    }
}

/// Renumbers the cells in the natural order of their names.
pub(super) fn sort_cells(puzzle: &mut Puzzle) {
    let order = (0..puzzle.cells.len()).sorted_by_cached_key(|&old| natural_key(&puzzle.cells[old])).collect_vec();
    let mut new = vec![CellId::new(0); order.len()];
    order.iter().enumerate().for_each(|(place, &old)| new[old] = CellId::new(place));
    let terms = puzzle.lines.iter_mut().flat_map(|line| &mut line.cells.terms);
    for cell in terms.map(|(cell, _)| cell).chain(puzzle.distinct.iter_mut().flatten()) {
        *cell = new[cell.index()];
    }
    puzzle.cells = order.iter().map(|&old| std::mem::take(&mut puzzle.cells[old])).collect();
    puzzle.given = order.iter().map(|&old| puzzle.given[old].take()).collect();
    if let Some(layout) = &mut puzzle.layout {
        layout.points = order.iter().map(|&old| layout.points[old]).collect();
    }
}
