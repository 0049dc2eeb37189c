//! A heatmap as the bytes of a file.

use std::borrow::Cow;
use std::path::PathBuf;

use nimscope::query::{self, Fold};
use nimscope::render::{self, Medium, PictureStyle, Typeface};
use nimscope::{Error, Result};
use pyo3::prelude::*;

use crate::question::Question;

/// Read from the attributes of the package's class of the same name.
#[derive(FromPyObject)]
pub(crate) struct Look {
    color: Option<String>,
    /// 0 is the period.
    fold: Option<u64>,
    title: Option<String>,
    subtitle: Option<String>,
    xlabel: Option<String>,
    ylabel: Option<String>,
    legend: Option<Vec<String>>,
    font: Option<PathBuf>,
    font_size: Option<f64>,
    y_up: bool,
    mark_period: bool,
    cell: Option<u32>,
    bare: bool,
    palette: Option<String>,
    letters: Option<String>,
}

impl Look {
    fn style(self) -> Result<PictureStyle> {
        let mut style = PictureStyle::default();
        [style.title, style.subtitle, style.xlabel, style.ylabel] =
            [self.title, self.subtitle, self.xlabel, self.ylabel];
        (style.legend, style.font_size, style.cell) = (self.legend, self.font_size, self.cell);
        (style.y_up, style.mark_period, style.bare) = (self.y_up, self.mark_period, self.bare);
        style.font = self.font.as_deref().map(Typeface::open).transpose()?;
        style.palette =
            self.palette.map(|name| name.parse()).transpose().map_err(Error::input)?.unwrap_or_default();
        style.letters = self.letters.as_deref().map(render::letters).transpose().map_err(Error::input)?;
        Ok(style)
    }
}

/// With the notes for its reader.
#[pyfunction]
pub(crate) fn heatmap(
    py: Python,
    question: Question,
    look: Look,
    extension: String,
) -> PyResult<(Cow<'static, [u8]>, Vec<String>)> {
    question.ask(py, move |request, context| {
        let medium = Medium::of_extension(&extension)?;
        let fold = look.fold.map(|width| if width == 0 { Fold::Period } else { Fold::Width(width) });
        let map =
            query::heatmap(request, look.color.as_deref().unwrap_or(request.usual_colour()), fold, context)?;
        let drawing = render::picture(&map, medium, &look.style()?)?;
        Ok((drawing.bytes.into(), drawing.notes))
    })
}
