//! A picture as a PNG. It is drawn in memory, because plotters drops the errors of its own file writes.

use std::collections::HashMap;

use plotters::prelude::{BitMapBackend, Color, DrawingBackend, RGBColor};

use super::palette::{PAPER, Rgb};
use super::scene::{Anchor, Rect, Scene, Text};
use super::size::Size;
use super::{Picture, figure};
use crate::error::{Error, Result};
use crate::query::Xy;

/// The file's bytes; `bare` leaves out everything but the cells.
pub(super) fn render(picture: &Picture, size: Size, bare: bool) -> Result<Vec<u8>> {
    let scene = figure::scene(picture, size, bare);
    Size::check_with_margins(scene.size)?;
    let mut pixels = PAPER.0.repeat(scene.size.x as usize * scene.size.y as usize);
    copy_tiles(&scene, size, &mut pixels);
    let mut canvas = BitMapBackend::with_buffer(&mut pixels, (scene.size.x as u32, scene.size.y as u32));
    for &(rect, colour) in &scene.rects {
        fill(&mut canvas, rect, colour)?;
    }
    for text in &scene.texts {
        write(&mut canvas, text, text.font(&picture.faces))?;
    }
    drop(canvas);
    let notes = [("Title", Some(picture.title.clone())), ("Comment", picture.pooling_note("pixel"))];
    encode(&pixels, scene.size, None, &notes)
}

impl From<Rgb> for RGBColor {
    fn from(Rgb([red, green, blue]): Rgb) -> RGBColor {
        RGBColor(red, green, blue)
    }
}

/// One line of pixels for each row of tiles, repeated down the row: far faster than a rectangle for each tile.
fn copy_tiles(scene: &Scene, size: Size, pixels: &mut [u8]) {
    let mut lines = pixels.chunks_exact_mut(scene.size.x as usize * 3).skip(scene.area.y as usize);
    for row in scene.tiles.chunks(size.tiling.tiles().x) {
        let drawn: Vec<u8> =
            row.iter().flat_map(|tile| std::iter::repeat_n(tile.0, size.tile.x as usize)).flatten().collect();
        for line in lines.by_ref().take(size.tile.y as usize) {
            line[scene.area.x as usize * 3..][..drawn.len()].copy_from_slice(&drawn);
        }
    }
}

fn fill(canvas: &mut BitMapBackend, rect: Rect, colour: Rgb) -> Result<()> {
    let corners = [(rect.x, rect.y), (rect.right(), rect.bottom())];
    canvas.draw_rect(corners[0], corners[1], &RGBColor::from(colour), true).map_err(Error::bug)
}

fn write(canvas: &mut BitMapBackend, text: &Text, font: super::font::Font) -> Result<()> {
    let (bounds, drop) = (text.bounds(), font.drop());
    let mut outcome = Ok(());
    font.rasterise(&text.text, |along, below, cover| {
        let pixel = match text.anchor {
            Anchor::Upwards => (text.at.x + drop + below, bounds.bottom() - 1 - along),
            _ => (bounds.x + along, text.at.y + drop + below),
        };
        let ink = RGBColor::from(text.colour).mix(f64::from(cover.min(1.0))).to_backend_color();
        if let Err(error) = canvas.draw_pixel(pixel, ink) {
            outcome = Err(Error::bug(error));
        }
    });
    outcome
}

/// An image of one pixel for each tile, indexed if it has few enough colours.
pub(super) fn of_tiles(tiles: &[Rgb], size: Xy<i32>) -> Result<Vec<u8>> {
    let mut places: HashMap<Rgb, u8> = HashMap::new();
    let mut colours: Vec<u8> = Vec::new();
    let mut place = |tile: &Rgb| -> Option<u8> {
        if !places.contains_key(tile) {
            places.insert(*tile, u8::try_from(places.len()).ok()?);
            colours.extend(tile.0);
        }
        Some(places[tile])
    };
    match tiles.iter().map(&mut place).collect::<Option<Vec<u8>>>() {
        Some(indexes) => encode(&indexes, size, Some(colours), &[]),
        None => encode(&tiles.iter().flat_map(|tile| tile.0).collect::<Vec<u8>>(), size, None, &[]),
    }
}

fn encode(
    data: &[u8],
    size: Xy<i32>,
    index: Option<Vec<u8>>,
    notes: &[(&str, Option<String>)],
) -> Result<Vec<u8>> {
    let mut file: Vec<u8> = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size.x as u32, size.y as u32);
    encoder.set_color(if index.is_some() { png::ColorType::Indexed } else { png::ColorType::Rgb });
    // Flat colours repeat exactly, and predicting them from their neighbours only hides that.
    encoder.set_filter(png::Filter::NoFilter);
    if let Some(colours) = index {
        encoder.set_palette(colours);
    }
    for (keyword, note) in notes {
        if let Some(note) = note {
            encoder.add_itxt_chunk((*keyword).to_owned(), note.clone()).map_err(Error::bug)?;
        }
    }
    let mut writer = encoder.write_header().map_err(Error::bug)?;
    writer.write_image_data(data).and_then(|()| writer.finish()).map_err(Error::bug)?;
    Ok(file)
}
