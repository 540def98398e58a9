//! Runs every example in the README and the docs. `TRYCMD=overwrite cargo test` brings their output up to date.

use std::path::Path;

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
