//! Turns the first sheet of a workbook that holds anything into rows of tab-separated text.

use std::io::{Cursor, Read};

use calamine::{DataRef, Reader, Xlsx};

use crate::error::{Error, Result};
use crate::limits::{self, MAX_CELLS, MAX_INPUT_BYTES};

pub(super) fn first_sheet(name: &str, bytes: &[u8]) -> Result<String> {
    let unreadable = |cause: &dyn std::fmt::Display| {
        Error::new(format!("cannot read `{name}` as a workbook: {cause}")).with_help("save it again as .xlsx or .csv")
    };
    // The sizes that an archive declares cannot be trusted, so each part is unpacked to be measured.
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|cause| unreadable(&cause))?;
    let mut room = MAX_INPUT_BYTES as u64;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|cause| unreadable(&cause))?;
        let size = std::io::copy(&mut part.take(room + 1), &mut std::io::sink()).map_err(|cause| unreadable(&cause))?;
        room = room.checked_sub(size).ok_or_else(limits::too_many_bytes)?;
    }
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|cause| unreadable(&cause))?;
    for sheet in workbook.sheet_names() {
        let mut reader = workbook.worksheet_cells_reader(&sheet).map_err(|cause| unreadable(&cause))?;
        let mut filled = Vec::new();
        while let Some(cell) = reader.next_cell().map_err(|cause| unreadable(&cause))? {
            filled.extend(text(cell.get_value()).map(|text| (cell.get_position(), text)));
        }
        let size = |(rows, columns): (usize, usize), ((row, column), _): &((u32, u32), String)| {
            (rows.max(*row as usize + 1), columns.max(*column as usize + 1))
        };
        let (rows, columns) = filled.iter().fold((0, 0), size);
        if rows.saturating_mul(columns) > 4 * MAX_CELLS {
            return Err(limits::too_many_cells());
        }
        let mut table = vec![vec![""; columns]; rows];
        filled.iter().for_each(|((row, column), text)| table[*row as usize][*column as usize] = text);
        if rows > 0 {
            return Ok(table.iter().map(|row| row.join("\t") + "\n").collect());
        }
    }
    Ok(String::new())
}

fn text(value: &DataRef) -> Option<String> {
    let text = match value {
        DataRef::Empty => return None,
        DataRef::Int(whole) => whole.to_string(),
        // A spreadsheet shows 15 digits, and what it keeps beyond them is noise.
        DataRef::Float(float) => format!("{float:.14e}").parse().unwrap_or(*float).to_string(),
        DataRef::String(text) => crate::error::printable(text),
        DataRef::SharedString(text) => crate::error::printable(text),
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) => "(a date: type a fraction as text)".to_owned(),
        _ => "(no number)".to_owned(),
    };
    Some(text).filter(|text| !text.trim().is_empty())
}
