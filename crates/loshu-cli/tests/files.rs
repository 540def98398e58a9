//! An answer never harms an input, a device or the file that it replaces.

#![cfg(unix)]

mod harness;

use std::os::unix::fs::PermissionsExt;

use harness::Folder;

const GRID: &str = "2,7,\n,5,\n,,\n";

#[test]
fn no_output_takes_the_place_of_an_input() {
    let folder = Folder::new();
    folder.write("a.csv", GRID);
    assert_eq!(
        folder.shell("mkdir inner && ln -s a.csv soft.csv && ln a.csv hard.csv && ln -s new dangling").status,
        0
    );
    for command in [
        "loshu solve a.csv -o a.csv",
        "loshu solve a.csv -o inner/../a.csv",
        "loshu count pinwheel a.csv -o soft.csv",
        "loshu generate soft.csv -o hard.csv",
        "loshu show a.csv --format toml -o \"$PWD/a.csv\"",
        "loshu hint a.csv --format json -o a.csv",
        "loshu explain - --format json -o a.csv < a.csv",
        "loshu check a.csv 2,7,6,9,5,1,4,3,8 >> a.csv",
        "loshu solve a.csv -o /dev/stdout >> hard.csv",
        "loshu count a.csv --checkpoint soft.csv",
        "loshu count pinwheel --checkpoint new -o dangling",
        "loshu merge a.csv -o hard.csv",
    ] {
        let done = folder.shell(command);
        assert!(done.status == 2 && done.err.contains("would take the place of"), "{command}: {done:?}");
        assert_eq!(folder.read("a.csv"), GRID, "{command}");
    }
}

#[test]
fn devices_pipes_and_descriptors_are_written_to() {
    for command in [
        "loshu solve pinwheel -o /dev/stdout >> log",
        "loshu solve pinwheel -o /dev/stderr 2>> log",
        "loshu solve pinwheel -o /dev/fd/3 3>> log",
        "ln -s /dev/fd/3 link && loshu solve pinwheel -o link 3>> log",
        "loshu solve pinwheel -o log >> log",
        "mkfifo pipe && { cat pipe >> log & loshu solve pinwheel -o pipe; wait; } && test -p pipe",
    ] {
        let folder = Folder::new();
        folder.write("log", "before\n");
        assert_eq!(folder.shell(command).status, 0, "{command}");
        assert!(folder.read("log").starts_with("before\nPinwheel"), "{command}");
    }
}

#[test]
fn a_replaced_file_keeps_its_mode_and_its_links() {
    let folder = Folder::new();
    let done =
        folder.shell("touch own && chmod 600 own && ln -s own link && loshu solve pinwheel -o link && test -L link");
    assert!(done.status == 0 && folder.read("own").starts_with("Pinwheel"), "{done:?}");
    assert_eq!(folder.path("own").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_link_to_nothing_is_followed_and_a_path_that_leads_nowhere_is_refused() {
    let folder = Folder::new();
    folder.write("kept", "mine");
    folder.shell("mkdir -p a/b && ln -s a/b short && ln -s ../new a/b/link && ln -s circle circle");
    assert_eq!(folder.run("solve pinwheel -o @short/link").status, 0);
    assert!(folder.read("a/new").starts_with("Pinwheel") && folder.path("a/b/link").is_symlink());
    for path in ["circle", "missing/new", "missing/../kept"] {
        folder.refuses(&format!("solve pinwheel -o @{path}"), &[path]);
    }
    assert_eq!(folder.read("kept"), "mine");
}

#[test]
fn a_read_only_file_is_refused() {
    let folder = Folder::new();
    folder.write("kept", "mine");
    let done = folder.shell("chmod 444 kept && loshu solve pinwheel -o kept");
    assert!(done.status == 2 && done.err.contains("read-only") && folder.read("kept") == "mine", "{done:?}");
}

#[test]
fn an_answer_that_is_cut_short_goes_beside_the_file() {
    for (command, file, part) in [
        ("loshu solve square:5 --all --time-limit 0.3", "a.csv", "r1c1,"),
        ("loshu solve square:5 --all --time-limit 0.3", "a.json", "\"complete\":false"),
        ("loshu solve circle:20x3 --totals 1.. --minimize 'max(totals)' --time-limit 0.3", "a.txt", "Incomplete"),
        ("loshu count star:17 --time-limit 0.3", "a.csv", ",false"),
        ("loshu count star:12 --checkpoint saved --time-limit 0", "a.txt", "Incomplete"),
        ("loshu count star:12 --checkpoint saved --shard 1/1 --time-limit 0", "a.json", "\"complete\":false"),
        ("yes Dhc | loshu sweep --labelling graceful --time-limit 0.3", "a.csv", "graph,verdict"),
    ] {
        let folder = Folder::new();
        folder.write(file, "mine");
        folder.write("saved", include_str!("corpus/samples/unfinished-3.json"));
        let done = folder.shell(&format!("chmod 600 {file}; {command} -o {file}"));
        let beside = format!("{file}.partial");
        assert!(done.status == 3 && done.err.contains(&beside), "{command}: {done:?}");
        assert!(folder.read(file) == "mine" && folder.read(&beside).contains(part), "{command}");
        assert_eq!(folder.path(&beside).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn the_answers_before_a_bad_graph_replace_no_file_not_even_an_earlier_part() {
    for command in ["solve -", "count -", "sweep"] {
        let folder = Folder::new();
        folder.write("a.partial", "earlier");
        let done =
            folder.shell(&format!("printf 'Bw\\nD!\\n' | loshu {command} --from graph6 --labelling graceful -o a"));
        assert!(done.status == 2 && !folder.path("a").exists(), "{command}: {done:?}");
        assert!(folder.read("a.partial") == "earlier" && folder.read("a.partial2").contains("Bw"), "{command}");
    }
}

#[test]
fn a_plan_finds_its_files_beside_it_and_is_not_written_over() {
    let folder = Folder::new();
    folder.write("cross.txt", "A + C + E = B + C + D\n");
    folder.write(
        "plan.toml",
        "seed = 1\n[[section]]\npuzzle = 'cross.txt'\nvalues = '1..5'\nrepeats = false\ndifficulty = 'easy'\n",
    );
    let [plan, cross, book] =
        ["plan.toml", "cross.txt", "book.pdf"].map(|name| folder.path(name).display().to_string());
    assert_eq!(harness::run(&format!("book '{plan}' --output '{book}'")).status, 0);
    assert!(std::fs::read(book).unwrap().starts_with(b"%PDF"));
    for input in [&plan, &cross] {
        assert_eq!(harness::run(&format!("book '{plan}' --format pdf --output '{input}'")).status, 2);
    }
    std::fs::remove_file(cross).unwrap();
    assert!(harness::run(&format!("book '{plan}' --format json")).err.contains("plan.toml:3"));
}
