//! Heatmaps: cells of values over two axes, drawn as PNG, SVG, a web page or terminal text.
//!
//! `size` decides how many cells a pixel holds,  `colouring` gives them colours and a
//! legend, and `figure` lays out what `png` and `svg` then draw. Nothing here knows how values were computed.

mod axis;

mod colouring;
mod figure;
mod font;
mod guide;
mod heatmap;
mod html;
mod legend;
mod palette;
mod png;
mod scale;
mod scene;
mod size;
mod svg;
mod terminal;

pub use heatmap::{Drawing, Medium, PictureStyle, exploration_picture, picture};
pub use palette::Palette;
pub use terminal::{Colours, Window};

use crate::query::{Cells, Meaning, Xy};
use axis::{Axis, numeral};
use guide::Guide;
use palette::Scheme;

/// Everything that a heatmap shows.
struct Picture {
    title: String,
    subtitle: String,
    axes: Xy<Axis>,
    /// The name of what the colours show.
    quantity: String,
    meaning: Meaning,
    /// For a win and for a loss.
    pub(crate) letters: [char; 2],
    pub(crate) cells: Cells,
    palette: Scheme,
    guide: Option<Guide>,
    /// Whether the cells are marks on blank paper.
    is_scatter: bool,
}

impl Picture {
    /// A value as a cell shows it.
    fn text(&self, value: i128) -> String {
        match &self.meaning {
            Meaning::Outcome => self.letters[usize::from(value == 0)].to_string(),
            Meaning::Truth => if value == 0 { "F" } else { "T" }.to_owned(),
            Meaning::Number => value.to_string(),
            Meaning::Labels(labels) => labels[value as usize].clone(),
        }
    }

    /// Says how many cells one `unit` (a pixel, a character) holds, if that is more than one.
    fn pooling_note(&self, unit: &str) -> Option<String> {
        let Xy { x, y } = self.cells.tiling().pool;
        let total = numeral(i128::from(x) * i128::from(y));
        let (across, down): (String, String) = (numeral(x.into()), numeral(y.into()));
        match (x, y) {
            (1, 1) => None,
            (_, 1) => Some(format!("Each {unit} holds {total} cells of one row.")),
            (1, _) => Some(format!("Each {unit} holds {total} cells of one column.")),
            _ => Some(format!("Each {unit} holds {total} cells, {across} across and {down} down.")),
        }
    }

    /// The characters of the picture's text that a PNG cannot show.
    fn missing_glyphs(&self) -> String {
        let labels: &[String] = match &self.meaning {
            Meaning::Labels(labels) => labels,
            Meaning::Outcome => &self.letters.map(String::from),
            _ => &[],
        };
        let texts =
            [&self.title, &self.subtitle, &self.axes.x.title, &self.axes.y.title].into_iter().chain(labels);
        font::missing(texts.flat_map(|text| text.chars()))
    }
}
