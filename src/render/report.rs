//! What `explore` found: as one screen of text, and as a write-up in Markdown that is ready to post.

use std::path::Path;

use unicode_width::UnicodeWidthStr;

use super::formula::Digest;
use super::markup::Markup::{Markdown, Text};
use super::markup::printable;
use super::verdict::Judged;
use crate::games::Convention;
use crate::games::subtraction::{HEAP, Values};

pub(crate) const FILES: [&str; 4] = ["heatmap.png", "table.csv", "periods.csv", "report.md"];

/// Games whose first heaps the summary shows.
const STRIPS: usize = 4;
/// Heaps of a small case in the write-up: one line of its table.
const TABLE_HEAPS: usize = 20;
/// A longer repeated word says nothing to a reader; `periods --pattern` has it.
const LONGEST_PATTERN: usize = 200;

/// The first heaps of one game.
#[derive(Default)]
pub(crate) struct SmallCase {
    /// Such as "k=3"; empty if the game has no parameter.
    pub(crate) point: String,
    pub(crate) heaps: Vec<String>,
    pub(crate) losing: Vec<bool>,
    pub(crate) moves: Vec<i128>,
    /// Empty unless asked for.
    pub(crate) grundy: Vec<i128>,
}

/// One sequence's periods, grouped by behaviour. The last column is the evidence.
pub(crate) struct Periods {
    pub(crate) values: Values,
    pub(crate) header: Vec<String>,
    pub(crate) rows: Vec<Vec<String>>,
    /// How far the shortest search went, if any ended without a proof.
    pub(crate) searched: Option<String>,
    pub(crate) pattern: Option<String>,
}

pub(crate) struct Report {
    /// The line that output for people begins with.
    pub(crate) game: String,
    pub(crate) title: Option<&'static str>,
    pub(crate) rule: String,
    pub(crate) convention: Convention,
    pub(crate) ranges: Vec<(String, String)>,
    /// The variables whose ranges the user left out.
    pub(crate) chosen: Vec<String>,
    pub(crate) filter: Option<String>,
    /// For a win and for a loss.
    pub(crate) letters: [char; 2],
    pub(crate) small_cases: Vec<SmallCase>,
    pub(crate) caption: String,
    pub(crate) periods: Vec<Periods>,
    pub(crate) formula: Option<Digest>,
    pub(crate) claims: Vec<Judged>,
    pub(crate) command: String,
}

impl Periods {
    fn name(&self) -> &'static str {
        if self.values == Values::Grundy { "Grundy periods" } else { "Win/loss periods" }
    }

    /// What each kind of evidence in the table means.
    fn evidence(&self) -> Vec<String> {
        let searched = self.searched.as_deref().unwrap_or("");
        let meanings = [
            ("proved", "holds for every heap, by an exact argument".to_string()),
            ("aperiodic", "proved to have no period".to_string()),
            ("observed", format!("seen in a search of {searched} or more, but not proved")),
            ("none", format!("nothing found in a search of {searched} or more")),
        ];
        let is_used = |word: &str| self.rows.iter().any(|row| row.last().is_some_and(|last| last == word));
        meanings
            .iter()
            .filter(|(word, _)| is_used(word))
            .map(|(word, meaning)| format!("{word}: {meaning}"))
            .collect()
    }

    fn word(&self, [win, lose]: [char; 2]) -> Option<String> {
        let word = self.pattern.as_ref().filter(|word| word.len() <= LONGEST_PATTERN)?;
        Some(
            word.chars()
                .map(|c| {
                    if c == 'W' {
                        win
                    } else if c == 'L' {
                        lose
                    } else {
                        c
                    }
                })
                .collect(),
        )
    }
}

fn relation(values: &str) -> &'static str {
    if values.parse::<i128>().is_ok() { "=" } else { "in" }
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {}", printable(line)).trim_end().to_string() + "\n").collect()
}

/// A run of backticks longer than any in `text`, so that the text cannot end its own code.
fn fence(text: &str, least: usize) -> String {
    "`".repeat(text.split(|c| c != '`').map(|run| run.len() + 1).fold(least, usize::max))
}

fn code(text: &str) -> String {
    let (ticks, pad) = (fence(text, 1), if text.contains('`') { " " } else { "" });
    format!("{ticks}{pad}{}{pad}{ticks}", printable(text))
}

fn code_block(language: &str, lines: &[String]) -> String {
    let text: String = lines.iter().map(|line| printable(line) + "\n").collect();
    format!("{0}{language}\n{text}{0}\n\n", fence(&text, 3))
}

impl Report {
    fn letter(&self, loses: bool) -> char {
        self.letters[usize::from(loses)]
    }

    fn formula_name(&self) -> &'static str {
        if self.periods.iter().any(|periods| periods.values == Values::Grundy) {
            "Formula for the Grundy values"
        } else {
            "Formula"
        }
    }

    fn key(&self) -> String {
        format!("{}: the player to move wins; {}: they lose", self.letters[0], self.letters[1])
    }

    /// One screen: the game, its first heaps, its periods, the formula, the verdicts and the files.
    pub(crate) fn summary(&self, folder: &Path) -> String {
        let range = |(name, values): &(String, String)| {
            format!(
                "{name} {} {values}{}",
                relation(values),
                if self.chosen.contains(name) { " (default)" } else { "" }
            )
        };
        let over =
            self.ranges.iter().map(range).chain(self.filter.iter().map(|filter| format!("where {filter}")));
        let mut text = format!("{}\n", Text.escape(&self.game));
        text += &Text.paragraph(&format!("Over: {}", over.collect::<Vec<String>>().join("; ")));
        text += &format!("First heaps ({})\n{}", Text.escape(&self.key()), indented(&self.strips()));
        for periods in &self.periods {
            text +=
                &format!("{}\n{}", periods.name(), indented(&Text.upright(&periods.header, &periods.rows)));
            text.extend(periods.word(self.letters).map(|word| indented(&format!("pattern: {word}"))));
            text.extend(
                periods
                    .evidence()
                    .iter()
                    .filter(|line| !line.starts_with("proved"))
                    .map(|line| indented(line)),
            );
        }
        text.extend(
            self.formula
                .iter()
                .map(|formula| format!("{}\n{}", self.formula_name(), indented(&formula.lines.join("\n")))),
        );
        text.extend(self.claims.iter().map(Judged::text));
        text + &format!("\nWrote {} in {}\n", FILES.join(", "), Text.escape(&folder.display().to_string()))
    }

    /// Each game's letters in tens, under the heap that starts each ten.
    fn strips(&self) -> String {
        let mut lines: Vec<(&str, String)> = Vec::new();
        let mut above: &[String] = &[];
        for case in self.small_cases.iter().take(STRIPS) {
            let width: usize = case.heaps.iter().map(|heap| heap.width()).fold(10, usize::max);
            let tens = |ten: &dyn Fn(usize) -> String| -> String {
                let starts = (0..case.heaps.len()).step_by(10).take((66 / (width + 1)).max(1));
                starts.map(|start| format!("{:width$} ", ten(start))).collect()
            };
            if std::mem::replace(&mut above, &case.heaps) != case.heaps {
                lines.push((HEAP, tens(&|start| case.heaps[start].clone())));
            }
            lines.push((
                &case.point,
                tens(&|start| {
                    case.losing[start..].iter().take(10).map(|&loses| self.letter(loses)).collect()
                }),
            ));
        }
        let width = lines.iter().map(|(label, _)| label.width()).max().unwrap_or(0);
        lines.iter().map(|(label, line)| format!("{label:width$}  {line}\n")).collect()
    }

    pub(crate) fn markdown(&self) -> String {
        let heading = self.title.map_or_else(|| format!("The subtraction game {}", self.rule), String::from);
        let mut text = format!("# {}\n\n{}", Markdown.escape(&heading), self.rule_section());
        text += &format!("## Small cases\n\n{}", self.small_cases_section());
        text +=
            &format!("## The picture\n\n![Heatmap]({})\n\n{}", FILES[0], Markdown.paragraph(&self.caption));
        text += &format!("## Periods\n\n{}", self.periods_section());
        text.extend(
            self.formula
                .iter()
                .map(|formula| format!("## {}\n\n{}\n\n", self.formula_name(), formula.markdown.trim_end())),
        );
        if !self.claims.is_empty() {
            text += "## Claims checked\n\nEach claim was compared with the computed table over the ranges above. \
                     That tests it there, and proves nothing beyond them.\n\n";
        }
        for claim in &self.claims {
            text += &format!("{} — {}.\n\n", code(&claim.claim), Markdown.escape(&claim.summary()));
            text.extend((!claim.details().is_empty()).then(|| code_block("text", &claim.details())));
        }
        text += &format!("## To reproduce\n\n{}", code_block("sh", std::slice::from_ref(&self.command)));
        text + &format!("Every heap is in [{0}]({0}), and every period in [{1}]({1}).\n", FILES[1], FILES[2])
    }

    fn rule_section(&self) -> String {
        let end = if self.convention.misere { "wins (misère play)" } else { "loses (normal play)" };
        let size = if self.convention.overshoot {
            "A move larger than the heap is legal and empties it; an empty heap has no move."
        } else {
            "No move may take more than the heap holds."
        };
        let range = |(name, values): &(String, String)| {
            format!("{} {} {}", Markdown.escape(name), relation(values), code(values))
        };
        let over = self.ranges.iter().map(range).collect::<Vec<String>>().join(", ");
        let filter = self.filter.as_ref().map_or(String::new(), |filter| format!(", where {}", code(filter)));
        format!(
            "Two players take turns to remove tokens from one heap of n tokens. The number removed must be in {}. \
             {size} A player who cannot move {end}.\n\nComputed for {over}{filter}.\n\n",
            code(&self.rule)
        )
    }

    fn small_cases_section(&self) -> String {
        let is_single = self.small_cases.len() == 1;
        let shown = if is_single { 2 * TABLE_HEAPS } else { TABLE_HEAPS };
        let row = |label: &str, cells: &mut dyn Iterator<Item = String>| {
            (label.to_string(), cells.take(shown).collect())
        };
        let table = |cases: &[SmallCase], grundy: bool| -> String {
            let mut rows = vec![row(HEAP, &mut cases[0].heaps.iter().cloned())];
            for case in cases {
                let mut letters = case.losing.iter().map(|&loses| self.letter(loses).to_string());
                let mut values = case.grundy.iter().map(i128::to_string);
                if is_single {
                    rows.push(row("outcome", &mut letters));
                    rows.extend((!case.grundy.is_empty()).then(|| row("grundy", &mut values)));
                    rows.push(row("move", &mut case.moves.iter().map(i128::to_string)));
                } else {
                    rows.push(row(&case.point, if grundy { &mut values } else { &mut letters }));
                }
            }
            Markdown.sideways(&rows) + "\n"
        };
        let alike =
            || self.small_cases.chunk_by(|a, b| a.heaps.iter().take(shown).eq(b.heaps.iter().take(shown)));
        let moves = if is_single { " The last row gives the smallest winning move, or 0." } else { "" };
        let mut text = format!("{}.{moves}\n\n", Markdown.paragraph(&self.key()).trim_end());
        text.extend(alike().map(|cases| table(cases, false)));
        if !is_single && self.small_cases.iter().any(|case| !case.grundy.is_empty()) {
            text += "The Grundy values of the same heaps:\n\n";
            text.extend(alike().map(|cases| table(cases, true)));
        }
        text
    }

    fn periods_section(&self) -> String {
        let mut text =
            "The period is the least p, and the preperiod the least q, such that heaps n and n + p \
                                have the same value for all n ≥ q.\n\n"
                .to_string();
        for periods in &self.periods {
            let evidence = periods.evidence().join("; ");
            text += &format!("{}:\n\n{}\n", periods.name(), Markdown.upright(&periods.header, &periods.rows));
            text += &Markdown.paragraph(&format!("Evidence — {evidence}."));
            let word = |word: String| {
                let bar =
                    if word.contains(" | ") { ", where what follows the bar repeats" } else { ", repeated" };
                format!("The outcomes are {}{bar}.\n\n", code(&word))
            };
            text.extend(periods.word(self.letters).map(word));
        }
        text
    }
}
