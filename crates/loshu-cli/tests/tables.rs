//! What other programs read: b-files for the OEIS, and CSV for spreadsheets.

mod harness;

use harness::{Folder, run};

fn terms(arguments: &str) -> String {
    let done = run(&format!("count {arguments} --format bfile"));
    assert_eq!(done.status, 0, "{done:?}");
    done.out
}

/// The terms are those of OEIS A200720.
#[test]
fn a_b_file_is_numbered_by_the_names_by_its_offset_or_from_one() {
    let classes = |names: &str| terms(&format!("{names} --up-to reflections"));
    assert_eq!(classes("star:{5..7} star:8"), "5 0\n6 80\n7 72\n8 112\n");
    assert_eq!(classes("hexagram star:7"), "1 80\n2 72\n");
    assert_eq!(classes("star:6 star:8 --offset -1"), "-1 80\n0 112\n");
}

#[test]
fn a_name_with_two_numbers_says_that_its_term_is_not_known() {
    let folder = Folder::new();
    folder.run("count polygon:4x3 --shard 1/1 -o @shard.json");
    for command in ["count polygon:4x3", "merge @shard.json"] {
        let done = folder.run(&format!("{command} --format bfile"));
        assert!(done.out.starts_with("1 ") && done.err.contains("--offset"), "{done:?}");
        assert_eq!(folder.run(&format!("{command} --format bfile --offset 4")).err, "");
    }
}

/// The magic triangles with four cells a side have the sums 17, 19, 20, 21 and 23, in 2, 4, 6, 4 and 2 ways.
#[test]
fn a_gap_that_has_no_solution_is_filled() {
    let by_sum = "triangle:4 --by sum --up-to structure";
    assert_eq!(terms(by_sum), "17 2\n18 0\n19 4\n20 6\n21 4\n22 0\n23 2\n");
    assert_eq!(terms(&format!("{by_sum} --offset 0")), "0 2\n1 0\n2 4\n3 6\n4 4\n5 0\n6 2\n");
    assert_eq!(terms(&format!("{by_sum} --sum 17,20 --offset 1")), "1 2\n2 6\n");
}

#[test]
fn a_gap_that_was_not_counted_is_refused() {
    let folder = Folder::new();
    for series in ["star:5 star:7", "star:7 star:6", "triangle:4 --by sum --sum 17,20"] {
        folder.refuses(&format!("count {series} --format bfile"), &["goes up by one", "--offset"]);
    }
    folder.refuses("count triangle:3 --by 1000000*A --format bfile", &["limit of 100,000"]);

    folder.write("finite.toml", "values = '1..'\nrules = ['A + B = 3']");
    folder.write("endless.toml", "values = '1..'\nrules = ['A < B']");
    let done = folder.run("count @finite.toml @endless.toml @finite.toml --format bfile");
    assert!(done.status == 2 && done.out == "1 2\n# 2: infinite\n" && done.err.contains("is infinite"), "{done:?}");

    let stopped = run("count star:17 star:18 --time-limit 0.3 --format bfile");
    assert!(stopped.out.lines().count() == 2 && stopped.out.lines().all(|row| row.starts_with("# 1")));
}

#[test]
fn merged_shards_are_the_term_that_the_count_is() {
    let folder = Folder::new();
    for index in 1..=2 {
        folder.run(&format!("count star:7 --title Mine --up-to reflections --shard {index}/2 -o @{index}"));
    }
    assert_eq!(folder.run("merge @1 @2 --format bfile").out, "7 72\n");
    assert_eq!(folder.run("merge @1 @2 --format bfile --offset 3").out, "3 72\n");
    let unnumbered = run("merge samples/shard-1-of-2.json samples/shard-2-of-2.json --format bfile");
    assert!(unnumbered.out.starts_with("1 ") && unnumbered.err.contains("--offset"), "{unnumbered:?}");
}

#[test]
fn no_text_in_a_csv_runs_as_a_formula_whatever_the_separator() {
    for title in ["=1+1", "a;=1+1", "a; @x;-1;", "a;\"+1\"", " =1"] {
        for question in ["count pinwheel", "count pinwheel --by cells", "solve pinwheel triangle:3 --all"] {
            let done = run(&format!("{question} --title '{title}' --format csv"));
            let runs = |cell: &str| cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
            assert!(done.status == 0 && !done.out.split([';', ',', '\n']).any(runs), "{title}: {done:?}");
        }
    }
    assert!(run("count pinwheel --title 'a;b, \"c\"' --format csv").out.contains("\n\"a;b, \"\"c\"\"\",48,"));
}
