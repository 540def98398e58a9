//! Writes solutions as they are found, so that a long list needs no memory.

use itertools::{Itertools, chain};
use serde_json::json;

use super::csv::csv_row;
use super::json::{Exact, put};
use super::puzzle::{full_heading, with_reading};
use super::rows::{RowFormat, RowWriter};
use super::steps::disproof_in_words;
use super::words::{convention, counted, wrapped};
use super::{Answer, Format, Style};
use crate::advice::{Advice, Dialect};
use crate::api::solve::{Audience, MOST_EXAMPLES, Outcome, Receipt, one_by_one};
use crate::draw::terminal::{Shelf, Sketcher};
use crate::error::Result;
use crate::list::lister::Lister;
use crate::number::{Number, grouped};
use crate::puzzle::Puzzle;
use crate::puzzle::verify::fault_of_full_figure;
use crate::search::Search;
use crate::solution::Solution;

/// Why there is no solution, in short, for an outcome that has none.
pub(super) fn reason(puzzle: &Puzzle, outcome: &Outcome, dialect: Dialect) -> String {
    if let Some(fault) = fault_of_full_figure(puzzle) {
        return fault;
    }
    match &outcome.reason {
        Some(disproof) => disproof_in_words(puzzle, disproof).iter().map(|(_, text)| text).join(" "),
        None => Advice::new("<?explain> says more.").worded(dialect),
    }
}

struct Listing<'a> {
    search: &'a Search<'a>,
    format: Format,
    style: Style,
    rows: &'a RowFormat<'a>,
    sketcher: Sketcher<'a>,
    shelf: Shelf,
    begun: bool,
    out: &'a mut dyn FnMut(&str) -> bool,
}

impl Audience for Listing<'_> {
    fn take(&mut self, solution: Solution) -> bool {
        let puzzle = self.search.puzzle();
        let text = if self.format == Format::Text {
            let drawing = self.sketcher.draw(&puzzle.labels(solution.values.iter().map(Some)));
            self.shelf.add(drawing, &super::sheets::caption(puzzle, &solution))
        } else {
            self.rows.row(&solution)
        };
        self.put(&text)
    }

    fn take_all(&mut self, lister: &Lister, receipt: &mut Receipt) -> Result<bool> {
        if self.format == Format::Text {
            return one_by_one(self, lister, receipt);
        }
        lister.all(&RowWriter::new(self.rows, lister.model), &mut |rows, count| {
            receipt.note(count, self.put(rows.text()))
        })
    }
}

impl Search<'_> {
    /// Does [`Self::list`], handing `out` the answer piece by piece as text, JSON, JSON Lines or CSV,
    /// until it returns false. On an error it has been handed nothing.
    pub fn write(&self, format: Format, style: Style, mut out: impl FnMut(&str) -> bool) -> Result<Outcome> {
        format.require(&[Format::Text, Format::Json, Format::Jsonl, Format::Csv], "solutions")?;
        let mut listing = Listing {
            search: self,
            format,
            style,
            sketcher: Sketcher::new(self.puzzle(), style.width),
            shelf: Shelf::new(if self.puzzle().layout.is_some() { style.width } else { 0 }, style.colour),
            rows: &RowFormat::new(self.puzzle(), format, style.has_titles),
            begun: false,
            out: &mut out,
        };
        let outcome = self.list_to(&mut listing)?;
        let end = listing.end(&outcome);
        (listing.out)(&end);
        Ok(outcome)
    }
}

impl Listing<'_> {
    fn opening(&mut self) -> String {
        let (search, puzzle) = (self.search, self.search.puzzle());
        match self.format {
            _ if std::mem::replace(&mut self.begun, true) => String::new(),
            Format::Text => full_heading(&search.analysis, self.style) + "\n",
            Format::Json => {
                let head = json!({"title": puzzle.title, "cells": puzzle.cells, "up_to": search.options.up_to.name(), "complement": search.options.complement});
                format!("{},\"solutions\":[", with_reading(puzzle, head).0.to_string().trim_end_matches('}'))
            }
            Format::Csv => {
                let (cells, lets) =
                    (puzzle.cells.iter().map(String::as_str), puzzle.lets.iter().map(|named| &*named.name));
                csv_row(chain!(cells, puzzle.sums().map(|_| "sum"), lets, self.style.has_titles.then_some("title")))
            }
            _ => String::new(),
        }
    }

    /// Hands some solutions on, with the opening before the first.
    fn put(&mut self, solutions: &str) -> bool {
        if self.begun {
            return (self.out)(solutions);
        }
        let first = if self.format == Format::Json { solutions.trim_start_matches(',') } else { solutions };
        let text = self.opening() + first;
        (self.out)(&text)
    }

    fn end(&mut self, outcome: &Outcome) -> String {
        let opening = self.opening();
        match self.format {
            Format::Json => {
                let mut tail = json!({"complete": outcome.complete});
                let has_none = outcome.complete && outcome.listed == 0;
                put(&mut tail, "reason", has_none.then(|| reason(self.search.puzzle(), outcome, self.style.dialect)));
                put(&mut tail, "otherwise", outcome.otherwise().map(|otherwise| otherwise.json().0));
                put(&mut tail, "seed", self.search.options.seed.map(Number::whole).as_ref().map(Exact));
                if self.search.options.objective.is_some() {
                    (tail["best"], tail["optimal"]) = (json!(outcome.best().map(Exact)), json!(outcome.optimal));
                    tail["bound"] = json!(outcome.bound().map(Exact));
                }
                if let Some(form) = outcome.general_form() {
                    (tail["infinite"], tail["general_form"]) = (json!(true), json!(form));
                }
                format!("{opening}],{}\n", &tail.to_string()[1..])
            }
            Format::Text => {
                let form: String =
                    outcome.general_form.iter().flatten().map(|equation| format!("  {equation}\n")).collect();
                let otherwise = outcome.otherwise().map(|otherwise| format!("\n{}", otherwise.to_text(self.style)));
                let conclusion = wrapped("", &self.conclusion(outcome), self.style.width);
                opening + &self.shelf.clear() + &conclusion + &form + &otherwise.unwrap_or_default()
            }
            _ => opening,
        }
    }

    fn conclusion(&self, outcome: &Outcome) -> String {
        let (puzzle, options) = (self.search.puzzle(), &self.search.options);
        let convention =
            convention(options.up_to, options.complement).map(|words| format!(" {words}")).unwrap_or_default();
        let solutions = counted(outcome.listed, "solution") + &convention;
        let record = options.objective.as_ref().zip(outcome.best()).map(|((expression, greatest), best)| {
            let (end, best) = (if *greatest { "greatest" } else { "least" }, puzzle.spell(best));
            let proof = match outcome.bound().map(|bound| puzzle.spell(bound)) {
                _ if outcome.optimal => "and that is proved".to_owned(),
                Some(bound) => format!("of those found. That is not proved best, but none is better than {bound}"),
                None => "of those found. That is not proved best".to_owned(),
            };
            format!("The {end} value of {} is {best}, {proof}. ", crate::error::printable(expression.trim()))
        });
        let others = if record.is_some() { "others as good" } else { "others" };
        let stopped = format!("Incomplete: the search was stopped after {solutions}.");
        let ending = match (outcome.general_form(), outcome.listed, outcome.complete) {
            (Some(form), ..) => {
                let cut_short = match options.limit {
                    _ if outcome.stopped => stopped + " ",
                    Some(limit) if limit > MOST_EXAMPLES => {
                        format!("A list of examples ends at the limit of {}. ", grouped(MOST_EXAMPLES))
                    }
                    _ => String::new(),
                };
                let choose = " Choose what stands on the right freely, within the pool and the rules:";
                cut_short + "There are infinitely many solutions." + if form.is_empty() { "" } else { choose }
            }
            (_, 0, true) => format!("There is no solution. {}", reason(puzzle, outcome, self.style.dialect)),
            (_, 1, true) if record.is_some() => format!("No other solution{convention} is as good."),
            (_, 1, true) => format!("This is the only solution{convention}."),
            (_, _, true) => format!("{solutions}, and there are no {others}."),
            _ if outcome.stopped => stopped,
            _ if options.seed.is_some() => format!("{solutions}, drawn independently and each with the same chance."),
            _ => Advice::new(format!("{solutions}; <all> lists any {others}.")).worded(self.style.dialect),
        };
        record.unwrap_or_default() + &ending
    }
}
