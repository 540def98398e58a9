//! Runs the worked cases in `corpus/`, whose expected values are published or were computed independently.
//!
//! A case has `run`, and any of: `expect` (JSON that the answer must contain, where `{"#": n}` stands for a list of
//! n), `exit`, `stderr` (a pattern), `stdin`, `verify` (the puzzle file that must accept each solution, or `true`
//! for the puzzle that was run) and `source`.

mod harness;

use std::io::{BufRead, BufReader};

use loshu::Puzzle;
use serde_json::Value;

fn contains(got: &Value, expected: &Value) -> bool {
    match (got, expected) {
        (Value::Array(items), Value::Object(size)) => size["#"] == items.len(),
        (Value::Object(got), Value::Object(expected)) => {
            expected.iter().all(|(key, part)| got.get(key).is_some_and(|got| contains(got, part)))
        }
        (Value::Array(got), Value::Array(expected)) => {
            got.len() == expected.len() && got.iter().zip(expected).all(|(got, part)| contains(got, part))
        }
        _ => got == expected,
    }
}

fn holds(case: &toml::Value) {
    let text = |key: &str| case.get(key).and_then(toml::Value::as_str);
    let arguments = text("run").unwrap();
    let done = harness::piped(&format!("{arguments} --format json"), text("stdin").unwrap_or_default());
    assert_eq!(
        i64::from(done.status),
        case.get("exit").and_then(toml::Value::as_integer).unwrap_or(0),
        "{arguments}: {}",
        done.err
    );
    assert!(
        regex::Regex::new(&format!("(?is){}", text("stderr").unwrap_or_default())).unwrap().is_match(&done.err),
        "{arguments}: {}",
        done.err
    );
    if done.status == 2 {
        return assert_eq!(done.out, "", "{arguments}");
    }
    if let Some(expected) = text("expect") {
        assert!(contains(&done.json(), &serde_json::from_str(expected).unwrap()), "{arguments}: {}", done.out);
    }
    if case.get("verify").is_some() {
        let shown =
            harness::run(&format!("show {} --format toml", text("verify").unwrap_or(&arguments["solve".len()..])));
        let (puzzle, answer) = (Puzzle::parse(&shown.out).unwrap(), done.json());
        assert_ne!(answer["solutions"], serde_json::json!([]), "{arguments}");
        for solution in answer["solutions"].as_array().unwrap() {
            let entries = puzzle.entries(&solution["values"].to_string().replace('"', "")).unwrap();
            assert_eq!(puzzle.search().check(&entries).unwrap().problems(), [], "{arguments}");
        }
    }
}

fn all_hold(topic: &str) {
    let cases: toml::Table =
        std::fs::read_to_string(format!("{}/{topic}.toml", harness::CORPUS)).unwrap().parse().unwrap();
    cases["case"].as_array().unwrap().iter().for_each(holds);
}

#[test]
fn figures_with_distinct_values() {
    all_hold("core");
}

#[test]
fn labellings_of_graphs() {
    all_hold("graphs");
}

#[test]
fn groups_logic_and_labellings_of_ones_own() {
    all_hold("language");
}

#[test]
fn tables_and_samples() {
    all_hold("tables");
}

#[test]
fn every_kind_of_pool_rule_and_input() {
    all_hold("puzzles");
}

#[test]
fn counts_that_a_plain_search_takes_long_over() {
    all_hold("counting");
}

#[test]
fn counts_that_are_too_large_to_visit() {
    all_hold("merging");
}

#[test]
fn counts_for_every_sum_at_once() {
    all_hold("formulas");
}

#[test]
#[ignore = "takes minutes"]
fn published_counts_that_take_minutes() {
    all_hold("slow");
}

#[test]
fn the_selector_picks_by_structure() {
    for (figure, engine) in [
        ("star:10", "batch"),
        ("square:5", "sets"),
        ("stalls/square-5-shuffled.toml", "sets"),
        ("triangle:9", "merging"),
        ("circle:40 --totals squares", "merging"),
        ("wheel:13 --labelling graceful", "batch"),
        ("polygon:17x3", "batch"),
        ("square:4 --values 'squares to 900'", "batch"),
        ("square:3 --values 'primes to 1000'", "general"),
    ] {
        // Some of these counts take hours, but the choice is told before they begin.
        let mut count = harness::command(&format!("count {figure} --verbose --time-limit 60")).spawn().unwrap();
        let mut notes = BufReader::new(count.stderr.take().unwrap()).lines().map(Result::unwrap);
        let choice = notes.find(|note| note.contains("` counts")).unwrap_or_default();
        count.kill().unwrap();
        count.wait().unwrap();
        assert!(choice.contains(&format!("`{engine}` counts")), "{figure}: {choice}");
    }
}

#[test]
fn conditions_beyond_equal_sums() {
    all_hold("conditions");
}

#[test]
fn input_as_people_post_and_save_it() {
    all_hold("reading");
}

#[test]
fn input_that_could_pass_for_another_question() {
    all_hold("strict");
}

#[test]
fn a_format_with_no_place_for_notes_tells_them_on_standard_error() {
    for arguments in [
        "solve --format csv",
        "count --format bfile",
        "show --format toml",
        "hint --format json",
        "generate --format csv",
    ] {
        let done = harness::piped(&format!("{arguments} - --skip-text"), "Keep it small.\n_ _ _\n_ _ _\n_ _ _\n");
        assert!(done.err.contains("note: Skipped") && !done.out.contains("Skipped"), "{arguments}: {}", done.err);
    }
}

#[test]
fn finding_one_and_proving_none() {
    all_hold("finding");
}

#[test]
fn proofs_funnels_and_hints() {
    all_hold("explain");
}

#[test]
fn puzzles_as_people_word_them() {
    all_hold("statements");
}
