//! Counts a grid by choosing its rows as sets, then its columns as sets, and only then where each stands.
//!
//! Split the pool into sets with the rows' total. A column is a set with the columns' total that meets each of
//! those once, so the columns are an exact cover by such *crossers*, and a diagonal is a crosser that also meets
//! each column. Two diagonals pair the rows off in some pattern, and a table says in how many orders of the rows
//! that is the figure's pattern. So one split serves every one of the (n!)² ways to order rows and columns.

use fearless_simd::dispatch;
use itertools::Itertools;

use super::grid::{Grid, LONGEST};
use crate::chance::Chance;
use crate::engines::walk::Tally;
use crate::model::{Int, Model, Var};
use crate::monitor::Monitor;

/// The most sets with one total. A 5 by 5 square has 1,394; for 6 by 6 this method would take ages anyway.
const MOST_SETS: usize = 2048;

type Set = u64;

pub(crate) struct Crossing {
    model: Model,
    grid: Grid,
    pool: Set,
    rows: Vec<Set>,
    crossers: Vec<Set>,
    /// The rows that hold the value `anchor`, each with how many it stands for.
    first_rows: Vec<(Set, u64)>,
    anchor: Set,
    /// Nothing but rows, columns and diagonals is demanded, so orders are counted and not tried.
    is_plain: bool,
    /// Rows and columns can change places; and if the complement is used too, the bits by which to mirror a set.
    transposes: bool,
    mirror: Option<u32>,
    /// For each pattern of two diagonals, the orders of the rows that make it the figure's.
    orders: Vec<Vec<Vec<usize>>>,
    patterns: Vec<u16>,
    /// How many cells the two diagonals share.
    shared: u32,
}

fn members(set: Set) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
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

fn code(pattern: impl Iterator<Item = (usize, usize)>) -> usize {
    pattern.fold(0, |code, (from, to)| code | to << (3 * from))
}

impl Crossing {
    pub fn new(model: &Model, first: &[Var]) -> Option<Self> {
        let grid = Grid::find(model)?;
        let (height, width) = (grid.cells.len(), grid.cells[0].len());
        let pool: Set = model.pool.iter().map(|value| 1 << value).sum();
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
        let first_rows =
            rows.iter().filter(|&&row| row & anchor != 0 && weight(row) > 0).map(|&row| (row, weight(row))).collect();

        let (mut orders, mut patterns, mut shared) = (vec![Vec::new()], Vec::new(), 0);
        if let [a, b] = &grid.diagonals[..] {
            let pairing =
                a.iter().map(|column| b.iter().position(|other| other == column)).collect::<Option<Vec<_>>>()?;
            shared = pairing.iter().enumerate().filter(|(from, to)| from == *to).count() as u32;
            patterns = vec![0; 1 << (3 * height)];
            for order in (0..height).permutations(height) {
                let pattern = &mut patterns[code((0..height).map(|row| (order[row], order[pairing[row]])))];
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
            is_plain,
            transposes,
            mirror,
            orders,
            patterns,
            shared,
        })
    }

    pub fn parts(&self) -> usize {
        self.first_rows.len().max(1)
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
            let mut pass = Pass { is_sizing: true, ..Pass::new(self, &[]) };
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

/// The search below one first row.
struct Pass<'a> {
    crossing: &'a Crossing,
    model: Model,
    vectors: fearless_simd::Level,
    rows: Vec<Set>,
    row_of: [usize; 64],
    count: u128,
    /// Orders are only to be priced, not tried.
    is_sizing: bool,
    nanoseconds: u64,
}

impl<'a> Pass<'a> {
    fn new(crossing: &'a Crossing, fixed: &[(Var, Int)]) -> Self {
        let model = crossing.model.with(fixed);
        Self {
            crossing,
            model,
            vectors: fearless_simd::Level::new(),
            rows: Vec::new(),
            row_of: [0; 64],
            count: 0,
            is_sizing: false,
            nanoseconds: 0,
        }
    }

    fn left(&self) -> Set {
        self.rows.iter().fold(self.crossing.pool, |left, row| left ^ row)
    }

    /// Adds a row, and gives the rows and crossers that go with it.
    fn place(&mut self, row: Set, rows: &[Set], crossers: &[Set]) -> (Vec<Set>, Vec<Set>) {
        members(row).for_each(|value| self.row_of[value] = self.rows.len());
        self.rows.push(row);
        let kept =
            |sets: &[Set], keep: &dyn Fn(Set) -> bool| sets.iter().copied().filter(|&set| keep(set & row)).collect();
        let mut crossing = crossers.to_vec();
        let length = crossers.iter().fold(0, |length: usize, &set| {
            crossing[length] = set;
            length.wrapping_add(usize::from((set & row).is_power_of_two()))
        });
        crossing.truncate(length);
        (kept(rows, &|shared| shared == 0), crossing)
    }

    fn next_rows<'r>(&self, rows: &'r [Set]) -> impl Iterator<Item = Set> + use<'r> {
        let lowest = self.left() & self.left().wrapping_neg();
        rows.iter().copied().filter(move |row| row & lowest != 0)
    }

    /// Counts every split that goes on with `row`. False if the monitor stopped it.
    fn split(&mut self, row: Set, rows: &[Set], crossers: &[Set], monitor: &dyn Monitor) -> bool {
        let is_last = self.rows.len() + 2 == self.crossing.grid.cells.len();
        let (rows, crossers) = self.place(row, if is_last { &[] } else { rows }, crossers);
        let mut complete = true;
        if is_last {
            self.place(self.left(), &[], &[]);
            self.nanoseconds += 200 + 8 * crossers.len() as u64;
            dispatch!(self.vectors, _ => match crossers.len() {
                0..=128 => self.cover::<2>(&crossers),
                129..=256 => self.cover::<4>(&crossers),
                257..=512 => self.cover::<8>(&crossers),
                _ => self.cover::<{ MOST_SETS / 64 }>(&crossers),
            });
            self.rows.pop();
        } else {
            complete =
                !monitor.should_stop() && self.next_rows(&rows).all(|next| self.split(next, &rows, &crossers, monitor));
        }
        self.rows.pop();
        complete
    }

    /// Goes through the exact covers, one column for each value of the first row. Sets of crossers are `N` words.
    #[inline(always)]
    fn cover<const N: usize>(&mut self, crossers: &[Set]) {
        let and = |a: &[u64; N], b: &[u64; N]| std::array::from_fn::<u64, N, _>(|word| a[word] & b[word]);
        let but = |a: &[u64; N], b: &[u64; N]| std::array::from_fn::<u64, N, _>(|word| a[word] & !b[word]);
        let mut holding = [[0u64; N]; 64];
        crossers
            .iter()
            .enumerate()
            .for_each(|(index, &set)| members(set).for_each(|value| holding[value][index / 64] |= 1 << (index % 64)));
        let meets = |set: Set| {
            members(set).fold([0; N], |all, value| std::array::from_fn(|word| all[word] | holding[value][word]))
        };
        let meeting: Vec<[u64; N]> = crossers.iter().map(|&set| meets(set)).collect();
        let crossing = self.crossing;
        let mut leads = [[0; N]; LONGEST];
        leads.iter_mut().zip(members(self.rows[0] ^ crossing.anchor)).for_each(|(lead, value)| *lead = holding[value]);
        let (width, wanted) = (crossing.grid.cells[0].len(), crossing.grid.diagonals.len());
        let rank = |set: Set| crossing.mirror.map_or(set, |spare| set.min(set.reverse_bits() >> spare));

        // Breadth first, so that the loops are long and few of their branches are mispredicted.
        let (mut partial, mut grown) = (Vec::with_capacity(512), Vec::with_capacity(512));
        for (index, &set) in crossers.iter().enumerate().filter(|(_, set)| *set & crossing.anchor != 0) {
            let weight = if crossing.transposes { (1 + rank(set).cmp(&rank(self.rows[0])) as i64) as u8 } else { 1 };
            let mut columns = [0; LONGEST];
            columns[0] = index as u16;
            partial.extend((weight > 0).then(|| (but(&[!0; N], &meeting[index]), meeting[index], columns, weight)));
        }
        for depth in 1..width {
            if depth + 2 >= width && wanted == 0 && crossing.is_plain {
                let ways = |apart: &[u64; N]| {
                    and(apart, &leads[depth - 1]).iter().map(|word| u64::from(word.count_ones())).sum::<u64>()
                };
                let covers: u64 = partial.iter().map(|(apart, _, _, weight)| ways(apart) * u64::from(*weight)).sum();
                return self.count +=
                    u128::from(covers) * (crossing.orders[1].len() * (1..=width).product::<usize>()) as u128;
            }
            grown.clear();
            for (apart, across, columns, weight) in &partial {
                for (word, &bits) in and(apart, &leads[depth - 1]).iter().enumerate() {
                    for index in members(bits).map(|bit| 64 * word + bit) {
                        let mut columns = *columns;
                        columns[depth] = index as u16;
                        grown.push((but(apart, &meeting[index]), and(across, &meeting[index]), columns, *weight));
                    }
                }
            }
            self.nanoseconds += 12 * grown.len() as u64;
            std::mem::swap(&mut partial, &mut grown);
        }
        let mut diagonals = Vec::new();
        for (_, across, columns, weight) in &partial {
            diagonals.clear();
            across
                .iter()
                .enumerate()
                .for_each(|(word, &bits)| diagonals.extend(members(bits).map(|bit| crossers[64 * word + bit])));
            self.nanoseconds += 60;
            let count = self.arrange(&columns.map(|index| crossers[usize::from(index)])[..width], &diagonals);
            self.count += u128::from(count * u64::from(*weight));
        }
    }

    /// The number of orders of the rows and of these columns that solve the figure.
    #[inline(always)]
    fn arrange(&mut self, columns: &[Set], diagonals: &[Set]) -> u64 {
        let crossing = self.crossing;
        let mut count = 0;
        match crossing.grid.diagonals.len() {
            2 => {
                for (index, &a) in diagonals.iter().enumerate() {
                    for &b in diagonals[..index].iter().filter(|&&b| (a & b).count_ones() == crossing.shared) {
                        let orders = self.orders(columns, a, b);
                        count += if crossing.is_plain {
                            2 * orders.len() as u64
                        } else {
                            self.attempt(columns, Some(a), orders)
                                + self.attempt(columns, Some(b), self.orders(columns, b, a))
                        };
                    }
                }
            }
            1 if crossing.is_plain => count = (diagonals.len() * crossing.orders[1].len()) as u64,
            1 => {
                count =
                    diagonals.iter().map(|&diagonal| self.attempt(columns, Some(diagonal), &crossing.orders[1])).sum()
            }
            _ => count = self.attempt(columns, None, &crossing.orders[1]),
        }
        count
    }

    #[inline(always)]
    fn orders(&self, columns: &[Set], a: Set, b: Set) -> &'a [Vec<usize>] {
        let row = |cell: Set| self.row_of[cell.trailing_zeros() as usize % 64];
        &self.crossing.orders
            [usize::from(self.crossing.patterns[code(columns.iter().map(|column| (row(a & column), row(b & column))))])]
    }

    /// Tries each of `orders` of the rows against the rest of the puzzle. A diagonal settles the columns' order too.
    #[inline(never)]
    fn attempt(&mut self, columns: &[Set], diagonal: Option<Set>, orders: &[Vec<usize>]) -> u64 {
        let (grid, width) = (&self.crossing.grid, columns.len());
        self.nanoseconds += (100 * orders.len() * if diagonal.is_some() { 1 } else { (1..=width).product() }) as u64;
        let mut values = self.model.domains.iter().map(|domain| domain.low).collect_vec();
        let mut fits = |order: &[usize], columns: &[Set]| {
            grid.cells.iter().zip(order).all(|(cells, &row)| {
                cells.iter().zip(columns).all(|(&cell, column)| {
                    values[cell] = (self.rows[row] & column).trailing_zeros().into();
                    self.model.domains[cell].contains(values[cell])
                })
            }) && grid.others.iter().all(|rule| rule.holds(rule.total(&values)))
        };
        let ways = orders.iter().filter(|_| !self.is_sizing).map(|order| match diagonal {
            Some(diagonal) => {
                let mut placed = [0; LONGEST];
                for (&place, &row) in grid.diagonals[0].iter().zip(order) {
                    placed[place] = columns
                        .iter()
                        .copied()
                        .find(|column| column & diagonal & self.rows[row] != 0)
                        .unwrap_or_default();
                }
                u64::from(fits(order, &placed))
            }
            None => columns.iter().copied().permutations(width).filter(|placed| fits(order, placed)).count() as u64,
        });
        ways.sum()
    }
}
