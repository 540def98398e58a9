//! Checkpoints, shards and estimates, from the command line. Counts are those of the corpus, which names sources.

mod harness;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;
use std::time::Duration;

use harness::{CORPUS, Folder, command, run};
use serde_json::Value;

#[test]
fn a_count_killed_at_random_moments_resumes_to_the_exact_figure() {
    let (folder, mut saves) = (Folder::new(), Vec::new());
    let count = "count star:13 --checkpoint @saved --checkpoint-every 0.01 --format json";
    for round in 0..12u64 {
        let (before, threads) = (folder.read("saved"), 1 + round % 3);
        let mut child = command(&folder.spelled(&format!("{count} --threads {threads}"))).spawn().unwrap();
        while round > 0 && folder.read("saved") == before && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(1));
        }
        std::thread::sleep(Duration::from_micros(BuildHasherDefault::<DefaultHasher>::new().hash_one(round) % 40_000));
        child.kill().unwrap();
        child.wait().unwrap();
        saves.push(folder.read("saved"));
    }
    saves.dedup();
    assert!(saves.iter().filter(|saved| saved.contains(r#""complete":false"#)).count() > 3);
    let done = folder.run(count);
    assert_eq!((done.status, &done.json()["counts"]["reflections"]), (0, &2_434_692.into()));

    let finished = folder.read("saved");
    assert_eq!(folder.run(&format!("{count} --time-limit 0")).out, done.out);
    assert_eq!(folder.read("saved"), finished);
}

#[test]
fn a_damaged_or_foreign_checkpoint_is_refused_and_left_alone() {
    let folder = Folder::new();
    assert_eq!(folder.run("count star:8 --checkpoint @good").status, 0);
    let good = folder.read("good");
    let files = [
        (String::new(), "damaged"),
        (good[..good.len() / 2].to_owned(), "damaged"),
        (good.replace(r#""solutions":""#, r#""solutions":"1"#), "checksum"),
        (good.replace(r#""version":1"#, r#""version":99"#), "version 99"),
        ("lines = [\"A B\"]".to_owned(), "neither a checkpoint"),
    ];
    for (contents, cause) in files {
        folder.write("bad", &contents);
        folder.refuses("count star:8 --checkpoint @bad", &["bad`", cause]);
        assert_eq!(folder.read("bad"), contents);
    }
    folder.refuses("count star:9 --checkpoint @good", &["another puzzle"]);
    folder.refuses("count star:8 --given A=1 --checkpoint @good", &["another puzzle", "`given`"]);
    folder.refuses("count star:8 --by A --checkpoint @good", &["other rows"]);
    folder.refuses("count star:8 --shard 1/2 --checkpoint @good", &["not shard 1/2"]);
    folder.refuses("count star:8 --checkpoint @good --output @good", &["a file of its own"]);
    assert_eq!(folder.read("good"), good);

    let pretty = serde_json::to_string_pretty(&serde_json::from_str::<Value>(&good).unwrap()).unwrap();
    folder.write("edited", &format!("\u{feff}{}", pretty.replace('\n', "\r\n")));
    assert_eq!(folder.run("count star:8 --checkpoint @edited").out, run("count star:8").out);
}

#[test]
fn shards_of_every_engine_merge_into_the_answer_of_the_whole_count() {
    let counts = [
        "star:10 --engine batch",
        "star:7 --engine general",
        "pinwheel --engine naive --complement",
        "polygon:9x3",
        "square:4 --engine sets",
        "square:4:semi --engine sets --given r1c1=1",
        "triangle:6 --engine sets",
        "triangle:5 --sum consecutive --engine merging",
        "circle:30 --totals primes --engine merging",
        "triangle:4 --sum 16..24 --by sum",
        "square:3 --values 1.. --sum 30 --repeats --up-to reflections",
        "square:3 --values any",
        "star:5",
    ];
    for count in counts {
        let folder = Folder::new();
        for index in 1..=3 {
            let done = folder.run(&format!("count {count} --shard {index}/3 --threads {index} --output @{index}"));
            assert_eq!(done.status, 0, "{done:?}");
        }
        let [mut merged, mut whole] = ["merge @3 @1 @2".to_owned(), format!("count {count}")]
            .map(|own| folder.run(&(own + " --format json")).json());
        (merged["engine"], whole["engine"]) = (Value::Null, Value::Null);
        assert_eq!(merged, whole, "{count}");
    }
}

#[test]
fn merge_names_the_shards_that_are_missing_doubled_unfinished_or_foreign() {
    let folder = Folder::new();
    for (name, count) in [("a", "star:9 --shard 1/4"), ("b", "star:9 --shard 2/4"), ("x", "star:8 --shard 3/4")] {
        folder.run(&format!("count {count} --output @{name}"));
    }
    folder.write("copy", &folder.read("a"));
    folder.refuses("merge @a @b", &["missing: 3/4, 4/4"]);
    folder.refuses("merge @a @b --output @a", &["a file of its own"]);
    folder.refuses("count @a", &["loshu merge"]);
    folder.refuses("merge @a @b @copy", &["doubled: 1/4", "a`", "copy`"]);
    folder.refuses("merge @x @a @b", &["x` is from another puzzle"]);
    folder.refuses("merge samples/unfinished-1.json", &["unfinished: 1/1", "unfinished-1.json"]);
    assert_eq!(folder.run("count star:12 --shard 1/2 --time-limit 0 --output @stopped").status, 3);
    folder.refuses("merge @stopped.partial", &["unfinished: 1/2", "missing: 2/2"]);
    folder.run("count star:9 --format json --output @whole");
    folder.refuses("merge @a @whole", &["whole` is neither"]);
}

/// These files were written in format version 1. They must never be made anew.
#[test]
fn files_of_earlier_releases_are_finished_and_merged() {
    let merged = run("merge samples/shard-1-of-2.json samples/shard-2-of-2.json --format json");
    assert_eq!(merged.json()["counts"]["reflections"], 53_528);
    let any = ["", "--engine batch", "--engine general"];
    for (file, puzzle, classes, engines) in [
        ("unfinished-1.json", "polygon:10x3", 7_092, &any[..]),
        ("unfinished-2.json", "square:4", 880, &any[..]),
        ("unfinished-3.json", "star:12", 396_930, &any[..1]),
    ] {
        for engine in engines {
            let folder = Folder::new();
            folder.write("saved", &std::fs::read_to_string(Path::new(CORPUS).join("samples").join(file)).unwrap());
            let done = folder.run(&format!("count {puzzle} --checkpoint @saved --format json {engine}"));
            assert_eq!(done.json()["counts"]["reflections"], classes, "{file} {engine}");
        }
    }
}

/// These were written in format version 2, and must never be made anew either. The counts are OEIS A071984 and A006967.
#[test]
fn files_that_are_divided_by_neighbours_are_finished_and_merged() {
    for (name, puzzle, symmetry, count) in [
        ("squares", "circle:60 --totals squares", "reflections", "823402071"),
        ("graceful", "path:43 --labelling graceful", "none", "19563451130134939776"),
    ] {
        let folder = Folder::new();
        let unfinished = Path::new(CORPUS).join(format!("samples/{name}-2-of-2-unfinished.json"));
        folder.write("second", &std::fs::read_to_string(unfinished).unwrap());
        assert_eq!(folder.run(&format!("count {puzzle} --shard 2/2 --checkpoint @second")).status, 0);
        let merged = folder.run(&format!("merge samples/{name}-1-of-2.json @second --format json")).json();
        assert_eq!(merged["counts"][symmetry].to_string().trim_matches('"'), count);
    }
}

/// The first steps of a sweep take no time, so it has a bookmark by the time that it is stopped.
#[test]
fn a_stopped_sweep_saves_its_bookmark() {
    let folder = Folder::new();
    let count = "count path:60 --labelling graceful --memory 8MiB --checkpoint @saved";
    assert_eq!(folder.run(&format!("{count} --time-limit 5")).status, 3);
    let saved: Value = serde_json::from_str(&folder.read("saved")).unwrap();
    assert!(saved["progress"][0]["bookmark"]["passes"].is_array(), "{}", saved["progress"]);
}

#[test]
fn an_estimate_depends_on_its_seed_and_not_on_the_threads() {
    let estimate = |flags: &str| {
        let answer = run(&format!("count star:14 --estimate --format json {flags}")).json();
        ["low", "count", "high"].map(|key| answer["estimate"][key].as_f64().unwrap())
    };
    let [low, count, high] = estimate("--threads 1");
    assert!(low < count && count < high && (count / (28.0 * 15_278_390.0) - 1.0).abs() < 0.1);
    assert_eq!(estimate("--threads 3"), [low, count, high]);
    assert_ne!(estimate("--seed 1")[1], count);
}

/// Runs the recipes in the docs on a smaller star, with a loop standing in for Slurm, and for `ssh` a script that
/// works in another folder and, like a login, sets the `SHELL` that GNU parallel needs there.
#[cfg(unix)]
#[test]
#[ignore = "needs GNU parallel"]
fn the_recipes_in_the_docs_give_the_whole_count() {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/long-counts.md")).unwrap();
    let blocks: Vec<_> = page.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    let [checkpoint, parallel, slurm, merge] = blocks[..] else { panic!("the recipes have changed") };
    let array = format!("for SLURM_ARRAY_TASK_ID in $(seq 256); do SLURM_CPUS_PER_TASK=1\n{slurm}done\n");
    let programs = Path::new(env!("CARGO_BIN_EXE_loshu")).parent().unwrap();
    let ssh = r#"mkdir far; printf '#!/bin/sh\nshift 2; cd far; SHELL=/bin/sh sh -c "$*"\n' > ssh; chmod +x ssh"#;
    let remote = format!("{ssh}\n{}", parallel.replace("parallel ", "parallel --ssh ./ssh --sshlogin 2/elsewhere "));
    for script in [checkpoint.to_owned(), parallel.to_owned() + merge, remote + merge, array + merge] {
        let script = format!("PATH='{}':$PATH\n{script}", programs.display()).replace("star:16", "star:9");
        let folder = Folder::new();
        let mut shell = std::process::Command::new("bash");
        let done = shell.args(["-ec", &script.replace("256", "3")]).current_dir(folder.0.path()).output().unwrap();
        assert!(String::from_utf8_lossy(&done.stdout).contains(" 3,014 "), "{done:?}");
    }
}

/// Nearly all of these tables lie under the zeros, where ways down at random hardly ever go. The count is from
/// `bench/known_counts.tsv`.
#[test]
fn an_estimate_of_a_sparse_table_holds_its_count() {
    let table = "grid:10x10 --values 0.. --repeats --lines 'rows = 3' --lines 'columns = 3'";
    let answer = run(&format!("count {table} --engine general --estimate --format json")).json();
    let [low, high] = ["low", "high"].map(|key| answer["estimate"][key].as_f64().unwrap());
    assert!((low..high).contains(&5.238539e17) && high < 2.0 * low, "{answer}");
}

fn interval_of_row(cells: usize, values: &str, rule: &str) -> std::ops::Range<f64> {
    let puzzle = format!("row:{cells} --lines none --values {values} --repeats --rule '{rule}'");
    let answer = run(&format!("count {puzzle} --estimate --format json")).json();
    answer["estimate"]["low"].as_f64().unwrap()..answer["estimate"]["high"].as_f64().unwrap()
}

/// Each way leaves five cells free, for 10^25 solutions. The ways overlap in far fewer.
#[test]
fn an_estimate_sees_every_way_in_which_a_rule_can_hold() {
    for (rule, ways) in [("A = B or C = D or E = 1", 3.0), ("A * B = 0", 2.0)] {
        let interval = interval_of_row(6, "0..99999", rule);
        assert!(interval.contains(&(ways * 1e25)) && interval.end < 2.0 * interval.start, "{rule}: {interval:?}");
    }
}

/// Every remainder is as common as any other. Samples always reach the least values, and hardly ever another solution.
#[test]
fn an_estimate_does_not_trust_a_corner_that_every_sample_reaches() {
    assert!(interval_of_row(8, "0..9999", "(A+B+C+D+E+F+G+H) mod 10000 = 0").contains(&1e28));
    assert!(interval_of_row(6, "1..10000", "(A+B+C) mod 1000 = 3").contains(&1e21));
}

#[test]
fn an_estimate_does_not_call_a_huge_count_infinite() {
    let done = run("count grid:16x16 --lines rows --values 0..99 --repeats --sum 700 --estimate");
    assert!(done.status != 0 && done.err.contains("10^308"), "{done:?}");
}
