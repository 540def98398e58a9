//! The built-in figures mean what their names say, and are drawn and worded as what they are.

use itertools::Itertools;
use loshu::{Answer, Count, FAMILIES, Puzzle, PuzzleBuilder, Style, Symmetry};

fn figure(name: &str) -> PuzzleBuilder {
    PuzzleBuilder::builtin(name).unwrap()
}

fn count_up_to(puzzle: PuzzleBuilder, symmetry: Symmetry) -> usize {
    match puzzle.build().unwrap().search().up_to(symmetry).count().unwrap() {
        Count::Exact(count) => count.to_string().parse().unwrap(),
        other => panic!("the count is {other}"),
    }
}

fn count(puzzle: PuzzleBuilder) -> usize {
    count_up_to(puzzle, Symmetry::None)
}

/// In how many ways `cells` different values of 1..=`most` pass the test.
fn brute_force(most: i32, cells: usize, passes: impl Fn(&[i32]) -> bool) -> usize {
    (1..=most).permutations(cells).filter(|values| passes(values)).count()
}

/// Whether the numbers, in reading order, solve the figure.
fn solves(name: &str, numbers: &str) -> bool {
    let cells = Puzzle::builtin(name).unwrap().cells().to_vec();
    let givens = cells.iter().zip_eq(numbers.split_whitespace());
    count(givens.fold(figure(name), |puzzle, (cell, value)| puzzle.given(cell, value))) == 1
}

fn text(puzzle: &Puzzle) -> String {
    puzzle.to_text(Style::new(200, false))
}

/// The SVG without its text, which leaves the shapes.
fn shapes(puzzle: &Puzzle) -> Vec<String> {
    let svg = puzzle.sheet(&[]).to_svg();
    let is_shape = |row: &&str| ["<circle", "<rect x", "<path"].iter().any(|tag| row.starts_with(tag));
    svg.lines().filter(is_shape).map(str::to_owned).collect()
}

/// The words on a sheet, as one row.
fn words(puzzle: &Puzzle) -> String {
    let svg = puzzle.sheet(&[]).to_svg();
    svg.lines().filter_map(|row| row.strip_suffix("</text>")?.rsplit('>').next()).join(" ")
}

#[test]
fn circles_rings_and_rectangles_agree_with_brute_force() {
    let runs_fit = |v: &[i32]| (0..7).all(|i| (10..=14).contains(&(v[i] + v[(i + 1) % 7] + v[(i + 2) % 7])));
    assert_eq!(count(figure("circle:7x3").totals("10..14")), brute_force(7, 7, runs_fit));

    let rings_agree = |v: &[i32]| [v[0] + v[1], v[1] + v[2] + v[3], v[3] + v[4] + v[5], v[5] + v[6]].iter().all_equal();
    assert_eq!(count(figure("rings:4").values("1..8")), brute_force(8, 7, rings_agree));

    let is_magic = |v: &[i32]| {
        v[..4].iter().sum::<i32>() == v[4..].iter().sum::<i32>() && (0..4).map(|i| v[i] + v[i + 4]).all_equal()
    };
    assert_eq!(count(figure("rectangle:2x4")), brute_force(8, 8, is_magic));
    assert_eq!(count(figure("rectangle:4x2")), brute_force(8, 8, is_magic));
}

#[test]
fn pyramids_agree_with_brute_force() {
    const MOST: i32 = 60;
    type Combine = fn(i32, i32) -> i32;
    let kinds: [(&str, Combine); 3] =
        [("sum", |a, b| a + b), ("product", |a, b| a * b), ("difference", |a, b| (a - b).abs())];
    for (kind, combine) in kinds {
        let fits = |base: &[i32]| {
            let (left, right) = (combine(base[0], base[1]), combine(base[1], base[2]));
            let all = [base[0], base[1], base[2], left, right, combine(left, right)];
            all.iter().all_unique() && all.iter().all(|value| (1..=MOST).contains(value))
        };
        let pyramid = figure(&format!("pyramid:3:{kind}")).values(&format!("1..{MOST}"));
        assert_eq!(count(pyramid), brute_force(MOST, 3, fits), "{kind}");
    }
}

#[test]
fn published_counts_hold_up_to_reflection() {
    // OEIS A051252, A051235 and A081262.
    assert_eq!(count_up_to(figure("circle:10").totals("primes"), Symmetry::Reflections), 48);
    assert_eq!(count_up_to(figure("square:4:most-perfect"), Symmetry::Reflections), 48);
    assert_eq!(count_up_to(figure("square:4:associative"), Symmetry::Reflections), 48);
    for name in ["square:5:ultramagic", "square:5:associative:pandiagonal", "square:5:pandiagonal:associative"] {
        assert_eq!(count_up_to(figure(name), Symmetry::Reflections), 16, "{name}");
    }
}

#[test]
fn a_kind_means_the_same_on_another_pool() {
    assert_eq!(count(figure("square:4:most-perfect").values("-15..15 step 2")), 8 * 48);
    let around = |centre: &str, pool: &str| {
        let inner = ["r2c2", "r2c3", "r2c4", "r3c2"].into_iter().zip(centre.split(' '));
        count(inner.fold(figure("square:5:bordered").values(pool), |puzzle, (cell, value)| puzzle.given(cell, value)))
    };
    // A border of order 5 has 10 forms, each with 8 positions and 3! × 3! orders of its sides.
    assert_eq!(around("10 15 14 17", "1..25"), 10 * 8 * 36);
    assert_eq!(around("-3 2 1 4", "-12..12"), 10 * 8 * 36);
    assert_eq!(around("7 17 15 21", "1..25"), 0, "the inner square is magic, but not on the middle values");
}

#[test]
fn famous_squares_are_of_their_own_kind_only() {
    let franklin = "52 61 4 13 20 29 36 45  14 3 62 51 46 35 30 19  53 60 5 12 21 28 37 44  11 6 59 54 43 38 27 22 \
                    55 58 7 10 23 26 39 42  9 8 57 56 41 40 25 24  50 63 2 15 18 31 34 47  16 1 64 49 48 33 32 17";
    let pfeffermann = "56 34 8 57 18 47 9 31  33 20 54 48 7 29 59 10  26 43 13 23 64 38 4 49  19 5 35 30 53 12 46 60 \
                       15 25 63 2 41 24 50 40  6 55 17 11 36 58 32 45  61 16 42 52 27 1 39 22  44 62 28 37 14 51 21 3";
    assert!(solves("square:8:franklin", franklin) && solves("square:8:bimagic", pfeffermann));
    assert!(!solves("square:8:franklin", pfeffermann) && !solves("square:8:semi:bimagic", franklin));
    assert!(!solves("square:8", franklin), "its straight diagonals are not magic");
}

#[test]
fn a_figure_that_makes_no_sense_is_refused_with_the_reason() {
    for (name, reason) in [
        ("square:6:most-perfect", "multiple of 4"),
        ("square:6:franklin", "multiple of 4"),
        ("square:4:bordered", "too small"),
        ("square:5:pandiagonal:semi", "cannot be both"),
        ("square:5:perfect", "no kind of square"),
        ("square:200:bordered", "terms"),
        ("circle:2", "too small"),
        ("circle:5x5", "too small"),
        ("circle:40000x300", "terms"),
        ("rings:1", "too small"),
        ("rings:40000", "cells"),
        ("pyramid:1", "too small"),
        ("pyramid:283", "cells"),
        ("pyramid:4:quotient", "no kind of pyramid"),
        ("rectangle:3", "not of the form"),
        ("rectangle:1x5", "too small"),
        ("rectangle:40000x40000", "cells"),
    ] {
        let error = Puzzle::builtin(name).unwrap_err();
        assert!(error.message().contains(reason), "{name}: {}", error.message());
    }
}

#[test]
fn a_near_name_is_suggested_with_its_own_number() {
    for (name, meant) in [
        ("square3", "square:3"),
        ("star-6", "star:6"),
        ("3x3", "square:3"),
        ("3x5", "rectangle:3x5"),
        ("square:3x5", "rectangle:3x5"),
        ("pyramid 6", "pyramid:6"),
        ("sqare:5", "square:5"),
        ("Magic square 8 most-perfect", "square:8:most-perfect"),
        ("rings4", "rings:4"),
        ("ring4", "ring:4"),
        ("star3", "star:7"),
        ("star6<b>", "star:7"),
        ("hexagrm", "hexagram"),
    ] {
        assert_eq!(Puzzle::builtin(name).unwrap_err().help(), Some(&*format!("did you mean `{meant}`?")), "{name}");
    }
}

#[test]
fn a_saved_figure_is_the_same_puzzle_and_is_drawn_the_same() {
    // Among the cells of the large pyramid are `IN`, `ABS`, `MAX` and `MOD`.
    let others = ["circle:10x3", "pyramid:3:product", "pyramid:140:difference", "square:8:bordered:franklin:bimagic"];
    for name in FAMILIES.iter().map(|family| family.example).chain(others) {
        let puzzle = Puzzle::builtin(name).unwrap();
        let saved = Puzzle::parse(&puzzle.to_toml()).unwrap();
        assert_eq!(saved.to_json(), puzzle.to_json(), "{name}");
        if puzzle.cells().len() < 100 {
            assert_eq!(shapes(&saved), shapes(&puzzle), "{name}");
        }
    }
}

#[test]
fn each_family_has_its_own_shapes() {
    // A circle has one more circle than cells, and no line is drawn across it.
    for (name, tag, count) in [
        ("circle:10x3", "<circle", 11),
        ("rings:5", "<circle", 5),
        ("pyramid:4", "<rect", 10),
        ("rectangle:3x5", "<rect", 15),
    ] {
        let shapes = shapes(&Puzzle::builtin(name).unwrap());
        assert!(shapes.len() == count && shapes.iter().all(|shape| shape.starts_with(tag)), "{name}");
    }
}

#[test]
fn a_diagonal_is_covered_where_it_would_cross_a_number() {
    // A blank shows its name, so all five cells of the diagonals have text.
    let shapes = shapes(&figure("square:3").givens("r1c1=2,r1c2=7,r2c2=5").unwrap().build().unwrap());
    let covers = shapes.iter().rev().take_while(|shape| shape.starts_with("<circle"));
    assert_eq!(covers.count(), 5, "{shapes:?}");
}

#[test]
fn a_typed_triangle_is_a_wall_only_if_its_rules_follow_the_bricks() {
    let triangle = |rules: [&str; 3]| {
        let builder = Puzzle::builder().picture("A B C\n D E\n  F");
        text(&rules.into_iter().fold(builder, PuzzleBuilder::rule).build().unwrap())
    };
    let wall = "┌───┬───┬───┐\n│ A │ B │ C │\n└─┬─┴─┬─┴─┬─┘\n  │ D │ E │\n  └─┬─┴─┬─┘\n    │ F │\n    └───┘\n";
    assert!(triangle(["D = |A - B|", "E = |B - C|", "F = |D - E|"]).contains(wall));
    assert!(!triangle(["D = |A - C|", "E = |B - C|", "F = |D - E|"]).contains('│'));
}

#[test]
fn totals_stand_before_their_runs_only_where_a_run_ends_inside_the_grid() {
    let grid = |picture: &str, lines: &str| {
        lines.split(',').fold(Puzzle::builder().picture(picture), PuzzleBuilder::line).build().unwrap()
    };
    let kakuro = grid("A B\nC D E\n  F G", "A B = 3,C D E = 12,F G = 13,A C = 4,B D F = 12,E G = 12");
    assert!(words(&kakuro).contains("the number at its start") && text(&kakuro).contains("│░░\\13│  F  │  G  │"));
    let margins = grid("A B\nC D", "A B = 3,C D = 7,A C = 4,B D = 6");
    assert!(words(&margins).contains("the number at its end") && !text(&margins).contains('░'));
}

#[test]
fn a_sheet_says_what_its_figure_asks() {
    for (puzzle, asked) in [
        (figure("circle:8").totals("primes"), "so that each pair of neighbours adds up to a prime."),
        (figure("circle:8x3").sum("distinct"), "so that every run of 3 neighbours adds up to a different total."),
        (figure("rings:5").sum(11), "so that every ring adds up to 11."),
        (figure("rectangle:3x5"), "every row adds up to 40, and all columns have the same sum as each other."),
        (
            figure("pyramid:3:product").rule("D < F"),
            "is the product of the two beneath it. A B C D E F Also: D &lt; F.",
        ),
        (figure("square:3").lines("sides"), "so that every side adds up to the same total."),
        (figure("grid:3x3").lines("r1c1 r1c2 r1c3; r1c1 r2c1 r3c1"), "so that every marked line adds up"),
    ] {
        let words = words(&puzzle.build().unwrap());
        assert!(words.contains(asked), "{words}");
    }
}

#[test]
fn a_grid_draws_cages_and_signs_and_states_the_other_rules() {
    let rules = [
        "r1c1*r1c2 = 6",
        "|r2c1 - r3c1| = 2",
        "max(r2c2, r2c3) = 3*min(r2c2, r2c3)",
        "r3c2 < r3c3",
        "r1c3 != r3c1 + 1",
    ];
    let kenken = figure("grid:3x3").values("1..3").repeats(true).distinct("rows, columns").given("r1c3", 1);
    let words = words(&rules.into_iter().fold(kenken, PuzzleBuilder::rule).build().unwrap());
    assert!(words.contains("6× 2− 3÷") && words.contains("points to the smaller"), "{words}");
    assert!(words.contains(" 1 r1c3 ") && words.ends_with("Also: r1c3 != r3c1 + 1."), "{words}");
}

#[test]
fn long_instructions_run_on_to_further_pages() {
    let figure = Puzzle::builder().line("A B").line("B C");
    let puzzle = (100..700).fold(figure, |puzzle, value| puzzle.rule(&format!("A + C != {value}"))).build().unwrap();
    let pages = puzzle.sheet(&[]).pages().collect_vec();
    assert!(pages.len() > 1 && pages[pages.len() - 1].contains("699."));
}
