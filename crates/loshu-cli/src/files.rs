//! Where a path leads, and whether writing there would harm something that the command reads.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Component, Path, PathBuf, Prefix};

use atomic_write_file::AtomicWriteFile;
use loshu::{Error, Result};
use same_file::Handle;
use soft_canonicalize::soft_canonicalize;

use crate::watchdog::writing;

/// So much is copied between two words to the watchdog: some hundredths of a second.
const BYTES_A_COPY: u64 = 8 << 20;

/// Something opened for writing.
pub enum Sink {
    /// A device, a pipe or a descriptor that the caller opened. It is written to, never replaced.
    Stream(Box<dyn Write>),
    /// A file that can be replaced, before the first byte for it. Only on Linux has a draft no name, so elsewhere one
    /// that was begun before a long search would be left behind by a kill.
    Awaited(PathBuf),
    /// It takes the place of the file once it is whole, with the same mode and owner.
    Draft(AtomicWriteFile),
}

/// What became of an answer that is not whole.
pub enum Aside {
    Streamed,
    Nothing,
    In(PathBuf),
}

impl Sink {
    pub fn open(path: &Path) -> io::Result<Self> {
        let own = regular_file(path);
        if own.is_some() && own == Handle::stdout().ok() {
            return Ok(Self::Stream(Box::new(io::stdout())));
        }
        if own.is_some() && own == Handle::stderr().ok() {
            return Ok(Self::Stream(Box::new(io::stderr())));
        }
        if is_windows_device(path) {
            return Ok(Self::Stream(Box::new(File::options().write(true).open(path)?)));
        }
        if path.exists() && (!path.is_file() || is_descriptor(path)) {
            // Opening a folder gives the right error.
            return Ok(Self::Stream(Box::new(File::options().append(true).open(path)?)));
        }
        let target = soft_canonicalize(path)?;
        if target.exists() {
            // A draft could replace a file that may not be written to, and the superuser could write to any.
            if path.metadata()?.permissions().readonly() {
                return Err(io::Error::other("it is read-only"));
            }
            File::options().append(true).open(path)?;
        }
        draft_of(&target)?.discard()?;
        Ok(Self::Awaited(target))
    }

    pub fn finish(self) -> io::Result<()> {
        match self {
            Self::Stream(_) => Ok(()),
            Self::Awaited(target) => draft_of(&target)?.commit(),
            Self::Draft(draft) => draft.commit(),
        }
    }

    /// Ends an answer that is not whole. The file at `path` stays as it is, and what was written goes to a new one
    /// beside it, with the same mode.
    pub fn set_aside(self, path: &Path) -> io::Result<Aside> {
        let mut draft = match self {
            Self::Stream(_) => return Ok(Aside::Streamed),
            Self::Awaited(_) => return Ok(Aside::Nothing),
            Self::Draft(draft) => draft,
        };
        let beside = unused_beside(path);
        let mut part = AtomicWriteFile::open(&beside)?;
        part.set_permissions(draft.metadata()?.permissions())?;
        draft.rewind()?;
        while writing(|| io::copy(&mut draft.as_file().take(BYTES_A_COPY), part.as_file_mut()))? > 0 {
            writing(|| part.sync_data())?;
        }
        writing(|| part.commit())?;
        Ok(Aside::In(beside))
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stream(stream) => writing(|| stream.write(bytes)),
            Self::Draft(draft) => writing(|| draft.write(bytes)),
            Self::Awaited(target) => {
                *self = Self::Draft(draft_of(target)?);
                self.write(bytes)
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Stream(stream) => writing(|| stream.flush()),
            Self::Draft(draft) => writing(|| draft.flush()),
            Self::Awaited(_) => Ok(()),
        }
    }
}

/// It can be read, so that a part of an answer can be copied aside.
fn draft_of(target: &Path) -> io::Result<AtomicWriteFile> {
    AtomicWriteFile::options().read(true).open(target)
}

/// `a.csv.partial`, or if that is taken `a.csv.partial2` and so on.
fn unused_beside(path: &Path) -> PathBuf {
    let (mut beside, mut number) = (path.with_added_extension("partial"), 1u64);
    while beside.symlink_metadata().is_ok() {
        number += 1;
        beside = path.with_added_extension(format!("partial{number}"));
    }
    beside
}

/// Whether a path that exists is one such as `/dev/fd/3`, or a link to one. Its canonical form no longer shows that.
fn is_descriptor(path: &Path) -> bool {
    let Ok(folder) = path.with_file_name(".").canonicalize() else { return false };
    let is_one = folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"));
    is_one || path.read_link().is_ok_and(|next| is_descriptor(&folder.join(next)))
}

/// Whether a path is one such as `NUL` or `\\.\pipe\name`, which has no metadata and so seems not to exist.
fn is_windows_device(path: &Path) -> bool {
    let Ok(absolute) = std::path::absolute(path) else { return false };
    let Some(Component::Prefix(prefix)) = absolute.components().next() else { return false };
    // `\\.\C:\a.csv` is a file on a drive.
    matches!(prefix.kind(), Prefix::DeviceNS(name) if !name.as_encoded_bytes().ends_with(b":")) && !path.is_file()
}

/// Only a regular file is opened to tell which it is, since opening a pipe may block.
fn regular_file(path: &Path) -> Option<Handle> {
    if path.is_file() { Handle::from_path(path).ok() } else { None }
}

fn regular_stream(stream: io::Result<Handle>) -> Option<Handle> {
    stream.ok().filter(|stream| stream.as_file().metadata().is_ok_and(|metadata| metadata.is_file()))
}

/// Fails if writing to `output`, or with none to standard output, would change one of `inputs`. An input need not
/// exist yet, and `-` is standard input.
pub fn spare(inputs: &[&Path], output: Option<&Path>) -> Result<()> {
    let written = output.map_or_else(|| regular_stream(Handle::stdout()), regular_file);
    let unmade = output.filter(|path| !path.exists()).and_then(|path| soft_canonicalize(path).ok());
    for &input in inputs {
        let is_stdin = input == Path::new("-");
        let read = if is_stdin { regular_stream(Handle::stdin()) } else { regular_file(input) };
        if (read.is_some() && read == written)
            || (unmade.is_some() && !is_stdin && unmade == soft_canonicalize(input).ok())
        {
            let name = if is_stdin { "standard input".to_owned() } else { format!("`{}`", input.display()) };
            return Err(Error::new(format!("the answer would take the place of {name}"))
                .with_help("give each a file of its own"));
        }
    }
    Ok(())
}
