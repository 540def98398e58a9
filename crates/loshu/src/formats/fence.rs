//! Markdown's fence, which comes along when a block of code is copied from a chat or a forum.

pub(super) fn is_fence(row: &str) -> bool {
    row.trim().strip_prefix("```").is_some_and(|language| language.chars().all(char::is_alphabetic))
}

/// The first sign that is neither a space nor part of a fence.
pub(super) fn first_sign(text: &str) -> Option<char> {
    text.lines().filter(|row| !is_fence(row)).find_map(|row| row.trim_start().chars().next())
}

/// The text without a fence above it or below it. Every row keeps its number.
pub(super) fn unfenced(text: &str) -> String {
    let mut rows: Vec<&str> = text.split('\n').collect();
    let is_filled = |row: &&str| !row.trim().is_empty();
    for end in [rows.iter().position(is_filled), rows.iter().rposition(is_filled)].into_iter().flatten() {
        if is_fence(rows[end]) {
            rows[end] = "";
        }
    }
    rows.join("\n")
}
