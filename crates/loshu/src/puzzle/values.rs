//! A collection of values: a pool, the choices of a given, or the sums allowed.
//!
//! Ranges stay ranges, so `1..1000000000000` costs no more than `1..9`.

use itertools::Itertools;

use super::scanner::{MINUS_SIGNS, Scanner};
use super::text::{Text, is_separator};
use crate::error::Result;
use crate::limits::{self, MAX_PRIME};
use crate::number::{Number, grouped};

/// `first`, `first + step`, … up to and including `last`, or without end.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Run {
    pub first: Number,
    pub step: Number,
    pub last: Option<Number>,
}

impl Run {
    pub fn contains(&self, value: &Number) -> bool {
        *value >= self.first
            && self.last.as_ref().is_none_or(|last| value <= last)
            && ((value - &self.first) / &self.step).is_whole()
    }

    fn size(&self) -> Option<Number> {
        Some((self.last.as_ref()? - &self.first) / &self.step + Number::ONE)
    }

    fn iter(&self) -> impl Iterator<Item = Number> {
        std::iter::successors(Some(self.first.clone()), |value| Some(value + &self.step))
            .take_while(|value| self.last.as_ref().is_none_or(|last| value <= last))
    }
}

/// Values, each as often as it was listed.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Values {
    /// Ascending.
    pub singles: Vec<Number>,
    /// Ascending by first value. They may overlap.
    pub runs: Vec<Run>,
    /// Every rational number, once. The other fields are then empty.
    pub any: bool,
}

impl Values {
    pub fn any() -> Self {
        Self { any: true, ..Self::default() }
    }

    pub fn of(values: impl IntoIterator<Item = Number>) -> Self {
        Self { singles: values.into_iter().sorted().collect(), ..Self::default() }
    }

    pub fn one(value: Number) -> Self {
        Self::of([value])
    }

    pub fn one_to(last: usize) -> Self {
        let run = Run { first: Number::ONE, step: Number::ONE, last: Some(Number::whole(last)) };
        if last == 1 { Self::one(Number::ONE) } else { Self { runs: vec![run], ..Self::default() } }
    }

    /// Reads lists of numbers and ranges, and takes them together.
    pub fn parse(texts: &[Text]) -> Result<Self> {
        if matches!(texts, [text] if text.is("any")) {
            return Ok(Self::any());
        }
        let mut values = Self::default();
        for text in texts {
            let mut scanner = Scanner::new(text);
            loop {
                values.read_item(&mut scanner).map_err(|error| match error.help() {
                    None => error.with_help("write values as in `1..6, 8, 10..20 step 2`"),
                    Some(_) => error,
                })?;
                while scanner.eat(&[",", ";"]) {}
                if scanner.peek().is_none() {
                    break;
                }
            }
            if values.singles.iter().rev().take(text.len()).any(|value| value.bits() > limits::MAX_BITS) {
                return Err(text.blame(limits::too_large()));
            }
        }
        values.singles.sort();
        values.runs.sort();
        Ok(values)
    }

    fn read_item(&mut self, scanner: &mut Scanner) -> Result<()> {
        let place = scanner.here();
        if scanner.eat(&["primes"]) {
            if !scanner.eat(&["to", "up to"]) {
                return Err(scanner.expected("`to`").with_help("give the last one, as in `primes to 113`"));
            }
            let last = scanner.number()?.floor().to_i64().filter(|&last| last <= MAX_PRIME);
            let last = last.filter(|_| self.singles.len() < limits::MAX_TERMS);
            let last = last.ok_or_else(|| place.error(format!("the limit for primes is {}", grouped(MAX_PRIME))))?;
            self.singles.extend(primes_to(last.max(0) as usize));
            return Ok(());
        }
        let first = scanner.number()?;
        let touching = scanner.rest().starts_with(|c| !is_separator(c));
        if !scanner.eat(&["..=", "...", "..", "…", "to"]) {
            let spaced_dash = |dash: &&str| scanner.rest().strip_prefix(dash).is_some_and(|rest| rest.starts_with(' '));
            if touching || MINUS_SIGNS.iter().any(spaced_dash) {
                return Err(scanner.expected("a comma or `..`").with_help("a range is written `1..9`"));
            }
            self.singles.push(first);
            return Ok(());
        }
        let endless = scanner.peek().is_none_or(|next| is_separator(next) || next.is_alphabetic());
        let last = if endless { None } else { Some(scanner.number()?) };
        let step = if scanner.eat(&["step"]) { scanner.number()? } else { Number::ONE };
        if !step.is_positive() {
            return Err(place.error("the step of a range must be more than zero"));
        }
        if let Some(last) = last.as_ref().filter(|last| **last < first) {
            return Err(place.error("this range runs backwards").with_help(format!("write `{last}..{first}`")));
        }
        match last.map(|last| ((last - &first) / &step).floor() * &step + &first) {
            Some(last) if last == first => self.singles.push(first),
            last => self.runs.push(Run { first, step, last }),
        }
        Ok(())
    }

    /// How often `value` is listed.
    pub fn copies(&self, value: &Number) -> usize {
        let listed = self.singles.partition_point(|v| v <= value) - self.singles.partition_point(|v| v < value);
        listed + self.runs.iter().filter(|run| run.contains(value)).count() + usize::from(self.any)
    }

    pub fn contains(&self, value: &Number) -> bool {
        self.copies(value) > 0
    }

    /// How many values there are, copies included, unless there is no end to them.
    pub fn size(&self) -> Option<Number> {
        let in_runs: Option<Number> = self.runs.iter().map(Run::size).sum();
        in_runs.filter(|_| !self.any).map(|in_runs| in_runs + Number::whole(self.singles.len()))
    }

    pub fn is_finite(&self) -> bool {
        !self.any && self.runs.iter().all(|run| run.last.is_some())
    }

    pub fn lowest(&self) -> Option<&Number> {
        self.singles.first().into_iter().chain(self.runs.first().map(|run| &run.first)).min()
    }

    pub fn highest(&self) -> Option<&Number> {
        let ends = self.singles.last().into_iter().chain(self.runs.iter().filter_map(|run| run.last.as_ref()));
        ends.max().filter(|_| self.is_finite())
    }

    /// The value, if there is just one.
    pub fn only(&self) -> Option<&Number> {
        self.highest().filter(|&highest| Some(highest) == self.lowest())
    }

    /// The listed values in ascending order, copies included.
    pub fn iter(&self) -> impl Iterator<Item = Number> {
        self.runs.iter().map(Run::iter).kmerge().merge(self.singles.iter().cloned())
    }

    /// All the values, if there are at most `most`.
    pub fn list(&self, most: usize) -> Option<Vec<Number>> {
        (self.size()? <= Number::whole(most)).then(|| self.iter().collect())
    }

    /// The numbers that were written: every value is one of them plus whole multiples of a step among them.
    pub fn written(&self) -> impl Iterator<Item = &Number> {
        self.singles.iter().chain(self.runs.iter().flat_map(|run| [&run.first, &run.step].into_iter().chain(&run.last)))
    }

    /// The greatest step between any two values; zero for a single value.
    pub fn step(&self) -> Number {
        let starts = self.singles.iter().chain(self.runs.iter().map(|run| &run.first));
        let between_starts = starts.tuple_windows().fold(Number::ZERO, |step, (a, b)| step.gcd(&(a - b)));
        self.runs.iter().fold(between_starts, |step, run| step.gcd(&run.step))
    }

    /// A form in which two ways to write the same choices are equal. Very long ranges are compared as written.
    pub fn as_choices(&self) -> Self {
        self.list(10_000).map_or_else(|| self.clone(), |values| Self::of(values.into_iter().dedup()))
    }

    /// Those that are at most `most`.
    pub fn up_to(&self, most: &Number) -> Self {
        let cut = |run: &Run| {
            let last = ((run.last.as_ref().unwrap_or(most).min(most) - &run.first) / &run.step).floor() * &run.step
                + &run.first;
            Run { last: Some(last), ..run.clone() }
        };
        let runs = self.runs.iter().filter(|run| run.first <= *most).map(cut).collect();
        Self { runs, ..Self::of(self.singles.iter().filter(|value| *value <= most).cloned()) }
    }

    /// The values `total - v`, if there is an end to them.
    pub fn mirrored(&self, total: &Number) -> Option<Self> {
        let mirror = |run: &Run| {
            Some(Run { first: total - run.last.as_ref()?, step: run.step.clone(), last: Some(total - &run.first) })
        };
        let mut runs = self.runs.iter().map(mirror).collect::<Option<Vec<_>>>()?;
        runs.sort();
        Some(Self { runs, any: self.any, ..Self::of(self.singles.iter().map(|value| total - value)) })
    }

    /// The text that reads back as these values, with `spell` writing each number.
    pub fn write(&self, spell: impl Fn(&Number) -> String) -> String {
        if self.any {
            return "any".to_owned();
        }
        let mut items: Vec<(&Number, String)> = Vec::new();
        for run in &self.runs {
            let last = run.last.as_ref().map(&spell).unwrap_or_default();
            let step = if run.step == Number::ONE { String::new() } else { format!(" step {}", spell(&run.step)) };
            items.push((&run.first, format!("{}..{last}{step}", spell(&run.first))));
        }
        for chunk in self.singles.chunk_by(|a, b| b - a == Number::ONE) {
            match chunk {
                [first, _, _, .., last] => items.push((first, format!("{}..{}", spell(first), spell(last)))),
                _ => items.extend(chunk.iter().map(|value| (value, spell(value)))),
            }
        }
        items.into_iter().sorted_by_key(|&(first, _)| first).map(|(_, text)| text).join(", ")
    }
}

fn primes_to(last: usize) -> impl Iterator<Item = Number> {
    let mut composite = vec![false; last + 1];
    for factor in 2..=last.isqrt() {
        if !composite[factor] {
            composite[factor * factor..].iter_mut().step_by(factor).for_each(|mark| *mark = true);
        }
    }
    (2..=last).filter(move |&n| !composite[n]).map(Number::whole)
}
