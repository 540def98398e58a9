//! The puzzle that the page's state describes. The fields are those of `page/state.js`; an empty one is unset.

use std::str::FromStr;

use loshu::{Error, Number, Puzzle, PuzzleBuilder, Reader, Result};
use serde::Deserialize;

/// A larger figure would make the page itself slow.
const MOST_CELLS: usize = 1_024;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct State {
    source: String,
    figure: String,
    text: String,
    from: String,
    labelling: String,
    margins: String,
    blank: String,
    /// The puzzle file that the page makes of a drawing.
    drawn: String,
    values: String,
    sum: String,
    repeats: String,
    /// What `New puzzle` added.
    puzzle_given: String,
    puzzle_sum: String,
    entries: Vec<String>,
    pub up_to: String,
    pub difficulty: String,
    pub seed: String,
    pub number: String,
    pub paper: String,
    /// Which solution is wanted, from 0.
    pub index: usize,
    /// How many characters fit a row.
    pub width: usize,
}

fn set(field: &str) -> Option<&str> {
    Some(field.trim()).filter(|field| !field.is_empty())
}

pub fn chosen<T: FromStr<Err = Error>>(field: &str) -> Result<Option<T>> {
    set(field).map(str::parse).transpose()
}

pub fn whole<T: FromStr>(field: &str, what: &str) -> Result<Option<T>> {
    let error = |_| Error::new(format!("{what} must be a whole number, not `{field}`"));
    set(field).map(|field| field.parse().map_err(error)).transpose()
}

fn built(puzzle: PuzzleBuilder) -> Result<Puzzle> {
    Some(puzzle.build()?).filter(|puzzle| puzzle.cells().len() <= MOST_CELLS).ok_or_else(|| {
        Error::new(format!("this page draws figures of up to {MOST_CELLS} cells"))
            .with_help("the `loshu` command takes larger ones")
    })
}

impl State {
    fn written(&self) -> Result<PuzzleBuilder> {
        let reader = Reader::default();
        let puzzle = match &*self.source {
            "paste" => {
                let reader = reader.notation(chosen(&self.from)?).labelling(chosen(&self.labelling)?);
                let reader = set(&self.blank).into_iter().fold(reader, Reader::blank);
                reader.margins(set(&self.margins).is_some()).read_one("input", self.text.as_bytes())?
            }
            "draw" => reader.read_one("drawing", self.drawn.as_bytes())?,
            _ => PuzzleBuilder::builtin(&self.figure)?,
        };
        let puzzle = set(&self.values).into_iter().fold(puzzle, PuzzleBuilder::values);
        let puzzle = set(&self.sum).into_iter().fold(puzzle, PuzzleBuilder::sum);
        Ok(if set(&self.repeats).is_some() { puzzle.repeats(true) } else { puzzle })
    }

    /// The figure that new puzzles are made on.
    pub fn figure(&self) -> Result<Puzzle> {
        built(self.written()?)
    }

    pub fn puzzle(&self) -> Result<Puzzle> {
        let puzzle = set(&self.puzzle_sum).into_iter().fold(self.written()?, PuzzleBuilder::sum);
        built(set(&self.puzzle_given).into_iter().try_fold(puzzle, PuzzleBuilder::givens)?)
    }

    /// What stands in each cell of `puzzle`.
    pub fn typed(&self, puzzle: &Puzzle) -> impl Iterator<Item = Result<Option<Number>>> {
        puzzle.cells().iter().enumerate().map(|(index, name)| {
            let entry = self.entries.get(index).map_or("", String::as_str);
            chosen(entry).map_err(|_| Error::new(format!("{name} holds `{entry}`, which is not a number")))
        })
    }

    /// The puzzle with what has been typed as further givens.
    pub fn filled(&self) -> Result<Puzzle> {
        let puzzle = self.puzzle()?;
        Ok(puzzle.page_filled(&self.typed(&puzzle).collect::<Result<Vec<_>>>()?))
    }
}
