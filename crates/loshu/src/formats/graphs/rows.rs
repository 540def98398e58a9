//! Splits a file into rows, and those into fields, at blanks or as CSV. Empty rows, rules, comments and attributes are
//! no part of the graph.

use itertools::Itertools;

use super::cursor::closing_bracket;
use super::links;
use super::names::{begins_with_sheet_error, words};
use crate::error::Result;
use crate::formats::fence::is_fence;
use crate::limits::{self, MAX_TERMS};
use crate::puzzle::Text;

/// What may stand between columns. A comma comes last, since beside another it is decimal or part of a name.
const DELIMITERS: [u8; 4] = [b'\t', b';', b'|', b','];
/// What rules, frames and the empty rows of a spreadsheet are made of.
const FILLERS: &str = "-=_*~+|:;,`\"─│┼";

/// The rows that hold more than spaces, rules and Markdown's fence.
pub(super) fn filled(source: &Text) -> impl Iterator<Item = Text> + use<> {
    let is_filled =
        move |row: &Text| row.contains(|c: char| !c.is_whitespace() && !FILLERS.contains(c)) && !is_fence(row);
    source.clone().rows().filter(is_filled)
}

/// A spreadsheet puts quotes around one that holds a comma.
pub(super) fn is_comment(row: &str) -> bool {
    ["#", "\"# ", "%", "//"].iter().any(|mark| row.trim_start().starts_with(mark)) && !begins_with_sheet_error(row)
}

/// The row up to a comment at its end. In CSV that needs a space on both sides of its `#`, as `Room #2` is a name.
pub(super) fn without_comment(row: &Text, separator: Separator) -> Text {
    let marks: &[&str] = if separator == Separator::Blanks { &[" #", "\t#", " //"] } else { &[" # "] };
    let first = marks.iter().filter_map(|mark| row.find(mark)).min();
    let is_outside = |before: &str| before.matches('"').count().is_multiple_of(2) && Separator::of(before) == separator;
    row.slice(0..first.filter(|&at| is_outside(&row[..at])).unwrap_or(row.len()))
}

/// Where networkx's `{'weight': 2}` or Graphviz's `[color=red]` begins, if the row is an edge that ends in such.
pub(super) fn attributes_at(row: &str) -> Option<usize> {
    let of_networkx = ["{}", "{'", "{\""].iter().filter_map(|mark| row.find(mark)).min();
    let of_graphviz = || row.find('[').filter(|&at| links::begins(row) && row[at..].contains('='));
    let start = of_networkx.or_else(of_graphviz)?;
    let (edge, attributes) = row.split_at(start);
    let (opening, closing) = if attributes.starts_with('{') { ('{', '}') } else { ('[', ']') };
    let end = closing_bracket(attributes, opening, closing)?;
    let after = attributes[end + 1..].trim_start_matches([' ', '\t', ';']);
    let is_edge = words(edge).nth(1).is_some() && !edge.contains(" #");
    (is_edge && (after.is_empty() || is_comment(after))).then_some(start)
}

pub(super) struct Record {
    pub row: Text,
    /// Without their quotes. Some may be empty, but not the last.
    pub fields: Vec<Text>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Separator {
    Blanks,
    Delimiter(u8),
}

impl Separator {
    /// That of a row. A semicolon at its end only ends it.
    pub fn of(row: &str) -> Self {
        let row = row.trim().trim_end_matches(';');
        let is_in_row = |&delimiter: &u8| row.split('"').step_by(2).any(|part| part.contains(char::from(delimiter)));
        DELIMITERS.into_iter().find(is_in_row).map_or(Self::Blanks, Self::Delimiter)
    }

    /// The fields of a row by itself, unless it leaves a quotation open.
    pub fn record(self, row: &Text) -> Option<Record> {
        self.records(std::slice::from_ref(row)).ok()?.pop()
    }

    /// A record for each row, or for several where a quoted field runs over them. No row may be empty.
    pub fn records(self, rows: &[Text]) -> Result<Vec<Record>> {
        let mut fields = 0;
        for row in rows {
            fields += match self {
                Self::Blanks => row.split_whitespace().count(),
                Self::Delimiter(delimiter) => row.split(char::from(delimiter)).count(),
            };
            if fields > MAX_TERMS {
                return Err(row.blame(limits::too_many_cells()));
            }
        }
        match self {
            Self::Blanks => rows.iter().map(between_blanks).collect(),
            Self::Delimiter(delimiter) => delimited(rows, delimiter),
        }
    }
}

fn between_blanks(row: &Text) -> Result<Record> {
    let (mut fields, mut rest) = (Vec::new(), row.trim().trim_end_matches([';', ',']).trim_end());
    while !rest.is_empty() {
        let (field, after) = match rest.strip_prefix('"') {
            Some(inside) => inside.split_once('"').ok_or_else(|| row.piece(rest).error(NOT_CLOSED))?,
            None => rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len())),
        };
        fields.push(row.piece(unquoted(field)));
        rest = after.trim_start();
    }
    Ok(Record { row: row.clone(), fields })
}

const NOT_CLOSED: &str = "this row has a quotation mark that is not closed";

/// CSV keeps single quotes, and double ones after a space.
fn unquoted(field: &str) -> &str {
    let field = field.trim();
    ['"', '\''].into_iter().find_map(|quote| field.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(field)
}

fn delimited(rows: &[Text], delimiter: u8) -> Result<Vec<Record>> {
    /// A row that is put below the others, and is a record of its own unless a quotation swallows it.
    const END: &str = "end";
    let bare = |row: &Text| match delimiter {
        b'|' => row.trim().strip_prefix('|').unwrap_or(row).to_owned(),
        _ => row.trim_end().trim_end_matches(';').to_owned(),
    };
    let text = rows.iter().map(bare).chain([END.to_owned()]).join("\n");
    let mut reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut records = Vec::new();
    for record in reader.records() {
        let record = record.expect("text in memory is read, and its rows may have any length");
        let number = record.position().expect("a record that was read has a position").line() as usize;
        let Some(row) = rows.get(number - 1) else { return Ok(records) };
        let mut fields = record.iter().map(|field| row.reading_as(unquoted(field))).collect_vec();
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        records.push(Record { row: row.clone(), fields });
    }
    match records.last() {
        Some(last) => Err(last.row.error(NOT_CLOSED)),
        None => Ok(records),
    }
}

/// Whether the first column counts the rows, from 0 or from 1.
pub(super) fn counts_rows(records: &[Record]) -> bool {
    let first_column = || records.iter().map(|record| record.fields.first()?.parse::<usize>().ok());
    [0, 1].into_iter().any(|start| first_column().eq((start..start + records.len()).map(Some)))
}
