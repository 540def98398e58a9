//! Generated puzzles are unique, honestly graded and reproducible, and users' text stays text on a sheet.

use itertools::Itertools;
use loshu::{Answer, Book, Count, Difficulty, Engine, ErrorKind, Order, Puzzle, PuzzleBuilder};

#[test]
fn each_puzzle_has_one_solution_and_the_grade_that_hint_gives() {
    let graded = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard, Difficulty::Expert];
    for (figure, difficulty) in ["hexagram", "star:7", "square:4", "polygon:6x3"].into_iter().cartesian_product(graded)
    {
        let blank = Puzzle::builtin(figure).unwrap();
        let book = blank.search().generate(difficulty, 3, 5).unwrap();
        assert_eq!(book.exercises().len(), 3);
        for exercise in book.exercises() {
            let givens =
                blank.cells().iter().zip(&exercise.given).filter_map(|(cell, value)| Some((cell, value.as_ref()?)));
            let mut puzzle = PuzzleBuilder::builtin(figure).unwrap();
            // The others force their sum.
            if figure == "polygon:6x3" {
                puzzle = puzzle.sum(exercise.solution.sum.as_ref().unwrap());
            }
            let puzzle = givens.fold(puzzle, |puzzle, (cell, value)| puzzle.given(cell, value)).build().unwrap();
            // The generator proves uniqueness with `general`.
            let search = puzzle.search().engine(Engine::Batch);
            assert_eq!(search.count().unwrap(), Count::Exact(1u32.into()));
            assert_eq!(search.solve().unwrap().as_ref(), Some(&exercise.solution));
            assert_eq!(search.walk_through().unwrap().difficulty(), Some(difficulty), "{figure}");
        }
    }
}

#[test]
fn a_seed_gives_one_set_whatever_the_threads() {
    let puzzle = Puzzle::builtin("triangle:4").unwrap();
    let set = |seed, threads| {
        puzzle.search().threads(threads).generate(Difficulty::Medium, 12, seed).unwrap().exercises().to_vec()
    };
    assert_eq!(set(1, 1), set(1, 5));
    assert_ne!(set(1, 1), set(2, 1));
}

#[test]
fn no_two_puzzles_are_the_same_up_to_symmetry() {
    // Three cells on one line: every puzzle shows two of the values 1, 2 and 3.
    let puzzle = Puzzle::builder().line("A B C").build().unwrap();
    let error = puzzle.search().generate(Difficulty::Easy, 4, 1).unwrap_err();
    assert_eq!((error.kind(), error.help()), (ErrorKind::Unattainable, Some("try `number = 3`")));
}

#[test]
fn a_title_stays_text_in_every_drawing() {
    let puzzle = PuzzleBuilder::builtin("pinwheel").unwrap().title("</text><g> & \"q\" 'r' \u{1}").build().unwrap();
    let sheet = puzzle.search().generate(Difficulty::Easy, 2, 1).unwrap().sheet();
    assert!(sheet.to_svg().contains("&lt;/text&gt;&lt;g&gt; &amp;"));
    assert!(sheet.to_tikz().contains("$<$/text$>$$<$g$>$ \\& "));
    assert!(sheet.to_png().unwrap().starts_with(b"\x89PNG"));
    let pdf = String::from_utf8_lossy(&sheet.to_pdf().unwrap()).replace(' ', "");
    assert!(
        pdf.contains("/FontFile2") && pdf.contains("/Count2"),
        "the font is embedded, and the key has its own page"
    );
}

#[test]
fn a_pool_that_was_cut_off_stands_in_every_format() {
    let book = Puzzle::builtin("pyramid:3").unwrap().search().generate(Difficulty::Easy, 2, 1).unwrap();
    // The base 2 1 4 has the top 8, so 10 is the first bound with a solution and 20 the next.
    let csv = book.to_csv();
    let last_column = csv.lines().map(|row| row.rsplit(',').next().unwrap()).collect_vec();
    assert_eq!(last_column, ["values", "1..20", "1..20", "1..20", "1..20"]);
    assert_eq!(book.to_jsonl().matches(r#""values":"1..20""#).count(), 2);
    assert!(book.sheet().to_svg().contains("1 to 20"));
}

fn made(figure: &str, order: Order) -> Book {
    Puzzle::builtin(figure).unwrap().search().make(&order.seed(1)).unwrap()
}

#[test]
fn answers_differ_while_the_figure_has_others_and_sums_take_turns() {
    let answers = |book: &Book| book.exercises().iter().map(|own| own.solution.values.clone()).counts();
    let squares = made("square:3", Order::new(Difficulty::Easy).number(10));
    assert_eq!(answers(&squares).len(), 8, "there are 8 magic squares");
    // Each of the sums 9 to 12 has six solutions.
    let triangles = made("triangle:3", Order::graded("easy..medium").unwrap().number(12));
    let sums = triangles.exercises().iter().map(|own| own.solution.sum.clone()).counts();
    assert_eq!((answers(&triangles).len(), sums.into_values().collect_vec()), (12, vec![3; 4]));
}

#[test]
fn a_set_rises_through_its_grades() {
    let grades = |number| {
        let book = made("hexagram", Order::graded("easy..hard").unwrap().number(number));
        book.exercises().iter().map(|own| own.difficulty.name()).join(" ")
    };
    assert_eq!([None, Some(2), Some(5)].map(grades), ["easy medium hard", "easy hard", "easy easy medium medium hard"]);
}

#[test]
fn givens_are_as_many_and_as_symmetric_as_was_asked() {
    type Image = fn(usize, usize) -> (usize, usize);
    let images: [Image; 5] =
        [|r, c| (3 - r, 3 - c), |r, c| (3 - r, c), |r, c| (r, 3 - c), |r, c| (c, r), |r, c| (3 - c, 3 - r)];
    for exercise in made("square:4", Order::new(Difficulty::Medium).number(8).givens(6).symmetric(true)).exercises() {
        let places = exercise.given.iter().positions(Option::is_some).map(|cell| (cell / 4, cell % 4)).collect_vec();
        assert_eq!(places.len(), 6);
        assert!(images.iter().any(|image| places.iter().all(|&(r, c)| places.contains(&image(r, c)))), "{places:?}");
    }
    let error =
        Puzzle::builtin("hexagram").unwrap().search().make(&Order::new(Difficulty::Easy).givens(2)).unwrap_err();
    assert!(error.kind() == ErrorKind::Unattainable && error.help().unwrap().starts_with("try `givens = "), "{error}");
}

/// The ladder solves this Survo from its totals alone, but a search is slow to prove it. CP-SAT finds one solution too.
#[test]
fn a_puzzle_is_kept_though_its_proof_is_slow() {
    let survo = "figure = 'grid:5x5'\nlines = 'rows = 63 115 17 49 81, columns = 70 89 55 48 63'";
    let book = Puzzle::parse(survo).unwrap().search().make(&Order::new(Difficulty::Medium).givens(0).seed(1)).unwrap();
    assert!(book.exercises()[0].given.iter().all(Option::is_none));
}

#[test]
fn a_worked_key_ends_in_its_answer_and_names_only_what_is_drawn() {
    for figure in ["square:3", "square:4", "triangle:3", "polygon:4x3", "hexagram", "pyramid:4", "rings:5"] {
        let book = made(figure, Order::graded("easy..medium").unwrap().number(2).worked(true));
        let (svg, json): (_, serde_json::Value) = (book.sheet().to_svg(), book.to_json().parse().unwrap());
        for puzzle in json["puzzles"].as_array().unwrap() {
            let mut filled = puzzle["given"].as_object().unwrap().clone();
            filled.extend(
                puzzle["steps"].as_array().unwrap().iter().flat_map(|step| step["place"].as_object().unwrap().clone()),
            );
            let values = json["cells"].as_array().unwrap().iter().map(|cell| filled[cell.as_str().unwrap()].clone());
            assert_eq!(puzzle["solution"], values.collect::<serde_json::Value>(), "{figure}");
        }
        let texts = svg.lines().filter_map(|row| row.strip_suffix("</text>")?.rsplit('>').next()).collect_vec();
        let words = texts.iter().flat_map(|text| text.split(|c: char| !c.is_alphanumeric()));
        let is_name = |word: &&str| word.chars().all(|c| c.is_ascii_uppercase()) && word.len() == 1;
        assert!(words.filter(is_name).all(|name| texts.contains(&name)) && !svg.contains("r1c"), "{figure}");
        assert!(!figure.starts_with("square") || !texts.contains(&"I"), "{figure}");
    }
}

#[test]
fn a_grade_agrees_with_the_eight_magic_squares() {
    let is_magic = |v: &Vec<i64>| {
        let lines = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
        lines.iter().all(|line| line.iter().map(|&cell| v[cell]).sum::<i64>() == 15)
    };
    let squares = (1..=9).permutations(9).filter(is_magic).collect_vec();
    let fitting =
        |givens: &[(usize, i64)]| squares.iter().filter(|v| givens.iter().all(|&(cell, own)| v[cell] == own)).count();
    let name = |cell: usize| format!("r{}c{}", cell / 3 + 1, cell % 3 + 1);
    // The last entry fits few of the others.
    for givens in [(0, 2), (1, 7), (4, 5), (8, 8), (5, 1), (6, 6)].into_iter().powerset() {
        let puzzle = givens
            .iter()
            .fold(PuzzleBuilder::builtin("square:3").unwrap(), |own, &(cell, value)| own.given(&name(cell), value));
        let grade = puzzle.build().unwrap().search().grade().unwrap();
        let without = |at: usize| [&givens[..at], &givens[at + 1..]].concat();
        let needless = (0..givens.len()).filter(|&at| fitting(&givens) == 1 && fitting(&without(at)) == 1);
        assert_eq!(grade.solutions().len(), fitting(&givens).min(2), "{givens:?}");
        assert_eq!(grade.needless(), needless.map(|at| name(givens[at].0)).sorted().collect_vec(), "{givens:?}");
        assert_eq!(grade.difficulty().is_some(), fitting(&givens) == 1);
    }
}

#[test]
fn a_template_is_written_back_and_answers_no_other_question() {
    let template = PuzzleBuilder::builtin("grid:3x3").unwrap().lines("blocks 2x2 = 17 ? ? 25").build().unwrap();
    assert_eq!(Puzzle::parse(&template.to_toml()).unwrap().to_json(), template.to_json());
    let search = template.search();
    let errors = [
        search.count().err(),
        search.solve().err(),
        search.hint().err(),
        search.grade().err(),
        search.explain(None).err(),
    ];
    assert!(errors.iter().all(|error| error.as_ref().is_some_and(|own| own.message().contains("no total yet"))));
    for exercise in search.generate(Difficulty::Medium, 3, 1).unwrap().exercises() {
        let v = exercise.solution.values.iter().map(|value| value.to_i64().unwrap()).collect_vec();
        let totals = [0, 1, 3, 4].map(|at| v[at] + v[at + 1] + v[at + 3] + v[at + 4]);
        assert!(exercise.totals == totals.map(Into::into) && [totals[0], totals[3]] == [17, 25]);
    }
}

#[test]
fn hints_call_lines_and_cells_by_their_places() {
    for (figure, givens, told) in [
        (
            "square:3",
            "r1c1=2,r1c2=7",
            "The top row must make 15. Its 2 and 7 make 9, which leaves 6. So the top right corner is 6.",
        ),
        (
            "square:3",
            "r1c1=2,r3c3=8",
            "The diagonal from the top left must make 15. Its 2 and 8 make 10, which leaves 5. So the middle is 5.",
        ),
        (
            "hexagram",
            "A=8,C=2,H=7",
            "The line from the top to the bottom left must make 26. Its 8, 2 and 7 make 17, which leaves 9. So F is 9.",
        ),
    ] {
        let puzzle = PuzzleBuilder::builtin(figure).unwrap().givens(givens).unwrap().build().unwrap();
        let hint = puzzle.search().hint().unwrap().to_json();
        assert!(hint.contains(told), "{hint}");
    }
    let sides =
        Puzzle::builder().picture("  A\n B C\nD E F").lines("sides").sum(9).givens("A=1,D=2").unwrap().build().unwrap();
    let hint = sides.search().hint().unwrap().to_json();
    assert!(hint.contains("The left side must make 9") && hint.contains("the middle of the left side is 6"), "{hint}");
}
