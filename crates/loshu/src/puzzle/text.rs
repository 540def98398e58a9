//! A piece of a user's input that remembers where it stood, so that an error can point at it.

use std::ops::{Deref, Range};
use std::sync::Arc;

use crate::error::{Error, printable};

#[derive(Debug)]
struct Document {
    name: String,
    text: String,
    /// How many rows of the file come before the text.
    rows_before: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Text {
    source: Arc<Document>,
    span: Range<usize>,
    /// What the span stands for, where that is not the span itself, such as a string with escapes.
    meaning: Option<Arc<str>>,
}

impl Text {
    /// The whole of the file or option called `name`.
    pub fn new(name: &str, text: impl Into<String>) -> Self {
        Self::from_row(name, 1, text.into())
    }

    /// The part of a file that starts at `row`, from 1.
    pub fn from_row(name: &str, row: usize, text: String) -> Self {
        let span = 0..text.len();
        Self { span, source: Arc::new(Document { name: name.to_owned(), text, rows_before: row - 1 }), meaning: None }
    }

    /// Other contents for the file that this is the whole of.
    pub fn rewritten(&self, text: String) -> Self {
        Self::from_row(&self.source.name, self.source.rows_before + 1, text)
    }

    pub fn slice(&self, range: Range<usize>) -> Self {
        match &self.meaning {
            Some(meaning) if meaning.len() != self.span.len() => self.reading_as(&meaning[range]),
            // Words that are as long as those they stand for keep their places.
            meaning => Self {
                source: self.source.clone(),
                span: self.span.start + range.start..self.span.start + range.end,
                meaning: meaning.as_ref().map(|meaning| meaning[range].into()),
            },
        }
    }

    /// The bytes of its document that it stands at.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// All from the start of this piece to the end of a later one, as it was written.
    pub fn through(&self, last: &Self) -> Self {
        Self { source: self.source.clone(), span: self.span.start..last.span.end.max(self.span.end), meaning: None }
    }

    /// The piece that is `part`, which must be borrowed from this text.
    pub fn piece(&self, part: &str) -> Self {
        let start = part.as_ptr() as usize - self.as_ptr() as usize;
        self.slice(start..start + part.len())
    }

    /// Other words that stand at the same place.
    pub fn reading_as(&self, meaning: &str) -> Self {
        Self { source: self.source.clone(), span: self.span.clone(), meaning: Some(meaning.into()) }
    }

    pub fn trimmed(&self) -> Self {
        self.piece(self.trim())
    }

    /// The names or numbers in a list, however they are separated.
    pub fn words(&self) -> impl Iterator<Item = Self> {
        self.split(is_separator).filter(|word| !word.is_empty()).map(|word| self.piece(word))
    }

    /// Each row, without its line break.
    pub fn rows(self) -> impl Iterator<Item = Self> {
        let mut start = 0;
        std::iter::from_fn(move || {
            let row = self.piece(self.get(start..)?.split('\n').next()?);
            start += row.len() + 1;
            Some(row)
        })
    }

    /// Whether this is `keyword`, in any letter case.
    pub fn is(&self, keyword: &str) -> bool {
        self.trim().eq_ignore_ascii_case(keyword)
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        self.blame(Error::new(message))
    }

    pub fn blame(&self, error: Error) -> Error {
        error.at(&self.source.name, &self.source.text, self.source.rows_before, self.span.clone())
    }

    /// Marks this place as well as the one that `error` has.
    pub fn blame_too(&self, error: Error) -> Error {
        error.also_at(self.error(""))
    }
}

pub(crate) fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        self.meaning.as_deref().unwrap_or_else(|| &self.source.text[self.span.clone()])
    }
}

/// A user's words on one row, with single spaces.
pub(super) fn spaced(text: &str) -> String {
    printable(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// The error at `place`, if there is one.
pub(super) fn blame(place: Option<&Text>, error: Error) -> Error {
    place.map_or(error.clone(), |place| place.blame(error))
}

pub(super) fn first(texts: &Option<Vec<Text>>) -> Option<&Text> {
    texts.as_ref()?.first()
}
