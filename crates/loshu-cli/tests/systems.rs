//! What differs from one operating system to the next: paths, replacing a file, and what shells do.

mod harness;

use harness::{Folder, command};

const GRID: &str = "2,7,\r\n,5,\r\n,,\r\n";
/// OEIS A200720, times the 22 turns and mirror images.
const STARS_OF_11: u64 = 53_528 * 22;

fn names(folder: &Folder) -> Vec<String> {
    let entries = folder.path("").read_dir().unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_path_may_have_spaces_and_any_script() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("洛書 3b")).unwrap();
    folder.write("洛書 3b/Übung 1.csv", GRID);
    let done = folder.run("solve @'洛書 3b/Übung 1.csv' -o @'洛書 3b/Lösung.CSV'");
    assert!(done.status == 0 && folder.read("洛書 3b/Lösung.CSV").contains("2,7,6,9,5,1,4,3,8"), "{done:?}");
}

#[test]
fn a_missing_file_is_not_taken_for_a_figure() {
    Folder::new().refuses("solve @missing.toml", &["cannot read", "missing.toml"]);
}

#[test]
fn a_file_is_replaced_only_by_a_whole_answer_and_never_if_it_is_the_input() {
    let folder = Folder::new();
    folder.write("a.csv", GRID);
    folder.write("b.csv", "mine");
    folder.refuses("solve @a.csv -o @./a.csv", &["would take the place of"]);
    assert_eq!(folder.run("solve square:5 --all --time-limit 0.3 -o @b.csv").status, 3);
    assert_eq!(folder.read("b.csv"), "mine");
    assert_eq!(folder.run("solve @a.csv -o @b.csv").status, 0);
    assert!(folder.read("b.csv").contains("2,7,6,9,5,1,4,3,8") && folder.read("a.csv") == GRID);
    assert_eq!(names(&folder), ["a.csv", "b.csv", "b.csv.partial"]);
}

#[test]
fn the_device_that_discards_takes_an_answer() {
    let device = if cfg!(windows) { "NUL" } else { "/dev/null" };
    let done = harness::run(&format!("count hexagram -o {device}"));
    assert!(done.status == 0 && done.out.is_empty(), "{done:?}");
}

#[test]
fn a_kill_leaves_no_draft() {
    let folder = Folder::new();
    // The checkpoint is written after the output is opened.
    let mut child = command(&folder.spelled("count star:17 --checkpoint @saved -o @answer")).spawn().unwrap();
    folder.await_file("saved");
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(names(&folder), ["saved"]);
}

/// `>` in Windows PowerShell writes UTF-16, and no shell there expands a wildcard.
#[test]
fn shards_merge_as_powershell_stores_them() {
    let folder = Folder::new();
    for shard in [1, 2] {
        let text = format!("\u{feff}{}", harness::run(&format!("count star:11 --shard {shard}/2")).out);
        let bytes: Vec<u8> = text.replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
        std::fs::write(folder.path(&format!("{shard}.json")), bytes).unwrap();
    }
    folder.write(".hidden.json", "no shard");
    assert_eq!(folder.run("merge @*.json --format json").json()["counts"]["none"], STARS_OF_11);
    folder.refuses("merge @*.txt", &["cannot read", "*.txt"]);
}

#[test]
fn brackets_beside_a_wildcard_are_part_of_the_name() {
    let folder = Folder::new();
    for (class, grid) in [("class [3b]", GRID), ("class 3", "4,9,\n,5,\n,,\n")] {
        std::fs::create_dir(folder.path(class)).unwrap();
        folder.write(&format!("{class}/a.csv"), grid);
    }
    let done = folder.run("solve @'class [3b]/*.csv' --format csv");
    assert!(done.status == 0 && done.out.contains("2,7,6,9,5,1,4,3,8"), "{done:?}");
}
