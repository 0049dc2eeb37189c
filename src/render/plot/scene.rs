//! A figure as rectangles and lines of text in whole pixels: what the PNG, the SVG and the PDF have in common.

use super::faces::Faces;
use super::font::Font;
use super::palette::Rgb;
use super::size::Size;
use crate::query::Xy;
use crate::text::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rect {
    pub(super) x: i32,
    pub(super) y: i32,
    pub(super) width: i32,
    pub(super) height: i32,
}

/// Which point of a line of text its position gives. Across the line, it is always the middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
    /// The middle of a line that reads from bottom to top.
    Upwards,
}

#[derive(Clone, Debug)]
pub(super) struct Text {
    pub(super) text: String,
    pub(super) at: Xy<i32>,
    pub(super) anchor: Anchor,
    pub(super) size: i32,
    pub(super) bold: bool,
    /// Along the line.
    length: i32,
    pub(super) colour: Rgb,
}

/// Drawn in this order: the tiles, the rectangles, the text.
pub(super) struct Scene {
    pub(super) size: Xy<i32>,
    /// Where the tiles go.
    pub(super) area: Rect,
    /// The colour of each tile, in reading order.
    pub(super) tiles: Vec<Rgb>,
    pub(super) rects: Vec<(Rect, Rgb)>,
    pub(super) texts: Vec<Text>,
}

impl Rect {
    pub(super) fn new(x: i32, y: i32, width: i32, height: i32) -> Rect {
        Rect { x, y, width, height }
    }

    pub(super) fn right(self) -> i32 {
        self.x + self.width
    }

    pub(super) fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub(super) fn centre(self) -> Xy<i32> {
        Xy { x: self.x + self.width / 2, y: self.y + self.height / 2 }
    }
}

impl Text {
    pub(super) fn font<'a>(&self, faces: &'a Faces) -> Font<'a> {
        Font { size: self.size, bold: self.bold, faces }
    }

    pub(super) fn bounds(&self) -> Rect {
        let Text { length, size, .. } = *self;
        let Xy { x, y } = self.at;
        match self.anchor {
            Anchor::Start => Rect::new(x, y - size / 2, length, size),
            Anchor::Middle => Rect::new(x - length / 2, y - size / 2, length, size),
            Anchor::End => Rect::new(x - length, y - size / 2, length, size),
            Anchor::Upwards => Rect::new(x - size / 2, y - length / 2, size, length),
        }
    }
}

impl Scene {
    /// The tiles with a colour for each pixel, for viewers that smooth an image whatever it asks.
    pub(super) fn pixels(&self, size: Size) -> Vec<Rgb> {
        let row = |row: &[Rgb]| {
            Vec::from_iter(row.iter().flat_map(|&tile| std::iter::repeat_n(tile, size.tile.x as usize)))
                .repeat(size.tile.y as usize)
        };
        self.tiles.chunks(size.tiling.tiles().x).flat_map(row).collect()
    }

    pub(super) fn fill(&mut self, rect: Rect, colour: Rgb) {
        self.rects.push((rect, colour));
    }

    /// A line just outside `rect`.
    pub(super) fn frame(&mut self, rect: Rect, line: i32, colour: Rgb) {
        for y in [rect.y - line, rect.bottom()] {
            self.fill(Rect::new(rect.x - line, y, rect.width + 2 * line, line), colour);
        }
        for x in [rect.x - line, rect.right()] {
            self.fill(Rect::new(x, rect.y, line, rect.height), colour);
        }
    }

    pub(super) fn write(&mut self, text: &str, at: Xy<i32>, anchor: Anchor, font: Font, colour: Rgb) {
        if !text.is_empty() {
            let text = printable(text);
            self.texts.push(Text {
                length: font.width(&text),
                text,
                at,
                anchor,
                size: font.size,
                bold: font.bold,
                colour,
            });
        }
    }

    /// Wraps `text` into `column`, whose top moves down past it.
    pub(super) fn paragraph(&mut self, text: &str, column: &mut Rect, font: Font, colour: Rgb) {
        for line in font.wrap(text, column.width) {
            self.write(
                &line,
                Xy { x: column.x, y: column.y + font.line_height() / 2 },
                Anchor::Start,
                font,
                colour,
            );
            column.y += font.line_height();
        }
    }

    /// The dot that tells an unknown cell from its neighbours when colour does not.
    pub(super) fn dot(&mut self, cell: Rect, colour: Rgb) {
        let side = cell.width.min(cell.height) / 3;
        let (x, y) = (cell.x + (cell.width - side) / 2, cell.y + (cell.height - side) / 2);
        self.fill(Rect::new(x, y, side, side), colour);
    }
}
