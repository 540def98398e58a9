//! A 95% interval for a count, from independent and unbiased rounds.
//!
//! Rounds are skewed to the right. A sample that lacks the rare large ones has both a low mean and a low spread, so
//! Student's interval would end below the count too often. Two things mend that, and both cost little where the rounds
//! agree. The upper end allows for one more round as large as the largest, as Fay and Feuer's interval for a weighted sum
//! of rare events does. And the error is taken as a share of the count, not of the mean that may have fallen short of it.

/// The rounds of one stage. No interval is made from fewer.
pub(super) const ROUNDS: usize = 30;
/// Student's t for 95% and one stage. It stays so for more, since to stop at a narrow interval flatters the spread.
const STUDENT: f64 = 2.045;
/// With fewer rounds that reach a solution, their spread means nothing.
const FEWEST_HITS: usize = 10;
/// Rounds that all agree still share the rounding errors of their floats.
const LEAST_MARGIN: f64 = 1e-12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Interval {
    Between(f64, f64),
    TooFewHits,
    /// A few rounds so outweigh the rest that no count is too high to fit them.
    TooUneven,
}

pub(super) fn mean(rounds: &[f64]) -> f64 {
    rounds.iter().sum::<f64>() / rounds.len() as f64
}

/// The standard error of their mean, as a share of it.
fn relative_error(rounds: &[f64]) -> f64 {
    let (size, mean) = (rounds.len() as f64, mean(rounds));
    let variance = rounds.iter().map(|round| (round / mean - 1.0).powi(2)).sum::<f64>() / (size - 1.0);
    (variance / size).sqrt()
}

impl Interval {
    /// `at_stake` is how large a round would have been, had one node that died led to solutions.
    pub fn new(rounds: &[f64], at_stake: f64) -> Self {
        if rounds.iter().filter(|&&round| round > 0.0).count() < FEWEST_HITS {
            return Self::TooFewHits;
        }
        let largest = rounds.iter().copied().fold(at_stake, f64::max);
        let with_another = [rounds, &[largest]].concat();
        let margin = (STUDENT * relative_error(&with_another)).max(LEAST_MARGIN);
        let (low, high) = (mean(rounds) * (1.0 - margin), mean(&with_another) / (1.0 - margin));
        if margin < 1.0 && high.is_finite() { Self::Between(low, high) } else { Self::TooUneven }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::random::Random;

    /// Each level of a search multiplies a round by a factor whose mean is 1. The more levels, the longer the tail: at
    /// 16, Student's interval holds less than 9 times in 10.
    #[test]
    fn it_holds_the_mean_of_skewed_rounds_19_times_in_20() {
        let mut random = Random::new(0);
        for levels in [1, 4, 16] {
            let mut round = || (0..levels).map(|_| 0.5 + random.fraction()).product::<f64>();
            let intervals = (0..4_000).map(|_| Interval::new(&(0..ROUNDS).map(|_| round()).collect_vec(), 0.0));
            let held = intervals.filter(|own| matches!(*own, Interval::Between(low, high) if low < 1.0 && 1.0 < high));
            let held = held.count();
            assert!((3_800..3_950).contains(&held), "{held} of 4,000, with {levels} levels");
        }
    }

    #[test]
    fn there_is_none_where_a_few_rounds_are_all_that_counts() {
        let rounds = |usual: f64| [&[1e6; 2][..], &[usual; ROUNDS - 2]].concat();
        assert_eq!(Interval::new(&rounds(0.0), 0.0), Interval::TooFewHits);
        assert_eq!(Interval::new(&rounds(1.0), 0.0), Interval::TooUneven);
        assert_eq!(Interval::new(&[1.0; ROUNDS], 1e6), Interval::TooUneven);
    }
}
