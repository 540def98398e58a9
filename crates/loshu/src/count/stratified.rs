//! Samples the tree of `general` by strata, as in Chen's heuristic sampling.
//!
//! Its choices are far from equal: in a sparse table, nearly all solutions lie under the zeros. Ways down at random miss
//! them, and agree on a count that is far too low. So nodes are sorted into strata by how much they leave open, and some
//! of each stratum go on for all of it. No kind of node is then lost for being rare.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use super::general::{General, NANOSECONDS_A_STEP, NARROW, pieces};
use crate::model::{Definition, Var};
use crate::monitor::Monitor;
use crate::propagate::{Choice, Network};
use crate::random::Random;
use crate::walk::Probe;

/// More strata tell nodes apart more finely, but leave time for fewer nodes of each.
const STRATA_A_VARIABLE: u64 = 2;
/// Logarithms are rounded to whole units, so that their sum is the same on every machine.
const UNITS_A_BIT: f64 = 256.0;

#[derive(Clone, Copy)]
struct Node {
    /// The last of the links that lead to it. The root has none.
    link: Option<usize>,
    /// How many nodes of the whole tree it stands for.
    weight: f64,
}

struct Link {
    before: Option<usize>,
    choice: Choice,
}

/// The part of a tree that a sample has seen.
struct Explored {
    walk: General,
    links: Vec<Link>,
    /// The links from the root to where the walk stands.
    path: Vec<usize>,
}

impl Explored {
    fn go_to(&mut self, node: Node) {
        let mut path = std::iter::successors(node.link, |&link| self.links[link].before).collect_vec();
        path.reverse();
        let shared = self.path.iter().zip(&path).take_while(|(old, new)| old == new).count();
        let tree = &mut self.walk.tree;
        tree.undo(tree.depth() - (self.path.len() - shared));
        for &link in &path[shared..] {
            tree.assume(self.links[link].choice);
        }
        self.path = path;
    }

    /// The logarithm of the number of ways to fill the open variables, heeding only their domains. Quantities count too:
    /// a rule such as `A = B` that has come to hold shows only in that of the difference.
    fn openness(&self) -> u64 {
        let store = &self.walk.tree.store;
        let open = (0..store.low.len()).filter(|&var| store.is_open(var));
        open.map(|var| (UNITS_A_BIT * (store.size(var) as f64).log2()).round() as u64).sum()
    }

    /// The truth of an open test such as `A = B` on a wide pool. It holds so seldom that values drawn at random would
    /// never show what follows from it, so it is settled before them.
    fn rare_test(&self) -> Option<Var> {
        let (net, store) = (&self.walk.tree.net, &self.walk.tree.store);
        net.model.quantities().find_map(|(truth, definition)| {
            let Definition::Within(tested, set) = definition else { return None };
            let is_one_value = set.as_stretch().is_some_and(|(first, last)| first == last);
            (is_one_value && store.is_open(truth) && store.size(*tested) > NARROW as u64).then_some(truth)
        })
    }

    /// The living children of `node`, where the walk stands, each with its openness. `None` if it is a solution.
    fn children(&mut self, node: Node) -> Option<Vec<(Node, u64)>> {
        let var = self.rare_test().or_else(|| self.walk.choose())?;
        let (here, mut children) = (self.walk.tree.depth(), Vec::new());
        for (low, high) in pieces(self.walk.tree.store.low[var], self.walk.tree.store.high[var]) {
            let choice = Choice::Between(var, low, high);
            self.walk.tree.assume(choice);
            if !self.walk.tree.is_dead_end {
                children.push((Node { link: Some(self.links.len()), ..node }, self.openness()));
                self.links.push(Link { before: node.link, choice });
            }
            self.walk.tree.undo(here);
        }
        Some(children)
    }

    /// What the propagators have taken since this was last asked.
    fn take_nanoseconds(&mut self) -> f64 {
        NANOSECONDS_A_STEP * std::mem::take(&mut self.walk.tree.store.work) as f64
    }
}

/// At most `size` of the nodes, which keep their weights on average: one is drawn from each equal share of all the weight.
fn thinned(nodes: Vec<Node>, size: usize, random: &mut Random) -> Vec<Node> {
    if nodes.len() <= size {
        return nodes;
    }
    let share = nodes.iter().map(|node| node.weight).sum::<f64>() / size as f64;
    let (mut kept, mut index, mut reached) = (Vec::<Node>::new(), 0, nodes[0].weight);
    for draw in 0..size {
        let place = (draw as f64 + random.fraction()) * share;
        while reached <= place && index + 1 < nodes.len() {
            index += 1;
            reached += nodes[index].weight;
        }
        match kept.last_mut() {
            Some(last) if last.link == nodes[index].link => last.weight += share,
            _ => kept.push(Node { weight: share, ..nodes[index] }),
        }
    }
    kept
}

/// Follows at most `size` nodes of each stratum, the most open first.
pub(super) fn sample(net: &Arc<Network>, size: usize, random: &mut Random, monitor: &dyn Monitor) -> Probe {
    let mut explored = Explored { walk: General::new(net, &[]), links: Vec::new(), path: Vec::new() };
    let mut probe = Probe { is_unbiased: true, ..Probe::default() };
    if explored.walk.tree.is_dead_end {
        return probe;
    }
    let variables = explored.walk.tree.store.low.len() as u64;
    let width = 1 + explored.openness() / (1 + STRATA_A_VARIABLE * variables);
    let mut strata = BTreeMap::from([(u64::MAX, vec![Node { link: None, weight: 1.0 }])]);
    // The heaviest node so far, and the most times that it has outweighed all that was still alive.
    let (mut heaviest, mut collapse) = (0.0, 0.0);
    while let Some((_, nodes)) = strata.pop_last() {
        for node in thinned(nodes, size, random) {
            if monitor.should_stop() {
                return Probe { is_unbiased: false, ..probe };
            }
            heaviest = node.weight.max(heaviest);
            explored.go_to(node);
            probe.effort += explored.take_nanoseconds();
            match explored.children(node) {
                None => probe.solutions += node.weight,
                Some(children) => {
                    probe.effort += NANOSECONDS_A_STEP * variables as f64 * (1 + children.len()) as f64;
                    for (child, openness) in children {
                        strata.entry(openness / width).or_default().push(child);
                    }
                }
            }
            let own = explored.take_nanoseconds();
            probe.effort += own;
            probe.nanoseconds += node.weight * own;
        }
        let alive = probe.solutions + strata.values().flatten().map(|node| node.weight).sum::<f64>();
        if alive > 0.0 {
            collapse = f64::max(collapse, heaviest / alive);
        }
    }
    Probe { at_stake: heaviest.max(collapse * probe.solutions), ..probe }
}
