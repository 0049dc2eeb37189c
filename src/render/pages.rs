//! Rows for people, as text, Markdown or LaTeX. Aligning needs the rows in memory, so a long table
//! comes in pages.

use std::io::{self, Write};

use super::markup::{Markup, PAGE_ROWS};
use super::rows::{Heading, RowWriter, cells};
use crate::games::subtraction::HEAP;

const PAGE_CELLS: usize = 200_000;

pub(super) struct Writer {
    markup: Markup,
    heading: Heading,
    page: Vec<Vec<String>>,
    pages: u64,
}

/// "a = 1, b = 5".
fn point(names: &[String], values: &[String]) -> String {
    names
        .iter()
        .zip(values)
        .map(|(name, value)| format!("{name} = {value}"))
        .collect::<Vec<String>>()
        .join(", ")
}

impl Writer {
    pub(super) fn new(markup: Markup, heading: Heading) -> Writer {
        Writer { markup, heading, page: Vec::new(), pages: 0 }
    }

    /// A `--wide` table, whose heaps start at the column `heap`, wrapped to the width of a write-up.
    fn wrapped(&self, heap: usize) -> String {
        let columns = &self.heading.columns;
        let row = |cells: &Vec<String>| (point(columns, &cells[..heap]), cells[heap..].to_vec());
        let table = |points: &[Vec<String>]| {
            let heaps = (HEAP.to_string(), columns[heap..].to_vec());
            self.markup.sideways(&[heaps].into_iter().chain(points.iter().map(row)).collect::<Vec<_>>())
        };
        self.page.chunks(PAGE_ROWS).map(table).collect::<Vec<String>>().join("\n")
    }

    fn turn_page(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let Heading { caption, columns, sideways, .. } = &self.heading;
        let mut text = if self.pages == 0 { self.markup.paragraph(caption) } else { "\n".to_string() };
        // Only the columns of a `--wide` table have numbers for names.
        let first_heap = columns.iter().position(|name| name.starts_with(|c: char| c.is_ascii_digit()));
        match (*sideways, self.page.first()) {
            (Some(heap), Some(first)) => {
                if heap > 0 {
                    text += &self.markup.paragraph(&point(columns, &first[..heap]));
                }
                let label = |name: &String| if name == "win" { "outcome".to_string() } else { name.clone() };
                let row = |column: usize| {
                    (label(&columns[column]), self.page.iter().map(|row| row[column].clone()).collect())
                };
                text += &self
                    .markup
                    .sideways(&(heap..columns.len()).map(row).collect::<Vec<(String, Vec<String>)>>());
            }
            _ => match first_heap.filter(|_| self.markup != Markup::Text) {
                Some(heap) => text += &self.wrapped(heap),
                None => {
                    // `searched` is the last column, and says nothing when all is proved.
                    let is_idle = self.page.iter().all(|row| row.last().is_some_and(String::is_empty));
                    let shown = columns.len() - usize::from(is_idle && !self.page.is_empty());
                    self.page.iter_mut().for_each(|row| row.truncate(shown));
                    text += &self.markup.upright(&columns[..shown], &self.page);
                }
            },
        }
        self.page.clear();
        self.pages += 1;
        out.write_all(text.as_bytes())
    }
}

impl RowWriter for Writer {
    fn write(&mut self, lines: &[u8], out: &mut dyn Write) -> io::Result<()> {
        for row in cells(lines) {
            let mut row: Vec<String> = row.map(String::from).collect();
            if let Some((columns, [win, lose])) = self.heading.outcomes.clone() {
                row[columns]
                    .iter_mut()
                    .for_each(|cell| *cell = if cell == "1" { win } else { lose }.to_string());
            }
            let is_new_point = self
                .heading
                .sideways
                .zip(self.page.first())
                .is_some_and(|(heap, first)| first[..heap] != row[..heap]);
            if is_new_point || self.page.len() * row.len() >= PAGE_CELLS {
                self.turn_page(out)?;
            }
            self.page.push(row);
        }
        Ok(())
    }

    fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.turn_page(out)
    }
}
