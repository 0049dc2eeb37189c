//! Lays out a figure from the top: title, cells between their axes, legend. Margins are measured from the text
//! that goes in them, so nothing is clipped and nothing overlaps.

use super::Picture;
use super::axis::Tick;
use super::colouring::Colouring;
use super::font::Font;
use super::guide::{Guide, Line};
use super::legend::{self, CellMarks};
use super::palette::{FAINT_INK, GUIDE, INK, PAPER};
use super::scene::{Anchor, Rect, Scene};
use super::size::Size;
use crate::query::{Tile, Xy};
use crate::text::printable;

/// Cells smaller than this have no room for a letter or a dot.
const MARKED_FROM: i32 = 12;
/// Letters smaller than this cannot be read.
const SMALLEST_LETTER: i32 = 10;
/// Nobody reads more cells than this one by one, and each letter or dot costs an SVG about 150 bytes.
const MOST_MARKED_CELLS: usize = 8000;
/// However narrow the cells, the title and legend get this many ems.
const NARROWEST_TEXT: i32 = 30;

/// A text column of a paper, in points. Font sizes are those of a picture printed so wide.
pub(super) const COLUMN: f64 = 345.0;

/// A `bare` one has the cells alone.
pub(super) fn scene(picture: &Picture, size: Size, bare: bool) -> Scene {
    let (colouring, area) = (Colouring::of(picture), size.area());
    if bare {
        return cells_only(picture, &colouring, size);
    }
    let Some(points) = picture.font_size else {
        // Text grows with the image, so that it stays legible when the image is scaled to a page.
        let em = (area.x.max(area.y) / 58).clamp(18, 48);
        return full(picture, &colouring, size, em, NARROWEST_TEXT * em);
    };
    // The margins grow with the text, and the text with the whole width.
    let (narrowest, mut em) = (area.x.max(area.y * 4 / 5).max(720), 0);
    for _ in 0..8 {
        let axes = Axes::new(picture, size, em.max(2));
        let whole = 2 * em + axes.left_margin() + (area.x + axes.right_overhang()).max(narrowest);
        em = em.max(((f64::from(whole) * points / COLUMN).ceil() as i32 * 10 + 8) / 9).min(narrowest / 4);
    }
    full(picture, &colouring, size, em, narrowest)
}

fn cells_only(picture: &Picture, colouring: &Colouring, size: Size) -> Scene {
    let area = size.area();
    Scene {
        size: area,
        area: Rect::new(0, 0, area.x, area.y),
        tiles: picture.cells.tiles().map(|tile| colouring.colour(tile)).collect(),
        rects: Vec::new(),
        texts: Vec::new(),
    }
}

/// The cells with their title, axes and legend.
fn full(picture: &Picture, colouring: &Colouring, size: Size, em: i32, narrowest: i32) -> Scene {
    let mut scene = cells_only(picture, colouring, size);
    let area = size.area();
    let axes = Axes::new(picture, size, em);

    let left = em + axes.left_margin();
    let titles = axes.titles.x.iter().map(|line| axes.font().width(line));
    let width = titles.fold(narrowest, i32::max).max(area.x + axes.right_overhang());
    let mut column = Rect::new(left, em * 3 / 4, width, 0);
    scene.paragraph(&picture.title, &mut column, Font { size: em * 6 / 5, bold: true, ..axes.small }, INK);
    let is_one_line = axes.small.width(&picture.subtitle) <= width;
    // A subtitle that must break does so between its sentences.
    for part in picture.subtitle.split_inclusive(if is_one_line { "\n" } else { ". " }) {
        scene.paragraph(part, &mut column, axes.small, FAINT_INK);
    }

    scene.area = Rect::new(left, column.y + em * 3 / 4 + axes.vertical_overhang(), area.x, area.y);
    let marks = mark_cells(&mut scene, picture, colouring, size, em);
    column.y = axes.draw(&mut scene) + em * 3 / 4;
    if let Some(guide) = &picture.guide {
        draw_guide(&mut scene, guide, size, em);
    }

    legend::draw(&mut scene, &mut column, picture, colouring, marks, axes.small);
    if let Some(note) = colouring.note("pixel") {
        scene.paragraph(&note, &mut column, axes.small, FAINT_INK);
    }
    scene.size = Xy { x: left + width + em, y: column.y + em * 3 / 4 };
    scene
}

struct Axes<'a> {
    picture: &'a Picture,
    size: Size,
    em: i32,
    small: Font<'a>,
    /// Each tick's label, and its distance from the corner of the cells.
    ticks: Xy<Vec<(i32, String)>>,
    titles: Xy<Vec<String>>,
}

impl<'a> Axes<'a> {
    fn new(picture: &'a Picture, size: Size, em: i32) -> Axes<'a> {
        let small = picture.faces.regular(em * 9 / 10);
        let across = |cell: u64| {
            (cell / size.tiling.pool.x) as i64 * i64::from(size.tile.x) + i64::from(size.tile.x / 2)
        };
        let down = |cell: u64| {
            (cell / size.tiling.pool.y) as i64 * i64::from(size.tile.y) + i64::from(size.tile.y / 2)
        };
        // Cells large enough for a label each may have them close together; otherwise ticks keep their distance.
        let gap = |tile: i32| if tile >= em { em / 3 } else { em * 3 / 2 };
        let x: Vec<Tick> =
            picture.axes.x.ticks(across, |label| (small.width(label) + gap(size.tile.x)).into());
        let y: Vec<Tick> = picture.axes.y.ticks(down, |_| (small.size + gap(size.tile.y) / 2).into());
        let placed = |ticks: Vec<Tick>, place: &dyn Fn(u64) -> i64| -> Vec<(i32, String)> {
            ticks.into_iter().map(|tick| (place(tick.cell) as i32, tick.label)).collect()
        };
        let title = |text: &str, side: i32| picture.faces.regular(em).wrap(text, side.max(12 * em));
        let titles = Xy {
            x: title(&picture.axes.x.title, size.area().x),
            y: title(&picture.axes.y.title, size.area().y),
        };
        Axes { picture, size, em, small, ticks: Xy { x: placed(x, &across), y: placed(y, &down) }, titles }
    }

    fn font(&self) -> Font<'a> {
        Font { size: self.em, ..self.small }
    }

    fn tick_length(&self) -> i32 {
        self.em / 3
    }

    /// From the cells to the far side of the labels on their left, those of the bottom axis included.
    fn labels_width(&self) -> i32 {
        let beside = self.ticks.y.iter().map(|(_, label)| self.small.width(label) + 2 * self.tick_length());
        let below = self.ticks.x.iter().map(|(at, label)| self.small.width(label) / 2 - at);
        beside.chain(below).fold(0, i32::max)
    }

    fn left_margin(&self) -> i32 {
        self.labels_width() + self.titles.y.len() as i32 * self.font().line_height()
    }

    fn right_overhang(&self) -> i32 {
        let ends =
            self.ticks.x.iter().map(|(at, label)| at + self.small.width(label) / 2 - self.size.area().x);
        ends.fold(0, i32::max)
    }

    /// A short title stays level, which is how a single variable is best read.
    fn title_is_level(&self) -> bool {
        self.font().width(&self.picture.axes.y.title) <= self.em
    }

    /// How far the left axis's title sticks out above and below a few rows of cells.
    fn vertical_overhang(&self) -> i32 {
        let lengths = self.titles.y.iter().map(|line| self.font().width(line));
        (lengths.fold(0, i32::max) - self.size.area().y).max(0) / 2
    }

    /// Returns the first row of pixels below the axes.
    fn draw(&self, scene: &mut Scene) -> i32 {
        let (area, tick, font) = (scene.area, self.tick_length(), self.font());
        let line = (self.em / 20).max(1);
        scene.frame(area, line, FAINT_INK);
        for (at, label) in &self.ticks.y {
            scene.fill(Rect::new(area.x - tick, area.y + at - line / 2, tick, line), FAINT_INK);
            scene.write(label, Xy { x: area.x - tick * 3 / 2, y: area.y + at }, Anchor::End, self.small, INK);
        }
        let anchor = if self.title_is_level() { Anchor::Middle } else { Anchor::Upwards };
        for (before, title) in (0..).zip(self.titles.y.iter().rev()) {
            let x = area.x - self.labels_width() - self.em * 9 / 10 - before * font.line_height();
            scene.write(title, Xy { x, y: area.centre().y }, anchor, font, INK);
        }

        let mut y = area.bottom() + tick + self.small.line_height() / 2 + line;
        for (at, label) in &self.ticks.x {
            scene.fill(Rect::new(area.x + at - line / 2, area.bottom(), line, tick), FAINT_INK);
            scene.write(label, Xy { x: area.x + at, y }, Anchor::Middle, self.small, INK);
        }
        for title in &self.titles.x {
            y += font.line_height();
            let x = area.centre().x.max(area.x + font.width(title) / 2);
            scene.write(title, Xy { x, y }, Anchor::Middle, font, INK);
        }
        (y + self.em / 2).max(area.bottom() + self.vertical_overhang() + self.em)
    }
}

/// Borders, and in each cell its letter or value, as far as the cells have room for them.
fn mark_cells(scene: &mut Scene, picture: &Picture, colouring: &Colouring, size: Size, em: i32) -> CellMarks {
    let (area, tile, tiles) = (scene.area, size.tile, size.tiling.tiles());
    if tile.x.min(tile.y) < MARKED_FROM {
        return CellMarks::None;
    }
    let rect = |at: usize| {
        Rect::new(
            area.x + (at % tiles.x) as i32 * tile.x,
            area.y + (at / tiles.x) as i32 * tile.y,
            tile.x,
            tile.y,
        )
    };
    // Borders make a table of cells with letters. Without those they would only be pale seams.
    if let Some(font) = cell_font(picture, colouring, size, em) {
        for column in 1..tiles.x {
            scene.fill(Rect { width: 1, height: area.height, ..rect(column) }, PAPER);
        }
        for row in 1..tiles.y {
            scene.fill(Rect { width: area.width, height: 1, ..rect(row * tiles.x) }, PAPER);
        }
        for (at, held) in picture.cells.tiles().enumerate() {
            scene.write(
                &colouring.text(held),
                rect(at).centre(),
                Anchor::Middle,
                font,
                scene.tiles[at].ink(),
            );
        }
        return CellMarks::Letters;
    }
    let unknown = || picture.cells.tiles().enumerate().filter(|(_, held)| *held == Tile::Unknown);
    if unknown().count() > MOST_MARKED_CELLS {
        return CellMarks::None;
    }
    unknown().for_each(|(at, _)| scene.dot(rect(at), colouring.unknown.ink()));
    CellMarks::Dots
}

/// The largest legible font in which every cell's text fits its cell.
fn cell_font<'a>(picture: &'a Picture, colouring: &Colouring, size: Size, em: i32) -> Option<Font<'a>> {
    if size.tiling.tiles().x * size.tiling.tiles().y > MOST_MARKED_CELLS {
        return None;
    }
    let texts = picture.cells.tiles().map(|tile| printable(&colouring.text(tile)));
    let widest = texts.max_by_key(|text| picture.faces.regular(1000).width(text))?;
    let sizes =
        (SMALLEST_LETTER.max(em * 9 / 20)..=(size.tile.x.min(size.tile.y) * 11 / 20).min(em * 6 / 5)).rev();
    sizes.map(|size| picture.faces.regular(size)).find(|font| font.width(&widest) <= size.tile.x * 5 / 6)
}

fn draw_guide(scene: &mut Scene, guide: &Guide, size: Size, em: i32) {
    let (area, line) = (scene.area, legend::guide_width(em).min((size.tile.x / 4).max(3)));
    let pixel = |corner: Xy<u64>| Xy {
        x: area.x + corner.x.div_ceil(size.tiling.pool.x) as i32 * size.tile.x - line / 2,
        y: area.y + corner.y.div_ceil(size.tiling.pool.y) as i32 * size.tile.y - line / 2,
    };
    for &Line { ends, turn } in &guide.lines {
        let [mut from, mut to] = ends.map(pixel);
        if turn != 0 && size.tile.y >= 4 * line {
            // A bracket stays inside its row, so that those of two rows never join.
            let (gap, serif) = (line / 2 + size.tile.y / 10, (size.tile.x / 3).max(line));
            (from.x, to.x, from.y, to.y) =
                (from.x + turn * (line / 2), to.x + turn * (line / 2), from.y + gap, to.y - gap);
            [from.y, to.y].into_iter().for_each(|y| {
                scene.fill(Rect::new(from.x + turn.min(0) * (serif - line), y, serif, line), GUIDE)
            });
        }
        scene.fill(Rect::new(from.x, from.y, to.x - from.x + line, to.y - from.y + line), GUIDE);
    }
}

#[cfg(test)]
mod tests;
