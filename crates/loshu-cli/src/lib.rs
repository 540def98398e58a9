//! The `loshu` command, as a function so that the Python package can carry it too.
//!
//! It handles arguments, files and progress, and holds no puzzle logic.

mod arguments;
mod backstop;
mod contents;
mod count;
mod devices;
mod files;
mod generate;
mod input;
mod inspect;
mod long;
mod manual;
mod output;
mod question;
mod reason;
mod series;
mod signals;
mod solve;
mod sweep;
mod verbose;
mod watch;
mod watchdog;

use std::ffi::OsString;

use clap::Parser;
use loshu::{Error, ErrorKind, Result};

use arguments::{Arguments, Command, Count, Merge, Solve};
#[doc(hidden)]
pub use backstop::Backstop;
#[doc(hidden)]
pub use devices::Device;
#[doc(hidden)]
pub use generate::section_file;
use watch::Watch;

/// How a command ended, as its exit status. Over several puzzles it is the greatest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Answered = 0,
    /// No solution, a wrong answer, or no puzzle of that difficulty.
    No = 1,
    BadInput = 2,
    TimeLimit = 3,
    Interrupted = 130,
}

impl Status {
    /// The status of a search that was stopped.
    fn stopped() -> Self {
        if signals::is_interrupted() { Self::Interrupted } else { Self::TimeLimit }
    }
}

/// Runs the command with `arguments`, of which the first is its name, and gives its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let Arguments { mut command, verbose } = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => arguments,
        Err(usage) => {
            let _ = usage.print();
            return if usage.use_stderr() { Status::BadInput } else { Status::Answered } as u8;
        }
    };
    if let Command::Count(Count { puzzles, .. }) | Command::Solve(Solve { puzzles, .. }) = &mut command {
        *puzzles = input::without_wildcards(&series::expanded(puzzles));
    }
    if let Command::Merge(Merge { files, .. }) = &mut command {
        *files = input::without_wildcards(files);
    }
    if let Command::Solve(Solve { sample: Some(_), seed: seed @ None, .. }) = &mut command {
        *seed = Some(generate::chosen_seed("draws this sample"));
    }
    // The terminal library lets `CLICOLOR_FORCE` beat this.
    if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
        console::set_colors_enabled(false);
        console::set_colors_enabled_stderr(false);
    }
    signals::listen();
    let watch = Watch::new(command.effort().and_then(|effort| effort.time_limit), verbose);
    let status = watchdog::guard(&watch, || obey(&command, &watch));
    watch.finish();
    let status = match status {
        Ok(status) => status as u8,
        Err(error) if error.kind() == ErrorKind::Stopped => fail(&watch.stopped()) as u8,
        Err(error) => fail(&error) as u8,
    };
    // A count that was stopped or failed may have left a thread in the driver.
    if status != Status::Answered as u8 && devices::has_opened_gpu() {
        watchdog::leave(status);
    }
    status
}

fn obey(command: &Command, watch: &Watch) -> Result<Status> {
    let takes_engine = matches!(command, Command::Solve(_) | Command::Count(_) | Command::Check(_) | Command::Sweep(_));
    if !takes_engine && command.effort().is_some_and(|effort| effort.engine.is_some()) {
        output::note_idle("--engine", "only `solve`, `count`, `sweep` and `check` let their search be chosen");
    }
    let question = &question::of(command)?;
    match command {
        Command::Solve(arguments) => solve::solve(arguments, question, watch),
        Command::Count(arguments) => count::count(arguments, question, watch),
        Command::Sweep(arguments) => sweep::sweep(arguments, question, watch),
        Command::Merge(arguments) => long::merge(arguments, watch),
        Command::Check(arguments) => solve::check(arguments, question, watch),
        Command::Explain(arguments) => reason::explain(arguments, question, watch),
        Command::Hint(arguments) => reason::hint(arguments, question, watch),
        Command::Generate(arguments) => generate::generate(arguments, question, watch),
        Command::Book(arguments) => generate::book(arguments, watch),
        Command::Grade(arguments) => reason::grade(arguments, question, watch),
        Command::Show(arguments) => inspect::show(arguments, question, watch),
        Command::Figures(arguments) => inspect::figures(arguments),
        Command::Devices(arguments) => devices::list(arguments),
        Command::Schema => manual::print(loshu::SCHEMA.as_bytes()),
        Command::Completions { shell } => manual::print(&manual::completions(*shell)),
        Command::Manpage => manual::print(&manual::man_page()),
    }
}

fn fail(error: &Error) -> Status {
    output::note(&error.clone().worded(question::FLAGS).render(console::colors_enabled_stderr()));
    match error.kind() {
        ErrorKind::Stopped => Status::stopped(),
        ErrorKind::Unattainable => Status::No,
        _ => Status::BadInput,
    }
}
