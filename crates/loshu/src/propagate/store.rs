//! The values that each variable may still take: its bounds and, if asked for and short enough, a set of bits.
//!
//! A bound always rests on a value that the variable may take. Without a set, no value between the bounds can be lost.

use std::sync::Arc;

use itertools::Itertools;

use super::history::{Cause, History, Snapshot, Time};
use super::places::{WORD, places};
use super::trail::{Choice, Saved, Trail};
use crate::bits::members;
use crate::model::{Int, Ints, Model, Var};
use crate::walk::Work;

/// A variable with a longer range has only bounds.
const LONGEST_SET: Int = 4_096;
/// Where cells share a pool, a choice changes every set, so together they must be small. Otherwise it changes few.
const MOST_WORDS: Int = 8_000;
const MOST_WORDS_WITH_REPEATS: Int = 200_000;
/// With so many places, few values of a sparse pool share one.
const HOLDERS_A_CELL: usize = 8;

/// Some variable has no value left.
pub(crate) struct NoValue;

pub(crate) type Narrowed = Result<(), NoValue>;

/// What stays the same about a variable.
struct Slot {
    /// Where its set lies among the words, and the value of its first bit.
    words: std::ops::Range<usize>,
    base: Int,
    /// Without a set, what its values must belong to.
    within: Vec<Arc<Ints>>,
}

#[derive(Clone)]
pub(crate) struct Store {
    pub low: Vec<Int>,
    pub high: Vec<Int>,
    pub work: Work,
    /// The variables that have lost values since this was last emptied.
    pub(super) changed: Vec<Var>,
    pub(super) trail: Trail,
    /// Kept only by a search that learns.
    pub(super) history: Option<History>,
    words: Vec<u64>,
    slots: Arc<[Slot]>,
    /// How many cells step over held values: all of them if they must differ and have no sets, and otherwise none.
    pub(super) avoiding_held: usize,
    /// The cell that was last seen to hold a value, by the value's last bits. A bound steps over what that cell still
    /// holds, which halves the time that lines take. Nothing is taken back here, since each use checks the cell.
    holders: Vec<Var>,
}

/// The lowest value of some variables, and the length of the range that holds all of theirs.
fn range(model: &Model, vars: impl Iterator<Item = Var> + Clone) -> (Int, Int) {
    let low = vars.clone().map(|var| model.domains[var].low).min().unwrap_or(0);
    (low, vars.map(|var| model.domains[var].high).max().unwrap_or(0) - low + 1)
}

/// Whether the cells can have sets.
pub(crate) fn has_room_for_sets(model: &Model) -> bool {
    let (_, length) = range(model, 0..model.cells);
    let words = |vars: usize| (length / WORD as Int + 3) * vars as Int;
    length <= LONGEST_SET
        && words(model.domains.len()) <= MOST_WORDS_WITH_REPEATS
        && (model.repeats || words(model.cells) <= MOST_WORDS)
}

/// The range of each variable's set. Cells share one, and so do the totals of a group, so that their bits line up.
fn ranges(model: &Model) -> Vec<(Int, Int)> {
    let mut ranges = (0..model.domains.len()).map(|var| range(model, var..=var)).collect_vec();
    for group in model.different.iter().cloned().chain([(0..model.cells).collect()]) {
        let shared = range(model, group.iter().copied());
        for var in group {
            ranges[var] = shared;
        }
    }
    ranges
}

impl Store {
    /// Each bound lies just outside its domain, until it is first narrowed. Stepping over held values has no cause that
    /// could be named, so it is left out if every change is to be explained.
    pub(super) fn new(model: &Model, has_sets: bool, is_explained: bool) -> Self {
        let ranges = if has_sets { ranges(model) } else { vec![(0, 0); model.domains.len()] };
        let (mut words, mut slots) = (Vec::new(), Vec::new());
        for (var, (base, length)) in ranges.into_iter().enumerate() {
            let (start, mut within) = (words.len(), Vec::new());
            if (1..=LONGEST_SET).contains(&length) {
                words.resize(start + (length as usize).div_ceil(WORD), 0);
                for place in model.choices(var).map(|value| (value - base) as usize) {
                    words[start + place / WORD] |= 1 << (place % WORD);
                }
            } else {
                within.extend((var < model.cells).then(|| model.pool.clone()));
                within.extend(model.domains[var].within.clone());
            }
            slots.push(Slot { words: start..words.len(), base, within });
        }
        let has_only_bounds = slots[..model.cells].iter().all(|slot| slot.words.is_empty());
        let avoiding_held = if model.values_differ && has_only_bounds && !is_explained { model.cells } else { 0 };
        Self {
            low: model.domains.iter().map(|domain| domain.low - 1).collect(),
            high: model.domains.iter().map(|domain| domain.high + 1).collect(),
            work: 0,
            changed: Vec::new(),
            trail: Trail::new(slots.len()),
            history: None,
            words,
            slots: slots.into(),
            avoiding_held,
            holders: vec![0; (HOLDERS_A_CELL * avoiding_held).next_power_of_two()],
        }
    }

    pub fn is_open(&self, var: Var) -> bool {
        self.low[var] != self.high[var]
    }

    pub fn only(&self, var: Var) -> Option<Int> {
        (!self.is_open(var)).then(|| self.low[var])
    }

    pub fn has_set(&self, var: Var) -> bool {
        !self.slots[var].words.is_empty()
    }

    pub fn set(&self, var: Var) -> &[u64] {
        &self.words[self.slots[var].words.clone()]
    }

    #[inline]
    pub(super) fn now(&self, var: Var) -> Snapshot<'_> {
        Snapshot { low: self.low[var], high: self.high[var], set: self.set(var) }
    }

    pub(super) fn history(&self) -> &History {
        self.history.as_ref().expect("a search that learns keeps a history")
    }

    /// The domain just before the event at `time`.
    pub(super) fn as_of(&self, var: Var, time: Time) -> Snapshot<'_> {
        let (history, times) = (self.history(), self.history().of(var));
        match times.last() {
            Some(&last) if last >= time => history.before(times[times.partition_point(|&own| own < time)]),
            _ => self.now(var),
        }
    }

    /// Names the cause of the changes that follow.
    pub(super) fn begin_turn(&mut self, cause: Cause) {
        if let Some(history) = &mut self.history {
            history.begin_turn(cause);
        }
    }

    /// The words of all sets lie in one row.
    pub(super) fn first_word(&self, var: Var) -> usize {
        self.slots[var].words.start
    }

    pub(super) fn word(&self, index: usize) -> u64 {
        self.words[index]
    }

    pub(super) fn all_words(&self) -> usize {
        self.words.len()
    }

    /// Whether the model plainly leaves a variable without a set no value from `low` to `high`.
    pub(super) fn never_takes(&self, var: Var, low: Int, high: Int) -> bool {
        low > high || self.slots[var].within.iter().any(|set| set.at_least(low).is_none_or(|next| next > high))
    }

    /// The value of the first bit of its set.
    pub fn base(&self, var: Var) -> Int {
        self.slots[var].base
    }

    /// How many values it has, or without a set at most has, as far as a word can count.
    pub fn size(&self, var: Var) -> u64 {
        match self.set(var) {
            [] => u64::try_from(self.high[var] - self.low[var] + 1).unwrap_or(u64::MAX),
            set => set.iter().map(|word| u64::from(word.count_ones())).sum(),
        }
    }

    /// The same, but it takes the time to count a list of values that is too wide for a set.
    pub fn listed_size(&self, var: Var) -> u64 {
        let up_to = |list: &Ints, value: Int| list.singles.partition_point(|&own| own <= value) as u64;
        let lists = self.slots[var].within.iter().filter(|set| set.runs.is_empty());
        lists.map(|list| up_to(list, self.high[var]) - up_to(list, self.low[var] - 1)).fold(self.size(var), u64::min)
    }

    /// Whether a variable with a set has `value`.
    pub fn contains(&self, var: Var, value: Int) -> bool {
        let Ok(place) = usize::try_from(value.wrapping_sub(self.base(var))) else { return false };
        self.set(var).get(place / WORD).is_some_and(|word| word >> (place % WORD) & 1 == 1)
    }

    /// The values of a variable with a set, ascending.
    pub fn values(&self, var: Var) -> impl Iterator<Item = Int> {
        let base = self.base(var);
        places(self.set(var)).map(move |place| base + place as Int)
    }

    /// Keeps the values of a variable with a set for which `is_kept` holds.
    pub(super) fn keep_where(&mut self, var: Var, mut is_kept: impl FnMut(&Self, Int) -> bool) -> Narrowed {
        self.work += self.size(var) as Work;
        self.remove_words(var, |store, index| {
            let first = store.base(var) + (WORD * index) as Int;
            members(store.set(var)[index]).filter(|&bit| !is_kept(store, first + bit as Int)).map(|bit| 1 << bit).sum()
        })
    }

    /// Removes from each word of a variable's set the bits that `lost` gives for its index.
    pub(super) fn remove_words(&mut self, var: Var, mut lost: impl FnMut(&Self, usize) -> u64) -> Narrowed {
        let mut has_lost = false;
        for (index, word) in self.slots[var].words.clone().enumerate() {
            let lost = lost(self, index) & self.words[word];
            if lost != 0 {
                self.note_change(var);
                self.words[word] ^= lost;
                has_lost = true;
            }
        }
        if has_lost { self.rest_bounds(var) } else { Ok(()) }
    }

    pub(super) fn narrow(&mut self, var: Var, low: Int, high: Int) -> Narrowed {
        if low <= self.low[var] && high >= self.high[var] {
            return Ok(());
        }
        let (mut low, mut high) = (low.max(self.low[var]), high.min(self.high[var]));
        if low > high {
            return Err(NoValue);
        }
        self.note_change(var);
        if self.has_set(var) {
            let (base, words) = (self.base(var), self.slots[var].words.clone());
            let from = |edge: i64| u64::MAX.unbounded_shl(edge.clamp(0, WORD as i64) as u32);
            for (word, first) in self.words[words].iter_mut().zip((0..).step_by(WORD)) {
                *word &= from((low - base) as i64 - first) & !from((high - base) as i64 + 1 - first);
            }
            return self.rest_bounds(var);
        }
        if low > self.low[var] {
            low = self.seek(var, low, high, 1)?;
        }
        if high < self.high[var] {
            high = self.seek(var, high, low, -1)?;
        }
        (self.low[var], self.high[var]) = (low, high);
        Ok(())
    }

    /// A variable without a set loses the value only if it is at an end.
    pub(super) fn remove(&mut self, var: Var, value: Int) -> Narrowed {
        let (low, high) = (self.low[var], self.high[var]);
        if value <= low || value >= high {
            return self.narrow(var, low + Int::from(low == value), high - Int::from(high == value));
        }
        let place = (value - self.base(var)) as usize;
        self.remove_words(var, |_, index| u64::from(index == place / WORD) << (place % WORD))
    }

    pub(super) fn apply(&mut self, choice: Choice) -> Narrowed {
        match choice {
            Choice::Between(var, low, high) => self.narrow(var, low, high),
            Choice::Not(var, value) => self.remove(var, value),
        }
    }

    /// Takes back all but the first `depth` choices. False if the trail no longer reaches so far.
    pub(super) fn rewind(&mut self, depth: usize) -> bool {
        if let Some(history) = &mut self.history {
            history.rewind(depth);
        }
        let Some((bounds, mut words)) = self.trail.rewind(depth) else { return false };
        for Saved { var, low, high } in bounds {
            (self.low[var], self.high[var]) = (low, high);
            for word in self.words[self.slots[var].words.clone()].iter_mut().rev() {
                *word = words.next().expect("a set is saved with its bounds");
            }
        }
        true
    }

    /// Notes that a variable is down to one value, if others step over that.
    pub(super) fn note_holder(&mut self, var: Var) {
        if var < self.avoiding_held {
            let place = self.place_of_holder(self.low[var]);
            self.holders[place] = var;
        }
    }

    fn place_of_holder(&self, value: Int) -> usize {
        value as usize & (self.holders.len() - 1)
    }

    fn is_held(&self, value: Int) -> bool {
        self.only(self.holders[self.place_of_holder(value)]) == Some(value)
    }

    /// Must be called before `var` changes.
    fn note_change(&mut self, var: Var) {
        if self.changed.last() != Some(&var) {
            self.changed.push(var);
        }
        let (low, high, set) = (self.low[var], self.high[var], &self.words[self.slots[var].words.clone()]);
        self.trail.save(Saved { var, low, high }, set);
        if let Some(history) = &mut self.history {
            history.record(var, self.trail.depth(), Snapshot { low, high, set });
            self.work += 2;
        }
    }

    /// The first value from `value` to `end`, by steps of 1 or −1, that an open variable without a set may take.
    fn seek(&mut self, var: Var, mut value: Int, end: Int, step: Int) -> Result<Int, NoValue> {
        let next = |value, set: &Arc<Ints>| if step > 0 { set.at_least(value) } else { set.at_most(value) };
        let range = value.min(end)..=value.max(end);
        while range.contains(&value) {
            self.work += 3;
            let allowed = self.slots[var].within.iter().try_fold(value, next).ok_or(NoValue)?;
            if allowed != value {
                value = allowed;
            } else if var < self.avoiding_held && self.is_held(value) {
                value += step;
            } else {
                return Ok(value);
            }
        }
        Err(NoValue)
    }

    fn rest_bounds(&mut self, var: Var) -> Narrowed {
        let (set, base) = (self.set(var), self.base(var));
        let first = set.iter().position(|&word| word != 0).ok_or(NoValue)?;
        let last = set.iter().rposition(|&word| word != 0).ok_or(NoValue)?;
        let (low, high) =
            (WORD * first + set[first].trailing_zeros() as usize, WORD * last + set[last].ilog2() as usize);
        (self.low[var], self.high[var]) = (base + low as Int, base + high as Int);
        self.work += 2;
        Ok(())
    }
}
