//! Decides whether annealing keeps a move that does harm.

use crate::random::Random;

/// A greater rise in cost than this is too unlikely to draw for.
const HIGHEST_RISE: usize = 32;

/// For each rise from 1, the random words below which it is accepted.
pub(crate) struct Temperature([u64; HIGHEST_RISE]);

impl Temperature {
    /// A rise of d is accepted with the chance `acceptance` to the power d.
    pub fn new(acceptance: f64) -> Self {
        let mut chance = 1.0;
        Self(std::array::from_fn(|_| {
            chance *= acceptance;
            (chance * u64::MAX as f64) as u64
        }))
    }

    /// The highest rise that this draw accepts.
    pub fn highest_rise(&self, random: &mut Random) -> i64 {
        let drawn = random.bits();
        self.0.iter().take_while(|&&limit| drawn < limit).count() as i64
    }

    pub fn accepts(&self, rise: i128, random: &mut Random) -> bool {
        rise <= 0 || (rise <= HIGHEST_RISE as i128 && random.bits() < self.0[rise as usize - 1])
    }
}
