//! Reads an entry of `lines` or `distinct` that names families, such as `rows = 7 0 2, blocks 2x2`.

use itertools::Itertools;

use super::finder::Groups;
use super::words::{GroupWord, Size};
use crate::error::{Result, quoted, suggestion};
use crate::number::Number;
use crate::puzzle::scanner::{Scanner, is_name_part};
use crate::puzzle::{CellId, Text};

/// It names no family at all.
pub(crate) const NONE: &str = "none";
const ABBREVIATIONS: [(&str, GroupWord); 2] = [("cols", GroupWord::Columns), ("diags", GroupWord::Diagonals)];

/// One family of an entry.
pub(crate) struct Named {
    pub place: Text,
    pub word: GroupWord,
    /// What one of its groups is called, if it has a word.
    pub singular: Option<String>,
    pub groups: Vec<Vec<CellId>>,
    /// One for each group, or none. `None` stands for a `?`.
    pub totals: Vec<Option<Number>>,
}

/// Here a family may stand in the singular too.
fn family_word(word: &str) -> Option<GroupWord> {
    let exact = |word: &str| {
        let abbreviated = ABBREVIATIONS.iter().find(|(short, _)| short.eq_ignore_ascii_case(word)).map(|own| own.1);
        abbreviated.or(GroupWord::named(word))
    };
    exact(&format!("{word}s")).or_else(|| exact(&format!("{word}es"))).or_else(|| exact(word))
}

/// The word with which an entry opens, if it is one for families. A size may stand before it.
pub(crate) fn opening_word(entry: &str) -> Option<&str> {
    let mut words = entry.split(|c| !is_name_part(c)).filter(|word| !word.is_empty());
    let is_size = |word: &&str| word.starts_with(|c: char| c.is_ascii_digit());
    words.find(|word| !is_size(word)).filter(|word| word.eq_ignore_ascii_case(NONE) || family_word(word).is_some())
}

/// Whether no word of an entry could be a cell with any other name.
pub(crate) fn has_only_families(entry: &str) -> bool {
    let mut words = entry.split(|c| !is_name_part(c)).filter(|word| word.starts_with(char::is_alphabetic));
    words.all(|word| opening_word(word).is_some() || ["and", "of", "sum"].contains(&word))
}

/// Hands each family to `take`.
pub(crate) fn read(entry: &Text, groups: &Groups, take: &mut dyn FnMut(Named) -> Result<()>) -> Result<()> {
    let mut scanner = Scanner::new(entry);
    while scanner.peek().is_some() {
        if !(scanner.eat(&[",", ";"]) || scanner.eat_words(&["and"]) || scanner.eat_words(&[NONE])) {
            take(family(&mut scanner, groups)?)?;
        }
    }
    Ok(())
}

fn family(scanner: &mut Scanner, groups: &Groups) -> Result<Named> {
    let is_size_next = |scanner: &mut Scanner| scanner.peek().is_some_and(|next| next.is_ascii_digit());
    let mut size = is_size_next(scanner).then(|| Size::read(scanner)).transpose()?;
    let place = scanner.name().ok_or_else(|| scanner.expected("a family such as `rows`"))?;
    let has_argument = scanner.eat(&["("]);
    let word =
        if has_argument { GroupWord::named(&place).filter(|word| word.takes_argument()) } else { family_word(&place) };
    let word = word.ok_or_else(|| {
        let help = suggestion(&place, &GroupWord::names().collect_vec());
        place.error(format!("there is no family or group {}", quoted(&place))).with_help(help)
    })?;
    if size.is_none() && word.takes_size() {
        scanner.eat_words(&["of"]);
        size = is_size_next(scanner).then(|| Size::read(scanner)).transpose()?;
    } else if size.is_some() && !word.takes_size() {
        return Err(place.error(format!("`{word}` has no size")).with_help("leave the number out"));
    }
    let found = match word {
        GroupWord::Row | GroupWord::Column if has_argument => {
            groups.numbered(word, &scanner.number()?).map(|own| vec![own])
        }
        _ if has_argument => {
            let name = scanner.name().ok_or_else(|| scanner.expected("a cell"))?;
            groups.near(word, groups.puzzle.cell_named(&name)?).map(|own| vec![own])
        }
        _ => groups.family(word, size),
    };
    if has_argument && !scanner.eat(&[")"]) {
        return Err(scanner.expected("`)`"));
    }
    let groups = found.map_err(|error| place.blame(error))?;
    let totals = totals(scanner, &place, groups.len())?;
    Ok(Named { singular: word.singular(size), place, word, groups, totals })
}

/// The totals after a family of so many groups. One stands for them all.
fn totals(scanner: &mut Scanner, place: &Text, groups: usize) -> Result<Vec<Option<Number>>> {
    if !scanner.eat(&["="]) || scanner.eat_words(&["sum"]) {
        return Ok(Vec::new());
    }
    let total = |scanner: &mut Scanner| if scanner.eat(&["?"]) { Ok(None) } else { scanner.unmixed_number().map(Some) };
    let mut totals = vec![total(scanner)?];
    loop {
        let mut ahead = scanner.clone();
        ahead.eat(&[",", ";"]);
        // A number that clings to an `x` is the size of the next family.
        let Some(total) = total(&mut ahead).ok().filter(|_| !ahead.rest().starts_with(['x', '×'])) else { break };
        totals.push(total);
        *scanner = ahead;
    }
    match &totals[..] {
        [each] => Ok(vec![each.clone(); groups]),
        _ if totals.len() == groups => Ok(totals),
        _ => Err(place
            .error(format!("the figure has {groups} of these, but {} totals are listed", totals.len()))
            .with_help("list one total for each, in reading order")),
    }
}
