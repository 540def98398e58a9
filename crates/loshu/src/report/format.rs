//! The ways to write an answer.

use crate::choice::choice;
use crate::error::Result;

choice! {
    /// A way to write an answer.
    #[derive(Default)]
    Format, "format" {
        /// For a person at a terminal.
        #[default]
        Text = "text",
        /// One JSON object.
        Json = "json",
        /// A JSON object for each item, one a row.
        Jsonl = "jsonl",
        /// A heading row, then a row for each item.
        Csv = "csv",
        /// A puzzle file.
        Toml = "toml",
        /// A drawing.
        Svg = "svg",
        /// A drawing in pixels.
        Png = "png",
        /// Pages to print.
        Pdf = "pdf",
        /// A model for the MiniZinc solvers.
        Minizinc = "minizinc",
        /// Rows of `n count`, as the OEIS takes them.
        Bfile = "bfile",
        /// Drawings for LaTeX.
        Tikz = "tikz",
    }
}

impl Format {
    /// The format that a file's extension stands for, if any.
    pub fn of_extension(extension: &str) -> Option<Self> {
        match &*extension.to_lowercase() {
            "txt" => Some(Self::Text),
            "mzn" => Some(Self::Minizinc),
            "tex" => Some(Self::Tikz),
            "ndjson" => Some(Self::Jsonl),
            other => other.parse().ok(),
        }
    }

    /// Fails unless this is one of the formats `allowed` for `what`.
    pub fn require(self, allowed: &[Self], what: &str) -> Result<()> {
        if allowed.contains(&self) {
            return Ok(());
        }
        Err(crate::Error::new(format!("{what} cannot be written as {self}"))
            .with_help(format!("choose {}", super::words::listed(allowed, "or"))))
    }
}
