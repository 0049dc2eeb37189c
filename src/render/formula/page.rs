//! A write-up in plain text, Markdown or LaTeX. In the text given to it, `backticks` mark formulas.

use crate::render::markup::Markup;

/// Plain text is wrapped to this width, between words of prose only.
const WIDTH: usize = 100;
const FIRST_COLUMN: usize = 50;
/// LaTeX may break a word of letters after this many.
const UNBROKEN: usize = 12;

/// A LaTeX table with more rows, or more characters in a row, would not fit the page.
const TABULAR_ROWS: usize = 30;
const TABULAR_WIDTH: usize = 48;

pub(super) struct Page {
    markup: Markup,
    blocks: Vec<String>,
}

impl Page {
    pub(super) fn new(markup: Markup) -> Page {
        Page { markup, blocks: Vec::new() }
    }

    pub(super) fn finish(self) -> String {
        let body = self.blocks.join("\n");
        // Formulas cannot be hyphenated, so justified lines would overflow.
        if self.markup == Markup::Latex { format!("{{\\raggedright\n{body}\\par}}\n") } else { body }
    }

    /// A user's own text, in which backticks mean nothing.
    pub(super) fn title(&mut self, text: &str) {
        self.blocks.push(self.markup.paragraph(text).trim_end().to_owned() + "\n");
    }

    /// A heading of level 1 or 2 within the write-up.
    pub(super) fn heading(&mut self, level: usize, text: &str) {
        let text = self.inline(text);
        self.blocks.push(match self.markup {
            Markup::Text => format!("{text}\n"),
            Markup::Markdown => format!("##{} {text}\n", "#".repeat(level)),
            Markup::Latex if level > 1 => {
                format!("\\medskip\\noindent\\textbf{{{text}}}\\par\\nopagebreak\n")
            }
            Markup::Latex => format!("\\subsubsection*{{{text}}}\n"),
        });
    }

    pub(super) fn paragraph(&mut self, text: &str) {
        self.item(text, &[]);
    }

    /// A line with a list under it.
    pub(super) fn item(&mut self, head: &str, lines: &[String]) {
        let (before, bullet, after) = match self.markup {
            _ if lines.is_empty() => ("", "", ""),
            Markup::Text => ("", "  ", ""),
            Markup::Markdown => ("\n", "- ", ""),
            Markup::Latex => ("\\begin{itemize}\n", "\\item ", "\\end{itemize}\n"),
        };
        let head = match self.markup {
            Markup::Text => wrapped(head),
            Markup::Markdown => self.inline(head),
            Markup::Latex => format!("\\smallskip\\noindent {}", self.inline(head)),
        };
        let lines: String = lines.iter().map(|line| format!("{bullet}{}\n", self.inline(line))).collect();
        self.blocks.push(format!("{head}\n{before}{lines}{after}"));
    }

    /// Every cell is a formula or a plain word.
    pub(super) fn table(&mut self, header: &[&str], rows: &[Vec<String>]) {
        if self.markup != Markup::Latex {
            // One long list in the first column would push the others off the screen, so it goes last.
            let turn = usize::from(rows.iter().any(|row| row[0].chars().count() > FIRST_COLUMN));
            let plain = |cells: Vec<&str>| -> Vec<String> {
                cells[turn..].iter().chain(&cells[..turn]).map(|cell| cell.replace('`', "")).collect()
            };
            let rows: Vec<Vec<String>> =
                rows.iter().map(|row| plain(row.iter().map(String::as_str).collect())).collect();
            return self.blocks.push(self.markup.upright(&plain(header.to_vec()), &rows));
        }
        let width = |row: &Vec<String>| row.iter().map(|cell| cell.chars().count()).sum::<usize>();
        if rows.len() <= TABULAR_ROWS && rows.iter().all(|row| width(row) <= TABULAR_WIDTH) {
            let line = |cells: Vec<&str>| {
                cells.iter().map(|cell| self.inline(cell)).collect::<Vec<String>>().join(" & ") + " \\\\\n"
            };
            let body: String =
                rows.iter().map(|row| line(row.iter().map(String::as_str).collect())).collect();
            let (columns, head) = ("l".repeat(header.len()), line(header.to_vec()));
            return self.blocks.push(format!(
                "\\smallskip\\begin{{tabular}}{{{columns}}}\n{head}\\hline\n{body}\\end{{tabular}}\n"
            ));
        }
        // A row to a paragraph: unlike a tabular, that breaks across lines and pages.
        let row = |cells: &Vec<String>| -> String {
            let labelled = header.iter().zip(cells).skip(1).filter(|(_, cell)| !cell.is_empty());
            let labelled: Vec<String> = labelled.map(|(name, cell)| format!("{name} {cell}")).collect();
            format!("\\item {}\n", self.inline(&format!("{}: {}", cells[0], labelled.join(", "))))
        };
        self.blocks.push(format!(
            "\\begin{{itemize}}\n{}\\end{{itemize}}\n",
            rows.iter().map(row).collect::<String>()
        ));
    }

    fn inline(&self, text: &str) -> String {
        let part = |(index, part): (usize, &str)| match self.markup {
            _ if index % 2 == 0 => self.markup.escape(part),
            Markup::Text => part.to_owned(),
            Markup::Markdown => format!("`{part}`"),
            Markup::Latex => format!("${}$", math(part)),
        };
        text.split('`').enumerate().map(part).collect()
    }
}

fn wrapped(text: &str) -> String {
    let mut in_formula = false;
    let between_words = |c: char| {
        in_formula ^= c == '`';
        c == ' ' && !in_formula
    };
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(between_words).map(|word| word.replace('`', "")) {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < WIDTH || line.len() < WIDTH / 4 => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word),
        }
    }
    lines.join("\n")
}

/// A formula in LaTeX's math mode, with no package needed.
fn math(formula: &str) -> String {
    let formula = formula.replace(" not in ", " ∉ ");
    let mut out: Vec<String> = Vec::new();
    let mut after_operand = false;
    for token in formula.split(' ') {
        let operator = operator(token);
        if operator.is_none() && after_operand {
            out.push(r"\penalty900\;".to_owned());
        }
        out.push(operator.map_or_else(|| operand(token), str::to_owned));
        after_operand = operator.is_none();
    }
    out.join(" ")
}

fn operator(token: &str) -> Option<&str> {
    Some(match token {
        "%" => r"\bmod",
        "==" => "=",
        "!=" => r"\ne",
        "<=" | "≤" => r"\le",
        ">=" | "≥" => r"\ge",
        "≡" => r"\equiv",
        "≢" => r"\not\equiv",
        "in" => r"\in",
        "∉" => r"\notin",
        "xor" => r"\oplus",
        "?" => r"\mathrel{?}",
        "where" => r"\mathrel{\;\mathrm{where}\;}\allowbreak",
        "and" => r"\mathrel{\;\mathrm{and}\;}\penalty100{}",
        "or" => r"\mathrel{\;\mathrm{or}\;}\allowbreak",
        "=" | "<" | ">" | "+" | "-" | "/" | ":" => token,
        _ => return None,
    })
}

fn operand(token: &str) -> String {
    let mut out = String::new();
    let mut rest = token;
    while let Some(first) = rest.chars().next() {
        let run = |text: &str, test: fn(char) -> bool| text.find(|c: char| !test(c)).unwrap_or(text.len());
        let name = |c: char| c.is_alphanumeric() && !"²³⁴".contains(c) || c == '_';
        let mut taken = first.len_utf8();
        match first {
            '^' => {
                let power = &rest[1..];
                let length = if power.starts_with('(') { closing(power) + 1 } else { run(power, name) };
                let inner = if power.starts_with('(') { &power[1..length - 1] } else { &power[..length] };
                out += &format!("^{{{}}}", operand(inner));
                taken += length;
            }
            'L' | 'W' | '0'..='9' => {
                let whole = run(rest, |c| matches!(c, 'L' | 'W' | '0'..='9'));
                taken = whole.min(UNBROKEN);
                let (letters, pause) = (&rest[..taken], if taken < whole { r"\allowbreak " } else { "" });
                out += &if first.is_ascii_digit() {
                    format!("{letters}{pause}")
                } else {
                    format!(r"\mathrm{{{letters}}}{pause}")
                };
            }
            '²' | '³' | '⁴' => {
                out += &format!("^{}", 2 + "²³⁴".chars().take_while(|&c| c != first).count())
            }
            _ if name(first) => {
                taken = run(rest, name);
                out += &match &rest[..taken] {
                    "mod" => r"\mathrm{mod}".to_owned(),
                    letter if taken == 1 && first != '_' => letter.to_owned(),
                    word => format!(r"\textit{{{}}}", Markup::Latex.escape(word)),
                };
            }
            '{' | '}' => out.extend(['\\', first]),
            '…' => out += r"\ldots ",
            '*' | '·' => out += r"\cdot ",
            _ => out.push(first),
        }
        rest = &rest[taken..];
    }
    out
}

/// The index of the bracket that closes the first.
fn closing(text: &str) -> usize {
    let mut depth: i32 = 0;
    let closes = |c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    };
    text.find(closes).unwrap_or(text.len() - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_become_math() {
        assert_eq!(math("n % (k+1) != k"), r"n \bmod (k+1) \ne k");
        assert_eq!(
            math("((LW)^((k-1)/2) W^k)…"),
            r"((\mathrm{LW})^{(k-1)/2} \penalty900\; \mathrm{W}^{k})\ldots "
        );
        assert_eq!(math("4*max_take²+3"), r"4\cdot \textit{max\_take}^2+3");
        assert_eq!(math("n not in {1}"), r"n \notin \{1\}");
    }
}
