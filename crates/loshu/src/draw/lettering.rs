//! How wide a text is in the built-in font, and where its rows break.

use super::mark::{Face, Font, Mark, Spot};

/// The width of each character from the space to the tilde in DejaVu Sans, in hundredths of its size.
#[rustfmt::skip]
const WIDTHS: [u8; 95] = [
    32, 40, 46, 84, 64, 95, 78, 27, 39, 39, 50, 84, 32, 36, 32, 34, 64, 64, 64, 64, 64, 64, 64, 64, 64, 64, 34, 34, 84, 84, 84, 53,
    100, 68, 69, 70, 77, 63, 58, 77, 75, 29, 29, 66, 56, 86, 75, 79, 60, 79, 69, 63, 61, 73, 68, 99, 69, 61, 69, 39, 34, 39, 84, 50,
    50, 61, 63, 55, 63, 62, 35, 63, 63, 28, 28, 58, 28, 97, 63, 61, 63, 63, 41, 52, 39, 63, 59, 82, 59, 59, 52, 64, 34, 64, 84,
];
/// Other small letters are on average no wider than the first, and nearly all else than the second.
const OTHER_SMALL_LETTER: u8 = 68;
const OTHER: u8 = 100;
/// How much wider running text is in bold.
const BOLD: f64 = 1.15;
/// From one row to the next, in sizes.
const LEADING: f64 = 1.35;

/// The width of a text, in units of its size.
pub(super) fn width(text: &str) -> f64 {
    let width = |c: char| match c {
        ' '..='~' => WIDTHS[c as usize - ' ' as usize],
        _ if c.is_lowercase() => OTHER_SMALL_LETTER,
        _ => OTHER,
    };
    text.chars().map(|c| f64::from(width(c))).sum::<f64>() / 100.0
}

impl Font {
    pub fn width(&self, text: &str) -> f64 {
        width(text) * self.size * if self.face == Face::Bold { BOLD } else { 1.0 }
    }

    pub fn leading(&self) -> f64 {
        self.size * LEADING
    }

    /// The same, made smaller if `text` would be wider than `room`.
    pub fn fitted(self, text: &str, room: f64) -> Self {
        Self { size: self.size * (room / self.width(text)).min(1.0), ..self }
    }

    /// The text, cut off with an ellipsis if it would be wider than `room`.
    pub fn shortened(&self, text: &str, room: f64) -> String {
        if self.width(text) <= room {
            return text.to_owned();
        }
        let starts = text.char_indices().map(|(at, _)| format!("{}…", text[..at].trim_end()));
        starts.take_while(|start| self.width(start) <= room).last().unwrap_or_default()
    }

    /// The text in rows of at most `room`. They break at spaces, and within a word only if that fills a row.
    pub fn rows(&self, text: &str, room: f64) -> Vec<String> {
        let mut rows = Vec::new();
        for paragraph in text.lines() {
            let mut row = String::new();
            for word in paragraph.split(' ').filter(|word| !word.is_empty()) {
                if !row.is_empty() && self.width(&row) + self.width(" ") + self.width(word) > room {
                    rows.push(std::mem::take(&mut row));
                }
                row.extend((!row.is_empty()).then_some(' '));
                let is_long = self.width(word) > room;
                for letter in word.chars() {
                    if is_long && !row.is_empty() && self.width(&row) + self.size > room {
                        rows.push(std::mem::take(&mut row));
                    }
                    row.push(letter);
                }
            }
            rows.push(row);
        }
        rows
    }

    /// Some rows, the first of which has its top at `corner`.
    pub fn set(self, rows: &[String], [x, top]: Spot) -> impl Iterator<Item = Mark> {
        rows.iter()
            .zip(0..)
            .map(move |(row, at)| Mark::text([x, top + self.size + f64::from(at) * self.leading()], self, row))
    }
}
