//! Reads a grid: a square, a rectangle or a pyramid to complete, a table with totals in its margins, or one with
//! operators between its cells.

// Each module uses only those above it.
mod entry;

mod contents;
mod doubts;
mod figure;
mod labels;
mod row;

mod frame;
mod shape;
mod split;

mod operators;

use itertools::Itertools;

pub(super) use figure::of_summary;

#[cfg(feature = "xlsx")]
pub(super) use entry::HELP_FOR_DATE;

use super::fence::is_fence;
use super::prose::{Figure, Told, is_comment};
use super::remarks::Remarks;
use crate::error::{Error, Result};
use crate::limits::allow_cells;
use crate::puzzle::{DefaultPool, Operation, PuzzleBuilder, Text};
use entry::{GridField, Spelling};
use figure::Grid;
use labels::Table;
use row::Row;
use shape::GridShape;

/// What the user says about a grid.
#[derive(Clone, Debug, Default)]
pub(super) struct GridOptions {
    pub margins: bool,
    pub blank: Option<String>,
    pub lines: Option<Text>,
    pub left_to_right: bool,
    pub operation: Option<Text>,
    pub size: Option<Text>,
}

impl GridOptions {
    /// Whether the user takes the input to be a grid.
    pub fn says_anything(&self) -> bool {
        let Self { margins, blank, lines, left_to_right, size, operation: _ } = self;
        *margins || *left_to_right || blank.is_some() || lines.is_some() || size.is_some()
    }

    /// Whether any is set that only a grid has.
    pub fn says_shape(&self) -> bool {
        self.margins || self.left_to_right || self.size.is_some()
    }
}

/// Only so many rows are looked at to tell a grid from equations.
const ROWS_TO_TELL: usize = 200;

/// Whether a text holds a grid with operators, or rows of numbers and blanks such as no equations have.
pub(super) fn is_in(source: &Text) -> bool {
    let rows = source.lines().take(ROWS_TO_TELL).map(|row| source.piece(row)).collect_vec();
    let Ok((rows, spelling)) = split::split(&rows, None, false) else { return false };
    let is_blank = |field: &GridField| field.text.starts_with(['_', '?']) || (field.is_empty() && spelling.is_spaced());
    let is_of_grid = |fields: &&Vec<GridField>| {
        let may_have_total = fields.iter().any(is_blank);
        fields.len() > 1 && fields.iter().all(|field| field.is_readable() || (may_have_total && field.text.is("=")))
    };
    let cells = rows.iter().map(|row| &row.fields).filter(is_of_grid).collect_vec();
    let numbers = cells.iter().copied().flatten().filter(|field| field.number().is_some()).count();
    // Equations may have a picture of their names, and one number in it is a slip.
    let slips = usize::from(!cells.iter().map(|row| row.len()).all_equal());
    let is_no_picture = cells.iter().copied().flatten().any(is_blank) || numbers > slips;
    operators::start(&rows).is_some() || (cells.len() > 1 && is_no_picture)
}

/// Fails if an option `is_set` that means nothing for `what`.
fn refuse(is_set: bool, option: &str, what: &str) -> Result<()> {
    let error = || Error::new(format!("this option means nothing for input read as {what}"));
    if is_set { Err(error().with_advice(format!("leave out <{option}>"))) } else { Ok(()) }
}

pub(super) fn read(source: &Text, options: &GridOptions, is_csv: bool, mut remarks: Remarks) -> Result<PuzzleBuilder> {
    let mut lines = Vec::new();
    for row in source.lines().map(|row| source.piece(row)) {
        // Excel names the separator of a CSV file so, and Markdown opens a block of code so.
        if (row.starts_with("sep=") && row.len() == "sep=;".len()) || is_fence(&row) {
            remarks.claim(&row);
        } else {
            lines.push(if options.margins { without_sign_before_total(&row, &mut remarks) } else { row });
        }
    }
    let (rows, spelling) = split::split(&lines, options.blank.as_deref(), is_csv)?;
    let Grid { mut puzzle, cells, figure, what } = match operators::start(&rows) {
        Some(start) => {
            refuse(options.margins, "margins", "a grid with operators")?;
            refuse(options.lines.is_some(), "lines", "a grid with operators")?;
            refuse(options.size.is_some(), "size", "a grid with operators")?;
            let grid = operators::read(&rows, start, options.left_to_right, &mut remarks)?;
            remarks.read_rest(source)?;
            grid
        }
        None => without_operators(rows, spelling, source, options, &mut remarks)?,
    };
    if let Some(error) = doubts::numbers_as_blanks(&cells) {
        puzzle.default_pool = DefaultPool::Unclear(error);
    }
    contents::read(&mut puzzle, &cells, &mut remarks)?;
    remarks.finish(puzzle, figure, &what)
}

/// An empty grid of a size that words give, what it is, and the same in words.
pub(super) fn of_words(
    (height, width): (usize, usize),
    source: &Text,
    options: &GridOptions,
    told: &Told,
) -> Result<(PuzzleBuilder, Figure, String)> {
    allow_cells(&[height, width]).map_err(|error| source.trimmed().blame(error))?;
    let blank = GridField { text: source.slice(0..0), entry: entry::Entry::Mark };
    let Grid { puzzle, figure, what, .. } =
        figure_of(GridShape::Table(vec![vec![blank; width]; height]), options, told)?;
    Ok((puzzle, figure, what))
}

/// Reads the key `grid` of a puzzle file: only cells, in rows of one length, with no lines.
pub(super) fn of_key(source: &Text) -> Result<PuzzleBuilder> {
    if source.trim().is_empty() {
        return Err(no_figure(source));
    }
    let lines = source.lines().map(|row| source.piece(row)).collect_vec();
    let (rows, spelling) = split::split(&lines, None, false)?;
    let mut remarks = Remarks::default();
    let (cells, _) = frame::grid(&rows, spelling.is_spaced(), false, &mut remarks)?;
    let width = cells.first().map(Vec::len).filter(|&width| width > 0).ok_or_else(|| no_figure(source))?;
    if let Some(row) = cells.iter().find(|row| row.len() != width) {
        let place = row.first().map_or(source, |field| &field.text);
        let error = place.error(format!("this row has {} cells, but the first has {width}", row.len()));
        return Err(error.with_help("write `_` for each blank"));
    }
    cells.iter().flatten().try_for_each(GridField::require_readable)?;
    cells.iter().flatten().for_each(|field| remarks.claim(&field.text));
    remarks.read_rest(source)?;
    let mut puzzle = crate::figures::table::Table::new(cells.len(), width)?.listed_with(&[]);
    contents::read(&mut puzzle, &cells, &mut remarks)?;
    let mut puzzle = remarks.finish(puzzle, Figure::Totals { height: cells.len(), width }, "")?;
    (puzzle.reading.summary, puzzle.reading.doubts) = (None, Vec::new());
    Ok(puzzle)
}

fn without_operators(
    mut rows: Vec<Row>,
    spelling: Spelling,
    source: &Text,
    options: &GridOptions,
    remarks: &mut Remarks,
) -> Result<Grid> {
    refuse(options.left_to_right, "left_to_right", "a grid without operators")?;
    rows.iter_mut().for_each(|row| row.drop_label(spelling));
    let with_suspects = |error| frame::with_suspects(error, &rows, spelling.is_spaced());
    let found = frame::grid(&rows, spelling.is_spaced(), options.margins, remarks);
    let (cells, has_text_above) = found.map_err(with_suspects)?;
    let start = cells.iter().flatten().next().ok_or_else(|| with_suspects(no_figure(source)))?.text.clone();
    let table = Table { rows: cells, spelling, has_text_above, start: start.clone(), remarks };
    let shape = shape_of(table, options).map_err(with_suspects)?;
    let (GridShape::Table(cells) | GridShape::Pyramid(cells, _)) = &shape;
    cells.iter().flatten().try_for_each(GridField::require_readable).map_err(with_suspects)?;
    cells.iter().flatten().for_each(|field| remarks.claim(&field.text));
    remarks.read_rest(source)?;

    let mut grid = figure_of(shape, options, &remarks.told).map_err(with_suspects)?;
    remarks.told.require_shape_borne_out(grid.figure, &grid.what).map_err(with_suspects)?;
    if options.size.is_some() && remarks.has_skipped_entries() {
        doubts::require_no_padding(&grid.cells, &start)?;
    }
    if !options.margins && options.size.is_none() && grid.cells.iter().map(Vec::len).all_equal() {
        let is_from_sheet = matches!(spelling.separator, Some(',' | ';' | '\t'));
        let has_usual_lines =
            options.lines.is_none() && remarks.told.families().is_none() && remarks.told.lines_of_grid()?.is_none();
        grid.puzzle.reading.doubts.extend(doubts::weigh(&grid.cells, is_from_sheet, has_usual_lines, &start)?);
    }
    Ok(grid)
}

fn no_figure(source: &Text) -> Error {
    let help = "type it as a grid with `_` for each blank, as equations or as a puzzle file, or try <notation=picture>; \
                <?figures> names the built-in figures";
    let comments = if source.lines().any(is_comment) { "; a row that begins with `#` is a comment" } else { "" };
    source.trimmed().error(format!("there is no figure here that can be read{comments}")).with_advice(help)
}

fn shape_of(mut table: Table, options: &GridOptions) -> Result<GridShape> {
    table.remove_size();
    if table.spelling.is_spaced() {
        table.join_mixed_numbers();
        table.remove_dashes();
    }
    let size = options.size.as_ref().map(size).transpose()?;
    refuse(options.margins && size.is_some(), "size", "a grid with margins")?;
    match size {
        Some((height, width)) => table.sized(height, width).map(GridShape::Table),
        None if options.margins => table.with_margins().map(GridShape::Table),
        None => doubts::require_no_edges(&table.rows).and_then(|()| table.shape()),
    }
}

/// The rows and columns of a size such as `3x4`, or of `3` for a square.
pub(super) fn size(text: &Text) -> Result<(usize, usize)> {
    let (height, width) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |side: &str| side.trim().parse::<usize>().ok().filter(|&side| side > 0);
    let no_size = || text.error("this is no size").with_help("write the rows and the columns, as in `3x4`");
    let (height, width) = side(height).zip(side(width)).ok_or_else(no_size)?;
    allow_cells(&[height, width]).map_err(|error| text.blame(error))?;
    Ok((height, width))
}

/// The figure that the shape, the options and the statements make. An option comes before a statement.
fn figure_of(shape: GridShape, options: &GridOptions, told: &Told) -> Result<Grid> {
    let operation = options.operation.as_ref().map(Operation::named).transpose()?;
    let operation = operation.or(told.operation()).unwrap_or(Operation::Sum);
    let kinds = options.lines.as_ref().and_then(figure::kinds_of_line);
    match (shape, &options.lines) {
        (GridShape::Table(rows), lines) if options.margins => {
            let are_others = lines.is_some() && kinds.is_none_or(|kinds| kinds != ["rows", "columns"]);
            refuse(are_others, "lines", "a grid with margins")?;
            figure::with_margins(rows, operation)
        }
        (GridShape::Table(rows), Some(_)) if kinds.is_some() => figure::table(rows, kinds, true),
        (GridShape::Table(rows), Some(lines)) => figure::with_families(rows, lines),
        (GridShape::Table(rows), None) => match told.families() {
            Some(lines) => figure::with_families(rows, &lines),
            None => figure::table(rows, told.lines_of_grid()?, false),
        },
        (GridShape::Pyramid(rows, is_upside_down), lines) => {
            let grid = figure::pyramid(rows, operation, is_upside_down)?;
            Ok(Grid { puzzle: lines.iter().fold(grid.puzzle, PuzzleBuilder::replacing_lines), ..grid })
        }
    }
}

/// A row such as `A A B = 8` or `A A B | 8` with a space for the sign.
fn without_sign_before_total(row: &Text, remarks: &mut Remarks) -> Text {
    let Ok((at, sign)) = row.match_indices(['=', '|', '→']).exactly_one() else { return row.clone() };
    if !row[..at].trim().contains(' ') || row[..at].contains([',', ';', '\t']) || row.contains(':') {
        return row.clone();
    }
    remarks.claim(&row.piece(sign));
    row.reading_as(&row.replace(sign, &" ".repeat(sign.len())))
}
