//! A word of W and L as a claim, which lists who wins at each heap of the range.

use num_bigint::BigUint;

use crate::error::{Error, Result};
use crate::query::request::Request;
use crate::sweep::Job;
use crate::text::{counted, joined};

/// Whether the mover wins at each heap, if `claim` is such a word. `is_variable` says whether a name has a value.
pub(super) fn wins(claim: &str, is_variable: impl Fn(&str) -> bool) -> Option<Vec<bool>> {
    let word = claim.trim().trim_matches('"').to_lowercase();
    let letter = |letter: char| matches!(letter, 'w' | 'l').then_some(letter == 'w');
    let wins: Vec<_> = word.split_whitespace().flat_map(str::chars).map(letter).collect::<Option<_>>()?;
    (!wins.is_empty() && !is_variable(&word)).then_some(wins)
}

impl Request {
    /// The claims as [`job`](Request::job) takes them: a word reads `win`.
    pub(in crate::query) fn expressions<'a>(&self, claims: &[&'a str]) -> Vec<&'a str> {
        let is_variable =
            |name: &str| self.input.is_some() || self.schema().taken.iter().any(|own| own == name);
        claims.iter().map(|&claim| wins(claim, is_variable).map_or(claim, |_| "win")).collect()
    }
}

/// The expression that says the same. It compares `win` with the letter of the heap's place in the range.
pub(super) fn expression(job: &Job, wins: &[bool]) -> Result<String> {
    let heap = job.along();
    let ranges = job.common_heaps()?.ok_or_else(|| {
        Error::input("a word needs the same heaps at every point")
            .help(format!("give {heap} a range that uses no other variable"))
    })?;
    let count: BigUint = ranges.iter().map(|range| &range.count).sum();
    if count != wins.len().into() {
        let cause = format!("the word has {}, but {heap} has {count} values", counted(wins.len(), "letter"));
        return Err(Error::input(cause).help(format!(
            "give a letter for each heap; for a word that repeats, write win == [0,1,1][{heap}%3]"
        )));
    }
    let mut letters = wins.iter();
    let claims = ranges.iter().map(|range| {
        let own = joined(letters.by_ref().take(range.iter().count()).map(|&win| u8::from(win)), ",");
        let (first, step, last) = (&range.first, &range.step, range.heap(&range.count - 1u8));
        format!("({heap} in {first}..{last} step {step} implies win == [{own}][({heap}-{first})/({step})])")
    });
    Ok(joined(claims, " and "))
}
