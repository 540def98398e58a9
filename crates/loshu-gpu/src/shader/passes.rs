//! The tests that a child is put to. Each says what the pass of its name says in the library's kernel.
//!
//! They work on the variables `is_alive`, `candidates`, `free` and `column0` onwards.
//!
//! The order of the forced cells and of the sieves changes no outcome. They are sorted by their shape, so that more
//! plans get the same text.

use itertools::Itertools;
use loshu::front::device::{Blueprint, Check, Claim, Field, Forced, Level, Reach, Sieve};

use super::formulas;
use super::text::Text;

/// Fields are read in 32 bits, and held within about this. A value so far from 0 is outside every pool, even after
/// dividing by the largest divisor that a program has, so any other as far would do as well.
const FAR: i64 = 1 << 30;
/// A field up to this mask cannot bring a constant that was held to `FAR` back near 0, nor take it past 32 bits.
const WIDEST_PLAIN_MASK: u64 = (1 << 28) - 1;

pub struct Passes<'a> {
    pub text: &'a mut Text,
    pub blueprint: &'a Blueprint<'a>,
}

/// The `x` for which `k + x`, or if `mirrored` `k − x`, is in `set`.
fn fitting(set: &str, k: &str, mirrored: bool) -> String {
    if mirrored { format!("reflected({set}, {k})") } else { format!("shifted({set}, {k})") }
}

/// Those for which it is at most 0.
fn not_positive(k: &str, mirrored: bool) -> String {
    if mirrored { format!("at_least({k})") } else { format!("~at_least(1 - {k})") }
}

/// As much of a sieve as shows in the text.
fn shape(sieve: Sieve) -> (&'static str, bool) {
    match sieve {
        Sieve::Free { mirrored, .. } => ("free", mirrored),
        Sieve::AtMost { mirrored, .. } => ("at most", mirrored),
        Sieve::Among { mirrored, .. } => ("among", mirrored),
    }
}

impl Passes<'_> {
    /// Makes the child that gives the branch of `level` the value `chosen`.
    pub fn make_child(&mut self, level: &Level) {
        self.text.line("var is_alive = is_any(chosen);");
        self.text.line("var free = parent_free;");
        self.use_up("free", "chosen");
        self.text.line("let value = Column(u32(value_of(chosen)));");
        for (index, &gain) in level.gains.iter().enumerate() {
            let gain = self.text.column(gain);
            self.text.line(format!("var column{index} = parent_column{index} + value * {gain};"));
        }
        for &forced in level.forced.iter().sorted_by_key(|forced| (forced.field.column, forced.divisor)) {
            self.force(forced);
        }
        for &(field, check) in &level.checks {
            self.check(field, check);
        }
        for claim in &level.claims {
            self.claim(claim);
        }
        for (formula, passing) in &level.formulas {
            formulas::write(self.text, formula, passing);
        }
    }

    /// Gives the child its candidates for `level`.
    pub fn sift(&mut self, level: &Level) {
        let free = self.free_for(level.cell);
        self.text.line(format!("var candidates = {free};"));
        for &(field, sieve) in level.sieves.iter().sorted_by_key(|&&(field, sieve)| (field.column, shape(sieve))) {
            let passing = self.sieve(field, sieve);
            self.keep(passing);
        }
        for claim in &level.claims {
            if let Some(mirrored) = claim.mirrored {
                self.sift_claim(claim, mirrored);
            }
        }
        for (field, table) in &level.tables {
            let place = self.read(*field, -field.low);
            let passing = self.text.looked_up(table, &place);
            self.keep(passing);
        }
        for (field, reach) in &level.reaches {
            self.reach(*field, reach);
        }
    }

    fn free_for(&mut self, cell: usize) -> String {
        format!("(free & allowed(tag, {}))", self.text.index(cell))
    }

    fn require(&mut self, test: String) {
        self.text.line(format!("is_alive &= {test};"));
    }

    fn keep(&mut self, passing: String) {
        self.text.line(format!("candidates &= {passing};"));
    }

    fn use_up(&mut self, set: &str, bit: &str) {
        if !self.blueprint.repeats {
            self.text.line(format!("{set} ^= {bit};"));
        }
    }

    /// Reads `field + offset`.
    fn read(&mut self, field: Field, offset: i64) -> String {
        let (bits, constant) = (formulas::bits(self.text, field), field.low + offset);
        let value = if field.mask <= WIDEST_PLAIN_MASK {
            format!("i32(u32({bits})) + {}", self.text.i32(constant.clamp(-FAR, FAR) as i32))
        } else {
            format!("i32(clamp(i64({bits}) + {}, -{FAR}li, {FAR}li))", self.text.i64(constant))
        };
        self.text.named(value)
    }

    fn force(&mut self, Forced { cell, field, divisor }: Forced) {
        let mut value = self.read(field, 0);
        if divisor > 1 {
            // Unsigned, because drivers differ on the remainder of a negative number. That is too large for any pool.
            self.require(format!("u32({value}) % {divisor}u == 0u"));
            value = format!("i32(u32({value}) / {divisor}u)");
        }
        let free = self.free_for(cell);
        let bit = self.text.named(format!("bit_of({value}) & {free}"));
        self.require(format!("is_any({bit})"));
        self.use_up("free", &bit);
    }

    fn check(&mut self, field: Field, check: Check) {
        let test = match check {
            Check::AtMost(bound) => format!("{} <= 0", self.read(field, -bound)),
            Check::Not(value) => format!("{} != 0", self.read(field, -value)),
        };
        self.require(test);
    }

    fn claim(&mut self, claim: &Claim) {
        let (total, set) = (self.read(claim.field, claim.offset), format!("column{}", claim.set.column));
        let total = if claim.is_distance { format!("abs({total})") } else { total };
        let taken = self.text.named(format!("up(FIRST, {total}) & as_set({set})"));
        self.require(format!("is_any({taken})"));
        self.text.line(format!("{set} ^= as_column({taken});"));
    }

    fn sift_claim(&mut self, claim: &Claim, mirrored: bool) {
        let (k, set) = (self.read(claim.field, claim.offset), format!("as_set(column{})", claim.set.column));
        let (plain, negated) = (fitting(&set, &k, mirrored), fitting(&set, &format!("-{k}"), !mirrored));
        self.keep(if claim.is_distance { format!("{plain} | {negated}") } else { plain });
    }

    /// The candidates that it lets through.
    fn sieve(&mut self, field: Field, sieve: Sieve) -> String {
        match (sieve, &self.blueprint.ranks) {
            (Sieve::Free { cell, mirrored }, None) => fitting(&self.free_for(cell), &self.read(field, 0), mirrored),
            (Sieve::Free { mirrored, .. }, Some(ranks)) => {
                let (table, offset) = if mirrored { (&ranks.falling, 0) } else { (&ranks.rising, ranks.span) };
                let place = self.read(field, offset);
                self.text.looked_up(table, &place)
            }
            (Sieve::AtMost { bound, mirrored }, _) => not_positive(&self.read(field, -bound), mirrored),
            (Sieve::Among { set, least, mirrored }, _) => {
                // A set of totals has 64 bits, which may be more than a set of values has.
                let (k, width) = (self.read(field, -least), self.text.widths.set as u32 * u32::BITS);
                let [low, high] = [set, set.unbounded_shr(width)].map(|part| self.text.set(part.into()));
                format!("{} | {}", fitting(&low, &k, mirrored), fitting(&high, &format!("{k} - SET_BITS"), mirrored))
            }
        }
    }

    /// The highest free values are the lowest of the reversed set, so both ends are peeled off in the same way.
    fn reach(&mut self, field: Field, reach: &Reach) {
        let top = self.text.widths.set as i64 * i64::from(u32::BITS) - 1;
        let mut k = self.read(field, -top * reach.highest.iter().sum::<i64>());
        for (weights, set) in [(&reach.lowest, "free"), (&reach.highest, "reversed(free)")] {
            let mut left = self.text.named(set);
            for weight in weights {
                let bit = self.text.named(format!("lowest({left})"));
                k = self.text.named(format!("{k} + {weight}i * position({bit})"));
                if !self.blueprint.repeats {
                    left = self.text.named(format!("{left} ^ {bit}"));
                }
            }
        }
        self.keep(not_positive(&k, reach.mirrored));
    }
}
