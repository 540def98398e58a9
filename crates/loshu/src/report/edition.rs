//! A worksheet or a book, as its plan lays it out: the sections, then the key to them all.

use itertools::{Itertools, chain, izip};
use serde_json::json;

use super::book::Wording;
use super::json::{Exact, Json};
use super::phrasebook::Phrasebook;
use super::{Answer, Style};
use crate::draw::sheet::{Cover, Section, Setting};
use crate::draw::{PageSize, Sheet};
use crate::error::{Result, nearest, printable, quoted};
use crate::make::generate::LARGEST_BANK;
use crate::make::plan::Planned;
use crate::make::{Book, BookPlan};
use crate::monitor::{Monitor, Stage, Unwatched};
use crate::number::Number;
use crate::puzzle::{Puzzle, Text};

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
    "steps for",
];
/// A word no longer than this is near too many others, as `name` is to `same`, for that to show a slip.
const SHORT_WORD: usize = 4;
/// A note lists no more runs of words.
const MOST_LISTED: usize = 40;
/// A plan with so many pages is a book and has a cover, unless it is for a pupil's name.
const PAGES_OF_BOOK: usize = 12;
/// In points. Nobody can write in cells that are nearer each other than these 5 mm.
const LEAST_STEP: f64 = 14.0;

/// The puzzles of a [`BookPlan`], and their pages.
#[derive(Clone, Debug)]
pub struct Edition {
    sets: Vec<Book>,
    /// How each set is worded.
    wordings: Vec<Wording>,
    titles: Vec<String>,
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

/// The pool as `{values}` gives it: `1–9`, or each number where they are not simply a range.
fn values_in_words(puzzle: &Puzzle) -> String {
    let spelled = puzzle.spell_values(&puzzle.pool);
    match puzzle.pool.list(LARGEST_BANK) {
        Some(values) if spelled.contains(char::is_alphabetic) => {
            values.iter().map(|value| puzzle.spell(value)).join(", ")
        }
        _ => spelled.replace("..", "–"),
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
        let mut phrases = Phrasebook::new(self.words.iter(), &[])?;
        let (mut puzzles, mut keys, mut wordings, mut first_number) = (Vec::new(), Vec::new(), Vec::new(), 1);
        for (planned, set) in self.sections.iter().zip(&sets) {
            let own = Phrasebook::new(chain!(&planned.words, &self.words), &set.analysis.puzzle.cells)?;
            let rule = own.rule(set.shared_sum().as_deref(), &values_in_words(&set.analysis.puzzle))?;
            let mut wording = Wording { phrases: own, rule, first_number };
            let [section, key] = sections(planned, set, &mut wording);
            first_number += if set.open.is_some() { 0 } else { section.panels.len() };
            puzzles.push(section);
            keys.push(key);
            phrases.used.extend(wording.phrases.used.iter().cloned());
            phrases.left.extend(wording.phrases.left.iter().cloned());
            wordings.push(wording);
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
        self.bind(&mut sheet, &mut phrases);
        enlarge_keys(&mut sheet);
        self.require_legible(&sheet)?;
        self.require_used(&phrases.used, monitor)?;
        // Whoever words the rule and renames the key is translating.
        if wordings.iter().any(|wording| wording.rule.is_some()) && !phrases.left.iter().any(|run| run == "Answers") {
            note_untranslated(&phrases.left, monitor);
        }
        Ok(Edition { sets, wordings, titles, seed, sheet })
    }

    /// Makes a book of the sections, with a cover; or else a worksheet, with its title above them.
    fn bind(&self, sheet: &mut Sheet, phrases: &mut Phrasebook) {
        let [title, subtitle] =
            [&self.title, &self.subtitle].map(|text| text.as_deref().unwrap_or_default().to_owned());
        sheet.is_bound = self.cover == Some(true) || !self.name_and_date;
        if self.cover.unwrap_or_else(|| sheet.is_bound && !title.is_empty() && sheet.measures().0 >= PAGES_OF_BOOK) {
            sheet.cover = Some(Cover { title, subtitle, contents: phrases.translate("Contents") });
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
    fn require_used(&self, used: &[Text], monitor: &dyn Monitor) -> Result<()> {
        let all = chain!(&self.words, self.sections.iter().flat_map(|section| &section.words));
        for (key, _) in all.filter(|(key, _)| !used.iter().any(|own| own.span() == key.span())) {
            let unprinted = format!("{} is printed nowhere", quoted(key));
            match nearest(key, USUAL_WORDS.iter().copied()) {
                Some(usual) if key.is(usual) => {}
                Some(usual) if usual.len() > SHORT_WORD => {
                    return Err(key.error(unprinted).with_help(format!("did you mean `{usual}`?")));
                }
                _ if BookPlan::is_key(key) => {
                    return Err(key
                        .error(format!("{} stands among the words", quoted(key)))
                        .with_help("move it above that heading"));
                }
                _ => monitor.notice(&format!("{unprinted}, so its entry under `words` has no effect")),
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

fn note_untranslated(left: &[String], monitor: &dyn Monitor) {
    let runs = left.iter().unique_by(|run| run.to_lowercase()).map(|run| format!("`{}`", printable(run))).collect_vec();
    if !runs.is_empty() {
        let more = if runs.len() > MOST_LISTED { ", and more" } else { "" };
        monitor
            .notice(&format!("these have no entry under `words`: {}{more}", runs.iter().take(MOST_LISTED).join(", ")));
    }
}

/// Gives the key the size of the puzzles, if it then takes no more pages.
fn enlarge_keys(sheet: &mut Sheet) {
    let mut larger = sheet.clone();
    for section in larger.sections.iter_mut().filter(|section| section.setting == Setting::Small) {
        section.setting = Setting::Large;
    }
    if larger.measures().0 == sheet.measures().0 {
        *sheet = larger;
    }
}

/// The puzzles of one section, and their part of the key.
fn sections(planned: &Planned, set: &Book, wording: &mut Wording) -> [Section; 2] {
    let [mut section, mut key] = set.sections(wording.first_number);
    // A worked key has letters of its own for the cells.
    wording.phrases.keep(key.panels.iter().flat_map(|panel| &panel.labels).map(|label| &label.tag));
    // The key of a whole book is small, so its figures have only their numbers.
    for panel in key.panels.iter_mut().filter(|panel| panel.steps.is_empty() && set.open.is_none()) {
        panel.caption.truncate(panel.caption.find(|c: char| !c.is_ascii_digit()).unwrap_or(panel.caption.len()));
    }
    let Wording { phrases, rule, .. } = wording;
    for panel in chain!(&mut section.panels, &mut key.panels) {
        for text in chain!([&mut panel.caption, &mut panel.note], &mut panel.steps) {
            *text = phrases.translate(text);
        }
    }
    section.note = phrases.translate(&section.note);
    section.text = rule.clone().unwrap_or_else(|| phrases.translate(&section.text));
    section.title = planned.title.as_deref().map_or_else(|| phrases.translate(&section.title), str::to_owned);
    section.setting = Setting::Filling(planned.per_page);
    let key = Section { title: section.title.clone(), setting: Setting::Small, is_minor: true, ..key };
    [section, key]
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
        let section = |(title, set, wording): (&String, &Book, &Wording)| {
            format!("{}\n\n{}", printable(title), set.as_text(style, wording.clone()))
        };
        izip!(&self.titles, &self.sets, &self.wordings).map(section).join("\n")
    }
}
