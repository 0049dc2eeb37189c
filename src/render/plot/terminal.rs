//! A picture as text that fits a terminal's window: coloured cells, or letters where there is no colour.

use unicode_width::UnicodeWidthStr;

use super::Picture;
use super::axis::{Axis, Tick, numeral};
use super::colouring::{Bar, Colouring};
use super::font::wrap;
use super::palette::Rgb;
use crate::query::{Meaning, Tile, Tiling, Xy};
use crate::sweep::Spacing;
use crate::text::printable;

/// Lines kept free of cells: title, subtitle, two for the axes, three for the legend, a note and the prompt.
const OTHER_LINES: u64 = 9;
/// From little ink to much, for the places along a colour bar.
const SHADES: [char; 9] = ['.', ':', '-', '=', '+', '*', '#', '%', '@'];
const RESET: &str = "\x1b[0m";

/// The colours that a terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colours {
    /// Letters and shades stand for them.
    None,
    /// The 256 of xterm.
    Indexed,
    /// Any of 2^24.
    True,
}

/// A terminal's window.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    /// In characters.
    pub size: Xy<u64>,
    /// Its colours.
    pub colours: Colours,
}

impl Window {
    /// The characters left for cells.
    fn room(&self, axes: &Xy<Axis>) -> Xy<u64> {
        Xy {
            x: self.size.x.saturating_sub(gutter(&axes.y) as u64).max(8),
            y: self.size.y.saturating_sub(OTHER_LINES).max(3),
        }
    }

    /// Pools as few cells as will fit. In colour, a character has an upper and a lower half.
    pub(crate) fn tiling(&self, axes: &Xy<Axis>) -> Tiling {
        let (room, halves): (Xy<u64>, u64) =
            (self.room(axes), if self.colours == Colours::None { 1 } else { 2 });
        let cells = Xy { x: axes.x.spacing.count(), y: axes.y.spacing.count() };
        Tiling { cells, pool: Xy { x: cells.x.div_ceil(room.x), y: cells.y.div_ceil(room.y * halves) } }
    }

    /// The escape sequence that sets the colour of text (`layer` 38) or of its background (48).
    fn set(&self, layer: u8, Rgb([red, green, blue]): Rgb) -> String {
        match self.colours {
            Colours::None => String::new(),
            Colours::True => format!("\x1b[{layer};2;{red};{green};{blue}m"),
            Colours::Indexed => {
                // The levels of xterm's colour cube are 0, 95, 135, 175, 215 and 255.
                let level =
                    |channel: u8| if channel < 48 { 0 } else { (channel.saturating_sub(35) / 40).max(1) };
                format!("\x1b[{layer};5;{}m", 16 + 36 * level(red) + 6 * level(green) + level(blue))
            }
        }
    }

    fn paint(&self, text: &str, ink: Rgb, paper: Rgb) -> String {
        let reset = if self.colours == Colours::None { "" } else { RESET };
        format!("{}{}{text}{reset}", self.set(38, ink), self.set(48, paper))
    }

    fn wrap(&self, text: &str) -> Vec<String> {
        wrap(text, |line| line.width() as u64 <= self.size.x)
    }
}

/// The width of the row labels and the space after them.
fn gutter(axis: &Axis) -> usize {
    let ends: [i128; 2] = [0, axis.spacing.count() - 1].map(|cell| axis.spacing.value(cell));
    let values: &[i128] = if let Spacing::Listed(values) = &axis.spacing { values } else { &ends };
    let widest = values.iter().map(|&value| numeral(value).width()).max().unwrap_or(0);
    if axis.name.is_empty() { 0 } else { widest + 1 }
}

/// How much a tile can show.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    /// Its whole text, in this many characters.
    Text(usize),
    /// One character, explained in the legend.
    Symbol,
    /// Only its colour, in half a character's height.
    HalfBlock,
}

struct Sketch<'a> {
    picture: &'a Picture,
    colouring: Colouring<'a>,
    window: Window,
    detail: Detail,
    /// One character for each swatch.
    symbols: Vec<String>,
}

/// The picture's lines; `bare` leaves out everything but the cells.
pub(super) fn render(picture: &Picture, window: Window, bare: bool) -> String {
    let drawing = Sketch::new(picture, window);
    let mut lines: Vec<String> = Vec::new();
    if !bare {
        lines.extend([&picture.title, &picture.subtitle].into_iter().flat_map(|text| window.wrap(text)));
        lines.extend(drawing.top_axis());
    }
    lines.extend(drawing.rows(bare));
    if !bare {
        lines.extend(drawing.legend());
    }
    lines.iter().map(|line| format!("{}\n", if bare { line } else { line.trim_end() })).collect()
}

impl<'a> Sketch<'a> {
    fn new(picture: &'a Picture, window: Window) -> Sketch<'a> {
        let colouring = Colouring::of(picture);
        let (room, tiles) = (window.room(&picture.axes), picture.cells.tiling().tiles());
        let widest =
            picture.cells.tiles().map(|tile| printable(&colouring.text(tile)).width()).max().unwrap_or(0);
        let in_colour = window.colours != Colours::None;
        let has_text = !picture.cells.tiling().is_pooled() && tiles.y as u64 <= room.y && widest > 0;
        // A space sets longer texts apart, and makes a coloured cell about square.
        let spaced = widest + usize::from(widest > 1 || in_colour);
        let detail = match () {
            () if has_text && (spaced * tiles.x) as u64 <= room.x => Detail::Text(spaced),
            () if has_text && widest == 1 => Detail::Text(1),
            () if in_colour => Detail::HalfBlock,
            () => Detail::Symbol,
        };
        let symbols = symbols(&colouring);
        Sketch { picture, colouring, window, detail, symbols }
    }

    fn tile_width(&self) -> usize {
        if let Detail::Text(width) = self.detail { width } else { 1 }
    }

    /// The names of the axes, and the labels of the columns: each starts over its own cell.
    fn top_axis(&self) -> Vec<String> {
        let Xy { x, y } = &self.picture.axes;
        let (pool, width) = (self.picture.cells.tiling().pool.x, self.tile_width());
        let place = |cell: u64| (cell / pool) as i64 * width as i64;
        let mut labels = String::new();
        for Tick { cell, label } in
            x.ticks(place, |label| label.width() as i64 + if width > 2 { 1 } else { 2 })
        {
            // Numbers in cells are flush right, and so are the labels that fit above them.
            let start = gutter(y) + place(cell) as usize + width.saturating_sub(label.width());
            let is_clear = labels.is_empty() || start > labels.width();
            if is_clear && (start + label.width()) as u64 <= self.window.size.x {
                labels += &format!("{}{label}", " ".repeat(start - labels.width()));
            }
        }
        let names: Vec<String> = [(x, "across"), (y, "down")]
            .into_iter()
            .filter(|(axis, _)| !axis.name.is_empty())
            .map(|(axis, way)| {
                let [first, last] =
                    [0, axis.spacing.count() - 1].map(|cell| numeral(axis.spacing.value(cell)));
                format!(
                    "{way}: {}{}{first} to {last}",
                    axis.title,
                    if axis.title.is_empty() { "" } else { ", " }
                )
            })
            .collect();
        self.window.wrap(&names.join("; ")).into_iter().chain([labels]).collect()
    }

    fn rows(&self, bare: bool) -> Vec<String> {
        let (tiling, axis) = (self.picture.cells.tiling(), &self.picture.axes.y);
        let (columns, per_line): (usize, usize) =
            (tiling.tiles().x, if self.detail == Detail::HalfBlock { 2 } else { 1 });
        let tiles: Vec<Tile> = self.picture.cells.tiles().collect();
        let line = |(at, rows): (usize, &[Tile])| -> String {
            let label = numeral(axis.spacing.value((at * per_line) as u64 * tiling.pool.y));
            let label = match gutter(axis) {
                width if width > 0 && !bare => format!("{label:>0$} ", width - 1),
                _ => String::new(),
            };
            let below = |column: usize| rows.get(columns + column).copied().unwrap_or(Tile::Outside);
            label + &(0..columns).map(|column| self.cell(rows[column], below(column))).collect::<String>()
        };
        tiles.chunks(columns * per_line).enumerate().map(line).collect()
    }

    fn cell(&self, tile: Tile, below: Tile) -> String {
        let colour = self.colouring.colour(tile);
        let half = |block: char, tile: Tile| {
            format!("{}{block}{RESET}", self.window.set(38, self.colouring.colour(tile)))
        };
        match (self.detail, tile, below) {
            (_, Tile::Outside, Tile::Outside) => " ".repeat(self.tile_width()),
            (Detail::HalfBlock, Tile::Outside, _) => half('▄', below),
            (Detail::HalfBlock, _, Tile::Outside) => half('▀', tile),
            (Detail::HalfBlock, ..) => self.window.paint("▀", colour, self.colouring.colour(below)),
            (Detail::Text(width), ..) => {
                let text = printable(&self.colouring.text(tile));
                self.window.paint(&(" ".repeat(width - text.width()) + &text), colour.ink(), colour)
            }
            (Detail::Symbol, ..) => self.symbol(tile),
        }
    }

    fn symbol(&self, tile: Tile) -> String {
        match (self.colouring.swatch_of(tile), self.colouring.position(tile), tile) {
            (Some(at), ..) => self.symbols[at].clone(),
            (_, Some(position), _) => {
                SHADES[(position * (SHADES.len() - 1) as f64).round() as usize].to_string()
            }
            (.., Tile::Pool { sums, .. }) => {
                let shares = self.colouring.swatches.iter().map(|(label, _)| sums[*label as usize] as u64);
                let commonest = shares.zip(&self.symbols).max();
                commonest.map(|(_, symbol)| symbol.clone()).unwrap_or_default()
            }
            _ => "?".to_owned(),
        }
    }

    fn legend(&self) -> Vec<String> {
        let (in_colour, meaning) = (self.window.colours != Colours::None, &self.picture.meaning);
        let heading = match meaning {
            Meaning::Labels(_) if !in_colour && self.picture.cells.tiling().is_pooled() => {
                "the commonest label"
            }
            _ => &self.colouring.heading,
        };
        // Each piece with its width, which escape sequences do not add to.
        let plain = |text: String| (text.width(), text);
        let says_itself = !in_colour && matches!(self.detail, Detail::Text(_));
        let lead = if says_itself && *meaning == Meaning::Number && !heading.is_empty() {
            "in each cell: "
        } else {
            ""
        };
        let mut pieces: Vec<(usize, String)> =
            self.window.wrap(&format!("{lead}{heading}")).into_iter().map(plain).collect();
        pieces.extend(self.colouring.shown_bar().filter(|_| !says_itself).map(|bar| self.bar(bar)));
        for (at, swatch) in self.colouring.entries().enumerate().filter(|own| !own.1.label.is_empty()) {
            let is_value = at < self.symbols.len() && matches!(meaning, Meaning::Number | Meaning::Labels(_));
            let key = match self.detail {
                // Cells outside the grid are left blank.
                _ if at >= self.symbols.len() && swatch.letter.is_empty() => continue,
                _ if is_value && says_itself => continue,
                Detail::Symbol => self.symbols.get(at).unwrap_or(&swatch.letter).clone(),
                Detail::Text(_) if !is_value => printable(&swatch.letter),
                _ => " ".to_owned(),
            };
            let key = if in_colour { format!(" {key}") } else { key + ":" };
            let mut label =
                self.window.wrap(&format!("{}\u{a0}{}", "x".repeat(key.width()), swatch.label)).into_iter();
            let first = label.next().unwrap_or_default().replacen('\u{a0}', " ", 1);
            let painted = self.window.paint(&key, swatch.colour.ink(), swatch.colour);
            pieces.push((first.width(), painted + first.get(key.width()..).unwrap_or_default()));
            pieces.extend(label.map(plain));
        }
        let mut lines: Vec<(usize, String)> = Vec::new();
        for (width, piece) in pieces {
            match lines.last_mut() {
                Some(line) if (line.0 + 3 + width) as u64 <= self.window.size.x => {
                    *line = (line.0 + 3 + width, format!("{}   {piece}", line.1));
                }
                _ => lines.push((width, piece)),
            }
        }
        let unit = if self.detail == Detail::HalfBlock { "half character" } else { "character" };
        let notes = [self.colouring.guide.clone()].into_iter().chain(self.colouring.note(unit));
        lines
            .into_iter()
            .map(|(_, line)| line)
            .chain(notes.flat_map(|note| self.window.wrap(&note)))
            .collect()
    }

    fn bar(&self, bar: &Bar) -> (usize, String) {
        let (low, high) = bar.scale.ends();
        let (low, high) = (bar.scale.label(low), bar.scale.label(high));
        let step = |(at, shade): (usize, char)| -> String {
            let colour = bar.colours[at * (bar.colours.len() - 1) / (SHADES.len() - 1)];
            if self.window.colours == Colours::None {
                shade.to_string()
            } else {
                self.window.paint(" ", colour, colour)
            }
        };
        let spacing: String = SHADES.into_iter().enumerate().map(step).collect();
        (low.width() + SHADES.len() + high.width() + 2, format!("{low} {spacing} {high}"))
    }
}

/// Each swatch's own letter or initial if these all differ, and otherwise the alphabet.
fn symbols(colouring: &Colouring) -> Vec<String> {
    let initial = |text: &str| printable(text).chars().take(1).collect::<String>();
    let initials: Vec<String> =
        colouring.swatches.iter().map(|(_, swatch)| initial(&swatch.letter)).collect();
    let is_clear = |(at, own): (usize, &String)| {
        let is_number =
            colouring.swatches[at].1.letter.parse::<i128>().is_ok_and(|number| !(0..10).contains(&number));
        own.width() == 1 && own != " " && own != "?" && !is_number && !initials[..at].contains(own)
    };
    if initials.iter().enumerate().all(is_clear) {
        return initials;
    }
    ('a'..='z').chain('A'..='Z').take(initials.len()).map(String::from).collect()
}
