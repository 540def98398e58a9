//! Gives a puzzle its lines and its groups that must differ. An entry of either lists cells, or names families.

use std::collections::HashSet;

use itertools::Itertools;

use crate::error::{Result, printable};
use crate::limits::allow_terms;
use crate::puzzle::builder::PuzzleBuilder;
use crate::puzzle::groups::Groups;
use crate::puzzle::groups::entries::{self, Named, opening_word};
use crate::puzzle::groups::grid::squares;
use crate::puzzle::groups::words::GroupWord;
use crate::puzzle::names::Names;
use crate::puzzle::{Line, Linear, Puzzle, Text};

pub(super) struct Entry<Listed> {
    pub text: Text,
    /// What it lists, unless it names families.
    pub listed: Option<Listed>,
}

/// Tells the two kinds of entry apart. A cell whose name is a word for a family is still that cell.
pub(super) struct Sorter {
    /// Those cells.
    cells: HashSet<String>,
    /// A layout or a list names every cell.
    knows_all: bool,
}

impl Sorter {
    /// `declared` are the names of the layout and of `cells`, and `operands` those in rules.
    pub fn new<'a>(written: &PuzzleBuilder, declared: impl Iterator<Item = &'a Text>, operands: &[Text]) -> Self {
        let is_word = |name: &&Text| opening_word(name).is_some();
        let mut cells: HashSet<_> = declared.filter(is_word).map(|name| name.to_string()).collect();
        let knows_all = written.placement.is_some() || written.cells.is_some();
        if !knows_all {
            let entries = written.former_lines.iter().flatten().chain(&written.lines).chain(&written.distinct);
            let words = entries.filter(|entry| opening_word(entry).is_none()).flat_map(Text::words).collect_vec();
            cells.extend(words.iter().chain(operands).filter(is_word).map(|name| name.to_string()));
        }
        Self { cells, knows_all }
    }

    pub fn sorted<Listed>(
        &self,
        entries: &[Text],
        are_first_lines: bool,
        mut read: impl FnMut(&Text) -> Result<Listed>,
    ) -> Result<Vec<Entry<Listed>>> {
        let mut sorted = Vec::new();
        for text in entries {
            // With no layout, a family is found only from earlier lines. A lone entry is still told that it needs one.
            let may_be_found = || (!are_first_lines || entries.len() == 1) && entries::has_only_families(text);
            let is_family = opening_word(text).is_some_and(|word| !self.cells.contains(word));
            let names_families = is_family && (self.knows_all || may_be_found());
            sorted.push(Entry { text: text.clone(), listed: (!names_families).then(|| read(text)).transpose()? });
        }
        Ok(sorted)
    }
}

fn families<Listed>(puzzle: &Puzzle, entries: &[Entry<Listed>]) -> Result<Vec<Named>> {
    let (groups, mut families, mut terms) = (Groups::of(puzzle), Vec::new(), 0);
    for entry in entries.iter().filter(|entry| entry.listed.is_none()) {
        entries::read(&entry.text, &groups, &mut |family| {
            terms += family.groups.iter().map(Vec::len).sum::<usize>();
            families.push(family);
            allow_terms(terms).map_err(|error| entry.text.blame(error))
        })?;
    }
    Ok(families)
}

/// The entries, if their families would be the same in any drawing of the figure.
fn as_written<Listed>(puzzle: &Puzzle, entries: &[Entry<Listed>], families: &[Named]) -> Option<Vec<String>> {
    let is_of_grid = |family: &Named| !matches!(family.word, GroupWord::Lines | GroupWord::Straight);
    let is_grid = || puzzle.layout.as_ref().is_some_and(|layout| layout.is_flat() && squares(layout).is_some());
    let is_plain =
        !families.is_empty() && families.iter().all(is_of_grid) && puzzle.reading.graph.is_none() && is_grid();
    is_plain.then(|| {
        entries.iter().map(|entry| printable(&entry.text.replace(';', ",").split_whitespace().join(" "))).collect()
    })
}

/// What one group of all the families is called, as in "row, column and 2×2 box", if each has a word.
fn called(families: &[Named], conjunction: &str) -> Option<String> {
    let words: Vec<&str> = families.iter().map(|family| family.singular.as_deref()).collect::<Option<_>>()?;
    match &words.into_iter().unique().collect_vec()[..] {
        [] => None,
        [only] => Some((*only).to_owned()),
        [others @ .., last] => Some(format!("{} {conjunction} {last}", others.join(", "))),
    }
}

/// Replaces the lines, which a family may be found from. Those that are listed come first. Gives the place of each.
pub(super) fn set_lines(puzzle: &mut Puzzle, entries: Vec<Entry<Line>>) -> Result<Vec<Text>> {
    let families = families(puzzle, &entries)?;
    puzzle.reading.lines_as_written = as_written(puzzle, &entries, &families);
    let mut lines = entries.into_iter().filter_map(|entry| Some((entry.listed?, entry.text))).collect_vec();
    if !families.is_empty() {
        let word = called(&families, "and")
            .filter(|_| lines.is_empty() && families.iter().all(|own| own.word != GroupWord::Lines));
        let is_judged = |family: &Named| matches!(family.word, GroupWord::Sides | GroupWord::Neighbours);
        let is_picture = puzzle.layout.as_ref().is_some_and(|layout| layout.picture.is_some());
        puzzle.reading.inferred = word.is_none() || (is_picture && families.iter().any(is_judged));
        (puzzle.reading.names_lines, puzzle.reading.line_word) = (word.is_some(), word);
    }
    for Named { place, word, groups, totals, singular: _ } in families {
        if groups.iter().any(Vec::is_empty) {
            return Err(place
                .error("a group of these has no cells, so it makes no line")
                .with_help("say it as a rule"));
        }
        for (index, group) in groups.into_iter().enumerate() {
            let mut line = match word {
                GroupWord::Lines => puzzle.lines[index].clone(),
                _ => Line { cells: Linear::total_of(group), total: None, is_clue: false },
            };
            if let Some(total) = totals.get(index) {
                (line.total, line.is_clue) = (Some(total.clone().unwrap_or(Line::UNCHOSEN)), total.is_none());
            }
            lines.push((line, place.clone()));
        }
    }
    let places;
    (puzzle.lines, places) = lines.into_iter().unzip();
    Ok(places)
}

pub(super) fn set_distinct(puzzle: &mut Puzzle, entries: &[Entry<()>], names: &mut Names) -> Result<()> {
    let (mut all, mut terms) = (Vec::new(), 0);
    for entry in entries {
        let mut groups: Vec<Vec<_>> = Vec::new();
        if entry.listed.is_some() {
            groups.push(entry.text.words().map(|name| names.known(&name)).try_collect()?);
        }
        for mut family in families(puzzle, std::slice::from_ref(entry))? {
            if !family.totals.is_empty() {
                return Err(family.place.error("totals belong under `lines`").with_help("leave them out here"));
            }
            groups.append(&mut family.groups);
            all.push(family);
        }
        terms += groups.iter().map(Vec::len).sum::<usize>();
        puzzle.distinct.extend(groups.into_iter().map(|group: Vec<_>| group.into_iter().unique().collect()));
        allow_terms(terms).map_err(|error| entry.text.blame(error))?;
    }
    puzzle.reading.distinct_as_written = as_written(puzzle, entries, &all);
    let are_named =
        entries.iter().all(|entry| entry.listed.is_none()) && all.iter().any(|own| own.word != GroupWord::Lines);
    puzzle.reading.distinct_word = called(&all, "or").filter(|_| are_named);
    Ok(())
}
