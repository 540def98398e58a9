//! The commands that search for nothing: `show` and `figures`.

use loshu::{FAMILIES, Format, Result};
use serde_json::json;

use crate::arguments::{Destination, Show};
use crate::output::Output;
use crate::{Status, input};

pub fn show(Show { one, pages }: &Show) -> Result<Status> {
    let puzzle = input::puzzle(&one.puzzle, &one.shared.changes)?;
    let formats = [Format::Text, Format::Json, Format::Toml, Format::Minizinc, Format::Svg, Format::Png, Format::Pdf];
    let mut output = Output::open(&one.shared.destination, &formats, "a puzzle")?;
    match output.format {
        Format::Toml => output.put(puzzle.to_toml()),
        Format::Minizinc => output.put(puzzle.to_minizinc()?),
        _ if output.is_drawing() => output.sheet(puzzle.sheet(&[]), pages)?,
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
