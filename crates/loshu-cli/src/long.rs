//! Counts with a checkpoint file or in shards, and the `merge` command.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use loshu::{Answer, BFile, Checkpoint, Counts, Error, Format, Result, Search};

use crate::arguments::{Count, Merge};
use crate::count::{FORMATS, note_idle_offset};
use crate::output::{Output, note};
use crate::watch::Watch;
use crate::{Status, input, series, watchdog};

const USUAL_INTERVAL: Duration = Duration::from_secs(30);

fn save(checkpoint: &Checkpoint, path: &Path) -> Result<()> {
    let mut file = Output::file(path)?;
    file.put(checkpoint.to_json() + "\n");
    file.close()
}

/// The count that `path` holds, or else a new one, which is saved there at once. It is `term` of a b-file.
fn open(search: &Search, path: Option<&Path>, (index, of): (u64, u64), term: Option<u64>) -> Result<Checkpoint> {
    let Some(path) = path.filter(|path| path.exists()) else {
        let mut checkpoint = search.plan()?.shard(index, of)?;
        if let Some(term) = term {
            checkpoint = checkpoint.with_term(term);
        }
        return path.map_or(Ok(()), |path| save(&checkpoint, path)).map(|()| checkpoint);
    };
    let checkpoint = input::checkpoint(&path.to_string_lossy())?;
    let words = |(index, of)| if of == 1 { "the whole count".to_owned() } else { format!("shard {index}/{of}") };
    if checkpoint.position() != (index, of) {
        let (held, wanted) = (words(checkpoint.position()), words((index, of)));
        return Err(Error::new(format!("`{}` holds {held}, not {wanted}", path.display()))
            .with_help("give each shard a checkpoint of its own"));
    }
    if !checkpoint.is_complete() {
        // Find out now, and not after the first interval, that it cannot be saved.
        Output::file(path)?;
    }
    Ok(checkpoint)
}

/// Saves at every interval in which the count has got further, and when the work ends. Gives the outcome of the last save.
fn keep_saving(
    checkpoint: &Checkpoint,
    path: &Path,
    every: Duration,
    mut saved_revision: u64,
    work_ended: &Receiver<()>,
) -> Result<()> {
    let _held = watchdog::hold_for_saving();
    let (mut last_try, mut has_failed) = (Instant::now(), false);
    loop {
        let has_ended = work_ended.recv_timeout(every.min(crate::Backstop::TICK)) != Err(RecvTimeoutError::Timeout);
        let is_last = has_ended || watchdog::has_given_up();
        if !is_last && last_try.elapsed() < every {
            continue;
        }
        let revision = checkpoint.revision();
        let outcome = if revision == saved_revision { Ok(()) } else { watchdog::saving(|| save(checkpoint, path)) };
        last_try = Instant::now();
        match outcome {
            outcome if is_last => return outcome,
            Ok(()) => (saved_revision, has_failed) = (revision, false),
            Err(_) if has_failed => {}
            Err(error) => {
                note(&format!("warning: {}; the count goes on, and will try again", error.message()));
                has_failed = true;
            }
        }
    }
}

/// Counts on, with the saves beside it. Gives the outcome of the last save.
fn resume_saving(search: &Search, checkpoint: &Checkpoint, path: &Path, every: Duration) -> Result<Result<()>> {
    let (working, work_ended) = mpsc::channel::<()>();
    let stored_revision = checkpoint.revision();
    std::thread::scope(|scope| {
        let saver = scope.spawn(move || keep_saving(checkpoint, path, every, stored_revision, &work_ended));
        let outcome = search.resume(checkpoint);
        drop(working);
        outcome.map(|()| saver.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

pub fn count(arguments: &Count, inputs: &[&Path], search: &Search, watch: &Watch) -> Result<Status> {
    let (destination, path) = (&arguments.shared.destination, arguments.checkpoint.as_deref());
    let mut output = match arguments.shard {
        Some(_) => Output::open(destination, inputs, &[Format::Json, Format::Jsonl, Format::Text], "a shard")?,
        None => Output::open(destination, inputs, FORMATS, "a count")?,
    };
    note_idle_offset(arguments.offset, &output);
    let term = series::first_term(&arguments.puzzles)?;
    let checkpoint = open(search, path, arguments.shard.unwrap_or((1, 1)), term)?;
    let saving = match path {
        Some(path) => resume_saving(search, &checkpoint, path, arguments.checkpoint_every.unwrap_or(USUAL_INTERVAL))?,
        None => Ok(search.resume(&checkpoint)?),
    };
    let counts = arguments.shard.is_none().then(|| search.counts_from(&checkpoint)).transpose()?;
    watch.hide();
    let is_complete = checkpoint.is_complete() && counts.as_ref().is_none_or(Counts::is_complete);
    match counts {
        Some(counts) => write(&mut output, &counts, arguments.offset, term)?,
        None => drop(output.answer(&checkpoint)),
    }
    let status = output.close_as(if is_complete { Status::Answered } else { Status::stopped() })?;
    saving?;
    if let Some(path) = path.filter(|_| !checkpoint.is_complete()) {
        let percent = (100.0 * checkpoint.done()).floor();
        note(&format!("note: {percent}% is saved in `{}`; the same command goes on from there", path.display()));
    }
    Ok(status)
}

fn write(output: &mut Output, counts: &Counts, offset: Option<i64>, term: Option<u64>) -> Result<()> {
    let mut bfile = match output.format {
        Format::Bfile => series::bfile(offset, term, !counts.rows().is_empty()),
        _ => BFile::new(1),
    };
    output.counts(counts, true, &mut bfile).map(drop)
}

pub fn merge(arguments: &Merge, watch: &Watch) -> Result<Status> {
    let inputs: Vec<&Path> = arguments.files.iter().map(Path::new).collect();
    let mut output = Output::open(&arguments.destination, &inputs, FORMATS, "a count")?;
    note_idle_offset(arguments.offset, &output);
    let shards = arguments.files.iter().map(|name| input::checkpoint(name)).collect::<Result<Vec<_>>>()?;
    let whole = Checkpoint::merge(&shards)?;
    let effort = &arguments.effort;
    let search = whole.search().engine(effort.engine).threads(effort.threads).memory(effort.memory);
    let counts = search.monitor(watch).counts_from(&whole)?;
    watch.hide();
    let status = if counts.is_complete() { Status::Answered } else { Status::stopped() };
    write(&mut output, &counts, arguments.offset, whole.term())?;
    output.close_as(status)
}
