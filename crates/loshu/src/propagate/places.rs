//! The places of the bits in a set of several words.

use crate::bits::members;
use crate::model::Int;

pub(super) const WORD: usize = u64::BITS as usize;

/// The set of so many words that has every place from `first` on.
pub(super) fn places_from(first: Int, words: usize) -> impl Iterator<Item = u64> {
    let first = first.clamp(0, (WORD * words) as Int) as usize;
    (0..words).map(move |index| u64::MAX.unbounded_shl(first.saturating_sub(WORD * index) as u32))
}

/// The places of the bits of a set, ascending.
pub(super) fn places(set: &[u64]) -> impl Iterator<Item = usize> {
    set.iter().enumerate().flat_map(|(index, &word)| members(word).map(move |bit| WORD * index + bit))
}

/// The same, descending.
pub(super) fn places_down(set: &[u64]) -> impl Iterator<Item = usize> {
    let words = set.iter().enumerate().rev();
    words.flat_map(|(index, word)| members(word.reverse_bits()).map(move |bit| WORD * index + WORD - 1 - bit))
}
