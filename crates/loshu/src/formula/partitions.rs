//! Names a partition of the cells, so that those which a symmetry takes to each other have one name.
//!
//! *Twins* are cells that can change places alone. A block is written as how many it has of each set of twins, which
//! disposes of their many permutations. What is left of the group is listed, and the least image is the name.

use std::collections::HashSet;

use itertools::Itertools;

use crate::symmetry::Permutation;

/// A name costs a step for each listed symmetry, so of a larger group only a subgroup is used.
const MOST_LISTED: usize = 1_200;

/// The blocks of more than one member, ascending.
pub(super) type Name = Vec<u128>;

pub(super) struct Partitions {
    /// For each listed symmetry, what each member adds to the number of its block.
    codes: Vec<Vec<u128>>,
    /// How many symmetries are used, those among twins included.
    pub order: f64,
}

impl Partitions {
    /// There are at most 128 members, and the first of them are cells, which the `generators` permute. Only what passes
    /// `is_symmetry` is used.
    pub fn new(
        members: usize,
        cells: usize,
        generators: &[Permutation],
        is_symmetry: impl Fn(&Permutation) -> bool,
    ) -> Self {
        let swap = |a, b| {
            (0..cells)
                .map(|cell| {
                    if cell == a {
                        b
                    } else if cell == b {
                        a
                    } else {
                        cell
                    }
                })
                .collect()
        };
        let first_twin = |own: usize| (0..own).filter(|_| own < cells).find(|&other| is_symmetry(&swap(own, other)));
        let twins = (0..members).map(|own| first_twin(own).unwrap_or(own)).collect_vec();
        let (mut code, mut bits, mut order) = (vec![0; members], 0, 1.0);
        for first in twins.iter().copied().unique() {
            let size = twins.iter().filter(|&&own| own == first).count();
            code[first] = 1 << bits;
            bits += size.ilog2() + 1;
            order *= (1..=size).map(|factor| factor as f64).product::<f64>();
        }
        let (mut used, mut listed) = (Vec::new(), vec![twins.clone()]);
        for generator in generators.iter().filter(|own| is_symmetry(own)) {
            used.push(generator.iter().copied().chain(cells..members).collect());
            match images(&twins, &used) {
                Some(larger) => listed = larger,
                None => _ = used.pop(),
            }
        }
        let codes = listed.iter().map(|image| image.iter().map(|&first| code[first]).collect()).collect_vec();
        Self { order: order * codes.len() as f64, codes }
    }

    pub fn name(&self, blocks: &[Vec<usize>]) -> Name {
        let (mut least, mut image) = (vec![u128::MAX; blocks.len()], Name::new());
        for codes in &self.codes {
            image.clear();
            image.extend(blocks.iter().map(|block| block.iter().map(|&member| codes[member]).sum::<u128>()));
            if image.iter().min() <= least.first() {
                image.sort_unstable();
                if image < least {
                    least.clone_from(&image);
                }
            }
        }
        least
    }

    /// What a name costs for each member of a block.
    pub fn steps(&self) -> u64 {
        4 * self.codes.len() as u64
    }
}

/// Every image of `twins` under the group of some generators, unless there are too many.
fn images(twins: &[usize], generators: &[Permutation]) -> Option<Vec<Vec<usize>>> {
    let (mut listed, mut seen, mut next) = (vec![twins.to_vec()], HashSet::from([twins.to_vec()]), 0);
    while next < listed.len() {
        for generator in generators {
            let image = generator.iter().map(|&member| listed[next][member]).collect_vec();
            if seen.insert(image.clone()) {
                listed.push(image);
            }
        }
        if listed.len() > MOST_LISTED {
            return None;
        }
        next += 1;
    }
    Some(listed)
}
