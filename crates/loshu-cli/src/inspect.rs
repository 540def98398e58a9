//! The commands that search for nothing: `show` and `figures`.

use loshu::front::{Question, Stage};
use loshu::{FAMILIES, Format, Monitor, Result};
use serde_json::json;

use crate::arguments::{Destination, Show};
use crate::output::{Output, note};
use crate::watch::Watch;
use crate::{Status, input};

pub fn show(Show { one, pages }: &Show, question: &Question, watch: &Watch) -> Result<Status> {
    let formats = [
        Format::Text,
        Format::Json,
        Format::Toml,
        Format::Minizinc,
        Format::Svg,
        Format::Png,
        Format::Pdf,
        Format::Tikz,
    ];
    let (puzzle, mut output) = input::open(&one.puzzle, question, &one.shared, &formats, "a puzzle")?;
    output.note_idle_pages(pages);
    watch.stage(Stage::Drawing);
    match output.format {
        Format::Toml => output.put(puzzle.to_toml()),
        Format::Minizinc => {
            let (model, warning) = puzzle.minizinc_and_warning()?;
            if let Some(warning) = warning {
                note(&format!("warning: {warning}"));
            }
            output.put(model)
        }
        _ if output.is_drawing() => output.sheet(puzzle.sheet(&[]), pages)?,
        _ => output.answer(&puzzle),
    };
    output.close().map(|()| Status::Answered)
}

pub fn figures(destination: &Destination) -> Result<Status> {
    let mut output = Output::open(destination, &[], &[Format::Text, Format::Json], "the list of figures")?;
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
