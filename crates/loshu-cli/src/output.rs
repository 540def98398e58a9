//! Where an answer goes: standard output, or a file that appears whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use loshu::{Answer, Error, Format, Result, Sheet, Style};
use tempfile::TempPath;

use crate::arguments::{Destination, Pages};

/// Says something on standard error, if anyone listens.
pub fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

pub struct Output {
    pub format: Format,
    pub style: Style,
    writer: BufWriter<Box<dyn Write>>,
    /// The file being written, and the name that it gets once it is whole.
    draft: Option<(TempPath, PathBuf)>,
    name: String,
    failure: Option<io::Error>,
    pub is_terminal: bool,
}

fn unwritable(name: &str, cause: &io::Error) -> Error {
    // The cause's own words would name the draft.
    let why =
        if cause.kind() == io::ErrorKind::NotFound { "no such folder".to_owned() } else { cause.kind().to_string() };
    Error::new(format!("cannot write {name}: {why}"))
}

impl Output {
    /// Opens the destination before the work starts, so that a bad path costs nothing.
    /// The first of the formats `allowed` is the default.
    pub fn open(destination: &Destination, allowed: &[Format], what: &str) -> Result<Self> {
        let path = destination.output.as_deref().filter(|path| *path != Path::new("-"));
        let by_extension =
            path.and_then(Path::extension).and_then(|extension| Format::of_extension(&extension.to_string_lossy()));
        let format = destination.format.or(by_extension).unwrap_or(allowed[0]);
        format.require(allowed, what)?;
        let is_terminal = path.is_none() && io::stdout().is_terminal();
        if is_terminal && matches!(format, Format::Png | Format::Pdf) {
            return Err(Error::new(format!("a terminal cannot show {format}"))
                .with_help(format!("add `--output sheet.{format}`")));
        }
        let columns = is_terminal
            .then(|| console::Term::stdout().size_checked())
            .flatten()
            .map_or(80, |(_, columns)| columns.into());
        let style = Style::new(columns, is_terminal && console::colors_enabled());
        match path {
            Some(path) => Ok(Self { format, style, ..Self::file(path)? }),
            None => Ok(Self {
                format,
                style,
                is_terminal,
                ..Self::new("the answer".to_owned(), Box::new(io::stdout()), None)
            }),
        }
    }

    fn new(name: String, writer: Box<dyn Write>, draft: Option<(TempPath, PathBuf)>) -> Self {
        let writer = BufWriter::with_capacity(1 << 16, writer);
        Self { format: Format::Text, style: Style::default(), writer, draft, name, failure: None, is_terminal: false }
    }

    pub fn file(path: &Path) -> Result<Self> {
        let name = format!("`{}`", path.display());
        let open = || {
            // A device or a pipe cannot be replaced, and opening a folder gives the right error.
            if path.exists() && !path.is_file() {
                return Ok(Self::new(name.clone(), Box::new(File::create(path)?), None));
            }
            let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
            let draft = tempfile::Builder::new()
                .prefix(".loshu")
                .make_in(path.parent().unwrap_or(&path), |draft| File::create_new(draft))?;
            let (file, draft) = draft.into_parts();
            Ok(Self::new(name.clone(), Box::new(file), Some((draft, path))))
        };
        open().map_err(|cause: io::Error| {
            unwritable(&name, &cause).with_help("check that its folder exists and may be written to")
        })
    }

    /// Writes, and says whether anyone still reads.
    pub fn put(&mut self, bytes: impl AsRef<[u8]>) -> bool {
        if self.failure.is_none() {
            self.failure = self.writer.write_all(bytes.as_ref()).err();
        }
        if self.is_terminal { self.flush() } else { self.failure.is_none() }
    }

    pub fn flush(&mut self) -> bool {
        self.failure = self.failure.take().or_else(|| self.writer.flush().err());
        self.failure.is_none()
    }

    pub fn answer(&mut self, answer: &impl Answer) -> bool {
        self.put(if self.format == Format::Text { answer.to_text(self.style) } else { answer.to_json() + "\n" })
    }

    pub fn is_drawing(&self) -> bool {
        matches!(self.format, Format::Svg | Format::Png | Format::Pdf)
    }

    pub fn sheet(&mut self, sheet: Sheet, pages: &Pages) -> Result<bool> {
        Ok(self.put(sheet.paper(pages.paper).per_page(pages.per_page).render(self.format)?))
    }

    /// Finishes the output. A closed pipe is no error: the reader has had enough.
    pub fn close(mut self) -> Result<()> {
        self.flush();
        drop(self.writer);
        let keep = |(draft, path): (TempPath, PathBuf)| {
            File::options().append(true).open(&draft)?.sync_all()?;
            draft.persist(path).map_err(|failure| failure.error)
        };
        match self.failure.map_or_else(|| self.draft.map_or(Ok(()), keep), Err) {
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(unwritable(&self.name, &cause)),
            _ => Ok(()),
        }
    }
}
