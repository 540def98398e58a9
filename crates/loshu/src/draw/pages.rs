//! A sheet as one long picture, or as pages with their margins, their numbers and a cover.

use super::flow::{Flow, LARGE_STEP, TEXT, TITLE, extent};
use super::mark::{Anchor, FAINT, Face, Font, INK, Mark, Pen, Spot};
use super::panel::{GAP, Panel, widest_label};
use super::sheet::{Cover, Section, Sheet};
use super::{Label, svg};

/// The margin is this share of a page's narrower side, and at least what printers and print shops ask for.
const MARGIN_SHARE: f64 = 0.074;
const LEAST_MARGIN: f64 = 30.0;
const PICTURE_MARGIN: f64 = 30.0;
/// What the fold takes beside the margin. Together they are over the 0.875 inches that a book of 800 pages needs.
const FOLD: f64 = 30.0;
const FOOTER: Font = Font::new(8.0, FAINT, Face::Plain);
const FOOTER_HEIGHT: f64 = 18.0;
const COVER_TITLE: Font = Font::new(28.0, INK, Face::Bold).anchored(Anchor::Middle);
const SUBTITLE: Font = Font::new(13.0, INK, Face::Plain).anchored(Anchor::Middle);
/// The figure on a cover has cells no further apart.
const COVER_STEP: f64 = 56.0;
/// Its title is tried in ever narrower rows, down to about half the page.
const BALANCING_STEPS: u32 = 12;
/// A picture has room for a rule, and for steps beside a figure, and has at most so many figures a row.
const NARROWEST_PICTURE: f64 = 360.0;
const NARROWEST_WITH_STEPS: f64 = 560.0;
const MOST_COLUMNS: usize = 8;

impl Sheet {
    /// Everything on one picture.
    pub fn to_svg(&self) -> String {
        let width_of = |section: &Section| {
            let columns = (section.panels.len().isqrt() + 2).min(section.panels.len()).min(MOST_COLUMNS);
            let has_steps = section.panels.iter().any(|panel| !panel.steps.is_empty());
            let of_figures = columns as f64 * (extent(&section.panels)[0] * LARGE_STEP + GAP);
            if has_steps { NARROWEST_WITH_STEPS } else { of_figures }
        };
        let width = self.sections.iter().map(width_of).fold(NARROWEST_PICTURE, f64::max);
        let Flow { mut pages, y, .. } = Flow::of(&self.sections, [width, f64::INFINITY], &self.blanks);
        let mut marks = pages.remove(0);
        marks.extend(
            (!self.footer.is_empty()).then(|| Mark::text([0.0, y], FOOTER, &FOOTER.shortened(&self.footer, width))),
        );
        svg::page([width + 2.0 * PICTURE_MARGIN, y + 1.5 * PICTURE_MARGIN], &[Mark::moved([PICTURE_MARGIN; 2], marks)])
    }

    fn margin(&self) -> f64 {
        (MARGIN_SHARE * self.page_size.0[0].min(self.page_size.0[1])).max(LEAST_MARGIN)
    }

    fn fold(&self) -> f64 {
        if self.is_bound { FOLD } else { 0.0 }
    }

    /// The room within the margins and above the footer.
    fn room(&self) -> Spot {
        let [width, height] = self.page_size.0.map(|side| side - 2.0 * self.margin());
        [width - self.fold(), height - FOOTER_HEIGHT]
    }

    /// How many pages the sections take, and for each how far apart its cells are, in points.
    pub(crate) fn measures(&self) -> (usize, Vec<f64>) {
        let flow = Flow::of(&self.sections, self.room(), &self.blanks);
        (flow.pages.len(), flow.steps)
    }

    /// The pages, each as SVG.
    pub fn pages(&self) -> impl Iterator<Item = String> {
        let flow = Flow::of(&self.sections, self.room(), &self.blanks);
        let mut front = Vec::new();
        if let Some(cover) = &self.cover {
            front.push(self.title_page(cover));
            front.extend(self.contents(cover, &flow.starts));
        }
        let unnumbered = front.len();
        front.into_iter().chain(flow.pages).zip(1..).map(move |(mut marks, number)| {
            let is_left = self.is_bound && number % 2 == 0;
            if number > unnumbered {
                marks.extend(self.foot(number, is_left));
            }
            let corner = [self.margin() + if is_left { 0.0 } else { self.fold() }, self.margin()];
            svg::page(self.page_size.0, &[Mark::moved(corner, marks)])
        })
    }

    /// The number stands at the outer edge.
    fn foot(&self, number: usize, is_left: bool) -> [Mark; 2] {
        let [width, height] = self.room();
        let (left, right) = ((0.0, Anchor::Start), (width, Anchor::End));
        let (outer, inner) = if is_left { (left, right) } else { (right, left) };
        let footer = FOOTER.shortened(&self.footer, width - 2.0 * GAP);
        let y = height + FOOTER_HEIGHT;
        [
            Mark::text([outer.0, y], FOOTER.anchored(outer.1), &number.to_string()),
            Mark::text([inner.0, y], FOOTER.anchored(inner.1), &footer),
        ]
    }

    /// The title, and under it the first figure with nothing in it.
    fn title_page(&self, cover: &Cover) -> Vec<Mark> {
        let ([width, height], mut marks) = (self.room(), Vec::new());
        let mut y = height / 8.0;
        for (font, text) in [(COVER_TITLE, &cover.title), (SUBTITLE, &cover.subtitle)] {
            // No word is broken, and neither text takes over a fifth of the page.
            let mut font = text.split_whitespace().fold(font, |font, word| font.fitted(word, width));
            while font.rows(text, width).len() as f64 * font.leading() > height / 5.0 {
                font.size *= 0.9;
            }
            // The rows are made about equally long.
            let narrower = (0..BALANCING_STEPS).map(|step| font.rows(text, width * (1.0 - f64::from(step) / 25.0)));
            let whole = font.rows(text, width);
            let is_as_good = |rows: &Vec<String>| rows.len() == whole.len() && rows.join(" ") == whole.join(" ");
            let rows = narrower.take_while(is_as_good).last().unwrap_or_default();
            marks.extend(font.set(&rows, [width / 2.0, y]));
            y += rows.len() as f64 * font.leading() + GAP / 2.0;
        }
        if let Some(first) = self.sections.iter().find_map(|section| section.panels.first()) {
            let labels = first.labels.iter().map(|label| Label { tag: String::new(), ..label.clone() }).collect();
            let figure = [Panel { scene: first.scene.clone(), labels, ..Panel::default() }];
            let [across, down] = extent(&figure);
            let step = COVER_STEP.min(0.8 * width / across).min(0.7 * (height - y) / down);
            let corner = [0.0, y + (height - y - step * down) / 2.5];
            marks.push(Mark::moved(corner, figure[0].marks(step, width, widest_label(&figure))));
        }
        marks
    }

    /// The pages that list the sections. `starts` has the page on which each begins, from the first after these.
    fn contents(&self, cover: &Cover, starts: &[usize]) -> Vec<Vec<Mark>> {
        const DOTS: Pen = Pen { dashes: &[1.0, 3.0], ..Pen::solid(FAINT, 0.8) };
        let ([width, height], top, pitch) = (self.room(), TITLE.leading() + 2.0 * GAP, 1.5 * TEXT.leading());
        let entries: Vec<_> = self.sections.iter().zip(starts).filter(|(section, _)| !section.is_minor).collect();
        let each_page = entries.chunks(((height - top) / pitch) as usize);
        let first_page = 2 + each_page.len();
        let page = |entries: &[(&Section, &usize)]| {
            let mut marks = vec![Mark::text([0.0, TITLE.size], TITLE.fitted(&cover.contents, width), &cover.contents)];
            for (at, (section, start)) in entries.iter().enumerate() {
                let (y, title) = (top + at as f64 * pitch, TEXT.shortened(&section.title, width - 3.0 * GAP));
                marks.push(Mark::text([0.0, y], TEXT, &title));
                marks.push(Mark::line([TEXT.width(&title) + GAP / 3.0, y], [width - 1.3 * GAP, y], DOTS));
                marks.push(Mark::text([width, y], TEXT.anchored(Anchor::End), &(first_page + *start).to_string()));
            }
            marks
        };
        each_page.map(page).collect()
    }
}
