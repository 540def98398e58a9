//! The commands that search for nothing: `show` and `figures`.

use loshu::{FAMILIES, Format, Result};
use serde_json::json;

use crate::arguments::{Destination, One};
use crate::output::Output;
use crate::{Status, input};

pub fn show(arguments: &One) -> Result<Status> {
    let puzzle = input::puzzle(&arguments.puzzle, &arguments.shared.changes)?;
    let mut output = Output::open(
        &arguments.shared.destination,
        &[Format::Text, Format::Json, Format::Toml, Format::Minizinc],
        "a puzzle",
    )?;
    match output.format {
        Format::Toml => output.put(puzzle.to_toml()),
        Format::Minizinc => output.put(puzzle.to_minizinc()?),
        _ => output.answer(&puzzle),
    };
    output.close().map(|()| Status::Answered)
}

pub fn figures(destination: &Destination) -> Result<Status> {
    let mut output = Output::open(destination, &[Format::Text, Format::Json], "the list of figures")?;
    if output.format == Format::Json {
        let families = FAMILIES
            .iter()
            .map(|family| json!({"name": family.name, "example": family.example, "description": family.description}));
        output.put(format!("{}\n", json!({"figures": families.collect::<Vec<_>>()})));
    } else {
        for family in FAMILIES {
            output.put(format!("{:16} {}\n", family.name, family.description));
        }
    }
    output.close().map(|()| Status::Answered)
}
