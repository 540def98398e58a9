//! Reads the plan of a worksheet or a book. Every slip in it is shown at its place.

use std::fmt::Display;
use std::str::FromStr;

use itertools::Itertools;

use super::order::Order;
use crate::advice::Dialect;
use crate::api::question::Question;
use crate::deduce::deduction::Difficulty;
use crate::error::{Error, Result, quoted, suggestion};
use crate::formats::puzzle_file::{expected, flag, has_key, set_key, table, word};
use crate::formats::tree::{self, Kind, Node};
use crate::formats::{Labelling, Notation, Reader, decoded};
use crate::limits::{MAX_INPUT_BYTES, too_many_bytes};
use crate::puzzle::{Puzzle, PuzzleBuilder, Text};
use crate::symmetry::Symmetry;

const KEYS: &[&str] = &["title", "subtitle", "paper", "name_and_date", "cover", "seed", "words", "section"];
/// The keys of a section: its own, those that change the puzzle as the puzzle file's do, and those that say how to read it.
const OWN_KEYS: &[&str] = &[
    "title",
    "puzzle",
    "number",
    "difficulty",
    "per_page",
    "bank",
    "givens",
    "symmetric",
    "worked",
    "seed",
    "up_to",
    "complement",
    "words",
];
const CHANGES: &[&str] =
    &["values", "lines", "distinct", "sum", "totals", "operation", "powers", "repeats", "given", "rule", "rules"];
const READING: &[&str] = &["from", "labelling", "margins", "left_to_right", "blank", "size", "sheet", "skip_text"];
const MOST_SECTIONS: usize = 200;

/// Gives the contents of the file that a section names, or `None` if the name is not that of a file.
pub type Open<'a> = &'a dyn Fn(&str) -> Result<Option<Vec<u8>>>;

/// Printed words, each with what is to stand in its place.
pub(crate) type Words = Vec<(Text, Text)>;

/// The plan of a worksheet or a book, with its figures read.
///
/// ```
/// let plan = b"title = 'Triangles'\n[[section]]\npuzzle = 'triangle:3'\nnumber = 4\ndifficulty = 'easy'";
/// let edition = loshu::BookPlan::read("plan.toml", plan, &|_| Ok(None))?.make(1)?;
/// assert_eq!(edition.sheet().pages().count(), 2);
/// # Ok::<(), loshu::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct BookPlan {
    pub(crate) title: Option<Text>,
    pub(crate) subtitle: Option<Text>,
    pub(crate) paper: Option<Text>,
    pub(crate) name_and_date: bool,
    pub(crate) cover: Option<bool>,
    pub(crate) seed: Option<u64>,
    pub(crate) words: Words,
    pub(crate) sections: Vec<Planned>,
}

#[derive(Clone, Debug)]
pub(crate) struct Planned {
    pub title: Option<Text>,
    pub puzzle: Puzzle,
    pub order: Order,
    pub seed: Option<u64>,
    pub up_to: Symmetry,
    pub complement: bool,
    pub per_page: Option<usize>,
    pub words: Words,
    /// Where each of its keys stands, and where its heading does.
    places: Vec<(String, Text)>,
    heading: Text,
}

impl Planned {
    /// The error at the first of its keys that the help speaks of, or else at its puzzle.
    pub fn blame(&self, error: Error) -> Error {
        let help = error.help().unwrap_or_default();
        let at = |key: &str| [" ", "`"].iter().filter_map(|end| help.find(&format!("`{key}{end}"))).min();
        let named = self.places.iter().filter_map(|(key, place)| Some((at(key)?, place))).min_by_key(|(at, _)| *at);
        let place = named.map_or_else(|| self.place("puzzle"), |(_, place)| place);
        blamed(place, error)
    }

    pub fn place(&self, key: &str) -> &Text {
        self.places.iter().find(|(own, _)| own == key).map_or(&self.heading, |(_, place)| place)
    }
}

/// An error that has no place yet gets one, and speaks of options as a plan's keys.
fn blamed(place: &Text, error: Error) -> Error {
    let error = error.worded_for_good(Dialect::KEYS);
    if error.position().is_some() { error } else { place.blame(error) }
}

/// The entries of a table by their keys in small letters, with `_` for `-`.
fn entries<'a>(node: &'a Node, known: &[&str], example: &str) -> Result<Vec<(String, &'a Node)>> {
    let mut found: Vec<(String, &Node)> = Vec::new();
    for (key, value) in table(node, example)? {
        let name = key.to_lowercase().replace(['-', ' '], "_");
        if !known.contains(&&*name) {
            let help = if KEYS.contains(&&*name) {
                "move it above the first heading in brackets".to_owned()
            } else if BookPlan::is_key(&name) {
                "move it below a `[[section]]`".to_owned()
            } else if name.starts_with("lang") {
                "put the words of another language under `[words]`, as in `answers = \"Lösungen\"`".to_owned()
            } else {
                suggestion(&name, known)
            };
            return Err(key.error(format!("unknown key {}", quoted(key))).with_help(help));
        }
        if found.iter().any(|(own, _)| *own == name) {
            return Err(key.error(format!("the key {} stands twice", quoted(key))).with_help("remove one"));
        }
        found.push((name, value));
    }
    Ok(found)
}

fn whole<Whole: FromStr + PartialOrd + Display>(node: &Node, least: Whole, key: &str) -> Result<Whole> {
    let number = matches!(node.kind, Kind::Word).then(|| node.text.trim().parse::<Whole>().ok()).flatten();
    let error = expected(node, &format!("a whole number from {least} up"), &format!("{key} = 4"));
    number.filter(|number| *number >= least).ok_or(error)
}

/// One of the names of a choice.
fn chosen<Choice>(node: &Node, example: &str, parse: impl Fn(&str) -> Result<Choice>) -> Result<Choice> {
    let name = word(node, example)?;
    parse(&name).map_err(|error| name.blame(error))
}

fn words(node: &Node) -> Result<Words> {
    let example = "answers = \"Lösungen\"";
    let entry = |(key, value): &(Text, Node)| match value.kind {
        Kind::Word => Ok((key.clone(), value.text.clone())),
        _ => Err(expected(value, "text", example).with_help("a key of the plan itself must stand above `[words]`")),
    };
    table(node, example)?.iter().map(entry).collect()
}

impl BookPlan {
    /// Reads the TOML in the file called `name`. `open` gives the files that its sections name.
    pub fn read(name: &str, bytes: &[u8], open: Open) -> Result<Self> {
        if bytes.len() > MAX_INPUT_BYTES {
            return Err(too_many_bytes());
        }
        let source = decoded(name, bytes)?;
        let root = tree::toml(&source)?;
        if has_key(&root, &["figure", "grid", "cells", "picture", "lines"]) && !has_key(&root, &["section", "puzzle"]) {
            let error = source.slice(0..0).error("this is a puzzle, and not the plan of a book");
            return Err(error.with_help("name its file in a plan: `[[section]]`, and under it `puzzle = \"FILE\"`"));
        }
        let (title, subtitle, paper, cover, seed) = Default::default();
        let mut plan =
            Self { title, subtitle, paper, name_and_date: false, cover, seed, words: Vec::new(), sections: Vec::new() };
        for (key, node) in entries(&root, KEYS, "title = \"Puzzles\"")? {
            match &*key {
                "title" => plan.title = Some(word(node, "title = \"Number puzzles\"")?),
                "subtitle" => plan.subtitle = Some(word(node, "subtitle = \"For ages 8 and up\"")?),
                "paper" => plan.paper = Some(word(node, "paper = \"a4\"")?),
                "name_and_date" => plan.name_and_date = flag(node, "name_and_date = true")?,
                "cover" => plan.cover = Some(flag(node, "cover = true")?),
                "seed" => plan.seed = Some(whole(node, 0, "seed")?),
                "words" => plan.words = words(node)?,
                _ => {
                    let sections =
                        if let Kind::List(items) = &node.kind { &items[..] } else { std::slice::from_ref(node) };
                    if sections.len() > MOST_SECTIONS {
                        return Err(sections[MOST_SECTIONS]
                            .text
                            .error(format!("a plan has at most {MOST_SECTIONS} sections")));
                    }
                    plan.sections = sections.iter().map(|node| section(node, open)).try_collect()?;
                }
            }
        }
        if plan.sections.is_empty() {
            let error = source.slice(0..0).error("the plan has no section");
            return Err(error.with_help("add `[[section]]`, and under it `puzzle = \"triangle:3\"`"));
        }
        Ok(plan)
    }

    /// Whether a word is a key of a plan or of a section.
    pub(crate) fn is_key(word: &str) -> bool {
        [KEYS, OWN_KEYS, CHANGES, READING].concat().contains(&word)
    }

    /// The seed that it names, if it does.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }
}

fn section(node: &Node, open: Open) -> Result<Planned> {
    let keys = entries(node, &[OWN_KEYS, CHANGES, READING].concat(), "[[section]]")?;
    let find = |key: &str| keys.iter().find(|(own, _)| own == key).map(|(_, node)| *node);
    let is_on = |key: &str| find(key).map_or(Ok(false), |node| flag(node, &format!("{key} = true")));
    let count = |key: &str, least: usize| find(key).map(|node| whole(node, least, key)).transpose();
    let no_puzzle =
        || node.text.error("this section has no puzzle").with_help("add one, as in `puzzle = \"triangle:3\"`");
    let name = word(find("puzzle").ok_or_else(no_puzzle)?, "puzzle = \"triangle:3\"")?;
    let puzzle = figure(&name, &keys, open).map_err(|error| blamed(&name, error))?;
    let order =
        find("difficulty").map(|node| chosen(node, "difficulty = \"easy..hard\"", Order::graded)).transpose()?;
    let order = order.unwrap_or(Order::new(Difficulty::Medium)).number(count("number", 1)?).givens(count("givens", 0)?);
    let up_to = find("up_to").map(|node| chosen(node, "up_to = \"rotations\"", str::parse)).transpose()?;
    let planned = Planned {
        title: find("title").map(|node| word(node, "title = \"Triangles\"")).transpose()?,
        order: order.symmetric(is_on("symmetric")?).worked(is_on("worked")?).bank(is_on("bank")?),
        seed: find("seed").map(|node| whole(node, 0, "seed")).transpose()?,
        up_to: up_to.unwrap_or(Symmetry::visible_in(&puzzle)),
        complement: is_on("complement")?,
        per_page: count("per_page", 1)?,
        words: find("words").map(words).transpose()?.unwrap_or_default(),
        places: keys.iter().map(|(key, node)| (key.clone(), node.text.clone())).collect(),
        heading: node.text.clone(),
        puzzle,
    };
    let search = planned.puzzle.search().up_to(planned.up_to).complement(planned.complement);
    search.require_possible(&planned.order).map_err(|error| planned.blame(error))?;
    Ok(planned)
}

fn is_sentence(text: &str) -> bool {
    text.trim_end().ends_with(['.', '!']) && !text.contains(['=', '<', '>']) && !text.contains("..")
}

/// The puzzle that `name` stands for, read and changed as the other keys say.
fn figure(name: &Text, keys: &[(String, &Node)], open: Open) -> Result<Puzzle> {
    let mut reader = Reader::default();
    for (key, node) in keys {
        let example = |value: &str| format!("{key} = {value}");
        reader = match &**key {
            "from" => reader.notation(chosen(node, &example("\"grid\""), str::parse::<Notation>)?),
            "labelling" => reader.labelling(chosen(node, &example("\"graceful\""), str::parse::<Labelling>)?),
            "margins" => reader.margins(flag(node, &example("true"))?),
            "left_to_right" => reader.left_to_right(flag(node, &example("true"))?),
            "skip_text" => reader.skip_text(flag(node, &example("true"))?),
            "blank" => reader.blank(&word(node, &example("\"0\""))?),
            "size" => reader.size(&word(node, &example("\"3x3\""))?),
            "sheet" => reader.sheet(&word(node, &example("\"Sheet1\""))?),
            "operation" => reader.operation(&word(node, &example("\"product\""))?),
            _ => reader,
        };
    }
    let mut written: PuzzleBuilder = match open(name)? {
        Some(bytes) => reader.read_one(name, &bytes)?,
        None if name.trim().contains(char::is_whitespace) => reader.read_one("puzzle", name.as_bytes())?,
        None => reader.builtin(name)?,
    };
    for (key, node) in keys.iter().filter(|(key, _)| CHANGES.contains(&&**key)) {
        written = match (&**key, &node.kind) {
            ("given", Kind::Word) => written.listed_givens(node.text.clone())?,
            ("lines", Kind::Word) => written.replacing_lines(&node.text),
            ("rule" | "rules", Kind::Word) if is_sentence(&node.text) => {
                let error = node.text.error("this key is for a condition, such as `A < B`");
                return Err(error.with_help("write `words.rule` for the sentence above the figures"));
            }
            ("rule", _) => set_key(written, node, "rules", node)?,
            _ => set_key(written, node, key, node)?,
        };
    }
    let mut question = Question::default();
    question.dialect = Some(Dialect::KEYS);
    question.changed(written)
}
