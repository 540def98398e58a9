//! Recognises a layout whose cells are the squares of a grid.

use std::collections::HashSet;

use itertools::Itertools;

use crate::puzzle::Layout;

/// The column and row of each cell, if the cells are squares of a grid that hang together side to side.
/// The layers of a solid stand next to each other, one column apart.
pub(crate) fn squares(layout: &Layout) -> Option<Vec<(usize, usize)>> {
    let steps = |axis: usize| {
        let sorted = layout.points.iter().map(|point| point[axis]).sorted_by(f64::total_cmp).collect_vec();
        // Names of different lengths put the centres of one column half a character apart.
        let slack = if layout.picture.is_some() && axis == 0 {
            0.6
        } else {
            1e-3 * (sorted[sorted.len() - 1] - sorted[0]).min(1.0)
        };
        let gaps = sorted.iter().tuple_windows().map(|(a, b)| b - a).filter(|&gap| gap > slack).collect_vec();
        let pitch = gaps.iter().sum::<f64>() / gaps.len().max(1) as f64;
        let place = |x: f64| {
            let index = if gaps.is_empty() { 0.0 } else { ((x - sorted[0]) / pitch).round() };
            ((x - sorted[0] - index * pitch).abs() <= 2.0 * slack.min(0.2 * pitch).max(slack / 2.0))
                .then_some(index as usize)
        };
        layout.points.iter().map(|point| place(point[axis])).collect::<Option<Vec<_>>>()
    };
    let spots: Vec<[usize; 3]> = itertools::izip!(steps(0)?, steps(1)?, steps(2)?).map(Into::into).collect();
    let mut unreached: HashSet<_> = spots.iter().copied().collect();
    let mut fresh = vec![*spots.first().filter(|_| unreached.len() == spots.len())?];
    while let Some(spot) = fresh.pop() {
        if unreached.remove(&spot) {
            fresh.extend((0..3).cartesian_product([-1, 1]).map(|(axis, step)| {
                let mut beside = spot;
                beside[axis] = spot[axis].wrapping_add_signed(step);
                beside
            }));
        }
    }
    let width = spots.iter().map(|spot| spot[0] + 2).max()?;
    unreached.is_empty().then(|| spots.iter().map(|[x, y, z]| (x + z * width, *y)).collect())
}
