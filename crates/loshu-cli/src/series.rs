//! Names that differ in one number, such as `star:5` and `star:6`.

use std::ops::RangeInclusive;

use loshu::{BFile, Error, Result};

use crate::output::note;

/// No count of more figures than this would end.
const LONGEST_SERIES: u64 = 10_000;

/// What stands before and after `{5..12}` in a name, and that range.
fn range_in(name: &str) -> Option<(&str, RangeInclusive<u64>, &str)> {
    let (before, rest) = name.split_once('{')?;
    let (range, after) = rest.split_once('}')?;
    let (first, last) = range.split_once("..")?;
    let (first, last): (u64, u64) = (first.parse().ok()?, last.parse().ok()?);
    (last.checked_sub(first)? < LONGEST_SERIES).then_some((before, first..=last, after))
}

/// The arguments with each `star:{5..12}` written out, since not every shell does that.
pub fn expanded(arguments: &[String]) -> Vec<String> {
    let mut names = Vec::new();
    for name in arguments {
        match range_in(name).filter(|_| !std::path::Path::new(name).exists()) {
            Some((before, range, after)) => names.extend(range.map(|n| format!("{before}{n}{after}"))),
            None => names.push(name.clone()),
        }
    }
    names
}

/// The n of the first name in a b-file: the number in which the names differ, if there is one. It must go up by one.
pub fn first_term(names: &[String]) -> Result<Option<u64>> {
    let Some(numbers) = numbers(names) else { return Ok(None) };
    match numbers.windows(2).position(|pair| pair[0].checked_add(1) != Some(pair[1])) {
        None => Ok(Some(numbers[0])),
        Some(at) => {
            let (before, after) = (&names[at], &names[at + 1]);
            Err(Error::new(format!("a b-file's n goes up by one, but `{after}` follows `{before}`"))
                .with_help("name every puzzle of the series in order, or number the rows with `--offset 1`"))
        }
    }
}

/// Numbers its rows from `offset`, or else from `term`, or else by the values of `--by` if it `has_rows`.
pub fn bfile(offset: Option<i64>, term: Option<u64>, has_rows: bool) -> BFile {
    if offset.is_none() && term.is_none() && !has_rows {
        note("note: nothing says which term this is, so n begins at 1; `--offset N` gives another");
    }
    offset.map_or(BFile::new(term.unwrap_or(1)), BFile::with_offset)
}

/// The number in which the names differ, for each of them, if there is one. A single name must have just one number.
fn numbers(names: &[String]) -> Option<Vec<u64>> {
    let numbers_in = |name: &String| -> Option<Vec<u64>> {
        name.split(|c: char| !c.is_ascii_digit())
            .filter(|digits| !digits.is_empty())
            .map(|digits| digits.parse().ok())
            .collect()
    };
    let rest_of = |name: &String| {
        name.split(|c: char| c.is_ascii_digit()).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("0")
    };
    let all: Vec<Vec<u64>> = names.iter().map(numbers_in).collect::<Option<_>>()?;
    if names.iter().zip(&all).any(|(name, own)| rest_of(name) != rest_of(&names[0]) || own.len() != all[0].len()) {
        return None;
    }
    let columns = (0..all[0].len()).map(|place| all.iter().map(|own| own[place]).collect::<Vec<_>>());
    let is_lone_figure = names.len() == 1 && names[0].contains(':');
    let mut differing = columns.filter(|column| is_lone_figure || column.iter().any(|&n| n != column[0]));
    let first = differing.next()?;
    differing.all(|other| other == first).then_some(first)
}
