//! Reads the keys of a puzzle file, whether it was TOML or JSON.

use itertools::Itertools;

use super::graphs::{Labelling, named};
use super::grid;
use super::tree::{Kind, Node};
use crate::error::{Error, Result, quoted, suggestion};
use crate::puzzle::geometry::Point;
use crate::puzzle::{DefaultPool, Placement, PuzzleBuilder, Text, scanner};

pub(super) const KEYS: &[&str] = &[
    "title",
    "figure",
    "grid",
    "cells",
    "values",
    "repeats",
    "lines",
    "sum",
    "totals",
    "operation",
    "powers",
    "rules",
    "let",
    "distinct",
    "given",
    "picture",
    "positions",
];

/// A `labelling` makes a graph of the `figure`.
pub(super) fn read(root: &Node, labelling: Option<Labelling>) -> Result<PuzzleBuilder> {
    let keys = table(root, "{\"lines\": [\"A B C\", \"C D E\"]}")?;
    let find = |name: &str| keys.iter().find(|(key, node)| **key == *name && !matches!(node.kind, Kind::Null));
    let mut puzzle = start(find("figure").map(|(_, node)| node), find("grid").map(|(_, node)| node), labelling)?;
    for (key, node) in keys {
        match &**key {
            _ if matches!(node.kind, Kind::Null) && KEYS.contains(&&**key) => {}
            "$schema" | "figure" | "grid" => {}
            "format" if node.text.is("loshu count") => {
                return Err(Error::new("this is a checkpoint or a shard, not a puzzle")
                    .with_advice("give it to <checkpoint> or to <?merge>"));
            }
            "positions" if find("picture").is_some() => {
                return Err(key.error("a puzzle has a `picture` or `positions`, not both").with_help("remove one"));
            }
            known if KEYS.contains(&known) => puzzle = set_key(puzzle, root, known, node)?,
            _ if has_key(root, &["section"]) => {
                return Err(key
                    .error("this is the plan of a book, and not a puzzle")
                    .with_help("give it to `loshu book`"));
            }
            _ => return Err(key.error(format!("unknown key {}", quoted(key))).with_help(suggestion(key, KEYS))),
        }
    }
    Ok(puzzle)
}

pub(crate) fn has_key(node: &Node, names: &[&str]) -> bool {
    matches!(&node.kind, Kind::Table(entries) if entries.iter().any(|(key, _)| names.iter().any(|name| key.is(name))))
}

/// Sets one of the [`KEYS`] that change a puzzle. `node` is its value, within `root`.
pub(crate) fn set_key(mut puzzle: PuzzleBuilder, root: &Node, key: &str, node: &Node) -> Result<PuzzleBuilder> {
    match key {
        "title" => puzzle = puzzle.title(&word(node, "title = \"My star\"")?),
        "cells" => puzzle.cells = Some(joined(node, " ", "cells = \"A B C\"")?),
        "values" => puzzle.values = Some(values(node, "values = \"1..9\"")?),
        "sum" => puzzle.sum = Some(values(node, "sum = 26")?),
        "totals" => puzzle.totals = Some(values(node, "totals = \"primes\"")?),
        "powers" => puzzle.powers = Some(values(node, "powers = [1, 2]")?),
        "let" => {
            for (name, node) in cell_table(root, node, "let = { x = \"A / 2\" }")? {
                puzzle.lets.push((name.clone(), word(node, "x = \"A / 2\"")?));
            }
        }
        "operation" => puzzle.operation = Some(word(node, "operation = \"product\"")?),
        "lines" => {
            puzzle = puzzle.replacing_entries(each(node, |line| joined(line, " ", "lines = [\"A B C\", \"C D E\"]"))?);
        }
        "rules" => puzzle.rules.extend(each(node, |rule| word(rule, "rules = [\"A < B\"]"))?),
        "distinct" => puzzle.distinct.extend(each(node, |group| joined(group, " ", "distinct = [\"A B C\"]"))?),
        "repeats" => puzzle.repeats = Some(flag(node, "repeats = true")?),
        "given" => {
            for (cell, node) in cell_table(root, node, "given = { A = 8 }")? {
                puzzle.given.push((cell.clone(), values(node, "A = 8")?));
            }
        }
        "picture" => puzzle.placement = Some(Placement::Picture(joined(node, "\n", "picture = \"A B C\"")?)),
        "positions" => {
            let positions = cell_table(root, node, "positions = { A = [0, 1] }")?.iter();
            let positions = positions.map(|(cell, node)| Ok((cell.clone(), point(node)?)));
            puzzle.placement = Some(Placement::Positions(positions.collect::<Result<_>>()?));
        }
        _ => unreachable!("`{key}` starts a puzzle, and changes none"),
    }
    Ok(puzzle)
}

pub(crate) fn flag(node: &Node, example: &str) -> Result<bool> {
    if let Kind::Flag(is_on) = node.kind { Ok(is_on) } else { Err(expected(node, "true or false", example)) }
}

/// The puzzle that the other keys change. With a figure, a grid only says what its cells hold.
fn start(figure: Option<&Node>, grid: Option<&Node>, labelling: Option<Labelling>) -> Result<PuzzleBuilder> {
    let figure = figure.map(|node| word(node, "figure = \"square:4\"")).transpose()?;
    let figure = figure.map(|name| named::puzzle(&name, labelling).map_err(|error| name.blame(error))).transpose()?;
    let Some(node) = grid else { return Ok(figure.unwrap_or_default()) };
    let typed = grid::of_key(&Text::new("grid", rows_of(node)?))?;
    let Some(mut figure) = figure else { return Ok(typed) };
    let names = |puzzle: &PuzzleBuilder| match &puzzle.placement {
        Some(Placement::Positions(positions)) => positions.iter().map(|(name, _)| name.to_string()).collect(),
        _ => Vec::new(),
    };
    if names(&figure) != names(&typed) {
        let help = "type as many rows and columns as it has, or name its cells under `given`";
        return Err(node.text.error("this grid does not have the cells of the figure").with_help(help));
    }
    (figure.given, figure.lets, figure.distinct) = (typed.given, typed.lets, typed.distinct);
    figure.rules.extend(typed.rules);
    figure.reading.notes.extend(typed.reading.notes);
    if !matches!(typed.default_pool, DefaultPool::OneToN) {
        figure.default_pool = typed.default_pool;
    }
    Ok(figure)
}

/// A grid as text. It may be a list of rows, each of which may be a list.
fn rows_of(grid: &Node) -> Result<String> {
    let example = "grid = [\"1 _ 3\", \"_ 5 _\"]";
    let field = |node: &Node| {
        Ok(if matches!(node.kind, Kind::Null) { "_".to_owned() } else { word(node, example)?.to_string() })
    };
    let filled = |field: String| if field.trim().is_empty() { "_".to_owned() } else { field };
    let rows = each(grid, |row| Ok(each(row, field)?.into_iter().map(filled).join(" ")))?;
    Ok(rows.join("\n"))
}

pub(crate) fn expected(node: &Node, what: &str, example: &str) -> Error {
    node.text.error(format!("expected {what}")).with_help(format!("write it as in `{example}`"))
}

pub(crate) fn table<'a>(node: &'a Node, example: &str) -> Result<&'a [(Text, Node)]> {
    match &node.kind {
        Kind::Table(entries) => Ok(entries),
        _ => Err(expected(node, "a table", example)),
    }
}

/// A table by cell. In TOML a key typed below its heading falls into it, which is worth a word of its own.
fn cell_table<'a>(root: &Node, node: &'a Node, example: &str) -> Result<&'a [(Text, Node)]> {
    let entries = table(node, example)?;
    match entries.iter().find(|(key, _)| KEYS.contains(&&**key) && !mentions(root, key)) {
        Some((key, _)) => Err(key
            .error(format!("{} stands in a table of cells", quoted(key)))
            .with_help("move it above the first heading in brackets")),
        None => Ok(entries),
    }
}

/// Whether `name` stands as a word in some text of the file, as the name of a cell would.
fn mentions(node: &Node, name: &str) -> bool {
    match &node.kind {
        Kind::Word => node.text.split(|c| !scanner::is_name_part(c)).contains(&name),
        Kind::List(items) => items.iter().any(|item| mentions(item, name)),
        Kind::Table(entries) => entries.iter().any(|(key, value)| &**key != "title" && mentions(value, name)),
        Kind::Flag(_) | Kind::Null | Kind::Other => false,
    }
}

pub(crate) fn word(node: &Node, example: &str) -> Result<Text> {
    match node.kind {
        Kind::Word => Ok(node.text.clone()),
        _ => Err(expected(node, "text or a number", example)),
    }
}

/// Reads the items of a list, or one item that stands alone.
fn each<T>(node: &Node, read: impl Fn(&Node) -> Result<T>) -> Result<Vec<T>> {
    match &node.kind {
        Kind::List(items) => items.iter().map(read).collect(),
        _ => Ok(vec![read(node)?]),
    }
}

fn values(node: &Node, example: &str) -> Result<Vec<Text>> {
    each(node, |item| word(item, example))
}

/// One text, or the items of a list with `glue` between them.
fn joined(node: &Node, glue: &str, example: &str) -> Result<Text> {
    match &values(node, example)?[..] {
        [word] => Ok(word.clone()),
        words => Ok(node.text.reading_as(&words.iter().map(|word| &**word).join(glue))),
    }
}

fn point(node: &Node) -> Result<Point> {
    let example = "A = [0, 1]";
    match each(node, |item| Ok(scanner::number(&word(item, example)?)?.to_f64()))?[..] {
        [x, y] => Ok([x, y, 0.0]),
        [x, y, z] => Ok([x, y, z]),
        _ => Err(expected(node, "two or three coordinates", example)),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_schema_names_every_key() {
        let schema: serde_json::Value = serde_json::from_str(crate::SCHEMA).unwrap();
        let keys: Vec<_> = schema["properties"].as_object().unwrap().keys().skip(1).collect();
        assert_eq!(keys, super::KEYS);
    }
}
