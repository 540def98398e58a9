//! Runs every example in the README and the docs. `TRYCMD=overwrite cargo test` brings their output up to date.

mod harness;

use std::path::Path;

use harness::run;

#[test]
fn every_command_in_the_docs_prints_what_they_show() {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).unwrap();
    trycmd::TestCases::new()
        .register_bin("loshu", Path::new(env!("CARGO_BIN_EXE_loshu")))
        .case("README.md")
        .case("docs/*.md");
}

#[test]
fn every_puzzle_file_in_the_docs_and_examples_is_valid() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let texts = |folder: &str, extension: &'static str| {
        let paths = root.join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
        paths
            .filter(move |path| path.extension().is_some_and(|own| own == extension))
            .map(|path| std::fs::read_to_string(path).unwrap())
    };
    let blocks = |page: String| {
        page.split("```toml\n").skip(1).map(|rest| rest.split("```").next().unwrap().to_owned()).collect::<Vec<_>>()
    };
    let files: Vec<String> =
        texts("docs", "md").chain(texts(".", "md")).flat_map(blocks).chain(texts("examples", "toml")).collect();
    assert!(files.len() > 1);
    for file in files {
        loshu::Puzzle::parse(&file).unwrap();
    }
}

/// The arguments of each command in the table of new counts, with its count up to reflection.
fn new_counts() -> Vec<(&'static str, u64)> {
    let rows = include_str!("../../../docs/results.md").lines().filter_map(|row| row.strip_prefix("| `loshu "));
    let rows = rows.map(|row| row.split_once("` | ").unwrap());
    let count = |rest: &str| rest.split(' ').next().unwrap().replace(',', "").parse().unwrap();
    let counts: Vec<_> = rows.map(|(arguments, rest)| (arguments, count(rest))).collect();
    assert!(!counts.is_empty());
    counts
}

#[test]
fn the_new_counts_are_near_their_estimates() {
    for (arguments, count) in new_counts() {
        let answer = run(&format!("{arguments} --estimate --up-to reflections --format json")).json();
        let ratio = answer["estimate"]["count"].as_f64().unwrap() / count as f64;
        assert!((0.85..1.15).contains(&ratio), "{arguments}: {answer}");
    }
}

#[test]
#[ignore = "takes minutes"]
fn the_new_counts_that_take_minutes() {
    for (arguments, count) in new_counts() {
        assert_eq!(run(&format!("{arguments} --format json")).json()["counts"]["reflections"], count, "{arguments}");
    }
}
