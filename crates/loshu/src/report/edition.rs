//! A worksheet or a book, as its plan lays it out: the sections, then the key to them all.

use itertools::{Itertools, chain};
use serde_json::json;

use super::json::{Exact, Json};
use super::phrasebook::Phrasebook;
use super::{Answer, Style};
use crate::draw::sheet::{Cover, Section, Setting};
use crate::draw::{PageSize, Sheet};
use crate::error::{Result, nearest, printable, quoted};
use crate::make::plan::Planned;
use crate::make::{Book, BookPlan};
use crate::monitor::{Monitor, Stage, Unwatched};
use crate::number::Number;
use crate::puzzle::Text;

/// The words that any sheet may have. A plan may replace one that it happens not to print.
const USUAL_WORDS: &[&str] = &[
    "answers",
    "contents",
    "name",
    "date",
    "easy",
    "medium",
    "hard",
    "expert",
    "sum",
    "product",
    "difference",
    "rule",
];
/// A plan with so many pages is a book and has a cover, unless it is for a pupil's name.
const PAGES_OF_BOOK: usize = 12;
/// In points. Nobody can write in cells that are nearer each other than these 5 mm.
const LEAST_STEP: f64 = 14.0;

/// The puzzles of a [`BookPlan`], and their pages.
#[derive(Clone, Debug)]
pub struct Edition {
    titles: Vec<String>,
    sets: Vec<Book>,
    seed: u64,
    sheet: Sheet,
}

impl Edition {
    /// The set of each section.
    pub fn sets(&self) -> &[Book] {
        &self.sets
    }

    /// Its pages.
    pub fn sheet(&self) -> Sheet {
        self.sheet.clone()
    }
}

/// Replaces the words of a section that are loshu's own.
fn translate(section: &mut Section, phrases: &mut Phrasebook) {
    let of_panels =
        section.panels.iter_mut().flat_map(|panel| chain!([&mut panel.caption, &mut panel.note], &mut panel.steps));
    for text in chain!([&mut section.text, &mut section.note], of_panels) {
        *text = phrases.translate(text);
    }
}

/// The rule that a plan words itself, with `{sum}` and `{values}` filled in.
fn own_rule(rule: &Text, set: &Book) -> Result<String> {
    let puzzle = &set.analysis.puzzle;
    let values = puzzle.spell_values(&puzzle.pool).replace("..", "–");
    match set.shared_sum() {
        None if rule.contains("{sum}") => Err(rule
            .error("the puzzles of this section have no one sum to put for `{sum}`")
            .with_help("say that it stands under each figure, or state the section's `sum`")),
        sum => Ok(rule.replace("{sum}", &sum.unwrap_or_default()).replace("{values}", &values)),
    }
}

impl BookPlan {
    /// Makes its puzzles and lays them out. The same seed gives the same book, within one release.
    pub fn make(&self, seed: u64) -> Result<Edition> {
        self.make_watched(seed, None, &Unwatched)
    }

    /// The same on so many threads, with someone who hears of progress and can stop the work.
    pub fn make_watched(&self, seed: u64, threads: Option<usize>, monitor: &dyn Monitor) -> Result<Edition> {
        let page_size = self.paper.as_ref().map(|paper| paper.parse::<PageSize>().map_err(|error| paper.blame(error)));
        let page_size = page_size.transpose()?.unwrap_or_default();
        let sets = self.sets(seed, threads, monitor)?;
        monitor.stage(Stage::Drawing);
        let mut phrases = Phrasebook::new(self.words.iter());
        let (mut puzzles, mut keys, mut first_number) = (Vec::new(), Vec::new(), 1);
        for (planned, set) in self.sections.iter().zip(&sets) {
            let mut own = Phrasebook::new(chain!(&planned.words, &self.words));
            let [section, key] = sections(planned, set, first_number, &mut own)?;
            first_number += if set.open.is_some() { 0 } else { section.panels.len() };
            puzzles.push(section);
            keys.push(key);
            phrases.used.extend(own.used);
        }
        let titles = puzzles.iter().map(|section| section.title.clone()).collect();
        let answers = Section { is_key: true, ..Section::new(phrases.translate("Answers"), String::new(), Vec::new()) };
        let blanks = ["Name", "Date"].iter().filter(|_| self.name_and_date).map(|word| phrases.translate(word));
        let mut sheet = Sheet {
            blanks: blanks.filter(|word| !word.is_empty()).collect(),
            sections: chain!(puzzles, [answers], keys).collect(),
            footer: self.title.as_deref().unwrap_or_default().to_owned(),
            page_size,
            unprintable: self.unprintable(),
            ..Sheet::default()
        };
        self.bind(&mut sheet, phrases.translate("Contents"));
        self.require_legible(&sheet)?;
        self.require_used(&phrases.used, monitor)?;
        Ok(Edition { titles, sets, seed, sheet })
    }

    /// Makes a book of the sections, with a cover; or else a worksheet, with its title above them.
    fn bind(&self, sheet: &mut Sheet, contents: String) {
        let [title, subtitle] =
            [&self.title, &self.subtitle].map(|text| text.as_deref().unwrap_or_default().to_owned());
        sheet.is_bound = self.cover == Some(true) || !self.name_and_date;
        if self.cover.unwrap_or_else(|| sheet.is_bound && !title.is_empty() && sheet.measures().0 >= PAGES_OF_BOOK) {
            sheet.cover = Some(Cover { title, subtitle, contents });
            return;
        }
        for (at, section) in sheet.sections.iter_mut().take(self.sections.len()).enumerate() {
            section.is_minor = at > 0 || !(title.is_empty() && subtitle.is_empty());
            if section.setting == Setting::Filling(None) {
                section.setting = Setting::Large;
            }
        }
        if sheet.sections[0].is_minor {
            sheet.sections.insert(0, Section::new(title, subtitle, Vec::new()));
        }
    }

    fn require_legible(&self, sheet: &Sheet) -> Result<()> {
        let steps = sheet.sections.iter().zip(sheet.measures().1).filter(|(section, _)| !section.panels.is_empty());
        let Some((planned, _)) = self.sections.iter().zip(steps).find(|(_, (_, step))| *step < LEAST_STEP) else {
            return Ok(());
        };
        let (key, help) = match planned.per_page {
            Some(2..) => ("per_page", "put fewer on a page, or choose a larger `paper`"),
            _ => ("puzzle", "choose a larger `paper`"),
        };
        Err(planned.place(key).error("on this paper the cells would be too small to write in").with_help(help))
    }

    /// A word that is replaced but never printed is a slip if it is nearly a usual one, and is otherwise worth a notice.
    fn require_used(&self, used: &[&Text], monitor: &dyn Monitor) -> Result<()> {
        let all = chain!(&self.words, self.sections.iter().flat_map(|section| &section.words));
        for (key, _) in all.filter(|(key, _)| !used.iter().any(|own| own.span() == key.span())) {
            let unprinted = format!("{} is printed nowhere", quoted(key));
            match nearest(key, USUAL_WORDS.iter().copied()) {
                Some(usual) if key.is(usual) => {}
                Some(usual) => return Err(key.error(unprinted).with_help(format!("did you mean `{usual}`?"))),
                None if BookPlan::is_key(key) => {
                    return Err(key
                        .error(format!("{} stands among the words", quoted(key)))
                        .with_help("move it above that heading"));
                }
                None => monitor.notice(&format!("{unprinted}, so its entry under `words` has no effect")),
            }
        }
        Ok(())
    }

    #[cfg(feature = "print")]
    fn unprintable(&self) -> Option<crate::Error> {
        let words = chain!(&self.words, self.sections.iter().flat_map(|section| &section.words)).map(|(_, own)| own);
        let titles = self.sections.iter().filter_map(|section| section.title.as_ref());
        chain!(&self.title, &self.subtitle, titles, words).find_map(|text| {
            let letter = crate::draw::print::missing_letter(text)?.to_string();
            let error = text.error(format!("the built-in font has no {}", quoted(&letter)));
            Some(error.with_advice("leave it out, or use <format=svg> or <format=tikz>"))
        })
    }

    #[cfg(not(feature = "print"))]
    fn unprintable(&self) -> Option<crate::Error> {
        None
    }
}

/// The puzzles of one section, and their part of the key.
fn sections(planned: &Planned, set: &Book, first_number: usize, phrases: &mut Phrasebook) -> Result<[Section; 2]> {
    let [mut section, mut key] = set.sections(first_number);
    translate(&mut section, phrases);
    translate(&mut key, phrases);
    if let Some(rule) = phrases.rule {
        section.text = own_rule(rule, set)?;
    }
    section.title = planned.title.as_deref().map_or_else(|| phrases.translate(&section.title), str::to_owned);
    section.setting = Setting::Filling(planned.per_page);
    // The key of a whole book is small, so its figures have only their numbers.
    for panel in key.panels.iter_mut().filter(|panel| panel.steps.is_empty() && set.open.is_none()) {
        panel.caption.truncate(panel.caption.find(|c: char| !c.is_ascii_digit()).unwrap_or(panel.caption.len()));
    }
    let key = Section { title: section.title.clone(), setting: Setting::Small, is_minor: true, ..key };
    Ok([section, key])
}

impl Answer for Edition {
    fn json(&self) -> Json {
        let section = |(title, set): (&String, &Book)| {
            let set = set.json().0;
            json!({"title": title, "cells": set["cells"], "puzzles": set["puzzles"]})
        };
        let sections = self.titles.iter().zip(&self.sets).map(section).collect_vec();
        Json(
            json!({"seed": Exact(&Number::whole(self.seed)), "pages": self.sheet.pages().count(), "sections": sections}),
        )
    }

    fn to_text(&self, style: Style) -> String {
        self.titles
            .iter()
            .zip(&self.sets)
            .map(|(title, set)| format!("{}\n\n{}", printable(title), set.to_text(style)))
            .join("\n")
    }
}
