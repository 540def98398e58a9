//! The tests that are not linear, in 64 bits. They have no loop, so that no driver can cut one short.

use loshu::front::device::{Field, Formula, Ints, Passing, Progression, Scaled};

use super::text::{Text, WORDS_OF_I64};

/// No part of a formula passes 62 bits, so a bound beyond this is as good as this.
const BEYOND: i128 = 1 << 62;

/// The bits of a field, without its least value.
pub fn bits(text: &mut Text, field: Field) -> String {
    format!("((column{} >> {}) & {})", field.column, text.word(field.shift), text.column(field.mask))
}

fn number(text: &mut Text, value: impl Into<i128>) -> String {
    text.i64(value.into().clamp(-BEYOND, BEYOND) as i64)
}

/// Strikes out the child unless the formula passes. Few are still alive by now, so the others skip it.
pub fn write(text: &mut Text, formula: &Formula<Scaled<Field>>, passing: &Passing) {
    text.line("if is_alive {");
    let value = value(text, formula);
    let test = match passing {
        Passing::Between(low, high) => between(text, &value, *low, *high),
        Passing::Not(barred) => format!("{value} != {}", number(text, *barred)),
        Passing::Among(set) => among(text, &value, set),
    };
    text.line(format!("is_alive = {test}; }}"));
}

fn between(text: &mut Text, value: &str, low: i128, high: i128) -> String {
    format!("(({} <= {value}) & ({value} <= {}))", number(text, low), number(text, high))
}

/// The name of its value.
fn value(text: &mut Text, formula: &Formula<Scaled<Field>>) -> String {
    match formula {
        Formula::Read(Scaled { field, divisor }) => {
            let (bits, low) = (bits(text, *field), number(text, field.low));
            text.named(format!("(i64({bits}) + {low}) / {divisor}li"))
        }
        Formula::Total(terms, constant) => {
            let mut total = number(text, *constant);
            for (term, weight) in terms {
                let term = value(text, term);
                total = text.named(format!("{total} + {term} * ({weight}li)"));
            }
            total
        }
        Formula::Product(factors) => {
            let mut product = text.named("1li");
            for (factor, exponent) in factors {
                let factor = value(text, factor);
                for _ in 0..*exponent {
                    product = text.named(format!("{product} * {factor}"));
                }
            }
            product
        }
        Formula::Absolute(inner) => {
            let inner = value(text, inner);
            text.named(format!("max({inner}, -{inner})"))
        }
        Formula::Greatest(items) => {
            let mut greatest = text.named(format!("-{BEYOND}li"));
            for item in items {
                let item = value(text, item);
                greatest = text.named(format!("max({greatest}, {item})"));
            }
            greatest
        }
        Formula::Floor(top, bottom) => {
            let (top, bottom) = (value(text, top), value(text, bottom));
            // Division rounds towards zero, which for a negative number with a remainder is one too high.
            let quotient = text.named(format!("{top} / max({bottom}, 1li)"));
            text.named(format!("select(0li, {quotient} - i64({quotient} * {bottom} > {top}), {bottom} > 0li)"))
        }
    }
}

/// The name of the answer to whether `value` is in `set`.
fn among(text: &mut Text, value: &str, set: &Ints) -> String {
    let singles: Vec<_> = set.singles.iter().copied().filter(|single| single.abs() < BEYOND).collect();
    let is_single = if singles.is_empty() { "false".to_owned() } else { listed(text, value, &singles) };
    let mut is_in = text.named(is_single);
    for run in &set.runs {
        let Some(first) = run.at_least(-BEYOND).filter(|&first| first < BEYOND) else { continue };
        let Progression { step, last, .. } = *run;
        let is_on_step = format!("u64({value} - {}) % {}lu == 0lu", number(text, first), step.min(2 * BEYOND));
        let is_between = between(text, value, first, last);
        is_in = text.named(format!("{is_in} | ({is_between} & ({is_on_step}))"));
    }
    is_in
}

/// A binary search of the ascending `numbers`, written out.
fn listed(text: &mut Text, value: &str, numbers: &[i128]) -> String {
    let start = text.table(numbers.iter().map(|&number| number as u128), WORDS_OF_I64);
    let (start, last) = (text.index(start), text.index(numbers.len() - 1));
    let entry = |index: &str| format!("table_number({start} + {WORDS_OF_I64}u * {index})");
    let mut index = text.named("0u");
    for power in (0..=numbers.len().ilog2()).rev() {
        let further = text.named(format!("min({index} + {}u, {last})", 1u32 << power));
        index = text.named(format!("select({index}, {further}, {} <= {value})", entry(&further)));
    }
    format!("{} == {value}", entry(&index))
}
