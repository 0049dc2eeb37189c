//! Octal and hexadecimal codes. Digit t says what taking t tokens may leave: bit i stands for i non-empty heaps.

use std::fmt::{self, Display, Formatter};
use std::ops::Range;

use crate::error::{Error, Result};
use crate::lang::whole_number;

/// A code has at most this many digits, because each costs a step for every heap.
const MAX_DIGITS: usize = 1000;

/// A code may be written inside any of these functions.
const CODE_FUNCTIONS: [&str; 4] = ["code", "octal", "octalgame", "takeandbreak"];

/// The cause and the fix for a code in a notation that is not read here. A code that `is_marked` is in `code(…)`.
fn other_notation(text: &str, is_marked: bool) -> Option<(&'static str, String)> {
    let (before, after) = text.split_once('.')?;
    let is_like_code = before.len() <= 2
        && format!("{before}{after}")
            .chars()
            .all(|letter| letter.is_ascii_hexdigit() || "!?".contains(letter));
    if is_like_code && text.contains(['!', '?']) {
        let fix = "for splits into unequal heaps, write an arrow rule such as n -> n-1, split(a, n-a) for a in 1..(n-1)/2";
        Some(("a code's digits cannot have `!` or `?` here", fix.to_string()))
    } else if ["4", "8"].contains(&before) && after.is_empty() && !is_marked {
        Some((
            "this may be a code or a number",
            format!("write code({before}.0) for the code, or {before} for one move"),
        ))
    } else {
        None
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Code {
    /// The digits, from the one before the point on.
    pub(super) digits: Vec<u8>,
    /// The digits that repeat for ever after the first ones.
    pub(super) repeat: Vec<u8>,
    /// Whether a heap never splits into two equal ones, as in Grundy's game.
    pub(super) is_unequal: bool,
}

impl Code {
    /// Parses a code. It gives `None` if the text does not look like one, or is a whole number such as `4.0`.
    pub(crate) fn parse(text: &str) -> Result<Option<Code>> {
        // Books raise the point of a code, and other programs put it in quotes.
        let lower = text.trim().to_lowercase().replace(['·', '•'], ".").replace(['"', '\''], "");
        let marked = CODE_FUNCTIONS
            .iter()
            .find_map(|name| lower.strip_prefix(name)?.strip_prefix('(')?.strip_suffix(')'));
        let marked = marked.map(str::trim);
        let is_code = |&(before, after): &(&str, &str)| {
            let has_digits =
                after.chars().all(|letter| letter.is_ascii_alphanumeric() || "[]".contains(letter));
            has_digits
                && (!after.is_empty() || (marked.is_some() && !before.is_empty()))
                && before.len() <= 1
                && before.chars().all(|letter| letter.is_ascii_hexdigit())
        };
        let refusal = |cause: &str, fix: &str| Error::input(cause).in_text(text, 0..text.len()).help(fix);
        if let Some((cause, fix)) = other_notation(marked.unwrap_or(&lower), marked.is_some()) {
            return Err(refusal(cause, &fix));
        }
        // In `4·3`, the dot may as well multiply.
        if marked.is_none()
            && text.contains(['·', '•'])
            && !lower.starts_with('.')
            && !lower.starts_with("0.")
        {
            return Ok(None);
        }
        let (before, after) = match (marked.unwrap_or(&lower).split_once('.').filter(is_code), marked) {
            (None, Some(_)) => {
                return Err(refusal("this is no code", "write its point and digits, as in code(0.77)"));
            }
            (Some(parts), _) if marked.is_some() || whole_number(&lower).is_err() => parts,
            _ => return Ok(None),
        };
        let (once, repeat) =
            after.strip_suffix(']').and_then(|rest| rest.split_once('[')).unwrap_or((after, ""));
        let digits = |part: &str| {
            let digit = |letter: char| {
                letter.to_digit(16).map(|digit| digit as u8).ok_or_else(|| {
                    refusal(
                        &format!("`{letter}` is no digit of a code"),
                        "use 0 to 9 and A to F; digits in brackets at the end repeat, as in 0.[3]",
                    )
                })
            };
            part.chars().map(digit).collect::<Result<Vec<_>>>()
        };
        let (digits, mut repeat) = (digits(&format!("{before:0>1}{once}"))?, digits(repeat)?);
        if digits[0] & 3 != 0 {
            let fix = "a move that takes nothing must split, so a code begins with 0, 4, 8 or C; a list of moves holds whole numbers";
            return Err(refusal("this is neither a code nor a whole number", fix));
        }
        if digits.len() + repeat.len() > MAX_DIGITS {
            return Err(refusal(
                &format!("this code is past the limit of {MAX_DIGITS} digits"),
                "write it as an arrow rule",
            ));
        }
        if repeat.iter().all(|&digit| digit == 0) {
            repeat.clear();
        }
        Ok(Some(Code { digits, repeat, is_unequal: false }))
    }

    /// The code that begins with these digits, and goes on as the last two of them do.
    pub(super) fn continuing(mut digits: Vec<u8>) -> Code {
        let mut repeat = digits.split_off(digits.len() - 2);
        repeat.dedup();
        while digits.len() > 1 && digits.last() == repeat.last() {
            digits.pop();
            repeat.rotate_right(1);
        }
        if repeat == [0] {
            repeat.clear();
        }
        Code { digits, repeat, is_unequal: false }
    }

    /// Returns this code without splits into equal heaps, where the kernel can leave those out.
    pub(super) fn unequal(&self) -> Option<Code> {
        (self.repeat.is_empty() && self.most_parts() == 2).then(|| Code { is_unequal: true, ..self.clone() })
    }

    /// Whether Guy and Smith's theorem applies.
    pub(super) fn can_be_proved(&self) -> bool {
        self.repeat.is_empty() && !self.is_unequal
    }

    /// Each number of tokens up to `heap` that may be taken, with its digit.
    pub(super) fn takes(&self, heap: usize) -> impl Iterator<Item = (usize, u8)> {
        (0..=heap)
            .zip(self.digits.iter().chain(self.repeat.iter().cycle()).copied())
            .filter(|&(_, digit)| digit != 0)
    }

    /// Whether the splits of one heap are needed so often that their values are worth keeping.
    pub(super) fn needs_pairs(&self) -> bool {
        self.most_parts() == 3 || (self.most_parts() == 2 && !self.repeat.is_empty())
    }

    /// The values of the `smaller` parts that `rest` splits into, and those of the larger ones, which run the other way.
    #[inline(always)]
    pub(super) fn splits<'v, V>(
        &self,
        values: &'v [V],
        rest: usize,
        smaller: Range<usize>,
    ) -> (&'v [V], &'v [V]) {
        let (first, end) =
            (smaller.start, smaller.end.min(rest.saturating_sub(self.is_unequal.into()) / 2 + 1));
        if first < end { (&values[first..end], &values[rest + 1 - end..=rest - first]) } else { (&[], &[]) }
    }

    /// Returns the digits, if they are finitely many and octal, and allow a split into any two parts.
    pub(crate) fn splitting_octal_digits(&self) -> Option<&[u8]> {
        (self.can_be_proved() && self.most_parts() == 2).then_some(&self.digits)
    }

    /// The most tokens that a move takes, if there is a most.
    pub(crate) fn largest_take(&self) -> Option<usize> {
        self.repeat.is_empty().then(|| self.digits.iter().rposition(|&digit| digit != 0).unwrap_or(0))
    }

    /// The most heaps that a move leaves, and at least 1.
    pub(crate) fn most_parts(&self) -> usize {
        self.digits.iter().chain(&self.repeat).map(|digit| (digit | 2).ilog2() as usize).max().unwrap_or(1)
    }
}

impl Display for Code {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let spelt = |digits: &[u8]| String::from_iter(digits.iter().map(|digit| format!("{digit:X}")));
        write!(out, "{:X}.{}", self.digits[0], spelt(&self.digits[1..]))?;
        if self.repeat.is_empty() { Ok(()) } else { write!(out, "[{}]", spelt(&self.repeat)) }
    }
}
