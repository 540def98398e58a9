//! Runs the built command as a user would.

#![allow(dead_code, reason = "each test file uses a part")]

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

pub const CORPUS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/corpus");

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    /// The one answer, or a list where there is one a row.
    pub fn json(&self) -> Value {
        let mut rows: Vec<Value> = self.out.lines().map(|row| serde_json::from_str(row).unwrap()).collect();
        assert!(!rows.is_empty(), "no answer: {self:?}");
        if rows.len() == 1 { rows.remove(0) } else { rows.into() }
    }
}

pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_loshu"));
    command
        .args(shlex::split(arguments).unwrap())
        .current_dir(CORPUS)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

pub fn piped(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    let mut child = command(arguments).spawn().unwrap();
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Run { status: output.status.code().unwrap(), out: text(&output.stdout), err: text(&output.stderr) }
}

pub fn run(arguments: &str) -> Run {
    piped(arguments, "")
}
