//! Sets of whole numbers that may be far too long to list.

use itertools::Itertools;

/// Building a model checks that no constraint can overflow this.
pub(crate) type Int = i128;

/// A stretch up to this long is simply gone through.
const LONGEST_LISTED: Int = 1 << 20;
/// Every look-up goes through all the runs.
const MOST_RUNS: Int = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Progression {
    pub first: Int,
    pub step: Int,
    pub last: Int,
}

impl Progression {
    pub fn at_least(self, value: Int) -> Option<Int> {
        let past = (value - self.first).max(0);
        let found = self.first + if self.step == 1 { past } else { (past + self.step - 1) / self.step * self.step };
        (found <= self.last).then_some(found)
    }

    fn at_most(self, value: Int) -> Option<Int> {
        let past = value.min(self.last) - self.first;
        (past >= 0).then(|| self.first + if self.step == 1 { past } else { past / self.step * self.step })
    }
}

/// Whole numbers, each as often as it is listed.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ints {
    /// Ascending.
    pub singles: Vec<Int>,
    pub runs: Vec<Progression>,
}

impl Ints {
    pub fn at_least(&self, value: Int) -> Option<Int> {
        let single = self.singles.get(self.singles.partition_point(|&v| v < value)).copied();
        self.runs.iter().filter_map(|run| run.at_least(value)).chain(single).min()
    }

    pub fn at_most(&self, value: Int) -> Option<Int> {
        let single = self.singles[..self.singles.partition_point(|&v| v <= value)].last().copied();
        self.runs.iter().filter_map(|run| run.at_most(value)).chain(single).max()
    }

    pub fn copies(&self, value: Int) -> usize {
        let listed = self.singles.partition_point(|&v| v <= value) - self.singles.partition_point(|&v| v < value);
        listed + self.runs.iter().filter(|run| run.at_least(value) == Some(value)).count()
    }

    /// The first and the last, if they are written as one run without gaps.
    pub fn as_stretch(&self) -> Option<(Int, Int)> {
        match (&self.singles[..], &self.runs[..]) {
            ([], [run]) if run.step == 1 => Some((run.first, run.last)),
            _ => None,
        }
    }

    /// Whether all from `low` to `high` are among them, as far as one member or one run shows.
    pub fn spans(&self, low: Int, high: Int) -> bool {
        let is_spanned = |run: &Progression| run.step == 1 && run.first <= low && high <= run.last;
        if low == high { self.at_least(low) == Some(low) } else { self.runs.iter().any(is_spanned) }
    }

    /// The numbers from `low` to `high` that are not among them, unless those are too irregular to be written.
    pub fn others(&self, low: Int, high: Int) -> Option<Self> {
        if high - low <= LONGEST_LISTED {
            return Some(Self {
                singles: (low..=high).filter(|&value| self.copies(value) == 0).collect(),
                runs: Vec::new(),
            });
        }
        let mut others = Self::default();
        // The stretches that are dealt with: runs without gaps, or one run with the numbers between its members.
        let mut stretches = self.singles.iter().map(|&value| (value, value)).collect_vec();
        stretches.extend(self.runs.iter().map(|run| (run.first, run.last)));
        if let Some(run) = self.runs.iter().find(|run| run.step > 1) {
            if stretches.len() > 1 || run.step > MOST_RUNS {
                return None;
            }
            let between = (1..run.step).map(|shift| Progression {
                first: run.first + shift,
                last: run.last + shift - run.step,
                ..*run
            });
            others.runs.extend(between.filter(|own| own.first <= own.last));
        }
        let mut next = low;
        for (first, last) in stretches.into_iter().sorted().chain([(high + 1, high + 1)]) {
            others.runs.extend((next < first).then_some(Progression { first: next, step: 1, last: first - 1 }));
            next = next.max(last + 1);
        }
        (others.runs.len() as Int <= MOST_RUNS).then_some(others)
    }

    /// The first and the last of each stretch without a gap, unless there are more than `most`.
    pub fn stretches(&self, most: usize) -> Option<Vec<(Int, Int)>> {
        let (mut stretches, mut next) = (Vec::<(Int, Int)>::new(), self.at_least(Int::MIN / 4));
        while let Some(first) = next.filter(|_| stretches.len() <= most) {
            let holding = self.runs.iter().filter(|run| run.step == 1 && run.first <= first);
            let last = holding.map(|run| run.last).fold(first, Int::max);
            match stretches.last_mut() {
                Some((_, end)) if *end + 1 == first => *end = last,
                _ => stretches.push((first, last)),
            }
            next = self.at_least(last + 1);
        }
        (stretches.len() <= most).then_some(stretches)
    }

    pub fn negated(&self) -> Self {
        let run = |&Progression { first, step, last }: &Progression| Progression { first: -last, step, last: -first };
        Self {
            singles: self.singles.iter().rev().map(|value| -value).collect(),
            runs: self.runs.iter().map(run).collect(),
        }
    }

    /// How many there are, copies included.
    pub fn size(&self) -> Int {
        self.runs.iter().map(|run| (run.last - run.first) / run.step + 1).sum::<Int>() + self.singles.len() as Int
    }

    /// All of them in ascending order, copies included.
    pub fn iter(&self) -> impl Iterator<Item = Int> {
        let run = |run: &Progression| {
            let run = *run;
            (0..=(run.last - run.first) / run.step).map(move |index| run.first + index * run.step)
        };
        self.runs.iter().map(run).kmerge().merge(self.singles.iter().copied())
    }
}
