//! Counts with a checkpoint file or in shards, and the `merge` command.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use loshu::{Answer, Checkpoint, Error, Format, Result, Search};

use crate::arguments::{Count, Destination, Merge};
use crate::count::{FORMATS, print};
use crate::output::{Output, note};
use crate::watch::Watch;
use crate::{Status, input};

const USUAL_INTERVAL: Duration = Duration::from_secs(30);

fn save(checkpoint: &Checkpoint, path: &Path) -> Result<()> {
    let mut file = Output::file(path)?;
    file.put(checkpoint.to_json() + "\n");
    file.close()
}

/// Fails if the answer would take the place of the work in `kept`.
fn spare(kept: &Path, destination: &Destination) -> Result<()> {
    let absolute = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    if absolute(kept) == absolute(destination.output.as_deref().unwrap_or(Path::new("-"))) {
        return Err(Error::new(format!("the answer would take the place of `{}`", kept.display()))
            .with_help("give each a file of its own"));
    }
    Ok(())
}

/// The count that `path` holds, or else a new one, which is saved there at once.
fn open(search: &Search, path: Option<&Path>, (index, of): (u64, u64)) -> Result<Checkpoint> {
    let Some(path) = path.filter(|path| path.exists()) else {
        let checkpoint = search.plan()?.shard(index, of)?;
        return path.map_or(Ok(()), |path| save(&checkpoint, path)).map(|()| checkpoint);
    };
    let checkpoint = input::checkpoint(&path.to_string_lossy())?;
    let words = |(index, of)| if of == 1 { "the whole count".to_owned() } else { format!("shard {index}/{of}") };
    if checkpoint.position() != (index, of) {
        let (held, wanted) = (words(checkpoint.position()), words((index, of)));
        return Err(Error::new(format!("`{}` holds {held}, not {wanted}", path.display()))
            .with_help("give each shard a checkpoint of its own"));
    }
    Ok(checkpoint)
}

/// Counts on, saving at every interval in which a unit was finished. Gives the outcome of the last save.
fn resume_saving(search: &Search, checkpoint: &Checkpoint, path: &Path, every: Duration) -> Result<Result<()>> {
    let (working, work_ended) = mpsc::channel::<()>();
    let mut saved = checkpoint.done();
    std::thread::scope(|scope| {
        let saver = scope.spawn(move || {
            let mut has_failed = false;
            loop {
                let is_last = work_ended.recv_timeout(every) != Err(RecvTimeoutError::Timeout);
                let done = checkpoint.done();
                match (done != saved).then(|| save(checkpoint, path)) {
                    outcome if is_last => return outcome.unwrap_or(Ok(())),
                    Some(Ok(())) => (saved, has_failed) = (done, false),
                    Some(Err(error)) if !std::mem::replace(&mut has_failed, true) => {
                        note(&format!("warning: {}; the count goes on, and will try again", error.message()))
                    }
                    _ => {}
                }
            }
        });
        let outcome = search.resume(checkpoint);
        drop(working);
        outcome.map(|()| saver.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

pub fn count(arguments: &Count, search: &Search, watch: &Watch) -> Result<Status> {
    let (destination, path) = (&arguments.shared.destination, arguments.checkpoint.as_deref());
    path.map_or(Ok(()), |path| spare(path, destination))?;
    let mut output = match arguments.shard {
        Some(_) => Output::open(destination, &[Format::Json, Format::Jsonl, Format::Text], "a shard")?,
        None => Output::open(destination, FORMATS, "a count")?,
    };
    let checkpoint = open(search, path, arguments.shard.unwrap_or((1, 1)))?;
    let saving = match path {
        Some(path) => resume_saving(search, &checkpoint, path, arguments.checkpoint_every.unwrap_or(USUAL_INTERVAL))?,
        None => Ok(search.resume(&checkpoint)?),
    };
    let counts = arguments.shard.is_none().then(|| search.counts_from(&checkpoint)).transpose()?;
    watch.hide();
    let is_complete = checkpoint.is_complete() && counts.as_ref().is_none_or(loshu::Counts::is_complete);
    match counts {
        Some(counts) => print(&mut output, &[(String::new(), counts)]),
        None => drop(output.answer(&checkpoint)),
    }
    output.close().and(saving)?;
    if let Some(path) = path.filter(|_| !checkpoint.is_complete()) {
        let percent = (100.0 * checkpoint.done()).floor();
        note(&format!("note: {percent}% is saved in `{}`; the same command goes on from there", path.display()));
    }
    Ok(if is_complete { Status::Answered } else { Status::stopped() })
}

pub fn merge(arguments: &Merge) -> Result<Status> {
    arguments
        .files
        .iter()
        .filter(|name| *name != "-")
        .try_for_each(|name| spare(Path::new(name), &arguments.destination))?;
    let shards = arguments.files.iter().map(|name| input::checkpoint(name)).collect::<Result<Vec<_>>>()?;
    let whole = Checkpoint::merge(&shards)?;
    let mut output = Output::open(&arguments.destination, FORMATS, "a count")?;
    let counts = Watch::new(&arguments.effort).apply(whole.search()).counts_from(&whole)?;
    let status = if counts.is_complete() { Status::Answered } else { Status::stopped() };
    print(&mut output, &[(String::new(), counts)]);
    output.close().map(|()| status)
}
