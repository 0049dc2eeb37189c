//! A picture as one self-contained web page, with zoom and a readout of each cell.

use std::hash::Hash;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::Picture;
use super::axis::Axis;
use super::colouring::{Bar, Colouring, Swatch, measure};
use super::palette::GUIDE;
use super::scale::decimal;
use super::svg::escape;
use crate::error::{Error, Result};
use crate::query::{Cells, Meaning, Tile, Tiling, Xy};
use crate::sweep::Spacing;
use crate::text::{joined, printable};

/// The page averages every visible tile for each frame; this many keep that to a few hundredths of a second.
const MOST_TILES: u64 = 4_000_000;

/// In `Readout::moves`: the player to move wins because there is no legal move, as in misère play.
pub(crate) const WINS_WITHOUT_MOVING: i128 = -1;

/// What the page says of a cell besides its place and value.
pub(crate) struct Readout<'a> {
    /// The variables that are the same in every cell.
    pub(crate) fixed: &'a [(String, i128)],
    /// Whether a cell is the heap `n` whose size is the sum of its two coordinates.
    pub(crate) folded: bool,
    /// The smallest winning move, 0 where the heap loses.
    pub(crate) moves: Option<&'a Cells>,
    /// The truth of a claim, if the colours do not show it.
    pub(crate) truths: Option<&'a Cells>,
    /// The game, if the title does not name it.
    pub(crate) game: Option<String>,
}

/// Every cell on its own if the page can hold them all; otherwise the longer side is pooled first.
pub(crate) fn tiling(cells: Xy<u64>) -> Tiling {
    let shorter = cells.x.min(cells.y).min(MOST_TILES.isqrt());
    let pool = |cells: u64| cells.div_ceil(MOST_TILES / shorter);
    Tiling { cells, pool: Xy { x: pool(cells.x), y: pool(cells.y) } }
}

/// The files that show a [sheet](super::sheet) in a browser, each with its name. A script follows those that it imports.
pub const VIEWER: [(&str, &str); 7] = [
    ("viewer.css", include_str!("viewer.css")),
    ("side.js", include_str!("side.js")),
    ("camera.js", include_str!("camera.js")),
    ("sheet.js", include_str!("sheet.js")),
    ("paint.js", include_str!("paint.js")),
    ("legend.js", include_str!("legend.js")),
    ("viewer.js", include_str!("viewer.js")),
];

pub(super) fn render(picture: &Picture, readout: &Readout) -> Result<String> {
    let [(_, style), scripts @ ..] = VIEWER;
    let scripts = scripts.iter().map(|file| file.1).chain([include_str!("page.js")]);
    Ok(format!(
        include_str!("page.html"),
        title = escape(&picture.title),
        subtitle = escape(&picture.subtitle),
        style = [style, include_str!("page.css")].concat(),
        // In one module, the scripts need no imports.
        script = joined(scripts.flat_map(str::lines).filter(|line| !line.starts_with("import ")), "\n"),
        // With no `<` in it, nothing in the data can end its element.
        data = sheet(picture, readout)?.replace('<', "\\u003c"),
    ))
}

/// The picture as JSON, which sheet.js describes.
pub(super) fn sheet(picture: &Picture, readout: &Readout) -> Result<String> {
    let colouring = Colouring::of(picture);
    let tiling = picture.cells.tiling();
    let describe = |tile: Tile| -> (String, String, [u8; 3]) {
        (printable(&colouring.text(tile)), printable(&value_text(picture, tile)), colouring.colour(tile).0)
    };
    let (codes, values) = indexed(picture.cells.tiles(), describe)?;
    let moves = readout.moves.map(|moves| indexed(moves.tiles(), move_text)).transpose()?;
    let (move_codes, moves): (Option<String>, Option<Vec<String>>) = moves.unzip();
    let entry = |swatch: &Swatch| json!([swatch.colour.css(), printable(&swatch.label)]);
    let corner = |at: Xy<u64>| [at.x, at.y];
    let shows_claim = picture.is_claim && picture.meaning == Meaning::Truth;
    let truths = readout.truths.or(shows_claim.then_some(&picture.cells));
    let failures =
        truths.map(|cells| packed(&Vec::from_iter(cells.tiles().map(failures).flat_map(f64::to_le_bytes))));
    let numbers = picture
        .cells
        .tiles()
        .enumerate()
        .filter(|_| picture.meaning == Meaning::Number && !picture.is_scatter);
    let numbers = numbers.filter_map(|(index, tile)| Some((index, measure(tile, &picture.meaning)?)));
    let data = json!({
"title": printable(&picture.title),
"subtitle": printable(&picture.subtitle),
"game": readout.game.as_deref().map(printable),
"failures": failures.transpose()?,
"largest": numbers.reduce(|best, own| if own.1 > best.1 { own } else { best }).map(|best| best.0),
        "x": axis(&picture.axes.x, tiling.pool.x),
        "y": axis(&picture.axes.y, tiling.pool.y),
        "fixed": readout.fixed.iter().map(|(name, value)| format!("{name} = {value}")).collect::<Vec<String>>(),
        "folded": readout.folded,
        "heading": printable(&colouring.heading),
        "swatches": colouring.entries().filter(|own| !own.label.is_empty()).map(entry).collect::<Vec<Value>>(),
        "bar": colouring.shown_bar().map(bar),
        "guide": picture.guide.as_ref().map(|guide| json!({
            "lines": guide.lines.iter().map(|line| line.ends.map(corner)).collect::<Vec<[[u64; 2]; 2]>>(),
            "colour": GUIDE.css(),
            "label": printable(&colouring.guide),
        })),
        "note": colouring.note("square"),
        "texts": packed(&serde_json::to_vec(&(values, moves)).map_err(Error::bug)?)?,
        "codes": codes,
        "moveCodes": move_codes, });
    Ok(data.to_string())
}

/// The cells of a tile in which a claim is false.
fn failures(tile: Tile) -> f64 {
    match tile {
        Tile::Value(0) => 1.0,
        Tile::Pool { count, sums } => count as f64 - sums[0],
        _ => 0.0,
    }
}

/// Numbers go as text, because JavaScript's own are exact only to 2^53.
fn axis(axis: &Axis, pool: u64) -> Value {
    let spacing = match &axis.spacing {
        Spacing::Even { first, step, .. } => json!({ "first": first.to_string(), "step": step.to_string() }),
        Spacing::Listed(values) => {
            json!({ "list": values.iter().map(i128::to_string).collect::<Vec<String>>() })
        }
    };
    let count = axis.spacing.count();
    json!({
        "name": axis.name,
        "title": printable(&axis.title),
        "cells": count.to_string(),
        "pool": pool.to_string(),
        "tiles": count.div_ceil(pool),
        "steps": spacing,
    })
}

fn bar(bar: &Bar) -> Value {
    let colours: Vec<String> = bar.colours.iter().map(|colour| colour.css()).collect();
    json!({ "colours": colours, "ticks": bar.scale.ticks() })
}

fn value_text(picture: &Picture, tile: Tile) -> String {
    let (name, measured) = (&picture.quantity, measure(tile, &picture.meaning).unwrap_or(0.0));
    match (tile, &picture.meaning) {
        (Tile::Outside, _) => "outside the grid".to_owned(),
        (Tile::Unknown, _) => "no proved period".to_owned(),
        (Tile::Value(0), Meaning::Outcome) => "the player to move loses".to_owned(),
        (Tile::Value(_), Meaning::Outcome) => "the player to move wins".to_owned(),
        (Tile::Value(value), Meaning::Truth) => (value != 0).to_string(),
        (Tile::Value(value), Meaning::Number) => format!("{name} = {value}"),
        (Tile::Value(label), _) => picture.text(label),
        (Tile::Pool { count, sums }, Meaning::Outcome) => {
            format!("{} of {count} lose", count as f64 - sums[0])
        }
        (Tile::Pool { count, sums }, Meaning::Truth) => {
            format!("false in {} of {count}", count as f64 - sums[0])
        }
        (Tile::Pool { .. }, Meaning::Number) => format!("mean of {name} ≈ {}", decimal(measured)),
        (Tile::Pool { sums, .. }, Meaning::Labels(labels)) => {
            let shares = labels.iter().zip(sums).filter(|(_, count)| **count > 0.0);
            shares.map(|(label, count)| format!("{count} × {label}")).collect::<Vec<String>>().join(", ")
        }
    }
}

fn move_text(tile: Tile) -> String {
    match tile {
        Tile::Value(0) => "no winning move".to_owned(),
        Tile::Value(WINS_WITHOUT_MOVING) => "no legal move".to_owned(),
        Tile::Value(take) => format!("winning move: take {take}"),
        _ => String::new(),
    }
}

/// The distinct descriptions of `tiles`, and each tile's place among them as packed 32-bit numbers.
fn indexed<'a, T: Clone + Eq + Hash>(
    tiles: impl Iterator<Item = Tile<'a>>,
    describe: impl Fn(Tile) -> T,
) -> Result<(String, Vec<T>)> {
    let mut distinct: Vec<T> = Vec::new();
    let mut add = |description: T| -> u32 {
        distinct.push(description);
        distinct.len() as u32 - 1
    };
    // Most pictures have few values, and describing each just once is what makes them quick.
    let (mut values, mut pools, mut others) =
        (FxHashMap::default(), FxHashMap::default(), FxHashMap::default());
    let code = |tile: Tile| match tile {
        Tile::Value(value) => *values.entry(value).or_insert_with(|| add(describe(tile))),
        Tile::Pool { count, sums: [sum] } => {
            *pools.entry((count, sum.to_bits())).or_insert_with(|| add(describe(tile)))
        }
        _ => *others.entry(describe(tile)).or_insert_with_key(|description| add(description.clone())),
    };
    let codes: Vec<u8> = tiles.map(code).flat_map(u32::to_le_bytes).collect();
    Ok((packed(&codes)?, distinct))
}

/// Compressed, as base 64. A PNG would be smaller, but browsers add noise to pixels that a script reads back.
fn packed(bytes: &[u8]) -> Result<String> {
    Ok(STANDARD.encode(super::deflated(bytes)?))
}
