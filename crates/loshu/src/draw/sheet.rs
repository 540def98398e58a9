//! What a sheet holds: sections of figures with their words, and how its pages are to look.

use super::panel::Panel;
use super::paper::{PageSize, Paper};
use crate::error::Error;

/// How the figures of a section take up the pages.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Setting {
    /// So many fill a page, or as many as stay large.
    Filling(Option<usize>),
    /// They have the size for writing in, or that of a key, and share the page with what follows.
    Large,
    Small,
}

#[derive(Clone, Debug)]
pub(crate) struct Section {
    pub title: String,
    pub text: String,
    pub panels: Vec<Panel>,
    /// The conditions that no figure shows, where they are the same for all.
    pub note: String,
    pub setting: Setting,
    pub is_key: bool,
    /// It is a part of the section before it, so its title is smaller, and it needs no new page.
    pub is_minor: bool,
}

impl Section {
    pub fn new(title: String, text: String, panels: Vec<Panel>) -> Self {
        Self {
            title,
            text,
            panels,
            note: String::new(),
            setting: Setting::Filling(None),
            is_key: false,
            is_minor: false,
        }
    }
}

/// The first two pages of a book.
#[derive(Clone, Debug)]
pub(crate) struct Cover {
    pub title: String,
    pub subtitle: String,
    /// The word above the list of sections.
    pub contents: String,
}

/// Drawn figures with their titles and captions, ready to be written as SVG, PNG, PDF or TikZ.
///
/// ```
/// let svg = loshu::Puzzle::builtin("star:7")?.sheet(&[]).to_svg();
/// assert_eq!(svg.matches("<circle").count(), 14);
/// # Ok::<(), loshu::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Sheet {
    pub(crate) sections: Vec<Section>,
    pub(crate) footer: String,
    pub(crate) page_size: PageSize,
    pub(crate) cover: Option<Cover>,
    /// Its pages face each other, with more room at the fold.
    pub(crate) is_bound: bool,
    /// The words before the blanks that a pupil fills in at the top of a page.
    pub(crate) blanks: Vec<String>,
    /// Some of its text is not in the built-in font, so it can only be SVG or TikZ.
    #[cfg_attr(not(feature = "print"), expect(dead_code, reason = "only PNG and PDF need the font"))]
    pub(crate) unprintable: Option<Error>,
}

impl Sheet {
    pub(crate) fn of(section: Section) -> Self {
        Self { sections: vec![section], ..Self::default() }
    }

    /// Sets the size of a PDF's pages.
    pub fn paper(self, paper: Paper) -> Self {
        self.page_size(paper.into())
    }

    /// The same for any size.
    pub fn page_size(self, page_size: PageSize) -> Self {
        Self { page_size, ..self }
    }

    /// Sets how many puzzles stand on a page of a PDF. The key has twice as many.
    pub fn per_page(mut self, per_page: impl Into<Option<usize>>) -> Self {
        let per_page = per_page.into();
        for section in &mut self.sections {
            if let Setting::Filling(own) = &mut section.setting {
                *own = per_page;
            }
        }
        self
    }
}
