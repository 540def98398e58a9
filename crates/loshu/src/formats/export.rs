//! Writes a puzzle as a puzzle file that reads back the same.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use crate::puzzle::groups::entries::NONE;
use crate::puzzle::{Goal, Operation, Puzzle, Values};

impl Puzzle {
    /// The puzzle file in TOML. [`Answer::to_json`](crate::Answer::to_json) gives it in JSON.
    ///
    /// ```
    /// use loshu::{Answer, Puzzle};
    ///
    /// let star = Puzzle::builtin("star:7")?;
    /// assert_eq!(Puzzle::parse(&star.to_toml())?.to_json(), star.to_json());
    /// # Ok::<(), loshu::Error>(())
    /// ```
    pub fn to_toml(&self) -> String {
        // A JSON string, number or array is also a TOML one.
        let inline = |value: &Value| match value {
            Value::Array(items) => format!("[{}]", items.iter().join(", ")),
            value => value.to_string(),
        };
        let bare = |key: &str| if key.is_ascii() { key.to_owned() } else { json!(key).to_string() };
        let entry = |(key, value): (&String, &Value)| match value {
            Value::Object(table) => {
                format!(
                    "\n[{key}]\n{}",
                    table.iter().map(|(cell, value)| format!("{} = {}\n", bare(cell), inline(value))).join("")
                )
            }
            Value::String(picture) if key == "picture" => {
                format!("{key} = \"\"\"\n{}\"\"\"\n", picture.replace('\\', "\\\\").replace('"', "\\\""))
            }
            Value::Array(items) if inline(value).len() > 100 => {
                format!("{key} = [\n  {},\n]\n", items.iter().join(",\n  "))
            }
            value => format!("{key} = {}\n", inline(value)),
        };
        self.keys().iter().map(entry).collect()
    }

    /// The keys of the puzzle file, with the tables last as TOML needs.
    pub(crate) fn keys(&self) -> Map<String, Value> {
        let Self {
            title,
            cells,
            pool,
            repeats,
            lines,
            goal,
            totals,
            operation,
            powers,
            rules,
            lets,
            distinct,
            given,
            layout,
            reading: _,
        } = self;
        let values = |values: &Values| match values.only().and_then(|only| only.to_i64()) {
            Some(whole) if whole.unsigned_abs() < 1 << 53 => json!(whole),
            _ if values.is_empty() => json!([]),
            _ => json!(self.spell_values(values)),
        };
        let sum = match goal {
            Goal::Equal(sums) if sums.any && totals.is_none() => Value::Null,
            Goal::Free => Value::Null,
            Goal::Equal(sums) => values(sums),
            Goal::Distinct => json!("distinct"),
            Goal::Consecutive => json!("consecutive"),
        };
        let list = |items: Vec<String>| (!items.is_empty()).then_some(items);
        let table = |entries: Map<String, Value>| (!entries.is_empty()).then_some(entries);
        let given = cells.iter().zip(given).filter_map(|(cell, given)| Some((cell.clone(), values(given.as_ref()?))));
        let positions = layout.iter().filter(|layout| layout.picture.is_none()).flat_map(|layout| {
            let axes = if layout.points.iter().any(|point| point[2] != 0.0) { 3 } else { 2 };
            let coordinate = |&x: &f64| if x.fract() == 0.0 { json!(x as i64) } else { json!(x) };
            cells
                .iter()
                .cloned()
                .zip(layout.points.iter().map(move |point| point[..axes].iter().map(coordinate).collect()))
        });
        let lets = lets.iter().map(|named| (named.name.clone(), json!(self.spell_let_without_graph(named))));
        let demands_nothing = lines.is_empty() && rules.is_empty() && distinct.is_empty();
        let keys = [
            ("title", json!(title)),
            ("cells", json!(cells.join(" "))),
            ("values", json!(self.spell_values(pool))),
            ("repeats", json!(repeats.then_some(true))),
            ("operation", json!((*operation != Operation::Sum).then(|| operation.name()))),
            ("powers", json!((*powers != [1]).then_some(powers))),
            ("sum", sum),
            ("totals", json!(totals.as_ref().map(values))),
            (
                "lines",
                if demands_nothing {
                    json!(NONE)
                } else {
                    json!(list(lines.iter().map(|line| self.spell_line(line)).collect()))
                },
            ),
            ("rules", json!(list(self.spell_rules_without_graph()))),
            ("distinct", json!(list(distinct.iter().map(|group| self.spell_cells(group.iter().copied())).collect()))),
            ("picture", json!(layout.as_ref().and_then(|layout| layout.picture.as_ref()))),
            ("let", json!(table(lets.collect()))),
            ("given", json!(table(given.collect()))),
            ("positions", json!(table(positions.collect()))),
        ];
        keys.into_iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| (key.to_owned(), value)).collect()
    }
}
