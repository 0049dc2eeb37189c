//! Heatmaps: cells of values over two axes, drawn as PNG, SVG, PDF, a web page or terminal text.
//!
//! `size` decides how many cells a pixel holds,  `colouring` gives them colours and a
//! legend, and `figure` lays out what `png`, `svg` and `pdf` then draw. Nothing here knows how values were computed.

mod axis;

mod colouring;
mod faces;
mod figure;
mod font;
mod guide;
mod heatmap;
mod html;
mod legend;
mod palette;
mod pdf;
mod png;
mod scale;
mod scene;
mod size;
mod style;
mod svg;
mod terminal;

pub use faces::Typeface;
pub use heatmap::{Drawing, Medium, exploration_picture, picture, sheet};
pub use html::VIEWER;
pub use palette::Palette;
pub use style::{PictureStyle, letters};
pub use terminal::{Colours, Window};

use crate::query::{Cells, Meaning, Xy};
use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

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
    /// Whether a cell that is false is a counterexample.
    is_claim: bool,
    /// The value that the losing positions have, and no others.
    losing: Option<i128>,
    /// Texts in place of the legend's own.
    legend: Option<Vec<String>>,
    font_size: Option<f64>,
    faces: faces::Faces,
}

fn deflated(bytes: &[u8]) -> crate::Result<Vec<u8>> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).map_err(crate::Error::bug)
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

    /// Opens the fonts that its text needs.
    fn find_glyphs(&mut self) {
        let labels: &[String] = match &self.meaning {
            Meaning::Labels(labels) => labels,
            Meaning::Outcome => &self.letters.map(String::from),
            _ => &[],
        };
        let texts = [&self.title, &self.subtitle, &self.axes.x.title, &self.axes.y.title]
            .into_iter()
            .chain(labels)
            .chain([&self.quantity])
            .chain(self.legend.iter().flatten());
        self.faces.cover(texts.flat_map(|text| text.chars()));
    }
}
