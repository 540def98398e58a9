//! A rectangle of characters to draw in.

use itertools::Itertools;

use super::Role;

#[derive(Clone, Default)]
pub(crate) struct Canvas {
    rows: Vec<Vec<(char, Role)>>,
}

impl Canvas {
    pub fn put(&mut self, x: usize, y: usize, text: &str, role: Role) {
        self.rows.resize(self.rows.len().max(y + 1), Vec::new());
        let row = &mut self.rows[y];
        row.resize(row.len().max(x + text.chars().count()), (' ', Role::Frame));
        row[x..].iter_mut().zip(text.chars()).for_each(|(spot, c)| *spot = (c, role));
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// Removes the empty columns on the left.
    pub fn flush_left(mut self) -> Self {
        let margin = self.rows.iter().filter_map(|row| row.iter().position(|spot| spot.0 != ' ')).min().unwrap_or(0);
        self.rows.iter_mut().for_each(|row| drop(row.drain(..margin.min(row.len()))));
        self
    }

    /// Adds a centred row below.
    pub fn caption(&mut self, text: &str) {
        self.put(self.width().saturating_sub(text.chars().count()) / 2, self.rows.len(), text, Role::Frame);
    }

    /// Draws `other` from column `x`.
    pub fn append(&mut self, x: usize, other: &Self) {
        for (y, row) in other.rows.iter().enumerate() {
            self.put(x, y, "", Role::Frame);
            self.rows[y].extend(row);
        }
    }

    pub fn render(&self, colour: bool) -> String {
        let paint = |run: &[(char, Role)]| {
            let text: String = run.iter().map(|spot| spot.0).collect();
            match run[0].1 {
                Role::Given if colour => format!("\x1b[1m{text}\x1b[0m"),
                Role::Answer if colour => format!("\x1b[36m{text}\x1b[0m"),
                Role::Marked if colour => format!("\x1b[1;33m{text}\x1b[0m"),
                _ => text,
            }
        };
        self.rows
            .iter()
            .map(|row| row.chunk_by(|a, b| a.1 == b.1).map(paint).join("").trim_end().to_owned() + "\n")
            .collect()
    }
}
