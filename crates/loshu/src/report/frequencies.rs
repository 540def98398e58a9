//! How often each cell holds each value: as a table, in JSON and CSV, and as a heat map.

use itertools::{Itertools, chain};
use num_traits::ToPrimitive;
use serde_json::{Value, json};

use super::json::Exact;
use super::words::{count_in_words, table};
use crate::api::counts::Counts;
use crate::draw::panel::Panel;
use crate::draw::scene::Scene;
use crate::draw::sheet::Section;
use crate::draw::{Label, Role, Sheet};
use crate::error::{Error, Result};
use crate::number::{Natural, Number, grouped};
use crate::puzzle::Puzzle;
use crate::symmetry::Symmetry;

/// A square of the heat map has room for so many digits. Where a count has more, all are shown as shares.
const MOST_DIGITS: usize = 4;
const MOST_SQUARES: usize = 10_000;
/// The shades run from the least count to the most, but the least still stands out from none.
const LEAST_HEAT: u8 = 25;

pub(super) struct FrequencyTable<'a> {
    puzzle: &'a Puzzle,
    by_cell: &'a [Vec<(Number, Natural)>],
    /// Those that some cell holds, ascending.
    values: Vec<&'a Number>,
}

impl<'a> FrequencyTable<'a> {
    pub fn of(counts: &'a Counts) -> Option<Self> {
        let by_cell = counts.by_cell()?;
        let values = by_cell.iter().flatten().map(|(value, _)| value).sorted().dedup().collect();
        Some(Self { puzzle: &counts.analysis.puzzle, by_cell, values })
    }

    /// A cell's count for each of the values.
    fn row(&self, cell: usize) -> impl Iterator<Item = Natural> {
        let held = &self.by_cell[cell];
        let place = move |value: &Number| held.binary_search_by(|(own, _)| own.cmp(value)).ok();
        self.values.iter().map(move |value| place(value).map(|place| held[place].1.clone()).unwrap_or_default())
    }

    /// It is cut into blocks of as many values as fit `width`.
    pub fn text(&self, width: usize) -> String {
        let heading = self.values.iter().map(|value| self.puzzle.spell(value)).collect_vec();
        let rows = (0..self.by_cell.len()).map(|cell| self.row(cell).map(grouped).collect_vec());
        let rows = std::iter::once(heading).chain(rows).collect_vec();
        let names = std::iter::once("").chain(self.puzzle.cells.iter().map(String::as_str)).collect_vec();
        let widest =
            |texts: &mut dyn Iterator<Item = &str>| texts.map(|text| text.chars().count() + 3).max().unwrap_or(1);
        let room = width.saturating_sub(widest(&mut names.iter().copied()));
        let columns = (room / widest(&mut rows.iter().flatten().map(String::as_str))).max(1);
        let mut text = String::new();
        for first in (0..self.values.len()).step_by(columns) {
            if first == 0 {
                text += "\nIn how many of all the solutions each cell holds each value:\n";
            }
            let block = names
                .iter()
                .zip(&rows)
                .map(|(name, row)| chain!([name.to_string()], row[first..].iter().take(columns).cloned()).collect());
            text += &format!("\n{}", table(&block.collect_vec(), &format!("<{}", ">".repeat(columns))));
        }
        text
    }

    pub fn json(&self) -> Value {
        let held = |held: &Vec<(Number, Natural)>| -> Value {
            held.iter().map(|(value, count)| json!({"value": Exact(value), "count": Exact(count)})).collect()
        };
        Value::Object(self.puzzle.cells.iter().cloned().zip(self.by_cell.iter().map(held)).collect())
    }

    /// A row for each cell and value, each with `title` before it and `complete` after.
    pub fn csv(&self, heading: bool, title: &str, is_complete: bool) -> String {
        let mut text = if heading { "title,cell,value,count,complete\n".to_owned() } else { String::new() };
        for (cell, name) in self.puzzle.cells.iter().enumerate() {
            for (value, count) in self.values.iter().zip(self.row(cell)) {
                text += &format!("{title},{name},{value},{count},{is_complete}\n");
            }
        }
        text
    }
}

impl Counts {
    /// The heat map of a count [by `"cells"`](crate::Search::by): a row for each cell, and a column for each value.
    pub fn heat_map(&self) -> Result<Sheet> {
        let no_table = || Error::new("only a count by cells can be drawn").with_advice("add <by=cells>");
        let table = FrequencyTable::of(self).ok_or_else(no_table)?;
        let (puzzle, size) = (table.puzzle, |count: &Natural| count.0.to_f64().unwrap_or(f64::MAX));
        let counts = (0..puzzle.cells.len()).flat_map(|cell| table.row(cell)).collect_vec();
        let Some(most) = counts.iter().max() else {
            return Err(Error::new("there is no solution to draw").of_kind(crate::ErrorKind::Unattainable));
        };
        if counts.len() > MOST_SQUARES {
            return Err(Error::new(format!("a heat map has at most {} squares", grouped(MOST_SQUARES))));
        }
        let (all, are_shares) =
            (table.row(0).map(|count| size(&count)).sum::<f64>(), most.to_string().len() > MOST_DIGITS);
        let least = counts.iter().map(size).filter(|&own| own > 0.0).fold(f64::MAX, f64::min);
        let heat = |count: f64| {
            let share = (count - least) / (size(most) - least).max(1.0);
            if count > 0.0 { LEAST_HEAT + (f64::from(u8::MAX - LEAST_HEAT) * share) as u8 } else { 0 }
        };
        let label = |count: &Natural| {
            let share = (are_shares && size(count) > 0.0).then(|| format!("{:.1}", 100.0 * size(count) / all));
            Label::new(share.unwrap_or(count.to_string()), Role::Heat(heat(size(count))))
        };
        let solutions = self.up_to(Symmetry::None).map(count_in_words).unwrap_or_default();
        let cut_short = if self.is_complete() { "" } else { " Incomplete: the search was stopped." };
        let how_many = if are_shares { "In what percentage" } else { "In how many" };
        let title = puzzle.title.clone().unwrap_or_else(|| "Cells and values".to_owned());
        let text = format!("{how_many} of the {solutions} solutions each cell holds each value.{cut_short}");
        let scene = Scene::of_table(&puzzle.cells, &table.values.iter().map(|value| puzzle.spell(value)).collect_vec());
        let panel = Panel { scene: scene.into(), labels: counts.iter().map(label).collect(), ..Panel::default() };
        Ok(Sheet::of(Section::new(title, text, vec![panel])))
    }
}
