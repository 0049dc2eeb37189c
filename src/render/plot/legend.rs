//! Lays out a figure's legend: a colour bar, and swatches that flow into lines.

use super::Picture;
use super::colouring::{Bar, Colouring, Swatch};
use super::font::Font;
use super::palette::{FAINT_INK, GUIDE, INK};
use super::scene::{Anchor, Rect, Scene};
use crate::query::{Meaning, Xy};

/// What the cells show besides colour, which their swatches repeat.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CellMarks {
    None,
    /// A dot in each unknown cell.
    Dots,
    Letters,
}

pub(super) fn guide_width(em: i32) -> i32 {
    em / 6
}

/// Draws the legend at the top of `column`, which moves down past it.
pub(super) fn draw(
    scene: &mut Scene,
    column: &mut Rect,
    picture: &Picture,
    colouring: &Colouring,
    marks: CellMarks,
    font: Font,
) {
    let mut flow = Flow { column, font, x: 0 };
    if colouring.bar.is_none() && font.width(&colouring.heading) <= flow.column.width / 3 {
        flow.lead_in(scene, &colouring.heading);
    } else {
        scene.paragraph(&colouring.heading, flow.column, font, INK);
        flow.column.y += font.size / 4;
    }
    if let Some(bar) = colouring.shown_bar() {
        draw_bar(scene, flow.column, bar, font);
    }
    // A number or a label is its own letter, and would only be said twice.
    let has_letters = matches!(picture.meaning, Meaning::Outcome | Meaning::Truth);
    for (at, Swatch { colour, letter, label }) in
        colouring.entries().enumerate().filter(|own| !own.1.label.is_empty())
    {
        let key = flow.entry(scene, label);
        scene.fill(key, *colour);
        scene.frame(key, 1, FAINT_INK);
        if marks == CellMarks::Letters && (has_letters || at >= colouring.swatches.len()) {
            scene.write(
                letter,
                key.centre(),
                Anchor::Middle,
                Font { size: font.size * 4 / 5, ..font },
                colour.ink(),
            );
        } else if marks == CellMarks::Dots && *colour == colouring.unknown {
            scene.dot(key, colour.ink());
        }
    }
    if !colouring.guide.is_empty() {
        let (key, line) = (flow.entry(scene, &colouring.guide), guide_width(font.size));
        if picture.guide.iter().flat_map(|guide| &guide.lines).any(|own| own.turn != 0) {
            scene.frame(
                Rect::new(key.x + line, key.y + line, key.width - 2 * line, key.height - 2 * line),
                line,
                GUIDE,
            );
            scene.fill(
                Rect { x: key.x + key.width / 3, width: key.width - key.width / 3 * 2, ..key },
                super::palette::PAPER,
            );
        } else {
            scene.fill(Rect { y: key.centre().y - line / 2, height: line, ..key }, GUIDE);
        }
    }
    flow.end_line();
}

/// Entries side by side, starting a new line when one does not fit.
struct Flow<'a> {
    column: &'a mut Rect,
    font: Font<'a>,
    /// How much of the current line is taken.
    x: i32,
}

impl Flow<'_> {
    fn end_line(&mut self) {
        if self.x > 0 {
            self.column.y += self.font.size * 7 / 4;
            self.x = 0;
        }
    }

    fn lead_in(&mut self, scene: &mut Scene, heading: &str) {
        let mut place = *self.column;
        scene.paragraph(heading, &mut place, self.font, INK);
        if !heading.is_empty() {
            self.x = self.font.width(heading) + self.font.size;
        }
    }

    /// Writes `label`, and returns the square before it.
    fn entry(&mut self, scene: &mut Scene, label: &str) -> Rect {
        let (size, side) = (self.font.size, self.font.size * 6 / 5);
        let indent = side + size / 2;
        let lines = self.font.wrap(label, self.column.width - indent);
        let width = indent + lines.iter().map(|line| self.font.width(line)).max().unwrap_or(0);
        if self.x + width > self.column.width || lines.len() > 1 {
            self.end_line();
        }
        let (x, y) = (self.column.x + self.x, self.column.y);
        scene.paragraph(label, &mut Rect::new(x + indent, y, self.column.width - indent, 0), self.font, INK);
        self.x += width + size * 5 / 4;
        if lines.len() > 1 {
            self.column.y += (lines.len() as i32 - 1) * self.font.line_height();
            self.end_line();
        }
        Rect::new(x, y + (self.font.line_height() - side) / 2, side, side)
    }
}

fn draw_bar(scene: &mut Scene, column: &mut Rect, bar: &Bar, font: Font) {
    let count = bar.colours.len() as i32;
    let rect = Rect::new(column.x, column.y, column.width.min(font.size * 36), font.size);
    for (at, &colour) in (0..).zip(&bar.colours) {
        // Each band runs on under the next, so that no viewer shows a seam between them.
        let (from, to) = (at * rect.width / count, (at + 2).min(count) * rect.width / count);
        scene.fill(Rect { x: rect.x + from, width: to - from, ..rect }, colour);
    }
    scene.frame(rect, 1, FAINT_INK);
    let tick = font.size / 3;
    let mut taken: Vec<(i32, i32)> = Vec::new();
    for (position, label) in bar.scale.ticks() {
        let (x, width) = (rect.x + (position * f64::from(rect.width - 1)) as i32, font.width(&label));
        let start = (x - width / 2).max(font.size / 2).min(column.right() + font.size / 2 - width);
        if taken
            .iter()
            .all(|&(from, to)| start >= to + font.size / 2 || start + width + font.size / 2 <= from)
        {
            taken.push((start, start + width));
            scene.fill(Rect::new(x, rect.bottom(), 1, tick), FAINT_INK);
            let y = rect.bottom() + tick + font.line_height() / 2;
            scene.write(&label, Xy { x: start, y }, Anchor::Start, font, INK);
        }
    }
    column.y = rect.bottom() + tick + font.line_height() + font.size / 2;
}
