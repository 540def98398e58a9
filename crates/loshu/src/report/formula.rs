//! A formula in words and JSON. Its algebra is written so that PARI/GP, Maple and SymPy read it as it stands.

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};
use serde_json::{Value, json};

use super::json::{Exact, Json};
use super::puzzle::{heading, with_reading};
use super::words::{convention, listed, table, wrapped};
use super::{Answer, Style};
use crate::advice::Advice;
use crate::api::formula::Formula;
use crate::formula::{Polynomial, polynomials};
use crate::number::{Number, grouped};

const FIRST_TERMS: usize = 10;
/// A longer numerator fills several screens, so the text leaves out its middle.
const MOST_TERMS_SHOWN: usize = 400;
const TERMS_AT_EACH_END: usize = 6;
/// Stands for the space between a sign and its term while a row is wrapped.
const GLUE: &str = "\u{a0}";

/// Each term with its sign, such as `+ 8*x^15`, but for those that are zero.
fn signed_terms<'a>(coefficients: impl Iterator<Item = (usize, &'a BigInt)>, letter: char) -> Vec<String> {
    let term = |(exponent, coefficient): (usize, &BigInt)| {
        let (sign, size) = (if coefficient.is_negative() { '-' } else { '+' }, coefficient.abs());
        let power = if exponent == 1 { letter.to_string() } else { format!("{letter}^{exponent}") };
        match exponent {
            0 => format!("{sign}{GLUE}{size}"),
            _ if size.is_one() => format!("{sign}{GLUE}{power}"),
            _ => format!("{sign}{GLUE}{size}*{power}"),
        }
    };
    coefficients.filter(|(_, coefficient)| !coefficient.is_zero()).map(term).collect()
}

fn added(terms: &[String]) -> String {
    let sum = terms.join(" ").replacen(GLUE, "", 1);
    if sum.is_empty() { "0".to_owned() } else { sum.trim_start_matches('+').to_owned() }
}

fn displayed(lead: &str, algebra: &str, style: Style) -> String {
    wrapped(lead, algebra, style.width).replace(GLUE, " ")
}

fn spelled(Polynomial { coefficients, denominator }: &Polynomial) -> String {
    match signed_terms(coefficients.iter().enumerate().rev(), 's') {
        terms if denominator.is_one() => added(&terms),
        terms if terms.len() == 1 => format!("{}/{denominator}", added(&terms)),
        terms => format!("({})/{denominator}", added(&terms)),
    }
}

impl Formula {
    /// The least sums that have solutions, with their counts.
    fn first_terms(&self) -> Vec<(usize, BigInt)> {
        // As many zeros in a row as the degree of the denominator are followed by nothing else.
        let reach = self.series.numerator.len() + FIRST_TERMS * self.denominator().iter().sum::<usize>();
        let terms = self.series.terms(reach).into_iter().enumerate();
        terms.filter(|(_, count)| !count.is_zero()).take(FIRST_TERMS).collect()
    }

    fn function(&self, style: Style) -> String {
        let (mut terms, mut note) = (signed_terms(self.series.numerator.iter().enumerate(), 'x'), String::new());
        if terms.len() > MOST_TERMS_SHOWN {
            let advice = Advice::new("<format=json> has them all").worded(style.dialect);
            note =
                format!("\n{}", wrapped("", &format!("N has {} terms; {advice}.", grouped(terms.len())), style.width));
            terms.splice(TERMS_AT_EACH_END..terms.len() - TERMS_AT_EACH_END, [format!("+{GLUE}…")]);
        }
        let factor = |(times, &factor): (usize, &usize)| {
            let factor = if factor == 1 { "(1-x)".to_owned() } else { format!("(1-x^{factor})") };
            if times == 1 { factor } else { format!("{factor}^{times}") }
        };
        let factors = self.denominator().iter().dedup_with_count().map(factor).join(&format!("{GLUE}* "));
        let denominator = if factors.is_empty() { "1" } else { &factors };
        displayed("  N = ", &added(&terms), style) + &displayed("  D = ", denominator, style) + &note
    }

    fn polynomials_in_words(&self, style: Style) -> String {
        let (from, period) = (self.series.regular_from(), self.series.period());
        let Some(degree) = self.degree() else {
            return wrapped("", &format!("No sum above {} has a solution.", grouped(from - 1)), style.width);
        };
        let opening = if from == 0 { "The count".to_owned() } else { format!("From s = {from} on, the count") };
        let kind = match period.is_one() {
            true => format!("a polynomial in s of degree {degree}, so its least period is 1"),
            false => format!("a quasi-polynomial in s of degree {degree}, whose least period is {}", grouped(&period)),
        };
        let few = polynomials(&self.series);
        let gist = format!("{opening} is {kind}{}", if few.is_some() { ':' } else { '.' });
        let (zero, others): (Vec<_>, Vec<_>) =
            few.into_iter().flatten().partition(|(own, _)| own.coefficients.is_empty());
        let case = |(polynomial, remainders): &(Polynomial, Vec<usize>)| {
            if period.is_one() {
                return displayed("  ", &spelled(polynomial), style);
            }
            let remainders = format!("s mod {period} is {}:", listed(remainders, "or"));
            wrapped("  if ", &remainders, style.width) + &displayed("    ", &spelled(polynomial), style)
        };
        let cases = others.iter().map(case).chain(zero.iter().map(|_| "  otherwise 0\n".to_owned())).join("");
        wrapped("", &gist, style.width) + if cases.is_empty() { "" } else { "\n" } + &cases
    }
}

fn exact(number: &BigInt) -> Value {
    json!(Exact(&Number::whole(number.clone())))
}

impl Answer for Formula {
    fn json(&self) -> Json {
        let polynomial = |(polynomial, remainders): (Polynomial, Vec<usize>)| {
            let denominator = Number::whole(polynomial.denominator);
            let coefficients = polynomial.coefficients.into_iter().map(|own| Number::whole(own) / &denominator);
            json!({"remainders": remainders, "coefficients": Exact(&coefficients.collect_vec())})
        };
        let terms = self.first_terms().into_iter().map(|(sum, count)| json!({"sum": sum, "count": exact(&count)}));
        let answer = json!({
            "title": self.analysis.puzzle.title,
            "up_to": self.up_to.name(),
            "formula": {
                "numerator": Exact(&self.numerator()),
                "denominator": self.denominator(),
                "degree": self.degree(),
                "period": Exact(&self.period()),
            },
            "polynomials_from": self.series.regular_from(),
            "polynomials": polynomials(&self.series).map(|few| few.into_iter().map(polynomial).collect_vec()),
            "terms": terms.collect_vec(),
        });
        with_reading(&self.analysis.puzzle, answer)
    }

    fn to_text(&self, style: Style) -> String {
        let heading = heading(&self.analysis, style);
        if self.series.numerator.is_empty() {
            return format!("{heading}\nNo whole sum from 0 up has a solution, so the generating function is 0.\n");
        }
        let convention = convention(self.up_to, false);
        let what = convention.map_or("all solutions".to_owned(), |convention| format!("solutions {convention}"));
        let gist = format!("For each whole sum s from 0 up, the number of {what} is the coefficient of x^s in N/D:");
        let mut rows = vec![vec!["sum".to_owned(), "count".to_owned()]];
        rows.extend(self.first_terms().iter().map(|(sum, count)| vec![sum.to_string(), grouped(count)]));
        let parts = [
            heading,
            wrapped("", &gist, style.width),
            self.function(style),
            self.polynomials_in_words(style),
            "The least sums that have solutions:\n".to_owned(),
            table(&rows, ">>"),
        ];
        parts.join("\n")
    }
}
