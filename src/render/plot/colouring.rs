//! Gives each tile a colour, and says in a legend what the colours mean.

use std::collections::BTreeSet;

use super::Picture;
use super::axis::numeral;
use super::palette::{self, Rgb, Scheme};
use super::scale::Scale;
use crate::query::{Meaning, Tile};

/// More numbers than this cannot be told apart by colour, and get a bar.
const MOST_SWATCHES: usize = 12;
/// With the two marks, a bar's colours fit the 256 of an indexed PNG, which keeps an SVG small.
const BAR_COLOURS: usize = 250;

pub(super) struct Swatch {
    pub(super) colour: Rgb,
    /// What its cells show, if they are large enough.
    pub(super) letter: String,
    pub(super) label: String,
}

pub(super) struct Bar {
    pub(super) scale: Scale,
    /// From the low end to the high end.
    pub(super) colours: Vec<Rgb>,
}

pub(super) struct Colouring<'a> {
    picture: &'a Picture,
    /// What the legend is of; empty where its entries speak for themselves.
    pub(super) heading: String,
    /// In order of value.
    pub(super) swatches: Vec<(i128, Swatch)>,
    pub(super) bar: Option<Bar>,
    /// Entries for unknown values and for points outside the grid, if the picture has any.
    pub(super) marks: Vec<Swatch>,
    /// What the guide's lines mean; empty if there are none.
    pub(super) guide: String,
    /// In place of the note on pooling.
    note: Option<String>,
    /// Texts that were given for the legend, and that it has no place for.
    pub(super) spare: usize,
    pub(super) unknown: Rgb,
    outside: Rgb,
}

impl<'a> Colouring<'a> {
    pub(super) fn of(picture: &'a Picture) -> Colouring<'a> {
        let (heading, swatches, bar) = legend(picture);
        let bar_colours = bar.iter().flat_map(|bar| bar.colours.iter().copied());
        let used: Vec<Rgb> = swatches.iter().map(|(_, swatch)| swatch.colour).chain(bar_colours).collect();
        let (unknown, outside) = palette::marks(&used);
        let outside = if picture.is_scatter { palette::PAPER } else { outside };
        let unproved = if picture.cells.tiling().is_pooled() {
            "a cell with no proved period"
        } else {
            "no proved period"
        };
        let marks: Vec<Swatch> =
            [(Tile::Unknown, unknown, "?", unproved), (Tile::Outside, outside, "", "outside the grid")]
                .into_iter()
                .filter(|(mark, ..)| !picture.is_scatter && picture.cells.tiles().any(|tile| tile == *mark))
                .map(|(_, colour, letter, label)| Swatch {
                    colour,
                    letter: letter.into(),
                    label: label.into(),
                })
                .collect();
        let guide = picture.guide.as_ref().map_or(String::new(), |guide| guide.label.clone());
        let note = picture.legend.as_ref().and(picture.pooling_note("pixel"));
        let mut all =
            Colouring { picture, heading, swatches, bar, marks, guide, note, spare: 0, unknown, outside };
        all.reword();
        all
    }

    /// The given texts replace its own in their order. With none but empty ones, there is no legend.
    fn reword(&mut self) {
        let Some(given) = &self.picture.legend else { return };
        let is_hidden = self.is_hidden();
        let labels =
            self.swatches.iter_mut().map(|own| &mut own.1).chain(&mut self.marks).map(|own| &mut own.label);
        let mut texts = Vec::from_iter(
            [&mut self.heading]
                .into_iter()
                .chain(labels)
                .chain([&mut self.guide])
                .chain(&mut self.note)
                .filter(|text| !text.is_empty()),
        );
        texts.iter_mut().filter(|_| is_hidden).for_each(|text| text.clear());
        self.spare = given.len().saturating_sub(texts.len());
        texts.into_iter().zip(given).for_each(|(text, own)| text.clone_from(own));
    }

    fn is_hidden(&self) -> bool {
        self.picture.legend.as_ref().is_some_and(|given| given.iter().all(String::is_empty))
    }

    pub(super) fn shown_bar(&self) -> Option<&Bar> {
        self.bar.as_ref().filter(|_| !self.is_hidden())
    }

    /// How many cells one `unit` holds, if that is more than one.
    pub(super) fn note(&self, unit: &str) -> Option<String> {
        let given = self.note.clone().filter(|_| self.note != self.picture.pooling_note("pixel"));
        given.or(self.picture.pooling_note(unit)).filter(|note| !note.is_empty())
    }

    /// The legend's entries, other than the bar.
    pub(super) fn entries(&self) -> impl Iterator<Item = &Swatch> {
        self.swatches.iter().map(|(_, swatch)| swatch).chain(&self.marks)
    }

    /// Which of the swatches a tile has exactly, if any.
    pub(super) fn swatch_of(&self, tile: Tile) -> Option<usize> {
        let value: i128 = match (tile, &self.picture.meaning) {
            (Tile::Value(value), _) => value,
            (Tile::Pool { count, sums }, Meaning::Truth) if sums[0] == count as f64 => 1,
            _ => return None,
        };
        self.swatches.binary_search_by_key(&value, |(value, _)| *value).ok()
    }

    /// Where a tile is on the bar, from 0 to 1.
    pub(super) fn position(&self, tile: Tile) -> Option<f64> {
        Some(self.bar.as_ref()?.scale.position(measure(tile, &self.picture.meaning)?))
    }

    pub(super) fn colour(&self, tile: Tile) -> Rgb {
        if let Some(at) = self.swatch_of(tile) {
            return self.swatches[at].1.colour;
        }
        match (tile, &self.bar, self.position(tile)) {
            (Tile::Unknown, ..) => self.unknown,
            (_, Some(bar), Some(position)) => {
                bar.colours[(position * (BAR_COLOURS - 1) as f64).round() as usize]
            }
            (Tile::Pool { sums, .. }, ..) => {
                Rgb::mix(self.swatches.iter().map(|(label, swatch)| (swatch.colour, sums[*label as usize])))
            }
            _ => self.outside,
        }
    }

    /// What is written in a tile that is large enough.
    pub(super) fn text(&self, tile: Tile) -> String {
        match tile {
            Tile::Value(value) if !self.picture.is_scatter => self.picture.text(value),
            Tile::Unknown => "?".to_owned(),
            _ => String::new(),
        }
    }
}

/// What a bar shows of a tile: a number, a mean, or the share of cells that lose or are false.
pub(super) fn measure(tile: Tile, meaning: &Meaning) -> Option<f64> {
    match (tile, meaning) {
        (Tile::Value(value), _) => Some(value as f64),
        (Tile::Pool { count, sums }, Meaning::Number) => Some(sums[0] / count as f64),
        (Tile::Pool { count, sums }, _) => Some((count as f64 - sums[0]) / count as f64),
        _ => None,
    }
}

fn legend(picture: &Picture) -> (String, Vec<(i128, Swatch)>, Option<Bar>) {
    let Picture { meaning, cells, palette, quantity, .. } = picture;
    let measures = || cells.tiles().filter_map(|tile| measure(tile, meaning));
    let swatch = |value: i128, colour: Rgb, label: &str| -> (i128, Swatch) {
        (value, Swatch { colour, letter: picture.text(value), label: label.to_owned() })
    };
    let bar = |scale: Scale, palette: &Scheme, from: f64, to: f64| -> Option<Bar> {
        let colour = |at: usize| palette.at(from + (to - from) * at as f64 / (BAR_COLOURS - 1) as f64);
        Some(Bar { scale, colours: (0..BAR_COLOURS).map(colour).collect() })
    };
    let pair = |palette: Scheme, labels: [&str; 2]| -> Vec<(i128, Swatch)> {
        vec![swatch(0, palette.at(0.0), labels[0]), swatch(1, palette.at(1.0), labels[1])]
    };
    let largest_share = || measures().fold(0.0, f64::max);
    match (meaning, cells.tiling().is_pooled()) {
        (Meaning::Outcome, false) => {
            let labels = ["the player to move loses", "the player to move wins"];
            (String::new(), pair(palette.for_outcomes(), labels), None)
        }
        (Meaning::Outcome, true) => {
            let bar = bar(Scale::share(largest_share()), &palette.for_outcomes(), 1.0, 0.0);
            ("share of losing heaps".to_owned(), Vec::new(), bar)
        }
        (Meaning::Truth, pooled) if !picture.is_claim => {
            let palette = palette.for_condition(picture.losing != Some(0));
            match pooled {
                false => (quantity.clone(), pair(palette, ["false", "true"]), None),
                true => (
                    format!("share of cells where this is false: {quantity}"),
                    Vec::new(),
                    bar(Scale::share(1.0), &palette, 1.0, 0.0),
                ),
            }
        }
        (Meaning::Truth, false) => (quantity.clone(), pair(palette.for_truth(), ["false", "true"]), None),
        // The bar starts well away from true, so that one counterexample among thousands of cells shows.
        (Meaning::Truth, true) => {
            let holds = vec![swatch(1, palette.for_truth().at(1.0), "true in every cell")];
            match largest_share() {
                0.0 => (quantity.clone(), holds, None),
                share => {
                    let bar = bar(Scale::share(share), &palette.for_truth(), 0.6, 0.0);
                    (format!("share of cells where this is false: {quantity}"), holds, bar)
                }
            }
        }
        (Meaning::Labels(labels), pooled) => {
            let used = used_labels(picture, labels.len());
            let losing = used.iter().position(|&at| Some(at as i128) == picture.losing);
            let swatches = used.iter().zip(palette.labels(used.len(), losing));
            let heading = if pooled { "colours are mixed by their shares" } else { "" };
            (
                heading.into(),
                swatches.map(|(&at, colour)| swatch(at as i128, colour, &labels[at])).collect(),
                None,
            )
        }

        (Meaning::Number, _) if picture.is_scatter && measures().all(|count| count == 1.0) => (
            String::new(),
            vec![(1, Swatch { colour: palette.at(0.0), letter: "•".into(), label: "one heap".into() })],
            None,
        ),
        // The light end of a palette would not show on the paper.
        (Meaning::Number, _) if picture.is_scatter => {
            (quantity.clone(), Vec::new(), bar(Scale::fitting(measures), palette, 0.0, 0.85))
        }
        (Meaning::Number, pooled) => match few_values(picture) {
            Some(values) => {
                let swatches = values.iter().zip(
                    palette.numbers(values.len(), values.iter().position(|&own| Some(own) == picture.losing)),
                );
                (
                    quantity.clone(),
                    swatches.map(|(&v, colour)| swatch(v, colour, &numeral(v))).collect(),
                    None,
                )
            }
            None => {
                let losing = picture.losing.filter(|&own| {
                    !pooled && palette.is_fitting() && cells.tiles().any(|tile| tile == Tile::Value(own))
                });
                let scale = Scale::fitting(|| {
                    measures().filter(|&own| losing.is_none_or(|losing| own != losing as f64))
                });
                let dark = losing.map(|own| {
                    swatch(own, palette::LOSING, &format!("{}: the player to move loses", numeral(own)))
                });
                let mean = if pooled { "mean of " } else { "" };
                let log = if let Scale::Logarithmic { .. } = scale { " (logarithmic scale)" } else { "" };
                (
                    format!("{mean}{quantity}{log}"),
                    Vec::from_iter(dark),
                    bar(scale, palette, losing.map_or(0.0, |_| palette::WINNING_FROM), 1.0),
                )
            }
        },
    }
}

fn used_labels(picture: &Picture, labels: usize) -> Vec<usize> {
    let mut used = vec![false; labels];
    for tile in picture.cells.tiles() {
        match tile {
            Tile::Value(label) => used[label as usize] = true,
            Tile::Pool { sums, .. } => used.iter_mut().zip(sums).for_each(|(used, &sum)| *used |= sum > 0.0),
            _ => {}
        }
    }
    (0..labels).filter(|&label| used[label]).collect()
}

/// The picture's distinct numbers, if each can have a swatch.
fn few_values(picture: &Picture) -> Option<BTreeSet<i128>> {
    let mut values: BTreeSet<i128> = BTreeSet::new();
    for tile in picture.cells.tiles() {
        match tile {
            Tile::Value(value) if values.insert(value) && values.len() > MOST_SWATCHES => return None,
            Tile::Pool { .. } => return None,
            _ => {}
        }
    }
    Some(values)
}
