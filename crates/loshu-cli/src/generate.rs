//! The `generate` and `book` commands.

use std::cell::RefCell;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use loshu::front::{Question, Stage};
use loshu::{BookPlan, Format, MAX_INPUT_BYTES, Monitor, Result, Symmetry};

use crate::arguments::{Book, Generate};
use crate::output::{Output, note, note_idle};
use crate::solve::FORMATS;
use crate::watch::Watch;
use crate::{Status, contents, input};

const BOOK_FORMATS: &[Format] = &[Format::Pdf, Format::Svg, Format::Png, Format::Tikz, Format::Text, Format::Json];

/// A seed is short enough to be typed off a sheet.
const SEEDS: u64 = 1_000_000;

/// Picks a seed, and says what it `does` again.
pub fn chosen_seed(does: &str) -> u64 {
    let seed = RandomState::new().hash_one(0) % SEEDS;
    note(&format!("note: `--seed {seed}` {does} again"));
    seed
}

pub fn generate(arguments: &Generate, question: &Question, watch: &Watch) -> Result<Status> {
    let (puzzle, mut output) = input::open(&arguments.one.puzzle, question, &arguments.one.shared, FORMATS, "puzzles")?;
    output.note_idle_pages(&arguments.pages);
    // A "find them all" sheet leaves nothing to chance.
    let chooses_seed = arguments.seed.is_none() && !arguments.difficulty.is_open();
    let seed = if chooses_seed { chosen_seed("makes these puzzles") } else { arguments.seed.unwrap_or(0) };
    let up_to = arguments.up_to.unwrap_or(Symmetry::visible_in(&puzzle));
    if arguments.bank && !output.is_drawing() {
        note_idle("--bank", "only a drawing has a bank");
    }
    let order = arguments.difficulty.clone().number(arguments.number).seed(seed).givens(arguments.givens);
    let order = order.symmetric(arguments.symmetric).worked(arguments.worked).bank(arguments.bank);
    let book = question.search(&puzzle, watch).up_to(up_to).make(&order)?;
    watch.hide();
    watch.stage(Stage::Drawing);
    match output.format {
        Format::Csv => output.put(book.to_csv()),
        Format::Jsonl => output.put(book.to_jsonl()),
        _ if output.is_drawing() => output.sheet(book.sheet(), &arguments.pages)?,
        _ => output.answer(&book),
    };
    output.close().map(|()| Status::Answered)
}

/// The file that a section of a plan in `folder` names, unless the name is that of a figure. It may be missing.
pub fn section_file(folder: &Path, name: &str) -> Option<PathBuf> {
    let path = folder.join(name);
    (path.is_file() || input::looks_like_file(name)).then_some(path)
}

pub fn book(arguments: &Book, watch: &Watch) -> Result<Status> {
    let (name, folder) = (&arguments.plan, Path::new(&arguments.plan).parent().unwrap_or(Path::new("")));
    let inputs = RefCell::new(vec![PathBuf::from(name)]);
    let open = |section: &str| {
        let Some(path) = section_file(folder, section) else { return Ok(None) };
        inputs.borrow_mut().push(path.clone());
        contents::whole(&path.to_string_lossy(), MAX_INPUT_BYTES).map(Some)
    };
    let plan = BookPlan::read(contents::shown(name), &contents::whole(name, MAX_INPUT_BYTES)?, &open)?;
    let inputs = inputs.into_inner();
    let inputs: Vec<&Path> = inputs.iter().map(PathBuf::as_path).collect();
    let mut output = Output::open(&arguments.destination, &inputs, BOOK_FORMATS, "a book")?;
    let seed = arguments.seed.or(plan.seed()).unwrap_or_else(|| chosen_seed("makes this book"));
    let edition = plan.make_watched(seed, arguments.effort.threads, watch)?;
    watch.hide();
    match output.format {
        Format::Text | Format::Json => output.answer(&edition),
        format => output.put(edition.sheet().render(format)?),
    };
    output.close().map(|()| Status::Answered)
}
