//! How a picture looks, as its maker asks.

use super::{Palette, Typeface};
use crate::phrase::Setting;

/// How a picture looks. A text that is `None` is chosen to suit it, and an empty one is left out.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PictureStyle {
    /// Pixels to a cell in an image. By default it suits a page, summing up cells that outnumber the pixels.
    pub cell: Option<u32>,
    /// Only the cells, except on a web page.
    pub bare: bool,
    /// In place of one that names the game.
    pub title: Option<String>,
    /// In place of the convention and the fixed values.
    pub subtitle: Option<String>,
    /// The words below the picture.
    pub xlabel: Option<String>,
    /// The words beside it.
    pub ylabel: Option<String>,
    /// In place of the legend's texts, in their order. If all are empty there is no legend.
    pub legend: Option<Vec<String>>,
    /// In place of the built-in font.
    pub font: Option<Typeface>,
    /// Whether to read none of the system's fonts, so that boxes stand in for the glyphs that are lacking.
    pub no_system_fonts: bool,
    /// The size of the ticks in points, when the picture is printed 345 points wide: a column of LaTeX's `article`.
    pub font_size: Option<f64>,
    /// Whether the rows run upwards.
    pub y_up: bool,
    /// Whether each row's first period, where one is proved, gets brackets.
    pub mark_period: bool,
    /// The colours.
    pub palette: Palette,
    /// For a win and a loss.
    pub letters: Option<[char; 2]>,
}

impl PictureStyle {
    /// What differs from the default: the switches, and the settings that have a value.
    pub(crate) fn settings(&self) -> (Vec<Setting>, Vec<(Setting, Option<String>)>) {
        let switches =
            [(Setting::Bare, self.bare), (Setting::YUp, self.y_up), (Setting::MarkPeriod, self.mark_period)];
        let values = vec![
            (Setting::Letters, self.letters.map(String::from_iter)),
            (Setting::Cell, self.cell.map(|own| own.to_string())),
            (Setting::Title, self.title.clone()),
            (Setting::Subtitle, self.subtitle.clone()),
            (Setting::Xlabel, self.xlabel.clone()),
            (Setting::Ylabel, self.ylabel.clone()),
            (Setting::Legend, self.legend.as_ref().map(|texts| texts.join(";"))),
            (Setting::Font, self.font.as_ref().map(|font| font.path.clone())),
            (Setting::FontSize, self.font_size.map(|own| own.to_string())),
            (Setting::Palette, self.palette.1.clone()),
        ];
        (switches.into_iter().filter(|own| own.1).map(|own| own.0).collect(), values)
    }
}

/// Reads the letters for a win and a loss, such as `NP`, or says what to write.
pub fn letters(text: &str) -> Result<[char; 2], String> {
    match text.chars().collect::<Vec<char>>()[..] {
        [win, lose] if win != lose && !text.contains(char::is_whitespace) => Ok([win, lose]),
        _ => Err("write two different characters, for a win and then a loss, such as WL or NP".to_string()),
    }
}
