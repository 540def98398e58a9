//! Puts a plan's words in place of those that loshu prints.
//!
//! Any word or run of words can be replaced, whatever its case. A phrase may have gaps, as `{line} must make {total}` has,
//! so that a language can keep its own order. The longest phrase that fits is taken, and what has been put in is not
//! looked at again.

use std::cmp::Reverse;

use itertools::Itertools;

use super::words::capitalised;
use crate::error::{Result, quoted};
use crate::puzzle::Text;

/// It stands for the whole rule above the figures, and not for a word.
const RULE: &str = "rule";
const GAPS_OF_RULE: [&str; 2] = ["sum", "values"];
/// No sentence has more parts that vary, and each gap multiplies the ways to try a phrase.
const MOST_GAPS: usize = 4;

#[derive(Clone, Debug)]
enum Part {
    Words(String),
    /// It has this name, and stands for any part of one clause.
    Gap(String),
}

fn parts(mut text: &str) -> Vec<Part> {
    let mut parts = Vec::new();
    while let Some((words, (name, rest))) =
        text.split_once('{').and_then(|(words, rest)| Some((words, rest.split_once('}')?)))
    {
        parts.extend((!words.is_empty()).then(|| Part::Words(words.to_owned())));
        parts.push(Part::Gap(name.trim().to_lowercase().replace('_', " ")));
        text = rest;
    }
    parts.extend((!text.is_empty()).then(|| Part::Words(text.to_owned())));
    parts
}

fn gaps(parts: &[Part]) -> Vec<&str> {
    parts.iter().filter_map(|part| if let Part::Gap(name) = part { Some(&**name) } else { None }).collect()
}

/// The parts of a replacement, whose gaps must be among those `known`.
fn replacement(text: &Text, known: &[&str]) -> Result<Vec<Part>> {
    let own = parts(text);
    let Some(unknown) = gaps(&own).into_iter().find(|gap| !known.contains(gap)) else { return Ok(own) };
    let help = match known {
        [] => "put the same gap in the phrase that it replaces".to_owned(),
        _ => format!("choose from {}", known.iter().map(|gap| format!("`{{{gap}}}`")).join(", ")),
    };
    Err(text.error(format!("there is nothing to put for {}", quoted(&format!("{{{unknown}}}")))).with_help(help))
}

fn filled(parts: &[Part], mut filling: impl FnMut(&str) -> String) -> String {
    let text = |part: &Part| match part {
        Part::Words(words) => words.clone(),
        Part::Gap(name) => filling(name),
    };
    parts.iter().map(text).collect()
}

/// Whether `at` is inside a word of `text`.
fn splits_word(text: &str, at: usize) -> bool {
    text[..at].ends_with(char::is_alphanumeric) && text[at..].starts_with(char::is_alphanumeric)
}

/// The length of the clause with which `text` begins. The point of a decimal does not end one.
fn clause(text: &str) -> usize {
    let ends = text.match_indices(['.', ';']).map(|(at, _)| at);
    ends.into_iter().find(|&at| !text[at + 1..].starts_with(char::is_alphanumeric)).unwrap_or(text.len())
}

/// What follows `phrase` at the start of `text`, and what stands in each of its gaps.
fn fit<'t>(phrase: &[Part], text: &'t str) -> Option<(&'t str, Vec<&'t str>)> {
    match phrase {
        [] => Some((text, Vec::new())),
        [Part::Words(words), later @ ..] => {
            let (own, rest) = text.split_at_checked(words.len())?;
            (own.to_lowercase() == *words && !splits_word(text, own.len())).then(|| fit(later, rest))?
        }
        [Part::Gap(_), later @ ..] => {
            let most = clause(text);
            let lengths = if later.is_empty() { most.max(1) } else { 1 }..=most;
            lengths.filter(|&at| text.is_char_boundary(at) && !splits_word(text, at)).find_map(|at| {
                let (rest, fillings) = fit(later, &text[at..])?;
                Some((rest, [vec![&text[..at]], fillings].concat()))
            })
        }
    }
}

#[derive(Clone, Debug)]
struct Entry {
    /// In small letters.
    phrase: Vec<Part>,
    key: Text,
    replacement: Vec<Part>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Phrasebook {
    /// Those with gaps first, since their gaps may hold the others, and then the longest.
    entries: Vec<Entry>,
    rule: Option<(Text, Vec<Part>)>,
    /// The names of the cells, which are no words.
    names: Vec<String>,
    /// Where the phrases that were met stand in the plan.
    pub used: Vec<Text>,
    /// The runs of words that were printed as they are.
    pub left: Vec<String>,
}

impl Phrasebook {
    /// Of two entries for one phrase, the earlier holds.
    pub fn new<'a>(words: impl Iterator<Item = &'a (Text, Text)>, names: &[String]) -> Result<Self> {
        let mut book = Self { names: names.to_vec(), ..Self::default() };
        for (key, own) in words {
            let phrase = parts(&key.to_lowercase().replace('_', " ").split_whitespace().join(" "));
            let names = gaps(&phrase);
            if key.trim().eq_ignore_ascii_case(RULE) {
                book.rule.get_or_insert((own.clone(), replacement(own, &GAPS_OF_RULE)?));
                book.used.push(key.clone());
            } else if filled(&phrase, |_| String::new()).trim().is_empty()
                || names.len() > MOST_GAPS
                || !names.iter().all_unique()
            {
                let help = format!("give it some words, and up to {MOST_GAPS} gaps with different names");
                return Err(key.error("this is no phrase that can be replaced").with_help(help));
            } else {
                let replacement = replacement(own, &names)?;
                // Gaps are translated in turn, so the text would double at every depth.
                if !gaps(&replacement).iter().all_unique() {
                    return Err(own.error("a gap stands twice in this replacement").with_help("use each at most once"));
                }
                book.entries.push(Entry { phrase, key: key.clone(), replacement });
            }
        }
        book.entries.sort_by_cached_key(|Entry { phrase, .. }| {
            (gaps(phrase).is_empty(), Reverse(filled(phrase, |_| String::new()).len()))
        });
        Ok(book)
    }

    /// Adds to the names of cells.
    pub fn keep<'a>(&mut self, names: impl Iterator<Item = &'a String>) {
        self.names.extend(names.filter(|name| !name.is_empty()).unique().cloned());
    }

    /// The rule that the plan words itself, if it does.
    pub fn rule(&self, sum: Option<&str>, values: &str) -> Result<Option<String>> {
        let Some((written, rule)) = &self.rule else { return Ok(None) };
        if sum.is_none() && gaps(rule).contains(&"sum") {
            let error = written.error("the puzzles of this section have no one sum to put for `{sum}`");
            return Err(error.with_help("say that it stands under each figure, or state the section's `sum`"));
        }
        Ok(Some(filled(rule, |gap| if gap == "sum" { sum.unwrap_or_default() } else { values }.to_owned())))
    }

    pub fn translate(&mut self, text: &str) -> String {
        let (mut translated, mut kept, mut at) = (String::new(), String::new(), 0);
        while let Some(next) = text[at..].chars().next() {
            let Some((length, replacement)) = self.replaced(text, at) else {
                kept.push(next);
                at += next.len_utf8();
                continue;
            };
            self.note_left(&kept);
            translated += &(std::mem::take(&mut kept) + &replacement);
            at += length;
        }
        self.note_left(&kept);
        translated + &kept
    }

    /// The length of the phrase that begins `at` some place of `text`, if one does, and what is put for it.
    fn replaced(&mut self, text: &str, at: usize) -> Option<(usize, String)> {
        let (before, here) = text.split_at(at);
        let opens_clause = at == 0 || before.ends_with(". ") || before.ends_with("; ");
        let mut entries = self.entries.iter().filter(|entry| opens_clause || matches!(entry.phrase[0], Part::Words(_)));
        let (entry, (rest, fillings)) = entries
            .find_map(|entry| Some((entry, fit(&entry.phrase, here)?)))
            .filter(|(_, (rest, _))| !splits_word(text, at) && !self.is_name(&here[..here.len() - rest.len()]))?;
        let Entry { phrase, key, replacement } = entry.clone();
        let names = gaps(&phrase);
        let own = filled(&replacement, |gap| {
            let filling = fillings[names.iter().position(|name| *name == gap).expect("the gaps were checked")];
            // A gap may move away from the start of its sentence.
            let opening = filling.strip_prefix("The ").map(|rest| format!("the {rest}"));
            self.translate(opening.as_deref().unwrap_or(filling))
        });
        if !self.used.iter().any(|known| known.span() == key.span()) {
            self.used.push(key);
        }
        let opens_with_name = here.split(|c: char| !c.is_alphanumeric()).next().is_some_and(|word| self.is_name(word));
        let is_capital = here.starts_with(char::is_uppercase) && !opens_with_name;
        Some((here.len() - rest.len(), if is_capital { capitalised(&own) } else { own }))
    }

    fn is_name(&self, word: &str) -> bool {
        self.names.iter().any(|name| name == word)
    }

    fn note_left(&mut self, text: &str) {
        let is_word = |word: &&str| !word.is_empty() && word.chars().all(char::is_alphabetic) && !self.is_name(word);
        let pieces = text.split(['.', ',', ';', ':']).map(|piece| piece.split(' ').collect_vec()).collect_vec();
        let runs = pieces.iter().flat_map(|words| words.split(|word| !is_word(word))).filter(|run| !run.is_empty());
        let fresh = runs.map(|run| run.join(" ")).unique().filter(|run| !self.left.contains(run)).collect_vec();
        self.left.extend(fresh);
    }
}
