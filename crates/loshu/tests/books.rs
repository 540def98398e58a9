//! Reads printed pages as a solver would, from their shapes and words alone, and solves what they say by brute force.

use itertools::Itertools;
use loshu::{Answer, BookPlan, Edition, Error, Order, Puzzle, Style};

const BLOCKED: &str = "#565d6b";
/// The size of a cell, and the radius of a round one.
const CELL: f64 = 100.0;
const RADIUS: f64 = 37.0;

const KAKURO: &str = "values = '1..9'\nrepeats = true\npicture = ['A B', 'C D E', '  F G']\ndistinct = 'lines'
lines = ['A B = ?', 'C D E = ?', 'F G = ?', 'A C = ?', 'B D F = ?', 'E G = ?']";

type Spot = (f64, f64);

#[derive(Default)]
struct Drawing {
    cells: Vec<Spot>,
    /// The small circles that hold totals.
    circles: Vec<Spot>,
    strokes: Vec<Vec<Spot>>,
    numbers: Vec<(Spot, i64)>,
    caption: String,
    /// The words above it on its page.
    rule: String,
}

fn attribute<'a>(element: &'a str, name: &str) -> &'a str {
    element.split(&format!(" {name}=\"")).nth(1).unwrap().split('"').next().unwrap()
}

fn drawings(page: &str) -> Vec<Drawing> {
    let (mut all, mut rule, mut is_inside) = (Vec::<Drawing>::new(), String::new(), false);
    for element in page.lines().skip(2) {
        let number = |name| attribute(element, name).parse::<f64>().unwrap();
        let words = || element.strip_suffix("</text>").unwrap().rsplit('>').next().unwrap();
        if element.starts_with("<g") && !element.contains("scale(1.00000)") {
            all.push(Drawing { rule: rule.clone(), ..Drawing::default() });
            is_inside = true;
            continue;
        }
        match (&element[..element.len().min(5)], all.last_mut()) {
            ("</g>", _) => is_inside = false,
            ("<text", None) => rule += &format!("{} ", words()),
            ("<text", Some(own)) if is_inside => {
                let at = (number("x"), number("y") - 0.36 * number("font-size"));
                own.numbers.extend(words().parse().ok().map(|value| (at, value)));
            }
            ("<text", Some(own)) if own.caption.is_empty() => own.caption = words().to_owned(),
            ("<rect", Some(own)) if is_inside => {
                let middle = (number("x") + CELL / 2.0, number("y") + CELL / 2.0);
                own.cells.extend((attribute(element, "fill") != BLOCKED).then_some(middle));
            }
            ("<circ", Some(own)) if number("r") == RADIUS => own.cells.push((number("cx"), number("cy"))),
            ("<circ", Some(own)) => own.circles.push((number("cx"), number("cy"))),
            ("<path", Some(own)) if is_inside => {
                let numbers = attribute(element, "d").split(['M', 'L', ' ']).filter_map(|own| own.parse().ok());
                own.strokes.push(numbers.tuples().collect());
            }
            _ => {}
        }
    }
    all
}

fn is_near(a: Spot, b: Spot, reach: f64) -> bool {
    (a.0 - b.0).abs() < reach && (a.1 - b.1).abs() < reach
}

impl Drawing {
    fn cell_at(&self, spot: Spot) -> Option<usize> {
        self.cells.iter().position(|&cell| is_near(cell, spot, 2.0))
    }

    fn number_at(&self, spot: Spot) -> Option<i64> {
        self.numbers.iter().find(|(at, _)| is_near(*at, spot, 12.0)).map(|(_, number)| *number)
    }

    fn entries(&self) -> Vec<Option<i64>> {
        self.cells.iter().map(|&cell| self.number_at(cell)).collect()
    }

    fn number_after(&self, words: &str) -> Option<i64> {
        self.rule.split(words).nth(1)?.split([' ', ',', '.']).next()?.parse().ok()
    }

    /// Each line that the rule speaks of, with its total.
    fn lines(&self) -> Vec<(Vec<usize>, i64)> {
        let says = |words: &str| self.rule.contains(words);
        let in_caption = || self.caption.split("sum ").nth(1).unwrap().parse().unwrap();
        let sum = || if says("the sum shown") { in_caption() } else { self.number_after("adds up to ").unwrap() };
        let mut lines = Vec::new();
        if says("every side") || says("every line") || says("marked diagonal") {
            lines.extend(
                self.strokes.iter().map(|own| (own.iter().map(|&at| self.cell_at(at).unwrap()).collect(), sum())),
            );
        }
        for &circle in self.circles.iter().filter(|_| says("2×2 block adds up to the number in the middle")) {
            let cells = self.cells.iter().positions(|&cell| is_near(cell, circle, CELL)).collect();
            lines.push((cells, self.number_at(circle).unwrap()));
        }
        for (dx, dy) in [(CELL, 0.0), (0.0, CELL)].into_iter().filter(|_| says("column") || says("across or down")) {
            let along = |(x, y): Spot, steps: f64| (x + steps * dx, y + steps * dy);
            for &first in self.cells.iter().filter(|&&cell| self.cell_at(along(cell, -1.0)).is_none()) {
                let cells = (0..).map_while(|step| self.cell_at(along(first, f64::from(step)))).collect_vec();
                let (x, y) = along(first, -1.0);
                let total = if says("at its start") {
                    self.number_at((x + 0.21 * (dx - dy), y - 0.21 * (dx - dy)))
                } else if says("at its end") {
                    self.number_at(along(first, cells.len() as f64 - 0.24))
                } else {
                    Some(sum())
                };
                lines.extend(total.map(|total| (cells, total)));
            }
        }
        lines
    }

    fn solutions(&self) -> Vec<Vec<Option<i64>>> {
        let mut found = Vec::new();
        self.fill(&self.lines(), self.number_after("the numbers 1 to ").unwrap(), self.entries(), &mut found);
        found
    }

    fn fill(
        &self,
        lines: &[(Vec<usize>, i64)],
        most: i64,
        entries: Vec<Option<i64>>,
        found: &mut Vec<Vec<Option<i64>>>,
    ) {
        let can_be_met = |(cells, total): &(Vec<usize>, i64)| {
            let known = cells.iter().filter_map(|&cell| entries[cell]).collect_vec();
            let (left, open) = (total - known.iter().sum::<i64>(), (cells.len() - known.len()) as i64);
            (open..=open * most).contains(&left)
                && (!self.rule.contains("no number twice") || known.iter().all_unique())
        };
        if !lines.iter().all(can_be_met) || (self.rule.contains("each once") && !entries.iter().flatten().all_unique())
        {
            return;
        }
        let Some(cell) = entries.iter().position(Option::is_none) else { return found.push(entries) };
        for value in 1..=most {
            let mut entries = entries.clone();
            entries[cell] = Some(value);
            self.fill(lines, most, entries, found);
        }
    }
}

fn edition(plan: &str) -> Result<Edition, Error> {
    let open = |name: &str| Ok((name == "kakuro.toml").then(|| KAKURO.into()));
    BookPlan::read("plan.toml", plan.as_bytes(), &open)?.make(1)
}

#[test]
fn each_printed_puzzle_has_one_solution_which_is_its_key() {
    for section in [
        "puzzle = 'triangle:4'\nbank = true",
        "puzzle = 'hexagram'\nsymmetric = true",
        "puzzle = 'polygon:5x3'\ngivens = 4",
        "puzzle = 'square:4'",
        "puzzle = 'grid:3x3'\nlines = 'blocks 2x2 = ?'",
        "puzzle = 'grid:3x4'\nlines = 'rows = ?, columns = ?'",
        "puzzle = 'kakuro.toml'",
    ] {
        let difficulty = if section.contains("givens") { "medium" } else { "easy..medium" };
        let made =
            edition(&format!("[[section]]\nnumber = 6\nper_page = 4\ndifficulty = '{difficulty}'\n{section}")).unwrap();
        let all = made.sheet().pages().flat_map(|page| drawings(&page)).collect_vec();
        assert_eq!(all.len(), 12, "{section}");
        for (puzzle, key) in all[..6].iter().zip(&all[6..]) {
            assert_eq!(puzzle.caption.split('.').next(), Some(&*key.caption));
            assert_eq!(puzzle.solutions(), [key.entries()], "{section}: {}", puzzle.caption);
        }
        assert!(all[6..].iter().map(Drawing::entries).all_unique(), "{section}");
    }
}

const TRIANGLES: &str = "[[section]]\npuzzle = 'triangle:3'\ndifficulty = 'easy'\n";

fn words(edition: &Edition) -> String {
    let pages = edition.sheet().pages().join("");
    pages.lines().filter_map(|row| row.strip_suffix("</text>")?.rsplit('>').next()).join(" ")
}

#[test]
fn no_english_is_left_on_a_sheet_whose_words_are_replaced() {
    let replaced =
        "answers = 'Ответы'\nname = 'Имя'\ndate = 'Дата'\neasy = 'легко'\nsum = 'сумма'\nrule = 'Впиши {values}'";
    let made =
        edition(&format!("name_and_date = true\n[words]\n{replaced}\n{TRIANGLES}title = 'Треугольники'\nnumber = 4"))
            .unwrap();
    let words = words(&made);
    assert!(words.contains("Впиши 1–6") && !words.contains(|c: char| c.is_ascii_alphabetic()), "{words}");
}

#[test]
fn a_phrase_with_gaps_keeps_the_order_of_its_language_and_names_of_cells_stay() {
    let replaced =
        "'{line} must make {total}' = '{total} muss {line} ergeben'\n'the {which} side' = 'die Seite {which}'
left = 'links'\nright = 'rechts'\nbottom = 'unten'\na = 'ein'\nanswers = 'Lösungen'";
    let sides = "[[section]]\npuzzle = 'triangle:4'\nsum = 20\nworked = true\nnumber = 2\ndifficulty = 'easy'\n";
    let made = edition(&format!("[words]\n{replaced}\n{sides}{sides}")).unwrap();
    let text = made.to_text(Style::new(100, false));
    for printed in [words(&made), text.clone()] {
        assert!(printed.contains("20 muss die Seite links ergeben.") && !printed.contains("must"), "{printed}");
        assert!(printed.contains("So A is") && printed.contains("Lösungen") && !printed.contains("Ein"), "{printed}");
    }
    assert!(text.contains("4. easy"), "{text}");
}

/// Each total is drawn once, clear of the cells and of the others, or else it is stated.
#[test]
fn every_total_is_on_the_sheet_where_it_can_be_read() {
    for section in [
        "puzzle = 'cycle:4'\nlabelling = 'vertex-magic'\nlines = 'lines = ?'",
        "puzzle = 'grid:3x3'\nlines = 'runs 2 = ?'",
        "puzzle = 'grid:3x3'\nlines = 'rows = ?, columns = ?, diagonals = ?'",
        "puzzle = 'grid:3x3'\nlines = 'blocks 2x2 = ?, corners = ?'",
        "puzzle = 'hexagon:3'\nlines = 'lines = ?'",
        "puzzle = 'hexagram'\nlines = 'lines = ?'",
        "puzzle = 'cube:2'\nlines = 'lines = ?'",
        "puzzle = 'rings:4'\nlines = 'lines = ?'",
    ] {
        let made = edition(&format!("[[section]]\ndifficulty = 'easy'\n{section}")).unwrap();
        let (page, exercise) = (made.sheet().pages().next().unwrap(), &made.sets()[0].exercises()[0]);
        let drawing = drawings(&page).remove(0);
        let outside = |(at, _): &&(Spot, i64)| !drawing.cells.iter().any(|&cell| is_near(cell, *at, 12.0));
        let mut drawn = drawing.numbers.iter().filter(outside).collect_vec();
        // A ring has no outline for its cells, and an edge of a graph only a small one.
        drawn.retain(|_| !section.contains("rings") && !section.contains("cycle"));
        let is_clear = |at: Spot| drawing.cells.iter().all(|&(x, y)| (x - at.0).hypot(y - at.1) > 0.7 * CELL);
        assert!(drawn.iter().all(|total| is_clear(total.0)), "{section}");
        assert!(drawn.iter().tuple_combinations().all(|(a, b)| !is_near(a.0, b.0, 0.35 * CELL)), "{section}");
        let words = words(&made);
        let stated = words.split("makes ").skip(1).map(|rest| rest.split([';', '.']).next().unwrap().to_owned());
        let shown = drawn.iter().map(|total| total.1.to_string()).chain(stated).sorted().collect_vec();
        assert_eq!(shown, exercise.totals.iter().map(ToString::to_string).sorted().collect_vec(), "{section}");
    }
}

#[test]
fn a_rule_speaks_only_of_the_lines_that_it_holds_for() {
    let mixed = words(&edition("[[section]]\npuzzle = 'grid:3x3'\nlines = 'rows = ?, columns'").unwrap());
    assert!(mixed.contains("that has no total of its own adds up to 15") && !mixed.contains("makes"), "{mixed}");
    let one_row = words(&edition("[[section]]\npuzzle = 'grid:3x3'\nlines = 'columns, r1c1 r1c2 r1c3 = 12'").unwrap());
    assert!(one_row.contains("every column that has no total of its own adds up to 15"), "{one_row}");
    let plan = "[[section]]\npuzzle = 'grid:3x3'\nlines = 'rows, r1c1 r2c1 = 12'\ndistinct = 'lines'\nrepeats = true";
    assert!(words(&edition(plan).unwrap()).contains("no number twice in one sum"));
    let free_run = KAKURO.replace("'F G = ?', ", "");
    let made = BookPlan::read("plan.toml", b"[[section]]\npuzzle = 'k'", &|_| Ok(Some(free_run.clone().into())));
    let rule = words(&made.unwrap().make(1).unwrap());
    assert!(rule.contains("every run with a number at its start") && rule.contains("run that has a total"), "{rule}");
}

#[test]
fn sections_on_one_figure_share_no_answer_though_their_settings_differ() {
    let made = edition(&format!("{TRIANGLES}number = 12\n{TRIANGLES}number = 6\nsum = '9..12'")).unwrap();
    assert!(made.sets().iter().flat_map(|set| set.exercises()).map(|own| &own.solution.values).all_unique());
}

#[test]
fn two_puzzles_without_givens_on_one_grid_are_not_the_same() {
    let lines = ["rows = 14 11 20, columns = 15 23 7", "rows = 18 12 15, columns = 24 6 15"];
    let plan = lines.map(|lines| format!("[[section]]\npuzzle = 'grid:3x3'\nlines = '{lines}'\ngivens = 0\n")).concat();
    assert_eq!(edition(&plan).unwrap().sets().len(), 2);
}

#[test]
fn the_pages_of_a_worked_set_have_its_steps() {
    let order = Order::graded("medium").unwrap().worked(true);
    let set = Puzzle::builtin("hexagram").unwrap().search().make(&order).unwrap();
    assert!(set.sheet().pages().last().unwrap().contains("must make 26"));
}

#[test]
fn a_book_has_its_paper_a_fold_and_contents_that_point_at_its_sections() {
    let section = |title| format!("{TRIANGLES}title = '{title}'\nnumber = 6\nper_page = 1\n");
    let made =
        edition(&format!("title = 'Book'\npaper = '6 x 9 in'\n{}{}", section("First"), section("Second"))).unwrap();
    let pages = made.sheet().pages().collect_vec();
    assert!(words(&made).contains("Contents First 3 Second 9 Answers 15"), "{}", words(&made));
    assert!(pages[8].contains(">Second<") && pages[8].contains(">7. easy") && pages[14].contains(">Answers<"));
    let left_margin = |page: &str| attribute(page.lines().nth(2).unwrap(), "transform")[10..14].parse::<f64>().unwrap();
    assert!(
        pages[2].contains("width=\"432\" height=\"648\"") && left_margin(&pages[2]) > left_margin(&pages[3]) + 20.0
    );
    let answers = made.sets().iter().flat_map(|set| set.exercises()).map(|exercise| &exercise.solution);
    assert!(answers.map(|solution| &solution.values).all_unique(), "the sections share no answer");
}

#[test]
fn a_slip_in_a_plan_is_shown_at_its_place() {
    for (plan, row, said) in [
        (format!("{TRIANGLES}numbr = 3"), 4, "did you mean `number`?"),
        (format!("{TRIANGLES}number = 'six'"), 4, "a whole number from 1 up"),
        (format!("{TRIANGLES}number = 500"), 4, "try `number = "),
        (format!("{TRIANGLES}givens = 6"), 4, "from 0 to 5 givens"),
        (format!("{TRIANGLES}number = 20\nper_page = 20\n").replace("[[", "paper = '9x9cm'\n[["), 6, "too small"),
        (format!("{TRIANGLES}values = '1..'\nsum = 200\nbank = true"), 6, "a bank has at most"),
        (format!("{TRIANGLES}rule = 'A < '"), 4, "expected"),
        (format!("{TRIANGLES}paper = 'a5'"), 4, "move it above"),
        (format!("paper = '6x9'\n{TRIANGLES}"), 1, "with its unit"),
        (format!("[words]\nanswrs = 'Key'\n{TRIANGLES}"), 2, "did you mean `answers`?"),
        (format!("[words]\nrule = 'Make {{sum}}'\n{TRIANGLES}number = 4"), 2, "no one sum"),
        (TRIANGLES.replace("easy", "hard..easy"), 3, "`easy..hard`"),
        (TRIANGLES.replace("triangle", "triangel"), 2, "triangle"),
        (TRIANGLES.replace("triangle:3", "square:3").replace("easy", "expert"), 3, "try `difficulty = \"medium\"`"),
        ("[[section]]\nnumber = 3".to_owned(), 1, "has no puzzle"),
        (format!("[words]\nrule = 'Make {{total}}'\n{TRIANGLES}"), 2, "nothing to put for `{total}`"),
        (format!("[words]\n'{{a}} is {{b}}' = '{{a}} ist {{c}}'\n{TRIANGLES}"), 2, "choose from `{a}`, `{b}`"),
        (format!("[words]\n'{{a}}' = 'x'\n{TRIANGLES}"), 2, "no phrase"),
        (format!("[words]\n'{{a}} {{b}}' = 'x'\n{TRIANGLES}"), 2, "no phrase"),
        (format!("[words]\n'the {{a}}' = '{{a}}{{a}}'\n{TRIANGLES}"), 2, "stands twice"),
        (format!("{TRIANGLES}rule = 'Trage die Zahlen ein.'"), 4, "`words.rule`"),
        (format!("{TRIANGLES}puzzle = 'hexagram'"), 4, "a `[[section]]` of its own"),
        (format!("{TRIANGLES}sum = 15"), 4, "no solution"),
        (format!("language = 'de'\n{TRIANGLES}"), 1, "under `[words]`"),
        (KAKURO.to_owned(), 1, "this is a puzzle"),
        ("title = 'Empty'".to_owned(), 1, "has no section"),
    ] {
        let error = edition(&plan).unwrap_err();
        assert!(
            error.position().is_some_and(|own| own.0 == row) && error.to_string().contains(said),
            "{plan}\n{error}"
        );
    }
}

#[test]
fn a_plan_that_is_copied_from_a_chat_is_the_same_plan() {
    let plain = words(&edition(TRIANGLES).unwrap());
    let (fenced, spaced) = (format!("\n```toml\n{TRIANGLES}```\n"), TRIANGLES.replace(' ', "\u{a0}"));
    for plan in [&fenced, &spaced, &fenced.replace(' ', "\u{a0}")] {
        assert_eq!(words(&edition(plan).unwrap()), plain, "{plan}");
    }
    let slip = edition(&fenced.replace("easy", "eazy")).unwrap_err();
    assert_eq!(slip.position().unwrap().0, 5, "{slip}");
    assert!(edition(&format!("{fenced}number = 3")).is_err());
    let titled = edition(&format!("title = 'Week\u{a0}3'\n{TRIANGLES}")).unwrap();
    assert!(titled.sheet().to_svg().contains("Week\u{a0}3"));
}

#[test]
fn a_letter_that_the_font_lacks_stops_a_pdf_but_no_svg() {
    let sheet = edition(&format!("title = '魔方陣'\n{TRIANGLES}")).unwrap().sheet();
    assert!(sheet.to_svg().contains("魔方陣") && sheet.to_pdf().unwrap_err().position().is_some());
}
