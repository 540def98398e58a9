//! Help as data, so that each front end can word it in its own terms.
//!
//! The library writes `<values=1..100>` where the command says `--values 1..100` and Python `values="1..100"`.

/// Something that help speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mention<'a> {
    /// An option by its name in Python, such as `up_to`, with a value for it if one is suggested: `<up_to=structure>`.
    Option(&'a str, Option<&'a str>),
    /// A question by its command's name: `<?explain>`.
    Question(&'a str),
}

/// How one front end words a [`Mention`].
#[derive(Clone, Copy, Debug)]
pub struct Dialect(pub fn(Mention) -> String);

impl Dialect {
    /// The words for a caller of the library.
    pub const PLAIN: Self = Self(|mention| match mention {
        Mention::Option(name, None) | Mention::Question(name) => format!("`{name}`"),
        Mention::Option(name, Some(value)) => format!("`{name} = {value}`"),
    });

    /// The words for the plan of a book, whose keys are the options.
    pub(crate) const KEYS: Self = Self(|mention| match mention {
        Mention::Question(command) => format!("`loshu {command}`"),
        Mention::Option(key, None) => format!("`{key}`"),
        Mention::Option(key, Some(value)) if value == "true" || value.parse::<u64>().is_ok() => {
            format!("`{key} = {value}`")
        }
        Mention::Option(key, Some(value)) => format!("`{key} = \"{value}\"`"),
    });
}

/// Two dialects are the same if they say the same, since the addresses of functions prove nothing.
impl PartialEq for Dialect {
    fn eq(&self, other: &Self) -> bool {
        self.0(Mention::Option("by", None)) == other.0(Mention::Option("by", None))
    }
}

impl Eq for Dialect {}

/// A sentence of the library's own, with its mentions in angle brackets. It holds no text of a user's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Advice(String);

impl Advice {
    pub fn new(template: impl Into<String>) -> Self {
        Self(template.into())
    }

    pub fn plain(&self) -> String {
        self.worded(Dialect::PLAIN)
    }

    pub fn worded(&self, dialect: Dialect) -> String {
        let mut pieces = self.0.split('<');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (mention, after) = piece.split_once('>').expect("a mention is closed");
            text += &dialect.0(match (mention.strip_prefix('?'), mention.split_once('=')) {
                (Some(question), _) => Mention::Question(question),
                (None, Some((name, value))) => Mention::Option(name, Some(value)),
                (None, None) => Mention::Option(mention, None),
            });
            text += after;
        }
        text
    }
}
