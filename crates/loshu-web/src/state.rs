//! The puzzle that the page's state describes. The fields are those of `page/state.js`; an empty one is unset.

use std::str::FromStr;

use loshu::front::Question;
use loshu::{Error, Monitor, Number, Puzzle, PuzzleBuilder, Reader, Result, Search};
use serde::Deserialize;

/// A larger figure would make the page itself slow.
const MOST_CELLS: usize = 1_024;

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct State {
    source: String,
    figure: String,
    text: String,
    extension: String,
    from: String,
    left_to_right: String,
    labelling: String,
    margins: String,
    blank: String,
    pub size: String,
    pub skip_text: String,
    /// The puzzle file that the page makes of a drawing.
    drawn: String,
    families: String,
    distinct: String,
    values: String,
    sum: String,
    totals: String,
    operation: String,
    rules: String,
    repeats: String,
    /// What `New puzzle` added.
    pub puzzle_given: String,
    pub puzzle_sum: String,
    pub puzzle_values: String,
    pub puzzle_repeats: String,
    entries: Vec<String>,
    up_to: String,
    pub difficulty: String,
    pub seed: String,
    pub number: String,
    pub paper: String,
    /// Which solution or shard is wanted, from 0, and of how many shards.
    pub index: usize,
    pub of: u64,
    /// The counted shards.
    pub shards: Vec<String>,
    /// A file to open.
    pub name: String,
    pub bytes: Vec<u8>,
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

impl State {
    /// What the fields ask of the figure.
    fn question(&self) -> Result<Question> {
        let mut question = Question::default();
        question.dialect = Some(crate::words::LABELS);
        if self.source == "paste" {
            question.reader = Reader::default()
                .notation(chosen(&self.from)?)
                .labelling(chosen(&self.labelling)?)
                .left_to_right(set(&self.left_to_right).is_some())
                .margins(set(&self.margins).is_some())
                .skip_text(set(&self.skip_text).is_some());
            question.read_with(Reader::blank, set(&self.blank));
            question.read_with(Reader::size, set(&self.size));
        }
        question.set_lines(self.families.split(';').filter_map(set));
        for groups in self.distinct.split(';') {
            question.set(PuzzleBuilder::distinct, set(groups));
        }
        question.set(PuzzleBuilder::values, set(&self.values));
        question.set(|puzzle, sum| puzzle.sum(sum), set(&self.sum));
        question.set(|puzzle, totals| puzzle.totals(totals), set(&self.totals));
        question.set_operation(set(&self.operation));
        question.set(|puzzle, _| puzzle.repeats(true), set(&self.repeats));
        for rule in self.rules.split([';', '\n']) {
            question.set(PuzzleBuilder::rule, set(rule));
        }
        Ok(question)
    }

    /// What Solve and Count ask of `puzzle`.
    pub fn search<'a>(&self, puzzle: &'a Puzzle, monitor: &'a dyn Monitor) -> Result<Search<'a>> {
        Ok(puzzle.search().monitor(monitor).up_to(chosen(&self.up_to)?.unwrap_or_default()))
    }

    fn built(&self, question: &Question) -> Result<Puzzle> {
        let puzzle = match &*self.source {
            "paste" => {
                question.read(format!("input.{}", self.extension).trim_end_matches('.'), self.text.as_bytes())?
            }
            "draw" => question.read("drawing", self.drawn.as_bytes())?,
            _ => question.builtin(&self.figure)?,
        };
        puzzle.page_require_totals()?;
        if puzzle.cells().len() > MOST_CELLS {
            return Err(Error::new(format!("this page draws figures of up to {MOST_CELLS} cells"))
                .with_help("the `loshu` command takes larger ones"));
        }
        Ok(puzzle)
    }

    /// The figure that new puzzles are made on.
    pub fn figure(&self) -> Result<Puzzle> {
        self.built(&self.question()?)
    }

    pub fn puzzle(&self) -> Result<Puzzle> {
        let mut question = self.question()?;
        question.set(|puzzle, sum| puzzle.sum(sum), set(&self.puzzle_sum));
        question.set(PuzzleBuilder::values, set(&self.puzzle_values));
        question.set(|puzzle, _| puzzle.repeats(true), set(&self.puzzle_repeats));
        if let Some(givens) = set(&self.puzzle_given).map(str::to_owned) {
            question.change(move |puzzle| puzzle.givens(&givens));
        }
        self.built(&question)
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
