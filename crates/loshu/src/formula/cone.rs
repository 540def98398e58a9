//! A cone of points with no negative coordinate, given by its extreme rays.
//!
//! It begins as all such points, and each equation cuts it. The rays on the plane stay, and two adjacent rays on
//! opposite sides give a new one between them (the double description method). Every face is where some coordinates
//! are zero, so two rays are adjacent if no third lies within their supports.

use num_integer::Integer;

use super::effort::{Effort, too_large};
use crate::error::Result;
use crate::number::grouped;

/// A set of coordinates.
pub(super) type Support = u128;
/// A weight for each coordinate.
pub(super) type Form = Vec<i64>;

pub(super) const MOST_COORDINATES: usize = Support::BITS as usize;
/// The coordinate that is the common sum.
pub(super) const SUM: usize = 0;
/// The coordinate that multiplies every constant. The solutions are the points at which it is 1.
pub(super) const LEVEL: usize = 1;

/// No weight of a form and no coordinate of a ray is larger, so a form at a ray is below 2^47.
pub(super) const LARGEST_ENTRY: i64 = 1 << 20;
/// A cone with more has far too many faces, and one cut of it takes seconds.
const MOST_RAYS: usize = 10_000;
const STEPS_A_RAY: u64 = 100;
const STEPS_A_VALUE: u64 = 20;

#[derive(Clone)]
pub(super) struct Ray {
    /// The least whole point on it.
    pub point: Vec<i64>,
    pub support: Support,
}

impl Ray {
    pub fn value(&self, form: &[i64]) -> i64 {
        self.point.iter().zip(form).map(|(coordinate, weight)| coordinate * weight).sum()
    }

    /// The ray between two others on which `form` is zero. It is above zero on the first, and below on the second.
    fn between(one: &Self, other: &Self, form: &[i64]) -> Result<Self> {
        let (above, below) = (i128::from(one.value(form)), -i128::from(other.value(form)));
        let mixed = |(&a, &b)| i128::from(a) * below + i128::from(b) * above;
        let point = one.point.iter().zip(&other.point).map(mixed).map(|own| i64::try_from(own).map_err(|_| too_wide()));
        let mut point = point.collect::<Result<Vec<_>>>()?;
        divide_out(&mut point);
        if point.iter().any(|&coordinate| coordinate > LARGEST_ENTRY) {
            return Err(too_wide());
        }
        Ok(Self { point, support: one.support | other.support })
    }
}

pub(super) fn too_wide() -> crate::Error {
    too_large(&format!("its weights and constants lead to numbers beyond the limit of {}", grouped(LARGEST_ENTRY)))
}

/// Divides the numbers by their greatest common divisor.
pub(super) fn divide_out(numbers: &mut [i64]) {
    let mut common = 0;
    for number in numbers.iter().rev() {
        common = number.gcd(&common);
        if common == 1 {
            return;
        }
    }
    numbers.iter_mut().for_each(|number| *number /= common.max(1));
}

#[derive(Clone)]
pub(super) struct Cone {
    pub rays: Vec<Ray>,
    /// At least the rank of its equations.
    cuts: u32,
}

impl Cone {
    /// All the points with so many coordinates.
    pub fn orthant(coordinates: usize) -> Self {
        let axis =
            |own: usize| Ray { point: (0..coordinates).map(|at| i64::from(at == own)).collect(), support: 1 << own };
        Self { rays: (0..coordinates).map(axis).collect(), cuts: 0 }
    }

    /// The part of it where all the forms are zero. The cut that can make fewest new rays comes first.
    pub fn cut_by_all(mut self, forms: &[Form], effort: &Effort) -> Result<Self> {
        let mut forms: Vec<&Form> = forms.iter().collect();
        while let Some(next) = (0..forms.len()).min_by_key(|&at| self.pairs_across(forms[at])) {
            effort.spend(STEPS_A_VALUE * (forms.len() * self.rays.len()) as u64)?;
            self = self.cut(forms.remove(next), effort)?;
        }
        Ok(self)
    }

    fn pairs_across(&self, form: &[i64]) -> usize {
        let (mut above, mut below) = (0, 0);
        for value in self.rays.iter().map(|ray| ray.value(form)) {
            above += usize::from(value > 0);
            below += usize::from(value < 0);
        }
        above * below
    }

    /// The part of it where `form` is zero.
    pub fn cut(&self, form: &[i64], effort: &Effort) -> Result<Self> {
        let (mut rays, mut above, mut below) = (Vec::new(), Vec::new(), Vec::new());
        for ray in &self.rays {
            match ray.value(form) {
                0 => rays.push(ray.clone()),
                1.. => above.push(ray),
                _ => below.push(ray),
            }
        }
        let supports: Vec<Support> = self.rays.iter().map(|ray| ray.support).collect();
        for &one in &above {
            let mut steps = 2 * below.len();
            for &other in &below {
                let both = one.support | other.support;
                // A face of two dimensions has at most two coordinates more than equations.
                if both.count_ones() > self.cuts + 2 {
                    continue;
                }
                let mut within = supports.iter().enumerate().filter(|&(_, support)| support & !both == 0);
                let third = within.nth(2).map(|(at, _)| at);
                steps += third.unwrap_or(supports.len());
                if third.is_none() {
                    rays.push(Ray::between(one, other, form)?);
                }
            }
            effort.spend(steps as u64)?;
            if rays.len() > MOST_RAYS {
                return Err(too_large(&format!("its cone has more than the limit of {} rays", grouped(MOST_RAYS))));
            }
        }
        effort.spend(STEPS_A_RAY * rays.len() as u64)?;
        Ok(Self { rays, cuts: self.cuts + u32::from(!above.is_empty() || !below.is_empty()) })
    }
}

/// The coordinates that are above zero on some of the rays.
pub(super) fn support_of<'a>(rays: impl IntoIterator<Item = &'a Ray>) -> Support {
    rays.into_iter().fold(0, |support, ray| support | ray.support)
}
