//! The commands and their flags.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use loshu::{Engine, Format, Labelling, Notation, Order, PageSize, Symmetry};

use crate::devices::Device;

/// Solve, count, explain and make equal-sum figures: magic squares, stars, rings and labelled graphs
#[derive(Parser)]
#[command(name = "loshu", bin_name = "loshu", version)]
#[command(
    after_help = "A PUZZLE is a file, `-` for standard input, a built-in name such as `hexagram`, or the puzzle in words."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Say on standard error what was chosen and why, and how long each stage took
    #[arg(long, global = true, help_heading = "Effort")]
    pub verbose: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Find one solution, some or all
    Solve(Solve),
    /// Count the solutions under each symmetry
    Count(Count),
    /// Say which graphs of a family have a labelling
    Sweep(Sweep),
    /// Add up the shards of a count
    Merge(Merge),
    /// Test an answer, and name what is wrong
    Check(Check),
    /// Say which sums can work, why there is no solution, and how the search narrows
    Explain(Explain),
    /// Give the next deduction that a person could make
    Hint(Hint),
    /// Make puzzles with exactly one solution, and their key
    Generate(Generate),
    /// Make a worksheet or a book from a plan
    Book(Book),
    /// Say whether a puzzle has one solution, how hard it is, and which givens are needless
    Grade(One),
    /// Draw the figure with its cell names, or export it
    Show(Show),
    /// List the built-in figures
    Figures(Destination),
    /// List the graphics cards that `count --device` can use
    Devices(Destination),
    /// Print the JSON Schema of the puzzle file
    Schema,
    /// Print completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Manpage,
}

impl Command {
    /// The flags that come with a puzzle, if it takes one.
    pub fn shared(&self) -> Option<&Shared> {
        match self {
            Self::Explain(Explain { one, .. })
            | Self::Hint(Hint { one, .. })
            | Self::Generate(Generate { one, .. })
            | Self::Grade(one)
            | Self::Show(Show { one, .. }) => Some(&one.shared),
            Self::Solve(Solve { shared, .. })
            | Self::Count(Count { shared, .. })
            | Self::Sweep(Sweep { shared, .. })
            | Self::Check(Check { shared, .. }) => Some(shared),
            Self::Merge(_)
            | Self::Book(_)
            | Self::Figures(_)
            | Self::Devices(_)
            | Self::Schema
            | Self::Completions { .. }
            | Self::Manpage => None,
        }
    }

    /// The flags that bound its work, if it does any.
    pub fn effort(&self) -> Option<&Effort> {
        match self {
            Self::Merge(Merge { effort, .. }) | Self::Book(Book { effort, .. }) => Some(effort),
            _ => self.shared().map(|shared| &shared.effort),
        }
    }
}

/// One of the names in `all`, in any letter case.
fn named<T>(all: &'static [T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: Copy + FromStr<Err = loshu::Error> + Send + Sync + 'static,
{
    PossibleValuesParser::new(all.iter().map(|&choice| name(choice))).try_map(|name| name.parse::<T>())
}

/// The former name `join` is let through to the library, whose help says what to use in its place.
fn engines() -> impl TypedValueParser<Value = Engine> {
    let names = Engine::ALL.iter().map(|engine| PossibleValue::new(engine.name()));
    PossibleValuesParser::new(names.chain([PossibleValue::new("join").hide(true)]))
        .try_map(|name| name.parse::<Engine>().map_err(|error| error.help().unwrap_or(error.message()).to_owned()))
}

fn in_one_row(error: loshu::Error) -> String {
    error.help().map_or(error.message().to_owned(), |help| format!("{}; {help}", error.message()))
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse::<f64>().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or_else(|| "expected a number of seconds, such as 30 or 0.5".to_owned())
}

fn positive(text: &str) -> Result<usize, String> {
    text.parse().ok().filter(|&count| count > 0).ok_or_else(|| "expected a whole number from 1 up".to_owned())
}

fn interval(text: &str) -> Result<Duration, String> {
    Some(seconds(text)?).filter(|interval| !interval.is_zero()).ok_or_else(|| "expected more than 0".to_owned())
}

fn shard(text: &str) -> Result<(u64, u64), String> {
    let numbers = text.split_once('/').and_then(|(index, of)| index.trim().parse().ok().zip(of.trim().parse().ok()));
    let numbers = numbers.filter(|&(index, of)| (1..=of).contains(&index));
    numbers.ok_or_else(|| "expected I/N with I from 1 to N, such as 3/64".to_owned())
}

fn device(text: &str) -> Result<Device, String> {
    text.parse().map_err(|error: loshu::Error| error.message().to_owned())
}

fn size(text: &str) -> Result<u64, String> {
    parse_size::Config::new()
        .with_binary()
        .parse_size(text)
        .map_err(|_| "expected a size, such as 512M or 2GiB".to_owned())
}

/// What every command that takes a puzzle takes too.
#[derive(Args)]
pub struct Shared {
    #[command(flatten)]
    pub changes: Changes,
    #[command(flatten)]
    pub destination: Destination,
    #[command(flatten)]
    pub effort: Effort,
}

#[derive(Args)]
#[command(next_help_heading = "Reading and changing the puzzle")]
pub struct Changes {
    /// Replace the title
    #[arg(long, allow_hyphen_values = true)]
    pub title: Option<String>,
    /// Replace the pool: 1..12, "1, 3..9 step 2", "primes to 100", "1.." or any
    #[arg(long, allow_hyphen_values = true)]
    pub values: Option<String>,
    /// Replace the lines: "rows, columns", neighbours, "blocks 2x2 = 17 19 21 25", "A B C" or none
    #[arg(long, value_name = "FAMILIES")]
    pub lines: Vec<String>,
    /// Add groups whose values must differ: "rows, columns, boxes 3x3", lines or "A B C"
    #[arg(long, value_name = "FAMILIES")]
    pub distinct: Vec<String>,
    /// Replace the common total: 26, 11..41, any, distinct or consecutive
    #[arg(long, allow_hyphen_values = true)]
    pub sum: Option<String>,
    /// A set that holds each line's total, such as primes; without --sum the lines need not agree
    #[arg(long, value_name = "SET", allow_hyphen_values = true)]
    pub totals: Option<String>,
    /// How a line's cells make its total: sum, product or difference
    #[arg(long)]
    pub operation: Option<String>,
    /// The powers of their cells in which the lines agree: 1,2
    #[arg(long)]
    pub powers: Option<String>,
    /// Let a value be used any number of times
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL")]
    pub repeats: Option<bool>,
    /// Give cells their values, or their choices: A=8,B=1..4
    #[arg(long, value_name = "CELL=VALUE,…")]
    pub given: Vec<String>,
    /// Add a rule, such as "A < B or A*B in squares" or "all(c in even for c in corners)"
    #[arg(long, allow_hyphen_values = true)]
    pub rule: Vec<String>,
    /// How the input is written [default: by its extension, or else its text]
    #[arg(long, value_name = "NOTATION", ignore_case = true, value_parser = named(Notation::ALL, Notation::name))]
    pub from: Option<Notation>,
    /// What is labelled in a graph, and on what condition; the graph may be a name such as cycle:7
    #[arg(long, alias = "labeling", ignore_case = true, value_parser = named(Labelling::ALL, Labelling::name))]
    pub labelling: Option<Labelling>,
    /// Take a grid's last column and row as the totals of its rows and columns
    #[arg(long)]
    pub margins: bool,
    /// Work the operators in a grid from left to right, and not × and ÷ first
    #[arg(long)]
    pub left_to_right: bool,
    /// Take this mark, such as 0, as a blank in a grid or a picture
    #[arg(long, value_name = "MARK", allow_hyphen_values = true)]
    pub blank: Option<String>,
    /// How large a grid is, from its top left cell, where its last rows or columns are empty: 3x3
    #[arg(long, value_name = "RxC")]
    pub size: Option<String>,
    /// The sheet of a workbook [default: the first visible one that holds a grid]
    #[arg(long, value_name = "NAME")]
    pub sheet: Option<String>,
    /// Leave out the sentences around a figure that are not understood, with a note
    #[arg(long)]
    pub skip_text: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Destination {
    /// How to write the answer; the extension of --output also picks it
    #[arg(long, ignore_case = true, value_parser = named(Format::ALL, Format::name))]
    pub format: Option<Format>,
    /// Write the answer to a file, whole or not at all; one that is cut short goes to FILE.partial
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Effort")]
pub struct Effort {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = positive)]
    pub threads: Option<usize>,
    /// Stop after this long, and print what is known so far
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Force one way to search
    #[arg(long, ignore_case = true, value_parser = engines())]
    pub engine: Option<Engine>,
    /// The most memory for tables, sorting and sampling; with less, the work takes more passes
    #[arg(long, value_name = "SIZE", default_value = "1GiB", value_parser = size)]
    pub memory: u64,
}

#[derive(Args)]
pub struct Sameness {
    /// Which solutions are the same
    #[arg(long, value_name = "SYMMETRY", default_value = "none", ignore_case = true, value_parser = named(Symmetry::ALL, Symmetry::name))]
    pub up_to: Symmetry,
    /// Also treat each value v as the same as lowest + highest − v
    #[arg(long)]
    pub complement: bool,
}

#[derive(Args)]
pub struct One {
    /// A file, `-` or a built-in name
    pub puzzle: String,
    #[command(flatten)]
    pub shared: Shared,
}

#[derive(Args)]
pub struct Solve {
    /// Files, `-` or built-in names
    #[arg(required = true, value_name = "PUZZLE")]
    pub puzzles: Vec<String>,
    /// List every solution, or one of every class
    #[arg(long, conflicts_with = "limit")]
    pub all: bool,
    /// List some N solutions
    #[arg(long, value_name = "N", value_parser = positive)]
    pub limit: Option<usize>,
    /// Draw N solutions independently, each with exactly the same chance
    #[arg(long, value_name = "N", value_parser = positive, conflicts_with_all = ["all", "limit", "maximize", "minimize"])]
    pub sample: Option<usize>,
    /// For --sample: within one release, the same seed draws the same sample [default: chosen and printed]
    #[arg(long, requires = "sample")]
    pub seed: Option<u64>,
    /// Stream the list as it is found, in constant memory
    #[arg(long)]
    pub unsorted: bool,
    /// Seek the greatest value of an expression, such as "2*A + sum" or "min(totals)"
    #[arg(long, alias = "maximise", value_name = "EXPR", allow_hyphen_values = true, conflicts_with = "minimize")]
    pub maximize: Option<String>,
    /// Seek its least value
    #[arg(long, alias = "minimise", value_name = "EXPR", allow_hyphen_values = true)]
    pub minimize: Option<String>,
    #[command(flatten)]
    pub pages: Pages,
    #[command(flatten)]
    pub sameness: Sameness,
    #[command(flatten)]
    pub shared: Shared,
}

#[derive(Args)]
pub struct Count {
    /// Files, `-` or built-in names
    #[arg(required = true, value_name = "PUZZLE")]
    pub puzzles: Vec<String>,
    /// Add a row for each value of an expression, such as sum or "A + B"; with `cells`, count each cell's values
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    pub by: Option<String>,
    /// Give the count for every sum at once, as a proved formula; it needs values without end, such as 1..
    #[arg(long, conflicts_with_all = ["by", "estimate", "checkpoint", "shard"])]
    pub formula: bool,
    /// Estimate the count, with a 95% interval, and the time that it would take
    #[arg(long, conflicts_with_all = ["by", "checkpoint", "shard"])]
    pub estimate: bool,
    /// For --estimate: draw another sample [default: 0]
    #[arg(long, requires = "estimate")]
    pub seed: Option<u64>,
    /// Save the progress in FILE, and go on from there if it exists
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
    /// How often to save it [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = interval, requires = "checkpoint")]
    pub checkpoint_every: Option<Duration>,
    /// Count only shard I of N, and write JSON for `merge`
    #[arg(long, value_name = "I/N", value_parser = shard)]
    pub shard: Option<(u64, u64)>,
    /// For --format bfile: number the rows from N
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub offset: Option<i64>,
    /// Where to count: cpu, gpu, or one of `loshu devices` such as gpu:2
    #[arg(long, default_value = "cpu", value_parser = device)]
    pub device: Device,
    #[command(flatten)]
    pub sameness: Sameness,
    #[command(flatten)]
    pub shared: Shared,
}

#[derive(Args)]
pub struct Sweep {
    /// Files with a graph a row, or with one list of edges each [default: standard input]
    #[arg(value_name = "FILE")]
    pub files: Vec<String>,
    /// Write only the graphs with this verdict; as text, the graphs alone
    #[arg(long, value_name = "VERDICT", ignore_case = true, value_parser = ["found", "none", "undecided"])]
    pub only: Option<String>,
    /// Leave a graph undecided after this long
    #[arg(long, value_name = "SECONDS", value_parser = interval)]
    pub each_limit: Option<Duration>,
    #[command(flatten)]
    pub shared: Shared,
}

#[derive(Args)]
pub struct Merge {
    /// What `count --shard` wrote, for every shard; or their finished checkpoints
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<String>,
    /// For --format bfile: number the rows from N
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub offset: Option<i64>,
    #[command(flatten)]
    pub destination: Destination,
    #[command(flatten)]
    pub effort: Effort,
}

#[derive(Args)]
pub struct Check {
    /// A file, `-` or a built-in name
    pub puzzle: String,
    /// The values in cell order, with `_` for a blank: 8,1,_,11. Or a filled-in copy of the file; by default its own numbers
    #[arg(value_name = "ANSWER", allow_hyphen_values = true)]
    pub answer: Option<String>,
    #[command(flatten)]
    pub sameness: Sameness,
    #[command(flatten)]
    pub shared: Shared,
}

#[derive(Args)]
pub struct Explain {
    /// Measure your own order of stages: "B C D E; H I J K; A"
    #[arg(long, value_name = "STAGES")]
    pub funnel: Option<String>,
    #[command(flatten)]
    pub one: One,
}

#[derive(Args)]
pub struct Hint {
    /// Walk through to the end, and give the grade
    #[arg(long)]
    pub all: bool,
    #[command(flatten)]
    pub one: One,
}

#[derive(Args)]
pub struct Pages {
    /// How many figures stand on a page of a PDF
    #[arg(long, value_name = "N", value_parser = positive)]
    pub per_page: Option<usize>,
    /// The size of a PDF's pages: a3, a4, a5, letter, legal, or such as 6x9in or 150x220mm [default: a4]
    #[arg(long, value_parser = |size: &str| size.parse::<PageSize>().map_err(in_one_row))]
    pub paper: Option<PageSize>,
}

#[derive(Args)]
pub struct Show {
    #[command(flatten)]
    pub pages: Pages,
    #[command(flatten)]
    pub one: One,
}

#[derive(Args)]
pub struct Generate {
    /// How many puzzles to make [default: one of each grade]
    #[arg(long, short, value_name = "N", value_parser = positive)]
    pub number: Option<usize>,
    /// Their grade: easy, medium, hard or expert; a rising range such as easy..hard; or `open`, a "find them all" sheet
    #[arg(long, value_name = "GRADES", default_value = "medium", value_parser = |grades: &str| Order::graded(grades).map_err(in_one_row))]
    pub difficulty: Order,
    /// How many cells are given in each [default: as few as the grade allows]
    #[arg(long, value_name = "N")]
    pub givens: Option<usize>,
    /// Put the givens in places that a turn or mirror image of the figure keeps
    #[arg(long)]
    pub symmetric: bool,
    /// Show the steps in the key
    #[arg(long)]
    pub worked: bool,
    /// Draw the numbers to use under each puzzle, for crossing out
    #[arg(long)]
    pub bank: bool,
    /// Within one release, the same seed gives the same puzzles everywhere [default: chosen and printed]
    #[arg(long)]
    pub seed: Option<u64>,
    /// For `open`: which solutions are the same [default: reflections, or structure without a layout]
    #[arg(long, value_name = "SYMMETRY", ignore_case = true, value_parser = named(Symmetry::ALL, Symmetry::name))]
    pub up_to: Option<Symmetry>,
    /// Also treat a puzzle, or for `open` a solution, as the same as its complement
    #[arg(long)]
    pub complement: bool,
    #[command(flatten)]
    pub pages: Pages,
    #[command(flatten)]
    pub one: One,
}

#[derive(Args)]
pub struct Book {
    /// A plan in TOML, or `-`
    pub plan: String,
    /// Within one release, the same seed gives the same puzzles everywhere [default: the plan's, or chosen and printed]
    #[arg(long)]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub destination: Destination,
    #[command(flatten)]
    pub effort: Effort,
}
