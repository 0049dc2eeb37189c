//! Results as files and text, one format to a file.

pub(crate) mod answer;
pub(crate) mod columns;
mod csv;
pub(crate) mod formula;
mod json;
pub(crate) mod markup;
mod pages;
pub(crate) mod plot;
pub(crate) mod report;
pub(crate) mod rows;
pub(crate) mod verdict;

use std::fmt::Display;

/// A count with its digits in threes, and its noun in the right number: "1,000 cells".
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let digits = count.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    format!("{} {noun}{}", groups.collect::<Vec<_>>().join(","), if digits == "1" { "" } else { "s" })
}
