//! Small pieces of English, and tables.

use std::collections::HashSet;

use itertools::Itertools;

use crate::api::counts::Count;
use crate::number::{Number, grouped};
use crate::puzzle::scanner::is_name_part;
use crate::puzzle::{Puzzle, Values};
use crate::symmetry::Symmetry;

/// `once`, `twice` or `3 times`, whatever the sign.
pub(super) fn how_often(number: &Number) -> String {
    match number.abs().to_i64() {
        Some(1) => "once".to_owned(),
        Some(2) => "twice".to_owned(),
        _ => format!("{} times", number.abs()),
    }
}

/// What stands before a thing that is taken so often: nothing, `twice ` or `3 times `.
pub(super) fn times(number: &Number) -> String {
    if number.abs() == Number::ONE { String::new() } else { how_often(number) + " " }
}

/// `1 line`, `6 lines`.
pub(crate) fn counted(count: impl ToString, noun: &str) -> String {
    let count = grouped(count.to_string());
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

pub(super) fn count_in_words(count: &Count) -> String {
    match count {
        Count::Exact(count) => grouped(count),
        Count::AtLeast(count) => format!("at least {}", grouped(count)),
        Count::Infinite => "infinitely many".to_owned(),
    }
}

/// `1..4, 7`.
pub(super) fn ranges(puzzle: &Puzzle, values: &[Number]) -> String {
    puzzle.spell_values(&Values::of(values.iter().cloned()))
}

pub(super) fn capitalised(phrase: &str) -> String {
    let mut letters = phrase.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `A`, `A and B`, `A, B and C`, with `last` as the word before the last.
pub(crate) fn listed(items: impl IntoIterator<Item = impl ToString>, last: &str) -> String {
    match &items.into_iter().map(|item| item.to_string()).collect_vec()[..] {
        [others @ .., end] if !others.is_empty() => format!("{} {last} {end}", others.join(", ")),
        few => few.join(""),
    }
}

/// The convention under which solutions are the same, as in "up to rotation".
pub(crate) fn convention(symmetry: Symmetry, complement: bool) -> Option<String> {
    let parts: &[&str] = match symmetry {
        Symmetry::None => &[],
        Symmetry::Rotations => &["rotation"],
        Symmetry::Reflections => &["rotation", "reflection"],
        Symmetry::Structure => &["structure"],
        Symmetry::Automorphisms => &["automorphism"],
    };
    let parts = parts.iter().chain(complement.then_some(&"complement")).collect_vec();
    (!parts.is_empty()).then(|| format!("up to {}", listed(parts, "and")))
}

/// Lines up columns. `alignment` has `<` or `>` for each.
pub(crate) fn table(rows: &[Vec<String>], alignment: &str) -> String {
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|text| text.chars().count()).max().unwrap_or(0)
    };
    let columns = alignment.chars().enumerate().map(|(column, side)| (width(column), side)).collect_vec();
    let pad = |(text, &(width, side)): (&String, _)| {
        if side == '<' { format!("{text:<width$}") } else { format!("{text:>width$}") }
    };
    rows.iter()
        .map(|row| format!("  {}", row.iter().zip(&columns).map(pad).join("   ")).trim_end().to_owned() + "\n")
        .collect()
}

/// A bar of `share` × `width` characters; anything above nothing shows.
pub(crate) fn bar(share: f64, width: usize) -> String {
    let eighths = if share > 0.0 { ((share.min(1.0) * width as f64 * 8.0).round() as usize).max(1) } else { 0 };
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// A paragraph broken at spaces to fit `width`, with `lead` before its first row and as much space before the rest.
pub(crate) fn wrapped(lead: &str, text: &str, width: usize) -> String {
    let indent = " ".repeat(lead.chars().count());
    let options = textwrap::Options::new(width.clamp(40, 100)).initial_indent(lead).subsequent_indent(&indent);
    textwrap::fill(text, options.break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}

pub(super) fn indented(lead: &str, text: &str) -> String {
    text.lines().map(|row| format!("{lead}{row}").trim_end().to_owned() + "\n").collect()
}

/// A long list with its middle left out.
pub(crate) fn abridged(list: String) -> String {
    match list.split(", ").collect_vec()[..] {
        ref items @ [.., last] if items.len() > 16 => format!("{}, … {last}", items[..8].join(", ")),
        _ => list.clone(),
    }
}

/// For each of the `names`, whether the texts use it.
pub(super) fn named_in(texts: &[String], names: &[String]) -> Vec<bool> {
    let words: HashSet<&str> = texts.iter().flat_map(|text| text.split(|c| !is_name_part(c))).collect();
    names.iter().map(|name| words.contains(&**name)).collect()
}
