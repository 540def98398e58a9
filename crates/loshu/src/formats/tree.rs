//! TOML and JSON as one tree whose every part knows its place. Numbers stay text, so that `0.1` is one tenth.

use std::collections::HashSet;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::value::RawValue;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::fence::unfenced;
use crate::error::{Result, quoted};
use crate::limits;
use crate::number::Number;
use crate::puzzle::{Text, scanner};

/// The puzzle file nests no deeper than this, so deeper parts need not be read.
const DEPTH: usize = 4;

pub(crate) struct Node {
    pub text: Text,
    pub kind: Kind,
}

pub(crate) enum Kind {
    /// A string or a number.
    Word,
    Flag(bool),
    List(Vec<Node>),
    Table(Vec<(Text, Node)>),
    Null,
    Other,
}

/// A text that cannot be read as it stands is read again without what copying adds: a fence, and no-break spaces for
/// spaces. So a valid one keeps the no-break spaces in its strings.
fn as_copied(source: &Text, strict: fn(&Text) -> Result<Node>) -> Result<Node> {
    strict(source).or_else(|_| strict(&source.rewritten(unfenced(source).replace('\u{a0}', " "))))
}

pub(crate) fn toml(source: &Text) -> Result<Node> {
    as_copied(source, strict_toml)
}

fn strict_toml(source: &Text) -> Result<Node> {
    let table = DeTable::parse(source).map_err(|error| {
        let place = source.slice(error.span().unwrap_or(0..0));
        let help = match error.message() {
            "duplicate key" => {
                "a key stands once under each heading; in a plan, each puzzle needs a `[[section]]` of its own"
            }
            _ if place.starts_with(['“', '„', '‘', '«']) => {
                "TOML takes only straight quotes, as in `title = \"Stars\"`"
            }
            _ => "text and ranges go in quotes, as in `values = \"1..9\"`, and a list in brackets",
        };
        place.error(format!("this is not valid TOML: {}", error.message())).with_help(help)
    })?;
    from_toml(source, &Spanned::new(0..0, DeValue::Table(table.into_inner())))
}

fn from_toml(source: &Text, value: &Spanned<DeValue>) -> Result<Node> {
    let written = source.slice(value.span());
    let (text, kind) = match value.get_ref() {
        DeValue::String(string) => (unquoted(&written, string), Kind::Word),
        DeValue::Integer(integer) => {
            let number = i128::from_str_radix(integer.as_str(), integer.radix());
            (unquoted(&written, &number.map_err(|_| written.blame(limits::too_large()))?.to_string()), Kind::Word)
        }
        DeValue::Float(float) => (without_exponent(&unquoted(&written, float.as_str()))?, Kind::Word),
        DeValue::Boolean(flag) => (written, Kind::Flag(*flag)),
        DeValue::Array(items) => (written, Kind::List(items.iter().map(|item| from_toml(source, item)).try_collect()?)),
        DeValue::Table(table) => {
            let entries = table.iter().map(|(key, value)| {
                Ok((unquoted(&source.slice(key.span()), key.get_ref()), from_toml(source, value)?))
            });
            (written, Kind::Table(entries.collect::<Result<_>>()?))
        }
        DeValue::Datetime(_) => (written, Kind::Other),
    };
    Ok(Node { text, kind })
}

pub(super) fn json(source: &Text) -> Result<Node> {
    as_copied(source, strict_json)
}

fn strict_json(source: &Text) -> Result<Node> {
    from_json(source, parse_json::<&RawValue>(source)?.get(), 0)
}

fn parse_json<'a, T: Deserialize<'a>>(text: &'a Text) -> Result<T> {
    serde_json::from_str(text).map_err(|error| {
        let row: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let at = text.floor_char_boundary(row + error.column().saturating_sub(1));
        let cause = error.to_string();
        let cause = cause.split(" at line ").next().unwrap_or_default();
        text.slice(at..at)
            .error(format!("this is not valid JSON: {cause}"))
            .with_help("check the quotes, commas and brackets")
    })
}

fn from_json(source: &Text, raw: &str, depth: usize) -> Result<Node> {
    let written = source.piece(raw);
    let inner = |value| from_json(source, value, depth + 1);
    let kind = match raw.as_bytes().first() {
        Some(b'"') => return Ok(Node { text: unquoted(&written, &parse_json::<String>(&written)?), kind: Kind::Word }),
        Some(b'-' | b'0'..=b'9') => return Ok(Node { text: without_exponent(&written)?, kind: Kind::Word }),
        Some(b't' | b'f') => Kind::Flag(raw == "true"),
        Some(b'n') => Kind::Null,
        _ if depth == DEPTH => Kind::Other,
        Some(b'[') => Kind::List(members(raw).map(inner).try_collect()?),
        _ => {
            let (mut entries, mut seen) = (Vec::new(), HashSet::new());
            for (key, value) in members(raw).tuples() {
                let key = inner(key)?.text;
                if !seen.insert(key.to_string()) {
                    return Err(key.error(format!("the key {} stands twice", quoted(&key))).with_help("remove one"));
                }
                entries.push((key, inner(value)?));
            }
            Kind::Table(entries)
        }
    };
    Ok(Node { text: written, kind })
}

/// What stands in the brackets of valid JSON, as it was written: the items of a list, or keys and values by turns.
fn members(raw: &str) -> impl Iterator<Item = &str> {
    let mut rest = &raw[1..raw.len() - 1];
    std::iter::from_fn(move || {
        rest = rest.trim_start().trim_start_matches([',', ':']);
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>();
        let value = values.next()?.expect("the whole was parsed");
        rest = &rest[values.byte_offset()..];
        Some(value.get())
    })
}

/// `meaning`, pointing into `written` wherever it stands there letter for letter.
fn unquoted(written: &Text, meaning: &str) -> Text {
    written
        .rfind(meaning)
        .map_or_else(|| written.reading_as(meaning), |start| written.slice(start..start + meaning.len()))
}

fn without_exponent(number: &Text) -> Result<Text> {
    let Some((digits, exponent)) = number.split_once(['e', 'E']) else { return Ok(number.clone()) };
    let too_large = || number.blame(limits::too_large());
    let exponent =
        exponent.parse::<i32>().ok().filter(|exponent| exponent.unsigned_abs() <= 30).ok_or_else(too_large)?;
    let (digits, power) = (scanner::number(&number.piece(digits))?, Number::from(10).pow(exponent.unsigned_abs()));
    Ok(number.reading_as(&if exponent < 0 { digits / power } else { digits * power }.to_string()))
}
