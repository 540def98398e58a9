//! One function for each thing that the page asks.

use loshu::front::Opened;
use loshu::{Answer, Error, FAMILIES, Monitor, Puzzle, Result, Style};
use serde_json::{Value, json};

use crate::state::State;
use crate::words::LABELS;
use crate::{counts, hints, older_links, printing, puzzles, setting, steps};

/// The page sends no more of a file than one byte past this.
const LARGEST_FILE: usize = 2 << 20;

pub fn answer(question: &str, state: &State, monitor: &dyn Monitor) -> Result<Value> {
    match question {
        "figures" => figures(),
        "view" => view(state),
        "older_reading" => Ok(older_links::reading(state)),
        "solve" => steps::solution(state, monitor),
        "open" => open(state),
        "count" => counts::quick(state, monitor),
        "shard" => counts::shard(state, monitor),
        "merge" => counts::merged(state, monitor),
        "hint" => hints::hint(state, monitor),
        "explain" => {
            let explanation = state.filled()?.search().monitor(monitor).explain(None)?;
            Ok(explanation.to_text(Style::new(state.width, false).worded(LABELS)).into())
        }
        "generate" => puzzles::generate(state, monitor),
        "givens" => setting::givens(state),
        "grade" => setting::grade(state, monitor),
        "thin" => setting::thinned(state, monitor),
        "print" => printing::print(state, monitor),
        "svg" => {
            let puzzle = state.puzzle()?;
            Ok(puzzle.page_drawing(&state.numbers(&puzzle)?).to_svg().into())
        }
        "toml" => Ok(state.puzzle()?.to_toml().into()),
        _ => Err(Error::new(format!("there is no question `{question}`"))),
    }
}

fn figures() -> Result<Value> {
    let mut figures = Vec::new();
    for family in FAMILIES {
        let figure = Puzzle::builtin(family.example)?;
        let backdrop = figure.page_view(&vec![None; figure.cells().len()], &[])["backdrop"].take();
        figures.push(json!({"example": family.example, "description": family.description, "backdrop": backdrop}));
    }
    Ok(figures.into())
}

/// A number that differs between puzzles, however each is written: the FNV-1a hash of its file.
fn fingerprint(puzzle: &Puzzle) -> String {
    const OFFSET_BASIS: u32 = 0x811c_9dc5;
    const PRIME: u32 = 0x0100_0193;
    let hash = puzzle.to_toml().bytes().fold(OFFSET_BASIS, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(PRIME));
    format!("{hash:x}")
}

fn view(state: &State) -> Result<Value> {
    let puzzle = state.puzzle()?;
    let typed = state.typed(&puzzle);
    let mut view =
        puzzle.page_view(&typed.iter().map(|entry| entry.clone().ok().flatten()).collect::<Vec<_>>(), &state.regions);
    view["fingerprint"] = fingerprint(&puzzle).into();
    let unreadable = typed.iter().zip(puzzle.cells());
    let unreadable =
        unreadable.filter_map(|(entry, cell)| Some(json!({"cells": [cell], "text": entry.as_ref().err()?.message()})));
    if let Some(problems) = view["problems"].as_array_mut() {
        problems.extend(unreadable);
    }
    Ok(view)
}

fn open(state: &State) -> Result<Value> {
    if state.bytes.len() > LARGEST_FILE {
        return Err(
            Error::new("this page opens files of up to 2 MiB").with_help("the `loshu` command takes larger ones")
        );
    }
    let Opened { text, extension, notes } = loshu::front::opened(&state.name, &state.bytes)?;
    Ok(json!({"text": text, "extension": extension, "notes": notes}))
}
