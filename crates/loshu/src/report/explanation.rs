//! An explanation in words and JSON.

use itertools::Itertools;
use serde_json::{Value, json};

use super::json::{Exact, Json};
use super::puzzle::heading;
use super::steps::deduction::steps_in_words;
use super::steps::naming::Naming;
use super::steps::{argument, disproof_in_words, recipe};
use super::words::{abridged, bar, counted, listed, ranges, table, wrapped};
use super::{Answer, Style, funnel, symmetries};
use crate::deduce::argument_checker::Working;
use crate::deduce::disproof::Disproof;
use crate::number::{Number, grouped};
use crate::puzzle::verify::fault_of_full_figure;
use crate::reason::explain::{Explanation, SumArgument, SumRow, without_sum};

/// With more totals than this, only those within the bounds are listed.
const ROWS: usize = 40;
/// From this many sums in a row without a solution, folding them saves more than it hides.
const FOLDED_RUN: usize = 3;
const INFINITE: &str = "There are infinitely many solutions";

impl Explanation {
    fn sum_steps(&self) -> Vec<String> {
        let puzzle = &self.analysis.puzzle;
        match &self.sum_argument {
            Some(SumArgument::Forced(step)) => steps_in_words(&without_sum(puzzle), std::slice::from_ref(step), None),
            Some(SumArgument::Bounded { all_lines, totals: [least, most], sums: [low, high] }) => {
                let ([least, most, low, high], lines) =
                    ([least, most, low, high].map(|own| puzzle.spell(own)), puzzle.common_lines().count());
                let bounds = format!(
                    "With the lowest values on the cells that count most, the lines add up to {least}; with the highest, to \
                     {most}. That is {lines} times the sum, so the sum is from {low} to {high}."
                );
                vec![recipe(Naming::of_proof(puzzle), all_lines), bounds]
            }
            None => Vec::new(),
        }
    }

    fn is_by_cases(&self) -> bool {
        matches!(self.disproof, Some(Disproof::ByCases(_)))
    }

    /// The steps that show which sums can work or that nothing can, each after the number of cases that it stands within.
    fn proof(&self) -> Vec<(usize, String)> {
        let (puzzle, is_forced) = (&self.analysis.puzzle, matches!(self.sum_argument, Some(SumArgument::Forced(_))));
        if let Some(fault) = fault_of_full_figure(puzzle) {
            return vec![(0, fault)];
        }
        let opening = match &self.disproof {
            Some(_) if !self.is_by_cases() || puzzle.stated_sum().is_some() => Vec::new(),
            None if self.solvable == Some(false) => vec![self.only_a_search()],
            _ if is_forced => self.sum_steps(),
            Some(_) => self
                .forced_sum
                .iter()
                .map(|sum| argument::paragraph(puzzle, &Working::ForcedSum(sum.clone())))
                .collect(),
            None => [self.sum_steps(), vec!["Only a search shows which sums have solutions.".to_owned()]].concat(),
        };
        let rest = self.disproof.iter().flat_map(|disproof| disproof_in_words(puzzle, disproof));
        opening.into_iter().map(|text| (0, text)).chain(rest).collect()
    }

    fn only_a_search(&self) -> String {
        let size = self.search_steps.map(|steps| format!(", in about {}", counted(steps, "step"))).unwrap_or_default();
        let space = self.arrangements.as_ref().map(|all| format!("all {}", counted(all, "arrangement")));
        let space = space.as_deref().unwrap_or("every arrangement");
        format!("loshu knows no short argument. Only a search shows it, which rules out {space}{size}.")
    }

    /// The answer in one sentence.
    fn verdict(&self) -> String {
        let puzzle = &self.analysis.puzzle;
        let opening = match self.solvable {
            None => return "A quick search does not show whether there is a solution.".to_owned(),
            Some(false) => return "There is no solution.".to_owned(),
            Some(true) if self.is_infinite => INFINITE,
            Some(true) => "There is a solution",
        };
        let word = puzzle.total_word();
        match self.possible_sums.as_deref() {
            None | Some([]) => format!("{opening}."),
            Some([sum]) => format!("{opening} with the {word} {}.", puzzle.spell(sum)),
            Some(sums) => format!("{opening} for each of the {word}s {}.", abridged(ranges(puzzle, sums))),
        }
    }

    fn why_none_section(&self, style: Style) -> String {
        let Some(clash) = &self.clash else { return String::new() };
        let step = |(number, (depth, text)): (usize, (usize, String))| {
            let label = if self.is_by_cases() { format!("{number:>2}. {}", "  ".repeat(depth)) } else { String::new() };
            wrapped(&format!("  {label}"), &text, style.width)
        };
        let steps: String = (1..).zip(self.proof()).map(step).collect();
        steps + if self.is_by_cases() { "\n" } else { "" } + &wrapped("  ", &clash.in_words(), style.width)
    }

    /// The rows of the table of sums. A run of sums without a solution takes one row.
    fn table_rows(&self) -> Vec<Vec<String>> {
        let is_near = |row: &&SumRow| match &self.sum_argument {
            Some(SumArgument::Bounded { sums: [low, high], .. }) => (low..=high).contains(&&row.sum),
            _ => self.forced_sum.as_ref() == Some(&row.sum),
        };
        let shown = self.sum_rows.iter().filter(|row| self.sum_rows.len() <= ROWS || is_near(row)).collect_vec();
        let (most, spell) =
            (shown.iter().map(|row| row.sets).max().unwrap_or(1), |sum| self.analysis.puzzle.spell(sum));
        let mut rows = Vec::new();
        for run in shown.chunk_by(|a, b| a.is_solvable == b.is_solvable) {
            let works = run[0].is_solvable.map_or("?", |is_solvable| if is_solvable { "yes" } else { "no" });
            if run.len() >= FOLDED_RUN && works == "no" {
                let (fewest, most) = run.iter().map(|row| row.sets).minmax().into_option().expect("a run has rows");
                let sums = format!("{} to {}", spell(&run[0].sum), spell(&run[run.len() - 1].sum));
                rows.push(vec![
                    sums,
                    [fewest, most].iter().dedup().map(grouped).join(" to "),
                    String::new(),
                    works.into(),
                ]);
                continue;
            }
            for SumRow { sum, sets, .. } in run {
                rows.push(vec![spell(sum), grouped(sets), bar(*sets as f64 / most as f64, 16), works.into()]);
            }
        }
        rows
    }

    fn left_out(&self) -> Vec<&'static str> {
        let parts = [
            (self.solvable.is_none(), "whether there is a solution"),
            (self.possible_sums.is_none() && self.analysis.puzzle.sums().is_some(), "which sums have solutions"),
            (self.candidates.contains(&None), "the values of some cells"),
            (self.groups.is_empty(), "the symmetries"),
            (self.funnel.is_none() && self.solvable != Some(false), "the funnel"),
        ];
        parts.into_iter().filter(|part| part.0).map(|part| part.1).collect()
    }

    fn sums_section(&self, say: &dyn Fn(&str) -> String) -> String {
        let puzzle = &self.analysis.puzzle;
        let mut text = self.sum_argument.as_ref().map(|_| say(&self.sum_steps().join(" "))).unwrap_or_default();
        if let Some(sums) = self.possible_sums.as_ref().filter(|sums| !sums.is_empty() && self.forced_sum.is_none()) {
            text += &say(&format!("A search finds solutions for {}.", ranges(puzzle, sums)));
        }
        if !self.other_sums.is_empty() {
            text += &say(&format!("In place of the stated sum, {} would work.", ranges(puzzle, &self.other_sums)));
        }
        let mut rows = self.table_rows();
        if let Some(line) = puzzle.common_lines().next().filter(|_| rows.len() > 1) {
            rows.insert(0, ["sum", "sets", "", "solutions"].map(str::to_owned).to_vec());
            let lead = say(&format!("How many sets of {} could fill a line:", counted(line.terms.len(), "value")));
            text += &format!("\n{lead}\n{}", table(&rows, ">><<"));
        }
        text
    }

    /// The values of each cell for which they are known, and its name.
    fn known_candidates(&self) -> impl Iterator<Item = (&Vec<Number>, &String)> {
        self.candidates
            .iter()
            .zip(&self.analysis.puzzle.cells)
            .filter_map(|(values, cell)| Some((values.as_ref()?, cell)))
    }

    fn candidates_section(&self, say: &dyn Fn(&str) -> String) -> String {
        let alike = self.known_candidates().into_group_map();
        let row = |values: &Vec<Number>| {
            say(&format!("{}: {}", alike[values].iter().join(" "), ranges(&self.analysis.puzzle, values)))
        };
        self.known_candidates().map(|entry| entry.0).filter(|values| !values.is_empty()).unique().map(row).collect()
    }
}

impl Answer for Explanation {
    fn json(&self) -> Json {
        let forces_sum = matches!(self.sum_argument, Some(SumArgument::Forced(_))) && self.solvable != Some(false);
        let method = if self.disproof.is_some() || forces_sum { "argument" } else { "search" };
        let sets = |row: &SumRow| json!({"sum": Exact(&row.sum), "sets": Exact(&Number::whole(row.sets)), "solvable": row.is_solvable});
        Json(json!({
            "forced_sum": self.forced_sum.as_ref().map(Exact),
            "possible_sums": self.possible_sums.as_ref().map(Exact),
            "solvable": self.solvable,
            "proof": {"method": method, "steps": self.proof().into_iter().map(|(_, text)| text).collect_vec()},
            "clash": self.clash.as_ref().map(|clash| &clash.parts),
            "arrangements": if self.analysis.puzzle.pool.is_finite() { json!(self.arrangements.as_ref().map(Exact)) } else { json!("infinite") },
            "sets": self.sum_rows.iter().map(sets).collect::<Value>(),
            "candidates": self.known_candidates().map(|(values, cell)| (cell, json!(Exact(values)))).collect::<Value>(),
            "symmetries": symmetries::json(self),
            "funnel": self.funnel.iter().flatten().map(funnel::json).collect::<Value>(),
            "left_out": self.left_out(),
        }))
    }

    fn to_text(&self, style: Style) -> String {
        let say = |text: &str| wrapped("  ", text, style.width);
        let cause = if self.is_infinite { INFINITE } else { "Some things would take long or do not apply" };
        let left_out = Some(listed(self.left_out(), "and")).filter(|parts| !parts.is_empty());
        let has_funnel = self.disproof.is_none() || self.is_users_funnel;
        let sections = [
            ("Why there is no solution", Some(self.why_none_section(style))),
            ("Which sums can work", self.disproof.is_none().then(|| self.sums_section(&say))),
            ("Which values each cell can take", Some(self.candidates_section(&say))),
            ("Symmetries", Some(symmetries::section(self, &say))),
            ("How the search narrows", funnel::section(self, &say).filter(|_| has_funnel)),
            ("Left out", left_out.map(|parts| say(&format!("{cause}, so this leaves out {parts}.")))),
        ];
        let mut text = heading(&self.analysis, style) + "\n" + &wrapped("", &self.verdict(), style.width);
        for (title, body) in sections {
            text.extend(body.filter(|body| !body.is_empty()).map(|body| format!("\n{title}\n\n{body}")));
        }
        text
    }
}
