//! Asks every question of a well-formed puzzle with extreme numbers. Nothing may panic or run on past a stop, and
//! whatever is given as a solution must pass the check. Set `SHOW` to see the puzzle that an input stands for.

#![no_main]

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use loshu::{Answer, Difficulty, Engine, Format, Monitor, Puzzle, PuzzleBuilder, Search, Style, Symmetry};

/// Small numbers, and those at the edges of each width that the library computes in.
#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "0", "1", "2", "3", "5", "9", "-1", "-7", "31", "32", "63", "64", "65", "127", "128", "4096", "1000000", "16777216",
    "2147483647", "4294967296", "1099511627776", "100000000000000", "999999999999999", "-999999999999999", "1/2", "2/3",
    "-5/7", "1/99999989", "0.000001",
];
const FIGURES: &[&str] = &[
    "pinwheel",
    "hexagram",
    "square:3",
    "square:4",
    "square:9",
    "ring:3",
    "triangle:4",
    "wheel:3",
    "circle:6",
    "pyramid:3",
];
const NAMED_SETS: &[&str] = &["integers", "odd", "even", "primes", "squares"];

/// Stops a question after some looks, which is about as many milliseconds.
struct Brief(AtomicUsize);

impl Monitor for Brief {
    fn should_stop(&self) -> bool {
        self.0.fetch_add(1, Ordering::Relaxed) >= 12
    }
}

fn number(input: &mut Unstructured) -> Result<&'static str> {
    input.choose(NUMBERS).copied()
}

fn set(input: &mut Unstructured) -> Result<String> {
    let [a, b, c] = [number(input)?, number(input)?, number(input)?];
    Ok(match input.int_in_range(0..=9)? {
        8 => input.choose(NAMED_SETS)?.to_string(),
        9 => format!("{} {a}..{b}", input.choose(NAMED_SETS)?),
        0 => a.to_owned(),
        1 => format!("{a}, {b}, {c}"),
        2 => format!("{a}..{b} step {c}"),
        3 => format!("1..9, {a}, {b}"),
        4 => format!("{a}.."),
        5 => "any".to_owned(),
        _ => format!("{a}..{b}"),
    })
}

fn total(input: &mut Unstructured, cells: &[String]) -> Result<String> {
    let mut terms = Vec::new();
    for _ in 0..input.int_in_range(1..=4)? {
        let weight = if input.arbitrary()? { number(input)? } else { "1" };
        terms.push(format!("{weight}*{}", input.choose(cells)?));
    }
    Ok(terms.join(" + "))
}

fn expression(input: &mut Unstructured, cells: &[String], depth: usize) -> Result<String> {
    if depth == 0 || input.ratio(1, 3)? {
        return total(input, cells);
    }
    let (a, b) = (expression(input, cells, depth - 1)?, expression(input, cells, depth - 1)?);
    Ok(match input.int_in_range(0..=6)? {
        0 => format!("({a}) * ({b})"),
        1 => format!("({a}) / ({b})"),
        2 => format!("({a})^{}", number(input)?),
        3 => format!("abs({a} - ({b}))"),
        4 => format!("({a}) mod {}", number(input)?),
        5 => format!("max({a}, {b})"),
        _ => format!("min({a}, {})", input.choose(&["cells", "totals"])?),
    })
}

fn puzzle(input: &mut Unstructured) -> Result<PuzzleBuilder> {
    let (mut puzzle, cells) = if input.arbitrary()? {
        let figure = PuzzleBuilder::builtin(input.choose(FIGURES)?).unwrap();
        (figure.clone(), figure.build().unwrap().cells().to_vec())
    } else {
        let cells = ["A", "B", "C", "D", "E"].map(str::to_owned).to_vec();
        let mut puzzle = Puzzle::builder().cells(&cells.join(" "));
        for _ in 0..input.int_in_range(1..=4)? {
            let own = if input.ratio(1, 4)? { format!(" = {}", number(input)?) } else { String::new() };
            puzzle = puzzle.line(&(total(input, &cells)? + &own));
        }
        (puzzle, cells)
    };
    for _ in 0..input.int_in_range(0..=5)? {
        puzzle = match input.int_in_range(0..=12)? {
            0 | 1 => puzzle.values(&set(input)?),
            2 => puzzle.sum(set(input)?),
            3 => puzzle.sum(input.choose(&["distinct", "consecutive"])?),
            4 => puzzle.given(input.choose(&cells)?, set(input)?),
            5 if input.arbitrary()? => puzzle.repeats(true),
            5 => puzzle.repeats(true).distinct("lines"),
            6 => puzzle.operation(input.choose(&["product", "difference"])?),
            7 => puzzle.totals(set(input)?),
            8 => puzzle.powers(input.choose(&["2", "1,2", "1,2,3", "64"])?),
            9 => puzzle.rule(&format!(
                "{} {} {}",
                expression(input, &cells, 2)?,
                input.choose(&["in", "not in"])?,
                set(input)?
            )),
            _ => {
                let (left, sign) = (expression(input, &cells, 2)?, input.choose(&["=", "<", ">", "!="])?);
                let right = if input.arbitrary()? { number(input)? } else { "sum" };
                puzzle.rule(&format!("{left} {sign} {right}"))
            }
        };
    }
    Ok(puzzle)
}

fn print(answer: loshu::Result<impl Answer>) {
    if let Ok(answer) = answer {
        assert!(!answer.to_text(Style::default()).is_empty() && !answer.to_json().is_empty());
    }
}

fn list(puzzle: &Puzzle, search: Search) {
    let _ = search.list(|solution| {
        let entries: Vec<_> = solution.values.into_iter().map(Some).collect();
        assert_eq!(puzzle.search().check(&entries).unwrap().problems(), []);
        true
    });
}

fn ask(input: &mut Unstructured) -> Result<()> {
    let (question, engine) = (input.int_in_range(0..=12)?, input.int_in_range(0..=2 * Engine::ALL.len())?);
    let (up_to, complement) = (*input.choose(Symmetry::ALL)?, input.ratio(1, 8)?);
    let Ok(puzzle) = puzzle(input)?.build() else { return Ok(()) };
    if std::env::var_os("SHOW").is_some() {
        eprintln!("question {question}, engine {engine}, up to {up_to}, complement {complement}\n{}", puzzle.to_toml());
    }
    let (brief, cells) = (Brief(AtomicUsize::new(0)), puzzle.cells());
    let search = puzzle.search().threads(1).monitor(&brief).engine(Engine::ALL.get(engine).copied());
    let search = search.up_to(up_to).complement(complement);
    match question {
        0 => list(&puzzle, search.limit(*input.choose(&[1, 1, 5])?)),
        1 => list(&puzzle, search.limit(1).maximize(&expression(input, cells, 1)?)),
        2 => _ = search.write(Format::Text, Style::default(), |_| true),
        3 => print(search.counts()),
        4 => print(search.by(if input.arbitrary()? { "sum" } else { &cells[0] }).counts()),
        5 => print(search.estimate(0, Duration::default)),
        6 => print(search.explain(input.arbitrary::<bool>()?.then_some(&cells[0]))),
        7 => print(search.walk_through()),
        8 => print(search.generate(*input.choose(Difficulty::ALL)?, 1, 0)),
        9 => print(search.plan().and_then(|plan| plan.shard(1, 2)).and_then(|own| search.resume(&own).map(|()| own))),
        10 => {
            let mut entries = vec![None; cells.len()];
            for entry in entries.iter_mut().take(input.int_in_range(0..=9)?) {
                *entry = number(input)?.parse().ok();
            }
            print(search.check(&entries));
        }
        11 => print(search.formula()),
        _ => {
            let _ = (puzzle.to_minizinc(), puzzle.sheet(&[]).to_svg());
            // Whether a number is spelt as a decimal is no part of the puzzle.
            let keys = |puzzle: &Puzzle| puzzle.to_json().replace("0.000001", "1/1000000");
            assert_eq!(keys(&Puzzle::parse(&puzzle.to_toml()).unwrap()), keys(&puzzle));
        }
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = ask(&mut Unstructured::new(bytes));
});
