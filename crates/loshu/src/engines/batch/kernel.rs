//! Takes one step down the search tree for a whole batch of nodes.
//!
//! Nodes are stored as columns: the candidates for the next branch and the free values, both as bit sets, then
//! the packed fields. A node without candidates is dead. Each pass below is a short loop over a column or two
//! with no branch in it, which the compiler turns into vector code for the processor's level.

use fearless_simd::Simd;

use super::fields::Field;
use super::program::{Check, Forced, Level, Sieve};
use super::word::{LANES, Word};

pub(super) const BATCH: usize = 256;
/// Passes run over whole blocks, so that they need no scalar tail.
const BLOCK: usize = 32;
/// A stack is expanded once it holds a batch, so it never has more than a batch and a batch of children.
const CAPACITY: usize = 2 * BATCH + 2 * BLOCK;

pub(super) const CANDIDATES: usize = 0;
pub(super) const FREE: usize = 1;
pub(super) const FIELDS: usize = 2;

/// The nodes waiting at one depth.
pub(super) struct Stack<W> {
    pub rows: Vec<[W; CAPACITY]>,
    pub len: usize,
}

impl<W: Word> Stack<W> {
    pub fn new(columns: usize) -> Self {
        Self { rows: vec![[W::zero(); CAPACITY]; FIELDS + columns], len: 0 }
    }

    /// Keeps the living among `count` nodes at `from`, on top of the stack. A known number of rows lets the loop unroll.
    #[inline(always)]
    fn keep_living<S: Simd>(&mut self, simd: S, rows: usize, from: usize, count: usize) {
        #[inline(always)]
        fn pass<S: Simd, W: Word>(
            simd: S,
            rows: &mut [[W; CAPACITY]],
            mut from: usize,
            end: usize,
            mut to: usize,
        ) -> usize {
            while from < end {
                to = to.wrapping_add(W::squeeze(simd, rows, from, to));
                from = from.wrapping_add(LANES);
            }
            to
        }
        self.len = match rows {
            2 => pass(simd, &mut self.rows[..2], from, from + count, self.len),
            3 => pass(simd, &mut self.rows[..3], from, from + count, self.len),
            4 => pass(simd, &mut self.rows[..4], from, from + count, self.len),
            5 => pass(simd, &mut self.rows[..5], from, from + count, self.len),
            _ => pass(simd, &mut self.rows[..rows], from, from + count, self.len),
        };
    }
}

/// What holds throughout one run.
pub(super) struct Setting<W> {
    /// For each cell, the values that it may take.
    pub allowed: Vec<W>,
    /// All ones if placing a value uses it up.
    pub consumed: W,
}

/// One step: the level being chosen, the one after it if any, and how many columns the children keep.
#[derive(Clone, Copy)]
pub(super) struct Move<'a, W> {
    pub setting: &'a Setting<W>,
    pub level: &'a Level,
    pub next: Option<&'a Level>,
    pub columns: usize,
}

#[inline(always)]
fn signed<W: Word>(value: i64) -> W {
    W::cut(value as u64)
}

#[inline(always)]
fn keep_if<W: Word>(test: bool, word: W) -> W {
    if test { word } else { W::zero() }
}

/// Reads `field + offset`.
#[inline(always)]
fn reader<W: Word>(field: Field, offset: i64) -> impl Fn(W) -> W + Copy {
    let (shift, mask, low) = (W::cut(field.shift.into()), W::cut(field.mask), signed::<W>(field.low + offset));
    #[inline(always)]
    move |word: W| (word.down(shift) & mask).wrapping_add(&low)
}

/// The `x` for which `k + x` is in `set`.
#[inline(always)]
fn shifted<W: Word>(set: W, k: W) -> W {
    set.down(k) | set.up(k.wrapping_neg())
}

/// The `x` for which `k − x` is in `set`, given `k` less the highest bit's position.
#[inline(always)]
fn reflected<W: Word>(set: W, k: W) -> W {
    shifted(set.reverse_bits(), k.wrapping_neg())
}

/// The columns of the children being made.
struct Children<'a, W> {
    candidates: &'a mut [W],
    free: &'a mut [W],
    fields: &'a mut [[W; CAPACITY]],
    at: usize,
}

impl<W: Word> Children<'_, W> {
    /// Replaces each child's candidates and free values by `update` of them and of one field's word.
    #[inline(always)]
    fn update(&mut self, field: Field, update: impl Fn(W, &mut W, W) -> W) {
        let words = &self.fields[field.column][self.at..][..self.candidates.len()];
        for ((candidates, free), &word) in self.candidates.iter_mut().zip(&mut *self.free).zip(words) {
            *candidates = update(*candidates, free, word);
        }
    }

    #[inline(always)]
    fn force(&mut self, forced: Forced, setting: &Setting<W>) {
        let (read, allowed, consumed) = (reader::<W>(forced.field, 0), setting.allowed[forced.cell], setting.consumed);
        let place = move |value: W, candidates: W, free: &mut W| {
            let bit = W::one().up(value) & *free & allowed;
            *free = *free ^ (bit & consumed);
            keep_if(!bit.is_zero(), candidates)
        };
        if forced.divisor == 1 {
            return self.update(
                forced.field,
                #[inline(always)]
                |candidates, free, word| place(read(word), candidates, free),
            );
        }
        // Multiplying by the inverse of the divisor's odd part and rotating divides a multiple, and makes all else huge.
        let twos = forced.divisor.trailing_zeros();
        let odd = (forced.divisor >> twos) as u64;
        let inverse =
            W::cut((0..6).fold(odd, |inverse, _| inverse.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(inverse)))));
        self.update(
            forced.field,
            #[inline(always)]
            |candidates, free, word| place(read(word).wrapping_mul(&inverse).rotate_right(twos), candidates, free),
        );
    }

    #[inline(always)]
    fn check(&mut self, field: Field, check: Check, setting: &Setting<W>) {
        match check {
            Check::AtMost(bound) => {
                let (read, end) = (reader::<W>(field, -field.low), signed::<W>(bound - field.low + 1));
                self.update(
                    field,
                    #[inline(always)]
                    |candidates, _, word| keep_if(read(word) < end, candidates),
                );
            }
            Check::Not(value) => {
                let read = reader::<W>(field, -value);
                self.update(
                    field,
                    #[inline(always)]
                    |candidates, _, word| keep_if(!read(word).is_zero(), candidates),
                );
            }
            Check::Pair { a, b, mirrored } => {
                let (a, b) = (setting.allowed[a], setting.allowed[b]);
                self.sift_free(
                    field,
                    b,
                    mirrored,
                    #[inline(always)]
                    |candidates, free, fits| keep_if(!(fits & free & a).is_zero(), candidates),
                );
            }
        }
    }

    #[inline(always)]
    fn sift_free(&mut self, field: Field, allowed: W, mirrored: bool, apply: impl Fn(W, W, W) -> W) {
        if mirrored {
            let read = reader::<W>(field, 1 - W::BITS);
            self.update(
                field,
                #[inline(always)]
                |candidates, free, word| apply(candidates, *free, reflected(*free & allowed, read(word))),
            );
        } else {
            let read = reader::<W>(field, 0);
            self.update(
                field,
                #[inline(always)]
                |candidates, free, word| apply(candidates, *free, shifted(*free & allowed, read(word))),
            );
        }
    }

    /// Turns living children's candidates into those for `level`.
    #[inline(always)]
    fn sift(&mut self, level: &Level, setting: &Setting<W>) {
        let allowed = setting.allowed[level.cell];
        self.candidates
            .iter_mut()
            .zip(&*self.free)
            .for_each(|(candidates, &free)| *candidates = *candidates & free & allowed);
        for &(field, sieve) in &level.sieves {
            match sieve {
                Sieve::Free { cell, mirrored } => self.sift_free(
                    field,
                    setting.allowed[cell],
                    mirrored,
                    #[inline(always)]
                    |candidates, _, fits| candidates & fits,
                ),
                Sieve::AtMost { bound, mirrored } => {
                    // Candidates from `edge` up are those that pass if mirrored, and those that fail if not.
                    let (read, flip) = (
                        reader::<W>(field, if mirrored { -bound } else { -bound - 1 }),
                        keep_if(!mirrored, W::max_value()),
                    );
                    self.update(
                        field,
                        #[inline(always)]
                        |candidates, _, word| {
                            let edge = (read(word) ^ flip).wrapping_sub(&flip);
                            let from_edge = W::max_value().up(keep_if(edge <= W::max_value() >> 1, edge));
                            candidates & (from_edge ^ flip)
                        },
                    );
                }
            }
        }
    }
}

#[inline(always)]
fn children<W: Word>(stack: &mut Stack<W>, at: usize, count: usize) -> Children<'_, W> {
    let [candidates, free, fields @ ..] = &mut stack.rows[..] else { unreachable!("a stack has its two bit sets") };
    Children { candidates: &mut candidates[at..][..count], free: &mut free[at..][..count], fields, at }
}

/// Gives the roots on `stack`, whose candidates are all ones, their candidates for the first level.
#[inline(always)]
pub(super) fn open<S: Simd, W: Word>(simd: S, setting: &Setting<W>, level: &Level, stack: &mut Stack<W>) {
    let count = stack.len.next_multiple_of(BLOCK);
    stack.rows[CANDIDATES][stack.len..count].fill(W::zero());
    children(stack, 0, count).sift(level, setting);
    stack.len = 0;
    stack.keep_living(simd, stack.rows.len(), 0, count);
}

/// Gives each of the top parents its lowest candidate, pushes the children that live, and says how many it tried.
#[inline(always)]
pub(super) fn expand<S: Simd, W: Word>(simd: S, step: Move<W>, parents: &mut Stack<W>, stack: &mut Stack<W>) -> usize {
    let Move { setting, level, next, columns } = step;
    // Starting at a multiple of the lanes keeps loads and stores within cache lines.
    let from = parents.len.saturating_sub(BATCH).next_multiple_of(LANES);
    let tried = parents.len - from;
    let count = (tried.next_multiple_of(BLOCK)).min(BATCH) / BLOCK * BLOCK;
    parents.rows[CANDIDATES][parents.len..from + count].fill(W::zero());
    let at = stack.len.next_multiple_of(LANES);
    let mut new = children(stack, at, count);

    let mut chosen = [W::zero(); BATCH];
    let [candidates, free, fields @ ..] = &mut parents.rows[..] else { unreachable!("a stack has its two bit sets") };
    choose(
        &mut candidates[from..][..count],
        &free[from..][..count],
        &mut chosen[..count],
        new.candidates,
        new.free,
        setting.consumed,
    );
    for ((old, new), &gain) in fields.iter().zip(&mut *new.fields).zip(&level.gains) {
        let gain = W::cut(gain);
        for ((old, new), value) in old[from..][..count].iter().zip(&mut new[at..][..count]).zip(&chosen) {
            *new = old.wrapping_add(&value.wrapping_mul(&gain));
        }
    }
    for &forced in &level.forced {
        new.force(forced, setting);
    }
    for &(field, check) in &level.checks {
        new.check(field, check, setting);
    }
    if let Some(next) = next {
        new.sift(next, setting);
    }
    stack.keep_living(simd, FIELDS + columns, at, count);
    parents.len = from;
    parents.keep_living(simd, FIELDS + level.gains.len(), from, count);
    tried
}

#[inline(always)]
fn choose<W: Word>(candidates: &mut [W], free: &[W], chosen: &mut [W], alive: &mut [W], left: &mut [W], consumed: W) {
    for ((((candidates, &free), chosen), alive), left) in
        candidates.iter_mut().zip(free).zip(chosen).zip(alive).zip(left)
    {
        let bit = *candidates & candidates.wrapping_neg();
        *candidates = *candidates ^ bit;
        *chosen = bit.position();
        *alive = keep_if(!bit.is_zero(), W::max_value());
        *left = free ^ (bit & consumed);
    }
}
