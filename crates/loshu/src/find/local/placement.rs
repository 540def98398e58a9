//! Which open cell holds which value of the pool, and the swaps that keep that so.

use itertools::Itertools;

use crate::model::{Model, Var};
use crate::random::Random;

pub(super) struct Placement {
    /// The cells that are not given.
    pub cells: Vec<Var>,
    /// The values for them, ascending. Without repeats, each is held by one of them or is spare.
    pub pool: Vec<i64>,
    pub holders: Vec<Option<Var>>,
    /// For each of those cells, the place of its value in the pool.
    pub ranks: Vec<usize>,
    /// They come in pairs, or *mates*, that must hold values equally far from the two ends of the pool.
    pub has_mates: bool,
}

/// A cell takes a value from its holder, who takes the cell's; and their mates follow.
pub(super) struct Swap {
    /// Each cell with its new rank. Those past `count` repeat the first.
    pub moves: [(Var, usize); 4],
    count: usize,
}

impl Swap {
    pub fn moves(&self) -> &[(Var, usize)] {
        &self.moves[..self.count]
    }
}

/// The pool, without the copies that the given cells use up.
fn values_left(model: &Model) -> Vec<i64> {
    let givens = model.domains[..model.cells].iter().filter_map(|domain| domain.only());
    let (mut used, mut left) = (givens.filter(|_| !model.repeats).counts(), Vec::new());
    for value in model.pool.iter() {
        match used.get_mut(&value) {
            Some(copies) if *copies > 0 => *copies -= 1,
            _ => left.push(value as i64),
        }
    }
    left
}

/// The cells that equations pair off, if every one of `cells` has a mate and the pool mirrors itself to fit.
fn mates(model: &Model, cells: &[Var], pool: &[i64]) -> Option<Vec<Var>> {
    let total = pool.iter().zip(pool.iter().rev()).map(|(low, high)| low + high).all_equal_value().ok()?;
    let mut mates = vec![None; model.domains.len()];
    for equation in model.equations().filter(|own| own.bound == total.into()) {
        if let [(a, 1), (b, 1)] = equation.terms[..] {
            (mates[a], mates[b]) = (Some(b), Some(a));
        }
    }
    let is_paired =
        |cell: Var| mates[cell].is_some_and(|mate| mates[mate] == Some(cell) && cells.binary_search(&mate).is_ok());
    let are_paired = model.values_differ && cells.iter().all(|&cell| is_paired(cell));
    are_paired.then(|| mates.into_iter().enumerate().map(|(cell, mate)| mate.unwrap_or(cell)).collect())
}

impl Placement {
    /// One at random, for a model that has been tightened. `None` if there is nothing to swap, or there are too few values.
    pub fn new(model: &Model, random: &mut Random) -> Option<Self> {
        let domains = &model.domains;
        let mut cells = (0..model.cells).filter(|&cell| domains[cell].only().is_none()).collect_vec();
        let pool = values_left(model);
        if cells.is_empty() || (pool.len() < cells.len() && !model.repeats) {
            return None;
        }
        let (mut holders, mut ranks) = (vec![None; pool.len()], vec![0; model.cells]);
        let mut spare = (0..pool.len()).cycle().take(pool.len().max(cells.len())).collect_vec();
        random.shuffle(&mut spare);
        let (mates, last) = (mates(model, &cells, &pool), pool.len() - 1);
        // The choosiest cells choose first.
        cells.sort_by_key(|&cell| (domains[cell].within.is_none(), domains[cell].high - domains[cell].low));
        for &cell in &cells {
            let mate = mates.as_ref().map(|mates| mates[cell]);
            if let Some(mate) = mate {
                if holders[ranks[mate]] == Some(mate) {
                    continue;
                }
                spare.retain(|&rank| holders[rank].is_none() && 2 * rank != last);
            }
            let fitting = spare.iter().rposition(|&rank| domains[cell].contains(pool[rank].into()));
            ranks[cell] = spare.swap_remove(fitting.unwrap_or(0));
            holders[ranks[cell]] = (!model.repeats).then_some(cell);
            if let Some(mate) = mate {
                ranks[mate] = last - ranks[cell];
                holders[ranks[mate]] = Some(mate);
            }
        }
        Some(Self { cells, pool, holders, ranks, has_mates: mates.is_some() })
    }

    /// The swap that gives `cell` the value at `rank`, if there is one.
    #[inline]
    pub fn swap(&self, cell: Var, rank: usize) -> Option<Swap> {
        let (own, last) = (self.ranks[cell], self.pool.len() - 1);
        if rank > last || rank == own || (self.has_mates && 2 * rank == last) {
            return None;
        }
        let mut swap = Swap { moves: [(cell, rank); 4], count: 1 };
        let mut pass = |from: usize, to: usize| {
            if let Some(holder) = self.holders[from] {
                swap.moves[swap.count] = (holder, to);
                swap.count += 1;
            }
        };
        pass(rank, own);
        if self.has_mates && own + rank != last {
            pass(last - own, last - rank);
            pass(last - rank, last - own);
        }
        Some(swap)
    }

    pub fn make(&mut self, swap: &Swap) {
        let holders = swap.moves.map(|(cell, _)| self.holders[self.ranks[cell]]);
        for &(cell, _) in swap.moves() {
            self.holders[self.ranks[cell]] = None;
        }
        for (&(cell, rank), holder) in swap.moves().iter().zip(holders) {
            (self.ranks[cell], self.holders[rank]) = (rank, holder);
        }
    }
}
