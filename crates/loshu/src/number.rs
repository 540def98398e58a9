//! Exact numbers: rationals for values and totals, naturals for counts.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Sub};

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

/// An exact rational number. It prints as `26` or, in lowest terms, as `3/8`.
///
/// ```
/// use loshu::Number;
///
/// let tenth: Number = "0.1".parse()?;
/// assert_eq!(tenth.to_string(), "1/10");
/// assert_eq!(Number::from(26).to_i64(), Some(26));
/// # Ok::<(), loshu::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Number(Repr);

/// Every whole number that fits is `Small`, so that equal numbers have equal representations.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Small(i64),
    Large(Box<BigRational>),
}

impl Number {
    pub(crate) const ZERO: Self = Self(Repr::Small(0));
    pub(crate) const ONE: Self = Self(Repr::Small(1));

    /// The number, if it is whole and fits.
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Repr::Small(n) => Some(n),
            Repr::Large(_) => None,
        }
    }

    /// The nearest floating-point number.
    pub fn to_f64(&self) -> f64 {
        match &self.0 {
            Repr::Small(n) => *n as f64,
            Repr::Large(ratio) => ratio.to_f64().unwrap_or(f64::NAN),
        }
    }

    pub(crate) fn from_ratio(ratio: BigRational) -> Self {
        match ratio.numer().to_i64() {
            Some(n) if ratio.is_integer() => Self(Repr::Small(n)),
            _ => Self(Repr::Large(Box::new(ratio))),
        }
    }

    pub(crate) fn whole(n: impl Into<BigInt> + TryInto<i64> + Clone) -> Self {
        n.clone().try_into().map_or_else(|_| Self::from_ratio(BigRational::from(n.into())), Self::from)
    }

    fn ratio(&self) -> BigRational {
        match &self.0 {
            Repr::Small(n) => BigInt::from(*n).into(),
            Repr::Large(ratio) => (**ratio).clone(),
        }
    }

    pub(crate) fn to_i128(&self) -> Option<i128> {
        match &self.0 {
            Repr::Small(n) => Some((*n).into()),
            Repr::Large(ratio) => ratio.numer().to_i128().filter(|_| ratio.is_integer()),
        }
    }

    pub(crate) fn is_zero(&self) -> bool {
        *self == Self::ZERO
    }

    pub(crate) fn is_negative(&self) -> bool {
        match &self.0 {
            Repr::Small(n) => *n < 0,
            Repr::Large(ratio) => ratio.is_negative(),
        }
    }

    pub(crate) fn is_positive(&self) -> bool {
        !self.is_negative() && !self.is_zero()
    }

    pub(crate) fn is_whole(&self) -> bool {
        match &self.0 {
            Repr::Small(_) => true,
            Repr::Large(ratio) => ratio.is_integer(),
        }
    }

    pub(crate) fn abs(&self) -> Self {
        if self.is_negative() { -self } else { self.clone() }
    }

    pub(crate) fn floor(&self) -> Self {
        if self.is_whole() { self.clone() } else { Self::from_ratio(self.ratio().floor()) }
    }

    pub(crate) fn ceil(&self) -> Self {
        -(-self).floor()
    }

    pub(crate) fn pow(&self, exponent: u32) -> Self {
        (0..exponent).map(|_| self.clone()).product()
    }

    /// The length in bits of the numerator or the denominator, whichever is longer.
    pub(crate) fn bits(&self) -> u64 {
        match &self.0 {
            Repr::Small(n) => u64::from(64 - n.unsigned_abs().leading_zeros()),
            Repr::Large(ratio) => ratio.numer().bits().max(ratio.denom().bits()),
        }
    }

    /// The greatest number of which both are whole multiples.
    pub(crate) fn gcd(&self, other: &Self) -> Self {
        if let (Some(a), Some(b)) = (self.to_i64(), other.to_i64()) {
            return Self::whole(a.unsigned_abs().gcd(&b.unsigned_abs()));
        }
        let (a, b) = (self.ratio(), other.ratio());
        Self::from_ratio(BigRational::new(a.numer().gcd(b.numer()), a.denom().lcm(b.denom())))
    }

    /// The greatest number of which all are whole multiples; zero if they are all zero.
    pub(crate) fn common_step<'a>(numbers: impl IntoIterator<Item = &'a Self>) -> Self {
        numbers.into_iter().fold(Self::ZERO, |step, number| step.gcd(number))
    }

    /// The number written with a decimal point, if that ends within 18 places.
    pub(crate) fn decimal(&self) -> Option<String> {
        let ten = Self::from(10);
        let places = (0..=18).find(|&places| (self * ten.pow(places)).is_whole())?;
        let digits = format!("{:0>1$}", (self.abs() * ten.pow(places)).to_string(), places as usize + 1);
        let (whole, fraction) = digits.split_at(digits.len() - places as usize);
        let sign = if self.is_negative() { "-" } else { "" };
        Some(if places == 0 { format!("{sign}{whole}") } else { format!("{sign}{whole}.{fraction}") })
    }
}

macro_rules! arithmetic {
    ($trait:ident, $method:ident, $small:expr) => {
        impl $trait<&Number> for &Number {
            type Output = Number;
            fn $method(self, other: &Number) -> Number {
                let small = self.to_i64().zip(other.to_i64()).and_then(|(a, b)| $small(a, b));
                small.map_or_else(|| Number::from_ratio(self.ratio().$method(other.ratio())), Number::from)
            }
        }
        impl $trait<Number> for &Number {
            type Output = Number;
            fn $method(self, other: Number) -> Number {
                self.$method(&other)
            }
        }
        impl<T: std::borrow::Borrow<Number>> $trait<T> for Number {
            type Output = Number;
            fn $method(self, other: T) -> Number {
                (&self).$method(other.borrow())
            }
        }
    };
}

arithmetic!(Add, add, i64::checked_add);
arithmetic!(Sub, sub, i64::checked_sub);
arithmetic!(Mul, mul, i64::checked_mul);
arithmetic!(Div, div, |a: i64, b| a.checked_rem(b).filter(|&rest| rest == 0).map(|_| a / b));

impl Neg for &Number {
    type Output = Number;
    fn neg(self) -> Number {
        Number::ZERO - self
    }
}

impl Neg for Number {
    type Output = Number;
    fn neg(self) -> Number {
        -&self
    }
}

impl std::iter::Sum for Number {
    fn sum<I: Iterator<Item = Self>>(numbers: I) -> Self {
        numbers.fold(Self::ZERO, |a, b| a + b)
    }
}

impl std::iter::Product for Number {
    fn product<I: Iterator<Item = Self>>(numbers: I) -> Self {
        numbers.fold(Self::ONE, |a, b| a * b)
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        match (&self.0, &other.0) {
            (Repr::Small(a), Repr::Small(b)) => a.cmp(b),
            _ => self.ratio().cmp(&other.ratio()),
        }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Default for Number {
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<i64> for Number {
    fn from(n: i64) -> Self {
        Self(Repr::Small(n))
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Repr::Small(n) => n.fmt(f),
            Repr::Large(ratio) => f.pad(&ratio.to_string()),
        }
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A whole number of any size, from zero up. It prints as plain digits.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Natural(pub(crate) BigUint);

impl Natural {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        self.0.to_u128()
    }
}

macro_rules! natural_from {
    ($($type:ty),*) => {$(
        impl From<$type> for Natural {
            fn from(n: $type) -> Self {
                Self(n.into())
            }
        }
    )*};
}

natural_from!(u32, u64, u128);

impl fmt::Display for Natural {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A whole number with commas between its thousands.
pub(crate) fn grouped(number: impl fmt::Display) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arithmetic_is_exact_beyond_the_machine_word() {
        let large = Number::from(i64::MAX) + Number::ONE;
        assert_eq!(large.to_string(), "9223372036854775808");
        assert_eq!(large - Number::ONE, Number::from(i64::MAX));
        assert_eq!((Number::from(i64::MIN) / Number::from(-1)).to_string(), "9223372036854775808");
    }

    #[test]
    fn fractions_have_a_common_step_and_sometimes_a_decimal() {
        let fraction = |a, b| Number::from(a) / Number::from(b);
        assert_eq!(fraction(3, 4).gcd(&fraction(1, 6)), fraction(1, 12));
        assert_eq!(fraction(-1, 8).decimal().as_deref(), Some("-0.125"));
        assert_eq!(fraction(1, 3).decimal(), None);
    }
}
