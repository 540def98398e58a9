//! An estimate in words and JSON.

use serde_json::{Value, json};

use super::json::Json;
use super::puzzle::{heading, with_reading};
use super::words::{convention, counted, wrapped};
use super::{Answer, Style};
use crate::count::estimate::{Basis, Estimate};
use crate::number::grouped;

/// The digits that are shown of a count and of the ends of its interval.
const DIGITS: usize = 4;

/// A number with only some digits that count: `9,526,000`, or past a million million `1.775e19`.
fn rounded(number: f64, digits: usize) -> String {
    let scientific = format!("{number:.0$e}", digits - 1);
    if number < 1e12 { grouped(format!("{:.0}", scientific.parse().unwrap_or(number))) } else { scientific }
}

/// The ends of an interval, rounded away from each other so that what is shown holds all that it does.
fn ends(low: f64, high: f64) -> [String; 2] {
    let nearest = |end: f64| format!("{end:.0$e}", DIGITS - 1).parse::<f64>().expect("a float reads as it is written");
    let last_digit = |end: f64| 10f64.powf(end.log10().floor() + 1.0 - DIGITS as f64);
    let low = if nearest(low) > low { low - last_digit(low) } else { low };
    let high = if nearest(high) < high { high + last_digit(high) } else { high };
    [low, high].map(|end| rounded(end, DIGITS))
}

fn duration(seconds: f64) -> String {
    let units = [(31_557_600.0, "years"), (86_400.0, "days"), (3_600.0, "hours"), (60.0, "minutes")];
    let (size, unit) = units.into_iter().find(|unit| seconds >= 2.0 * unit.0).unwrap_or((1.0, "seconds"));
    match seconds / size {
        few if few < 10.0 => format!("{few:.1} {unit}"),
        many => format!("{} {unit}", rounded(many, 2)),
    }
}

impl Answer for Estimate {
    fn json(&self) -> Json {
        let number = |number: f64| if number.is_finite() { json!(number) } else { Value::from("infinite") };
        let [count, low, high] = [self.count, self.low, self.high].map(number);
        let answer = json!({
            "title": self.analysis.puzzle.title,
            "estimate": {"count": count, "low": low, "high": high, "seconds": self.seconds},
            "exact": self.basis == Basis::Counted,
            "up_to": self.up_to.name(),
            "engine": self.engine.map(|engine| engine.name()),
            "threads": self.threads,
        });
        with_reading(&self.analysis.puzzle, answer)
    }

    fn to_text(&self, style: Style) -> String {
        let (count, [low, high]) = (rounded(self.count, DIGITS), ends(self.low, self.high));
        let time = format!("{} on {}", duration(self.seconds), counted(self.threads, "thread"));
        let convention = convention(self.up_to, false).unwrap_or_else(|| "in all".to_owned());
        let text = match self.basis {
            Basis::Counted if self.count.is_infinite() => "There are infinitely many solutions.".to_owned(),
            Basis::Counted => {
                format!("Exactly {} {convention}: counting was as quick as sampling.", counted(self.count, "solution"))
            }
            Basis::Rounded => format!("About {count} solutions {convention}; a count gives every digit at once."),
            Basis::Sampled => format!(
                "About {count} solutions {convention}, with a 95% interval from {low} to {high}.\nCounting them would take about {time}."
            ),
            Basis::TooFewHits => format!(
                "Too few samples reached a solution to say how many there are.\nA rough guess at the time to count them is {time}."
            ),
            Basis::TooUneven => format!(
                "The samples differ too widely to say how many solutions there are.\nA rough guess at the time to count them is {time}."
            ),
        };
        format!("{}\n{}", heading(&self.analysis, style), wrapped("", &text, style.width))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ends_of_an_interval_are_rounded_outwards() {
        assert_eq!(ends(1_234_900.0, 1_235_100.0), ["1,234,000", "1,236,000"]);
        assert_eq!(ends(1_234_100.0, 1_235_900.0), ["1,234,000", "1,236,000"]);
        assert_eq!(ends(9.9999e20, 1e21), ["9.999e20", "1.000e21"]);
    }
}
