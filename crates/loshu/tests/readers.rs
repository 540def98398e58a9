//! Files as people really save them, arbitrary text, and the round trip through a puzzle file.

mod oracle;

use loshu::{Answer, Labelling, Notation, Puzzle, Reader, Result};
use proptest::prelude::*;
use serde_json::Value;

fn read(reader: &Reader, name: &str, bytes: &[u8]) -> Result<Puzzle> {
    reader.read(name, bytes)?.remove(0).build()
}

/// The puzzle without its title.
fn meaning(reader: &Reader, name: &str, bytes: &[u8]) -> Value {
    let mut keys: Value = serde_json::from_str(&read(reader, name, bytes).unwrap().to_json()).unwrap();
    keys.as_object_mut().unwrap().shift_remove("title");
    keys
}

#[test]
fn every_reader_ignores_how_a_file_was_saved() {
    let graph = |notation| Reader::default().notation(notation).labelling(Labelling::EdgeMagic);
    let samples = [
        (
            Reader::default(),
            "a.toml",
            "lines = [\"A B C\", \"C D E\"]\npicture = \"\"\"\nA B C\n    D\n    E\n\"\"\"\n",
            "# My puzzle",
        ),
        (Reader::default(), "a.json", "{\"lines\":\n[\"A B C\", \"C D E\"]}\n", ""),
        (Reader::default(), "a.txt", "A + B = 5\nB + C = 5\nA - C < 1\n", "My puzzle"),
        (Reader::default(), "a.csv", "8,,6\n,,\n,-9,\n", "My puzzle"),
        (Reader::default().margins(true), "a.txt", "_ _ 3\n_ _ 7\n4 6\n", "Puzzle 2"),
        (Reader::default().notation(Notation::Picture), "a.txt", "  o\no 5 o\n  o\n", "My puzzle"),
        (graph(Notation::Graph6), "a.g6", "Bw\n", "My graphs"),
        (graph(Notation::Edges), "a.txt", "0 1\n1 2\n", "My graph"),
    ];
    for (reader, name, text, title) in samples {
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let saved = [
            format!("\u{feff}{text}"),
            text.replace('\n', "\r\n"),
            format!("{title}\n\n{text}\n\n"),
            text.replace('\n', "  \n"),
            text.replace('-', "−"),
        ];
        for bytes in saved.map(String::into_bytes).into_iter().chain([utf16]) {
            assert_eq!(
                meaning(&reader, name, &bytes),
                meaning(&reader, name, text.as_bytes()),
                "{}",
                String::from_utf8_lossy(&bytes)
            );
        }
    }
}

#[test]
fn json_that_is_copied_from_a_chat_is_the_same_puzzle() {
    let reader = Reader::default();
    for text in ["{\"lines\": [\"A B C\", \"C D E\"]}", "[[2, 7, 6], [9, 5, 1], [4, 3, 8]]"] {
        let plain = meaning(&reader, "a.json", text.as_bytes());
        for name in ["a.json", "a.txt"] {
            for copied in [format!("\n```json\n{text}\n```\n"), text.replace(' ', "\u{a0}")] {
                assert_eq!(meaning(&reader, name, copied.as_bytes()), plain, "{name}: {copied}");
            }
        }
    }
    let slip = read(&reader, "a.json", b"```json\n{\"lines\":\n[\"A B\" \"C D\"]}\n```").unwrap_err();
    assert_eq!(slip.position().unwrap().0, 3, "{slip}");
}

#[test]
fn a_grid_is_the_same_however_it_is_framed() {
    let grids = [
        "0,5;;6\n;;\n;-9;\n",
        "0.5\t\t6\n\t\t\n\t-9\t\n",
        "Homework,,\n,,\n\"0.5\",,6\n,,\n,-9,\n",
        ",A,B,C\n1,0.5,,6\n2,,,\n3,,-9,\n",
        "| A | B | C |\n|---|---|---|\n| **0.5** | | 6 |\n| | | |\n| | -9 | |\n",
        "+-----+----+---+\n| 0.5 |    | 6 |\n+-----+----+---+\n|     |    |   |\n+-----+----+---+\n|     | -9 |   |\n+-----+----+---+\n",
        "[[0.5, ?, 6], [?, ?, ?], [?, -9, ?]]",
        "[[0.5, ?,\n  6], [?,\n  ?, ?],\n [?, -9, ?]]",
        &format!("{:#}", serde_json::json!([[0.5, null, 6], [null, null, null], [null, -9, null]])),
        "0.5 x 6; x x x; x -9 x",
    ];
    let reader = Reader::default();
    for grid in grids {
        assert_eq!(
            meaning(&reader, "a.txt", grid.as_bytes()),
            meaning(&reader, "a.txt", b"0.5 _ 6\n_ _ _\n_ -9 _"),
            "{grid}"
        );
    }
    assert_eq!(
        meaning(&reader, "a.txt", "½ _ _\n_ 1½ _\n_ _ _".as_bytes()),
        meaning(&reader, "a.txt", b"1/2 _ _\n_ 3/2 _\n_ _ _")
    );
    assert_eq!(
        meaning(&reader, "a.xlsx", include_bytes!("samples/square.xlsx")),
        meaning(&reader, "a.txt", b"0.5 _ 6\n_ _ _\n_ -9 _")
    );
}

#[test]
fn what_is_ambiguous_gets_a_message_that_names_the_cause() {
    let cases = [
        ("A + B = 5\nB + a = 5\nA + C = 5", "letter case"),
        ("A + B = 1,5", "comma"),
        ("#DIV/0!,,6\n,5,\n4,,2", "`#DIV/0!`"),
        ("2 ? ?\n? 5 ?\n? ? 8\n\n6 ? ?\n? 5 ?\n? ? 4", "second grid"),
        ("1,234\t_\n_\t_", "thousands"),
        ("8 l6 _\n_ 5 _\n_ _ _", "`l6`"),
        ("8 _ _\n_ 5\n_ _ _", "2 entries"),
        ("[[8, _,\n l6], [_, 5,\n _], [_, _, _]]", "`l6`"),
        ("A + B = 5\nuse small numbers", "not understood"),
    ];
    for (text, cause) in cases {
        let error = Puzzle::parse(text).unwrap_err();
        assert!(error.to_string().contains(cause) && error.position().is_some(), "{error}");
    }
}

fn survives_the_round_trip(puzzle: &Puzzle) {
    assert_eq!(Puzzle::parse(&puzzle.to_toml()).unwrap().to_json(), puzzle.to_json());
    assert_eq!(Puzzle::parse(&puzzle.to_json()).unwrap().to_toml(), puzzle.to_toml());
}

#[test]
fn every_built_in_figure_survives_the_round_trip() {
    loshu::FAMILIES.iter().for_each(|family| survives_the_round_trip(&Puzzle::builtin(family.example).unwrap()));
}

fn reads_or_refuses(text: &[u8]) {
    for &notation in Notation::ALL {
        let labelling = matches!(notation, Notation::Graph6 | Notation::Edges).then_some(Labelling::VertexMagic);
        match read(&Reader::default().notation(notation).labelling(labelling), "a", text) {
            Ok(puzzle) => survives_the_round_trip(&puzzle),
            Err(error) => assert!(!error.to_string().contains('\x1b')),
        }
    }
}

#[test]
fn what_fuzzing_found_is_read_or_refused() {
    for sample in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples")).unwrap() {
        reads_or_refuses(&std::fs::read(sample.unwrap().path()).unwrap());
    }
}

proptest! {
    #![proptest_config(oracle::seeded(1000))]

    #[test]
    fn arbitrary_text_is_read_or_refused(text in "([AaBCo0-9]|sum|\\.\\.|[ \n]|[ =+]|[-,;|_()<*/.½−\t\"\\[\\]\x1b]){0,30}") {
        reads_or_refuses(text.as_bytes());
        for key in ["lines", "rules", "values", "sum", "picture"] {
            reads_or_refuses(format!("{}\n{key} = '''{text}'''", if key == "lines" { "" } else { "lines = 'A B'" }).as_bytes());
        }
    }

    #[test]
    fn any_puzzle_survives_the_round_trip(figure in oracle::exotic()) {
        survives_the_round_trip(&figure.puzzle());
    }
}

#[test]
fn a_spreadsheets_exponents_are_exact() {
    let [saved, plain] =
        ["2E+00,70e-1,_\n_,0.5E1,_\n_,_,_", "2,7,_\n_,5,_\n_,_,_"].map(|grid| Puzzle::parse(grid).unwrap());
    assert_eq!(saved.to_toml(), plain.to_toml());
}

#[test]
fn too_many_equations_are_refused_before_they_are_parsed() {
    let error = Puzzle::parse(&"A+B+C+D=3\n".repeat(300_000)).unwrap_err();
    assert!(error.to_string().contains("limit of 1,000,000 terms"), "{error}");
}

#[test]
fn a_doubt_that_a_size_would_settle_carries_that_size() {
    let size = |text: &str| Puzzle::parse(text).unwrap_err().size_as_written();
    assert_eq!(size("2,7\n,5"), Some((2, 2)));
    assert_eq!(size("1 2\n2 3\n3 1"), Some((3, 2)));
    assert_eq!(size("2 7 _\n- - -\n_ 5 _\n_ _ _"), Some((4, 3)));
    assert_eq!(size("8 _ _\n_ 5\n_ _ _"), None);
}
