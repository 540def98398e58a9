//! One step at one level. Each lane pops a node and gives it its lowest candidate; the parents that have more, and the
//! children that live, are pushed side by side by a vote.

use loshu::front::device::{Blueprint, Level};

use super::passes::Passes;
use super::stacks::{Stack, Stacks};
use super::text::{Text, joined, parted};

/// A variable that holds one row of a node.
struct Row {
    name: String,
    words: usize,
}

/// The rows of a node at `level` in the order in which they are stored, with `prefix` before each name but the tag's.
fn rows(text: &Text, level: &Level, prefix: &str) -> Vec<Row> {
    let sets = ["candidates", "free"].map(|name| Row { name: format!("{prefix}{name}"), words: text.widths.set });
    let column = |index: usize| Row { name: format!("{prefix}column{index}"), words: text.widths.column };
    let tag = Row { name: "tag".to_owned(), words: 1 };
    sets.into_iter().chain((0..level.gains.len()).map(column)).chain([tag]).collect()
}

pub fn write(text: &mut Text, blueprint: &Blueprint, stacks: &Stacks, depth: usize) {
    let level = &blueprint.levels[depth];
    let parents = rows(text, level, "parent_");
    text.line(format!("fn step{depth}() {{"));
    if depth == 0 {
        choose_at_root(text, &parents);
    } else {
        choose_on_stack(text, &parents, stacks.at(depth), depth);
    }
    let mut passes = Passes { text, blueprint };
    passes.make_child(level);
    if let Some(next) = blueprint.levels.get(depth + 1) {
        passes.sift(next);
        let (children, length) = (rows(text, next, ""), format!("length{}", depth + 1));
        push(text, depth + 1, stacks.at(depth + 1), &children, "is_alive && is_any(candidates)", &length);
    } else {
        text.line("if is_alive { count_solution(tag); }");
    }
    text.line("}");
}

/// All lanes read one root, and each has a value of its own for `chosen`, if that is a candidate.
fn choose_at_root(text: &mut Text, parents: &[Row]) {
    text.line("let handful = take_handful();");
    let words: usize = parents.iter().map(|row| row.words).sum();
    text.line(format!("let root = handful / HANDFULS_A_ROOT * {words}u;"));
    read(text, parents, |word| format!("roots[root + {word}u]"));
    text.line("let own = up(FIRST, i32(handful % HANDFULS_A_ROOT * LANES + lane));");
    text.line("let chosen = select(parent_candidates & own, NONE, roots_are_over);");
}

/// Each lane pops a node, and has its lowest candidate for `chosen`. The nodes that have more are pushed again.
fn choose_on_stack(text: &mut Text, parents: &[Row], stack: Stack, depth: usize) {
    text.line(format!("let bottom = max(length{depth}, LANES) - LANES;"));
    text.line("let slot = bottom + lane;");
    read(text, parents, |word| stack.word(word, "slot"));
    text.line(stack.barrier());
    text.line(format!("parent_candidates = select(NONE, parent_candidates, slot < length{depth});"));
    text.line("let chosen = lowest(parent_candidates);");
    text.line("parent_candidates ^= chosen;");
    push(text, depth, stack, parents, "is_any(parent_candidates)", "bottom");
}

fn read(text: &mut Text, node: &[Row], word_at: impl Fn(usize) -> String) {
    let mut first = 0;
    for Row { name, words } in node {
        text.line(format!("var {name} = {};", joined(*words, |word| word_at(first + word))));
        first += words;
    }
}

/// Stores the node of each lane for which `lives` holds, from the slot `bottom` up, as the top of the stack at `depth`.
fn push(text: &mut Text, depth: usize, stack: Stack, node: &[Row], lives: &str, bottom: &str) {
    let lives = text.named(lives);
    let votes = text.named(format!("vote({lives})"));
    let slot = text.named(format!("{bottom} + {votes}.before"));
    text.line(format!("if {lives} {{"));
    for (word, value) in node.iter().flat_map(|row| parted(&row.name, row.words)).enumerate() {
        text.line(format!("{} = {value};", stack.word(word, &slot)));
    }
    text.line("}");
    // Between any two steps there is a barrier for the cache.
    if !stack.is_cached {
        text.line(stack.barrier());
    }
    text.line(format!("length{depth} = {bottom} + {votes}.all;"));
    text.line(format!("note_length({depth}u, length{depth});"));
}
