//! Decodes a file, and hands it to the reader of its notation.

use super::fence::first_sign;
use super::graphs::{self, Labelling, SimpleGraph, graph6, named};
use super::grid::GridOptions;
use super::notation::{self, Notation};
use super::remarks::Remarks;
use super::typed::Typed;
use super::{puzzle_file, tree};
use crate::error::{Error, Result};
use crate::limits::{self, MAX_INPUT_BYTES};
use crate::puzzle::{PuzzleBuilder, Text};

/// Reads puzzles as people bring them.
///
/// ```
/// let written = loshu::Reader::default().blank("0").read("homework.csv", b"2;7;0\n0;5;0\n0;0;0")?;
/// let puzzle = written.into_iter().next().unwrap().build()?;
/// assert_eq!(puzzle.search().count()?.to_string(), "1");
/// # Ok::<(), loshu::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    notation: Option<Notation>,
    labelling: Option<Labelling>,
    grid: GridOptions,
    skip_text: bool,
    sheet: Option<Text>,
}

impl Reader {
    /// Sets the notation. Left alone, it follows from the file's extension, or else from the text.
    pub fn notation(self, notation: impl Into<Option<Notation>>) -> Self {
        Self { notation: notation.into(), ..self }
    }

    /// Sets what the cells and lines of a graph are.
    pub fn labelling(self, labelling: impl Into<Option<Labelling>>) -> Self {
        Self { labelling: labelling.into(), ..self }
    }

    /// Sets whether a grid's last column and row are the totals of its rows and columns.
    pub fn margins(self, margins: bool) -> Self {
        Self { grid: GridOptions { margins, ..self.grid }, ..self }
    }

    /// Sets one more mark, such as `0`, that stands for a blank in a grid or a picture.
    pub fn blank(self, mark: &str) -> Self {
        Self { grid: GridOptions { blank: Some(mark.trim().to_owned()), ..self.grid }, ..self }
    }

    /// Sets the [lines](PuzzleBuilder::lines), as in `"rows,columns"`, in place of those that the input has.
    pub fn lines(self, kinds: &str) -> Self {
        Self { grid: GridOptions { lines: Some(Text::new("lines", kinds)), ..self.grid }, ..self }
    }

    /// Sets whether the operators in a grid are worked from left to right, and not × and ÷ first.
    pub fn left_to_right(self, left_to_right: bool) -> Self {
        Self { grid: GridOptions { left_to_right, ..self.grid }, ..self }
    }

    /// Sets the puzzle's [operation](PuzzleBuilder::operation), by which a grid's margins and a pyramid are read.
    pub fn operation(self, operation: &str) -> Self {
        Self { grid: GridOptions { operation: Some(Text::new("operation", operation)), ..self.grid }, ..self }
    }

    /// Sets how many rows and columns a grid has, as in `"3x4"`, from its top left cell. The last may then be left out.
    pub fn size(self, size: &str) -> Self {
        Self { grid: GridOptions { size: Some(Text::new("size", size)), ..self.grid }, ..self }
    }

    /// Sets the sheet of a workbook that is read. Left alone, it is the first visible one that holds a grid.
    pub fn sheet(self, name: &str) -> Self {
        Self { sheet: Some(Text::new("sheet", name)), ..self }
    }

    /// Sets whether sentences that are not understood are left out, with a note. Otherwise they are an error.
    ///
    /// ```
    /// let text = b"Keep the corners even.\n2 7 _\n_ 5 _\n_ _ _";
    /// assert!(loshu::Reader::default().read_one("a.txt", text).is_err());
    /// assert!(loshu::Reader::default().skip_text(true).read_one("a.txt", text).is_ok());
    /// ```
    pub fn skip_text(self, skip_text: bool) -> Self {
        Self { skip_text, ..self }
    }

    /// Reads the contents of the file called `name`: one puzzle or, from graph6, one for each graph.
    pub fn read(&self, name: &str, bytes: &[u8]) -> Result<Vec<PuzzleBuilder>> {
        self.each(name, bytes)?.collect()
    }

    /// The same puzzles, each made only when it is asked for. There is at least one.
    #[doc(hidden)]
    pub fn each(&self, name: &str, bytes: &[u8]) -> Result<Box<dyn Iterator<Item = Result<PuzzleBuilder>>>> {
        let (source, extension, remarks) = self.opened(name, bytes)?;
        // A matrix in JSON is no puzzle file.
        let is_matrix = |named: &Notation| *named == Notation::Json && first_sign(&source) == Some('[');
        let named = self
            .named_notation(&extension)
            .map(|named| if is_matrix(&named) && self.notation.is_none() { Notation::Grid } else { named });
        let is_from_sheet = matches!(&*extension, "csv" | "tsv");
        let typed = Typed { name, source: narrowed(name, &source), named, options: self.grid.clone(), is_from_sheet };
        let printed = typed.printed(&remarks).filter(|_| !self.has_labelling());
        let typed = if self.has_labelling() { typed } else { typed.without_markup() };
        let notation = named.or_else(|| notation::of_text(&typed.source, self.has_labelling()));
        let mut puzzle = match (printed, notation) {
            (Some(puzzle), _) => puzzle?,
            _ if source.trim().is_empty() && self.labelling.is_none() => PuzzleBuilder::default(),
            (_, None | Some(Notation::Equations | Notation::Grid | Notation::Picture)) => {
                typed.read(remarks, |notation| self.refuse_idle_options(notation))?
            }
            (_, Some(notation @ (Notation::Toml | Notation::Json))) => {
                self.refuse_idle_options(notation)?;
                let root = if notation == Notation::Toml { tree::toml(&source)? } else { tree::json(&source)? };
                self.with_lines(self.puzzle_file(&root)?)
            }
            (_, Some(notation @ (Notation::Graph6 | Notation::Edges))) => {
                self.refuse_idle_options(notation)?;
                let (graphs, reader) = (graphs_in(name, source, notation, remarks)?, self.clone());
                self.chosen_labelling()?;
                return Ok(Box::new(graphs.map(move |graph| reader.labelled(&graph?))));
            }
        };
        puzzle.origin.get_or_insert(source.slice(0..0));
        puzzle.operation = self.grid.operation.clone().or(puzzle.operation);
        Ok(Box::new(std::iter::once(Ok(puzzle))))
    }

    fn puzzle_file(&self, root: &tree::Node) -> Result<PuzzleBuilder> {
        let puzzle = puzzle_file::read(root, self.labelling)?;
        if self.has_labelling() && puzzle.reading.graph.is_none() {
            return Err(Error::new("a labelling means nothing for a puzzle file whose `figure` is no graph")
                .with_advice("leave out <labelling>, or use <notation=graph6> or <notation=edges>"));
        }
        Ok(puzzle)
    }

    /// The built-in figure called `name`, or with a labelling the graph.
    pub(crate) fn builtin(&self, name: &str) -> Result<PuzzleBuilder> {
        named::puzzle(name, self.labelling).map(|puzzle| self.with_lines(puzzle))
    }

    pub(crate) fn labelled(&self, graph: &SimpleGraph) -> Result<PuzzleBuilder> {
        Ok(self.with_lines(self.chosen_labelling()?.puzzle(graph)))
    }

    pub(crate) fn has_lines(&self) -> bool {
        self.grid.lines.is_some()
    }

    fn with_lines(&self, puzzle: PuzzleBuilder) -> PuzzleBuilder {
        match &self.grid.lines {
            Some(lines) => puzzle.replacing_lines(lines),
            None => puzzle,
        }
    }

    /// The text of a file, the extension that such text has, and what was left out of it.
    fn opened(&self, name: &str, bytes: &[u8]) -> Result<(Text, String, Remarks)> {
        if bytes.len() > MAX_INPUT_BYTES {
            return Err(limits::too_many_bytes());
        }
        let mut remarks = Remarks::new(self.skip_text);
        let (source, extension) = contents(name, bytes, self.sheet.as_ref(), &mut remarks)?;
        Ok((source, extension, remarks))
    }

    /// The notation that is set, or that an extension stands for.
    fn named_notation(&self, extension: &str) -> Option<Notation> {
        self.notation.or(notation::of_extension(extension, self.has_labelling()))
    }

    #[doc(hidden)]
    pub fn has_labelling(&self) -> bool {
        self.labelling.is_some()
    }

    #[doc(hidden)]
    pub fn chosen_labelling(&self) -> Result<Labelling> {
        Labelling::required(self.labelling)
    }

    /// The graphs in a file, for a reader with a labelling. A list of edges goes by the name of its file.
    #[doc(hidden)]
    pub fn graphs(&self, name: &str, bytes: &[u8]) -> Result<Graphs> {
        let (source, extension, remarks) = self.opened(name, bytes)?;
        let notation = self.named_notation(&extension).or_else(|| notation::of_text(&narrowed(name, &source), true));
        let notation = notation.unwrap_or(Notation::Equations);
        self.refuse_idle_options(notation)?;
        if source.lines().all(|row| graph6::code_in(row).is_none()) {
            return Ok(Box::new(std::iter::empty()));
        }
        let graphs = graphs_in(name, source, notation, remarks)?;
        if notation == Notation::Graph6 {
            return Ok(graphs);
        }
        let title = Some(name.to_owned());
        Ok(Box::new(graphs.map(move |graph| Ok(SimpleGraph { title: title.clone(), ..graph? }))))
    }

    /// Whether a file has a graph a row, so that it can be read as it comes. Its `head` ends in the first, `code`.
    #[doc(hidden)]
    pub fn streams(&self, name: &str, head: &[u8], code: &str) -> bool {
        let is_graph6 = match self.named_notation(&extension_of(name)) {
            Some(notation) => notation == Notation::Graph6,
            None => graph6::is_code(code) && graph6::is_likely(&String::from_utf8_lossy(head)),
        };
        // Anything else is a title, or text that must be decoded first.
        let is_one_word = code.bytes().all(|byte| byte.is_ascii_graphic());
        is_graph6 && is_one_word && self.refuse_idle_options(Notation::Graph6).is_ok()
    }

    /// Reads a file that must hold just one puzzle.
    pub fn read_one(&self, name: &str, bytes: &[u8]) -> Result<PuzzleBuilder> {
        let mut puzzles = self.each(name, bytes)?;
        let puzzle = puzzles.next().expect("every input holds a puzzle")?;
        match puzzles.next().transpose()? {
            None => Ok(puzzle),
            Some(_) => Err(Error::new(format!("`{name}` holds several puzzles, where one is wanted"))
                .with_advice("on the command line, <?count> and <?solve> take several")),
        }
    }

    fn refuse_idle_options(&self, notation: Notation) -> Result<()> {
        use Notation::{Edges, Graph6, Grid, Json, Picture, Toml};
        let GridOptions { margins, blank, lines: _, left_to_right, size, operation: _ } = &self.grid;
        let (or_grid, or_graph) = (", or use <notation=grid>", ", or use <notation=graph6> or <notation=edges>");
        let options: [(bool, &[Notation], _, _, _); 5] = [
            (*margins, &[Grid], "margins mean", "margins", or_grid),
            (size.is_some(), &[Grid], "a size means", "size", or_grid),
            (*left_to_right, &[Grid], "working from left to right means", "left_to_right", ", and write parentheses"),
            (blank.is_some(), &[Grid, Picture], "a mark for blanks means", "blank", or_grid),
            (self.has_labelling(), &[Graph6, Edges, Toml, Json], "a labelling means", "labelling", or_graph),
        ];
        let idle = options.into_iter().find(|(is_set, fitting, ..)| *is_set && !fitting.contains(&notation));
        let Some((_, _, what, option, way_out)) = idle else { return Ok(()) };
        let help = format!("leave out <{option}>{way_out}");
        Err(Error::new(format!("{what} nothing for input read as {notation}")).with_advice(help))
    }
}

pub(crate) type Graphs = Box<dyn Iterator<Item = Result<SimpleGraph>> + Send>;

fn graphs_in(name: &str, source: Text, notation: Notation, remarks: Remarks) -> Result<Graphs> {
    Ok(match notation {
        Notation::Graph6 => Box::new(graph6::each(source, remarks)?),
        _ => Box::new(std::iter::once(graphs::file::read(&narrowed(name, &source), &extension_of(name), remarks))),
    })
}

/// A file as text that reads the same under the name `input.EXTENSION`.
pub struct Opened {
    /// The file, or the sheet of a workbook that holds its grid.
    pub text: String,
    /// In lower case.
    pub extension: String,
    /// What was left out on the way.
    pub notes: Vec<String>,
}

/// Opens the file called `name` for a front end that keeps its input as text.
pub fn opened(name: &str, bytes: &[u8]) -> Result<Opened> {
    let mut remarks = Remarks::default();
    let (text, extension) = contents(name, bytes, None, &mut remarks)?;
    Ok(Opened { text: text.to_string(), extension, notes: remarks.into_notes() })
}

/// The text of a file or of a workbook's sheet, and the extension that such text has.
fn contents(name: &str, bytes: &[u8], chosen: Option<&Text>, remarks: &mut Remarks) -> Result<(Text, String)> {
    match chosen {
        _ if notation::is_workbook(bytes) => Ok((sheet(name, bytes, chosen, remarks)?, "tsv".to_owned())),
        Some(_) => Err(Error::new(format!("`{name}` is no workbook")).with_advice("leave out <sheet>")),
        None => Ok((decoded(name, bytes)?, extension_of(name))),
    }
}

fn extension_of(name: &str) -> String {
    name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default()
}

pub(crate) fn decoded(name: &str, bytes: &[u8]) -> Result<Text> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = Text::new(name, text.replace("\r\n", "\n").replace('\r', "\n"));
    let cause = "this is neither UTF-8 nor UTF-16 with its byte-order mark";
    match text.find(|c| c == '\0' || (is_malformed && c == char::REPLACEMENT_CHARACTER)) {
        Some(at) => Err(text.slice(at..at).error(cause).with_help("save the file as UTF-8 text")),
        None => Ok(text),
    }
}

#[cfg(feature = "xlsx")]
use super::workbook::sheet;

#[cfg(not(feature = "xlsx"))]
fn sheet(name: &str, _: &[u8], _: Option<&Text>, _: &mut Remarks) -> Result<Text> {
    Err(Error::new(format!("`{name}` is a workbook, which this build cannot read")).with_help("save it as .csv"))
}

/// Typed text with the digits and signs of East Asian keyboards as their usual forms.
fn narrowed(name: &str, source: &Text) -> Text {
    /// How far the full-width forms stand from ASCII.
    const OFFSET: u32 = 0xfee0;
    let narrow = |c: char| match c {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(c as u32 - OFFSET).unwrap_or(c),
        '\u{3000}' | '\u{a0}' => ' ',
        _ => c,
    };
    Text::new(name, source.chars().map(narrow).collect::<String>())
}
