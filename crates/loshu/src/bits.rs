//! A word as a set of small numbers.

use num_traits::{PrimInt, WrappingSub};

/// The members of `set`, ascending.
pub(crate) fn members<W: PrimInt + WrappingSub>(set: W) -> impl Iterator<Item = usize> + Clone {
    std::iter::successors(Some(set), |&rest| Some(rest & rest.wrapping_sub(&W::one())))
        .take_while(|rest| !rest.is_zero())
        .map(|rest| rest.trailing_zeros() as usize)
}

/// The set of `members`, each from 0 to 63.
pub(crate) fn set_of(members: impl Iterator<Item = i128>) -> u64 {
    members.fold(0, |set, member| set | 1 << member)
}
