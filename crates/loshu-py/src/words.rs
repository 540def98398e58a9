//! Words the library's help as Python's keyword arguments.

use loshu::Style;
use loshu::front::{Dialect, Mention};

pub const KEYWORDS: Dialect = Dialect(as_keyword);

fn as_keyword(mention: Mention) -> String {
    match mention {
        Mention::Question(method) => format!("`{method}()`"),
        Mention::Option("formula", None) => "`formula()`".to_owned(),
        Mention::Option("format", Some("json")) => "`to_json()`".to_owned(),
        Mention::Option(option, None) => format!("`{option}`"),
        Mention::Option(option, Some("true")) => format!("`{option}=True`"),
        Mention::Option(option, Some(value)) if value.parse::<u64>().is_ok() => format!("`{option}={value}`"),
        Mention::Option(option, Some(value)) => format!("`{option}=\"{value}\"`"),
    }
}

pub fn style() -> Style {
    Style::default().worded(KEYWORDS)
}
