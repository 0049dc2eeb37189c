//! Reads the number in a cell, as people and spreadsheets write it.

use num_bigint::{BigInt, BigUint};

use crate::lang::{Env, SetExpression, whole_number};

/// With up to this many significant digits, as in `1E+09` or `2.5e6`, a number was typed so and not rounded.
const TYPED_DIGITS: usize = 2;
/// Floating point holds whole numbers exactly only up to this many bits.
const EXACT_BITS: u64 = 53;

/// Why a cell holds no usable number, and what the user can do about it.
pub(in crate::io) struct BadNumber {
    pub(in crate::io) cause: String,
    pub(in crate::io) fix: &'static str,
}

impl BadNumber {
    pub(in crate::io) fn new(cause: impl Into<String>, fix: &'static str) -> BadNumber {
        BadNumber { cause: cause.into(), fix }
    }
}

/// Reads a whole number. `has_decimal_point` is false if the file may come from a country that writes a thousand
/// as `1.000`.
pub(in crate::io) fn parse(cell: &str, has_decimal_point: bool) -> Result<BigInt, BadNumber> {
    // Nearly every cell is plain digits, which raise none of the doubts below.
    if let Ok(number) = cell.parse::<u64>() {
        return Ok(number.into());
    }
    if cell.is_empty() {
        return Err(BadNumber::new("the cell is empty", "fill it, or remove the row"));
    }
    if cell.contains('^') {
        let unreadable = || BadNumber::new("this is not one whole number", "write it like 10^18 or 10^9+7");
        return evaluate_power(cell).map(BigInt::from).ok_or_else(unreadable);
    }
    let after_minus = cell.strip_prefix(['-', '−']);
    let unsigned = after_minus.or(cell.strip_prefix('+')).unwrap_or(cell);
    let (mantissa, exponent) = match unsigned.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, Some(exponent)),
        None => (unsigned, None),
    };
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));

    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let looks_grouped = whole.len() <= 3 && fraction.len() == 3 && is_digits(whole) && is_digits(fraction);
    if exponent.is_none() && looks_grouped && (mantissa.contains(',') || !has_decimal_point) {
        let cause = "this may be a decimal or have a thousands separator";
        return Err(BadNumber::new(cause, "write it with digits only"));
    }

    let value = whole_number(&unsigned.replacen(',', ".", 1))
        .map_err(|cause| BadNumber::new(cause, "write a whole number, with digits only"))?;
    let significant_digits = format!("{whole}{fraction}").trim_matches('0').len();
    let exponent = exponent.and_then(|exponent| exponent.parse::<usize>().ok());
    let hides_digits = exponent.is_some_and(|exponent| exponent > fraction.len());
    let is_inexact = hides_digits || value.bits() > EXACT_BITS;
    if !fraction.is_empty() && significant_digits > TYPED_DIGITS && is_inexact {
        let fix = "a spreadsheet shortens long numbers: format the column as text, enter them again and save";
        return Err(BadNumber::new("this number may have been rounded", fix));
    }
    Ok(if after_minus.is_some() { -BigInt::from(value) } else { value.into() })
}

/// Evaluates arithmetic such as `10^9+7`, which people type into files as they do on the command line.
fn evaluate_power(cell: &str) -> Option<BigUint> {
    if !cell.chars().all(|letter| letter.is_ascii_digit() || "^*+-()".contains(letter)) {
        return None;
    }
    let mut heaps = SetExpression::parse(cell).ok()?.heaps(Env::unmetered(&[])).ok()?;
    Some(heaps.pop()?.first)
}

/// Whether a cell has the form of a number, whole or not.
pub(in crate::io) fn is_number(cell: &str) -> bool {
    // Without a power or an exponent, a sign inside makes it a date or a name, such as `1-2-3`.
    let marks = if cell.contains(['^', 'e', 'E']) { ".,_eE+-*^()" } else { ".,_" };
    starts_like_number(cell)
        && without_sign(cell).chars().all(|letter| letter.is_ascii_digit() || marks.contains(letter))
}

/// Whether a cell begins with a digit, after any sign.
pub(super) fn starts_like_number(cell: &str) -> bool {
    without_sign(cell).starts_with(|letter: char| letter.is_ascii_digit())
}

fn without_sign(cell: &str) -> &str {
    cell.trim_start_matches(['-', '−', '+', '('])
}

/// Whether a cell is written as a spreadsheet writes a number that it has no room for, such as `1E+12`.
pub(super) fn may_be_rounded(cell: &str) -> bool {
    let Some((mantissa, exponent)) = cell.rsplit_once('+') else { return false };
    let digit_count = mantissa.chars().filter(char::is_ascii_digit).count();
    mantissa.ends_with(['E', 'e']) && exponent.parse().is_ok_and(|exponent: usize| exponent >= digit_count)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        /// Some of the numbers fit in 64 bits, and some do not.
        #[test]
        fn plain_digits_read_as_the_language_reads_them(digits in "[0-9]{1,24}", sign in "[+]?", has_decimal_point: bool) {
            let read = super::parse(&format!("{sign}{digits}"), has_decimal_point).ok();
            prop_assert_eq!(read, Some(crate::lang::whole_number(&digits).unwrap().into()));
        }
    }
}
