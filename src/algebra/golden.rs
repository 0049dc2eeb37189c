//! The golden ratio and Fibonacci numeration, in exact arithmetic.

use num_integer::{Integer, Roots};
use num_traits::Signed;

/// ⌊dφ⌋, which is ⌊(d + ⌊d√5⌋) / 2⌋. `T` must hold 5d².
pub(crate) fn times_phi<T: Integer + Roots + Signed + Clone + From<u8>>(d: T) -> T {
    let root = (T::from(5) * d.clone() * d.clone()).sqrt();
    let rounded = if d.is_negative() { -root - T::one() } else { root };
    (d + rounded).div_floor(&T::from(2))
}

/// The last part that is taken when the largest Fibonacci number that fits is taken again and again.
pub(crate) fn fibonacci_low(mut rest: u128) -> u128 {
    let (mut part, mut above) = (1, 2);
    while above <= rest {
        (part, above) = (above, part + above);
    }
    while rest != 0 && rest != part {
        rest -= if part < rest { part } else { 0 };
        (part, above) = (above - part, part);
    }
    rest
}
