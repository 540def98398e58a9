//! Splits the text of a grid into rows of fields, whatever separates and frames them.

use itertools::Itertools;

use super::entry::{GridField, Spelling};
use super::row::Row;
use crate::error::Result;
use crate::formats::prose::is_comment;
use crate::limits::{self, MAX_CELLS};
use crate::number::Number;
use crate::puzzle::Text;

const BARS: [char; 4] = ['|', '│', '┃', '║'];
const RULES: [char; 5] = ['-', '=', '─', '━', '═'];
/// Margins and empty fields may make a table some times as large as its figure.
const MOST_FIELDS: usize = 8 * MAX_CELLS;
/// So many rows, and so many fields of each, show what separates a grid.
const ROWS_TO_TELL: usize = 200;
const FIELDS_TO_TELL: usize = 20;

/// The brackets that may enclose a row or a cell. In a spreadsheet's file, parentheses mark a negative number.
#[derive(Clone, Copy)]
struct Brackets {
    opening: &'static [char],
    closing: &'static [char],
}

const ANY_BRACKETS: Brackets = Brackets { opening: &['[', '(', '{'], closing: &[']', ')', '}'] };
const SHEET_BRACKETS: Brackets = Brackets { opening: &['[', '{'], closing: &[']', '}'] };

impl Brackets {
    /// The innermost bracketed parts of a row.
    fn parts(self, row: &str) -> Vec<&str> {
        row.split(self.opening).skip(1).filter_map(|rest| Some(rest.split_once(self.closing)?.0)).collect()
    }

    /// The same, if the row holds nothing else.
    fn groups(self, row: &str) -> Vec<&str> {
        if is_comment(row) {
            return Vec::new();
        }
        let groups = self.parts(row);
        let content = |text: &str| text.chars().filter(|&c| c.is_alphanumeric() || "_?".contains(c)).count();
        let is_all = groups.iter().map(|group| content(group)).sum::<usize>() == content(row);
        if is_all && !row.trim_start().starts_with([',', ';']) { groups } else { Vec::new() }
    }

    /// Whether a row only opens or closes a list, or holds nothing.
    fn is_alone_in(self, row: &str) -> bool {
        [self.opening, self.closing].iter().any(|brackets| row.chars().all(|c| c == ' ' || brackets.contains(&c)))
    }
}

/// In a list of lists each inner one is a row, wherever the text breaks: JSON is often saved with one number a row.
fn with_inner_lists_whole(lines: &[Text]) -> Vec<Text> {
    let Brackets { opening, closing } = SHEET_BRACKETS;
    // The first line of each row, and its last if it has several.
    let mut rows: Vec<(&Text, Option<&Text>)> = Vec::new();
    let (mut depth, mut left_open) = (0usize, None::<usize>);
    for line in lines {
        let brackets = line.chars().filter(|c| opening.contains(c) || closing.contains(c));
        match (left_open, brackets.clone().next()) {
            (Some(row), Some(first)) if closing.contains(&first) => {
                rows.truncate(row + 1);
                rows[row].1 = Some(line);
            }
            _ => rows.push((line, None)),
        }
        for opens in brackets.map(|bracket| opening.contains(&bracket)) {
            depth = if opens { depth + 1 } else { depth.saturating_sub(1) };
            left_open = (opens && depth > 1).then_some(rows.len() - 1);
        }
    }
    let on_one_row = |text: Text| text.reading_as(&text.replace(['\r', '\n'], " "));
    rows.into_iter().map(|(first, last)| last.map_or(first.clone(), |last| on_one_row(first.through(last)))).collect()
}

fn is_frame(row: &str) -> bool {
    let is_drawn = |c: char| RULES.contains(&c) || "+:|`".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    row.chars().all(|c| c.is_whitespace() || is_drawn(c))
}

fn is_border(row: &str) -> bool {
    let has_rule = row.chars().tuple_windows().any(|(a, b)| !a.is_whitespace() && RULES.contains(&b));
    // Stars may be its corners, as in `*---*---*`.
    has_rule && is_frame(&row.replace("*--", "+--").replace("--*", "--+"))
}

/// Removes the borders. `| - | - |` is a row of blanks, unless it is all that parts a Markdown table from its head.
fn without_borders(lines: &[Text], brackets: Brackets) -> Vec<&Text> {
    // In a frame whose blanks are spaces, underscores draw borders.
    let has_only_underscores = |row: &str| row.contains("___") && row.trim().chars().all(|c| c == '_' || c == '|');
    let is_underlined = lines.iter().any(|row| row.contains("|  "))
        && lines.iter().all(|row| has_only_underscores(row) || !(row.contains('|') && row.contains('_')));
    let is_underlining = |row: &str| is_underlined && has_only_underscores(row);
    let mut kept =
        lines.iter().filter(|row| !is_border(row) && !is_underlining(row) && !brackets.is_alone_in(row)).collect_vec();
    let barred = kept.iter().positions(|row| row.contains(BARS)).collect_vec();
    if let Some(&second) = barred.get(1)
        && !lines.iter().any(|row| is_border(row) && row.contains(BARS))
        && is_frame(kept[second])
        && (1..barred.len()).contains(&kept[second].matches(RULES).count())
    {
        kept.remove(second);
    }
    kept
}

/// An operator as a rule writes it.
pub(super) fn operator(field: &str) -> Option<char> {
    match field.trim().trim_start_matches('\'') {
        "+" => Some('+'),
        "-" | "−" | "–" => Some('-'),
        "x" | "X" | "×" | "*" | "·" => Some('*'),
        "/" | "÷" | ":" => Some('/'),
        "=" => Some('='),
        _ => None,
    }
}

/// A table may have a bar down its left side, and down its right.
fn fields_of(row: &Text, separator: Option<char>, [has_left, has_right]: [bool; 2]) -> Vec<Text> {
    let pieces = |fields: &mut dyn Iterator<Item = &str>| fields.take(MAX_CELLS).map(|own| row.piece(own)).collect();
    match separator {
        Some(bar) if BARS.contains(&bar) => {
            let inner = row.trim().strip_prefix(BARS).filter(|_| has_left).unwrap_or(row.trim());
            pieces(&mut inner.strip_suffix(BARS).filter(|_| has_right).unwrap_or(inner).split(BARS))
        }
        Some(separator) if row.contains('"') => quoted_fields(row, separator),
        Some(separator) => pieces(&mut row.split(separator)),
        None => pieces(&mut row.split_whitespace()),
    }
}

/// How many entries and how many words a row has, if `separator` splits it into several fields. The top
/// of a pyramid, such as `2 1/3`, is one.
fn entries_and_words(row: &Text, separator: Option<char>) -> Option<(usize, usize)> {
    let fields = fields_of(row, separator, [false; 2]);
    if fields.len() < 2 || (separator.is_none() && row.parse::<Number>().is_ok()) {
        return None;
    }
    let read = fields.iter().take(FIELDS_TO_TELL).map(|own| GridField::new(own, Spelling { separator, blank: None }));
    let (words, entries): (Vec<_>, Vec<_>) =
        read.filter(|field| !field.is_empty()).partition(|field| field.is_other() && operator(&field.text).is_none());
    Some((entries.len(), words.len()))
}

/// The separator that splits the most rows into no more words than entries, and then into entries alone. Of equals
/// the first is taken, since `0,5;1,5` splits at a comma too.
fn separator_of<'a>(rows: impl DoubleEndedIterator<Item = &'a Text> + Clone) -> Option<char> {
    let rows = rows.filter(|row| row.contains(|c| c != ' ')).rev().take(ROWS_TO_TELL);
    let merit = |separator: Option<char>| {
        let own = rows.clone().filter(|row| separator.is_none_or(|separator| row.contains(separator)));
        let counts = own.filter_map(|row| entries_and_words(row, separator)).collect_vec();
        let clean = counts.iter().filter(|&&(_, words)| words == 0).count();
        let mixed = counts.iter().filter(|&&(entries, words)| entries >= words).count();
        // Spaces split a sentence with numbers in it too.
        (if separator.is_none() { clean } else { mixed }, clean)
    };
    let candidates = BARS.into_iter().chain([';', '\t', ',']).map(Some).chain([None]);
    let best = candidates.map(|separator| (separator, merit(separator))).rev().max_by_key(|&(_, merit)| merit);
    best.filter(|&(_, (rows, _))| rows > 0).and_then(|(separator, _)| separator)
}

/// The rows, and how they are written.
pub(super) fn split<'a>(
    lines: &[Text],
    blank: Option<&'a str>,
    is_from_sheet: bool,
) -> Result<(Vec<Row>, Spelling<'a>)> {
    let brackets = if is_from_sheet { SHEET_BRACKETS } else { ANY_BRACKETS };
    let lines = with_inner_lists_whole(lines);
    let lines = without_borders(&lines, brackets);
    let mut groups = lines.iter().map(|row| brackets.groups(row)).collect_vec();
    // Among rows in square brackets, one may have words beside them.
    if lines.iter().zip(&groups).any(|(row, own)| !own.is_empty() && row.contains('[')) {
        for (row, own) in lines.iter().zip(&mut groups).filter(|(row, own)| own.is_empty() && !is_comment(row)) {
            *own = SHEET_BRACKETS.parts(row);
        }
    }
    let is_box = |group: &&str| !group.trim().contains([' ', ',', ';', '\t']);
    let (boxes, lists): (Vec<&str>, Vec<&str>) = groups.iter().flatten().copied().partition(is_box);
    let is_boxed = groups.iter().any(|own| own.len() > 1) && boxes.len() > lists.len();
    // The text of each row, and its fields if boxes part them.
    let mut rows = Vec::new();
    for (line, groups) in lines.into_iter().zip(groups) {
        let groups = groups.iter().map(|group| line.piece(group)).collect_vec();
        if is_boxed || groups.is_empty() {
            rows.push((line.clone(), groups));
        } else {
            rows.extend(groups.into_iter().map(|text| (text, Vec::new())));
        }
    }
    if let [(text, _)] = &rows[..]
        && (!is_boxed && text.trim().trim_end_matches(';').contains(';'))
    {
        let parts = text.split(';').filter(|part| !part.trim().is_empty());
        rows = parts.map(|part| (text.piece(part), Vec::new())).collect();
    }
    let separator = if is_boxed { None } else { separator_of(rows.iter().map(|(text, _)| text)) };
    let barred = || rows.iter().map(|(text, _)| text.trim()).filter(|row| row.contains(BARS));
    let sides = [barred().all(|row| row.starts_with(BARS)), barred().all(|row| row.ends_with(BARS))];
    let mut size = 0;
    for (text, fields) in rows.iter_mut().filter(|(_, fields)| fields.is_empty()) {
        *fields = fields_of(text, separator, sides);
        size += fields.len();
        if size > MOST_FIELDS {
            return Err(limits::too_many_cells());
        }
    }
    let spelling = Spelling { separator, blank };
    let read = |fields: Vec<Text>| fields.iter().map(|field| GridField::new(field, spelling)).collect();
    Ok((rows.into_iter().map(|(text, fields)| Row { text, fields: read(fields) }).collect(), spelling))
}

fn quoted_fields(row: &Text, separator: char) -> Vec<Text> {
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).delimiter(separator as u8).from_reader(row.as_bytes());
    let record = reader.records().next().and_then(|record| record.ok()).unwrap_or_default();
    // Each field is found again in the row, so that it has a place. One with a quote in it stands where it begins.
    let mut rest = &row[..];
    let mut place = |field: &str| {
        let at = rest.find(field.split('"').next().unwrap_or_default()).unwrap_or(0);
        let length = if rest[at..].starts_with(field) { field.len() } else { 0 };
        let place = row.piece(&rest[at..at + length]);
        rest = &rest[at + length..];
        place.reading_as(field)
    };
    record.iter().take(MAX_CELLS).map(|field| place(field.trim().trim_matches('"'))).collect()
}
