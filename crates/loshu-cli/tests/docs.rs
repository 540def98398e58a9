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
fn the_first_command_of_the_readme_prints_its_first_drawing() {
    let readme = include_str!("../../../README.md");
    let arguments = readme.lines().find_map(|row| row.strip_prefix("cargo run -- ")).unwrap();
    assert!(readme.contains(&format!("$ loshu {arguments}\n{}", run(arguments).out)));
}

#[test]
fn every_puzzle_file_and_plan_in_the_docs_and_examples_is_valid() {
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
        if file.contains("[[section]]") {
            let open = |name: &str| Ok(std::fs::read(root.join("examples").join(name)).ok());
            loshu::BookPlan::read("plan", file.as_bytes(), &open).unwrap().make(1).unwrap();
        } else {
            loshu::Puzzle::parse(&file).unwrap();
        }
    }
}

/// The arguments of each command in the table of new counts, with its count up to reflection.
fn new_counts() -> Vec<(&'static str, u64)> {
    let rows = include_str!("../../../docs/results.md").lines().filter_map(|row| row.strip_prefix("| `loshu "));
    let rows = rows.filter(|row| row.starts_with("count star:"));
    let rows = rows.map(|row| row.split_once("` | ").unwrap());
    let count = |rest: &str| rest.split(' ').next().unwrap().replace(',', "").parse().unwrap();
    let counts: Vec<_> = rows.map(|(arguments, rest)| (arguments, count(rest))).collect();
    assert!(!counts.is_empty());
    counts
}

/// The arguments and the symmetry of each term in the tables of sequences, with its count and its seconds.
fn new_terms() -> Vec<(String, &'static str, String, f64)> {
    let mut terms = Vec::new();
    for section in include_str!("../../../docs/results.md").split("\n### ").skip(1) {
        let pattern = section.split("`loshu ").nth(1).unwrap().split('`').next().unwrap();
        let symmetry = if pattern.contains("--up-to reflections") { "reflections" } else { "none" };
        let rows =
            section.split("\n## ").next().unwrap().lines().map(|row| row.split('|').map(str::trim).collect::<Vec<_>>());
        for row in rows.filter(|row| row.len() > 4 && row[1].parse::<usize>().is_ok()) {
            let n: usize = row[1].parse().unwrap();
            let last = format!("A{}", char::from(b'A' + n.saturating_sub(27) as u8));
            let arguments =
                pattern.replace("2N", &(2 * n).to_string()).replace('N', &n.to_string()).replace("LAST", &last);
            terms.push((arguments, symmetry, row[2].replace(',', ""), row[3].trim_end_matches(" s").parse().unwrap()));
        }
    }
    terms
}

/// Counts the terms that take up to so many seconds.
fn new_terms_hold(longest: f64) {
    let terms: Vec<_> = new_terms().into_iter().filter(|term| term.3 <= longest).collect();
    assert!(!terms.is_empty());
    for (arguments, symmetry, count, _) in terms {
        let answer = run(&format!("{arguments} --memory 4GiB --format json")).json();
        assert_eq!(answer["counts"][symmetry].to_string().trim_matches('"'), count, "{arguments}");
    }
}

#[test]
fn the_quick_new_terms_are_what_their_commands_give() {
    new_terms_hold(1.0);
}

#[test]
#[ignore = "takes minutes"]
fn the_new_terms_that_take_minutes() {
    new_terms_hold(f64::MAX);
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
