//! The ways in which a puzzle is written down, and the one place that guesses which, from a name or else from the text.

use itertools::Itertools;

use super::equations::is_equation;
use super::fence::first_sign;
use super::graphs::graph6;
use super::puzzle_file::KEYS;
use super::{grid, prose};
use crate::choice::choice;
use crate::puzzle::Text;

choice! {
    /// A way in which a puzzle is written down.
    Notation, "notation" {
        /// A puzzle file in TOML.
        Toml = "toml",
        /// A puzzle file in JSON.
        Json = "json",
        /// Equations such as `A + B + C = 15`.
        Equations = "equations",
        /// A square, rectangle or pyramid to complete, as text, CSV, TSV, Markdown or a workbook.
        Grid = "grid",
        /// A picture whose strokes or straight runs are the lines.
        Picture = "picture",
        /// Graphs in graph6 or sparse6, one a row.
        Graph6 = "graph6",
        /// One graph: a list of edges, adjacency lists or a matrix, or a file in DOT, DIMACS or Matrix Market.
        Edges = "edges",
    }
}

/// How an .xlsx or .ods file begins, and an .xls file.
const WORKBOOK_SIGNATURES: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

/// More rows with `=` than this are not all statements.
const MOST_STATEMENTS: usize = 10;

pub(super) fn is_workbook(bytes: &[u8]) -> bool {
    WORKBOOK_SIGNATURES.iter().any(|signature| bytes.starts_with(signature))
}

/// The notation that an extension stands for. With a labelling, a table or JSON may hold a graph.
pub(super) fn of_extension(extension: &str, has_labelling: bool) -> Option<Notation> {
    match extension {
        "toml" => Some(Notation::Toml),
        "json" if !has_labelling => Some(Notation::Json),
        "csv" | "tsv" | "md" if !has_labelling => Some(Notation::Grid),
        "g6" | "graph6" | "s6" | "sparse6" => Some(Notation::Graph6),
        "edges" | "edgelist" | "adjlist" | "dot" | "gv" | "mtx" => Some(Notation::Edges),
        _ => None,
    }
}

/// The notation of a text that has a grammar of its own.
pub(super) fn of_text(text: &Text, has_labelling: bool) -> Option<Notation> {
    Some(match text {
        _ if has_labelling && graph6::is_likely(text) => Notation::Graph6,
        _ if has_labelling && !has_lines_or_rules(text) => Notation::Edges,
        _ if first_sign(text) == Some('{') && text.contains('"') => Notation::Json,
        _ if text.lines().any(is_key_of_puzzle_file) => Notation::Toml,
        _ => return None,
    })
}

/// That of any other text, but for a picture.
pub(super) fn of_typed(text: &Text, has_margins: bool) -> Notation {
    match text {
        _ if has_margins && !text.contains('+') => Notation::Grid,
        _ if has_equations(text) && !grid::is_in(text) => Notation::Equations,
        _ => Notation::Grid,
    }
}

/// A graph in DOT or in Python has keys and values too, but not these.
fn has_lines_or_rules(text: &str) -> bool {
    let is_key = |key: &str| ["lines", "rules", "figure"].iter().any(|known| key.trim().eq_ignore_ascii_case(known));
    let in_toml = text.lines().filter_map(|row| row.split_once('=')).any(|(key, _)| is_key(key));
    in_toml || text.split('"').tuple_windows().any(|(key, after)| is_key(key) && after.trim_start().starts_with(':'))
}

fn is_key_of_puzzle_file(row: &str) -> bool {
    let Some((key, value)) = row.split_once('=').filter(|_| !row.trim_start().starts_with('#')) else { return false };
    let key = key.trim().trim_matches(['"', '\'']).to_lowercase();
    ["lines", "rules"].contains(&&*key)
        || (KEYS.contains(&&*key) && value.trim_start().starts_with('\''))
        || value.trim_start().starts_with(['"', '['])
}

/// A statement such as `Sum = 15` may stand beside a grid too.
fn has_equations(text: &Text) -> bool {
    let mut equations = text.lines().filter(|row| is_equation(row) && !row.starts_with("sep="));
    equations.by_ref().take(MOST_STATEMENTS).any(|row| !prose::stands_alone(&text.piece(row)))
        || equations.next().is_some()
}
