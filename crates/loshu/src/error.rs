//! What went wrong, where, and the way out.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::advice::{Advice, Dialect};

/// A result whose error is a loshu [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Why a puzzle could not be read or a question could not be answered.
///
/// It prints as the command line shows it: the cause, the place and a hint.
///
/// ```
/// let error = loshu::Puzzle::parse("lines = [\"A B C\"]\nvaleus = 3").unwrap_err();
/// assert_eq!(error.position(), Some((2, 1)));
/// assert_eq!(error.help(), Some("did you mean `values`?"));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Default, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    help: Option<String>,
    /// The help before it was worded, if it mentions an option.
    advice: Option<Advice>,
    place: Option<Place>,
    /// More places with the same fault.
    others: Vec<Place>,
    /// What was made of the input, as a puzzle file.
    understood: Option<String>,
    /// The rows and columns of a grid that would be read if its size were given.
    size: Option<(usize, usize)>,
}

/// The kinds of [`Error`] that a caller may want to tell apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The puzzle or the question is malformed, ambiguous or past a limit.
    #[default]
    Input,
    /// The monitor stopped the work before there was anything to report.
    Stopped,
    /// What was asked for does not exist, such as a puzzle of a grade that the figure does not have.
    Unattainable,
    /// There is no such device to count on, or it failed.
    Device,
    /// A device counted wrongly, so nothing that it counted is kept.
    Miscount,
}

#[derive(Clone, PartialEq, Eq)]
struct Place {
    file: String,
    row: usize,
    column: usize,
    excerpt: String,
    marked: Range<usize>,
}

/// How many characters of a row are quoted on each side of a fault.
const CONTEXT: usize = 120;

impl Error {
    /// An error about input, for a front end that has faults of its own to report in the same form.
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: printable(&message.into()), ..Details::default() }))
    }

    /// Adds the way out.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        (self.0.help, self.0.advice) = (Some(printable(&help.into())), None);
        self
    }

    /// Adds a way out that mentions options or questions, as an [`Advice`] does.
    #[doc(hidden)]
    #[must_use]
    pub fn with_advice(mut self, template: impl Into<String>) -> Self {
        self.0.advice = Some(Advice::new(template));
        self.worded(Dialect::PLAIN)
    }

    /// The same error with its help in the terms of one front end.
    #[doc(hidden)]
    #[must_use]
    pub fn worded(mut self, dialect: Dialect) -> Self {
        if let Some(advice) = &self.0.advice {
            self.0.help = Some(advice.worded(dialect));
        }
        self
    }

    /// What kind of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause, in one sentence.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The way out, if one is known.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The row and column of the fault, from 1.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.0.place.as_ref().map(|place| (place.row, place.column))
    }

    /// Where some words were not understood: the puzzle file of all the rest, to be mended and run.
    pub fn understood(&self) -> Option<&str> {
        self.0.understood.as_deref()
    }

    /// Where a grid may be meant as something else: its rows and columns, which as its size would settle that.
    #[doc(hidden)]
    pub fn size_as_written(&self) -> Option<(usize, usize)> {
        self.0.size
    }

    /// The whole report, with terminal colours if `colour` is set.
    pub fn render(&self, colour: bool) -> String {
        let mut group = Group::with_title(Level::ERROR.primary_title(self.message()));
        let places: Vec<&Place> = self.0.place.iter().chain(&self.0.others).collect();
        let excerpts = || places.chunk_by(|a, b| a.row == b.row && a.excerpt == b.excerpt);
        for in_row in excerpts() {
            let snippet = Snippet::source(&in_row[0].excerpt).path(&in_row[0].file).line_start(in_row[0].row);
            let marks = in_row.iter().map(|place| AnnotationKind::Primary.span(place.marked.clone()));
            group = group.element(snippet.annotations(marks));
        }
        if let Some(help) = self.help() {
            group = group.element(Level::HELP.message(help));
        }
        let mut report = if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group]);
        if let Some(understood) = self.understood() {
            report +=
                &format!("\n\n# What was understood, as a puzzle file to mend and run:\n{}", understood.trim_end());
        }
        // The renderer counts columns within the excerpt, which may begin in the middle of a long row.
        let (mut mended, mut rest) = (String::new(), &*report);
        for place in excerpts().map(|in_row| in_row[0]) {
            let at = |column| format!("{}:{}:{column}", place.file, place.row);
            if let Some((before, after)) = rest.split_once(&at(place.excerpt[..place.marked.start].chars().count() + 1))
            {
                mended += &(before.to_owned() + &at(place.column));
                rest = after;
            }
        }
        mended + rest
    }

    /// Words its help so that no front end does it again.
    pub(crate) fn worded_for_good(self, dialect: Dialect) -> Self {
        let mut error = self.worded(dialect);
        error.0.advice = None;
        error
    }

    pub(crate) fn stopped() -> Self {
        Self::new("stopped before anything was known").of_kind(ErrorKind::Stopped)
    }

    /// Changes the kind.
    #[must_use]
    pub fn of_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    pub(crate) fn with_understood(mut self, puzzle_file: String) -> Self {
        self.0.understood = Some(puzzle_file);
        self
    }

    pub(crate) fn settled_by_size(mut self, height: usize, width: usize) -> Self {
        self.0.size = Some((height, width));
        self
    }

    /// Marks the place of `other` too.
    pub(crate) fn also_at(mut self, other: Self) -> Self {
        self.0.others.extend(other.0.place);
        self
    }

    /// Points at the bytes `span` of `text`, which follows `rows_before` rows of `file`.
    pub(crate) fn at(mut self, file: &str, text: &str, rows_before: usize, span: Range<usize>) -> Self {
        let start = text.floor_char_boundary(span.start);
        let (before, after) = text.split_at(start);
        let left = before.rsplit('\n').next().unwrap_or_default();
        let right: String = after.lines().next().unwrap_or_default().chars().take(CONTEXT).collect();
        let column = left.chars().count();
        let left = printable(&left.chars().skip(column.saturating_sub(CONTEXT)).collect::<String>());
        let marked = printable(&right[..right.floor_char_boundary(span.len())]).len();
        self.0.place = Some(Place {
            file: printable(file),
            row: rows_before + before.matches('\n').count() + 1,
            column: column + 1,
            marked: left.len()..left.len() + marked,
            excerpt: left + &printable(&right),
        });
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// A user's text on one row, without the characters that would steer a terminal or reorder a row.
pub(crate) fn printable(text: &str) -> String {
    let steers = |c: char| {
        c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    let shown = |c: char| match c {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        c if steers(c) => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    text.chars().map(shown).collect()
}

/// A user's text in backticks, cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    let end = text.floor_char_boundary(40);
    format!("`{}{}`", &text[..end], if end < text.len() { "…" } else { "" })
}

/// The known word that `word` is most likely a slip for.
pub(crate) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word[..word.floor_char_boundary(40)].to_lowercase();
    let distance = |other: &str| strsim::osa_distance(&word, &other.to_lowercase());
    known.into_iter().min_by_key(|other| distance(other)).filter(|other| distance(other) <= word.len() / 3)
}

/// The hint for an unknown word: its nearest known one, or else all of them.
pub(crate) fn suggestion(word: &str, known: &[&str]) -> String {
    match nearest(word, known.iter().copied()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if known.len() > 20 => format!("choose from {}, …", known[..20].join(", ")),
        None => format!("choose from {}", known.join(", ")),
    }
}
