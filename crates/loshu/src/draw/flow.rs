//! Sets sections one after another, and begins a page when one is full.

use super::mark::{FAINT, Face, Font, INK, Mark, Pen, Spot};
use super::panel::{GAP, Panel, widest_label};
use super::sheet::{Section, Setting};

pub(super) const TITLE: Font = Font::new(18.0, INK, Face::Bold);
const MINOR_TITLE: Font = Font::new(12.5, INK, Face::Bold);
pub(super) const TEXT: Font = Font::new(10.5, INK, Face::Plain);
const STEPS: Font = Font::new(8.5, INK, Face::Plain);
/// A longer title would leave a page too little room for its figures.
const MOST_TITLE_ROWS: usize = 3;
/// The share of a page that the words above its figures may take, and likewise those below. More run on by themselves.
const MOST_WORDS: f64 = 0.3;
const BETWEEN_PARAGRAPHS: f64 = 5.0;
const BLANKS_HEIGHT: f64 = 34.0;
/// Room for the number of a step.
const STEP_INDENT: f64 = 20.0;

/// Distances between neighbouring cells: the largest, one that leaves room to write, one for a key, and one for a key with
/// names in its cells.
const LARGEST_STEP: f64 = 84.0;
pub(super) const LARGE_STEP: f64 = 48.0;
const SMALL_STEP: f64 = 22.0;
const WORKED_STEP: f64 = 36.0;
/// Unless it is told how many, a page takes the first of these numbers at which the distance is no less than this.
const USUAL_COUNTS: [usize; 3] = [6, 4, 2];
const COMFORTABLE_STEP: f64 = 36.0;
/// A figure shrinks by up to this factor if one more then fits a row, and its caption needs this much room.
const SQUEEZE: f64 = 0.8;
const NARROWEST_SLOT: f64 = 100.0;
const NARROWEST_IN_KEY: f64 = 60.0;
/// A page is at least so many cells wide, and steps stand beside their figure only in a column this wide.
const CELLS_ACROSS: f64 = 9.0;
const NARROWEST_STEPS: f64 = 220.0;

pub(super) struct Flow<'a> {
    /// The room on a page. A picture is one page without end.
    size: Spot,
    blanks: &'a [String],
    /// The marks of each page, from the corner of its room.
    pub pages: Vec<Vec<Mark>>,
    /// How far the last is filled, and how far it was before anything came.
    pub y: f64,
    top: f64,
    /// The page, from 0, on which each section began, and the least distance between its cells.
    pub starts: Vec<usize>,
    pub steps: Vec<f64>,
}

/// The size that each figure of a section fits in.
pub(super) fn extent(panels: &[Panel]) -> Spot {
    [0, 1].map(|axis| panels.iter().map(|panel| panel.scene.size[axis]).fold(1.0, f64::max))
}

/// The distance between neighbouring cells at which every panel fits a slot.
fn step_within(panels: &[Panel], [width, height]: Spot) -> f64 {
    let (extent, below) = (extent(panels), panels.iter().map(|panel| panel.height_below(width)).fold(0.0, f64::max));
    ((width - GAP) / extent[0]).min((height - GAP - below) / extent[1]).clamp(0.01, LARGEST_STEP)
}

/// The columns in which so many panels are largest within `room`, their slot, and the distance between their cells.
fn arranged(panels: &[Panel], count: usize, room: Spot) -> (usize, Spot, f64) {
    /// Panels differ little, and a section may have thousands.
    const JUDGED: usize = 64;
    let slot = |columns: usize| [room[0] / columns as f64, room[1] / count.div_ceil(columns) as f64];
    let step = |columns: usize| step_within(&panels[..panels.len().min(JUDGED)], slot(columns));
    let columns = (1..=count).rev().max_by(|&a, &b| step(a).total_cmp(&step(b))).expect("a page has a figure");
    (columns, slot(columns), step_within(panels, slot(columns)))
}

impl<'a> Flow<'a> {
    pub fn of(sections: &[Section], size: Spot, blanks: &'a [String]) -> Self {
        let mut flow =
            Self { size, blanks, pages: Vec::new(), y: 0.0, top: 0.0, starts: Vec::new(), steps: Vec::new() };
        let mut is_mere_title = false;
        for section in sections {
            let fills = matches!(section.setting, Setting::Filling(_)) && size[1].is_finite();
            if !section.is_minor || (fills && !is_mere_title) {
                flow.turn(section);
            }
            let step = match section.setting {
                _ if section.panels.is_empty() => flow.words_alone(section),
                _ if section.panels.iter().any(|panel| !panel.steps.is_empty()) => flow.worked(section),
                Setting::Filling(per_page) if fills => flow.fill(section, per_page),
                Setting::Small if size[1].is_finite() => flow.rows(section, SMALL_STEP),
                _ if size[1].is_finite() => flow.rows(section, LARGE_STEP.min(size[0] / CELLS_ACROSS)),
                _ => flow.rows(section, LARGE_STEP),
            };
            flow.steps.push(step);
            is_mere_title = section.panels.is_empty();
        }
        flow
    }

    fn put(&mut self, marks: impl IntoIterator<Item = Mark>) {
        self.pages.last_mut().expect("the first section begins a page").extend(marks);
    }

    /// Begins a page for `section`. A picture only leaves a gap.
    fn turn(&mut self, section: &Section) {
        if self.size[1].is_infinite() && !self.pages.is_empty() {
            return;
        }
        self.pages.push(Vec::new());
        self.y = 0.0;
        if !section.is_key && !self.blanks.is_empty() {
            // The name gets twice the room of what follows it.
            let (share, mut x) = (self.size[0] / (self.blanks.len() + 1) as f64, 0.0);
            for (at, word) in self.blanks.iter().enumerate() {
                let end = (at + 2) as f64 * share - if at + 1 < self.blanks.len() { GAP } else { 0.0 };
                let font = TEXT.fitted(word, (end - x) / 2.0);
                let blank = Mark::line(
                    [x + font.width(word) + 4.0, TEXT.size + 1.0],
                    [end, TEXT.size + 1.0],
                    Pen::solid(FAINT, 0.6),
                );
                self.put([Mark::text([x, TEXT.size], font, word), blank]);
                x = end + GAP;
            }
            self.y = BLANKS_HEIGHT;
        }
        self.top = self.y;
    }

    /// Turns the page unless `height` fits, or would fit no page. It says whether it did.
    fn make_room(&mut self, height: f64, section: &Section) -> bool {
        let turns = self.y + height > self.size[1] && self.y > self.top;
        if turns {
            self.turn(section);
        }
        turns
    }

    fn paragraph(&mut self, font: Font, rows: &[String], x: f64, section: &Section) {
        for row in rows.chunks(1) {
            self.make_room(font.leading(), section);
            self.put(font.set(row, [x, self.y]));
            self.y += font.leading();
        }
        self.y += if rows.is_empty() { 0.0 } else { BETWEEN_PARAGRAPHS };
    }

    fn title_rows(&self, section: &Section) -> (Font, Vec<String>) {
        let font = if section.is_minor { MINOR_TITLE } else { TITLE };
        let mut rows = font.rows(&section.title, self.size[0]);
        if rows.len() > MOST_TITLE_ROWS {
            let rest = rows.split_off(MOST_TITLE_ROWS - 1).join(" ");
            rows.push(font.shortened(&rest, self.size[0]));
        }
        (font, rows)
    }

    /// The height of a text, if it is short enough to stand on each page of its section.
    fn short_height(&self, text: &str) -> Option<f64> {
        let height = TEXT.rows(text, self.size[0]).len() as f64 * TEXT.leading();
        (height <= MOST_WORDS * self.size[1]).then_some(height + BETWEEN_PARAGRAPHS)
    }

    fn heading_height(&self, section: &Section) -> f64 {
        let (font, rows) = self.title_rows(section);
        rows.len() as f64 * font.leading()
            + self.short_height(&section.text).unwrap_or(0.0)
            + BETWEEN_PARAGRAPHS
            + GAP / 2.0
    }

    /// The title and the text, with room for `height` below. Where the section goes on, a long text is not said again.
    fn heading(&mut self, section: &Section, height: f64) {
        let is_first = self.starts.len() == self.steps.len();
        self.make_room(self.heading_height(section) + height, section);
        if is_first {
            self.starts.push(self.pages.len() - 1);
        }
        let (font, rows) = self.title_rows(section);
        self.paragraph(font, &rows, 0.0, section);
        if is_first || self.short_height(&section.text).is_some() {
            self.text(&section.text, section);
        }
        self.y += GAP / 2.0;
    }

    fn text(&mut self, text: &str, section: &Section) {
        self.paragraph(TEXT, &TEXT.rows(text, self.size[0]), 0.0, section);
    }

    fn words_alone(&mut self, section: &Section) -> f64 {
        self.heading(section, 0.0);
        LARGEST_STEP
    }

    /// Pages with so many figures each, as large as they can be.
    fn fill(&mut self, section: &Section, per_page: Option<usize>) -> f64 {
        let (panels, widest) = (&section.panels[..], widest_label(&section.panels));
        let below = self.short_height(&section.note);
        self.heading(section, 0.0);
        if self.short_height(&section.text).is_none() {
            self.turn(section);
            self.heading(section, 0.0);
        }
        // The first page has the least room, and all have the same arrangement.
        let room = [self.size[0], self.size[1] - self.y - below.unwrap_or(0.0)];
        let usual = || USUAL_COUNTS.into_iter().find(|&count| arranged(panels, count, room).2 >= COMFORTABLE_STEP);
        let count =
            per_page.or_else(usual).unwrap_or(1).saturating_mul(1 + usize::from(section.is_key)).clamp(1, panels.len());
        let (columns, slot, step) = arranged(panels, count, room);
        for (page, panels) in panels.chunks(count).enumerate() {
            if page > 0 {
                self.turn(section);
                self.heading(section, 0.0);
            }
            // Figures stand near their rule, and what is left over is mostly below them.
            let tallest = panels.iter().map(|panel| panel.height(step, slot[0])).fold(0.0, f64::max);
            let height = slot[1].min(tallest + 3.0 * GAP);
            for row in panels.chunks(columns) {
                self.y += (height - tallest) / 2.0;
                self.row(row, step, slot[0], widest);
                self.y += (height + tallest) / 2.0;
            }
            if below.is_some() {
                self.text(&section.note, section);
            }
        }
        if below.is_none() {
            self.text(&section.note, section);
        }
        // Nothing shares its last page.
        self.y = self.size[1];
        step
    }

    fn row(&mut self, panels: &[Panel], step: f64, width: f64, widest: f64) {
        for (column, panel) in panels.iter().enumerate() {
            self.put([Mark::moved([column as f64 * width, self.y], panel.marks(step, width, widest))]);
        }
    }

    /// Rows of figures whose cells are about `wanted` apart.
    fn rows(&mut self, section: &Section, wanted: f64) -> f64 {
        let (panels, widest) = (&section.panels[..], widest_label(&section.panels));
        let squeeze = if self.size[1].is_finite() { SQUEEZE } else { 1.0 };
        let least = if section.setting == Setting::Small { NARROWEST_IN_KEY } else { NARROWEST_SLOT };
        let narrowest = (squeeze * wanted * extent(panels)[0] + GAP).max(least);
        let most = ((self.size[0] / narrowest + 1e-6) as usize).max(1);
        let columns = if section.is_key { most } else { panels.len().div_ceil(panels.len().div_ceil(most)) };
        let (width, below) = (self.size[0] / columns as f64, self.short_height(&section.note));
        let room = self.size[1] - BLANKS_HEIGHT - self.heading_height(section) - below.unwrap_or(0.0);
        let step = wanted.min(step_within(panels, [width, room]));
        for (at, row) in panels.chunks(columns).enumerate() {
            let height = row.iter().map(|panel| panel.height(step, width)).fold(0.0, f64::max);
            let needed = height + below.unwrap_or(0.0);
            if at > 0 && self.y + needed > self.size[1] {
                self.y -= GAP - BETWEEN_PARAGRAPHS;
                self.text(if below.is_some() { &section.note } else { "" }, section);
                self.turn(section);
            }
            if at == 0 || self.y == self.top {
                self.heading(section, needed + BETWEEN_PARAGRAPHS);
            }
            self.make_room(needed, section);
            self.row(row, step, width, widest);
            self.y += height + GAP;
        }
        if !section.note.is_empty() {
            self.y -= GAP - BETWEEN_PARAGRAPHS;
            self.text(&section.note, section);
            self.y += GAP;
        }
        step
    }

    /// Each figure with its steps beside it, or under it if it is wide.
    fn worked(&mut self, section: &Section) -> f64 {
        let (panels, widest) = (&section.panels[..], widest_label(&section.panels));
        let step = WORKED_STEP.min(step_within(panels, [self.size[0], self.size[1] - self.heading_height(section)]));
        let width = (step * extent(panels)[0] + GAP).max(NARROWEST_SLOT);
        let x = if width + NARROWEST_STEPS < self.size[0] { width } else { 0.0 };
        for (at, panel) in panels.iter().enumerate() {
            let steps: Vec<_> =
                panel.steps.iter().map(|step| STEPS.rows(step, self.size[0] - x - STEP_INDENT)).collect();
            let of_steps: f64 = steps.iter().map(|rows| rows.len() as f64 * STEPS.leading() + BETWEEN_PARAGRAPHS).sum();
            let own = panel.height(step, width);
            // Steps stay with their figure, unless that would leave half a page empty.
            let whole = if x > 0.0 { own.max(of_steps) } else { own + of_steps };
            let needed = whole.min(own.max(self.size[1] / 2.0));
            if at == 0 {
                self.heading(section, needed);
            }
            self.make_room(needed, section);
            self.row(std::slice::from_ref(panel), step, width, widest);
            let (page, bottom) = (self.pages.len(), self.y + own);
            if x == 0.0 {
                self.y = bottom;
            }
            for (rows, number) in steps.iter().zip(1..) {
                if self.make_room(rows.len() as f64 * STEPS.leading(), section) {
                    self.text(&panel.caption, section);
                }
                self.put(STEPS.set(&[format!("{number}.")], [x, self.y]).collect::<Vec<_>>());
                self.paragraph(STEPS, rows, x + STEP_INDENT, section);
            }
            self.y = GAP + if self.pages.len() == page { self.y.max(bottom) } else { self.y };
        }
        step
    }
}
