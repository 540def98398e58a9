//! Words the library's help in the terms of the page, whose fields have labels and no flags.

use loshu::Style;
use loshu::front::{Dialect, Mention};

pub const LABELS: Dialect = Dialect(as_label);

/// Text in a fixed width, such as a drawn solution, fits a phone in so many columns.
const NARROW: usize = 44;

pub fn narrow() -> Style {
    Style::new(NARROW, false).worded(LABELS)
}

fn as_label(mention: Mention) -> String {
    match mention {
        Mention::Question(button) => format!("“{}”", label(button)),
        Mention::Option(option, None | Some("true")) => format!("“{}”", label(option)),
        Mention::Option(option, Some(value)) => format!("{value} under “{}”", label(option)),
    }
}

fn label(option: &str) -> String {
    let words = match option {
        "notation" => "read as".to_owned(),
        "margins" => "totals in the margins".to_owned(),
        "blank" => "mark for a blank".to_owned(),
        "repeats" => "values may repeat".to_owned(),
        "up_to" => "symmetry".to_owned(),
        "number" => "on the sheet".to_owned(),
        "generate" => "new puzzle".to_owned(),
        "bank" => "numbers to cross out".to_owned(),
        "symmetric" => "symmetric givens".to_owned(),
        "figures" => "pick".to_owned(),
        _ => option.replace('_', " "),
    };
    words[..1].to_uppercase() + &words[1..]
}
