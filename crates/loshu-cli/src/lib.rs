//! The `loshu` command, as a function so that the Python package can carry it too.
//!
//! It handles arguments, files and progress, and holds no puzzle logic.

mod arguments;
mod count;
mod generate;
mod input;
mod inspect;
mod long;
mod manual;
mod output;
mod reason;
mod solve;
mod watch;

use std::ffi::OsString;

use clap::Parser;
use loshu::{Error, ErrorKind};

use arguments::{Arguments, Command};

/// How a command ended, as its exit status.
#[derive(Clone, Copy, PartialEq, Eq)]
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
        if watch::is_interrupted() { Self::Interrupted } else { Self::TimeLimit }
    }
}

/// Runs the command with `arguments`, of which the first is its name, and gives its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let command = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => arguments.command,
        Err(usage) => {
            let _ = usage.print();
            return if usage.use_stderr() { Status::BadInput } else { Status::Answered } as u8;
        }
    };
    let status = match command {
        Command::Solve(arguments) => solve::solve(&arguments),
        Command::Count(arguments) => count::count(&arguments),
        Command::Merge(arguments) => long::merge(&arguments),
        Command::Check(arguments) => solve::check(&arguments),
        Command::Explain(arguments) => reason::explain(&arguments),
        Command::Hint(arguments) => reason::hint(&arguments),
        Command::Generate(arguments) => generate::generate(&arguments),
        Command::Show(arguments) => inspect::show(&arguments),
        Command::Figures(arguments) => inspect::figures(&arguments),
        Command::Schema => manual::print(loshu::SCHEMA.as_bytes()),
        Command::Completions { shell } => manual::print(&manual::completions(shell)),
        Command::Manpage => manual::print(&manual::man_page()),
    };
    status.unwrap_or_else(|error| fail(&error)) as u8
}

fn fail(error: &Error) -> Status {
    output::note(&error.render(console::colors_enabled_stderr()));
    match error.kind() {
        ErrorKind::Stopped => Status::stopped(),
        ErrorKind::Unattainable => Status::No,
        _ => Status::BadInput,
    }
}
