//! A picture as an SVG whose text is real text. plotters writes the frame; the cells are added as paths or,
//! when there are many, as an embedded image, since a million rectangles would take 86 MB.

use std::collections::BTreeMap;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use plotters::prelude::{DrawingBackend, FontDesc, FontStyle, FontTransform, RGBColor, SVGBackend};
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::palette::Rgb;
use super::scene::{Anchor, Rect, Scene, Text};
use super::size::Size;
use super::{Picture, figure, png};
use crate::error::{Error, Result};
use crate::query::Xy;
use crate::text::printable;

/// Up to this many runs of one colour are paths, at about 16 bytes each. Paths stay sharp in every viewer and
/// PDF converter, some of which blur an image.
const MOST_RUNS: usize = 30_000;
/// Verdana has nearly DejaVu's widths, and the usual last resorts are narrower, so the layout holds.
const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";
/// plotters divides a font's size by this.
const PLOTTERS_EM: f64 = 1.24;

/// The file's text; `bare` leaves out everything but the cells.
pub(super) fn render(picture: &Picture, size: Size, bare: bool) -> Result<String> {
    let scene = figure::scene(picture, size, bare);
    let chosen = picture
        .faces
        .all
        .get(2)
        .filter(|_| picture.faces.has_chosen)
        .map(|face| face.family.replace(|own: char| !own.is_alphanumeric() && !" -".contains(own), ""));
    let family = chosen.map_or(FAMILY.to_string(), |name| format!("'{name}', {FAMILY}"));
    let mut frame = String::new();
    let mut canvas = SVGBackend::with_string(&mut frame, (scene.size.x as u32, scene.size.y as u32));
    for &(rect, colour) in &scene.rects {
        let corners = [(rect.x, rect.y), (rect.right(), rect.bottom())];
        canvas.draw_rect(corners[0], corners[1], &RGBColor::from(colour), true).map_err(Error::bug)?;
    }
    for text in &scene.texts {
        write(&mut canvas, text, text.font(&picture.faces), &family)?;
    }
    canvas.present().map_err(Error::bug)?;
    drop(canvas);

    let (opening, rest) = frame.split_once('\n').ok_or_else(|| Error::bug("an empty SVG"))?;
    let title = escape(&picture.title);
    let note = picture.pooling_note("pixel").map(|note| format!("<desc>{note}</desc>\n")).unwrap_or_default();
    let cells = cells(&scene, size)?;
    // plotters puts the words of a text on a line of their own, which some editors show as spaces.
    let rest = rest.replace("\">\n", "\">").replace("\n</text>", "</text>");
    Ok(format!(
        "{opening}\n<title>{title}</title>\n{note}<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{cells}{rest}"
    ))
}

/// `text` as the content of an XML or HTML element.
pub(super) fn escape(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn write(canvas: &mut SVGBackend, text: &Text, own: super::font::Font, family: &str) -> Result<()> {
    let weight = if own.bold { FontStyle::Bold } else { FontStyle::Normal };
    let (along, turn) = match text.anchor {
        Anchor::Start => (HPos::Left, FontTransform::None),
        Anchor::Middle => (HPos::Center, FontTransform::None),
        Anchor::End => (HPos::Right, FontTransform::None),
        Anchor::Upwards => (HPos::Center, FontTransform::Rotate270),
    };
    let font = FontDesc::new(family.into(), f64::from(own.size) * PLOTTERS_EM, weight);
    let style = font.transform(turn).color(&RGBColor::from(text.colour)).pos(Pos::new(along, VPos::Center));
    // plotters centres the lower-case letters; the layout centres the capitals.
    let lower = own.drop() - (own.size * 27 + 50) / 100;
    let Xy { x, y } = text.at;
    let at = if text.anchor == Anchor::Upwards { (x + lower, y) } else { (x, y + lower) };
    canvas.draw_text(&text.text, &style, at).map_err(Error::bug)
}

fn cells(scene: &Scene, size: Size) -> Result<String> {
    let (Rect { x, y, width, height }, tiles) = (scene.area, size.tiling.tiles());
    let rows = || scene.tiles.chunks(tiles.x).map(|row| row.chunk_by(|a, b| a == b));
    let image = |id: &str, pixels: &[Rgb], extent: Xy<i32>| {
        let image = STANDARD.encode(png::of_tiles(pixels, extent)?);
        Ok::<_, Error>(format!(
            "<image id=\"{id}\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" \
 preserveAspectRatio=\"none\" image-rendering=\"optimizeSpeed\" style=\"image-rendering:pixelated\" \
 xmlns:xlink=\"http://www.w3.org/1999/xlink\" xlink:href=\"data:image/png;base64,{image}\"/>\n"
        ))
    };
    if rows().flatten().nth(MOST_RUNS).is_some() {
        return image("cells", &scene.pixels(size), Xy { x: width, y: height });
    }
    let mut paths: BTreeMap<Rgb, String> = BTreeMap::new();
    for (row, runs) in rows().enumerate() {
        let mut column: usize = 0;
        for run in runs {
            paths.entry(run[0]).or_default().push_str(&format!("M{column} {row}h{0}v1h-{0}z", run.len()));
            column += run.len();
        }
    }
    let paths: String =
        paths.iter().map(|(fill, d)| format!("<path fill=\"{}\" d=\"{d}\"/>\n", fill.css())).collect();
    let place = format!("translate({x} {y}) scale({} {})", size.tile.x, size.tile.y);
    // Where a converter blends the edges of the paths, these colours show through, and not the paper.
    let backing = image("backing", &scene.tiles, Xy { x: tiles.x as i32, y: tiles.y as i32 })?;
    Ok(format!(
        "{backing}<g id=\"cells\" transform=\"{place}\" shape-rendering=\"crispEdges\">\n{paths}</g>\n"
    ))
}
