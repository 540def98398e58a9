//! Counts the whole points of a cone by their sum.
//!
//! Take the first ray from a point as far as it will go. What is left lies on a face, where some coordinate is zero;
//! if several reach zero together, the first of them names the face and the earlier ones must stay above zero. So the
//! cone is cut into half-open pyramids over smaller faces, which are cut in turn: a pulling triangulation. Whole
//! multiples of a ray with the sum d give the factor 1 / (1 − x^d), and a fraction of it leaves a point that is not whole.
//!
//! What is still to be counted is thus a [`State`] on a face. Ways to the same state merge, so there are far fewer
//! states than simplices.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::cone::{Cone, LEVEL, Ray, SUM, Support, divide_out, support_of};
use super::effort::{Effort, overflow};
use super::fractions::Fractions;
use super::growth::Growth;
use crate::bits::members;
use crate::error::Result;
use crate::monitor::Monitor;

/// A coordinate of a ray is at most 2^20, so products with a denominator up to this fit in 63 bits.
const LARGEST_DENOMINATOR: i64 = 1 << 40;
const STEPS_A_FACE: u64 = 2_000;
const STEPS_A_STATE: u64 = 600;
const STEPS_A_TERM: u64 = 20;
const STEPS_A_MULTIPLE: u64 = 20;
/// With its place in a table.
const BYTES_A_STATE: usize = 160;
const FACES: &str = "the faces of its cone";

/// The points of a face that differ from `offset` by a whole point, and are above zero in `strict`.
#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    strict: Support,
    /// The numerators of the coordinates and then their denominator, in lowest terms; nothing if all are zero. Each
    /// is a fractional part, but for the level, which is exact.
    offset: Vec<i64>,
}

/// So many times a power of x over a denominator.
#[derive(Clone, Copy)]
struct Term {
    denominator: u32,
    exponent: u32,
    count: u64,
}

/// Names the products of factors 1 − x^d. Rays are pulled in the order of their sums, so each has one name.
#[derive(Default)]
struct Denominators {
    /// For each name from 1, the name without its last factor, and that factor. The name 0 has none.
    parts: Vec<(u32, u32)>,
    names: FxHashMap<(u32, u32), u32>,
}

impl Denominators {
    fn times(&mut self, name: u32, factor: u32) -> u32 {
        *self.names.entry((name, factor)).or_insert_with(|| {
            self.parts.push((name, factor));
            self.parts.len() as u32
        })
    }

    fn factors(&self, mut name: u32) -> Vec<u32> {
        let mut factors = Vec::new();
        while name != 0 {
            let (rest, factor) = self.parts[name as usize - 1];
            factors.push(factor);
            name = rest;
        }
        factors.reverse();
        factors
    }
}

struct Face<'a> {
    rays: Vec<&'a Ray>,
    states: FxHashMap<State, Vec<Term>>,
}

/// The face on which a coordinate is zero.
struct Wall {
    coordinate: usize,
    support: Support,
}

struct Pulling<'a> {
    /// By their supports, the largest first, so that a face is pulled once.
    faces: BTreeMap<(Reverse<u32>, Support), Face<'a>>,
    denominators: Denominators,
    bytes: u64,
}

/// Adds `weight` times the series of the whole points of `cone` that are above zero in `strict`. They are those at level 1
/// if the level is strict. No strict coordinate may be zero all over the cone.
pub(super) fn add_points(
    sum: &mut Fractions,
    cone: &Cone,
    strict: Support,
    weight: i128,
    effort: &Effort,
    watcher: &dyn Monitor,
) -> Result<()> {
    let mut rays: Vec<&Ray> = cone.rays.iter().collect();
    rays.sort_by_key(|&ray| (ray.point[LEVEL] > 0, ray.point[SUM], Reverse(&ray.point)));
    let support = support_of(rays.iter().copied());
    let mut offset = Vec::new();
    if strict & 1 << LEVEL != 0 {
        offset.extend((0..rays[0].point.len()).map(|coordinate| i64::from(coordinate == LEVEL)).chain([1]));
    }
    let mut pulling = Pulling { faces: BTreeMap::new(), denominators: Denominators::default(), bytes: 0 };
    pulling.reach(&rays, support, State { strict, offset }, &[Term { denominator: 0, exponent: 0, count: 1 }], 0)?;
    let (mut growth, mut begun) = (Growth::default(), u32::MAX);
    while let Some(((Reverse(size), own), face)) = pulling.faces.pop_first() {
        if std::mem::replace(&mut begun, size) != size {
            watcher.progress(1.0 - f64::from(size) / f64::from(support.count_ones().max(1)));
            effort.require_room(growth.peak(pulling.bytes, effort.memory), FACES)?;
        }
        if own != 0 {
            pulling.pull(face, effort)?;
            continue;
        }
        for mut terms in face.states.into_values() {
            tidy(&mut terms)?;
            for terms in terms.chunk_by(|a, b| a.denominator == b.denominator) {
                let numerator = terms.iter().map(|term| (term.exponent as usize, i128::from(term.count)));
                sum.add(pulling.denominators.factors(terms[0].denominator), numerator, weight)?;
            }
        }
    }
    Ok(())
}

impl<'a> Pulling<'a> {
    fn pull(&mut self, face: Face<'a>, effort: &Effort) -> Result<()> {
        let apex = face.rays[0];
        let wall = |coordinate: usize| {
            let rays = face.rays.iter().copied().filter(|ray| ray.support & 1 << coordinate == 0);
            Wall { coordinate, support: support_of(rays) }
        };
        let mut walls: Vec<Wall> = members(apex.support).map(wall).collect();
        // A wall within an earlier one gets no points, and a low apex leaves few fractions.
        walls.sort_by_key(|wall| (Reverse(wall.support.count_ones()), apex.point[wall.coordinate]));
        effort.spend(STEPS_A_FACE + (walls.len() * face.rays.len()) as u64)?;
        for (state, mut terms) in face.states {
            self.bytes -= bytes_of(&state, &terms);
            tidy(&mut terms)?;
            if apex.point[LEVEL] == 0 {
                for terms in terms.chunk_by_mut(|a, b| a.denominator == b.denominator) {
                    let longer = self.denominators.times(terms[0].denominator, apex.point[SUM] as u32);
                    terms.iter_mut().for_each(|term| term.denominator = longer);
                }
            }
            // With the strict coordinates first, a point on a later wall is above zero in all of them.
            let is_strict = |wall: &&Wall| state.strict & 1 << wall.coordinate != 0;
            let mut strict = state.strict & !apex.support;
            for wall in walls.iter().filter(is_strict).chain(walls.iter().filter(|wall| !is_strict(wall))) {
                if strict & !wall.support == 0 {
                    effort.spend(STEPS_A_MULTIPLE * apex.point[wall.coordinate] as u64)?;
                    for (offset, carry) in remainders(&state, apex, wall)? {
                        self.reach(&face.rays, wall.support, State { strict, offset }, &terms, carry)?;
                        effort.spend(STEPS_A_STATE + STEPS_A_TERM * terms.len() as u64)?;
                        effort.require_room(self.bytes, FACES)?;
                    }
                }
                strict |= 1 << wall.coordinate;
            }
        }
        Ok(())
    }

    /// Adds `terms` times x^`carry` to a state, on the face that has those of `rays` within `support`.
    fn reach(
        &mut self,
        rays: &[&'a Ray],
        support: Support,
        mut state: State,
        terms: &[Term],
        carry: i64,
    ) -> Result<()> {
        let face = self.faces.entry((Reverse(support.count_ones()), support)).or_insert_with(|| Face {
            rays: rays.iter().copied().filter(|ray| ray.support & !support == 0).collect(),
            states: FxHashMap::default(),
        });
        // A coordinate with a fraction is above zero anyway.
        for (coordinate, &numerator) in state.offset.iter().enumerate().rev().skip(1) {
            state.strict &= !(Support::from(numerator != 0) << coordinate);
        }
        let alone = bytes_of(&state, &Vec::new());
        let known = face.states.entry(state).or_insert_with(|| {
            self.bytes += alone;
            Vec::new()
        });
        let room = known.capacity();
        if known.len() + terms.len() > room {
            tidy(known)?;
            known.reserve_exact(known.len() + terms.len());
        }
        known.extend(terms.iter().map(|term| Term { exponent: term.exponent + carry as u32, ..*term }));
        self.bytes += ((known.capacity() - room) * size_of::<Term>()) as u64;
        Ok(())
    }
}

/// The ways in which a point of `state` is a multiple of `apex` plus a point on `wall`: the offset of that point, and by
/// how much the whole part of its sum is less. A multiple is at most 1, since the denominator stands for the others.
fn remainders(state: &State, apex: &Ray, wall: &Wall) -> Result<impl Iterator<Item = (Vec<i64>, i64)>> {
    let numerator = |coordinate: usize| state.offset.get(coordinate).copied().unwrap_or(0);
    let (height, denominator) = (apex.point[wall.coordinate], state.offset.last().copied().unwrap_or(1));
    let finer = Some(denominator * height).filter(|&finer| finer <= LARGEST_DENOMINATOR).ok_or_else(overflow)?;
    let is_strict = state.strict & 1 << wall.coordinate != 0;
    let least = if is_strict { denominator } else { numerator(wall.coordinate) % denominator };
    // A ray with a level has no factor in the denominator, and the level bounds its multiples.
    let most = match apex.point[LEVEL] {
        0 => least + finer - denominator,
        level => numerator(LEVEL) * height / level,
    };
    let is_whole = finer == 1 && state.offset.is_empty();
    let vanishing = !wall.support & Support::MAX >> (Support::BITS as usize - apex.point.len());
    // The multiple of the apex is `taken / finer`.
    let remainder = move |taken: i64| {
        let left = |coordinate: usize| numerator(coordinate) * height - taken * apex.point[coordinate];
        if is_whole {
            return Some((Vec::new(), -left(SUM)));
        }
        let part = |coordinate| if coordinate == LEVEL { left(LEVEL) } else { left(coordinate).rem_euclid(finer) };
        if members(vanishing).any(|coordinate| part(coordinate) != 0) {
            return None;
        }
        let mut offset: Vec<i64> = (0..apex.point.len()).map(part).chain([finer]).collect();
        divide_out(&mut offset);
        if offset[..apex.point.len()].iter().all(|&numerator| numerator == 0) {
            offset = Vec::new();
        }
        Some((offset, -left(SUM).div_euclid(finer)))
    };
    Ok((0..).map(move |step| least + step * denominator).take_while(move |&taken| taken <= most).filter_map(remainder))
}

fn bytes_of(state: &State, terms: &Vec<Term>) -> u64 {
    (BYTES_A_STATE + size_of_val(&state.offset[..]) + terms.capacity() * size_of::<Term>()) as u64
}

/// Sorts the terms, and adds up those that are alike.
fn tidy(terms: &mut Vec<Term>) -> Result<()> {
    terms.sort_by_key(|term| (term.denominator, term.exponent));
    let mut overflows = false;
    terms.dedup_by(|term, kept| {
        let is_alike = (term.denominator, term.exponent) == (kept.denominator, kept.exponent);
        if is_alike {
            let (both, is_too_large) = kept.count.overflowing_add(term.count);
            kept.count = both;
            overflows |= is_too_large;
        }
        is_alike
    });
    if overflows { Err(overflow()) } else { Ok(()) }
}
