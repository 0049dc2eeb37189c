//! Heatmaps: cells of values over two axes, drawn as PNG, SVG, a web page or terminal text.
//!
//! `size` decides how many cells a pixel holds, `cells` collects them, `colouring` gives them colours and a
//! legend, and `figure` lays out what `png` and `svg` then draw. Nothing here knows how values were computed.

pub(crate) mod axis;
pub(crate) mod cells;
mod colouring;
mod figure;
mod font;
pub(crate) mod guide;
pub(crate) mod html;
mod legend;
pub(crate) mod palette;
pub(crate) mod png;
mod scale;
mod scene;
pub(crate) mod size;
pub(crate) mod svg;
pub(crate) mod terminal;

use axis::{Axis, grouped};
use cells::Cells;
use guide::Guide;
use palette::Palette;

/// A pair of things, one for each direction of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Xy<T> {
    pub(crate) x: T,
    pub(crate) y: T,
}

/// What the value of a cell means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    /// 1 where the player to move wins, 0 where they lose; written with these letters.
    Outcome {
        win: String,
        lose: String,
    },
    /// 1 where a claim is true, 0 where it is false.
    Truth,
    Number,
    /// An index into these labels.
    Labels(Vec<String>),
}

/// Everything that a heatmap shows.
pub(crate) struct Picture {
    pub(crate) title: String,
    pub(crate) subtitle: String,
    pub(crate) axes: Xy<Axis>,
    /// The name of what the colours show.
    pub(crate) quantity: String,
    pub(crate) kind: Meaning,
    pub(crate) cells: Cells,
    pub(crate) palette: Palette,
    pub(crate) guide: Option<Guide>,
}

impl Meaning {
    /// A value as a cell shows it.
    fn text(&self, value: i128) -> String {
        match self {
            Meaning::Outcome { win, lose } => if value == 0 { lose } else { win }.clone(),
            Meaning::Truth => if value == 0 { "F" } else { "T" }.to_owned(),
            Meaning::Number => value.to_string(),
            Meaning::Labels(labels) => labels[value as usize].clone(),
        }
    }
}

impl Picture {
    /// Says how many cells one `unit` (a pixel, a character) holds, if that is more than one.
    pub(crate) fn pooling_note(&self, unit: &str) -> Option<String> {
        let Xy { x, y } = self.cells.tiling().pool;
        let total = grouped(i128::from(x) * i128::from(y));
        let (across, down): (String, String) = (grouped(x.into()), grouped(y.into()));
        match (x, y) {
            (1, 1) => None,
            (_, 1) => Some(format!("Each {unit} holds {total} cells of one row.")),
            (1, _) => Some(format!("Each {unit} holds {total} cells of one column.")),
            _ => Some(format!("Each {unit} holds {total} cells, {across} across and {down} down.")),
        }
    }

    /// The characters of the picture's text that a PNG cannot show.
    pub(crate) fn missing_glyphs(&self) -> String {
        let labels: &[String] = match &self.kind {
            Meaning::Labels(labels) => labels,
            Meaning::Outcome { win, lose } => &[win.clone(), lose.clone()],
            _ => &[],
        };
        let texts =
            [&self.title, &self.subtitle, &self.axes.x.title, &self.axes.y.title].into_iter().chain(labels);
        font::missing(texts.flat_map(|text| text.chars()))
    }
}
