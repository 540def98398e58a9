//! A shader being written: its lines, the numbers that it reads, and how numbers of several words are spelled.
//!
//! A number that differs from case to case is not spelled in a line, but read from the buffer `constants` or `tables`.
//! So plans of one shape get the same lines, which a driver need compile only once.

use std::fmt::Display;

use itertools::Itertools;
use loshu::front::device::{ValueSet, Widths, words_of};

/// An array in a uniform buffer is made of vectors of so many words.
const WORDS_A_VECTOR: usize = 4;
pub const WORDS_OF_I64: usize = size_of::<i64>() / size_of::<u32>();

pub struct Text {
    pub source: String,
    /// The words of the uniform buffer `constants`, which a card reads at little cost, since all lanes want the same.
    pub constants: Vec<u32>,
    /// The words of the buffer `tables`.
    pub tables: Vec<u32>,
    pub widths: Widths,
    most_constants: usize,
    names: usize,
}

impl Text {
    pub fn new(widths: Widths, most_constants: usize) -> Self {
        Self { source: String::new(), constants: Vec::new(), tables: Vec::new(), widths, most_constants, names: 0 }
    }

    pub fn line(&mut self, line: impl Display) {
        self.source += &format!("{line}\n");
    }

    /// Gives `expression` a name of its own, which keeps expressions flat and has them worked out once.
    pub fn named(&mut self, expression: impl Display) -> String {
        self.names += 1;
        let name = format!("v{}", self.names);
        self.line(format!("let {name} = {expression};"));
        name
    }

    /// Reads a `u32` from the constants, or from the tables once a uniform buffer can hold no more.
    pub fn word(&mut self, word: u32) -> String {
        let at = self.constants.len();
        if at == self.most_constants {
            return format!("tables[{}u]", self.table([word.into()], 1));
        }
        self.constants.push(word);
        format!("constants[{}][{}]", at / WORDS_A_VECTOR, at % WORDS_A_VECTOR)
    }

    /// Reads the number of a cell, or a place in the tables.
    pub fn index(&mut self, index: usize) -> String {
        self.word(index.try_into().expect("no buffer has 2^32 words"))
    }

    pub fn i32(&mut self, number: i32) -> String {
        format!("bitcast<i32>({})", self.word(number.cast_unsigned()))
    }

    pub fn i64(&mut self, number: i64) -> String {
        format!("bitcast<i64>({})", self.bits(number.cast_unsigned().into(), WORDS_OF_I64))
    }

    pub fn set(&mut self, set: ValueSet) -> String {
        self.bits(set, self.widths.set)
    }

    pub fn column(&mut self, bits: u64) -> String {
        self.bits(bits.into(), self.widths.column)
    }

    /// Reads the lowest `words` words of `bits`.
    fn bits(&mut self, bits: u128, words: usize) -> String {
        let parts = words_of(bits, words).map(|word| self.word(word)).collect_vec();
        joined(words, |word| parts[word].clone())
    }

    /// Adds entries of `words` words each to the tables, and gives the place of the first.
    pub fn table(&mut self, entries: impl IntoIterator<Item = u128>, words: usize) -> usize {
        let start = self.tables.len();
        self.tables.extend(entries.into_iter().flat_map(|entry| words_of(entry, words)));
        start
    }

    /// The entry at `index` of a new table of sets. The last also stands for every index past it, or below 0.
    pub fn looked_up(&mut self, sets: &[ValueSet], index: &str) -> String {
        let start = self.table(sets.iter().copied(), self.widths.set);
        let (start, last) = (self.index(start), self.index(sets.len() - 1));
        format!("table_set({start} + {}u * min(u32({index}), {last}))", self.widths.set)
    }

    /// Declares how many constants there are, once all are known.
    pub fn close_constants(&mut self) {
        let vectors = self.constants.len().div_ceil(WORDS_A_VECTOR);
        self.constants.resize(vectors * WORDS_A_VECTOR, 0);
        self.line(format!("const CONSTANT_VECTORS = {vectors}u;"));
    }
}

/// The lowest `words` words of `bits`, spelled out.
pub fn literal(bits: u128, words: usize) -> String {
    match words {
        1 => format!("{:#x}u", bits as u32),
        2 => format!("{:#x}lu", bits as u64),
        _ => format!("Set({:#x}lu, {:#x}lu)", bits as u64, bits >> u64::BITS),
    }
}

/// The set or column that is made of `words` words, the lowest first.
pub fn joined(words: usize, word: impl Fn(usize) -> String) -> String {
    let pair = |first: usize| format!("joined({}, {})", word(first), word(first + 1));
    match words {
        1 => word(0),
        2 => pair(0),
        _ => format!("Set({}, {})", pair(0), pair(2)),
    }
}

/// The words of the set or column called `name`.
pub fn parted(name: &str, words: usize) -> Vec<String> {
    let pair = |name: String| [format!("u32({name})"), format!("u32({name} >> 32u)")];
    match words {
        1 => vec![name.to_owned()],
        2 => pair(name.to_owned()).into(),
        _ => ["x", "y"].into_iter().flat_map(|half| pair(format!("{name}.{half}"))).collect_vec(),
    }
}
