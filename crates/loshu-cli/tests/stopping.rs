//! Every stage heeds the time limit and the signals, and says how far it got.
//!
//! Each command here would run for minutes or for ever, so a test that ends has shown the stop. `bench/stopping.py`
//! measures how soon it comes.

mod harness;

use harness::{command, piped, run};

/// 150 cells on 75 long, irregular lines, whose elimination leads to numbers of hundreds of digits.
fn dense() -> String {
    let is_on = |line: u64, cell: u64| ((line * 150 + cell + 7).pow(3) % 1_009).is_multiple_of(2);
    let line = |line| (0..150).filter(|&cell| is_on(line, cell)).map(|cell| format!("c{cell} ")).collect::<String>();
    serde_json::json!({"lines": (0..75).map(line).collect::<Vec<_>>()}).to_string()
}

#[test]
fn a_stopped_search_gives_its_answer_marked_as_incomplete() {
    for (arguments, input) in [
        ("solve -", dense()),
        ("count -", dense()),
        ("solve square:12 --values 1.. --up-to structure --limit 10000", String::new()),
        ("solve square:4 --values 1..1000000000000 --all", String::new()),
        ("solve square:5 --limit 1000000000", String::new()),
        ("count square:4 --values 1..1000 --operation product --sum 1..100000 --by r1c1", String::new()),
    ] {
        let done = piped(&format!("{arguments} --time-limit 0.3 --format json"), input);
        assert!(done.status == 3 && done.json()["complete"] == false, "{arguments}: {}", done.err);
    }
}

#[test]
fn a_list_of_examples_has_an_end() {
    let done = run("solve square:3 --values any --limit 1000000000");
    assert!(done.status == 0 && done.out.contains("ends at the limit of 10,000"), "{}", done.err);
}

#[test]
fn work_with_no_answer_to_give_says_where_it_was() {
    let done = run("show square:100 --format pdf --time-limit 1");
    assert!(done.status == 3 && done.out.is_empty() && done.err.contains("while drawing"), "{done:?}");
    let done = run("count star:7 --values 1.. --formula --time-limit 0.5");
    assert!(done.status == 3 && done.out.is_empty() && done.err.contains("while counting"), "{done:?}");
    let done = run("generate square:5 -n 10000 --seed 1 --time-limit 1");
    assert!(done.status == 3 && done.err.contains("while making puzzles"), "{done:?}");

    let mut child = command("count - --time-limit 0.1").spawn().unwrap();
    let _never_closed = child.stdin.take();
    let done = child.wait_with_output().unwrap();
    assert!(done.status.code() == Some(3) && String::from_utf8_lossy(&done.stderr).contains("while reading"));
}

#[test]
fn what_was_not_begun_says_so() {
    let done = run("count star:17 star:6 --time-limit 0.3");
    assert!(done.status == 3 && done.out.lines().any(|row| row.contains("star:6") && row.ends_with("not begun")));
    let rows = run("count star:17 star:6 --time-limit 0.3 --format json").json();
    assert!(rows[0]["counts"]["none"].is_u64() && rows[1]["counts"]["none"].is_null() && rows[1]["begun"] == false);

    for question in ["count", "solve"] {
        let arguments = format!("{question} - --from graph6 --labelling edge-magic --time-limit 0.5 --format json");
        let done = piped(&arguments, "Dhc\n".repeat(1_000_000));
        let first_not_begun = done.out.lines().count() + 1;
        assert!(
            done.status == 3 && done.err.contains(&format!("number {first_not_begun} on were not")),
            "{}",
            done.err
        );
    }
}

#[cfg(unix)]
#[test]
fn signals_save_the_checkpoint_however_many_come_and_an_ignored_one_stays_ignored() {
    for (signals, status) in [("INT", 130), ("TERM TERM TERM", 130), ("INT INT", 130), ("HUP", 3)] {
        let folder = harness::Folder::new();
        let count = "loshu count star:15 --checkpoint saved --checkpoint-every 999 --time-limit 4";
        // `env` undoes the shell's own habit of ignoring Ctrl-C in the background.
        let done = folder.shell(&format!(
            "env --default-signal=INT nohup {count} & until test -s saved; do sleep 0.01; done; cp saved first; sleep 1
             for signal in {signals}; do kill -$signal $!; done; wait $!"
        ));
        assert_eq!(done.status, status, "{signals}: {done:?}");
        assert_ne!(folder.read("saved"), folder.read("first"), "{signals}");
    }
}

#[test]
fn a_stopped_objective_gives_its_best_and_a_bound() {
    // Each value is in three lines, so the mean total of 31.5 is a bound; OEIS A066385 has 33.
    let done = run("solve circle:20x3 --totals 1.. --minimize max(totals) --time-limit 1 --format json");
    let answer = done.json();
    assert_eq!((done.status, &answer["optimal"], &answer["bound"]), (3, &false.into(), &32.into()));
    assert!(answer["best"].as_u64() >= Some(33) && answer["solutions"][0]["values"].is_array());
}
