//! Puts a plan's words in place of those that loshu prints.
//!
//! Any word or run of words can be replaced, whatever its case. The longest run that fits is taken, and what has been
//! put in is not looked at again.

use itertools::Itertools;

use super::words::capitalised;
use crate::puzzle::Text;

/// It stands for the whole rule above the figures, and not for a word.
const RULE: &str = "rule";

pub(super) struct Phrasebook<'a> {
    /// Each phrase in small letters, with its place in the plan and its replacement; the longest first.
    entries: Vec<(String, &'a Text, &'a Text)>,
    pub rule: Option<&'a Text>,
    /// Where the phrases that were met stand in the plan.
    pub used: Vec<&'a Text>,
}

impl<'a> Phrasebook<'a> {
    /// Of two entries for one phrase, the earlier holds.
    pub fn new(words: impl Iterator<Item = &'a (Text, Text)>) -> Self {
        let phrase = |key: &Text| key.to_lowercase().replace('_', " ").split_whitespace().join(" ");
        let (rules, entries): (Vec<_>, Vec<_>) =
            words.map(|(key, own)| (phrase(key), key, own)).partition(|entry| entry.0 == RULE);
        let entries = entries
            .into_iter()
            .filter(|entry| !entry.0.is_empty())
            .sorted_by_key(|entry| std::cmp::Reverse(entry.0.len()));
        Self {
            entries: entries.collect(),
            rule: rules.first().map(|entry| entry.2),
            used: rules.iter().map(|entry| entry.1).collect(),
        }
    }

    pub fn translate(&mut self, text: &str) -> String {
        let (mut translated, mut rest, mut is_in_word) = (String::new(), text, false);
        while let Some(next) = rest.chars().next() {
            let fits = |(phrase, ..): &&(String, _, _)| {
                let ends_word = |after: &str| {
                    !(phrase.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric))
                };
                rest.split_at_checked(phrase.len())
                    .is_some_and(|(own, after)| own.to_lowercase() == *phrase && ends_word(after))
            };
            let Some((phrase, key, own)) =
                self.entries.iter().find(fits).filter(|_| !(is_in_word && next.is_alphanumeric()))
            else {
                translated.push(next);
                (rest, is_in_word) = (&rest[next.len_utf8()..], next.is_alphanumeric());
                continue;
            };
            translated += &if next.is_uppercase() { capitalised(own) } else { own.to_string() };
            (rest, is_in_word) = (&rest[phrase.len()..], phrase.ends_with(char::is_alphanumeric));
            if !self.used.iter().any(|known| known.span() == key.span()) {
                self.used.push(key);
            }
        }
        translated
    }
}
