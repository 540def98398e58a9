//! Where an answer goes: standard output, or a file that appears whole or not at all.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use loshu::{Answer, BFile, Counts, Error, Format, Puzzle, Result, Sheet, Style};

use crate::Status;
use crate::arguments::{Destination, Pages};
use crate::files::{self, Aside, Sink};
use crate::question::FLAGS;

const BUFFER_BYTES: usize = 1 << 16;
const USUAL_COLUMNS: usize = 80;

/// Says something on standard error, if anyone listens.
pub fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// Says that a flag, which cannot bear on the answer, was given where it has nothing to do.
pub fn note_idle(flag: &str, reason: &str) {
    note(&format!("warning: `{flag}` has no effect here: {reason}"));
}

/// Tells how a puzzle was read, for an answer that has no place for that.
pub fn note_reading(puzzle: &Puzzle) {
    puzzle.notes().into_iter().for_each(|sentence| note(&format!("note: {sentence}")));
}

pub struct Output {
    pub format: Format,
    pub style: Style,
    writer: BufWriter<Sink>,
    /// None for standard output.
    path: Option<PathBuf>,
    failure: Option<io::Error>,
    pub is_terminal: bool,
}

/// Whether standard output is a pipe whose reader has gone.
#[cfg(unix)]
#[expect(unsafe_code, reason = "the standard library cannot ask this without writing")]
fn is_pipe_closed() -> bool {
    let mut request = libc::pollfd { fd: libc::STDOUT_FILENO, events: 0, revents: 0 };
    // SAFETY: the call is given one valid entry, and returns at once.
    unsafe { libc::poll(&mut request, 1, 0) == 1 && request.revents & (libc::POLLERR | libc::POLLHUP) != 0 }
}

#[cfg(not(unix))]
fn is_pipe_closed() -> bool {
    false
}

fn unwritable(path: Option<&Path>, cause: &io::Error) -> Error {
    let name = path.map_or("the answer".to_owned(), |path| format!("`{}`", path.display()));
    let why = if cause.kind() == io::ErrorKind::NotFound { "no such folder".to_owned() } else { cause.to_string() };
    Error::new(format!("cannot write {name}: {why}"))
}

impl Destination {
    /// None for standard output.
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != Path::new("-"))
    }
}

impl Output {
    /// Opens the destination before the work starts, so that a bad path costs nothing. It refuses to write over
    /// any of `inputs`. The first of the formats `allowed` is the default.
    pub fn open(destination: &Destination, inputs: &[&Path], allowed: &[Format], what: &str) -> Result<Self> {
        let path = destination.path();
        let by_extension =
            path.and_then(Path::extension).and_then(|extension| Format::of_extension(&extension.to_string_lossy()));
        let format = destination.format.or(by_extension).unwrap_or(allowed[0]);
        format.require(allowed, what)?;
        // Text under any name opens in an editor, but a PDF under another opens nowhere.
        if let Some(extension) = path
            .and_then(Path::extension)
            .filter(|_| format == Format::Pdf && destination.format.or(by_extension).is_none())
        {
            let error = Error::new(format!("{what} cannot be written as {}", extension.display()));
            return Err(error.with_help("end the name in `.pdf`, or name a `--format`"));
        }
        files::spare(inputs, path)?;
        if let Some(path) = path {
            return Ok(Self { format, ..Self::file(path)? });
        }
        let mut output = Self { format, ..Self::new(None, Sink::Stream(Box::new(io::stdout()))) };
        if io::stdout().is_terminal() {
            if matches!(format, Format::Png | Format::Pdf) {
                return Err(Error::new(format!("a terminal cannot show {format}"))
                    .with_help(format!("add `--output sheet.{format}`")));
            }
            let columns = console::Term::stdout().size_checked().map_or(USUAL_COLUMNS, |(_, columns)| columns.into());
            output.style = Style::new(columns, console::colors_enabled()).worded(FLAGS);
            output.is_terminal = true;
        }
        Ok(output)
    }

    fn new(path: Option<PathBuf>, sink: Sink) -> Self {
        let writer = BufWriter::with_capacity(BUFFER_BYTES, sink);
        Self {
            format: Format::Text,
            style: Style::default().worded(FLAGS),
            writer,
            path,
            failure: None,
            is_terminal: false,
        }
    }

    pub fn file(path: &Path) -> Result<Self> {
        match Sink::open(path) {
            Ok(sink) => Ok(Self::new(Some(path.to_owned()), sink)),
            Err(cause) => Err(unwritable(Some(path), &cause).with_help("name a file that may be written to")),
        }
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

    /// For work that may go long without writing anything.
    pub fn has_lost_reader(&self) -> bool {
        self.path.is_none() && is_pipe_closed()
    }

    /// Finishes the output of work that ended with `status`, and gives that back.
    pub fn close_as(self, status: Status) -> Result<Status> {
        match status {
            Status::Answered | Status::No => self.close()?,
            Status::BadInput | Status::TimeLimit | Status::Interrupted => self.close_part()?,
        }
        Ok(status)
    }

    /// The same for work that may have failed. What it wrote before is a part of the answer, if it is worth keeping.
    pub fn close_after(self, work: Result<Status>, is_worth_keeping: bool) -> Result<Status> {
        match work {
            Ok(status) => self.close_as(status),
            Err(error) if is_worth_keeping => self.close_part().and(Err(error)),
            Err(error) => Err(error),
        }
    }

    pub fn answer(&mut self, answer: &impl Answer) -> bool {
        self.put(if self.format == Format::Text { answer.to_text(self.style) } else { answer.to_json() + "\n" })
    }

    /// As CSV they have a heading if they are the first, and as a b-file they are the next rows of `bfile`.
    pub fn counts(&mut self, counts: &Counts, is_first: bool, bfile: &mut BFile) -> Result<bool> {
        Ok(match self.format {
            Format::Csv => self.put(counts.to_csv(is_first)),
            Format::Bfile => self.put(bfile.add(counts)?),
            _ => self.answer(counts),
        })
    }

    pub fn is_drawing(&self) -> bool {
        matches!(self.format, Format::Svg | Format::Png | Format::Pdf | Format::Tikz)
    }

    pub fn note_idle_pages(&self, pages: &Pages) {
        for (flag, is_given) in [("--paper", pages.paper.is_some()), ("--per-page", pages.per_page.is_some())] {
            if is_given && self.format != Format::Pdf {
                note_idle(flag, "only a PDF has pages");
            }
        }
    }

    pub fn sheet(&mut self, sheet: Sheet, pages: &Pages) -> Result<bool> {
        let sheet = sheet.page_size(pages.paper.unwrap_or_default()).per_page(pages.per_page);
        let drawn = sheet.render(self.format)?;
        if let Some(warning) = sheet.font_warning(self.format) {
            note(&format!("warning: {warning}"));
        }
        Ok(self.put(drawn))
    }

    /// Ends an answer that was cut short. It never takes the place of a file, but goes beside it.
    pub fn close_part(mut self) -> Result<()> {
        self.flush();
        let Some(path) = self.path.clone().filter(|_| self.failure.is_none()) else { return self.close() };
        let (sink, _) = self.writer.into_parts();
        let unwritten = format!("note: the answer is not whole, so `{}` was not written", path.display());
        match sink.set_aside(&path).map_err(|cause| unwritable(Some(&path), &cause))? {
            Aside::Streamed => {}
            Aside::Nothing => note(&unwritten),
            Aside::In(beside) => note(&format!("{unwritten}; the part is in `{}`", beside.display())),
        }
        Ok(())
    }

    /// Finishes the output. A closed pipe is no error: the reader has had enough.
    pub fn close(mut self) -> Result<()> {
        self.flush();
        let (sink, _) = self.writer.into_parts();
        match self.failure.map_or_else(|| crate::watchdog::writing(|| sink.finish()), Err) {
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(unwritable(self.path.as_deref(), &cause)),
            _ => Ok(()),
        }
    }
}
