//! Counts a grid by choosing its rows as sets, then its columns as sets, and only then where each stands.
//!
//! Split the pool into sets with the rows' total. A column is a set with the columns' total that meets each of
//! those once, so the columns are an exact cover by such *crossers*, and a diagonal is a crosser that also meets
//! each column. Two diagonals pair the rows off in some pattern, and a table says in how many orders of the rows
//! that is the figure's pattern. So one split serves every one of the (n!)² ways to order rows and columns.

use itertools::Itertools;

use super::grid::Grid;
use super::pass::Pass;
use crate::bits::{members, set_of};
use crate::chance::Chance;
use crate::engines::LineSets;
use crate::engines::walk::Tally;
use crate::model::{Int, Model, Var};
use crate::monitor::Monitor;

/// The most sets with one total. A 5 by 5 square has 1,394; for 6 by 6 this method would take ages anyway.
pub(super) const MOST_SETS: usize = 2048;

pub(super) type Set = u64;

pub(crate) struct Crossing {
    pub(super) model: Model,
    pub(super) grid: Grid,
    pub(super) pool: Set,
    pub(super) rows: Vec<Set>,
    pub(super) crossers: Vec<Set>,
    /// The rows that hold the value `anchor`, each with how many it stands for.
    pub(super) first_rows: Vec<(Set, u64)>,
    pub(super) anchor: Set,
    /// The same as a way to divide the count, unless there are no such rows.
    pub(super) line_sets: Option<LineSets>,
    /// Nothing but rows, columns and diagonals is demanded, so orders are counted and not tried.
    pub(super) is_plain: bool,
    /// Rows and columns can change places; and if the complement is used too, the bits by which to mirror a set.
    pub(super) transposes: bool,
    pub(super) mirror: Option<u32>,
    /// For each pattern of two diagonals, the orders of the rows that make it the figure's.
    pub(super) orders: Vec<Vec<Vec<usize>>>,
    pub(super) patterns: Vec<u16>,
    /// How many cells the two diagonals share.
    pub(super) shared: u32,
}

/// Adds the sets of `size` values of `from` with `total`, unless there are too many.
fn sets(chosen: Set, from: Set, size: usize, total: Int, found: &mut Vec<Set>) -> Option<()> {
    if size == 1 {
        found.extend(
            (0..64).contains(&total).then(|| 1 << total).filter(|last| from & last != 0).map(|last: Set| chosen | last),
        );
        return (found.len() <= MOST_SETS).then_some(());
    }
    let mut lowest = members(from)
        .take_while(|&value| (value * size) as Int <= total)
        .filter(|&value| value as Int + 63 * (size as Int - 1) >= total);
    lowest.try_for_each(|value| sets(chosen | 1 << value, from & (!1 << value), size - 1, total - value as Int, found))
}

/// What it adds to a pattern that one diagonal meets a column in the row `from`, and the other in the row `to`.
#[inline(always)]
pub(super) fn code(from: usize, to: usize) -> usize {
    to << (from.wrapping_mul(3) % 64)
}

impl Crossing {
    pub fn new(model: &Model, first: &[Var]) -> Option<Self> {
        let grid = Grid::find(model)?;
        let (height, width) = (grid.cells.len(), grid.cells[0].len());
        let pool = set_of(model.pool.iter());
        let (mut rows, mut crossers, total) = (Vec::new(), Vec::new(), model.pool.iter().sum::<Int>());
        sets(0, pool, width, grid.row_total, &mut rows)?;
        sets(0, pool, height, grid.column_total, &mut crossers)?;
        // The last row and column are never tested, so their totals must follow from the pool's.
        rows.retain(|_| total == grid.row_total * height as Int && total == grid.column_total * width as Int);

        let is_free = |cell| model.choices(cell).count() == model.cells;
        let is_plain =
            grid.others.is_empty() && first.iter().all(|&var| var >= model.cells) && (0..model.cells).all(is_free);
        let transposes = is_plain && height == width;
        let mirror = Some(pool.leading_zeros())
            .filter(|spare| transposes && height % 2 == 1 && pool.reverse_bits() >> spare == pool);
        let anchor = 1 << members(pool).nth(if mirror.is_some() { model.cells / 2 } else { 0 })?;
        let weight = |row: Set| mirror.map_or(1, |spare| (1 + (row.reverse_bits() >> spare).cmp(&row) as i64) as u64);
        let first_rows = rows.iter().filter(|&&row| row & anchor != 0 && weight(row) > 0).sorted();
        let first_rows = first_rows.map(|&row| (row, weight(row))).collect_vec();
        let group = |&(row, _): &(Set, u64)| {
            let sets = [row].into_iter().chain(mirror.map(|spare| row.reverse_bits() >> spare)).dedup();
            sets.map(|set| members(set).map(|value| value as Int).collect()).collect()
        };
        let columns = (0..width).map(|column| grid.cells.iter().map(|row| row[column]).collect());
        let lines = grid.cells.iter().cloned().chain(columns.filter(|_| transposes)).collect();
        let line_sets =
            (!first_rows.is_empty()).then(|| LineSets { lines, groups: first_rows.iter().map(group).collect() });

        let (mut orders, mut patterns, mut shared) = (vec![Vec::new()], Vec::new(), 0);
        if let [a, b] = &grid.diagonals[..] {
            let pairing =
                a.iter().map(|column| b.iter().position(|other| other == column)).collect::<Option<Vec<_>>>()?;
            shared = pairing.iter().enumerate().filter(|(from, to)| from == *to).count() as u32;
            patterns = vec![0; 1 << (3 * height)];
            for order in (0..height).permutations(height) {
                let pattern =
                    &mut patterns[(0..height).map(|row| code(order[row], order[pairing[row]])).sum::<usize>()];
                if *pattern == 0 {
                    *pattern = orders.len() as u16;
                    orders.push(Vec::new());
                }
                orders[usize::from(*pattern)].push(order);
            }
        } else {
            orders.push((0..height).permutations(height).collect());
        }
        Some(Self {
            model: model.clone(),
            grid,
            pool,
            rows,
            crossers,
            first_rows,
            anchor,
            line_sets,
            is_plain,
            transposes,
            mirror,
            orders,
            patterns,
            shared,
        })
    }

    pub fn count(&self, fixed: &[(Var, Int)], part: usize, monitor: &dyn Monitor) -> Tally {
        let Some(&(row, weight)) = self.first_rows.get(part) else { return Tally::exactly(0u32) };
        let mut pass = Pass::new(self, fixed);
        let complete = pass.model.domains.iter().any(|domain| domain.low > domain.high)
            || pass.split(row, &self.rows, &self.crossers, monitor);
        Tally { count: (pass.count * u128::from(weight)).into(), complete }
    }

    pub fn nanoseconds(&self, chance: &mut Chance) -> f64 {
        const SAMPLES: usize = 30;
        let sample = |_| {
            let mut pass = Pass::new(self, &[]);
            pass.is_sizing = true;
            let (mut rows, mut crossers, mut ways) =
                (self.rows.clone(), self.crossers.clone(), self.first_rows.len() as f64);
            let mut row = self.first_rows.get(chance.below(self.first_rows.len()))?.0;
            while pass.rows.len() + 2 < self.grid.cells.len() {
                (rows, crossers) = pass.place(row, &rows, &crossers);
                let next = pass.next_rows(&rows).collect_vec();
                (row, ways) = (*next.get(chance.below(next.len()))?, ways * next.len() as f64);
            }
            pass.split(row, &rows, &crossers, &crate::monitor::Unwatched);
            Some(ways * pass.nanoseconds as f64)
        };
        1e5 + (0..SAMPLES).filter_map(sample).sum::<f64>() / SAMPLES as f64
    }
}
