//! A puzzle in words means what its puzzle file means, and what loshu prints reads back.

use itertools::Itertools;
use loshu::{Answer, Difficulty, FAMILIES, Format, Labelling, Puzzle, PuzzleBuilder, Reader, Style};

const EMPTY: &str = "_ _ _\n_ _ _\n_ _ _\n";

fn read(text: &str) -> Puzzle {
    Puzzle::parse(text).unwrap_or_else(|error| panic!("{text}\n{error}"))
}

fn count(puzzle: &Puzzle) -> String {
    puzzle.search().count().unwrap().to_string()
}

fn solved(puzzle: &Puzzle) -> Option<String> {
    let mut text = String::new();
    let outcome = puzzle.search().limit(1).write(Format::Text, Style::default(), |piece| {
        text += piece;
        true
    });
    (outcome.unwrap().listed() > 0).then_some(text)
}

/// The puzzle file but for the title and the layout, with the lines in any order.
fn meaning(puzzle: &Puzzle) -> serde_json::Value {
    let mut keys: serde_json::Value = serde_json::from_str(&puzzle.to_json()).unwrap();
    keys.as_object_mut().unwrap().retain(|key, _| !["title", "picture", "positions"].contains(&&**key));
    if let Some(lines) = keys.get_mut("lines").and_then(|lines| lines.as_array_mut()) {
        let sorted = lines.iter().map(|line| line.as_str().unwrap().split(' ').sorted().join(" ")).sorted();
        *lines = sorted.map(Into::into).collect();
    }
    keys
}

#[test]
fn words_alone_mean_what_their_puzzle_file_means() {
    let cases = [
        ("Put 1 to 9 in the circles so that each side adds up to 17.", "figure = 'triangle:4'\nsum = 17"),
        (
            "Hi all! My son has a pentagon with 3 spots on each side. He must use one through ten, no number twice, and every \
             side has to make fourteen. I have tried for hours but got only 4 sides. Thanks, Ann",
            "figure = 'polygon:5x3'\nsum = 14\nrepeats = false",
        ),
        ("Write 1-14 on a seven-pointed star so that all lines have equal sums.", "figure = 'star:7'"),
        (
            "Make a \\(3\\) by $3$ magic square from the odd numbers up to 17.",
            "figure = 'square:3'\nvalues = 'odd 1..17'",
        ),
        (
            "Use 2, 4, ..., 18 so that it is the same total across and down.",
            "figure = 'square:3:semi'\nvalues = '2..18 step 2'",
        ),
        (
            "Use 1 to 4, four of each, in a 4x4 grid. Every 2×2 block totals 10.",
            "figure = 'grid:4x4'\nvalues = '1..4 x4'\nlines = 'blocks 2x2'\nsum = 10",
        ),
        (
            "Put 1 to 15 in a sequence where any two consecutive numbers add up to a square.",
            "figure = 'row:15'\ntotals = 'squares'",
        ),
        (
            "Take a 3x3 magic square. If the top middle and the bottom left are 1 and 4, what is the top right?",
            "figure = 'square:3'\ngiven = { r1c2 = 1, r3c1 = 4 }",
        ),
        ("Put 1 to 8 round a circle so that neighbours add up to a prime.", "figure = 'circle:8'\ntotals = 'primes'"),
        (
            "Put 1 to 7 on a wheel so that the spokes have the same sum. Put 4 in the centre.",
            "figure = 'wheel:3'\ngiven = { D = 4 }",
        ),
        (
            "Place the first nine primes in a triangle so that the sides have different sums.",
            "figure = 'triangle:4'\nvalues = 'primes to 23'\nsum = 'distinct'",
        ),
        (
            "Use 1 to 6. Row totals: 6, 15. Column totals: 5, 7, 9.",
            "figure = 'grid:2x3'\nlines = 'rows = 6 15, columns = 5 7 9'",
        ),
        (
            "In a 3x3 magic square the top left is 8 and the bottom row is 4, blank, 2.",
            "figure = 'square:3'\ngiven = { r1c1 = 8, r3c1 = 4, r3c3 = 2 }",
        ),
        (
            "Complete the number pyramid. Its base is 4, -1, 6. What is the top number?\n(A) 7 (B) 8 (C) 9",
            "figure = 'pyramid:3'\nvalues = 'any'\nrepeats = true\ngiven = { D = 4, E = -1, F = 6 }",
        ),
        (
            "Use 1 to 6 in a pyramid where each brick is the difference of the two below it.",
            "figure = 'pyramid:3:difference'\noperation = 'difference'",
        ),
    ];
    for (words, file) in cases {
        assert_eq!(meaning(&read(words)), meaning(&read(file)), "{words}");
    }
    let signed = read("Put 1 to 6 on a triangle so that each side adds up to 9.\n\nThank you");
    assert_eq!(signed.title(), Some("Magic triangle with 3 cells a side"));
    // The middle is odd, and the other four pair off: 3 × 2 × 4. A cube has 3 labellings up to its 48 symmetries.
    assert_eq!(count(&read("Put 1 to 5 in a cross so that both lines have the same total.")), "24");
    assert_eq!(count(&read("Put 1 to 8 on the corners of a cube so that each face has the same sum.")), "144");
}

#[test]
fn a_question_for_the_best_sum_is_its_aim() {
    // The corners of a triangle of 1..6 are then 4, 5 and 6, or 1, 2 and 3.
    for (end, sum) in [("greatest", 12), ("smallest", 9)] {
        let puzzle =
            read(&format!("Put 1 to 6 on a triangle so that each side has the same sum. What is the {end} sum?"));
        assert_eq!(puzzle.search().with_worded_aim().solve().unwrap().unwrap().sum, Some(sum.into()));
    }
}

#[test]
fn words_that_may_ask_for_more_stop() {
    let triangle = "Put 1 to 9 on a triangle so that each side adds up to 20.";
    for more in [
        "The corners must be even.",
        "Do not use 5.",
        "The first number is 3.",
        "What if we use 19?",
        "No two numbers may touch.",
        "Some numbers are already placed.",
        "There are five circles on each side.",
        "This is not a triangle.",
        "Each number is the sum of the numbers in the squares.",
        "Use each number once in each row.",
        "Please keep them small.",
        "Use Fibonacci numbers.",
        "Two sides add up to 20.",
        "I cannot use 5.",
        "We are not allowed to use 7.",
        "I'm not using even numbers.",
        "Use only even.",
        "Square each number.",
        "Use the numbers again and again.",
        "Zero is allowed.",
    ] {
        assert!(Puzzle::parse(&format!("{triangle} {more}")).is_err(), "{more}");
    }
    for more in [
        "in which all the numbers are odd",
        "whose rows, columns and diagonals do not make the same total",
        "where the sum of all numbers is 45",
        "where the four corners add up to 24",
        "where each block adds up to 20",
        "where each line and the four corners add up to 20",
        "where each line adds up to 20 or over",
        "where the number above the centre is 9",
        "where the top left is 8 or the top right is 6",
        "with even numbers at the corners",
        "with 3-digit numbers",
        "where the mean of each row, column and diagonal is 7",
        "where the rows and columns add up to 15 and the diagonals are different",
        "where horizontally adjacent cells add up to a prime",
        "where each line has the same sum and the same sum of squares",
    ] {
        assert!(Puzzle::parse(&format!("Make a 3x3 magic square {more}.")).is_err(), "{more}");
    }
    assert!(Puzzle::parse("Put 1 to 8 on the corners of a cube so that each edge adds up to a prime.").is_err());
    let several = Puzzle::parse("Put 1 to 12 in the circles so that each side has the same sum.").unwrap_err();
    assert!(several.message().contains("several figures"), "{several}");
    assert!(Puzzle::parse("Complete the magic square.").unwrap_err().message().contains("no figure"));
}

#[test]
fn a_grid_is_found_in_markup() {
    let plain = meaning(&read("2 7 _\n_ 5 _\n_ _ 8"));
    for text in [
        "$$\\begin{array}{|c|c|c|}\\hline 2 & 7 & \\square \\\\ & \\textbf{5} & \\\\ ? & ? & \\frac{16}{2}\\\\\\hline\\end{array}$$",
        "a = np.array([[2, 7, None],  # top\n  [None, 5, None],\n  [None, None, 8]])",
        "0 marks a blank.\nint a[3][3] = {{2, 7, 0}, {0, 5, 0}, {0, 0, 8}};",
        "Complete the magic square: 2 7 ? ? 5 ? ? ? 8",
        "2,7,,,5,,,,8",
        "2 7 ( )\n( ) 5 ( )\n( ) ( ) 8",
    ] {
        assert_eq!(meaning(&read(text)), plain, "{text}");
    }
    let json = loshu::Reader::default().read_one("a.json", b"[[2,7,null],[null,5,null],[null,null,8]]");
    assert_eq!(meaning(&json.unwrap().build().unwrap()), plain);
    let totals = meaning(&read("grid = '''\n_ _\n_ _\n'''\nlines = 'rows = 3 7, columns = 4 6'"));
    for text in [
        "row totals\n    3         _  _\n    7         _  _\ncolumn totals 4  6",
        "      row totals\n_  _      3\n_  _      7\nColumn sums: 4, 6",
        "_ _\n_ _\nRow totals: 3 7\nColumn totals: 4 6",
        ",Red,Blue,Total\nAnn,,,3\nBob,,,7\nTotal,4,6,10",
    ] {
        assert_eq!(meaning(&read(text)), totals, "{text}");
    }
}

#[test]
fn a_picture_is_found_without_being_named() {
    for (text, figure) in [
        ("   _\n  _ _\n _   _\n_ _ _ _", "triangle:4"),
        ("O\nO O\nO O\nO O O O", "triangle:4"),
        ("( ) ( ) ( )\n( ) ( )\n( ) ( ) ( )", "polygon:4x3"),
        ("Each side has the same total.\n_\n_ _\n_ _ _", "triangle:3"),
        ("   o\no o o o\n o   o\no o o o\n   o", "hexagram"),
        (
            "        +---+\n        |   |\n+---+---+---+\n|   |   |   |\n+---+---+---+---+\n    |   |   |   |\n    +---+---+---+\n    |   |\n    +---+",
            "pinwheel",
        ),
    ] {
        assert_eq!(meaning(&read(text)), meaning(&Puzzle::builtin(figure).unwrap()), "{text}");
    }
    for slip in [
        "2 7 _\n_ 5\n_ _ _",
        "2 7 _\n_   5\n_ _ 8",
        "_\n_ _\n_ _\n1 2 3 4 5",
        "16 3 ? 13\n5      8\n9      12\n4 15 14 1",
    ] {
        assert!(Puzzle::parse(slip).is_err(), "{slip}");
    }
}

#[test]
fn the_pool_is_the_one_that_a_person_means() {
    let pool = |text: &str| {
        let puzzle = read(text);
        assert!(puzzle.notes().join(" ").contains("`values` names others"), "{text}");
        (meaning(&puzzle)["values"].as_str().unwrap().to_owned(), meaning(&puzzle)["repeats"] == true)
    };
    // 16 numbers from 5 add up to 4 × 50.
    assert_eq!(pool("Make a 4x4 magic square with sum 50"), ("5..20".into(), false));
    // 1..6 gives the sums 9 to 12, and each step up adds 3.
    assert_eq!(pool("Each side totals 20.\n_\n_ _\n_ _ _"), ("4..9".into(), false));
    // With 2..10 the corners would be odd.
    assert_eq!(pool("Each line totals 18.\n8 _ _\n_ _ _\n_ _ _"), ("1..".into(), false));
    assert_eq!(pool(&format!("Each line totals 16.\n{EMPTY}")), ("any".into(), true));
    assert_eq!(pool("12 _ 12\n_ 10 _\n_ _ _"), ("any".into(), true));
}

/// Puzzles of every built-in family that are quick to count, and some with all that a heading can say.
fn printed_puzzles() -> Vec<Puzzle> {
    let small = |example: &str| match example {
        "square:4" => "figure = 'square:4:pandiagonal'".to_owned(),
        "rectangle:3x5" => "figure = 'rectangle:2x4'".to_owned(),
        "circle:8" => "figure = 'circle:8'\ntotals = 'primes'".to_owned(),
        "row:15" => "figure = 'row:15'\ntotals = 'squares'".to_owned(),
        "pyramid:4" | "arithmagon:3" => format!("figure = '{example}'\nvalues = '1..24'"),
        _ => format!("figure = '{example}'"),
    };
    let others = [
        "figure = 'star:7/3'",
        "figure = 'pyramid:3:difference'",
        "figure = 'arithmagon:3'\noperation = 'product'\nvalues = '1..12'",
        "figure = 'square:3'\noperation = 'product'\nvalues = 'divisors of 36'",
        "figure = 'square:3'\nvalues = '-2..2 step 1/2'\nrules = ['r1c1 < r3c3']\nlet = { x = 'r1c1 + r1c2' }",
        "figure = 'square:3'\nsum = '1..14'",
        "figure = 'triangle:3'\nsum = 'distinct'\ngiven = { A = 1, B = '2..3' }",
        "figure = 'triangle:3'\nvalues = 'primes to 100'\nsum = 41",
        "figure = 'circle:5'\nsum = 'consecutive'\ntitle = 'Mine: no. 2'",
        "figure = 'grid:4x4'\nvalues = '1..4'\nrepeats = true\ndistinct = 'rows, columns, boxes 2x2'",
        "figure = 'grid:2x2'\nlines = 'rows = 2 12'\noperation = 'product'",
        "lines = ['x y', 'u v']\nvalues = '1..8'\npowers = 2",
        "lines = ['A B C', 'D E F']\nvalues = '1..7'\npowers = [1, 2]",
        "picture = '''\n  N\nW M E\n  S\n'''\nlines = ['N M S', 'W M E']\nrules = ['N < W']",
        "title = 'Lines: two'\npicture = '''\nα\nβ\nγ δ ε\n'''\nlines = ['α β γ', 'γ δ ε']",
        "2 7 _\n_ _ _\n_ _ _",
        "_\n_ _\n3 4 5",
        "TWO + TWO = FOUR",
    ];
    FAMILIES
        .iter()
        .map(|family| small(family.example))
        .chain(others.map(str::to_owned))
        .map(|file| read(&file))
        .collect()
}

#[test]
fn what_is_shown_and_solved_reads_back() {
    for puzzle in printed_puzzles() {
        let shown = puzzle.to_text(Style::default());
        assert_eq!(count(&read(&shown)), count(&puzzle), "{shown}");
        let Some(text) = solved(&puzzle) else { continue };
        let again = read(&text);
        assert_eq!(count(&again), "1", "{text}");
        let values = |own: &Puzzle| own.search().solve().unwrap().unwrap().values;
        assert_eq!(values(&again), values(&puzzle), "{text}");
        // Without its givens it has the same lines, rules and pool.
        let bare = |own: &Puzzle| {
            let mut keys: serde_json::Value = serde_json::from_str(&own.to_json()).unwrap();
            keys.as_object_mut().unwrap().retain(|key, _| key != "given");
            count(&read(&keys.to_string()))
        };
        assert!(
            puzzle.to_json().contains("\"any\"")
                || puzzle.to_json().contains("\"none\"")
                || bare(&again) == bare(&puzzle),
            "{text}"
        );
    }
}

#[test]
fn rules_that_speak_of_a_graph_read_back_without_it() {
    for (graph, labelling, keys) in [
        ("cycle:5", Labelling::Harmonious, ""),
        ("path:4", Labelling::Prime, ""),
        ("cycle:4", Labelling::Cordial, ""),
        ("cycle:5", Labelling::SuperEdgeMagic, ""),
        ("path:4", Labelling::Vertices, "let = { x = 'max(beside(v1))' }\nrules = ['x < m']"),
        // Without the graph, `neighbours` would be the cells that stand side by side on a line.
        ("wheel:4", Labelling::VertexMagic, "rules = ['all(a + b > 5 for a, b in neighbours)']"),
    ] {
        let file = format!("figure = '{graph}'\n{keys}");
        let puzzle = Reader::default().labelling(labelling).read_one("graph.toml", file.as_bytes()).unwrap();
        let puzzle = puzzle.build().unwrap();
        let shown = puzzle.to_text(Style::default());
        assert_eq!(count(&read(&shown)), count(&puzzle), "{shown}");
        let text = solved(&puzzle).unwrap();
        assert_eq!(count(&read(&text)), "1", "{text}");
        assert_eq!(meaning(&read(&text))["rules"], meaning(&puzzle)["rules"], "{text}");
    }
}

#[test]
fn a_new_puzzle_reads_back_with_its_heading_or_with_its_rule_alone() {
    for figure in ["square:3", "triangle:4", "hexagram", "polygon:5x3"] {
        let puzzle = PuzzleBuilder::builtin(figure).unwrap().build().unwrap();
        let book = puzzle.search().generate(Difficulty::Easy, None, 1).unwrap();
        let text = book.to_text(Style::default());
        let key: serde_json::Value = serde_json::from_str(book.to_jsonl().lines().next().unwrap()).unwrap();
        let sheet = &text[text.find("Fill in").unwrap()..text.find("1. easy").unwrap()];
        for text in [&text, sheet] {
            let again = read(text);
            assert_eq!(count(&again), "1", "{text}");
            let values = again.search().solve().unwrap().unwrap().values.iter().join(",");
            assert_eq!(format!("[{values}]"), key["solution"].to_string(), "{text}");
        }
    }
}

#[test]
fn words_that_are_added_to_a_printed_puzzle_are_used_or_stop() {
    let shown = Puzzle::builtin("triangle:3").unwrap().to_text(Style::default());
    assert_eq!(count(&read(&format!("{shown}Each line adds up to 9."))), "6");
    for text in [format!("{shown}Keep the corners even."), shown.replacen('\n', " Keep the corners even.\n", 1)] {
        assert!(Puzzle::parse(&text).unwrap_err().message().contains("not understood"), "{text}");
    }
}
