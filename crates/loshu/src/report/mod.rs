//! Answers in words and in JSON, the same for every front end.

mod bfile;
mod book;
mod checkpoint;
mod counts;
mod csv;
mod decision;
mod edition;
mod estimate;
mod explanation;
mod format;
mod formula;
mod frequencies;
mod funnel;
mod grade;
mod hints;
mod json;
mod listing;
mod otherwise;
#[cfg(feature = "page")]
mod page;
mod phrasebook;
mod puzzle;
mod rows;
mod sheets;
pub(crate) mod steps;
mod symmetries;
mod task;
mod verdict;
pub(crate) mod words;

pub use bfile::BFile;
pub use counts::{CountsTable, counts_table};
pub use edition::Edition;
pub use format::Format;

use crate::advice::Dialect;

/// How text is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Style {
    /// The number of columns to fill.
    pub width: usize,
    /// Whether to use terminal colours.
    pub colour: bool,
    dialect: Dialect,
    has_titles: bool,
}

impl Style {
    /// A style for a terminal of `width` columns.
    pub fn new(width: usize, colour: bool) -> Self {
        Self { width, colour, dialect: Dialect::PLAIN, has_titles: false }
    }

    /// The same style with options named as one front end does.
    #[doc(hidden)]
    #[must_use]
    pub fn worded(self, dialect: Dialect) -> Self {
        Self { dialect, ..self }
    }

    /// Sets whether each row of CSV or JSON Lines names its puzzle, for a list of several.
    #[doc(hidden)]
    #[must_use]
    pub fn with_titles(self, has_titles: bool) -> Self {
        Self { has_titles, ..self }
    }
}

impl Default for Style {
    fn default() -> Self {
        Self::new(80, false)
    }
}

/// Something that the command line can print.
///
/// ```
/// use loshu::{Answer, Puzzle};
///
/// let counts = Puzzle::builtin("pinwheel")?.search().counts()?;
/// assert!(counts.to_json().contains(r#""rotations":12"#));
/// # Ok::<(), loshu::Error>(())
/// ```
pub trait Answer {
    /// The answer for a person, ending in a line break.
    fn to_text(&self, style: Style) -> String;

    /// The answer as one row of JSON.
    fn to_json(&self) -> String {
        self.json().0.to_string()
    }

    /// Its type has no name outside this crate, which seals the trait.
    #[doc(hidden)]
    fn json(&self) -> json::Json;
}
