//! A puzzle as a coloured graph of cells and the things that bind them, whose automorphisms are its symmetries.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;

use crate::number::Number;
use crate::puzzle::{CellId, Linear, Puzzle, Relation};

/// What a group of weighted cells stands for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Role {
    Line(Option<Number>),
    Rule(Relation),
    Distinct,
}

/// Everything that binds cells, in a normal form. An equation stands both ways round, since neither is special.
pub(super) fn bonds(puzzle: &Puzzle) -> Vec<(Role, Linear)> {
    let lines = puzzle.lines.iter().map(|line| (Role::Line(line.total.clone()), line.cells.clone().tidied()));
    let rules = puzzle.rules.iter().map(|rule| rule.against_zero()).flat_map(|(difference, relation)| {
        let reversed = matches!(relation, Relation::Equal | Relation::Unequal).then(|| difference.times(&-Number::ONE));
        [difference].into_iter().chain(reversed).map(move |difference| (Role::Rule(relation), difference))
    });
    let groups = puzzle.distinct.iter().map(|group| (Role::Distinct, Linear::total_of(group.iter().copied()).tidied()));
    lines.chain(rules).chain(groups).sorted().dedup().collect()
}

/// A colour, and the cells with the colours of their weights, ascending.
type Bond = (u64, Vec<(usize, u64)>);

pub(super) struct Graph {
    pub colours: Vec<u64>,
    bonds: Vec<Bond>,
    known: HashSet<Bond>,
    bonds_of: Vec<Vec<usize>>,
}

/// Numbers the different keys as they are met.
fn palette<K: Ord>() -> impl FnMut(K) -> u64 {
    let mut colours = BTreeMap::new();
    move |key| {
        let next = mix(colours.len() as u64, 1);
        *colours.entry(key).or_insert(next)
    }
}

/// Stirs two colours into one. A collision would only make refinement coarser: every symmetry is verified.
pub(super) fn mix(a: u64, b: u64) -> u64 {
    let stirred = (a.rotate_left(23) ^ b).wrapping_add(0x9e37_79b9_7f4a_7c15).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    (stirred ^ stirred >> 31).wrapping_mul(0x94d0_49bb_1331_11eb).rotate_left(29)
}

impl Graph {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (mut of_given, mut of_role, mut of_weight) = (palette(), palette(), palette());
        let colours =
            puzzle.given.iter().map(|given| of_given(given.as_ref().map(|given| given.as_choices()))).collect();
        let mut bonds_of = vec![Vec::new(); puzzle.cells.len()];
        let bond = |(index, (role, linear)): (usize, (Role, Linear))| {
            linear.cells().map(CellId::index).for_each(|cell| bonds_of[cell].push(index));
            let cells = linear.terms.into_iter().map(|(cell, weight)| (cell.index(), of_weight(weight))).collect();
            (of_role((role, linear.sum, linear.constant)), cells)
        };
        let bonds: Vec<Bond> = bonds(puzzle).into_iter().enumerate().map(bond).collect();
        Self { colours, known: bonds.iter().cloned().collect(), bonds, bonds_of }
    }

    /// Colours each cell by the colours around it, once.
    pub fn spread(&self, colours: &[u64]) -> Vec<u64> {
        let mut around = vec![0u64; colours.len()];
        for (role, cells) in &self.bonds {
            let seen = cells.iter().fold(*role, |seen, &(cell, weight)| seen.wrapping_add(mix(colours[cell], weight)));
            cells.iter().for_each(|&(cell, weight)| around[cell] = around[cell].wrapping_add(mix(seen, weight)));
        }
        colours.iter().zip(around).map(|(&own, around)| mix(own, around)).collect()
    }

    /// Whether sending each cell `c` to `image[c]` keeps the puzzle.
    pub fn is_symmetry(&self, image: &[usize]) -> bool {
        let mut moved = (0..image.len()).filter(|&cell| image[cell] != cell);
        moved.clone().all(|cell| self.colours[cell] == self.colours[image[cell]])
            && moved.by_ref().flat_map(|cell| &self.bonds_of[cell]).unique().all(|&bond| {
                let (role, cells) = &self.bonds[bond];
                self.known
                    .contains(&(*role, cells.iter().map(|&(cell, weight)| (image[cell], weight)).sorted().collect()))
            })
    }
}
