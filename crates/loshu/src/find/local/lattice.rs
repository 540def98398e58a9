//! Anneals by moves that keep every total, until the values differ and are all in the pool.
//!
//! The ways to change the cells without upsetting an equation form a lattice, and its short vectors are small moves: in a
//! square, one more on two corners of a rectangle and one less on the other two. Totals that need only be nearly equal
//! count towards a vector's length, so its moves disturb them little. This suits a pool with many values to spare.

use itertools::Itertools;

use super::bands::{Band, bands};
use super::reduction::Reduction;
use super::temperature::Temperature;
use crate::model::{Int, Model, Var};
use crate::random::Random;
use crate::walk::{Step, Walk, Work};

/// Reducing the lattice takes time by the fourth power of its coordinates: for so many, some hundredths of a second.
const MOST_COORDINATES: usize = 100;
const MOST_BANDS: usize = 400;
/// A cell or a total with more values has no table of who holds them.
const WIDEST: Int = 1 << 16;
/// A band is narrow if the cells have this many times its values.
const CELLS_TO_NARROW: Int = 5;
/// What a change of 1 in an equation adds to a squared length. In a band with w values it adds 1 / w.
const WEIGHT_OF_EQUATION: f64 = 1e5;
/// What each step outside a band costs, where two equal values cost 1.
const COST_OUTSIDE: i64 = 3;
/// The temperatures of a cooling, each as the chance of accepting a rise of 1, and the moves at each in the first.
const COOLING: [f64; 3] = [0.17, 0.1, 0.05];
const FIRST_MOVES: usize = 2_000;
const WORK_A_MOVE: Work = 6;

/// The gaps in the values of a band, and the groups in which it must differ.
#[derive(Default)]
struct Restrictions {
    /// For each value from its lowest, whether the variable cannot have it. It is empty if there are no gaps.
    gaps: Vec<bool>,
    /// For each group that it is in, the place of its lowest value in `holders`.
    groups: Vec<usize>,
}

pub(crate) struct Lattice {
    model: Model,
    bands: Vec<Band>,
    restrictions: Vec<Restrictions>,
    /// Until it is done, and the moves are known.
    reduction: Option<Reduction>,
    /// What each adds to the totals that it changes.
    moves: Vec<Vec<(usize, i64)>>,
    /// For each band, how far its total lies above its lowest value, and how far it may.
    totals: Vec<i64>,
    widths: Vec<i64>,
    /// For each value of each group, how many hold it.
    holders: Vec<i64>,
    /// How far the totals lie outside their bands, and how many are in gaps or pairs of them alike.
    outside: i64,
    clashes: i64,
    temperature: Temperature,
    stages: usize,
    moves_left: usize,
    random: Random,
    values: Vec<Int>,
}

fn is_narrow(model: &Model, band: &Band) -> bool {
    band.terms.len() > 1 && (band.high - band.low + 1) * CELLS_TO_NARROW <= model.span()
}

/// The bands of a model that suits this search: it has values to spare, and several totals that are all but fixed.
fn suitable_bands(model: &Model) -> Option<Vec<Band>> {
    let has_spare_values = model.repeats || (model.values_differ && !model.whole_pool);
    let is_small = model.cells <= MOST_COORDINATES && model.domains.len() + model.constraints.len() <= 2 * MOST_BANDS;
    let bands = (has_spare_values && is_small && model.span() <= WIDEST).then(|| bands(model))??;
    (bands.len() <= MOST_BANDS && bands.iter().filter(|band| is_narrow(model, band)).count() > 1).then_some(bands)
}

/// Whether it suits a model in which some totals need only be nearly equal. No other search makes much of those.
pub(crate) fn has_near_equations(model: &Model) -> bool {
    let is_near = |band: &Band| band.low < band.high && is_narrow(model, band);
    suitable_bands(model).is_some_and(|bands| bands.iter().filter(|band| is_near(band)).count() > 1)
}

impl Lattice {
    pub fn new(model: &Model, seed: u64) -> Option<Self> {
        let bands = suitable_bands(model)?;
        let coordinates = bands.iter().flat_map(|band| &band.terms).map(|term| term.0).sorted().dedup().collect_vec();
        let weight_in =
            |band: &Band, var: Var| band.terms.iter().find(|term| term.0 == var).map_or(0, |term| term.1 as i64);
        let basis = coordinates.iter().map(|&var| bands.iter().map(|band| weight_in(band, var)).collect()).collect();
        let widths = bands.iter().map(|band| (band.high - band.low) as i64).collect_vec();
        let weight = |&width: &i64| if width == 0 { WEIGHT_OF_EQUATION } else { 1.0 / (width + 1) as f64 };
        let (restrictions, places) = restrictions(model, &bands)?;
        (coordinates.len() <= MOST_COORDINATES).then(|| Self {
            model: model.clone(),
            reduction: Some(Reduction::new(basis, widths.iter().map(weight).collect())),
            moves: Vec::new(),
            totals: vec![0; bands.len()],
            holders: vec![0; places],
            bands,
            restrictions,
            widths,
            outside: 0,
            clashes: 0,
            temperature: Temperature::new(0.0),
            stages: 0,
            moves_left: 0,
            random: Random::new(seed),
            values: Vec::new(),
        })
    }

    /// Starts near the middle of every band, with the short vectors as moves. `None` if no point meets the equations.
    fn begin(&mut self, reduction: &Reduction) -> Option<()> {
        let middles = self.bands.iter().zip(&self.widths).map(|(band, width)| band.low as i64 + width / 2);
        let gaps = reduction.remainder(middles.collect())?;
        let keeps_equations =
            |vector: &[i64]| vector.iter().zip(&self.widths).all(|(&own, &width)| own == 0 || width > 0);
        if !keeps_equations(&gaps) {
            return None;
        }
        let is_short = |vector: &[i64]| vector.iter().all(|own| own.abs() < WIDEST as i64);
        let basis = reduction.basis.iter().filter(|own| keeps_equations(own) && is_short(own)).cloned().collect_vec();
        if basis.is_empty() || !is_short(&gaps) {
            return None;
        }

        // As many again are the shortest sums and differences of two of them.
        let pairs = basis.iter().tuple_combinations().map(|(a, b)| {
            let sign = if reduction.product(a, b) > 0.0 { -1 } else { 1 };
            let vector = a.iter().zip(b).map(|(a, b)| a + sign * b).collect_vec();
            (reduction.product(&vector, &vector), vector)
        });
        let pairs = pairs.sorted_by(|a, b| a.0.total_cmp(&b.0)).take(basis.len()).map(|pair| pair.1);
        let changes = |vector: Vec<i64>| vector.into_iter().enumerate().filter(|change| change.1 != 0).collect();
        self.moves = pairs.collect_vec().into_iter().chain(basis).map(changes).collect();
        for (band, gap) in gaps.into_iter().enumerate() {
            self.totals[band] = self.widths[band] / 2 - gap;
            self.outside += self.distance(band, self.totals[band]);
            self.clashes += self.hold(band, 1);
        }
        Some(())
    }

    fn distance(&self, band: usize, total: i64) -> i64 {
        (-total).max(total - self.widths[band]).max(0) * COST_OUTSIDE
    }

    /// Has a band take its value, or with −1 give it up, and gives the rise in clashes.
    fn hold(&mut self, band: usize, by: i64) -> i64 {
        let (Restrictions { gaps, groups }, total) = (&self.restrictions[band], self.totals[band]);
        if !(0..=self.widths[band]).contains(&total) {
            return by * i64::from(!groups.is_empty());
        }
        let mut rise = by * i64::from(gaps.get(total as usize) == Some(&true));
        for first in groups {
            let holders = &mut self.holders[first + total as usize];
            rise += if by > 0 { *holders } else { 1 - *holders };
            *holders += by;
        }
        rise
    }

    /// Gives the rise in clashes.
    fn shift(&mut self, index: usize, sign: i64) -> i64 {
        let mut rise = 0;
        for at in 0..self.moves[index].len() {
            let (band, change) = self.moves[index][at];
            rise += self.hold(band, -1);
            self.totals[band] += sign * change;
            rise += self.hold(band, 1);
        }
        rise
    }

    /// True if the move is kept.
    fn try_move(&mut self, budget: &mut Work) -> bool {
        let (index, sign) = (self.random.below(self.moves.len()), if self.random.below(2) == 0 { 1 } else { -1 });
        let (allowed, changes) = (self.temperature.highest_rise(&mut self.random), self.moves[index].len() as Work);
        let further = |&(band, change): &(usize, i64)| {
            self.distance(band, self.totals[band] + sign * change) - self.distance(band, self.totals[band])
        };
        let outside: i64 = self.moves[index].iter().map(further).sum();
        *budget -= WORK_A_MOVE + changes / 2;
        // Most moves fail on the bands alone, which is quicker to see.
        if outside > allowed + self.clashes.min(1) {
            return false;
        }
        *budget -= 3 * changes;
        let clashes = self.shift(index, sign);
        if outside + clashes > allowed {
            self.shift(index, -sign);
            return false;
        }
        (self.outside, self.clashes) = (self.outside + outside, self.clashes + clashes);
        true
    }

    /// The cells as they stand, if they also meet what the bands leave out.
    fn solution(&self) -> Option<Vec<Int>> {
        let cells = self
            .bands
            .iter()
            .zip(&self.totals)
            .filter(|(band, _)| band.var.is_some_and(|(var, _)| var < self.model.cells));
        self.model.solution_of(cells.map(|(band, &total)| band.low + Int::from(total)))
    }
}

/// For each band, and the room that all the groups need for their holders. `None` if a table would be too long.
fn restrictions(model: &Model, bands: &[Band]) -> Option<(Vec<Restrictions>, usize)> {
    let of_pool = model.values_differ.then(|| (0..model.cells).collect_vec());
    let (mut all, mut places) = (bands.iter().map(|_| Restrictions::default()).collect_vec(), 0);
    let band_of = |var: Var| bands.iter().position(|band| band.var.is_some_and(|(own, _)| own == var));
    for group in of_pool.iter().chain(&model.different) {
        let low = group.iter().map(|&var| model.domains[var].low).min()?;
        let length =
            group.iter().map(|&var| model.domains[var].high - low + 1).max().filter(|&length| length <= WIDEST)?;
        for &var in group {
            all[band_of(var)?].groups.push(places + (model.domains[var].low - low) as usize);
        }
        places += length as usize;
    }
    for (var, domain) in
        model.domains.iter().enumerate().filter(|(var, domain)| *var < model.cells || domain.within.is_some())
    {
        if domain.high - domain.low >= WIDEST {
            return None;
        }
        let mut gaps = vec![true; (domain.high - domain.low + 1) as usize];
        for value in model.choices(var) {
            gaps[(value - domain.low) as usize] = false;
        }
        all[band_of(var)?].gaps = gaps;
    }
    Some((all, places))
}

impl Walk for Lattice {
    fn advance(&mut self, budget: &mut Work) -> Step {
        if let Some(mut reduction) = self.reduction.take() {
            match reduction.advance(budget) {
                Some(false) => self.reduction = Some(reduction),
                Some(true) if self.begin(&reduction).is_some() => {}
                Some(true) | None => return Step::Done,
            }
        }
        while *budget > 0 {
            if self.moves.is_empty() {
                return Step::Done;
            } else if self.moves_left == 0 {
                self.temperature = Temperature::new(COOLING[self.stages % COOLING.len()]);
                self.moves_left = FIRST_MOVES * (1 + self.stages / COOLING.len());
                self.stages += 1;
            }
            self.moves_left -= 1;
            if self.try_move(budget) && self.outside + self.clashes == 0 {
                *budget -= 10 * self.model.domains.len() as Work;
                if let Some(values) = self.solution() {
                    self.values = values;
                    return Step::Found;
                }
            }
        }
        Step::Paused
    }

    fn values(&self) -> &[Int] {
        &self.values
    }
}
